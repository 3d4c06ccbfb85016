#include "source/encoding.h"

#include "base/lines.h"
#include "source/sniff.h"

#include <string.h>

static bool starts_with(Str text, Str prefix) {
    return text.size >= prefix.size && !memcmp(text.data, prefix.data, prefix.size);
}

const char *encoding_why_not_text(Str file) {
    if (starts_with(file, STR("\xFF\xFE\0\0")) || starts_with(file, STR("\0\0\xFE\xFF")))
        return "the file is UTF-32; pass --encoding UTF-32, or save it as UTF-8";
    if (starts_with(file, STR("\xFF\xFE")) || starts_with(file, STR("\xFE\xFF")))
        return "the file is UTF-16; pass --encoding UTF-16, or save it as UTF-8";
    if (str_has(file, 0))
        return "the file holds NUL bytes, so it is binary, or UTF-16 without a byte order mark; "
               "for that, pass --encoding UTF-16LE or UTF-16BE";
    return NULL;
}

/* Whether this ASCII byte would be the second half of a GBK character, in text that is not UTF-8.
 */
static bool may_be_trail_byte(Str file, uint32_t at) {
    uint32_t start = at;
    while (start && file.data[start - 1] & 0x80)
        start--;
    if ((at - start) % 2 == 0)
        return false;
    int32_t code_point = 0;
    while (start < at && code_point >= 0)
        start += (uint32_t)utf8_decode(str_slice(file, (Span){start, at}), &code_point);
    return code_point < 0;
}

/* The first such `byte` from `at` on, or the file's size. */
static uint32_t find_trail_byte(Str file, uint32_t at, char byte) {
    for (const char *found; (found = memchr(file.data + at, byte, file.size - at)); at++) {
        at = (uint32_t)(found - file.data);
        if (at && found[-1] & 0x80 && may_be_trail_byte(file, at))
            return at;
    }
    return (uint32_t)file.size;
}

/* In SQL it matters only where it would hide a closing quote, or open or close a name. */
static uint32_t find_in_sql(Str file, char byte) {
    Span token = {0};
    uint32_t at = find_trail_byte(file, 0, byte);
    for (; at < file.size; at = find_trail_byte(file, at + 1, byte)) {
        while (token.end <= at)
            token = (Span){token.end, sniff_token_end(file, token.end)};
        char first = file.data[token.start];
        if (byte == '`' ? first == '`'
                        : byte_in(first, "'\"") && byte_in(file.data[at + 1], "'\"\\"))
            break;
    }
    return at;
}

/* In a script it matters anywhere but on a comment line. */
static uint32_t find_in_script(Str file, char byte) {
    uint32_t at = find_trail_byte(file, 0, byte);
    while (at < file.size &&
           str_trim(str_slice(file, (Span){line_start(file, at), at})).data[0] == '#')
        at = find_trail_byte(file, line_end(file, at), byte);
    return at;
}

const char *encoding_why_ambiguous(Arena *arena, Str file, Host host) {
    for (const char *byte = host == HOST_PYTHON ? "\\" : "\\`"; *byte; byte++) {
        uint32_t at = (host == HOST_NONE ? find_in_sql : find_in_script)(file, *byte);
        if (at == file.size)
            continue;
        return str_format(arena,
                          "the file is not UTF-8, and on line %u a %s may be the second byte of a "
                          "character; pass --encoding GBK, or whichever encoding it has",
                          position_advance(file, position_first(file), at).line,
                          *byte == '`' ? "backtick" : "backslash")
            .data;
    }
    return NULL;
}

bool encoding_would_be_ambiguous(Arena *arena, Str file, uint32_t offset, Str text) {
    Span run = {offset, offset};
    while (run.start && file.data[run.start - 1] & 0x80)
        run.start--;
    if (run.start < offset)
        text = str_format(arena, "%.*s%.*s", STR_ARG(str_slice(file, run)), STR_ARG(text));
    return text.size && (find_trail_byte(text, 0, '\\') < text.size ||
                         find_trail_byte(text, 0, '`') < text.size);
}
