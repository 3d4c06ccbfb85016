/* Pairs the queries of a script with those of its rewrite, and turns each into a relation that
 * one read-only statement can compare with the other. */
#ifndef UNSKEW_MEASURE_VERIFY_H
#define UNSKEW_MEASURE_VERIFY_H

#include "measure/text.h"
#include "model/facts.h"

/* Why two runs of a right query may give different rows. */
enum {
    MAY_VARY_RANDOM = 1 << 0,
    MAY_VARY_LIMIT = 1 << 1,
    MAY_VARY_TIES = 1 << 2,
    MAY_VARY_ORDER = 1 << 3,
};

/* How a column is compared. Each covers less than the next. */
typedef enum {
    COMPARE_VALUE,  /* it may be of any type */
    COMPARE_TEXT,   /* a plain value, whose text also tells 3 from 3.0 */
    COMPARE_NUMBER, /* with a tolerance, if it turns out to be floating point */
} Comparison;

typedef struct {
    Str name; /* as the user would call it; empty if the engine makes one up */
    Str sql;  /* that selects it from the query */
    Comparison comparison;
} ResultColumn;

typedef LIST(ResultColumn) ResultColumns;

typedef struct Made Made;
typedef LIST(Made *) MadeList;

/* A query that can stand in a FROM. Its CTEs have names of their own, and go before it all. */
typedef struct {
    StrList ctes;
    bool is_recursive;
    ResultColumns columns; /* none if they are not all known */
    Str by_columns;        /* the query, with a name for each column */
    Str by_rows;           /* the same for comparing whole rows */
    bool rows_are_packed;  /* by_rows gives one column, whole_row */
    bool rows_drop_limit, columns_drop_limit;
    unsigned may_vary;
    MadeList reads;
    StrList variables;
    const char *refusal; /* why it cannot be compared, or NULL */
} Relation;

/* The query that makes a table, as a CTE. */
typedef struct {
    Str cte_name;
    Relation relation;
} StandIn;

/* A table or view that an earlier statement creates or writes. */
struct Made {
    Str name, database;
    const StandIn *stand_in; /* NULL unless its query can stand in for it */
    Made *stored;            /* the same table without the stand-in, once that is needed */
    size_t last_used_by;
    int depth;
    bool is_gone; /* it is temporary, or the script drops it */
};

/* One query of a statement: a multi-insert has several. */
typedef struct {
    const Node *with, *from; /* of the statement, outside the query */
    const Node *query;
} QueryParts;

typedef struct {
    Str place; /* FILE:LINE */
    UnskewDialect dialect;
    Map made; /* what the original reads of earlier statements' tables */
    Relation original, rewritten;
} Pair;

/* What a relation is made with. */
typedef struct {
    Arena *arena; /* of the result */
    Walk *walk;
    const Variables *variables;
    Str prefix; /* for the names of its CTEs */
    /* Finds the Made that a NODE_TABLE names, or NULL. */
    Made *(*find_made)(void *data, const Node *table);
    void *data;
} RelationContext;

/* ---- verify_made.c ---- */

typedef struct MadeEvent MadeEvent;

/* The tables that the original script makes. It is walked twice, since a table that it drops at
 * the end cannot be read by the comparison of an earlier query. */
typedef struct {
    Arena *arena;
    Walk *walk;
    const Variables *variables;
    Map by_name;
    size_t statement, stand_in_count;
    MadeEvent *first_event, *last_event;
} MadeTables;

/* Follows each statement of the first walk. */
void made_learn(MadeTables *tables);
/* Goes back to the script's start. */
void made_rewind(MadeTables *tables);
/* Follows each statement of the second walk. */
void made_replay(MadeTables *tables);
/* What a NODE_TABLE of the walk's statement names, or NULL. */
Made *made_find(MadeTables *tables, const Node *table);
/* The name that it goes by. */
Str made_key(Walk *walk, const Node *table);

/* ---- verify_relation.c ---- */

Relation relation_of(const RelationContext *context, QueryParts parts);
/* The query as a CTE called `name`, which is added to the relation's own. */
Relation relation_as_cte(const RelationContext *context, QueryParts parts, Str name);

/* ---- verify_columns.c ---- */

/* On Hive, also adds the aliases that unnamed and repeated columns need. */
ResultColumns result_columns(Changes *changes, Arena *arena, const Node *query);

/* ---- verify_sql.c ---- */

/* `number` is the pair's own, from 1. */
void verify_write(Arena *scratch, const Variables *variables, const Pair *pair, size_t number);

#endif
