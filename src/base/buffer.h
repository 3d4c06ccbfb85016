/* Text that grows. */
#ifndef UNSKEW_BASE_BUFFER_H
#define UNSKEW_BASE_BUFFER_H

#include "base/str.h"

/* With an arena it grows there and needs no freeing. All zeros is an empty buffer on the heap.
 * Once anything is added, data[size] is 0. */
typedef struct {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Buffer;

/* Makes room for `extra` more bytes and the 0 after them. */
void buffer_reserve(Buffer *buffer, size_t extra);

static inline void buffer_add(Buffer *buffer, Str text) {
    if (!buffer->data || buffer->size + text.size >= buffer->capacity)
        buffer_reserve(buffer, text.size);
    char *end = buffer->data + buffer->size;
    buffer->size += text.size;
    if (text.size)
        memcpy(end, text.data, text.size);
    end[text.size] = 0;
}

static inline void buffer_add_text(Buffer *buffer, const char *terminated) {
    buffer_add(buffer, str_from(terminated));
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    buffer_add(buffer, (Str){&byte, 1});
}

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Never has NULL data, and is followed by a 0 byte. */
Str buffer_str(const Buffer *buffer);

/* The same for a text that is complete: its arena gets the spare room back, if it can. */
static inline Str buffer_finish(Buffer *buffer) {
    if (arena_resize(buffer->arena, buffer->data, buffer->capacity, buffer->size + 1))
        buffer->capacity = buffer->size + 1;
    return buffer_str(buffer);
}

void buffer_free(Buffer *buffer);

#endif
