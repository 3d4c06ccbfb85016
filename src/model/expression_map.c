#include "model/expression_map.h"

#include <string.h>

typedef struct Entry {
    char hash[sizeof(uint64_t)];
    const Node *expression;
    const void *value;
    struct Entry *next;
} Entry;

static Str hash_into(Entry *entry, const Node *expression) {
    uint64_t hash = expression_hash(expression);
    memcpy(entry->hash, &hash, sizeof hash);
    return (Str){entry->hash, sizeof hash};
}

void *expression_map_get(const ExpressionMap *map, const Block *block, const Node *expression) {
    /* Callers ask about every node of a tree, so the tall ones must not each be hashed. Brackets
     * and qualifiers are all that can make an equal expression taller. */
    if (!map->by_hash.count || expression->height > map->tallest * 2 + 8)
        return NULL;
    Entry probe;
    for (const Entry *entry = map_get(&map->by_hash, hash_into(&probe, expression)); entry;
         entry = entry->next)
        if (expression_equal(block, entry->expression, expression))
            return (void *)entry->value;
    return NULL;
}

void expression_map_add(ExpressionMap *map, const Block *block, const Node *expression,
                        const void *value) {
    Entry *entry = NEW(block->model->arena, Entry);
    Str hash = hash_into(entry, expression);
    entry->expression = expression;
    entry->value = value;
    entry->next = map_get(&map->by_hash, hash);
    map_put(block->model->arena, &map->by_hash, hash, entry);
    if (expression->height > map->tallest)
        map->tallest = expression->height;
}

bool expression_map_insert(ExpressionMap *map, const Block *block, const Node *expression) {
    if (expression_map_get(map, block, expression))
        return false;
    expression_map_add(map, block, expression, expression);
    return true;
}
