/* Memory that is freed all at once. Running out of memory aborts: an allowance bounds it. */
#ifndef UNSKEW_BASE_ARENA_H
#define UNSKEW_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct ArenaBlock ArenaBlock;
typedef struct Allowance Allowance;

/* All zeros is an empty arena. */
typedef struct {
    char *next, *limit;
    ArenaBlock *blocks;
    Allowance *allowance; /* may be NULL; see allowance.h */
} Arena;

void *arena_grow(Arena *arena, size_t size);

static inline size_t arena_aligned(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* Not cleared. Inline because the parser calls it for every node. */
static inline void *arena_take(Arena *arena, size_t size) {
    size = arena_aligned(size);
#ifndef UNSKEW_SANITIZE
    if (size < (size_t)(arena->limit - arena->next)) {
        void *memory = arena->next;
        arena->next += size;
        return memory;
    }
#endif
    return arena_grow(arena, size);
}

/* Cleared. */
static inline void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* Makes the arena's latest allocation larger or smaller where it is. False for any other memory,
 * or if there is no room. */
static inline bool arena_resize(Arena *arena, void *memory, size_t size, size_t new_size) {
    if (!size || (char *)memory + arena_aligned(size) != arena->next ||
        arena_aligned(new_size) > (size_t)(arena->limit - (char *)memory))
        return false;
    arena->next = (char *)memory + arena_aligned(new_size);
    return true;
}

/* Frees everything but keeps one block for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* realloc that aborts instead of returning NULL. */
void *checked_realloc(void *memory, size_t size);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
