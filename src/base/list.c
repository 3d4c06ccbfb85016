#include "base/list.h"

#include <string.h>

/* Many lists never get a second item, so one of large items starts short. */
enum { FIRST_BYTES = 96, MOST_FIRST_ITEMS = 4 };

void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    size_t first = item_size * MOST_FIRST_ITEMS <= FIRST_BYTES ? MOST_FIRST_ITEMS : 1;
    size_t larger = count ? count * 2 : first;
    if (!arena_resize(arena, items, *capacity * item_size, larger * item_size)) {
        void *moved = arena_take(arena, larger * item_size);
        items = count ? memcpy(moved, items, count * item_size) : moved;
    }
    *capacity = larger; /* only now, since the allocation may not return: see allowance.h */
    return items;
}
