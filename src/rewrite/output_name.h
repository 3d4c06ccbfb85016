/* The names that engines make up for items without an alias. */
#ifndef UNSKEW_REWRITE_OUTPUT_NAME_H
#define UNSKEW_REWRITE_OUTPUT_NAME_H

#include "rewrite/sql.h"

/* The alias that keeps the name of such an item when its expression is changed, perhaps into a
 * plain column; empty if none is needed. Returns why the name is not known, or NULL. */
const char *output_name(const Writer *writer, const Block *block, const Node *item, size_t position,
                        bool becomes_column, Sql *alias);

/* Whether anything can tell what the block's columns are called. */
bool output_names_are_seen(const Block *block);

#endif
