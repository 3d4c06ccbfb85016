#include "base/str.h"

#include <stdio.h>
#include <string.h>

bool bytes_equal_nocase(const char *a, const char *b, size_t size) {
    /* Equal names are mostly spelled alike. */
    if (!size || (a[size - 1] == b[size - 1] && memcmp(a, b, size) == 0))
        return true;
    for (size_t i = 0; i < size; i++)
        if (ascii_lower(a[i]) != ascii_lower(b[i]))
            return false;
    return true;
}

bool str_is_any(Str text, const char *const *words) {
    int first = text.size ? ascii_lower(text.data[0]) : 0;
    for (; *words; words++)
        if (**words == first && str_is(text, *words))
            return true;
    return false;
}

static int compare_with_word(Str text, const char *word) {
    for (size_t i = 0; i < text.size; i++) {
        int difference = (unsigned char)ascii_lower(text.data[i]) - (unsigned char)word[i];
        if (difference || !word[i])
            return difference ? difference : 1;
    }
    return word[text.size] ? -1 : 0;
}

bool str_is_among(Str text, const char *const *sorted, size_t count) {
    int first = text.size ? (unsigned char)ascii_lower(text.data[0]) : 0;
    for (size_t low = 0; low < count;) {
        size_t middle = (low + count) / 2;
        int order = first - (unsigned char)sorted[middle][0];
        order = order ? order : compare_with_word(text, sorted[middle]);
        if (!order)
            return true;
        if (order < 0)
            count = middle;
        else
            low = middle + 1;
    }
    return false;
}

bool str_starts_with_nocase(Str text, Str prefix) {
    return text.size >= prefix.size && str_equal_nocase((Str){text.data, prefix.size}, prefix);
}

bool str_ends_with_nocase(Str text, Str suffix) {
    return text.size >= suffix.size &&
           str_equal_nocase(str_skip(text, text.size - suffix.size), suffix);
}

bool str_has(Str text, char byte) {
    return text.size && memchr(text.data, byte, text.size);
}

Str str_trim(Str text) {
    while (text.size && ascii_is_space(text.data[0]))
        text = str_skip(text, 1);
    while (text.size && ascii_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

Str str_leading_word(Str text) {
    Str word = {text.data, 0};
    while (word.size < text.size && ascii_is_word(text.data[word.size]))
        word.size++;
    return word;
}

Str str_next_word(Str *text) {
    while (text->size && !ascii_is_word(text->data[0]))
        *text = str_skip(*text, 1);
    Str word = str_leading_word(*text);
    *text = str_skip(*text, word.size);
    return word;
}

bool str_cut(Str text, char separator, Str *before, Str *after) {
    const char *found = text.size ? memchr(text.data, separator, text.size) : NULL;
    *before = found ? (Str){text.data, (size_t)(found - text.data)} : text;
    *after = found ? str_skip(text, before->size + 1) : STR("");
    return found;
}

bool str_after(Str text, Str needle, Str *after) {
    Str skipped, tail = str_skip(needle, 1);
    while (str_cut(text, needle.data[0], &skipped, &text)) {
        if (text.size >= tail.size && str_equal((Str){text.data, tail.size}, tail)) {
            *after = str_skip(text, tail.size);
            return true;
        }
    }
    return false;
}

bool str_to_int(Str text, int64_t *value) {
    bool negative = text.size && text.data[0] == '-';
    if (text.size == (size_t)negative)
        return false;
    int64_t sum = 0;
    for (size_t i = negative; i < text.size; i++) {
        int digit = text.data[i] - '0';
        if (!ascii_is_digit(text.data[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, negative ? -digit : digit, &sum))
            return false;
    }
    *value = sum;
    return true;
}

uint64_t str_hash_nocase(uint64_t seed, Str text) {
    for (size_t i = 0; i < text.size; i++)
        seed = (seed ^ (unsigned char)ascii_lower(text.data[i])) * UINT64_C(0x100000001b3);
    return seed;
}

static uint64_t mix(uint64_t hash) {
    hash *= UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

/* Setting the case bit in every byte also merges some punctuation, which a hash may do. */
static uint64_t mix_nocase(uint64_t hash, uint64_t bytes) {
    return mix(hash ^ (bytes | UINT64_C(0x2020202020202020)));
}

/* All of one to seven bytes, read in parts that may overlap. */
static uint64_t few_bytes(Str text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    uint32_t first, last;
    if (text.size < sizeof first)
        return (uint64_t)bytes[0] << 16 | (uint64_t)bytes[text.size / 2] << 8 |
               bytes[text.size - 1];
    memcpy(&first, bytes, sizeof first);
    memcpy(&last, bytes + text.size - sizeof last, sizeof last);
    return (uint64_t)first << 32 | last;
}

uint64_t str_quick_hash_nocase(uint64_t seed, Str text) {
    uint64_t bytes;
    for (; text.size >= sizeof bytes; text = str_skip(text, sizeof bytes)) {
        memcpy(&bytes, text.data, sizeof bytes);
        seed = mix_nocase(seed, bytes);
    }
    /* Mixing once more brings the last bytes down to the low bits, which choose the slot. */
    return mix(text.size ? mix_nocase(seed + text.size, few_bytes(text)) : seed);
}

Str str_copy(Arena *arena, Str text) {
    char *copy = arena_take(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = 0;
    return (Str){copy, text.size};
}

Str str_vformat(Arena *arena, const char *format, va_list arguments) {
    char short_text[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, first_try);
    va_end(first_try);
    size_t size = length < 0 ? 0 : (size_t)length;
    if (size < sizeof short_text)
        return str_copy(arena, (Str){short_text, size});
    char *text = arena_take(arena, size + 1);
    (void)vsnprintf(text, size + 1, format, arguments);
    return (Str){text, size};
}

Str str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
