/* Typed arrays that grow in an arena. */
#ifndef UNSKEW_BASE_LIST_H
#define UNSKEW_BASE_LIST_H

#include "base/str.h"

/* All zeros is an empty list. Adding to it may move the items. */
#define LIST(Type)                                                    \
    struct {                                                          \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        size_t count, capacity;                                       \
    }

typedef LIST(Str) StrList;

void *list_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/* Returns `items`, or a larger copy if there is no room for one more. */
static inline void *list_make_room(Arena *arena, void *items, size_t count, size_t *capacity,
                                   size_t item_size) {
    return count < *capacity ? items : list_grow(arena, items, count, capacity, item_size);
}

/* The item must not add to the same list as it is computed. */
#define LIST_ADD(arena, list, ...)                                                          \
    ((list)->items = list_make_room(arena, (list)->items, (list)->count, &(list)->capacity, \
                                    sizeof(__typeof__(*(list)->items))),                    \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

/* `item` points at each item in turn. */
#define LIST_EACH(item, list)                                                                     \
    for (__typeof__(&*(list).items) item = (list).items; /* NOLINT(bugprone-macro-parentheses) */ \
         (item) && (item) < (list).items + (list).count; (item)++)

static inline size_t list_first_from(const void *items, size_t count, size_t item_size,
                                     size_t field_offset, uint32_t wanted) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * item_size + field_offset) < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In a list that is sorted by a uint32_t field, the index of the first item whose field is at least
 * `wanted`, or else the count. */
#define LIST_FIRST_FROM(list, field, wanted)                          \
    list_first_from((list).items, (list).count, sizeof *(list).items, \
                    offsetof(__typeof__(*(list).items), field), wanted)

#endif
