#include "model/reading.h"

#include "model/functions.h"

Reading block_reading(const Block *block) {
    if (block->reader)
        LIST_EACH(source, block->reader->sources)
            if (source->kind == SOURCE_QUERY && query_block(source->query) == block)
                return (Reading){block->reader, source};
    return (Reading){0};
}

/* By name rather than by source, so that `TABLE cte` and a MERGE are noticed too. */
static const Map *relations_named_twice(Model *model) {
    if (model->named_twice)
        return model->named_twice;
    Map named = {0};
    model->named_twice = NEW(model->arena, Map);
    const Node *root = model->statement->root;
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_TABLE)
            map_put(model->arena, map_get(&named, node->name) ? model->named_twice : &named,
                    node->name, model);
    /* A mark holds the text of an else branch, which may read any CTE that it names. */
    LIST_EACH(mark, model->statement->marks)
        for (Str rest = str_slice(model->statement->text, mark->span);
             mark->kind == MARK_CONTROL && rest.size;)
            map_put(model->arena, model->named_twice, str_next_word(&rest), model);
    return model->named_twice;
}

bool reading_is_shared(Reading reading) {
    if (reading.reader->shares_from)
        return true;
    if (reading.source->node->kind == NODE_DERIVED)
        return false;
    return map_get(relations_named_twice(reading.reader->model), reading.source->node->name) !=
           NULL;
}

bool is_bound_to_table(const Node *node) {
    static const char *const VIRTUAL[] = {"input__file__name",
                                          "block__offset__inside__file",
                                          "row__offset__inside__block",
                                          "raw__data__size",
                                          "row__id",
                                          "row__is__deleted",
                                          "_metadata",
                                          NULL};
    bool is_pattern =
        (node->flags & FLAG_QUOTED) &&
        (str_has(node->name, '*') || str_has(node->name, '+') || str_has(node->name, '['));
    return is_pattern || str_is_any(node->name, VIRTUAL);
}

static bool may_cover(const Node *node, const Source *source) {
    if (node->kind != NODE_STAR || star_counts_rows(node))
        return false;
    return !node->name.size || str_equal_nocase(node->name, source->name);
}

static bool passes_extra_columns_unseen(const Block *block) {
    if (block->is_aggregate || (block->select->flags & FLAG_DISTINCT) || !block->query ||
        block_query_clause(block, NODE_ORDER_BY))
        return false;
    Reading next = block_reading(block);
    return next.source && !reading_is_shared(next) && !reading_shows_all_columns(next);
}

bool reading_shows_all_columns(Reading reading) {
    const Block *reader = reading.reader;
    if (reading.source->renames || reader->is_reshaped || block_hides_text(reader))
        return true;
    const Node *root = block_root(reader);
    bool has_star_item = false;
    for (const Node *node = root; node;) {
        bool is_other_query = node->kind == NODE_WITH || node->kind == NODE_SUBQUERY;
        if (may_cover(node, reading.source)) {
            if (node->first || node->parent->kind != NODE_ITEM)
                return true;
            has_star_item = true;
        }
        node = is_other_query ? node_skip(root, node) : node_step(root, node);
    }
    return has_star_item && !passes_extra_columns_unseen(reader);
}

/* A clause that is a template hole is most often a WHERE. */
static bool may_filter(const Block *block) {
    return block->where || block->having || block->sources.count > 1 ||
           node_child(block->select, NODE_CLAUSE) || node_child(block->from, NODE_CLAUSE);
}

bool block_may_be_filtered(const Block *block) {
    for (const Node *node = block->select->parent; node; node = node->parent) {
        const Block *around = node->kind == NODE_SELECT ? block_of(node) : NULL;
        if (node->kind == NODE_CTE || node->kind == NODE_CREATE_VIEW ||
            (node->kind == NODE_MULTI_INSERT && !block->shares_from) ||
            (around && may_filter(around)))
            return true;
    }
    return block->model->script->may_become_view;
}

static bool has_hole_as_condition(const Node *condition) {
    if (condition->kind != NODE_AND)
        return condition->kind == NODE_HOLE;
    NODE_EACH(term, condition)
        if (has_hole_as_condition(term))
            return true;
    return false;
}

/* A `?` or `%s` takes its value by its position. */
static bool pins_text(const Statement *statement, const Mark *mark) {
    static const char *const positional[] = {"?", "%s", "%d", "{}", NULL};
    return mark->kind == MARK_HOLE &&
           str_is_any(str_slice(statement->text, mark->span), positional);
}

bool has_open_ended_expression(const Node *root) {
    for (const Node *node = root; node;) {
        if (node->kind == NODE_SPECIAL && !node->name.size && node_child(node, NODE_HOLE))
            return true;
        bool enters = (node->holds & HOLDS_HOLE) && node->kind != NODE_SUBQUERY;
        node = enters ? node_step(root, node) : node_skip(root, node);
    }
    return false;
}

bool block_hides_text(const Block *block) {
    const Statement *statement = block->model->statement;
    if (node_child(block->select, NODE_CLAUSE) || node_child(block->from, NODE_CLAUSE) ||
        node_child(block->query, NODE_CLAUSE) || has_open_ended_expression(block->select))
        return true;
    Span span = {block->select->span.start, block_root(block)->span.end};
    if (statement_has_control(statement, span))
        return true;
    Marks marks = statement_marks(statement, block->select->span);
    LIST_EACH(mark, marks)
        if (pins_text(statement, mark))
            return true;
    NODE_EACH(item, block->items)
        if (item->first && item->first->kind == NODE_HOLE)
            return true;
    NODE_EACH(key, block->group_by)
        if (key->kind == NODE_HOLE)
            return true;
    return block->where && has_hole_as_condition(block->where->first);
}

const Node *expression_select_alias(const Block *block, const Node *expression) {
    NodeList columns = {0};
    expression_columns(block, expression, &columns);
    LIST_EACH(column, columns)
        if (may_mean_alias(block, *column))
            return *column;
    return NULL;
}
