#include "base/arena.h"

#include "base/allowance.h"

#include <stdlib.h>

/* A larger last block would be more to keep after a reset, and would fit few holes in the heap. */
enum { FIRST_BLOCK_BYTES = 16 << 10, LARGEST_BLOCK_BYTES = 256 << 10 };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    char bytes[];
};

void *checked_realloc(void *memory, size_t size) {
    memory = realloc(memory, size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

static size_t next_block_size(const Arena *arena, size_t needed) {
#ifdef UNSKEW_SANITIZE
    /* One block for each allocation lets the sanitizers see overruns. */
    (void)arena;
    return needed;
#else
    size_t size = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK_BYTES;
    if (size > LARGEST_BLOCK_BYTES)
        size = LARGEST_BLOCK_BYTES;
    return size < needed ? needed : size;
#endif
}

void *arena_grow(Arena *arena, size_t size) {
    size_t block_size = next_block_size(arena, size);
    allowance_spend(arena->allowance, block_size);
    ArenaBlock *block = checked_realloc(NULL, sizeof(ArenaBlock) + block_size);
    block->previous = arena->blocks;
    block->size = block_size;
    *arena = (Arena){block->bytes + size, block->bytes + block_size, block, arena->allowance};
    return block->bytes;
}

static void free_blocks(const Arena *arena, ArenaBlock *block) {
    while (block) {
        ArenaBlock *previous = block->previous;
        allowance_refund(arena->allowance, block->size);
        free(block);
        block = previous;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->blocks)
        return;
    free_blocks(arena, arena->blocks->previous);
    arena->blocks->previous = NULL;
    arena->next = arena->blocks->bytes;
}

void arena_free(Arena *arena) {
    free_blocks(arena, arena->blocks);
    *arena = (Arena){.allowance = arena->allowance};
}
