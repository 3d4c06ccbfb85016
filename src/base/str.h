/* Borrowed runs of bytes. Letter case means ASCII case, as it does for SQL names. */
#ifndef UNSKEW_BASE_STR_H
#define UNSKEW_BASE_STR_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *data;
    size_t size;
} Str;

/* Byte offsets; `end` is just past the last byte. */
typedef struct {
    uint32_t start, end;
} Span;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
/* The arguments for "%.*s". */
#define STR_ARG(str) (int)(str).size, (str).data ? (str).data : ""
#define PRINTF_LIKE(at, from) __attribute__((format(printf, at, from)))

static inline char ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline char ascii_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* A letter, a digit or an underscore. */
static inline bool ascii_is_word(char c) {
    return (unsigned char)((c | ('a' - 'A')) - 'a') < 26 || ascii_is_digit(c) || c == '_';
}

static inline Str str_slice(Str text, Span span) {
    return (Str){text.data + span.start, span.end - span.start};
}

/* What follows the first `count` bytes. */
static inline Str str_skip(Str text, size_t count) {
    return (Str){text.data + count, text.size - count};
}

static inline bool span_contains(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

static inline Str str_from(const char *terminated) {
    return (Str){terminated, terminated ? strlen(terminated) : 0};
}

static inline bool str_equal(Str a, Str b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_equal_nocase(const char *a, const char *b, size_t size);

static inline bool str_equal_nocase(Str a, Str b) {
    return a.size == b.size && bytes_equal_nocase(a.data, b.data, a.size);
}

/* Whether `text` is `word`, which is in lower case, in any letter case. */
static inline bool str_is(Str text, const char *word) {
    for (size_t i = 0; i < text.size; i++)
        if (!word[i] || ascii_lower(text.data[i]) != word[i])
            return false;
    return !word[text.size];
}

/* The same for any word of a NULL-terminated list. */
bool str_is_any(Str text, const char *const *words);
/* The same for a long list, which is sorted by strcmp. */
bool str_is_among(Str text, const char *const *sorted, size_t count);
bool str_starts_with_nocase(Str text, Str prefix);
bool str_ends_with_nocase(Str text, Str suffix);
bool str_has(Str text, char byte);
Str str_trim(Str text);
/* The letters, digits and underscores that it starts with. */
Str str_leading_word(Str text);
/* Takes the next word off the text, with whatever stands before it. */
Str str_next_word(Str *text);
/* Splits at the first `separator`. Without one, `before` is all of the text and this is false. */
bool str_cut(Str text, char separator, Str *before, Str *after);
/* Finds what follows the first `needle`, which is not empty. Without one, `after` is left alone. */
bool str_after(Str text, Str needle, Str *after);
/* Reads a whole text of decimal digits, with an optional minus sign. */
bool str_to_int(Str text, int64_t *value);

#define HASH_SEED UINT64_C(0xcbf29ce484222325)
/* FNV-1a. Baseline files store it, so it cannot change. */
uint64_t str_hash_nocase(uint64_t seed, Str text);
/* For tables in memory: it reads eight bytes at a time, and differs between machines. */
uint64_t str_quick_hash_nocase(uint64_t seed, Str text);

/* These end their result with a 0 byte, so `.data` is also a C string. */
Str str_copy(Arena *arena, Str text);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
Str str_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#endif
