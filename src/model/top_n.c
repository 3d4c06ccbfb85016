#include "model/top_n.h"

#include "model/functions.h"
#include "model/reading.h"

/* Named windows may build on each other, and a wrong script may make that a circle. */
enum { MAX_WINDOW_CHAIN = 8 };

bool is_ranking_call(const Node *node) {
    static const char *const names[] = {"row_number", "rank", "dense_rank", NULL};
    return node->kind == NODE_CALL && (node->holds & HOLDS_WINDOW) &&
           str_is_any(node->name, names) && node_child(node, NODE_WINDOW);
}

static const Node *named_window(const Block *block, Str name) {
    const Node *own = node_child(block->select, NODE_WINDOWS);
    NODE_EACH(definition, own ? own : block_query_clause(block, NODE_WINDOWS))
        if (str_equal_nocase(definition->name, name))
            return node_child(definition, NODE_WINDOW);
    return NULL;
}

const Node *window_clause(const Block *block, const Node *call, NodeKind kind) {
    const Node *window = node_child(call, NODE_WINDOW);
    for (int step = 0; window && step < MAX_WINDOW_CHAIN; step++) {
        const Node *clause = node_child(window, kind);
        if (clause || !window->name.size)
            return clause;
        window = named_window(block, window->name);
    }
    return NULL;
}

NodeList window_keys(const Block *block, const Node *call) {
    NodeList keys = {0};
    const Node *partition = window_clause(block, call, NODE_PARTITION_BY);
    NODE_EACH(key, partition)
        if ((key->holds & HOLDS_HOLE) || !expression_is_constant(block, key))
            LIST_ADD(block->model->arena, &keys, key);
    return keys;
}

static bool read_bound(const Node *bound, bool is_strict, TopN *top) {
    *top = (TopN){.bound = node_unwrap(bound), .is_strict = is_strict, .limit = COUNT_UNKNOWN};
    if (top->bound->kind == NODE_HOLE)
        return true;
    if (top->bound->kind != NODE_NUMBER || !str_to_int(top->bound->name, &top->limit) ||
        top->limit < 1)
        return false;
    top->limit -= is_strict;
    return true;
}

static bool read_highest(const Node *values, TopN *top) {
    *top = (TopN){0};
    for (const Node *value = values; value; value = value->next) {
        TopN one;
        if (!read_bound(value, false, &one) || one.limit == COUNT_UNKNOWN)
            return false;
        if (one.limit > top->limit)
            *top = one;
    }
    return top->bound != NULL;
}

static const Node *compared_operand(const Node *comparison, TopN *top) {
    const Node *left = comparison->first, *right = left->next;
    Operator op = comparison->op;
    if ((op == OP_EQUAL || op == OP_LESS || op == OP_LESS_EQUAL) &&
        read_bound(right, op == OP_LESS, top))
        return left;
    if ((op == OP_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL) &&
        read_bound(left, op == OP_GREATER, top))
        return right;
    return NULL;
}

/* The operand on which the term puts an upper bound, or NULL. */
static const Node *bounded_operand(const Node *term, TopN *top) {
    if (term->flags & FLAG_NEGATED)
        return NULL;
    if (term->kind == NODE_BINARY)
        return compared_operand(term, top);
    if (term->kind == NODE_BETWEEN && read_bound(term->first->next->next, false, top))
        return term->first;
    if (term->kind == NODE_IN && read_highest(term->first->next, top))
        return term->first;
    return NULL;
}

/* With a source the operand is its column; without, a call or an alias of the reader's own. */
static Definition operand_definition(const Block *reader, const Source *source,
                                     const Node *operand) {
    if (source) {
        ColumnRef column = block_resolve(reader, operand);
        return column.is_column && !column.is_outer && column.source == source
                   ? column_definition(reader, operand)
                   : (Definition){0};
    }
    if (operand->kind == NODE_COLUMN && block_has_column(reader, operand->name) != ANSWER_YES) {
        const Node *item = block_item(reader, operand->name);
        operand = item ? item->first : operand;
    }
    return (Definition){block_of(reader->select), operand};
}

static bool find_in_condition(const Block *reader, const Source *source, const Node *condition,
                              TopN *top) {
    condition = node_unwrap(condition);
    if (condition->kind == NODE_AND) {
        NODE_EACH(term, condition)
            if (find_in_condition(reader, source, term, top))
                return true;
        return false;
    }
    const Node *operand = bounded_operand(condition, top);
    if (!operand)
        return false;
    Definition definition = operand_definition(reader, source, node_unwrap(operand));
    if (!definition.block)
        return false;
    top->term = condition;
    top->block = definition.block;
    top->call = node_unwrap(definition.expression);
    return is_ranking_call(top->call);
}

static bool find_in_clause(const Block *reader, const Source *source, const Node *clause,
                           TopN *top) {
    return clause && clause->first && find_in_condition(reader, source, clause->first, top);
}

/* The ON of a join that keeps none of the source's rows that fail it. */
static const Node *filtering_on(const Source *source) {
    if (!source->join)
        return NULL;
    JoinType type = source->join->op;
    bool filters =
        type == JOIN_INNER || type == JOIN_LEFT || type == JOIN_SEMI || type == JOIN_ANTI;
    return filters && source->join->first == source->node ? node_child(source->join, NODE_ON)
                                                          : NULL;
}

bool source_top_n(const Block *reader, const Source *source, TopN *top) {
    if (source->kind != SOURCE_QUERY || !source->query || !(source->query->holds & HOLDS_WINDOW))
        return false;
    return find_in_clause(reader, source, reader->where, top) ||
           find_in_clause(reader, source, filtering_on(source), top);
}

bool block_qualified_top_n(const Block *block, TopN *top) {
    return block->windows.count &&
           find_in_clause(block, NULL, node_child(block->select, NODE_QUALIFY), top);
}

bool block_top_n(const Block *block, TopN *top) {
    if (block_qualified_top_n(block, top))
        return true;
    Reading reading = block_reading(block);
    return reading.source && source_top_n(reading.reader, reading.source, top) &&
           top->block == block;
}

bool top_n_pushdown_may_lose_rows(const TopN *top) {
    return top->block->model->script->dialect == UNSKEW_HIVE &&
           !is_call_of(top->call, "row_number");
}
