#include "model/pinned.h"

#include "model/lineage.h"

/* Equalities may form a circle. */
enum { MOST_VISITS = 64 };

static bool is_pinned(const Block *block, const Node *expression, const Node *via, int *visits);

typedef struct {
    const Node *term;
    const Source *joined; /* whose ON holds it; NULL for the WHERE */
} Equality;

typedef LIST(Equality) Equalities;

static void file_under(Arena *arena, Map *by_name, const Node *operand, Equality equality) {
    operand = node_unwrap(operand);
    if (!node_is_name(operand))
        return;
    Equalities *list = map_get(by_name, operand->name);
    if (!list) {
        list = NEW(arena, Equalities);
        map_put(arena, by_name, operand->name, list);
    }
    if (!list->count || list->items[list->count - 1].term != equality.term)
        LIST_ADD(arena, list, equality);
}

static void file_equalities(Arena *arena, Map *by_name, const Node *clause, const Source *joined) {
    NodeList terms = {0};
    clause_terms(arena, clause, &terms);
    LIST_EACH(each, terms) {
        const Node *term = *each;
        bool is_equality =
            term->kind == NODE_IN ? node_child_count(term) == 2 : node_is_equality(term);
        if (is_equality && !(term->flags & FLAG_NEGATED))
            NODE_EACH(operand, term)
                file_under(arena, by_name, operand, (Equality){term, joined});
    }
}

/* Those of the WHERE and the ONs that have a column of this name on one side. */
static Equalities equalities_of(const Block *block, Str name) {
    Arena *arena = block->model->arena;
    Lineage *lineage = block_lineage(block);
    if (!lineage->equalities) {
        lineage->equalities = NEW(arena, Map);
        file_equalities(arena, lineage->equalities, block->where, NULL);
        LIST_EACH(source, block->sources)
            file_equalities(arena, lineage->equalities, node_child(source->join, NODE_ON), source);
    }
    const Equalities *list = map_get(lineage->equalities, name);
    return list ? *list : (Equalities){0};
}

static bool term_pins(const Block *block, const Node *term, const Node *column, int *visits) {
    const Node *left = term->first;
    const Node *other = expression_equal(block, left, column)         ? left->next
                        : expression_equal(block, left->next, column) ? left
                                                                      : NULL;
    return other && is_pinned(block, other, term, visits);
}

static bool is_column_pinned(const Block *block, const Node *column, const Node *via, int *visits) {
    if (++*visits > MOST_VISITS)
        return false;
    const Source *own = block_resolve(block, column).source;
    Equalities equalities = equalities_of(block, column->name);
    LIST_EACH(equality, equalities)
        if (equality->term != via && (!own || !equality->joined || equality->joined >= own) &&
            term_pins(block, equality->term, column, visits))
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
