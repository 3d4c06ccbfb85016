/* What it means for a string to be put inside another. */
#include "source/kept.h"
#include "source/shell.h"
#include "source/sniff.h"

enum { USES_OF_THE_END = USE_CONTINUED | USE_HANDED_OVER };

/* `is_message` is for text such as "failed: " + sql + " at " + time. */
static void embed(Scan *scan, Value *target, Value *source, Str before, Str after,
                  bool is_message) {
    static const char *const closers[] = {")", "union", "intersect", "except", "limit", NULL};
    static const char *const clauses[] = {"where",   "and",   "or",    "group", "having",
                                          "join",    "left",  "right", "inner", "full",
                                          "lateral", "order", "with",  ",",     NULL};
    /* Only the start of the rest is looked at, or a line of comment and holes would be quadratic.
     */
    after.size = after.size < 4096 ? after.size : 4096;
    Str next = sniff_first_token(after);
    Uses mask = next.size ? USE_ALL & ~USES_OF_THE_END : USE_ALL;
    if (str_is_any(next, closers))
        flow_use(scan, source, USE_ALONE);
    else if (next.size && next.data[0] != ';' && (!is_message || str_is_any(next, clauses)))
        flow_use(scan, source, USE_CONTINUED);
    while (before.size && ascii_is_space(before.data[before.size - 1]))
        before.size--;
    if (before.size && before.data[before.size - 1] == ';')
        mask &= ~(Uses)USE_PREFIXED;
    else if (before.size && !is_message)
        flow_use(scan, source, USE_PREFIXED);
    if (target)
        flow_link(scan, target, source, is_message ? mask & ~USES_OF_THE_END : mask);
}

void flow_extend(Scan *scan, Value *target, Value *source, Str after) {
    embed(scan, target, source, STR(""), after, false);
}

/* The steps that decode a text after the hole's value is in it decode that value too. */
static Uses later_steps(const Piece *piece) {
    Uses uses = 0;
    for (const Quoting *step = piece->quoting; step != piece->hole->owner; step = step->outer) {
        if (step->kind == QUOTE_PERCENT)
            uses |= USE_PERCENT;
        else if (step->kind == QUOTE_BRACES)
            uses |= USE_BRACES;
        else if (step->kind != QUOTE_METHOD)
            uses |= step->kind == QUOTE_SINGLE ? USE_REQUOTED | USE_IN_SINGLE : USE_REQUOTED;
    }
    return uses;
}

static bool looks_like_command(Str text) {
    static const char *const signs[] = {" -e", "hive", "beeline", "spark-sql", "psql", NULL};
    return has_any_nocase(text, signs);
}

static bool has_source(Text text) {
    LIST_EACH(piece, text)
        if (piece->hole && piece->hole->source)
            return true;
    return false;
}

/* The uses of a value that stands alone in quotes, which can only be meant for some shell. */
static Uses uses_if_quoted(Str text, uint32_t at) {
    if (!at || at + 1 == text.size || text.data[at - 1] != text.data[at + 1] ||
        !byte_in(text.data[at - 1], "'\""))
        return 0;
    return text.data[at - 1] == '"' ? USE_UNSEEN : USE_UNSEEN | USE_IN_SINGLE;
}

/* `value` is NULL for a string that is only printed or tested. */
static void embed_holes(const Reader *reader, Value *value, bool is_message) {
    LIST_EACH(piece, reader->text) {
        if (!piece->hole || !piece->hole->source)
            continue;
        Uses quoted = value ? uses_if_quoted(reader->bytes, piece->at) : 0;
        flow_use(reader->scan, piece->hole->source, later_steps(piece) | quoted);
        embed(reader->scan, value, piece->hole->source, (Str){reader->bytes.data, piece->at},
              str_skip(reader->bytes, piece->at + 1), is_message || quoted);
    }
}

void flow_string(Scan *scan, Text text, Value *target) {
    Reader reader = reader_of_text(scan, text);
    Str bytes = reader.bytes;
    bool mentions_sql = target && sniff_mentions_sql(bytes);
    if (!mentions_sql && !has_source(text))
        return;
    if (!target) {
        embed_holes(&reader, NULL, true);
        return;
    }
    bool starts_like_sql = sniff_starts_like_sql(bytes);
    Value *value = starts_like_sql && mentions_sql ? kept_add(scan, text) : flow_value(scan, 0);
    /* A lone variable is no use of its own. */
    if (bytes.size > 1)
        LIST_ADD(scan->flow_arena, &scan->strings, value);
    flow_link(scan, target, value, USE_ALL);
    if (!starts_like_sql && looks_like_command(bytes) && shell_read_again(&reader, value))
        return;
    Str first = sniff_first_token(bytes);
    embed_holes(&reader, value,
                !starts_like_sql && first.size && first.data[0] != HOLE_BYTE &&
                    first.data[0] != '(');
}
