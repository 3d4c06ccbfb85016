/* String literals: their prefixes, escapes and f-string fields. */
#include "source/python.h"

enum { MAX_FIELD_NESTING = 8 };

static Quoting read_opening(Str text, uint32_t at) {
    uint32_t quote = word_end(text, at);
    Str prefix = str_slice(text, (Span){at, quote});
    bool is_triple = quote + 2 < text.size && text.data[quote + 1] == text.data[quote] &&
                     text.data[quote + 2] == text.data[quote];
    uint32_t end = quote + (is_triple ? 3 : 1);
    return (Quoting){.kind = QUOTE_PYTHON,
                     .is_raw = has_nocase(prefix, "r"),
                     .is_f_string = has_nocase(prefix, "f"),
                     .is_bytes = has_nocase(prefix, "b"),
                     .open = str_slice(text, (Span){at, end}),
                     .close = str_slice(text, (Span){quote, end})};
}

static uint32_t body_end(Str text, uint32_t at, Quoting quoting, int nesting);

/* Since Python 3.12 a field may hold strings in the same quotes as the one around it. */
static uint32_t field_end(Str text, uint32_t at, Quoting quoting, int nesting) {
    size_t depth = 0;
    bool is_in_specification = false;
    for (; at < text.size; at++) {
        char byte = text.data[at];
        if (is_in_specification && byte == quoting.close.data[0])
            return at;
        if (byte_in(byte, "'\"") && !is_in_specification && nesting < MAX_FIELD_NESTING) {
            Quoting inner = read_opening(text, at);
            at = body_end(text, at + (uint32_t)inner.open.size, inner, nesting + 1);
            at += (uint32_t)inner.close.size - 1;
        }
        is_in_specification |= byte == ':' && depth == 1;
        depth += byte_in(byte, "{[(");
        if (byte_in(byte, "}])") && !--depth)
            return at + 1;
    }
    return (uint32_t)text.size;
}

/* Where the closing quote starts, or where it is missed. */
static uint32_t body_end(Str text, uint32_t at, Quoting quoting, int nesting) {
    char quote = quoting.close.data[0];
    const char *others = quoting.close.size == 1 ? "{\n\r" : "{";
    char stops[6] = {quote, '\\'};
    for (size_t i = !quoting.is_f_string, count = 2; others[i]; i++)
        stops[count++] = others[i];
    while ((at = find_any(text, at, stops)) < text.size) {
        char byte = text.data[at];
        char next = (char)(at + 1 < text.size ? text.data[at + 1] : ' ');
        if (byte == quote && str_starts_with_nocase(str_skip(text, at), quoting.close))
            return at;
        if (byte == '\\')
            at += next == '{' ? 1 : line_end_size(text, at + 1) == 2 ? 3 : 2;
        else if (byte == '{' && quoting.is_f_string)
            at = next == '{' ? at + 2 : field_end(text, at, quoting, nesting);
        else if ((byte == '\n' || byte == '\r') && quoting.close.size == 1)
            return at;
        else
            at++;
    }
    return (uint32_t)text.size;
}

uint32_t python_string_end(Str text, uint32_t at) {
    Quoting quoting = read_opening(text, at);
    uint32_t end = body_end(text, at + (uint32_t)quoting.open.size, quoting, 0);
    bool is_closed = end < text.size && !line_end_size(text, end);
    return end + (is_closed ? (uint32_t)quoting.close.size : 0);
}

bool python_may_vary(Str expression) {
    static const char *const pure[] = {"str",   "int",       "len",     "strftime", "isoformat",
                                       "lower", "upper",     "replace", "format",   "strip",
                                       "get",   "timedelta", NULL};
    Str word = STR("");
    for (uint32_t at = 0; at < expression.size; at++) {
        char byte = expression.data[at];
        if (ascii_is_word(byte)) {
            word = str_slice(expression, (Span){at, word_end(expression, at)});
            at += (uint32_t)word.size - 1;
        } else if (byte == '(' && word.size && !str_is_any(word, pure)) {
            return true;
        } else if (byte != ' ') {
            word = byte_in(byte, ")]") ? STR("()") : STR("");
        }
    }
    return has_nocase(expression, ":=") || has_nocase(expression, "await ");
}

static Value *either(Scan *scan, Value *first, Value *second) {
    Value *both = flow_value(scan, 0);
    flow_link(scan, both, first, USE_ALL);
    flow_link(scan, both, second, USE_ALL);
    return both;
}

/* Stands for each variable and function that a field names. */
static Value *field_source(Python *python, Str field) {
    Scan *scan = python->in->scan;
    Value *source = NULL;
    for (uint32_t at = 1; at < field.size; at++) {
        Str name = str_slice(field, (Span){at, word_end(field, at)});
        bool is_attribute = field.data[at - 1] == '.';
        at += (uint32_t)name.size;
        if (!name.size || at == field.size)
            continue;
        Value *named = field.data[at] == '(' ? flow_result(scan, name)
                       : is_attribute        ? variable_read_anywhere(&python->variables, name)
                                             : variable_read(&python->variables, name);
        source = source ? either(scan, source, named) : named;
    }
    return source ? source : flow_value(scan, 0);
}

/* Decodes what starts with the backslash or brace at `at`, and returns where it ends. */
static uint32_t decode_special(Python *python, const Decoder *decoder, Str text, uint32_t at) {
    char byte = text.data[at];
    uint32_t continuation = line_end_size(text, at + 1);
    if (byte == '\\' && decoder->step.is_raw) {
        /* It stays, yet it still hides a quote or a backslash from Python. */
        uint32_t end = at + (at + 1 < text.size && byte_in(text.data[at + 1], "\\'\"") ? 2 : 1);
        for (uint32_t i = at; i < end; i++) {
            decode_copy(decoder, (Span){i, i + 1});
            decode_edge(decoder, i == at ? EDGE_OPEN : EDGE_CLEAN);
        }
        return end;
    }
    if (byte == '\\')
        return continuation ? at + 1 + continuation
                            : decode_backslash(decoder, at, (uint32_t)text.size);
    if (at + 1 < text.size && text.data[at + 1] == byte) {
        decode_escape(decoder, (Span){at, at + 2}, byte);
        return at + 2;
    }
    Span span = {at, byte == '{' ? field_end(text, at, decoder->step, 0) : at + 1};
    Str field = str_slice(text, span);
    decode_hole(
        decoder, span,
        (Hole){.source = field_source(python, field), .is_volatile = python_may_vary(field)});
    return span.end;
}

void python_decode_string(Python *python, uint32_t token, uint32_t group, Text *out) {
    Span span = python->tokens.items[token].span;
    Str text = {python->in->bytes.data, span.end};
    Decoder decoder = {python->in, out, read_opening(text, span.start)};
    uint32_t at = span.start + (uint32_t)decoder.step.open.size;
    if (str_ends_with_nocase(str_skip(text, at), decoder.step.close))
        text.size -= decoder.step.close.size;
    decoder.step.group = group;
    decoder.step.escapes_return = !decoder.step.is_raw && has_nocase(str_skip(text, at), "\\r");

    while (at < text.size && !python->in->scan->error) {
        uint32_t start = at;
        at = find_any(text, at, decoder.step.is_f_string ? "\\{}" : "\\");
        decode_copy(&decoder, (Span){start, at});
        if (at < text.size)
            at = decode_special(python, &decoder, text, at);
    }
}
