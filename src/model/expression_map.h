/* A hash table from a block's expressions, as expression_equal tells them apart, to pointers. */
#ifndef UNSKEW_MODEL_EXPRESSION_MAP_H
#define UNSKEW_MODEL_EXPRESSION_MAP_H

#include "model/model.h"

/* All zeros is an empty map. */
typedef struct {
    struct ExpressionEntry **buckets;
    size_t count, bucket_count;
    uint64_t kinds; /* a bit for the kind of each expression */
    uint16_t tallest;
} ExpressionMap;

void *expression_map_get(const ExpressionMap *map, const Block *block, const Node *expression);
/* Of several that are equal, the last one added is found. */
void expression_map_add(ExpressionMap *map, const Block *block, const Node *expression,
                        const void *value);

/* For a map that serves as a set: adds the expression unless it is there, and says if it did. */
bool expression_map_insert(ExpressionMap *map, const Block *block, const Node *expression);
/* The set of a list's expressions. */
ExpressionMap expression_set(const Block *block, NodeList expressions);

#endif
