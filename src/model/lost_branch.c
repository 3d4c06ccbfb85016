#include "model/lost_branch.h"

#include "model/reading.h"

/* Subqueries are followed this deep. Below that, anything may be there. */
enum { MOST_DEPTH = 16 };

static bool may_be_mapreduce(const Script *script) {
    return script->dialect == UNSKEW_HIVE && !script_is_on_tez(script);
}

/* The end of the statement's last set operation, or 1 if it has none. */
static uint32_t unions_end(Model *model) {
    if (model->unions_end)
        return model->unions_end;
    model->unions_end = 1;
    const Node *root = model->statement->root;
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_SET_OPERATION && node->span.end > model->unions_end)
            model->unions_end = node->span.end;
    return model->unions_end;
}

static bool may_lead_into_union(const Block *block) {
    for (const Node *node = block->select; node; node = node->parent)
        if (node->kind == NODE_SET_OPERATION || node->kind == NODE_CREATE_VIEW ||
            (node->kind == NODE_CTE && unions_end(block->model) > node->span.end))
            return true;
    return block->model->script->may_become_view;
}

static bool source_may_shuffle(const Source *source, int depth);

static bool input_may_shuffle(const Block *block, int depth) {
    if (node_child(block->from, NODE_JOIN) || (block->where && block->where->holds & HOLDS_QUERY))
        return true;
    return block->sources.count && source_may_shuffle(block->sources.items, depth);
}

static bool source_may_shuffle(const Source *source, int depth) {
    if (source->kind != SOURCE_QUERY)
        return source->kind != SOURCE_TABLE || may_be_view(source->table);
    const Block *block = query_block(source->query);
    return !block || depth == MOST_DEPTH || block->is_aggregate || block->windows.count ||
           block->unknown_calls.count || block->select->flags & FLAG_DISTINCT ||
           block->items->holds & HOLDS_QUERY || !block->query || block->select->next ||
           block_hides_text(block) || input_may_shuffle(block, depth + 1);
}

bool view_over_input_may_lose_rows(const Block *block) {
    return may_be_mapreduce(block->model->script) && may_lead_into_union(block) &&
           input_may_shuffle(block, 0);
}

bool view_over_source_may_lose_rows(const Block *block, const Source *source) {
    return may_be_mapreduce(block->model->script) && may_lead_into_union(block) &&
           source_may_shuffle(source, 0);
}

bool union_of_input_may_lose_rows(const Block *block) {
    if (may_be_mapreduce(block->model->script))
        LIST_EACH(other, block->model->blocks)
            if ((*other)->from && (*other)->from->span.start < block->from->span.end &&
                node_child((*other)->from, NODE_LATERAL_VIEW) &&
                source_may_shuffle((*other)->sources.items, 0))
                return true;
    return false;
}
