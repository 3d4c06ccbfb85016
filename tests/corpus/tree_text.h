/* For tests: checks a tree's shape, and writes it as one line, `(KIND:op name +flag child...)`. */
#ifndef UNSKEW_TESTS_TREE_TEXT_H
#define UNSKEW_TESTS_TREE_TEXT_H

#include "base/buffer.h"
#include "syntax/ast.h"

static const char *const KIND_TEXTS[] = {
    [NODE_INSERT] = "insert",
    [NODE_MULTI_INSERT] = "multi_insert",
    [NODE_CREATE_TABLE] = "create_table",
    [NODE_CREATE_VIEW] = "create_view",
    [NODE_DROP] = "drop",
    [NODE_ALTER_TABLE] = "alter_table",
    [NODE_CREATE_FUNCTION] = "create_function",
    [NODE_SET] = "set",
    [NODE_RESET] = "reset",
    [NODE_SOURCE] = "source",
    [NODE_USE] = "use",
    [NODE_EXPLAIN] = "explain",
    [NODE_COMMAND] = "command",
    [NODE_DIRECTORY] = "directory",
    [NODE_PARTITION] = "partition",
    [NODE_COLUMN_DEF] = "column_def",
    [NODE_SKEWED_BY] = "skewed_by",
    [NODE_LIKE] = "like",
    [NODE_NAMES] = "names",
    [NODE_NAME] = "name",
    [NODE_TYPE] = "type",
    [NODE_QUERY] = "query",
    [NODE_WITH] = "with",
    [NODE_CTE] = "cte",
    [NODE_SET_OPERATION] = "set_operation",
    [NODE_VALUES] = "values",
    [NODE_SELECT] = "select",
    [NODE_HINT] = "hint",
    [NODE_SELECT_LIST] = "select_list",
    [NODE_ITEM] = "item",
    [NODE_ALIAS] = "alias",
    [NODE_TRANSFORM] = "transform",
    [NODE_FROM] = "from",
    [NODE_WHERE] = "where",
    [NODE_GROUP_BY] = "group_by",
    [NODE_ROLLUP] = "rollup",
    [NODE_CUBE] = "cube",
    [NODE_GROUPING_SETS] = "grouping_sets",
    [NODE_HAVING] = "having",
    [NODE_QUALIFY] = "qualify",
    [NODE_WINDOWS] = "windows",
    [NODE_WINDOW_DEF] = "window_def",
    [NODE_ORDER_BY] = "order_by",
    [NODE_SORT_BY] = "sort_by",
    [NODE_CLUSTER_BY] = "cluster_by",
    [NODE_DISTRIBUTE_BY] = "distribute_by",
    [NODE_SORT_KEY] = "sort_key",
    [NODE_LIMIT] = "limit",
    [NODE_CLAUSE] = "clause",
    [NODE_TABLE] = "table",
    [NODE_DERIVED] = "derived",
    [NODE_TABLE_FUNCTION] = "table_function",
    [NODE_JOINED] = "joined",
    [NODE_JOIN] = "join",
    [NODE_ON] = "on",
    [NODE_USING] = "using",
    [NODE_LATERAL_VIEW] = "lateral_view",
    [NODE_COLUMN] = "column",
    [NODE_FIELD] = "field",
    [NODE_STAR] = "star",
    [NODE_HOLE] = "hole",
    [NODE_NULL] = "null",
    [NODE_BOOLEAN] = "boolean",
    [NODE_NUMBER] = "number",
    [NODE_STRING] = "string",
    [NODE_PARENS] = "parens",
    [NODE_ROW] = "row",
    [NODE_UNARY] = "unary",
    [NODE_BINARY] = "binary",
    [NODE_AND] = "and",
    [NODE_OR] = "or",
    [NODE_IS] = "is",
    [NODE_IN] = "in",
    [NODE_BETWEEN] = "between",
    [NODE_CASE] = "case",
    [NODE_WHEN] = "when",
    [NODE_ELSE] = "else",
    [NODE_CAST] = "cast",
    [NODE_SUBSCRIPT] = "subscript",
    [NODE_CALL] = "call",
    [NODE_FILTER] = "filter",
    [NODE_WINDOW] = "window",
    [NODE_PARTITION_BY] = "partition_by",
    [NODE_FRAME] = "frame",
    [NODE_EXISTS] = "exists",
    [NODE_SUBQUERY] = "subquery",
    [NODE_LAMBDA] = "lambda",
    [NODE_SPECIAL] = "special",
};

static inline void add_tree_text(Buffer *out, const Node *node) {
    static const char *const FLAGS[] = {
        "distinct",     "negated",   "quoted",          "overwrite",    "temporary",   "recursive",
        "natural",      "outer",     "lateral",         "descending",   "nulls_first", "nulls_last",
        "ignore_nulls", "partition", "changes_columns", "if_not_exists"};
    bool is_bare = !node->flags && (node->kind == NODE_NUMBER || node->kind == NODE_STRING ||
                                    (node->kind == NODE_COLUMN && !(node->holds & HOLDS_HOLE)));
    if (is_bare) {
        buffer_add(out, node->name);
        return;
    }
    buffer_format(out, "(%s", KIND_TEXTS[node->kind]);
    if (node->op && node->kind != NODE_BINARY && node->kind != NODE_UNARY)
        buffer_format(out, ":%d", node->op);
    if (node->name.size)
        buffer_format(out, " %.*s", STR_ARG(node->name));
    for (size_t bit = 0; bit < COUNT_OF(FLAGS); bit++)
        if (node->flags >> bit & 1)
            buffer_format(out, " +%s", FLAGS[bit]);
    if (node->holds & HOLDS_HOLE && !node->first && node->kind != NODE_HOLE)
        buffer_add_text(out, " +hole");
    NODE_EACH(child, node) {
        buffer_add_byte(out, ' ');
        add_tree_text(out, child);
    }
    buffer_add_byte(out, ')');
}

/* Which promise of ast.h a node or one below it breaks, or NULL. */
static inline const char *tree_fault(const Node *node) {
    unsigned height = 0, holds = 0;
    uint32_t end = node->span.start;
    if (node->span.end < node->span.start)
        return "a span ends before it starts";
    NODE_EACH(child, node) {
        /* A LIMIT has its count first, and a window's CLUSTER BY is both of its clauses. */
        bool is_ordered = node->kind != NODE_LIMIT && node->kind != NODE_WINDOW;
        if (child->parent != node || !span_contains(node->span, child->span))
            return "a child is outside its parent";
        if (is_ordered && child->span.start < end)
            return "children overlap or are out of order";
        const char *fault = tree_fault(child);
        if (fault)
            return fault;
        end = child->span.end;
        height = child->height > height ? child->height : height;
        holds |= child->holds;
    }
    return node->height <= height ? "a height is too low"
           : holds & ~node->holds ? "holds lacks a bit"
                                  : NULL;
}

#endif
