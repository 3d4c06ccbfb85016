/* Splits one aggregation into an inner level on a finer key and an outer level that merges it.
 *
 *     SELECT g, count(DISTINCT x), count(*)      SELECT g, count(x), sum(row_count)
 *     FROM t                                 =>  FROM (SELECT g, x, count(*) AS row_count
 *     GROUP BY g                                       FROM t GROUP BY g, x) by_x
 *                                                GROUP BY g
 *
 * The finer key is the DISTINCT aggregates' key, or a salt. Different keys, and aggregates with no
 * partial form, each get a tagged copy of the rows. docs/rewrites.md shows every form.
 *
 * Preconditions:
 * 1. The block is an ordinary SELECT whose keys are certain, and no template variable may hide a
 *    key or an aggregate.
 * 2. Outside its aggregates it reads only keys and aliases, each name with one meaning, and every
 *    function there is known to be an aggregate or not to be one.
 * 3. Each aggregate can be merged from partials of the same type, or computed whole on a tag of
 *    its own. Either way it gives what it gave before on no rows.
 * 4. Its columns keep their names wherever something can see them.
 * 5. The engine accepts its FROM and WHERE one level down: a correlation may not.
 * 6. Its grouping sets are all different, and their ids keep their meaning.
 * 7. In a multi-insert each branch gets tags of its own, so every branch must be a DISTINCT
 *    aggregation whose filter can be worked out beside the others'.
 * 8. The inner level has no more keys than Hive 3 takes. */
#ifndef UNSKEW_REWRITE_TWO_LEVEL_H
#define UNSKEW_REWRITE_TWO_LEVEL_H

#include "rewrite/fix.h"

typedef struct {
    Fix *fix; /* NULL if it is refused */
    const char *refusal;
    size_t copies; /* of each input row */
    /* An aggregate that is computed whole only because its argument's type is unknown. */
    const Node *untyped;
} TwoLevel;

TwoLevel two_level_by_distinct(Writer *writer, const Block *block);
TwoLevel two_level_by_salt(Writer *writer, const Block *block, Sql salt);

/* Why size(collect_set(x)) may differ from a count of x's groups, or NULL. */
const char *counted_set_refusal(const Block *block, const Node *set);

#endif
