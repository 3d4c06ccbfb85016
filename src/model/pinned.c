#include "model/pinned.h"

/* Equalities may form a circle. */
enum { MOST_VISITS = 64 };

static bool is_pinned(const Block *block, const Node *expression, const Node *via, int *visits);

static bool term_pins(const Block *block, const Node *term, const Node *column, int *visits) {
    bool is_equality = term->kind == NODE_IN ? node_child_count(term) == 2 : node_is_equality(term);
    if (!is_equality || term->flags & FLAG_NEGATED)
        return false;
    const Node *left = term->first;
    const Node *other = expression_equal(block, left, column)         ? left->next
                        : expression_equal(block, left->next, column) ? left
                                                                      : NULL;
    return other && is_pinned(block, other, term, visits);
}

static bool clause_pins(const Block *block, const Node *clause, const Node *column, const Node *via,
                        int *visits) {
    NodeList terms = {0};
    clause_terms(block->model->arena, clause, &terms);
    LIST_EACH(term, terms)
        if (*term != via && term_pins(block, *term, column, visits))
            return true;
    return false;
}

static bool is_column_pinned(const Block *block, const Node *column, const Node *via, int *visits) {
    if (++*visits > MOST_VISITS)
        return false;
    if (clause_pins(block, block->where, column, via, visits))
        return true;
    const Source *own = block_resolve(block, column).source;
    LIST_EACH(source, block->sources)
        if ((!own || source >= own) &&
            clause_pins(block, node_child(source->join, NODE_ON), column, via, visits))
            return true;
    Definition definition = column_definition(block, column);
    return definition.block && is_pinned(definition.block, definition.expression, NULL, visits);
}

/* `via` is the equality that led here. */
static bool is_pinned(const Block *block, const Node *expression, const Node *via, int *visits) {
    NodeList columns = {0};
    expression_columns(block, expression, &columns);
    LIST_EACH(column, columns)
        if (!is_column_pinned(block, *column, via, visits))
            return false;
    return columns.count || expression_is_constant(block, expression) ||
           expression->holds & HOLDS_HOLE;
}

bool expression_is_pinned(const Block *block, const Node *expression) {
    return is_pinned(block, expression, NULL, &(int){0});
}

const Node *pinned_subtotal_key(const Block *block) {
    Grouping grouping = block->group_by ? block_grouping(block) : (Grouping){0};
    if (!grouping.has_sets)
        return NULL;
    KeySets sets = grouping_sets(block, grouping);
    uint64_t in_every_set = sets.count ? UINT64_MAX : 0;
    LIST_EACH(set, sets)
        in_every_set &= *set;
    for (size_t i = 0; i < grouping.keys.count && i < 64; i++)
        if (!(in_every_set >> i & 1) && expression_is_pinned(block, grouping.keys.items[i]))
            return grouping.keys.items[i];
    return NULL;
}
