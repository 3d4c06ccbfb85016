/* Aggregation in two levels as people write it by hand. */
#ifndef UNSKEW_MODEL_LEVELS_H
#define UNSKEW_MODEL_LEVELS_H

#include "model/model.h"

/* The grouping or SELECT DISTINCT that is the block's only input, with nothing in between but
 * projections and filters. NULL if there is none. */
const Block *block_lower_level(const Block *block);

/* The expression in the lower level's select list that a column of `block` passes on, or NULL. */
const Node *lower_level_expression(const Block *block, const Block *lower, const Node *column);

/* Whether a WHERE or HAVING from `block` down to the lower level reads that expression. */
bool levels_filter_on(const Block *block, const Block *lower, const Node *expression);

/* block_grouping, with the select list as the keys of a SELECT DISTINCT. */
Grouping level_grouping(const Block *block);

#endif
