#include "model/expression_map.h"

/* Those of one bucket are linked from the newest to the oldest. */
typedef struct ExpressionEntry {
    uint64_t hash;
    const Node *expression;
    const void *value;
    struct ExpressionEntry *next;
} Entry;

static uint64_t kind_bit(const Node *expression) {
    const Node *node = node_unwrap(expression);
    return UINT64_C(1) << (node_is_name(node) ? NODE_COLUMN : node->kind) % 64;
}

static Entry **bucket_of(const ExpressionMap *map, uint64_t hash) {
    return &map->buckets[(hash ^ hash >> 32) & (map->bucket_count - 1)];
}

/* Callers ask about every node of a tree, so not each may be hashed. Brackets and qualifiers are
 * all that can make an equal expression taller. */
static bool may_hold(const ExpressionMap *map, const Node *expression) {
    return map->count && map->kinds & kind_bit(expression) &&
           expression->height <= map->tallest * 2 + 8;
}

static const Entry *find(const ExpressionMap *map, const Block *block, const Node *expression,
                         uint64_t hash) {
    const Entry *entry = *bucket_of(map, hash);
    while (entry &&
           (entry->hash != hash || !expression_equal(block, entry->expression, expression)))
        entry = entry->next;
    return entry;
}

static void link_oldest_first(ExpressionMap *map, Entry *newest) {
    Entry *oldest = NULL;
    for (Entry *older; newest; oldest = newest, newest = older) {
        older = newest->next;
        newest->next = oldest;
    }
    for (Entry *newer; oldest; oldest = newer) {
        newer = oldest->next;
        oldest->next = *bucket_of(map, oldest->hash);
        *bucket_of(map, oldest->hash) = oldest;
    }
}

static void grow(Arena *arena, ExpressionMap *map) {
    ExpressionMap old = *map;
    map->bucket_count = old.count ? old.bucket_count * 4 : 8;
    map->buckets = NEW_ARRAY(arena, Entry *, map->bucket_count);
    for (size_t i = 0; i < old.bucket_count; i++)
        link_oldest_first(map, old.buckets[i]);
}

static void add(ExpressionMap *map, Arena *arena, Entry added) {
    if (map->count == map->bucket_count * 2)
        grow(arena, map);
    Entry *entry = NEW(arena, Entry), **bucket = bucket_of(map, added.hash);
    *entry = added;
    entry->next = *bucket;
    *bucket = entry;
    map->count++;
    map->kinds |= kind_bit(added.expression);
    if (added.expression->height > map->tallest)
        map->tallest = added.expression->height;
}

void *expression_map_get(const ExpressionMap *map, const Block *block, const Node *expression) {
    const Entry *entry = may_hold(map, expression)
                             ? find(map, block, expression, expression_hash(expression))
                             : NULL;
    return entry ? (void *)entry->value : NULL;
}

void expression_map_add(ExpressionMap *map, const Block *block, const Node *expression,
                        const void *value) {
    add(map, block->model->arena, (Entry){expression_hash(expression), expression, value, NULL});
}

bool expression_map_insert(ExpressionMap *map, const Block *block, const Node *expression) {
    uint64_t hash = expression_hash(expression);
    if (may_hold(map, expression) && find(map, block, expression, hash))
        return false;
    add(map, block->model->arena, (Entry){hash, expression, expression, NULL});
    return true;
}

ExpressionMap expression_set(const Block *block, NodeList expressions) {
    ExpressionMap set = {0};
    /* Even one that equals an earlier one, since a bare `c` equals both `a.c` and `b.c`. */
    LIST_EACH(expression, expressions)
        expression_map_add(&set, block, *expression, *expression);
    return set;
}
