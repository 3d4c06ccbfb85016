/* How a block is read and what its text may hide: the questions that a change to it must ask. */
#ifndef UNSKEW_MODEL_READING_H
#define UNSKEW_MODEL_READING_H

#include "model/model.h"

/* `source` is NULL unless the block is the whole body of a relation in some FROM. */
typedef struct {
    const Block *reader;
    const Source *source;
} Reading;

Reading block_reading(const Block *block);
/* Whether anything but that one source reads the block: it is a CTE, or in a multi-insert. */
bool reading_is_shared(Reading reading);
/* Whether one more column in the source could show in a result, by way of a `*` or the like. */
bool reading_shows_all_columns(Reading reading);
/* Whether a query around the block, or whoever reads its view or CTE, may filter its rows. */
bool block_may_be_filtered(const Block *block);

/* Such as `a = 1 ${more}`, which the parser reads as a SPECIAL without a name. */
bool has_open_ended_expression(const Node *root);
/* Whether a template hole stands where it could be a list of columns, a condition or a clause, or
 * the block has a {% %} or a clause that is not modelled. */
bool block_hides_text(const Block *block);
#define HIDDEN_TEXT_REASON "a template or an unknown clause hides part of the query"

/* Whether a name would mean something else through a subquery: a virtual column, or a pattern. */
bool is_bound_to_table(const Node *node);

/* A name in the expression that may mean an alias of the select list rather than a column. */
const Node *expression_select_alias(const Block *block, const Node *expression);

#endif
