/* Filters that prune partitions, which a rewrite must not keep from reaching their table. */
#ifndef UNSKEW_MODEL_PARTITIONS_H
#define UNSKEW_MODEL_PARTITIONS_H

#include "model/model.h"

/* dt, ds, month or the like, of which the names of partition columns are made. */
bool is_partition_word(Str word);

/* Whether the WHERE tests a partition column of a table that an outer join pads. */
bool filters_padded_partitions(const Block *block);
/* Whether the expression reads a partition column that the block's WHERE does not. */
bool reads_unfiltered_partitions(const Block *block, const Node *expression);

#endif
