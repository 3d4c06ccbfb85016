#include "rewrite/seams.h"

#include "syntax/lexer.h"

static Map marks_written(Fix *fix) {
    Arena *arena = fix->writer->arena;
    Buffer text = {.arena = arena};
    LIST_EACH(edit, fix->edits)
        buffer_format(&text, "%.*s\n", STR_ARG(edit->text));
    Marks marks = {0};
    Lexer lexer = {.text = buffer_str(&text),
                   .dialect = fix->writer->dialect,
                   .arena = arena,
                   .marks = &marks};
    Token token;
    do
        lexer_next(&lexer, &token);
    while (token.kind != T_EOF);
    Map written = {0};
    LIST_EACH(mark, marks)
        map_put(arena, &written, str_slice(lexer.text, mark->span), fix);
    return written;
}

static const char *keep_marks_of(Writer *writer, const Map *written, Marks marks, Edit *edit) {
    Buffer lost = {.arena = writer->arena};
    LIST_EACH(mark, marks) {
        Str text = sql_span(writer, mark->span).text;
        if (str_starts_with_nocase(text, STR("/*+")))
            return "a comment that starts with + could become a hint once it moves";
        if (map_get(written, text))
            continue;
        if (!mark_is_comment(mark))
            return "the rewrite would drop a template variable or a string of several lines";
        buffer_add(&lost, sql_comments(writer, mark->span).text);
    }
    if (lost.size) {
        buffer_add(&lost, edit->text);
        edit->text = buffer_str(&lost);
    }
    return NULL;
}

const char *keep_marks(Fix *fix) {
    Map written = {0};
    bool has_looked = false;
    LIST_EACH(edit, fix->edits) {
        Marks marks = statement_marks(fix->writer->model->statement, edit->span);
        if (edit->span.start == edit->span.end || !marks.count)
            continue;
        written = has_looked ? written : marks_written(fix);
        has_looked = true;
        const char *refusal = keep_marks_of(fix->writer, &written, marks, edit);
        if (refusal)
            return refusal;
    }
    return NULL;
}

static bool is_name_byte(char byte) {
    return ascii_is_word(byte) || (unsigned char)byte >= 0x80;
}

static bool would_join(char left, char right) {
    if (left == '-' || left == '`')
        return right == left;
    return (is_name_byte(left) || left == '}') &&
           (is_name_byte(right) || right == '$' || right == '{');
}

void keep_tokens_apart(Fix *fix) {
    Writer *writer = fix->writer;
    const char *text = writer->model->statement->text.data;
    char last = ' '; /* of the result so far */
    uint32_t copied = 0;
    for (size_t i = 0; i < fix->edits.count; i++) {
        Edit *edit = &fix->edits.items[i];
        if (edit->span.start > copied)
            last = text[edit->span.start - 1];
        if (edit->text.size && would_join(last, edit->text.data[0]))
            edit->text = SQL(writer, " $text", (Sql){edit->text}).text;
        if (edit->text.size)
            last = edit->text.data[edit->text.size - 1];
        copied = edit->span.end;
        bool meets_text = i + 1 == fix->edits.count || edit[1].span.start > copied;
        if (meets_text && would_join(last, text[copied]))
            edit->text = SQL(writer, "$text ", (Sql){edit->text}).text;
    }
}
