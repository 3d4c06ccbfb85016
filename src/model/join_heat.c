/* Which values of a join's keys are hot, and whether something spreads them already. */
#include "model/functions.h"
#include "model/join_plan.h"

enum { MOST_DEFINITION_STEPS = 8 };

/* The expression, or what it is computed from if it is a column of a subquery. */
static const Node *defining_expression(const Block *block, const Node *expression) {
    for (int step = 0; step < MOST_DEFINITION_STEPS; step++) {
        Definition definition = column_definition(block, expression);
        if (!definition.block)
            break;
        block = definition.block;
        expression = definition.expression;
    }
    return node_unwrap(expression);
}

static bool holds_salt(const Node *expression) {
    static const char *const HASHES[] = {"hash", "xxhash64", "crc32", NULL};
    for (const Node *node = expression; node; node = node_step(expression, node))
        if (node->kind == NODE_CALL &&
            (str_is_any(node->name, HASHES) || function_is_random(node->name)))
            return true;
    return false;
}

static bool is_null_choice(const Node *expression) {
    if (!is_call_of(expression, "if") || !expression->first)
        return false;
    const Node *test = node_unwrap(expression->first);
    while (test->kind == NODE_OR || (test->kind == NODE_BINARY && test->op == OP_NULL_SAFE_EQUAL))
        test = node_unwrap(test->first);
    return test->kind == NODE_IS && str_is(test->name, "null");
}

Spread join_spread(const Join *join) {
    Spread spread = SPREAD_NOTHING;
    LIST_EACH(key, join->keys) {
        const Node *left = defining_expression(join->block, key->parts[SIDE_LEFT].expression);
        const Node *right = defining_expression(join->block, key->parts[SIDE_RIGHT].expression);
        if (!holds_salt(left) && !holds_salt(right))
            continue;
        if (!is_null_choice(left) || !is_null_choice(right))
            return SPREAD_VALUES;
        spread = SPREAD_NULLS;
    }
    return spread;
}

static KeyHeat key_heat(Arena *arena, const JoinKey *key, HotValues hot) {
    KeyHeat heat = {.key = key};
    LIST_EACH(value, hot) {
        HotValues *list = value->value.is_null && !key->is_null_safe ? &heat.nulls : &heat.matching;
        LIST_ADD(arena, list, *value);
    }
    return heat;
}

KeyHeat join_heat(const Join *join, Side side, HeatKind kind) {
    const Block *block = join->block;
    KeyHeat hottest = {0};
    double most = -1;
    LIST_EACH(key, join->keys) {
        Facts facts = join_input_facts(block, key->parts[side].expression);
        if (!facts.hot.count && facts.distinct >= MANY_DISTINCT_VALUES)
            return (KeyHeat){0};
        KeyHeat heat = key_heat(block->model->arena, key, facts.hot);
        HotValues wanted = kind == HEAT_OF_NULLS ? heat.nulls : heat.matching;
        if (wanted.count && wanted.items->share > most) {
            hottest = heat;
            most = wanted.items->share;
        }
    }
    return hottest;
}

bool join_assumes_skew(const Join *join, Side side) {
    const Source *source = join_row_source(join, join->keys.items, side);
    return join->block->model->script->options->assume_skew &&
           !source_volume(join->block, source).is_collapsed;
}

/* Whether the last term of the block's WHERE reads the column. */
static bool last_filter_reads(const Block *block, Str column) {
    if (!block->where)
        return false;
    const Node *term = block->where->first;
    if (term->kind == NODE_AND)
        for (term = term->first; term->next;)
            term = term->next;
    if (term->kind == NODE_IS && term->flags & FLAG_NEGATED)
        return false;
    for (const Node *node = term; node; node = node_step(term, node))
        if (node_is_name(node) && str_equal_nocase(node->name, column))
            return true;
    return false;
}

static bool has_same_sources(const Block *a, const Block *b) {
    for (size_t i = 0; i < a->sources.count && i < b->sources.count; i++)
        if (!str_equal_nocase(a->sources.items[i].name, b->sources.items[i].name))
            return false;
    return a->sources.count == b->sources.count;
}

static bool both_filter_on(const Block *a, const Block *b, const Node *column) {
    return last_filter_reads(a, column->name) && last_filter_reads(b, column->name);
}

bool join_is_split(const Join *join) {
    const Node *parent = join->block->select->parent;
    if (parent->kind != NODE_SET_OPERATION || parent->op != SET_UNION ||
        parent->first->next->next || parent->first->kind != NODE_SELECT ||
        parent->first->next->kind != NODE_SELECT)
        return false;
    const Block *first = block_of(parent->first);
    const Block *second = block_of(parent->first->next);
    NodeList columns = {0};
    LIST_EACH(key, join->keys) {
        expression_columns(join->block, key->parts[SIDE_LEFT].expression, &columns);
        expression_columns(join->block, key->parts[SIDE_RIGHT].expression, &columns);
    }
    LIST_EACH(column, columns)
        if (both_filter_on(first, second, *column))
            return has_same_sources(first, second);
    return false;
}
