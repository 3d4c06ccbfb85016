#include "model/mentions.h"

#include "model/lineage.h"

enum { MOST_MENTIONS = 64 };

/* Whether the column is one operand of a term of a condition, and the others are constants. */
static bool is_filtered(const Node *column) {
    const Node *term = column->parent;
    NodeKind above = term->parent->kind;
    if (above != NODE_WHERE && above != NODE_ON && above != NODE_AND)
        return false;
    NODE_EACH(operand, term)
        if (operand != column && operand->holds & HOLDS_COLUMN)
            return false;
    return term->kind == NODE_BINARY || term->kind == NODE_IN || term->kind == NODE_BETWEEN;
}

static void add_mentions(const Block *block, const Node *clause, Mentions *by_source) {
    Arena *arena = block->model->arena;
    NodeList columns = {0};
    expression_columns(block, clause, &columns);
    LIST_EACH(column, columns) {
        ColumnRef ref = block_resolve(block, *column);
        bool may_be_alias =
            aliased_expression(block, *column) && block_has_column(block, ref.name) != ANSWER_YES;
        if (!ref.source || ref.is_outer || may_be_alias || str_is(ref.name, "grouping__id"))
            continue;
        Mentions *mentions = &by_source[ref.source - block->sources.items];
        if (clause != block->items && is_filtered(*column)) {
            if ((*column)->parent->kind == NODE_BINARY && (*column)->parent->op == OP_EQUAL)
                map_put(arena, &mentions->pinned, ref.name, mentions);
        } else if (mentions->varying.count < MOST_MENTIONS &&
                   !map_get(&mentions->listed, ref.name)) {
            map_put(arena, &mentions->listed, ref.name, mentions);
            LIST_ADD(arena, &mentions->varying, *column);
        }
    }
}

const Mentions *source_mentions(const Block *block, const Source *source) {
    Lineage *lineage = block_lineage(block);
    if (!lineage->mentions) {
        lineage->mentions = NEW_ARRAY(block->model->arena, Mentions, block->sources.count);
        add_mentions(block, block->items, lineage->mentions);
        add_mentions(block, block->where, lineage->mentions);
        LIST_EACH(joined, block->sources)
            add_mentions(block, node_child(joined->join, NODE_ON), lineage->mentions);
        add_mentions(block, block->group_by, lineage->mentions);
        add_mentions(block, block->having, lineage->mentions);
    }
    return &lineage->mentions[source - block->sources.items];
}
