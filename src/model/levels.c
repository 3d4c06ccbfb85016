#include "model/levels.h"

static const Block *only_input(const Block *block) {
    if (block->sources.count != 1 || block->is_reshaped ||
        block->sources.items->kind != SOURCE_QUERY)
        return NULL;
    return query_block(block->sources.items->query);
}

static bool shuffles_or_limits(const Block *block) {
    return block->windows.count || (block->query && block->select->next);
}

const Block *block_lower_level(const Block *block) {
    const Block *input = only_input(block);
    for (; input && !shuffles_or_limits(input); input = only_input(input))
        if (input->is_aggregate || (input->select->flags & FLAG_DISTINCT))
            return input;
    return NULL;
}

const Node *lower_level_expression(const Block *block, const Block *lower, const Node *column) {
    Definition definition = column_definition(block, column);
    while (definition.block && definition.block != lower)
        definition = column_definition(definition.block, definition.expression);
    return definition.block ? definition.expression : NULL;
}

static bool clause_reads(const Block *block, const Node *clause, const Block *lower,
                         const Node *expression) {
    NodeList columns = {0};
    if (clause)
        expression_columns(block, clause->first, &columns);
    LIST_EACH(column, columns)
        if (lower_level_expression(block, lower, *column) == expression)
            return true;
    return false;
}

bool levels_filter_on(const Block *block, const Block *lower, const Node *expression) {
    for (; block != lower; block = only_input(block))
        if (clause_reads(block, block->where, lower, expression) ||
            clause_reads(block, block->having, lower, expression))
            return true;
    return false;
}

Grouping level_grouping(const Block *block) {
    if (block->is_aggregate)
        return block_grouping(block);
    Grouping grouping = {.set_count = 1};
    NODE_EACH(item, block->items) {
        if (item->kind != NODE_ITEM || item->first->kind == NODE_STAR)
            grouping.unclear = "its columns are not listed";
        else
            LIST_ADD(block->model->arena, &grouping.keys, item->first);
    }
    return grouping;
}
