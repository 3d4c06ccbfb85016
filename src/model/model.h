/* One statement as query blocks, with each name resolved as far as the text allows. */
#ifndef UNSKEW_MODEL_MODEL_H
#define UNSKEW_MODEL_MODEL_H

#include "model/script.h"
#include "syntax/parser.h"

typedef struct Model Model;
typedef struct Block Block;

typedef enum {
    SOURCE_TABLE,        /* or a view */
    SOURCE_QUERY,        /* a subquery or a CTE */
    SOURCE_LATERAL_VIEW, /* its alias names its columns */
    SOURCE_OTHER,        /* VALUES, a table function, a recursive CTE */
} SourceKind;

/* One relation in a FROM. Joins in brackets are flattened. */
typedef struct {
    SourceKind kind;
    const Node *node;
    const Node *join;    /* the JOIN that brings it in; NULL for the first and for a lateral view */
    Str name;            /* what qualifies its columns: the alias, or the table's bare name */
    const Node *query;   /* SOURCE_QUERY: the QUERY */
    const Node *renames; /* a node whose NAME children rename the columns, or NULL */
    KnownTable table;    /* SOURCE_TABLE */
    bool is_null_supplying; /* an outer join may pad it with NULLs */
} Source;

enum { FEW_SOURCES = 8 };

/* One SELECT. A clause that is absent is NULL. */
struct Block {
    Model *model;
    const Node *select;
    const Node *query; /* holds its ORDER BY and LIMIT; NULL for a bare operand of a UNION */
    const Node *items, *from, *where, *group_by, *having;
    LIST(Source) sources;
    /* Calls in the select list, HAVING, QUALIFY and the ordering clauses, outside subqueries. */
    NodeList aggregates;       /* of known aggregate functions, without OVER */
    NodeList windows;          /* with OVER */
    NodeList unknown_calls;    /* of functions that may be aggregates, outside known aggregates */
    Block *outer;              /* whose columns a correlated subquery may use */
    Block *reader;             /* a block that has this one, alone or in a UNION, in its FROM */
    bool is_aggregate;         /* it has a GROUP BY or a known aggregate */
    bool shares_from;          /* a branch of a multi-insert: `from` is the statement's */
    bool is_reshaped;          /* a PIVOT or the like hides its sources' columns */
    Map sources_by_name;       /* only with more than FEW_SOURCES */
    bool has_using;            /* USING or NATURAL merges columns of two sources */
    struct Lineage *lineage;   /* what has been worked out about it so far */
    struct Grouping *grouping; /* remembered by grouping.c */
    int relations_searched;    /* remembered by repeatable.c */
};

struct Model {
    Arena *arena;
    const Script *script;
    const Statement *statement;
    LIST(Block *) blocks;     /* CTEs first, then outer before inner */
    Map *named_twice;         /* remembered by reading.c */
    int depth;                /* of the lineage being followed */
    bool has_unread_branch;   /* an {% else %}, where any value may have another type */
    uint32_t unions_end;      /* remembered by lost_branch.c */
    struct CboNeed *cbo_need; /* remembered by cbo.c */
};

/* The statement must have a root. */
Model *model_build(Arena *arena, const Script *script, const Statement *statement);

static inline Block *block_of(const Node *select) {
    return select->model;
}

/* The SELECT with its WITH, ORDER BY and LIMIT, if it has a QUERY to itself. */
static inline const Node *block_root(const Block *block) {
    return block->query ? block->query : block->select;
}

/* Whether it is the right side of a semi or anti join, whose columns only that join's ON sees. */
static inline bool source_only_filters(const Source *source) {
    return source->join && (source->join->op == JOIN_SEMI || source->join->op == JOIN_ANTI);
}

static inline Str node_text(const Model *model, const Node *node) {
    return str_slice(model->statement->text, node->span);
}

/* For a Map of nodes, none of which starts where another does. */
static inline Str node_key(Arena *arena, const Node *node) {
    return str_format(arena, "%u", node->span.start);
}

/* Text for a message: on one line, and cut short if it is long. */
const char *node_excerpt(const Model *model, const Node *node);

/* The marks that start inside a span. */
Marks statement_marks(const Statement *statement, Span span);
/* Whether a {% %} starts inside it. */
bool statement_has_control(const Statement *statement, Span span);
/* How many more {% %} blocks are open after the span than before it. */
int control_depth(const Statement *statement, Span span);

/* ---- scope.c and outputs.c: names ---- */

typedef struct {
    bool is_column;       /* `c`, `t.c` or `db.t.c`; false for a field of a struct */
    bool is_outer;        /* it belongs to an enclosing block */
    const Source *source; /* NULL if several sources might have it */
    Str name;
} ColumnRef;

/* The source that this name qualifies, or NULL. */
const Source *block_source(const Block *block, Str name);
/* What an expression names in the block's FROM. Brackets are looked through. */
ColumnRef block_resolve(const Block *block, const Node *expression);

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

Answer source_has_column(const Block *block, const Source *source, Str name);
Answer block_has_column(const Block *block, Str name);
/* Every column of a source in order, or false if they are not all known. */
bool source_columns(const Block *block, const Source *source, StrList *names);
bool query_columns(const Node *query, StrList *names);
/* Whether each item of the select list is exactly one column. */
bool has_plain_positions(const Block *block);

/* The block that is a QUERY's or SUBQUERY's whole body, or NULL for a UNION or VALUES. */
Block *query_block(const Node *query);
/* The block that names a query's columns: the first, in a UNION. NULL if there is none. */
Block *query_first_block(const Node *query);
/* An ITEM's alias, or the name of its column; empty if the engine makes a name up. */
Str item_name(const Node *item);
/* The block's first ITEM of this name, or NULL. */
const Node *block_item(const Block *block, Str name);
/* The ITEM of the block that holds a node, or NULL. */
const Node *block_item_around(const Block *block, const Node *node);
/* The names of the items that have one. */
StrList block_item_names(const Block *block);
/* A QUERY's clause, such as its ORDER BY, if the block is that query's body. */
const Node *block_query_clause(const Block *block, NodeKind kind);

/* Where a column of a subquery or CTE is computed. `block` is NULL for any other expression, and
 * where a UNION or unknown columns stand in the way. */
typedef struct {
    Block *block;
    const Node *expression;
} Definition;

/* Follows one step, through `*` as well. */
Definition column_definition(const Block *block, const Node *column);

/* ---- expression.c ---- */

/* Whether two expressions of one block are the same but for spelling, brackets and qualifiers. */
bool expression_equal(const Block *block, const Node *a, const Node *b);
bool expression_is_among(const Block *block, const Node *expression, NodeList list);
/* Equal expressions have equal hashes. */
uint64_t expression_hash(const Node *expression);
/* Whether it reads no column, calls nothing that may vary by row, and holds no subquery. */
bool expression_is_constant(const Block *block, const Node *expression);
/* The first call of rand(), uuid() or the like inside it, or NULL. */
const Node *expression_random_call(const Node *expression);
/* Adds the terms of the top-level ANDs of a WHERE, an ON or the like, which may be NULL. */
void clause_terms(Arena *arena, const Node *clause, NodeList *terms);
/* Adds each column reference inside it, as a whole `t.c`, outside subqueries. It may be NULL. */
void expression_columns(const Block *block, const Node *expression, NodeList *columns);
/* Whether one of those has this name. */
bool expression_reads(const Block *block, const Node *expression, Str name);
/* A literal's value as cast to a string; false for NULL and anything that is not a literal. */
bool expression_literal(const Block *block, const Node *expression, Str *value);
/* A call's arguments, without its ORDER BY, FILTER and OVER. */
NodeList call_arguments(Arena *arena, const Node *call);
/* Adds the results that a CASE or IF chooses from; false for any other expression. */
bool expression_branches(Arena *arena, const Node *expression, NodeList *branches);

/* ---- grouping.c ---- */

typedef struct Grouping {
    NodeList keys;       /* each once, with positions, aliases and ALL resolved to expressions */
    bool has_sets;       /* ROLLUP, CUBE or GROUPING SETS */
    double set_count;    /* 1 without them */
    const char *unclear; /* why the keys are not certain, or NULL */
} Grouping;

Grouping block_grouping(const Block *block);
/* What one entry of a GROUP BY stands for. */
const Node *grouping_key(const Block *block, const Node *entry);

/* Bit i of a set stands for keys.items[i]. */
typedef LIST(uint64_t) KeySets;

/* Every grouping set, repeats included. None if there are too many sets or keys. */
KeySets grouping_sets(const Block *block, Grouping grouping);

/* What a bare name would mean as an alias of the select list, unless that is just the column of
 * the same name; otherwise NULL. */
const Node *aliased_expression(const Block *block, const Node *column);
/* Whether a bare name is the alias of an item without aggregates, and is not known to be a column
 * as well. */
bool may_mean_alias(const Block *block, const Node *column);
/* Whether a bare name in HAVING may mean an alias only because two sources have such a column. */
bool alias_may_win_by_ambiguity(const Block *block, const Node *column);

#endif
