/* Hive before 4 plans a statement with a LATERAL VIEW, `<=>` or a DISTRIBUTE BY without its
 * cost-based optimizer, and without that it refuses some SQL and gives other results for some. */
#ifndef UNSKEW_MODEL_CBO_H
#define UNSKEW_MODEL_CBO_H

#include "model/model.h"

typedef struct CboNeed {
    const char *feature; /* what needs the optimizer, other than USING; NULL if nothing does */
    size_t using_count;  /* joins with USING, which need it too */
    /* Grouping sets and a correlated subquery crash that of Hive 2, unless it gives up earlier. */
    bool may_crash;
    bool refuses_inline; /* so may inline() and a correlated subquery */
    bool only_on_4;      /* something needs it, but it is off before Hive 4 anyway */
    bool has_subquery;   /* in an expression, and of a kind that needs it */
} CboNeed;

/* Nothing, unless the dialect is Hive. Worked out once for a statement. */
CboNeed model_cbo_need(Model *model);

/* The optimizer of Hive 2 and 3 takes an array, a map or a struct never to be NULL, and drops
 * `IS NOT NULL` and the test in count(). Whether that may happen to this expression: */
bool cbo_may_miss_null(const Block *block, const Node *expression);

/* For an inner join, the optimizer of Hive 2 drops each row with a NULL in any column that a key
 * reads, even inside a hash. Whether it may run the statement at all: */
bool cbo_may_drop_null_inputs(const Script *script);
/* Whether a filter, here or in what reads the block, may turn one of its outer joins into that. */
bool block_outer_joins_may_narrow(const Block *block);

#endif
