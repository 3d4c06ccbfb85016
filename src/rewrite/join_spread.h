/* The rewrites that spread a join's hot rows over many tasks. */
#ifndef UNSKEW_REWRITE_JOIN_SPREAD_H
#define UNSKEW_REWRITE_JOIN_SPREAD_H

#include "rewrite/join_sql.h"

/* A join to rewrite, and what came of it: a fix or a refusal. */
typedef struct {
    const Join *join;
    Side side;             /* the one with the hot rows */
    KeyHeat heat;          /* with no key, any row may be hot */
    bool follows_skew;     /* an earlier join of the block is skewed or salted */
    bool is_on_both_sides; /* of NULL keys */
    int buckets;
    Sql salt; /* what the rows on the hot side, or for NULL keys on the left, are also joined on */
    Fix *fix;
    const char *refusal;
} HotJoin;

typedef LIST(HotJoin) HotJoins;

/* Salts the hot rows of each, and copies their partners. They are of one block, in order. */
void salt_joins(Writer *writer, HotJoins joins, const JoinUses *uses);

/* Joins the hot rows map-side and the others as before. */
void split_join(Writer *writer, HotJoin *hot, const JoinUses *uses);

/* Salts the rows of each whose key is NULL. */
void spread_null_keys(Writer *writer, HotJoins joins, const JoinUses *uses);

/* Refuses those whose salts would part joins that have to run as one. */
void refuse_broken_chains(HotJoins joins);

#endif
