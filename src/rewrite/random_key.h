/* Puts a hash of the row in the place of a random value. Each returns why it cannot, or NULL. */
#ifndef UNSKEW_REWRITE_RANDOM_KEY_H
#define UNSKEW_REWRITE_RANDOM_KEY_H

#include "model/randomness.h"
#include "rewrite/fix.h"

/* What was worked out for the last call, since the next one mostly needs the same. Starts as all
 * zeros. */
typedef struct {
    const Block *block;
    Map by_hash; /* the block's items and GROUP BY keys */
    struct {
        const Source *rows;
        const Node *expression;
        int buckets;
        Sql sql;
        const char *refusal;
    } salt;
    struct {
        const Node *clause;
        SqlList columns;
        bool is_even;
    } distribution;
} RandomKeys;

/* For a call in a DISTRIBUTE BY, which sees only the selected columns. */
const char *hash_distribute_key(Writer *writer, RandomKeys *known, const Block *block,
                                const Node *key, const Node *call, Fix **fix);

/* For a call in a join key, a GROUP BY or a select list. `rows` is the source to hash. The same
 * expression is replaced wherever else the block selects it or groups on it. */
const char *hash_random_call(Writer *writer, RandomKeys *known, RandomOrigin origin,
                             const Source *rows, Fix **fix);

#endif
