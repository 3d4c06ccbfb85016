#include "report/escape.h"

#include "base/lines.h"

#include <string.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* Control characters, and those that break a line or reorder it. */
static bool drives_terminal(int32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x061C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* GitHub Actions and Azure Pipelines obey these anywhere in a line. */
static bool starts_ci_command(Str text) {
    return text.data[0] == '#' && (str_starts_with_nocase(text, STR("##[")) ||
                                   str_starts_with_nocase(text, STR("##vso[")));
}

/* Printable ASCII that no format escapes. */
#define IS_PLAIN(c) (((c) >= ' ') & ((c) <= '~') & ((c) != '"') & ((c) != '#') & ((c) != '\\'))

static size_t plain_size(Str text) {
    for (size_t size = 0;;) {
        signed char bytes __attribute__((vector_size(16))) = {0};
        if (text.size - size >= sizeof bytes)
            memcpy(&bytes, text.data + size, sizeof bytes);
        else if (text.size > size)
            memcpy(&bytes, text.data + size, text.size - size);
        bytes = IS_PLAIN(bytes);
        uint64_t halves[2];
        memcpy(halves, &bytes, sizeof bytes);
        if (~(halves[0] & halves[1]))
            return size + strlen((const char *)halves); /* up to the first that failed */
        size += sizeof bytes;
    }
}

Str add_plain_run(Buffer *out, Str text) {
    size_t size = plain_size(text);
    buffer_add(out, (Str){text.data, size});
    return str_skip(text, size);
}

size_t add_character(Buffer *out, Str text, size_t *width) {
    int32_t c = (unsigned char)text.data[0];
    size_t size = c < 0x80 ? 1 : utf8_decode(text, &c);
    size_t before = out->size;
    if (c < 0) {
        buffer_add_text(out, REPLACEMENT_CHARACTER);
        *width += 1;
    } else if (drives_terminal(c) || starts_ci_command(text)) {
        if (c == '\n' || c == '\r' || c == '\t')
            buffer_add_text(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
        else
            buffer_format(out, c < 0x80 ? "\\x%02x" : "\\u%04x", (unsigned)c);
        *width += out->size - before;
    } else {
        buffer_add(out, (Str){text.data, size});
        *width += c < 0x80 ? 1 : (size_t)utf8proc_charwidth(c);
    }
    return size;
}

void add_printable(Buffer *out, Str text) {
    size_t width = 0;
    while (text.size && (text = add_plain_run(out, text)).size)
        text = str_skip(text, add_character(out, text, &width));
}

void add_printable_lines(Buffer *out, Str text) {
    size_t width = 0;
    while (text.size && (text = add_plain_run(out, text)).size) {
        char c = text.data[0];
        bool stays = c == '\n' || c == '\t' || str_starts_with_nocase(text, STR("\r\n"));
        if (stays)
            buffer_add_byte(out, c);
        text = str_skip(text, stays ? 1 : add_character(out, text, &width));
    }
}

void add_file_name(Buffer *out, const char *name) {
    /* GitHub Actions obeys a line that starts with "::", after any white space. */
    if (name[0] != '/' && strstr(name, "::"))
        buffer_add_text(out, "./");
    add_printable(out, str_from(name));
}

static size_t add_json_character(Buffer *out, Str text) {
    int32_t c;
    size_t size = utf8_decode(text, &c);
    if (c < 0)
        buffer_add_text(out, REPLACEMENT_CHARACTER);
    else if (c == '\n')
        buffer_add_text(out, "\\n");
    else if (c == '"' || c == '\\')
        buffer_add_text(out, c == '"' ? "\\\"" : "\\\\");
    else if (drives_terminal(c) || starts_ci_command(text))
        buffer_format(out, "\\u%04x", (unsigned)c);
    else
        buffer_add(out, (Str){text.data, size});
    return size;
}

void add_json_string(Buffer *out, Str text) {
    if (!text.data) {
        buffer_add_text(out, "null");
        return;
    }
    buffer_add_byte(out, '"');
    while ((text = add_plain_run(out, text)).size)
        text = str_skip(text, add_json_character(out, text));
    buffer_add_byte(out, '"');
}

void add_json_after(Buffer *out, const char *syntax, const char *value) {
    buffer_add_text(out, syntax);
    add_json_string(out, str_from(value));
}

void add_uri_path(Buffer *out, const char *path) {
    for (; *path; path++) {
        if (ascii_is_word(*path) || strchr("/.-~", *path))
            buffer_add_byte(out, *path);
        else
            buffer_format(out, "%%%02X", (unsigned char)*path);
    }
}
