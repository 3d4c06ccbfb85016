/* Keeps two levels of aggregation apart on Hive.
 *
 * Hive merges an inner GROUP BY g, x and an outer GROUP BY g into one shuffle on g, and its
 * cost-based optimizer reorders the keys to make that possible. It cannot see that min(g) is g.
 * Every key needs it: the others are merged as soon as a filter pins the one that has it. Levels
 * with grouping sets are never merged, and must not have it. */
#ifndef UNSKEW_REWRITE_BARRIER_H
#define UNSKEW_REWRITE_BARRIER_H

#include "rewrite/sql.h"

static inline bool barrier_is_needed(UnskewDialect dialect) {
    return dialect == UNSKEW_HIVE;
}

/* Why a key of this type cannot pass the barrier, or NULL. */
static inline const char *barrier_refusal(Type type) {
    return type.kind == TYPE_MAP ? "a map cannot be the key of two levels" : NULL;
}

/* What the inner level selects for a key that the outer level groups on. */
static inline Sql sql_barrier(const Writer *writer, Sql key) {
    return SQL(writer, "min($key)", key);
}

/* A filter on min(g) cannot be pushed below it to prune partitions, and Hive 4 may drop a key that
 * only min() reads. Where either may happen, the keys pass unchanged, and the outer level also
 * groups on this constant, which Hive cannot see through either. It is the second choice because
 * Hive 2 hashes on the last key alone when the number of reducers is a multiple of 31. */
static inline Sql sql_fence(const Writer *writer) {
    return SQL(writer, "min(0)");
}

#endif
