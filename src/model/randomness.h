/* Where a random value comes from, and whether anything depends on which value it is. */
#ifndef UNSKEW_MODEL_RANDOMNESS_H
#define UNSKEW_MODEL_RANDOMNESS_H

#include "model/model.h"

typedef struct {
    const Block *block; /* that holds the call */
    const Node *call;   /* NULL if there is none */
} RandomOrigin;

/* A call of rand(), uuid() or the like that an expression's value is made from, following columns
 * into subqueries, CTEs and UNIONs. A window's random order is a sample, and does not count. */
RandomOrigin random_origin(const Block *block, const Node *expression);

/* Whether the call only makes up a value for a NULL, as in coalesce(k, concat('none', rand())). */
bool random_stands_for_null(const Node *call);

/* Whether the column that holds the call is read once, as this key, and by nothing else. */
bool random_is_read_only_by(RandomOrigin origin, const Block *block, const Node *key);

/* Whether the block above merges the groups that the call parts, so that any salt gives the same
 * result: sums of sums and counts, the least of the least, the greatest of the greatest. */
bool random_groups_are_merged(RandomOrigin origin, const Block *lower);

#endif
