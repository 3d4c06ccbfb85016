/* Recognises a row_number, rank or dense_rank of which only the first few values are kept. */
#ifndef UNSKEW_MODEL_TOP_N_H
#define UNSKEW_MODEL_TOP_N_H

#include "model/model.h"

typedef struct {
    Block *block;      /* that computes the rank */
    const Node *call;  /* of the ranking function */
    const Node *term;  /* the condition that bounds it */
    const Node *bound; /* an integer or a template hole: no higher rank passes */
    bool is_strict;    /* nor does the bound itself */
    int64_t limit;     /* the highest rank that passes; COUNT_UNKNOWN for a hole */
} TopN;

/* Whether the reader's WHERE, or the ON that brings the source in, bounds a rank that is a column
 * of the source. If so, the source's rows of a higher rank have no effect on the reader. */
bool source_top_n(const Block *reader, const Source *source, TopN *top);

/* Whether the block's own QUALIFY bounds a rank. */
bool block_qualified_top_n(const Block *block, TopN *top);

/* Either of the two, seen from the block that computes the rank. */
bool block_top_n(const Block *block, TopN *top);

bool is_ranking_call(const Node *node);

/* A window function's PARTITION_BY, ORDER_BY or FRAME, from its own OVER or from the named window
 * that it builds on; NULL if it has none. */
const Node *window_clause(const Block *block, const Node *call, NodeKind kind);
/* The expressions of its PARTITION BY that are not constant. */
NodeList window_keys(const Block *block, const Node *call);

/* Under `rank <= N` Hive drops rows before the shuffle, and where the hashes of two partitions
 * collide, some that it should keep. It leaves row_number, `=` and BETWEEN alone. */
bool top_n_pushdown_may_lose_rows(const TopN *top);

#endif
