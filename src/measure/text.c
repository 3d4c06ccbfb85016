#include "measure/text.h"

#include "base/lines.h"

enum { COMMENT_WIDTH = 100 };

void write_comment(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str rest = output_vformat(output, format, arguments), word;
    va_end(arguments);
    Buffer *out = &output->text;
    size_t line_start_at = out->size;
    buffer_add_text(out, "--");
    while (rest.size) {
        str_cut(rest, ' ', &word, &rest);
        if (out->size - line_start_at + word.size >= COMMENT_WIDTH) {
            line_start_at = out->size + 1;
            buffer_add_text(out, "\n--");
        }
        buffer_add_byte(out, ' ');
        for (size_t i = 0; i < word.size; i++) {
            char c = word.data[i];
            bool is_safe = (unsigned char)c >= ' ' && !str_has(STR("'\"`;\\\x7f"), c);
            buffer_add_byte(out, (char)(is_safe ? c : '_'));
        }
    }
    buffer_add_byte(out, '\n');
}

uint32_t line_of(const Walk *walk, Span span, UnskewPosition *last) {
    return position_seek(walk->file, last, source_locate(walk->fragment, span).start).line;
}

void change(Changes *changes, Span span, Str text) {
    LIST_ADD(&changes->walk->arena, &changes->edits, (Edit){span, text});
    changes->is_sorted = false;
}

void drop_comments(Changes *changes, Span span) {
    Marks marks = statement_marks(&changes->walk->statement, span);
    LIST_EACH(mark, marks)
        if (mark_is_comment(mark))
            change(changes, mark->span, STR(" "));
}

Str changed_text(Changes *changes, Span span) {
    Arena *arena = &changes->walk->arena;
    if (!changes->is_sorted)
        edits_sort(arena, &changes->edits);
    changes->is_sorted = true;
    Edits inside = {0};
    uint32_t reached = span.start;
    size_t first = LIST_FIRST_FROM(changes->edits, span.start, span.start);
    for (size_t i = first; i < changes->edits.count; i++) {
        Edit edit = changes->edits.items[i];
        if (edit.span.start > span.end)
            break;
        if (edit.span.start < reached || edit.span.end > span.end)
            continue;
        LIST_ADD(arena, &inside, edit);
        reached = edit.span.end;
    }
    Buffer text = {.arena = arena};
    edits_apply(&text, changes->walk->statement.text, span, inside);
    return str_trim(buffer_str(&text));
}
