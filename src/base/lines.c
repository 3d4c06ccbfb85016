#include "base/lines.h"

#include <utf8proc.h>

size_t utf8_decode(Str text, int32_t *code_point) {
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data,
                                             (utf8proc_ssize_t)text.size, code_point);
    return size > 0 ? (size_t)size : 1;
}

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

#define IS_LINE_END(c, next) (((c) == '\n') | (((c) == '\r') & ((next) != '\n')))

/* Whether this is the last byte of a line end. */
static bool ends_line(Str text, uint32_t offset) {
    char c = text.data[offset];
    return c == '\n' || IS_LINE_END(c, offset + 1 < text.size ? text.data[offset + 1] : 0);
}

UnskewPosition position_first(Str text) {
    uint32_t offset = str_starts_with_nocase(text, UTF8_BOM) ? (uint32_t)UTF8_BOM.size : 0;
    return (UnskewPosition){offset, 1, 1};
}

/* Counts the lines in the span that end with this byte, and moves on to just past the last. */
static void pass_line_ends(Str text, Span span, char byte, UnskewPosition *at) {
    for (const char *found; span.start < span.end && (found = memchr(text.data + span.start, byte,
                                                                     span.end - span.start));) {
        span.start = (uint32_t)(found - text.data) + 1;
        if (ends_line(text, span.start - 1))
            *at = (UnskewPosition){span.start > at->offset ? span.start : at->offset, at->line + 1,
                                   1};
    }
}

/* Passes most of the lines before `offset` quickly. It stops ahead of a line end, so its column
 * does not matter. */
static UnskewPosition pass_many_lines(Str text, UnskewPosition from, uint32_t offset) {
    enum { STEP = 128 }; /* a fixed count lets the compiler use vector instructions */
    for (uint32_t at = from.offset, line = from.line; at + STEP < offset; at += STEP) {
        const char *bytes = text.data + at;
        uint8_t count = 0;
        for (size_t i = 0; i < STEP; i++)
            count += IS_LINE_END(bytes[i], bytes[i + 1]);
        if (count)
            from = (UnskewPosition){at, line, 1};
        line += count;
    }
    return from;
}

UnskewPosition position_advance(Str text, UnskewPosition from, uint32_t offset) {
    from = pass_many_lines(text, from, offset);
    UnskewPosition at = from;
    pass_line_ends(text, (Span){from.offset, offset}, '\n', &at);
    pass_line_ends(text, (Span){from.offset, offset}, '\r', &at);
    for (int32_t ignored; at.offset < offset; at.column++)
        at.offset += (unsigned char)text.data[at.offset] < 0x80
                         ? 1
                         : (uint32_t)utf8_decode(str_skip(text, at.offset), &ignored);
    at.offset = offset;
    return at;
}

UnskewPosition position_seek(Str text, UnskewPosition *cursor, uint32_t offset) {
    if (!cursor->line || offset < cursor->offset)
        *cursor = position_first(text);
    return *cursor = position_advance(text, *cursor, offset);
}

uint32_t line_start(Str text, uint32_t offset) {
    while (offset > 0 && !is_line_break(text.data[offset - 1]))
        offset--;
    return offset;
}

/* Whether any of eight bytes is a control character up to CR. */
static bool may_hold_line_break(const char *at) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return (bytes - ones * ('\r' + 1)) & ~bytes & ones * 0x80;
}

uint32_t line_end(Str text, uint32_t offset) {
    while (offset + 8 <= text.size && !may_hold_line_break(text.data + offset))
        offset += 8;
    while (offset < text.size && !is_line_break(text.data[offset]))
        offset++;
    return offset;
}

Str first_line_end(Str text, Span span) {
    uint32_t at = line_end((Str){text.data, span.end}, span.start);
    if (at == span.end)
        return STR("");
    if (text.data[at] == '\n')
        return STR("\n");
    return ends_line(text, at) ? STR("\r") : STR("\r\n");
}

Span lines_span(Str text, uint32_t first, uint32_t last) {
    Span span = {first <= 1 ? 0 : (uint32_t)text.size, (uint32_t)text.size};
    for (uint32_t i = 0, line = 1; i < text.size && line <= last; i++) {
        if (!ends_line(text, i))
            continue;
        if (line == last)
            span.end = i + 1;
        if (++line == first)
            span.start = i + 1;
    }
    return span;
}

bool is_utf8(Str text) {
    int32_t c = 0;
    while (text.size && c >= 0)
        text = str_skip(text, (unsigned char)text.data[0] < 0x80 ? 1 : utf8_decode(text, &c));
    return c >= 0;
}
