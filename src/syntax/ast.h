/* The syntax tree. Every node has the same shape, and children are in source order.
 *
 * A span runs from a node's first token to its last, keywords and brackets included. Two
 * expressions that differ in meaning differ in kind, op, flags, name or children; NODE_SPECIAL is
 * the exception, and is compared by its text. In the comments, x? is optional, x* is any number. */
#ifndef UNSKEW_SYNTAX_AST_H
#define UNSKEW_SYNTAX_AST_H

#include "base/list.h"

typedef enum {
    /* Statements. A bare query is a NODE_QUERY. */
    NODE_INSERT,       /* WITH? (TABLE | DIRECTORY) PARTITION? NAMES? CLAUSE* QUERY CLAUSE*;
                        * FLAG_OVERWRITE, FLAG_IF_NOT_EXISTS */
    NODE_MULTI_INSERT, /* WITH? FROM INSERT+: the branches' SELECTs have no FROM of their own */
    NODE_CREATE_TABLE, /* TABLE COLUMN_DEF* NAMES? SKEWED_BY? (LIKE | QUERY)?; FLAG_TEMPORARY */
    NODE_CREATE_VIEW,  /* TABLE NAMES? QUERY; also ALTER VIEW AS, CACHE TABLE AS, `@v := query` */
    NODE_DROP,         /* TABLE+, of tables or views */
    NODE_ALTER_TABLE,  /* TABLE SKEWED_BY? TABLE? (the new name); FLAG_CHANGES_COLUMNS */
    NODE_CREATE_FUNCTION, /* name; also a macro */
    NODE_SET,             /* name is the key; one STRING whose name is the raw, trimmed value */
    NODE_RESET,           /* name is the key, or empty for all */
    NODE_SOURCE,          /* runs another file */
    NODE_USE,             /* name is the database */
    NODE_EXPLAIN,         /* the statement */
    NODE_COMMAND, /* MERGE, UPDATE, DELETE and others that hold queries or expressions anywhere */

    /* Parts of statements. */
    NODE_DIRECTORY,
    NODE_PARTITION,  /* ITEM+ whose name is the column, with the value as child unless dynamic */
    NODE_COLUMN_DEF, /* name; TYPE; FLAG_PARTITION for a column of PARTITIONED BY */
    NODE_SKEWED_BY,  /* NAMES, then one ROW of literals for each value; no names if NOT SKEWED */
    NODE_LIKE,       /* TABLE */
    NODE_NAMES,      /* NAME+ in brackets */
    NODE_NAME,       /* name */
    NODE_TYPE,       /* name is the type's whole text */

    /* Queries. Brackets around a query are a NODE_SUBQUERY, wherever they stand. */
    NODE_QUERY, /* WITH? body, then ORDER_BY, CLUSTER_BY, DISTRIBUTE_BY, SORT_BY, LIMIT if given;
                 * body is a SELECT, SET_OPERATION, SUBQUERY, VALUES or TABLE (`TABLE t`, or a
                 * hole). WINDOWS and CLAUSEs may follow it too. */
    NODE_WITH,  /* CTE+; FLAG_RECURSIVE */
    NODE_CTE,   /* name; NAMES? SUBQUERY */
    NODE_SET_OPERATION, /* two or more bodies or QUERYs; op is a SetOperator; FLAG_DISTINCT unless
                         * ALL. A run of the same operator is one node. */
    NODE_VALUES,        /* ROW+ ALIAS? */
    NODE_SELECT, /* HINT* SELECT_LIST FROM? WHERE? GROUP_BY? HAVING? WINDOWS? QUALIFY? CLAUSE*, with
                  * FROM first in `FROM t SELECT ...`; FLAG_DISTINCT. LATERAL_VIEWs of a
                  * multi-insert branch are children too. */
    NODE_HINT,   /* name is the text between the markers; the span includes them */
    NODE_SELECT_LIST,   /* ITEM+, or one TRANSFORM; the span has no SELECT or DISTINCT */
    NODE_ITEM,          /* expression, then ALIAS? */
    NODE_ALIAS,         /* name; NAME* for a list of column names; the span includes AS */
    NODE_TRANSFORM,     /* expression*, ALIAS?; also MAP and REDUCE */
    NODE_FROM,          /* relation (JOIN | LATERAL_VIEW | CLAUSE)* */
    NODE_WHERE,         /* expression */
    NODE_GROUP_BY,      /* (expression | ROLLUP | CUBE | GROUPING_SETS)*; op is a GroupingSuffix.
                         * `GROUP BY a, b GROUPING SETS (...)` is a, b, GROUPING_SETS. */
    NODE_ROLLUP,        /* (expression | ROW)+ */
    NODE_CUBE,          /* (expression | ROW)+ */
    NODE_GROUPING_SETS, /* (expression | PARENS | ROW | ROLLUP | CUBE | GROUPING_SETS)+ */
    NODE_HAVING,        /* expression */
    NODE_QUALIFY,       /* expression */
    NODE_WINDOWS,       /* WINDOW_DEF+ */
    NODE_WINDOW_DEF,    /* name; WINDOW */
    NODE_ORDER_BY,      /* SORT_KEY+ */
    NODE_SORT_BY,       /* SORT_KEY+ */
    NODE_CLUSTER_BY,    /* expression+ */
    NODE_DISTRIBUTE_BY, /* expression+ */
    NODE_SORT_KEY,      /* expression; FLAG_DESCENDING, FLAG_NULLS_FIRST, FLAG_NULLS_LAST */
    NODE_LIMIT,         /* the count (a SPECIAL for ALL or none), the offset?; also OFFSET, FETCH */
    NODE_CLAUSE, /* any other clause (PIVOT, DISTINCT ON, INTO, FOR UPDATE, a sample, a template
                  * hole that stands for a clause); name is its first word; its expressions,
                  * except for the phrases that docs/dialects.md lists as kept as text */

    /* Relations. Each may end with an ALIAS, and its span includes that. */
    NODE_TABLE,          /* name is `db.table` or `table`, unquoted; CLAUSE* (a sample, AS OF) */
    NODE_DERIVED,        /* SUBQUERY or VALUES; FLAG_LATERAL */
    NODE_TABLE_FUNCTION, /* CALL, or whatever relations and expressions it holds */
    NODE_JOINED,         /* joins in brackets or nested without them, with children as for FROM */
    NODE_JOIN,           /* relation (ON | USING)?; op is a JoinType; FLAG_NATURAL. The span starts
                          * at the join's first keyword or comma. */
    NODE_ON,             /* expression */
    NODE_USING,          /* NAME+ */
    NODE_LATERAL_VIEW,   /* CALL, ALIAS (the table's name, with the columns); FLAG_OUTER */

    /* Expressions. */
    NODE_COLUMN,    /* name; FLAG_QUOTED. A name with a template hole inside holds HOLDS_HOLE. */
    NODE_FIELD,     /* expression `.` name; FLAG_QUOTED. `t.c` is a FIELD of the COLUMN t. */
    NODE_STAR,      /* name is the qualifier or empty; a CLAUSE for EXCEPT (...) or a pattern */
    NODE_HOLE,      /* a template hole that stands alone as a value; name is its text */
    NODE_NULL,      /* NULL */
    NODE_BOOLEAN,   /* name */
    NODE_NUMBER,    /* name is the text */
    NODE_STRING,    /* name is the text, with quotes and escapes as written */
    NODE_PARENS,    /* expression */
    NODE_ROW,       /* expression*, in brackets: none, or two or more */
    NODE_UNARY,     /* expression; op is an Operator */
    NODE_BINARY,    /* two expressions; op is an Operator; name is its text; FLAG_NEGATED */
    NODE_AND,       /* two or more expressions */
    NODE_OR,        /* two or more expressions */
    NODE_IS,        /* expression; name is NULL, TRUE, FALSE or UNKNOWN; FLAG_NEGATED */
    NODE_IN,        /* expression, then expression+ or one SUBQUERY; FLAG_NEGATED */
    NODE_BETWEEN,   /* three expressions; FLAG_NEGATED */
    NODE_CASE,      /* expression? WHEN+ ELSE? */
    NODE_WHEN,      /* two expressions */
    NODE_ELSE,      /* expression */
    NODE_CAST,      /* expression TYPE; also `::`. name is TRY_CAST for that, else empty. */
    NODE_SUBSCRIPT, /* two expressions */
    NODE_CALL,      /* name (`db.f` or `f`; IF too); the arguments, then ORDER_BY? (inside the
                     * brackets or WITHIN GROUP) FILTER? WINDOW?; FLAG_DISTINCT, FLAG_IGNORE_NULLS.
                     * count(*) has a STAR; count(DISTINCT(x)) has a PARENS. */
    NODE_FILTER,    /* expression; the span starts at FILTER */
    NODE_WINDOW,    /* name of a named window or empty; PARTITION_BY? ORDER_BY? FRAME?. DISTRIBUTE
                     * BY, SORT BY and CLUSTER BY are read as these. The span starts at OVER. */
    NODE_PARTITION_BY, /* expression+ */
    NODE_FRAME,        /* name is its text */
    NODE_EXISTS,       /* SUBQUERY */
    NODE_SUBQUERY,     /* QUERY, or in a PostgreSQL CTE an INSERT or COMMAND */
    NODE_LAMBDA,       /* NAME+ expression */
    NODE_SPECIAL,      /* any other expression (INTERVAL, EXTRACT, DATE '...', CURRENT_DATE, ANY,
                        * ARRAY[...], COLLATE); name is its first keyword; its expressions. With no
                        * name, expressions and a HOLE that may be a prefix, operator or tail. */
} NodeKind;

typedef enum {
    OP_OTHER,
    OP_NOT,
    OP_EQUAL,           /* = and == */
    OP_NULL_SAFE_EQUAL, /* <=> and IS NOT DISTINCT FROM; IS DISTINCT FROM with FLAG_NEGATED */
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_LIKE, /* LIKE, ILIKE, RLIKE and REGEXP, told apart by name */
    OP_PLUS,
    OP_MINUS,
    OP_TIMES,
    OP_DIVIDE,
    OP_MODULO,
    OP_CONCAT,
    OP_ARGUMENT, /* a SPECIAL that can only stand in a call: x AS name, name => x, TABLE t */
} Operator;

/* The op of a CREATE_TABLE or CREATE_VIEW. */
typedef enum {
    DEFINES_PLAINLY,
    DEFINES_ANY_ORDER,   /* PARTITIONED BY names columns, which some formats then move to the end */
    DEFINES_OTHER_TYPES, /* a SerDe or a template may override its query's types */
    DEFINES_MATERIALIZED,
} DefinitionKind;

typedef enum { SET_UNION, SET_INTERSECT, SET_EXCEPT } SetOperator;

typedef enum { GROUP_PLAIN, GROUP_WITH_ROLLUP, GROUP_WITH_CUBE, GROUP_BY_ALL } GroupingSuffix;

typedef enum {
    JOIN_INNER,
    JOIN_LEFT,
    JOIN_RIGHT,
    JOIN_FULL,
    JOIN_SEMI,
    JOIN_ANTI,
    JOIN_CROSS,
    JOIN_COMMA,
    JOIN_OTHER,
} JoinType;

enum {
    FLAG_DISTINCT = 1 << 0,
    FLAG_NEGATED = 1 << 1,
    FLAG_QUOTED = 1 << 2,
    FLAG_OVERWRITE = 1 << 3,
    FLAG_TEMPORARY = 1 << 4,
    FLAG_RECURSIVE = 1 << 5,
    FLAG_NATURAL = 1 << 6,
    FLAG_OUTER = 1 << 7,
    FLAG_LATERAL = 1 << 8,
    FLAG_DESCENDING = 1 << 9,
    FLAG_NULLS_FIRST = 1 << 10,
    FLAG_NULLS_LAST = 1 << 11,
    FLAG_IGNORE_NULLS = 1 << 12,
    FLAG_PARTITION = 1 << 13,
    FLAG_CHANGES_COLUMNS = 1 << 14,
    FLAG_IF_NOT_EXISTS = 1 << 15,
};

/* What a node is or has anywhere below it, so that walks can skip whole subtrees. */
enum {
    HOLDS_QUERY = 1 << 0,
    HOLDS_CALL = 1 << 1,
    HOLDS_COLUMN = 1 << 2,
    HOLDS_WINDOW = 1 << 3,
    HOLDS_HOLE = 1 << 4, /* a HOLE, a CLAUSE that is one, or a name with one; not one in a string */
};

typedef struct Node Node;
struct Node {
    uint8_t kind; /* a NodeKind */
    uint8_t op;
    uint16_t flags;
    uint16_t holds;
    uint16_t height; /* at most MAX_TREE_HEIGHT, so recursion over a tree is safe */
    Span span;
    Str name; /* without quotes, unless the kind says otherwise */
    Node *parent, *first, *next;
    union {
        Node *last;  /* while the parser builds the node */
        void *model; /* afterwards: the model's note on a SELECT or QUERY */
    };
};

enum { MAX_TREE_HEIGHT = 1000 };

typedef LIST(const Node *) NodeList;

#define NODE_EACH(child, node)                                                                 \
    for (const Node *child = (node) ? (node)->first : NULL; child; /* NOLINT(*-parentheses) */ \
         (child) = (child)->next)

/* The first child of a kind, or NULL; `node` may be NULL. */
static inline const Node *node_child(const Node *node, NodeKind kind) {
    NODE_EACH(child, node)
        if (child->kind == kind)
            return child;
    return NULL;
}

static inline size_t node_child_count(const Node *node) {
    size_t count = 0;
    NODE_EACH(child, node)
        count++;
    return count;
}

/* The expression inside any brackets. */
static inline const Node *node_unwrap(const Node *node) {
    while (node->kind == NODE_PARENS)
        node = node->first;
    return node;
}

/* The node must have one. */
static inline const Node *node_last_child(const Node *node) {
    const Node *child = node->first;
    while (child->next)
        child = child->next;
    return child;
}

/* The parent outside any brackets. */
static inline const Node *node_enclosing(const Node *node) {
    do
        node = node->parent;
    while (node->kind == NODE_PARENS);
    return node;
}

/* `c` or `x.c`, whether that is a column or a field of a struct. */
static inline bool node_is_name(const Node *node) {
    return node->kind == NODE_COLUMN || node->kind == NODE_FIELD;
}

/* `=` or `<=>`; the second may be negated. */
static inline bool node_is_equality(const Node *node) {
    return node->kind == NODE_BINARY && (node->op == OP_EQUAL || node->op == OP_NULL_SAFE_EQUAL);
}

/* The node after this one's whole subtree in a walk of `root`, or NULL. */
static inline const Node *node_skip(const Node *root, const Node *node) {
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

/* The next node in a walk of `root`, parents first, or NULL. */
static inline const Node *node_step(const Node *root, const Node *node) {
    return node->first ? node->first : node_skip(root, node);
}

#endif
