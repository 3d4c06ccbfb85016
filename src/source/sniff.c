#include "source/sniff.h"

#include "base/lines.h"

#include <string.h>

static uint32_t skip_past(Str text, uint32_t at, char first, char second) {
    while (at + 1 < text.size && (text.data[at] != first || text.data[at + 1] != second))
        at++;
    return at + 1 < text.size ? at + 2 : (uint32_t)text.size;
}

uint32_t sniff_token_end(Str sql, uint32_t at) {
    char first = sql.data[at];
    char second = (char)(at + 1 < sql.size ? sql.data[at + 1] : ' ');
    if (ascii_is_word(first))
        return word_end(sql, at);
    if (first == '-' && second == '-')
        return line_end(sql, at);
    if (first == '/' && second == '*')
        return skip_past(sql, at + 2, '*', '/');
    if (!byte_in(first, "'\"`"))
        return at + 1;
    for (at++; at < sql.size && sql.data[at] != first; at++)
        at += sql.data[at] == '\\' && first != '`';
    return at < sql.size ? at + 1 : (uint32_t)sql.size;
}

bool sniff_is_comment(Str token) {
    return token.size > 1 && byte_in(token.data[0], "-/");
}

Str sniff_first_token(Str sql) {
    for (uint32_t at = 0; at < sql.size;) {
        Str token = str_slice(sql, (Span){at, sniff_token_end(sql, at)});
        if (!ascii_is_space(token.data[0]) && !sniff_is_comment(token))
            return token;
        at += (uint32_t)token.size;
    }
    return str_skip(sql, sql.size);
}

/* Not as in selector or selected. Anything may come before, as in "\nselect". */
static bool has_word(Str text, const char *word) {
    size_t size = strlen(word);
    /* A window at a time, so that each near miss costs a bounded look ahead. */
    for (size_t window = 1024, at = 0; at < text.size;) {
        Str part = {text.data + at, text.size - at < window ? text.size - at : window};
        size_t found = find_nocase(part, word);
        size_t end = at + found + size;
        if (found < part.size && (end == text.size || !ascii_is_word(text.data[end])))
            return true;
        at = found < part.size ? end : at + window - size;
    }
    return false;
}

bool sniff_mentions_sql(Str text) {
    return has_word(text, "select") || (has_word(text, "create") && has_word(text, "table"));
}

/* The size of the {x}, {{ x }}, {% x %}, ${x} or %(x)s that starts the text, or 0. */
static uint32_t template_size(Str text) {
    if (text.size < 3)
        return 0;
    if (text.data[0] == '{' && byte_in(text.data[1], "{%#"))
        return skip_past(text, 2, (char)(text.data[1] == '{' ? '}' : text.data[1]), '}');
    uint32_t name = text.data[0] == '{' ? 1 : 2;
    if (name == 2 && !str_starts_with_nocase(text, STR("${")) &&
        !str_starts_with_nocase(text, STR("%(")))
        return 0;
    uint32_t end = word_end(text, name) + (text.data[0] == '%' ? 2 : 1);
    return end < text.size ? end : 0;
}

bool sniff_starts_like_sql(Str text) {
    static const char *const starts[] = {
        "select", "with",    "insert", "from",     "create",  "set",   "use",   "add",
        "drop",   "alter",   "msck",   "truncate", "analyze", "load",  "cache", "refresh",
        "begin",  "explain", "delete", "merge",    "update",  "reset", NULL};
    for (;;) {
        Str token = sniff_first_token(text);
        if (!token.size)
            return false;
        text = str_skip(text, (size_t)(token.data - text.data));
        uint32_t skipped =
            token.data[0] == HOLE_BYTE || byte_in(token.data[0], "(;") ? 1 : template_size(text);
        if (!skipped)
            return str_is_any(token, starts);
        text = str_skip(text, skipped);
    }
}

bool sniff_has_shell_escape(Str sql) {
    for (uint32_t at = 0; at < sql.size; at = sniff_token_end(sql, at))
        if (str_starts_with_nocase(str_skip(sql, at), STR("\\`")) ||
            str_starts_with_nocase(str_skip(sql, at), STR("\\${")))
            return true;
    return false;
}

Tail sniff_tail(Arena *arena, Str sql) {
    static const char *const writers[] = {"insert", "create", NULL};
    Tail tail = {.is_bare = true};
    uint32_t opened = 0;
    size_t depth = 0;
    for (uint32_t at = 0, end; at < sql.size; at = end) {
        end = sniff_token_end(sql, at);
        Str token = str_slice(sql, (Span){at, end});
        char first = token.data[0];
        tail.is_open |= !ascii_is_space(first) && !sniff_is_comment(token);
        if (first == ';') {
            tail = (Tail){.is_bare = true, .start = end};
            depth = 0;
        } else if (first == '(') {
            opened = depth++ ? opened : end;
        } else if (first == ')' && depth) {
            if (!--depth)
                LIST_ADD(arena, &tail.closed, (Span){opened, at});
        } else if (!depth && str_is(token, "union")) {
            tail.start = end;
        } else if (!depth && str_is_any(token, writers)) {
            tail.is_bare = false;
        }
    }
    return tail;
}

bool tail_is_touched(const Tail *tail, Span span) {
    if (!tail->is_open || span.end < tail->start)
        return false;
    size_t next = LIST_FIRST_FROM(tail->closed, end, span.end);
    return next == tail->closed.count || !span_contains(tail->closed.items[next], span);
}
