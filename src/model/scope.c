/* Which source a name belongs to. */
#include "model/shortlist.h"

const Source *block_source(const Block *block, Str name) {
    if (block->sources_by_name.count)
        return map_get(&block->sources_by_name, name);
    LIST_EACH(source, block->sources)
        if (str_equal_nocase(source->name, name))
            return source;
    return NULL;
}

static bool is_lambda_parameter(const Node *column) {
    for (const Node *at = column->parent; at && at->kind != NODE_SELECT; at = at->parent)
        if (at->kind == NODE_LAMBDA)
            NODE_EACH(parameter, at)
                if (parameter->kind == NODE_NAME && str_equal_nocase(parameter->name, column->name))
                    return true;
    return false;
}

/* The right side of a semi or anti join shows only in that join's condition, and a lateral view
 * does not see its own columns. */
static bool is_visible(const Source *source, const Node *column) {
    if (source_only_filters(source))
        return span_contains(source->join->span, column->span);
    return source->kind != SOURCE_LATERAL_VIEW || !span_contains(source->node->span, column->span);
}

static ColumnRef resolve_bare(const Block *block, const Node *column) {
    ColumnRef ref = {.is_column = true, .name = column->name};
    if (block->is_reshaped)
        return ref;
    if (block->sources.count == 1 && !block->outer) {
        ref.source = block->sources.items;
        return ref;
    }
    const Source *owner[ANSWER_UNKNOWN + 1] = {0};
    size_t count[ANSWER_UNKNOWN + 1] = {0};
    Shortlist sources = shortlist_start(block, ref.name);
    for (const Source *source; (source = shortlist_next(&sources));) {
        Answer answer =
            is_visible(source, column) ? source_has_column(block, source, ref.name) : ANSWER_NO;
        owner[answer] = source;
        count[answer]++;
    }
    size_t candidates = count[ANSWER_YES] + count[ANSWER_UNKNOWN];
    if (!candidates && block->outer) {
        ref = resolve_bare(block->outer, column);
        ref.is_outer = true;
    } else if (candidates == 1 || (count[ANSWER_YES] == 1 && !block->has_using)) {
        /* Had a second source the name too, the engine would refuse the query. */
        ref.source = owner[count[ANSWER_YES] ? ANSWER_YES : ANSWER_UNKNOWN];
    }
    return ref;
}

static bool is_name_chain(const Node *node) {
    while (node->kind == NODE_FIELD)
        node = node->first;
    return node->kind == NODE_COLUMN;
}

/* Whether `qualifier`, which ends with the source's name, is that source and not a struct. */
static bool qualifies(const Block *block, const Node *qualifier, const Source *source) {
    if (qualifier->kind == NODE_COLUMN)
        return true;
    return source->kind == SOURCE_TABLE && !node_child(source->node, NODE_ALIAS) &&
           !block_source(block, qualifier->first->name);
}

ColumnRef block_resolve(const Block *block, const Node *expression) {
    const Node *node = node_unwrap(expression);
    if (!is_name_chain(node))
        return (ColumnRef){0};
    if (node->kind == NODE_COLUMN) {
        bool has_lambdas = block->model->script->dialect != UNSKEW_HIVE;
        return has_lambdas && is_lambda_parameter(node) ? (ColumnRef){0}
                                                        : resolve_bare(block, node);
    }
    for (const Block *scope = block; scope; scope = scope->outer) {
        const Source *source = block_source(scope, node->first->name);
        if (source && qualifies(scope, node->first, source))
            return (ColumnRef){true, scope != block, scope->is_reshaped ? NULL : source,
                               node->name};
    }
    return (ColumnRef){0};
}
