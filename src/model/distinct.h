/* What a block's DISTINCT aggregates deduplicate. */
#ifndef UNSKEW_MODEL_DISTINCT_H
#define UNSKEW_MODEL_DISTINCT_H

#include "model/facts.h"

/* count, sum or avg with DISTINCT. */
bool is_distinct_total(const Node *call);

/* The collect_set call of size(collect_set(x)), or NULL for any other node. */
const Node *counted_set(const Node *node);

/* A key is computed for every row, also those that a condition was there to guard. */
bool expression_cannot_fail(const Block *block, const Node *expression);

/* The value that an argument gives whenever it is not NULL: x for `CASE WHEN c THEN x END`, and
 * otherwise the argument itself. */
const Node *distinct_key(const Block *block, const Node *argument);

typedef struct {
    const Node *first; /* the first distinct total, or NULL */
    size_t arguments;  /* different ones: the engine copies each row this many times */
    size_t keys;       /* different ones among those */
} DistinctShape;

DistinctShape distinct_shape(const Block *block);

/* Whether the block's input may come from DISTINCT aggregates, in a subquery or in what may be a
 * view. Hive 4 can take one of their results for unique, and then drops any other GROUP BY key that
 * is not read. */
bool may_lose_unread_keys(const Block *block);

#endif
