#include "stats/cells.h"

#include "base/buffer.h"

enum { LONGEST_SPACE = 3 }; /* in bytes */

char cells_delimiter(Str line) {
    for (size_t i = 0; i < line.size; i++)
        if (str_has(STR("|\t,;"), line.data[i]))
            return line.data[i];
    return '\t';
}

size_t no_break_space_size(Str text) {
    static const char *const SPACES[] = {"\u00A0", "\u2007", "\u202F"};
    for (size_t i = 0; text.size && text.data[0] & 0x80 && i < COUNT_OF(SPACES); i++)
        if (str_starts_with_nocase(text, str_from(SPACES[i])))
            return strlen(SPACES[i]);
    return 0;
}

static Str skip_padding(Str text) {
    for (size_t size; (size = text.size && text.data[0] == ' ' ? 1 : no_break_space_size(text));)
        text = str_skip(text, size);
    return text;
}

static Str without_padding(Str text) {
    text = str_trim(skip_padding(text));
    for (size_t size = 1; size <= LONGEST_SPACE && size <= text.size; size++) {
        if (no_break_space_size(str_skip(text, text.size - size)) == size) {
            text = str_trim((Str){text.data, text.size - size});
            size = 0;
        }
    }
    return text;
}

/* Takes a quoted cell off `rest`. beeline's csv2 and tsv2 quote with zero bytes. */
static Str take_quoted(Arena *arena, Str *rest) {
    Buffer text = {.arena = arena};
    char quote = rest->data[0];
    size_t at = 1;
    while (at < rest->size) {
        char c = rest->data[at++];
        if (c == quote && (at == rest->size || rest->data[at] != quote))
            break;
        at += c == quote;
        buffer_add_byte(&text, c);
    }
    *rest = str_skip(*rest, at);
    return buffer_str(&text);
}

/* psql prints an array as it is, even if it holds the delimiter. */
static size_t array_size(Str text) {
    bool is_quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '\\')
            i++;
        else if (c == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && (c == '}' || c == '\n'))
            return i;
    }
    return text.size;
}

static Str take_cell(Arena *arena, Str *rest, char delimiter) {
    *rest = skip_padding(*rest);
    bool is_quoted = rest->size && delimiter != '|' && (rest->data[0] == '"' || !rest->data[0]);
    Str cell = is_quoted ? take_quoted(arena, rest) : STR("");
    size_t size = rest->size && delimiter == '|' && rest->data[0] == '{' ? array_size(*rest) : 0;
    while (size < rest->size && rest->data[size] != delimiter && rest->data[size] != '\n')
        size++;
    if (!is_quoted)
        cell = (Str){rest->data, size};
    *rest = str_skip(*rest, size);
    return without_padding(cell);
}

StrList cells_take(Arena *arena, Str *rest, char delimiter) {
    StrList cells = {0};
    if (rest->size && delimiter == '|' && rest->data[0] == '|')
        *rest = str_skip(*rest, 1);
    for (;;) {
        Str cell = take_cell(arena, rest, delimiter);
        LIST_ADD(arena, &cells, cell);
        bool is_last = !rest->size || rest->data[0] == '\n';
        *rest = str_skip(*rest, rest->size > 0);
        if (is_last)
            return cells;
    }
}

size_t cells_find(StrList header, const char *name) {
    for (size_t i = 0; i < header.count; i++)
        if (str_is(header.items[i], name))
            return i;
    return SIZE_MAX;
}
