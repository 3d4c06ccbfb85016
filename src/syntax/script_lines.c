#include "syntax/script_lines.h"

#include "base/lines.h"
#include "syntax/holes.h"

#include <string.h>

bool is_psql_command(const Lexer *lexer, const Token *token) {
    return token->kind == T_INVALID && lexer->dialect == UNSKEW_POSTGRES &&
           lexer->text.data[token->span.start] == '\\';
}

/* Past the quote that closes the one at `at`, if that is on the same line. */
static uint32_t skip_quote(Str text, uint32_t at) {
    for (uint32_t end = at + 1; end < text.size && !strchr("\r\n", text.data[end]); end++) {
        if (text.data[end] == text.data[at])
            return end + 1;
        end += text.data[end] == '\\';
    }
    return 0;
}

/* The end of the comment, template tag or hole at `at`, which is marked; 0 if there is none. */
static uint32_t skip_marked(Lexer *lexer, uint32_t at, bool *is_text) {
    const char *here = lexer->text.data + at;
    *is_text = false;
    if (here[0] == '-' && here[1] == '-' && ascii_is_space(here[-1]) && !ascii_is_word(here[2]))
        return lex_line_comment(lexer, at);
    bool is_tag = here[0] == '{' && (here[1] == '%' || here[1] == '#');
    uint32_t end = is_tag ? template_tag_end(lexer->text, at) : hole_end(lexer->text, at);
    if (end)
        lexer_mark(lexer,
                   !is_tag          ? MARK_HOLE
                   : here[1] == '#' ? MARK_BLOCK_COMMENT
                                    : MARK_CONTROL,
                   at, end);
    *is_text = true;
    return end;
}

/* Moves the lexer past the semicolon or the line end that ends the raw text. */
static void read_raw(Lexer *lexer, bool ends_with_line, Statement *statement) {
    Str text = lexer->text;
    uint32_t at = lexer->offset;

    statement->span.end = at;
    while (at < text.size && text.data[at] != ';' &&
           !(ends_with_line && strchr("\r\n", text.data[at]))) {
        char c = text.data[at];
        bool is_text = !ascii_is_space(c);
        uint32_t end = 0;
        if (c == '\\' && text.data[at + 1] && strchr(";'\"\\", text.data[at + 1])) {
            end = at + 2;
        } else if (c == '\'' || c == '"') {
            end = skip_quote(text, at);
        } else if (c == '-' || ((c == '$' || c == '{') && !(lexer->unclosed & UNCLOSED_BRACE))) {
            end = skip_marked(lexer, at, &is_text);
            bool opens = c == '{' || (c == '$' && text.data[at + 1] == '[');
            lexer->unclosed |= opens && !end ? UNCLOSED_BRACE : 0;
        }
        at = end ? end : at + 1;
        if (is_text)
            statement->span.end = at;
    }
    statement->has_semicolon = at < text.size && text.data[at] == ';';
    lexer->offset = at + statement->has_semicolon;
}

static Str skip_word(Str text, const char *word) {
    size_t size = strlen(word);
    bool is_there =
        text.size > size && ascii_is_space(text.data[size]) && str_is((Str){text.data, size}, word);
    return is_there ? str_trim(str_skip(text, size)) : text;
}

/* PostgreSQL also writes `SET LOCAL key TO value`. */
static bool cut_setting(UnskewDialect dialect, Str line, Str *key, Str *value) {
    if (dialect != UNSKEW_POSTGRES)
        return str_cut(line, '=', key, value);
    line = skip_word(skip_word(line, "local"), "session");
    size_t size = 0;
    while (size < line.size && !ascii_is_space(line.data[size]) && line.data[size] != '=')
        size++;
    Str rest = str_trim(str_skip(line, size));
    *key = (Str){line.data, size};
    *value = rest.size && rest.data[0] == '=' ? str_skip(rest, 1) : skip_word(rest, "to");
    return value->data != rest.data;
}

static Node *setting(Builder *b, Span span, Str line) {
    Str key, value;
    if (!cut_setting(b->dialect, line, &key, &value))
        return NULL;
    value = str_trim(value);
    uint32_t start = (uint32_t)(value.data - b->text.data);
    Node *string = leaf(b, NODE_STRING, (Span){start, start + (uint32_t)value.size});
    string->name = value;
    Node *set = wrap(b, NODE_SET, span, string);
    set->name = str_trim(key);
    return set;
}

static Node *reset(Builder *b, Span span, Str line) {
    Node *node = leaf(b, NODE_RESET, span);
    line = skip_word(line, "-d");
    node->name = str_is(line, "all") && b->dialect == UNSKEW_POSTGRES ? (Str){0} : line;
    return node;
}

static bool is_raw_command(const Lexer *lexer, const Token *first) {
    static const char *const COMMANDS[] = {"set",    "reset", "add",     "dfs",
                                           "source", "list",  "compile", NULL};
    static const char *const RESOURCES[] = {"jar", "file", "archive"};
    if (first->keyword != KW_DELETE)
        return first->kind == T_NAME && str_is_any(str_slice(lexer->text, first->span), COMMANDS);
    Str rest = str_skip(lexer->text, first->span.end);
    while (rest.size && ascii_is_space(rest.data[0]))
        rest = str_skip(rest, 1);
    for (size_t i = 0; i < COUNT_OF(RESOURCES); i++)
        if (str_starts_with_nocase(rest, str_from(RESOURCES[i])))
            return true;
    return false;
}

/* The client would take a query on the next line for part of the raw text, and never run it. Only a
 * variable may be set to a query. */
static void refuse_swallowed_query(Str text, Statement *statement) {
    static const char *const VERBS[] = {"select", "insert", "with", "from", "create", NULL};
    uint32_t end = statement->span.end, at = line_end((Str){text.data, end}, statement->span.start);
    Str key, value, line = str_slice(text, (Span){statement->span.start, at});
    if (str_cut(line, '=', &key, &value) && (str_has(key, ':') || !str_has(key, '.')))
        return;
    while (at < end && ascii_is_space(text.data[at]))
        at++;
    Span word = {at, at};
    while (word.end < end && ascii_is_word(text.data[word.end]))
        word.end++;
    if (!str_is_any(str_slice(text, word), VERBS))
        return;
    statement->root = NULL;
    statement->holds_query = true;
    statement->error = "this is read as part of the line before; is a semicolon missing there?";
    statement->error_span = word;
}

bool read_script_line(Builder *b, Lexer *lexer, const Token *first, Statement *statement) {
    if (first->keyword == KW_SELECT || first->keyword == KW_WITH)
        return false;
    if (is_psql_command(lexer, first)) {
        lexer->offset = statement->span.end = line_end(lexer->text, first->span.start);
        return true;
    }
    bool is_shell = lexer->text.data[first->span.start] == '!';
    if (!is_shell && !is_raw_command(lexer, first))
        return false;
    read_raw(lexer, is_shell, statement);
    Span span = {first->span.start, statement->span.end};
    Str line = str_trim(str_slice(lexer->text, (Span){first->span.end, span.end}));
    if (first->keyword == KW_SET)
        statement->root = setting(b, span, line);
    else if (token_is(lexer->text, first, "reset"))
        statement->root = reset(b, span, line);
    else if (token_is(lexer->text, first, "source"))
        statement->root = leaf(b, NODE_SOURCE, span);
    refuse_swallowed_query(lexer->text, statement);
    return true;
}

void skip_copy_data(Lexer *lexer, Token *first) {
    if (lexer->dialect != UNSKEW_POSTGRES || !token_is(lexer->text, first, "copy"))
        return;
    while (first->kind != T_EOF && !token_match(lexer->text, first, "from stdin"))
        first = token_skip(first);
    if (first->kind == T_EOF)
        return;
    const char *text = lexer->text.data;
    uint32_t at = lexer->offset;
    while (at < lexer->text.size &&
           !(text[at - 1] == '\n' && text[at] == '\\' && text[at + 1] == '.'))
        at++;
    lexer->offset = at;
}
