/* On MapReduce, Hive 3 hashes a table's rows in one way and the rows that come out of a join or a
 * UNION in another. A join of the two kinds loses rows, so a rewrite must not bring one about. */
#ifndef UNSKEW_MODEL_MIXED_HASHES_H
#define UNSKEW_MODEL_MIXED_HASHES_H

#include "model/model.h"

#define MIXED_HASHES_REASON(place)                  \
    "Hive 3 on MapReduce would lose rows in " place \
    "; give another --engine-version, or SET hive.execution.engine=tez"

bool may_mix_hashes(const Script *script);

/* Why the block must not gain a join or a UNION, or NULL. */
const char *joined_later_refusal(const Block *block);

#endif
