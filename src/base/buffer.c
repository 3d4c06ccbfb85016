#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 64 };

void buffer_reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->size + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : SMALLEST_CAPACITY;
    capacity = capacity < needed ? needed : capacity;
    if (!buffer->arena) {
        buffer->data = checked_realloc(buffer->data, capacity);
    } else if (!buffer->data) {
        buffer->data = arena_take(buffer->arena, capacity);
    } else if (!arena_resize(buffer->arena, buffer->data, buffer->capacity, capacity)) {
        char *data = arena_take(buffer->arena, capacity);
        buffer->data = memcpy(data, buffer->data, buffer->size);
    }
    buffer->capacity = capacity;
    buffer->data[buffer->size] = 0;
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
    buffer_reserve(buffer, 0);
    for (;;) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer->data + buffer->size, room, format, copy);
        va_end(copy);
        size_t size = length < 0 ? 0 : (size_t)length;
        if (size < room) {
            buffer->size += size;
            return;
        }
        buffer_reserve(buffer, size);
    }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

Str buffer_str(const Buffer *buffer) {
    return (Str){buffer->data ? buffer->data : "", buffer->size};
}

void buffer_free(Buffer *buffer) {
    if (!buffer->arena)
        free(buffer->data);
    *buffer = (Buffer){.arena = buffer->arena};
}
