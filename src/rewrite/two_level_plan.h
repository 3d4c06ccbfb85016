/* What the steps of two_level.c share. The numbers in their guards cite two_level.h. */
#ifndef UNSKEW_REWRITE_TWO_LEVEL_PLAN_H
#define UNSKEW_REWRITE_TWO_LEVEL_PLAN_H

#include "model/expression_map.h"
#include "rewrite/aggregates.h"
#include "rewrite/two_level.h"

/* A key of the inner level. */
typedef struct {
    const Node *expression;
    Str bare_name; /* its column's, without quotes */
    Sql name;
    Sql input;      /* how the inner level spells it */
    Sql flag;       /* the inner level's column that says it is not NULL, if any */
    int tag;        /* 0 for a key of the GROUP BY */
    bool is_twin;   /* a distinct key that another key already supplies */
    bool is_packed; /* with others into one struct, since the GROUP BY would be too wide */
    bool is_always_qualified; /* at the outer level */
} Key;

typedef LIST(Key *) Keys;

typedef enum {
    ROLE_DISTINCT, /* reads its keys at the outer level */
    ROLE_SPLIT,    /* merged from partials */
    ROLE_WHOLE,    /* computed whole on tag 0, and lifted */
} Role;

/* One for all equal calls. */
typedef struct {
    const Node *call;
    const Node *node; /* the call, or the size() around a counted set */
    const Block *block;
    AggregateTraits traits;
    NodeList arguments;
    Str alias;       /* of an item that it stands in, to name its columns after */
    Type type;       /* of its first argument */
    bool type_shows; /* a wider type of its result could be seen */
    Role role;
    Keys keys;
    bool keeps_distinct; /* at the outer level */
    Sql merged;          /* what replaces it */
    bool is_operation;   /* `merged` needs brackets inside an expression */
} Aggregate;

typedef enum { USE_KEY, USE_AGGREGATE, USE_GROUPING_ID, USE_GROUPING_CALL } UseKind;

/* A node of the original that the outer level spells differently. */
typedef struct {
    UseKind kind;
    const Node *node;
    const Block *block;
    const Node *clause;
    Key *key;
    Aggregate *aggregate;
    Sql text;
    bool needs_qualifier;
} Use;

/* A SELECT that the rewrite adds. */
typedef struct {
    SqlList items, columns;
    Sql tail; /* what follows its FROM */
    Sql alias;
    Map names; /* of its columns */
} Level;

typedef struct Plan Plan;

/* What goes below the outer level. The branches of a multi-insert share it. */
typedef struct {
    LIST(Plan *) plans; /* one for each branch */
    Span claim;
    /* From the top. Only grouping sets need `tagged`, and only inline() `copied`. */
    Level inner, tagged, copied, projection;
    Sql tag;
    const Node *qualifier; /* of the user's, which the inner level takes as its alias; or NULL */
    Map claimed_names;
    ExpressionMap projected;
    bool *copied_marks; /* for each mark in the claim, whether the new levels have it */
    const char *refusal;
} Below;

/* For one block. */
struct Plan {
    Writer *writer;
    Arena *arena;
    const Script *script;
    const Block *block;
    Below *below;
    Sql salt; /* empty when splitting by the distinct keys */

    Grouping grouping;
    KeySets sets; /* only when the inner level does the grouping sets */
    bool has_empty_set;
    bool may_be_empty; /* an aggregate may have to answer for no rows */

    Keys group_keys, distinct_keys;
    ExpressionMap keys_by_expression, aggregates_by_node;
    LIST(Aggregate *) aggregates;
    LIST(Use) uses;
    Map outer_names; /* that the outer level reads as aliases */

    int whole_tag; /* 0, unless earlier branches have taken tags */
    int tag_count; /* of distinct keys, whose tags follow whole_tag */
    bool has_whole;
    const Node *untyped;
    bool is_tagged, is_projected;
    bool reads_every_key; /* at the outer level, as it is */
    bool copies_inline;   /* the rows are copied without a LATERAL VIEW */
    Sql set_id, inner_salt, fence;
    Map grouping_columns;
    SqlList outer_set_keys;
};

static inline bool is_one_of_several(const Plan *plan) {
    return plan->below->plans.count > 1;
}

/* Plain aggregates are computed on this one. */
static inline int first_tag(const Plan *plan) {
    return plan->whole_tag + !plan->has_whole;
}

/* Records the first refusal. Returns false. */
bool refuse(Plan *plan, const char *format, ...) PRINTF_LIKE(2, 3);

static inline const char *plan_excerpt(const Plan *plan, const Node *node) {
    return node_excerpt(plan->block->model, node);
}

/* The steps, in order. Each returns false after a refusal. */
bool check_block_shape(Plan *plan);
bool check_branch(Plan *plan);
bool collect_uses(Plan *plan);
bool choose_roles(Plan *plan);
void name_keys(Plan *plan);
void write_aggregates(Plan *plan);
void write_keys(Plan *plan);
bool write_outer_level(Plan *plan, Fix *fix);
void write_inner_levels(Plan *plan, Fix *fix);

/* Part of choose_roles, for that dialect alone. */
bool steer_round_hive(Plan *plan);

/* ---- two_level_branches.c ---- */

/* Whether all the branches have the same WHERE, or none. */
bool have_one_filter(const Plan *first);
/* Whether a row has one of the plan's tags. */
Sql has_own_tag(const Plan *plan);
/* The WHERE that drops the copies which their branch filters out, and a line end; or nothing. */
Sql filter_copies(Plan *first);
/* The WHERE of a statement whose FROM comes first, for its new place, after a line end. */
Sql move_where(Plan *first, Fix *fix);

/* ---- two_level_keys.c ---- */

typedef LIST(SqlList) SqlSets;

/* GROUP BY with GROUPING SETS over the columns of `source`, as the dialect spells it. */
Sql grouping_sets_clause(const Plan *plan, const Level *source, SqlList keys, SqlSets sets);

/* ---- two_level_columns.c ---- */

/* By HAVING, by a query around the block, or by whoever reads its view or CTE. */
bool keys_may_be_filtered(const Plan *plan);
/* The user's expression, for a place in the innermost new level. */
Sql copy_of(Plan *plan, const Node *expression);
/* Adds `value AS name` to a level, and returns the name. */
Sql add_column(const Plan *plan, Level *level, Sql value, Sql name);
/* How the inner level reads a value of the input rows: as it is, or as a projected column. */
Sql input_sql(Plan *plan, Sql value, Sql name);
Sql input_of(Plan *plan, const Node *expression, Str wanted_name);
/* The value on the rows with this tag, and NULL on the others. */
Sql only_on_tag(const Plan *plan, int tag, Sql value);
/* The comments in a span that no new level has a copy of. */
Sql comments_left_in(const Plan *plan, Span span);

#endif
