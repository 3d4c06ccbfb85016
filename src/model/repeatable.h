/* Whether a part of a query gives the same rows and values when it runs again. */
#ifndef UNSKEW_MODEL_REPEATABLE_H
#define UNSKEW_MODEL_REPEATABLE_H

#include "model/model.h"

/* What could make the block's FROM and WHERE give other rows if they were read a second time,
 * looking into subqueries and CTEs; NULL if nothing could. */
const Node *block_unrepeatable_part(const Block *block);
const Node *expression_unrepeatable_part(const Block *block, const Node *expression);

/* Whether a re-run task may compute other values for a part of a statement, or for a source's rows.
 * They look into CTEs and known views, and take an unknown function to vary. */
bool values_may_vary(const Script *script, const Node *root);
bool source_may_vary(const Script *script, const Source *source);
/* count, sum, avg, min or max, whose result does not depend on the order of the rows. */
bool is_order_blind_aggregate(const Node *call);

#endif
