#include "model/distinct.h"

#include "model/expression_map.h"
#include "model/functions.h"

bool is_distinct_total(const Node *call) {
    static const char *const TOTALS[] = {"count", "sum", "avg", NULL};
    return call->flags & FLAG_DISTINCT && call->first && str_is_any(call->name, TOTALS);
}

const Node *counted_set(const Node *node) {
    if (!is_call_of(node, "size") || !node->first || node->first->next)
        return NULL;
    const Node *set = node_unwrap(node->first);
    return is_call_of(set, "collect_set") && set->first && !set->first->next ? set : NULL;
}

bool expression_cannot_fail(const Block *block, const Node *expression) {
    static const char *const TOTAL_FUNCTIONS[] = {"concat",   "concat_ws", "lower", "upper", "trim",
                                                  "coalesce", "nvl",       "md5",   NULL};
    const Node *node = node_unwrap(expression);
    if (block_resolve(block, node).is_column || node->kind == NODE_STRING ||
        node->kind == NODE_NUMBER)
        return true;
    if (node->kind != NODE_CALL || !str_is_any(node->name, TOTAL_FUNCTIONS))
        return false;
    NODE_EACH(argument, node)
        if (!expression_cannot_fail(block, argument))
            return false;
    return true;
}

/* An untyped NULL leaves the key's type alone. ELSE 0 and a typed NULL do not. */
static bool find_one_result(const Block *block, const Node *expression, const Node **result) {
    const Node *node = node_unwrap(expression);
    NodeList branches = {0};
    if (node->kind == NODE_NULL)
        return true;
    if (!expression_branches(block->model->arena, node, &branches)) {
        *result = *result ? *result : node;
        return expression_equal(block, *result, node);
    }
    LIST_EACH(branch, branches)
        if (!find_one_result(block, *branch, result))
            return false;
    return true;
}

const Node *distinct_key(const Block *block, const Node *argument) {
    const Node *result = NULL;
    bool has_one = find_one_result(block, argument, &result) && result &&
                   result->holds & HOLDS_COLUMN && expression_cannot_fail(block, result);
    return has_one ? result : node_unwrap(argument);
}

DistinctShape distinct_shape(const Block *block) {
    DistinctShape shape = {0};
    ExpressionMap arguments = {0};
    ExpressionMap keys = {0};
    LIST_EACH(entry, block->aggregates) {
        const Node *call = *entry;
        if (!is_distinct_total(call))
            continue;
        const Node *second = call->first->next;
        bool is_tuple = second && second->kind != NODE_FILTER;
        shape.first = shape.first ? shape.first : call;
        shape.arguments += expression_map_insert(&arguments, block, second ? call : call->first);
        shape.keys +=
            expression_map_insert(&keys, block, is_tuple ? call : distinct_key(block, call->first));
    }
    return shape;
}

static bool input_has_distinct(const Block *block, int *visits_left) {
    if (block->sources.count &&
        block->sources.items[block->sources.count - 1].kind == SOURCE_LATERAL_VIEW)
        return false; /* Nothing is unique above it. */
    LIST_EACH(source, block->sources) {
        if (source->kind == SOURCE_TABLE && may_be_view(source->table))
            return true;
        const Node *query = source->query;
        for (const Node *node = query; node;
             node = node->kind == NODE_SELECT ? node_skip(query, node) : node_step(query, node))
            if (node->kind == NODE_SELECT &&
                (--*visits_left < 0 || distinct_shape(block_of(node)).first ||
                 input_has_distinct(block_of(node), visits_left)))
                return true;
    }
    return false;
}

bool may_lose_unread_keys(const Block *block) {
    const Script *script = block->model->script;
    int visits_left = 256; /* CTEs that reuse each other are met again and again */
    return script->dialect == UNSKEW_HIVE && !script_engine_before(script, 4, 0) &&
           input_has_distinct(block, &visits_left);
}
