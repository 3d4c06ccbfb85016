/* Quotes, escapes and expansions. */
#include "source/shell.h"

#include "base/lines.h"

static char peek(const Shell *shell, uint32_t ahead) {
    return (char)(shell->at + ahead < shell->text.size ? shell->text.data[shell->at + ahead] : ' ');
}

static bool has_more(const Shell *shell) {
    return shell->at < shell->text.size && !shell->in->scan->error;
}

/* Moves past a closing quote or bracket, unless the text ends without one. */
static void skip_closer(Shell *shell) {
    Scan *scan = shell->in->scan;
    scan->has_open_quote |= shell->text.data == scan->file.data && shell->at >= shell->text.size;
    shell->at += shell->at < shell->text.size;
}

static void copy_until(Shell *shell, const Decoder *decoder, const char *stops) {
    uint32_t start = shell->at;
    shell->at = find_any(shell->text, start, stops);
    decode_copy(decoder, (Span){start, shell->at});
}

/* A backslash escapes only `special`, or everything if that is NULL. */
static void read_backslash(Shell *shell, const Decoder *decoder, const char *special) {
    uint32_t start = shell->at;
    uint32_t continuation = line_end_size(shell->text, start + 1);
    if (continuation) {
        shell->at += 1 + continuation;
    } else if (start + 1 < shell->text.size && (!special || byte_in(peek(shell, 1), special))) {
        decode_escape(decoder, (Span){start, start + 2}, peek(shell, 1));
        shell->at += 2;
    } else {
        decode_copy(decoder, (Span){start, ++shell->at});
        decode_edge(decoder, EDGE_OPEN);
    }
}

void shell_skip_arithmetic(Shell *shell) {
    char open = peek(shell, 0);
    char close = open == '(' ? ')' : ']';
    size_t depth = 0;
    do {
        depth += (size_t)(peek(shell, 0) == open) - (peek(shell, 0) == close);
        shell->at++;
    } while (depth && shell->at < shell->text.size);
}

static Value *read_variable(Shell *shell, Str name) {
    Variables *variables = &shell->script->variables;
    if (!name.size)
        return NULL;
    bool is_argument = ascii_is_digit(name.data[0]) || byte_in(name.data[0], "@*");
    if (!is_argument)
        return variable_read(variables, name);
    if (!variables->function)
        return NULL;
    return ascii_is_digit(name.data[0])
               ? flow_argument(variables->scan, variables->function->name, name)
               : flow_all_arguments(variables->scan, variables->function->name);
}

static void read_expansion(Shell *shell, const Decoder *decoder);
static void read_expanded(Shell *shell, const Decoder *decoder, const char *stops);

static void skip_braces(Shell *shell) {
    Text ignored = {0};
    Decoder decoder = {shell->in, &ignored, {.kind = QUOTE_DOUBLE}};
    while (has_more(shell) && peek(shell, 0) != '}') {
        char byte = peek(shell, 0);
        if (byte == '$' || byte == '`') {
            read_expansion(shell, &decoder);
            continue;
        }
        shell->at++;
        if (byte == '"')
            read_expanded(shell, &decoder, "$`\\\"");
        else if (byte == '\'')
            copy_until(shell, &decoder, "'");
        else if (byte != '\\')
            continue;
        skip_closer(shell);
    }
    skip_closer(shell);
}

static Value *read_backticks(Shell *shell, bool is_in_double_quotes) {
    Scan *scan = shell->in->scan;
    Text text = {0};
    Decoder decoder = {shell->in, &text, {.kind = QUOTE_BACKTICKS, .group = ++scan->clock}};
    for (shell->at++; copy_until(shell, &decoder, "`\\"), has_more(shell) && peek(shell, 0) != '`';)
        read_backslash(shell, &decoder, is_in_double_quotes ? "$`\\\"" : "$`\\");
    skip_closer(shell);
    Reader reader = reader_of_text(scan, text);
    Shell inner = {.script = shell->script, .in = &reader, .text = reader.bytes};
    return shell_read_commands(&inner, true);
}

static bool may_vary(Str expansion) {
    static const char *const signs[] = {"`", "=", "++", "random", "seconds", "epochreal", NULL};
    bool is_arithmetic = str_starts_with_nocase(expansion, STR("$(("));
    Str inside = str_skip(expansion, is_arithmetic);
    return has_any_nocase(expansion, signs) || has_nocase(inside, "$(") ||
           (expansion.data[1] != '{' && has_nocase(inside, "--"));
}

/* Moves past $x or ${x...}, and fills in what is known of it. */
static void read_parameter(Shell *shell, Hole *hole) {
    bool has_braces = peek(shell, 1) == '{';
    uint32_t start = shell->at + 1 + has_braces;
    uint32_t end = word_end(shell->text, start);
    bool is_one_byte = end == start || (!has_braces && ascii_is_digit(shell->text.data[start]));
    end = is_one_byte && start < shell->text.size &&
                  byte_in(shell->text.data[start], "0123456789@*#?$!-")
              ? start + 1
              : end;
    Str name = str_slice(shell->text, (Span){start, end});
    shell->at = end;
    hole->source = read_variable(shell, name);
    if (!has_braces || peek(shell, 0) == '}')
        hole->identity = name;
    else if (hole->source && peek(shell, 0) == '/')
        flow_use(shell->in->scan, hole->source, USE_SQUEEZED | USE_EDITED);
    if (has_braces)
        skip_braces(shell);
}

/* Reads what starts with the $ or the backtick here. */
static void read_expansion(Shell *shell, const Decoder *decoder) {
    uint32_t start = shell->at;
    char second = peek(shell, 1);
    bool is_backtick = peek(shell, 0) == '`';
    if (!is_backtick && !ascii_is_word(second) && !byte_in(second, "{([@*#?$!-")) {
        decode_copy(decoder, (Span){start, ++shell->at});
        decode_edge(decoder, EDGE_OPEN);
        return;
    }
    if (!scan_enter(shell->in->scan))
        return;
    Hole hole = {0};
    if (is_backtick) {
        hole.source =
            read_backticks(shell, decoder->step.kind == QUOTE_DOUBLE && !decoder->step.is_outside);
    } else if (second == '[' || (second == '(' && peek(shell, 2) == '(')) {
        shell->at++;
        shell_skip_arithmetic(shell);
    } else if (second == '(') {
        shell->at += 2;
        hole.source = shell_read_commands(shell, true);
    } else {
        read_parameter(shell, &hole);
    }
    shell->in->scan->depth--;
    Span span = {start, shell->at};
    hole.is_volatile = is_backtick || may_vary(str_slice(shell->text, span));
    decode_hole(decoder, span, hole);
    if (!is_backtick && ascii_is_word(second))
        decode_edge(decoder, EDGE_NAME);
}

/* Reads the inside of double quotes or of a here-document: `stops` are the special bytes. */
static void read_expanded(Shell *shell, const Decoder *decoder, const char *stops) {
    while (copy_until(shell, decoder, stops), has_more(shell) && peek(shell, 0) != '"') {
        if (peek(shell, 0) == '\\')
            read_backslash(shell, decoder, stops);
        else
            read_expansion(shell, decoder);
    }
}

Text shell_read_double_quoted(const Reader *string) {
    Scan *scan = string->scan;
    ShellScript script = {.variables = {.scan = scan}};
    Shell shell = {.script = &script, .in = string, .text = string->bytes};
    Text text = {0};
    Decoder decoder = {string, &text, {.kind = QUOTE_DOUBLE, .group = ++scan->clock}};
    read_expanded(&shell, &decoder, "$`\\\"");
    return has_more(&shell) ? (Text){0} : text;
}

/* Reads the quoted part of a word that starts here. */
static void read_quoted(Shell *shell, Decoder decoder) {
    bool has_dollar = peek(shell, 0) == '$';
    char quote = peek(shell, has_dollar);
    shell->at += 1U + has_dollar;
    decoder.step.is_outside = false;
    decoder.step.kind = quote == '"' ? QUOTE_DOUBLE : has_dollar ? QUOTE_ANSI : QUOTE_SINGLE;
    if (quote == '"')
        read_expanded(shell, &decoder, "$`\\\"");
    else
        while (copy_until(shell, &decoder, has_dollar ? "'\\" : "'"),
               has_more(shell) && peek(shell, 0) != '\'')
            shell->at = decode_backslash(&decoder, shell->at, (uint32_t)shell->text.size);
    skip_closer(shell);
}

static Str read_prefix(Shell *shell) {
    Str rest = str_skip(shell->text, shell->at);
    uint32_t dashes =
        (uint32_t)(peek(shell, 0) == '-') + (peek(shell, 0) == '-' && peek(shell, 1) == '-');
    uint32_t size = word_end(rest, dashes);
    if (size > dashes && !dashes && peek(shell, size) == '+' && peek(shell, size + 1) == '=')
        size += 2;
    else if (size > dashes && peek(shell, size) == '=')
        size++;
    else if (size == dashes || dashes != 1 || !byte_in(peek(shell, size), "'\""))
        size = 0;
    shell->at += size;
    return (Str){rest.data, size};
}

Word shell_read_word(Shell *shell) {
    static const char ends[] = " \t\r\n;&|()<>";
    static const char stops[] = " \t\r\n;&|()<>$`\\'\"";
    Word word = {.prefix = read_prefix(shell)};
    uint32_t start = shell->at;
    bool is_plain = true;
    while (has_more(shell) && !byte_in(peek(shell, 0), stops))
        is_plain &= shell->text.data[shell->at++] != HOLE_BYTE;
    Decoder decoder = {
        shell->in,
        &word.text,
        {.kind = QUOTE_DOUBLE, .group = ++shell->in->scan->clock, .is_outside = true}};
    if (!is_plain || !byte_in(peek(shell, 0), ends))
        decode_copy(&decoder, (Span){start, shell->at});
    while (has_more(shell) && !byte_in(peek(shell, 0), ends)) {
        char byte = peek(shell, 0);
        if (byte_in(peek(shell, byte == '$'), "'\""))
            read_quoted(shell, decoder);
        else if (byte == '\\')
            read_backslash(shell, &decoder, NULL);
        else if (byte == '$' || byte == '`')
            read_expansion(shell, &decoder);
        else
            copy_until(shell, &decoder, stops);
    }
    word.raw = str_slice(shell->text, (Span){start, shell->at});
    return word;
}

Text shell_read_here_document(Shell *shell, HereDocument document) {
    /* The body leaves out its last line end, so that nothing is added on the delimiter's line. */
    Span body = {shell->at, shell->at};
    while (shell->at < shell->text.size) {
        uint32_t end = line_end(shell->text, shell->at);
        Str line = str_slice(shell->text, (Span){shell->at, end});
        while (document.strips_tabs && line.size && line.data[0] == '\t')
            line = str_skip(line, 1);
        shell->at = end + line_end_size(shell->text, end);
        if (str_equal(line, document.delimiter))
            break;
        body.end = end;
    }
    Text text = {0};
    Decoder decoder = {shell->in,
                       &text,
                       {.kind = document.is_quoted ? QUOTE_HERE_RAW : QUOTE_HERE,
                        .group = ++shell->in->scan->clock,
                        .close = document.delimiter}};
    Shell inner = {shell->script, shell->in, {shell->text.data, body.end}, .at = body.start};
    if (document.is_quoted)
        decode_copy(&decoder, body);
    else
        read_expanded(&inner, &decoder, "$`\\");
    return text;
}
