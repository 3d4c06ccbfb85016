#include "model/join.h"

/* The sources that an expression reads, as a range of positions in the FROM. */
typedef struct {
    size_t first, last;
    bool has_known, has_unknown;
} Reach;

typedef struct {
    const Block *block;
    Arena *arena;
    Join *joins;       /* by the position of the right side */
    size_t *padded_at; /* for each source, the first join that pads it; 0 for none */
} Finder;

/* False if the expression cannot be one side of a key. */
static bool find_reach(const Block *block, const Node *expression, Reach *reach) {
    if (!(expression->holds & HOLDS_COLUMN) || expression->holds & HOLDS_QUERY)
        return false;
    NodeList columns = {0};
    expression_columns(block, expression, &columns);
    *reach = (Reach){.first = SIZE_MAX};
    LIST_EACH(column, columns) {
        ColumnRef ref = block_resolve(block, *column);
        if (ref.is_outer)
            return false;
        reach->has_unknown |= !ref.source;
        if (!ref.source)
            continue;
        size_t position = (size_t)(ref.source - block->sources.items);
        reach->has_known = true;
        reach->first = position < reach->first ? position : reach->first;
        reach->last = position > reach->last ? position : reach->last;
    }
    return columns.count;
}

static KeyPart key_part(const Finder *finder, const Node *expression, Reach reach, size_t at) {
    KeyPart part = {.expression = expression};
    if (!reach.has_unknown && reach.first == reach.last) {
        size_t padded_at = finder->padded_at[reach.first];
        part.source = &finder->block->sources.items[reach.first];
        part.is_padded = padded_at && padded_at < at;
    }
    return part;
}

static bool fits_sides(Reach left, Reach right, size_t at) {
    return (!left.has_known || left.last < at) &&
           (!right.has_known || (right.first == at && right.last == at));
}

/* `at` is the join whose ON holds the term, or 0 for the WHERE. */
static void add_equality(const Finder *finder, const Node *term, size_t at) {
    Reach reach[2];
    if (!node_is_equality(term) || term->flags & FLAG_NEGATED ||
        !find_reach(finder->block, term->first, &reach[0]) ||
        !find_reach(finder->block, term->first->next, &reach[1]))
        return;
    JoinKey key = {.term = term, .is_null_safe = term->op != OP_EQUAL, .is_in_where = !at};
    if (key.is_in_where) {
        at = reach[0].last > reach[1].last ? reach[0].last : reach[1].last;
        if (reach[0].has_unknown || reach[1].has_unknown || finder->joins[at].type != JOIN_INNER)
            return;
    }
    const Node *operands[] = {term->first, term->first->next};
    size_t left = fits_sides(reach[0], reach[1], at) ? 0 : 1;
    if (!finder->joins[at].node || !fits_sides(reach[left], reach[!left], at))
        return;
    key.parts[SIDE_LEFT] = key_part(finder, operands[left], reach[left], at);
    key.parts[SIDE_RIGHT] = key_part(finder, operands[!left], reach[!left], at);
    LIST_ADD(finder->arena, &finder->joins[at].keys, key);
}

static void add_equalities(const Finder *finder, const Node *clause, size_t at) {
    NodeList terms = {0};
    clause_terms(finder->arena, clause, &terms);
    LIST_EACH(term, terms)
        add_equality(finder, node_unwrap(*term), at);
}

/* The position of the source on the left that a name in USING means, or `at` if that is unclear. */
static size_t using_owner(const Finder *finder, Str name, size_t at) {
    size_t owner = at;
    size_t candidates = 0;
    for (size_t i = 0; i < at; i++) {
        Answer answer = source_has_column(finder->block, &finder->block->sources.items[i], name);
        if (answer == ANSWER_YES)
            return i;
        if (answer == ANSWER_UNKNOWN && !candidates++)
            owner = i;
    }
    return candidates == 1 ? owner : at;
}

/* `owner` is NULL if it is unclear. */
static KeyPart using_part(const Finder *finder, const Node *name, const Source *owner, size_t at) {
    Node *column = NEW(finder->arena, Node);
    *column = (Node){.kind = NODE_COLUMN, .holds = HOLDS_COLUMN, .span = name->span};
    column->name = name->name;
    column->parent = name->parent;
    if (!owner || !owner->name.size)
        return (KeyPart){.expression = column};
    Node *field = NEW(finder->arena, Node);
    *field = *column;
    field->kind = NODE_FIELD;
    field->first = column;
    column->name = owner->name;
    column->parent = field;
    size_t position = (size_t)(owner - finder->block->sources.items);
    return key_part(finder, field, (Reach){position, position, true, false}, at);
}

static void add_using(const Finder *finder, const Node *using, size_t at) {
    const Source *sources = finder->block->sources.items;
    NODE_EACH(name, using) {
        size_t owner = using_owner(finder, name->name, at);
        JoinKey key = {.term = name};
        key.parts[SIDE_LEFT] = using_part(finder, name, owner < at ? &sources[owner] : NULL, at);
        key.parts[SIDE_RIGHT] = using_part(finder, name, &sources[at], at);
        LIST_ADD(finder->arena, &finder->joins[at].keys, key);
    }
}

/* Brackets around the first few joins change nothing. */
static bool has_nested_joins(const Node *from) {
    NODE_EACH(child, from)
        if (child->kind == NODE_JOIN && child->first->kind == NODE_JOINED)
            return true;
    return from->first->kind == NODE_JOINED && has_nested_joins(from->first);
}

static void list_joins(const Finder *finder) {
    const Block *block = finder->block;
    bool is_bracketed = has_nested_joins(block->from);
    const Source *anchor = block->sources.items;
    size_t unpadded = 0;
    for (size_t at = 1; at < block->sources.count; at++) {
        const Source *source = &block->sources.items[at];
        if (!source->join)
            continue;
        JoinType type = source->join->op;
        bool is_inner = type == JOIN_COMMA || type == JOIN_CROSS;
        finder->joins[at] = (Join){block,  source->join, is_inner ? JOIN_INNER : type,
                                   source, anchor,       .is_bracketed = is_bracketed};
        if (type == JOIN_LEFT || type == JOIN_FULL)
            finder->padded_at[at] = at;
        for (; (type == JOIN_RIGHT || type == JOIN_FULL) && unpadded < at; unpadded++)
            if (!finder->padded_at[unpadded])
                finder->padded_at[unpadded] = at;
        /* On Spark an ON does not see past a comma. */
        if (type == JOIN_RIGHT || type == JOIN_COMMA)
            anchor = source;
    }
}

static bool is_later_branch(const Block *block) {
    return block->shares_from && !span_contains(block->from->next->span, block->select->span);
}

Joins block_joins(const Block *block) {
    Joins joins = {0};
    size_t count = block->sources.count;
    if (count < 2 || !block->from || block->is_reshaped || is_later_branch(block))
        return joins;
    Arena *arena = block->model->arena;
    Finder finder = {block, arena, NEW_ARRAY(arena, Join, count), NEW_ARRAY(arena, size_t, count)};
    list_joins(&finder);
    for (size_t at = 1; at < count; at++) {
        add_equalities(&finder, node_child(finder.joins[at].node, NODE_ON), at);
        add_using(&finder, node_child(finder.joins[at].node, NODE_USING), at);
    }
    if (!block->shares_from)
        add_equalities(&finder, block->where, 0);
    joins.items = finder.joins;
    for (size_t at = 1; at < count; at++)
        if (finder.joins[at].keys.count && finder.joins[at].type != JOIN_OTHER)
            joins.items[joins.count++] = finder.joins[at];
    joins.capacity = count;
    return joins;
}

bool join_preserves(const Join *join, Side side) {
    if (join->type == JOIN_INNER || join->type == JOIN_FULL)
        return join->type == JOIN_FULL;
    return (join->type == JOIN_RIGHT) == (side == SIDE_RIGHT);
}

const Source *join_row_source(const Join *join, const JoinKey *key, Side side) {
    const KeyPart *part = &key->parts[side];
    if (side == SIDE_RIGHT)
        return join->right;
    bool has_own_rows =
        part->source && !part->is_padded && part->source->kind != SOURCE_LATERAL_VIEW;
    return has_own_rows ? part->source : join->anchor;
}

const char *key_part_text(const Join *join, const JoinKey *key, Side side) {
    const Model *model = join->block->model;
    const KeyPart *part = &key->parts[side];
    const char *text = node_excerpt(model, part->expression);
    if (key->term->kind != NODE_NAME || !part->source)
        return text;
    return str_format(model->arena, "%.*s.%s", STR_ARG(part->source->name), text).data;
}
