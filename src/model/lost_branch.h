/* On MapReduce, Hive misplans a LATERAL VIEW that reads the output of a shuffle and leads into a
 * UNION. The job fails, or that branch's rows are silently lost. */
#ifndef UNSKEW_MODEL_LOST_BRANCH_H
#define UNSKEW_MODEL_LOST_BRANCH_H

#include "model/model.h"

#define LOST_BRANCH_REASON                                                                      \
    "Hive on MapReduce can lose rows where a LATERAL VIEW leads into a UNION; give the tables " \
    "with --schema, or SET hive.execution.engine=tez, or --engine-version 4"

/* Whether a new LATERAL VIEW could: over the rows that pass the block's WHERE, or over a source. */
bool view_over_input_may_lose_rows(const Block *block);
bool view_over_source_may_lose_rows(const Block *block, const Source *source);

/* Whether a new UNION of the block's input could, for a LATERAL VIEW that is there. */
bool union_of_input_may_lose_rows(const Block *block);

#endif
