#include "source/python.h"

#include "base/lines.h"
#include "source/sniff.h"

enum { MAX_STATEMENT_TOKENS = 1000000 };

static const char *const compound_keywords[] = {"if",    "elif",  "else",   "for",     "while",
                                                "with",  "try",   "except", "finally", "def",
                                                "class", "async", NULL};

static bool is_exactly_any(Str word, const char *const *words) {
    for (; *words; words++)
        if (**words == word.data[0] && str_equal(word, str_from(*words)))
            return true;
    return false;
}

static bool is_keyword(Str word) {
    static const char *const others[] = {"and",    "or",     "not",   "in",     "is",  "as",
                                         "return", "yield",  "await", "lambda", "del", "assert",
                                         "raise",  "import", "from",  NULL};
    return word.size <= 7 &&
           (is_exactly_any(word, compound_keywords) || is_exactly_any(word, others));
}

static bool is_string_prefix(Str word) {
    for (size_t i = 0; i < word.size; i++)
        if (i == 2 || !byte_in(ascii_lower(word.data[i]), "rbuf"))
            return false;
    return true;
}

static PythonToken read_token(Str text, uint32_t at) {
    uint32_t end = at;
    while (end < text.size && (ascii_is_word(text.data[end]) || text.data[end] & 0x80))
        end++;
    Str word = str_slice(text, (Span){at, end});
    if (end < text.size && byte_in(text.data[end], "'\"") && is_string_prefix(word))
        return (PythonToken){.kind = PYTHON_STRING, .span = {at, python_string_end(text, at)}};
    if (word.size)
        return (PythonToken){.kind = is_keyword(word) ? PYTHON_KEYWORD : PYTHON_NAME,
                             .span = {at, end}};
    if (byte_in(text.data[at], "([{"))
        return (PythonToken){.kind = PYTHON_OPEN, .span = {at, at + 1}};
    bool has_equals =
        byte_in(text.data[at], "+-*/%=!<>:") && at + 1 < text.size && text.data[at + 1] == '=';
    return (PythonToken){.kind = PYTHON_SYMBOL, .span = {at, at + 1 + has_equals}};
}

/* Moves to the next token, or to the end of the line unless it is inside brackets. */
static void skip_space(Python *python, bool crosses_lines) {
    Str text = python->in->bytes;
    while (python->at < text.size) {
        char byte = text.data[python->at];
        if (byte == '#')
            python->at = line_end(text, python->at);
        else if (byte == '\\')
            python->at += 1 + line_end_size(text, python->at + 1);
        else if (ascii_is_space(byte) && (crosses_lines || (byte != '\n' && byte != '\r')))
            python->at++;
        else
            return;
    }
}

static void find_statement(Python *python) {
    Str text = python->in->bytes;
    skip_space(python, false);
    if (python->next_indent && !line_end_size(text, python->at)) {
        python->indent = python->next_indent - 1;
    } else {
        skip_space(python, true);
        python->indent = 0;
        for (uint32_t i = line_start(text, python->at); i < python->at; i++)
            python->indent += text.data[i] == '\t' ? 8 - python->indent % 8 : 1;
    }
    python->next_indent = 0;
}

/* Whether a semicolon or a header's colon ends the statement. */
static bool ends_statement(Python *python, PythonToken token) {
    Str text = str_slice(python->in->bytes, token.span);
    bool ends_header = str_equal(text, STR(":")) && python->tokens.count &&
                       is_exactly_any(python_text(python, 0), compound_keywords);
    if (ends_header || text.data[0] == ';')
        python->next_indent = python->indent + 1 + ends_header;
    return python->next_indent;
}

bool python_next_statement(Python *python) {
    Scan *scan = python->in->scan;
    Str text = python->in->bytes;
    uint32_t open[MAX_HOST_NESTING];
    size_t depth = 0;
    python->has_sql = false;
    python->tokens.count = 0;
    const char *too_large = NULL;
    find_statement(python);
    if (python->at == text.size || scan->error)
        return false;
    while (skip_space(python, depth), python->at < text.size && !line_end_size(text, python->at)) {
        PythonToken token = read_token(text, python->at);
        python->at = token.span.end;
        scan->has_open_quote |=
            token.kind == PYTHON_STRING && !byte_in(text.data[python->at - 1], "'\"");
        if (!depth && token.kind == PYTHON_SYMBOL && ends_statement(python, token))
            break;
        uint32_t index = (uint32_t)python->tokens.count;
        token.next = index + 1;
        python->has_sql |= token.kind == PYTHON_STRING &&
                           token.span.end - token.span.start > sizeof "select" &&
                           sniff_mentions_sql(str_slice(text, token.span));
        if (index == MAX_STATEMENT_TOKENS || depth == MAX_HOST_NESTING)
            too_large = "a statement has over 1,000,000 tokens or 200 levels of brackets";
        if (token.kind == PYTHON_OPEN && depth++ < MAX_HOST_NESTING)
            open[depth - 1] = index;
        else if (depth && byte_in(text.data[token.span.start], ")]}") &&
                 --depth < MAX_HOST_NESTING && !too_large)
            python->tokens.items[open[depth]].next = index + 1;
        if (!too_large)
            LIST_ADD(scan->flow_arena, &python->tokens, token);
    }
    if (too_large || depth) {
        /* Data, or a bracket that is never closed. */
        python->tokens.count = 0;
        if (python->has_sql && !scan->error)
            scan->error =
                too_large ? too_large : "a bracket is never closed, so this is not valid Python";
    }
    LIST_ADD(scan->flow_arena, &python->tokens,
             (PythonToken){PYTHON_SYMBOL, {python->at, python->at}, 0});
    return true;
}

bool python_starts_with(const Python *python, Range range, const char *text) {
    if (range.first >= range.end)
        return false;
    Str token = python_text(python, range.first);
    return token.data[0] == text[0] && str_equal(token, str_from(text));
}

uint32_t python_find(const Python *python, Range range, const char *text) {
    while (range.first < range.end && !python_starts_with(python, range, text))
        range.first = python->tokens.items[range.first].next;
    return range.first;
}

Range python_inside(const Python *python, uint32_t open) {
    return (Range){open + 1, python->tokens.items[open].next - 1};
}
