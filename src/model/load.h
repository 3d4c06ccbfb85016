/* How much data reaches a block, and how it spreads over reducers. */
#ifndef UNSKEW_MODEL_LOAD_H
#define UNSKEW_MODEL_LOAD_H

#include "model/facts.h"

/* Below this many rows no skew costs more than an extra stage would. */
enum { SMALL_INPUT_ROWS = 100000 };

/* From the stats, before any filter. A figure that is not known is COUNT_UNKNOWN. */
typedef struct {
    int64_t rows, bytes;
    bool is_filtered;  /* so the figures are upper bounds */
    bool is_collapsed; /* a grouping, DISTINCT, LIMIT or top-N lies between it and every table */
    bool has_join;     /* so it may have more rows than the figures say */
} Volume;

Volume source_volume(const Block *block, const Source *source);
/* Of what a QUERY gives. */
Volume query_volume(const Node *node);
Volume block_input_volume(const Block *block);
bool volume_is_small(Volume volume);

/* What the script sets, or else what the engine would choose for this many bytes. */
int reducer_count(const Script *script, int64_t bytes);
int block_reducer_count(const Block *block);

/* A number of buckets that is at least `wanted` and about twice that at most, within limits. */
int prime_bucket_count(double wanted);

/* --salt-buckets, or enough to spread the hottest value evenly. `hot` may be empty. */
int salt_bucket_count(const Block *block, HotValues hot);

/* The load when the block's rows are shuffled on a key with these hot values, before and after
 * spreading them over `buckets`. With no hot values, all rows go to one task. Returns NULL if
 * there is nothing to show. `may_shrink` says that map-side aggregation comes first. */
UnskewEvidence *predict_load(const Block *block, HotValues hot, int buckets, bool may_shrink);

/* A count times a factor, stopping short of overflow. */
int64_t scaled_rows(int64_t rows, double factor);

/* For a message: "'p_hot' (30% of clicks.product_id)". */
const char *hot_value_text(const Block *block, const HotValue *hot);

#endif
