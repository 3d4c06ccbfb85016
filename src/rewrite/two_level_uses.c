/* Walks what stays at the outer level, and finds each key and aggregate there (2). */
#include "model/distinct.h"
#include "model/settled.h"
#include "rewrite/two_level_plan.h"

typedef struct {
    Plan *plan;
    const Block *block;
    const Node *clause;
    const Node *item;
    Settled *settled;
} Place;

static bool visit(Place place, const Node *node);

static bool add_use(Place place, UseKind kind, const Node *node, Key *key, Aggregate *aggregate) {
    LIST_ADD(place.plan->arena, &place.plan->uses,
             (Use){.kind = kind,
                   .node = node,
                   .block = place.block,
                   .clause = place.clause,
                   .key = key,
                   .aggregate = aggregate});
    return true;
}

/* Hive and PostgreSQL show no aliases to the select list or to GROUP BY. */
static bool sees_aliases(Place place) {
    bool is_early = place.clause == place.block->items || place.clause == place.block->group_by;
    return !is_early || place.plan->script->dialect == UNSKEW_SPARK;
}

/* An expression that moves to the inner level must read no alias, as there are none there. */
static bool check_moves_cleanly(Place place, const Node *expression, bool is_key) {
    NodeList columns = {0};
    if (sees_aliases(place))
        expression_columns(place.block, expression, &columns);
    bool is_late = place.clause != place.block->items && place.clause != place.block->group_by;
    LIST_EACH(column, columns) {
        bool shadows = is_late && is_key && aliased_expression(place.block, *column);
        const Node *item = block_item(place.block, (*column)->name);
        bool is_defined_later = !is_late && item && item->span.end > (*column)->span.start;
        if (shadows || (may_mean_alias(place.block, *column) && !is_defined_later))
            return refuse(place.plan, "`%s` in `%s` may be an alias or a column; qualify it",
                          plan_excerpt(place.plan, *column), plan_excerpt(place.plan, expression));
    }
    return true;
}

static bool is_integer(const Node *node) {
    int64_t ignored;
    return node->kind == NODE_NUMBER && str_to_int(node->name, &ignored);
}

/* Whether a wider decimal with the same digits would do here: it is only stored in a table's
 * column, sorted or compared with an integer. */
static bool hides_type(Place place, const Node *node) {
    const Node *around = node_enclosing(node);
    const Node *other = around->first->next;
    if (is_call_of(around, "coalesce") || is_call_of(around, "nvl"))
        return other && !other->next && is_integer(other) && hides_type(place, around);
    if (around->kind == NODE_BINARY)
        return around->op >= OP_EQUAL && around->op <= OP_GREATER_EQUAL && is_integer(other);
    const Node *owner = place.block->query ? place.block->query->parent : NULL;
    bool is_stored = owner && owner->kind == NODE_INSERT && node_child(owner, NODE_TABLE);
    return around->kind == NODE_SORT_KEY || (around->kind == NODE_ITEM && is_stored);
}

static bool add_aggregate(Place place, const Node *node, const Node *call) {
    Plan *plan = place.plan;
    if (!check_moves_cleanly(place, call, false))
        return false;
    Aggregate *aggregate = expression_map_get(&plan->aggregates_by_node, plan->block, node);
    if (!aggregate) {
        aggregate = NEW(plan->arena, Aggregate);
        *aggregate = (Aggregate){.call = call,
                                 .node = node,
                                 .block = place.block,
                                 .traits = aggregate_traits(plan->script, call->name),
                                 .arguments = call_arguments(plan->arena, call)};
        LIST_ADD(plan->arena, &plan->aggregates, aggregate);
        expression_map_add(&plan->aggregates_by_node, plan->block, node, aggregate);
    }
    if (place.item && (!aggregate->alias.size || node_enclosing(node) == place.item))
        aggregate->alias = item_name(place.item);
    aggregate->type_shows |= !hides_type(place, node);
    return add_use(place, USE_AGGREGATE, node, NULL, aggregate);
}

static Key *find_key(Place place, const Node *node) {
    return expression_map_get(&place.plan->keys_by_expression, place.plan->block, node);
}

static bool holds_known_aggregate(Place place, const Node *root) {
    for (const Node *node = root->first; node; node = node_step(root, node))
        if (node->kind == NODE_CALL &&
            function_kind(place.plan->script, node->name) == FUNCTION_AGGREGATE)
            return true;
    return false;
}

/* A column that is no key can only be read by an aggregate. Another unknown function around the
 * column might be that aggregate, so this does not look inside one. */
static bool reads_ungrouped_column(Place place, const Node *node) {
    if (find_key(place, node) || node->kind == NODE_SUBQUERY)
        return false;
    ColumnRef ref = block_resolve(place.block, node);
    if (ref.is_column)
        return !ref.is_outer && !(sees_aliases(place) && block_item(place.block, ref.name));
    if (node->kind == NODE_CALL &&
        function_kind(place.plan->script, node->name) == FUNCTION_UNKNOWN)
        return false;
    NODE_EACH(child, node)
        if (reads_ungrouped_column(place, child))
            return true;
    return false;
}

static bool visit_children(Place place, const Node *node) {
    NODE_EACH(child, node)
        if (!visit(place, child))
            return false;
    return true;
}

static bool visit_unknown_call(Place place, const Node *call) {
    if (holds_known_aggregate(place, call) || is_settled_scalar(place.settled, call))
        return visit_children(place, call);
    NODE_EACH(argument, call)
        if (reads_ungrouped_column(place, argument))
            return add_aggregate(place, call, call);
    return refuse(place.plan,
                  "%.*s() may be an aggregate; list it under \"scalar-functions\" or "
                  "\"aggregate-functions\" in unskew.json",
                  STR_ARG(call->name));
}

static bool visit_call(Place place, const Node *call) {
    Plan *plan = place.plan;
    const Node *set = plan->salt.text.size ? NULL : counted_set(call);
    if (set && !counted_set_refusal(place.block, set))
        return add_aggregate(place, call, set);
    if (node_child(call, NODE_WINDOW))
        return visit_children(place, call);
    if (plan->sets.count && is_call_of(call, "grouping_id"))
        return add_use(place, USE_GROUPING_ID, call, NULL, NULL);
    if (plan->sets.count && is_call_of(call, "grouping")) {
        NODE_EACH(argument, call)
            if (!find_key(place, argument))
                return refuse(plan, "`%s` names no key", plan_excerpt(plan, call));
        return add_use(place, USE_GROUPING_CALL, call, NULL, NULL);
    }
    FunctionKind kind = function_kind(plan->script, call->name);
    if (kind == FUNCTION_AGGREGATE || call->flags & FLAG_DISTINCT)
        return add_aggregate(place, call, call);
    return kind == FUNCTION_UNKNOWN ? visit_unknown_call(place, call) : visit_children(place, call);
}

static bool refuse_ungrouped(Place place, const Node *column) {
    const Block *block = place.block;
    if (!block->group_by && block_root(block)->holds & HOLDS_HOLE)
        return refuse(place.plan, "a template variable may hide the GROUP BY");
    return refuse(place.plan, "`%s` is neither a key nor inside an aggregate",
                  plan_excerpt(place.plan, column));
}

/* A subquery may read the block's keys, by names that the outer level has to keep or replace. */
static bool visit_subquery(Place place, const Node *node, const Block *inside, bool in_aggregate) {
    inside = node->kind == NODE_SELECT ? block_of(node) : inside;
    ColumnRef ref =
        inside && node->kind != NODE_PARENS ? block_resolve(inside, node) : (ColumnRef){0};
    if (ref.is_column) {
        const Block *block = place.block;
        bool is_ours =
            ref.is_outer && (!ref.source || block_source(block, ref.source->name) == ref.source);
        if (!is_ours)
            return true;
        Key *key = find_key(place, node);
        if (!key || in_aggregate)
            return refuse_ungrouped(place, node);
        add_use(place, USE_KEY, node, key, NULL);
        place.plan->uses.items[place.plan->uses.count - 1].needs_qualifier = true;
        return true;
    }
    in_aggregate |= node->kind == NODE_CALL &&
                    function_kind(place.plan->script, node->name) == FUNCTION_AGGREGATE;
    NODE_EACH(child, node)
        if (!visit_subquery(place, child, inside, in_aggregate))
            return false;
    return true;
}

static bool visit_column(Place place, const Node *column, ColumnRef ref) {
    Plan *plan = place.plan;
    bool is_bare = column->kind == NODE_COLUMN;
    if (is_bare && str_is(column->name, "grouping__id"))
        return !plan->sets.count || add_use(place, USE_GROUPING_ID, column, NULL, NULL);
    bool is_made_up =
        place.clause->parent == place.block->query && str_starts_with_nocase(ref.name, STR("_c"));
    if (is_bare && sees_aliases(place) && (block_item(place.block, ref.name) || is_made_up)) {
        bool is_sorted_on = node_enclosing(column)->kind == NODE_SORT_KEY;
        if (!is_sorted_on)
            map_put(plan->arena, &plan->outer_names, ref.name, plan);
        return true;
    }
    return ref.is_outer || refuse_ungrouped(place, column);
}

/* Whether a name that is an alias, and may be a key, could mean the other at the outer level. */
static bool may_change_meaning(Place place, const Node *column, const Key *key) {
    if (key && is_one_of_several(place.plan) && aliased_expression(place.block, column))
        return true;
    if (alias_may_win_by_ambiguity(place.block, column))
        LIST_EACH(other, place.plan->group_keys)
            if (str_equal_nocase(block_resolve(place.block, (*other)->expression).name,
                                 column->name))
                return true;
    return false;
}

static bool visit(Place place, const Node *node) {
    Plan *plan = place.plan;
    if (node->kind == NODE_PARENS)
        return visit(place, node->first);
    Key *key = find_key(place, node);
    ColumnRef ref = block_resolve(place.block, node);
    /* After the select list a name may mean an alias, and means the same at the outer level. */
    bool may_be_alias = node->kind == NODE_COLUMN && place.clause != place.block->items &&
                        place.clause != place.block->group_by &&
                        block_item(place.block, node->name);
    if (may_be_alias && may_change_meaning(place, node, key))
        return refuse(plan, "`%s` may be an alias or a column; qualify it",
                      plan_excerpt(plan, node));
    if (key && !may_be_alias)
        return (ref.is_column || check_moves_cleanly(place, node, true)) &&
               add_use(place, USE_KEY, node, key, NULL);
    if (ref.is_column)
        return visit_column(place, node, ref);
    switch (node->kind) {
    case NODE_CALL:
        return visit_call(place, node);
    case NODE_SUBQUERY:
        return visit_subquery(place, node, NULL, false);
    case NODE_STAR:
        return refuse(plan, "`*` would show the inner level's columns; name the columns");
    case NODE_HOLE:
    case NODE_CLAUSE:
        if (node->holds & HOLDS_HOLE && !node->first && !is_settled_value(place.settled, node))
            return refuse(plan, "`%s` may hide a key or an aggregate", plan_excerpt(plan, node));
        return visit_children(place, node);
    case NODE_ITEM:
        place.item = node;
        return visit(place, node->first);
    default:
        return visit_children(place, node);
    }
}

/* Positions stay as they are, since the select list keeps its order. */
static bool visit_group_by(Place place, const Node *node) {
    NODE_EACH(entry, node) {
        const Node *meant = grouping_key(place.block, entry);
        Key *key = node_unwrap(entry)->kind == NODE_NUMBER ? NULL : find_key(place, meant);
        bool is_list = entry->kind == NODE_ROW || entry->kind == NODE_ROLLUP ||
                       entry->kind == NODE_CUBE || entry->kind == NODE_GROUPING_SETS;
        if (key && !(check_moves_cleanly(place, meant, true) &&
                     add_use(place, USE_KEY, node_unwrap(entry), key, NULL)))
            return false;
        if (!key && is_list && !visit_group_by(place, entry))
            return false;
    }
    return true;
}

static bool is_input_clause(const Block *block, const Node *clause) {
    return clause == block->from || clause == block->where || clause->kind == NODE_HINT ||
           (clause->kind == NODE_CLAUSE && clause->holds & HOLDS_HOLE);
}

bool collect_uses(Plan *plan) {
    const Block *block = plan->block;
    Place place = {.plan = plan, .block = block, .settled = &(Settled){.block = block}};
    NODE_EACH(clause, block->select) {
        place.clause = clause;
        if (clause == block->group_by ? !plan->sets.count && !visit_group_by(place, clause)
                                      : !is_input_clause(block, clause) && !visit(place, clause))
            return false;
    }
    for (place.clause = block->query ? block->select->next : NULL; place.clause;
         place.clause = place.clause->next)
        if (place.clause->kind != NODE_LIMIT && place.clause->kind != NODE_CLAUSE &&
            !visit(place, place.clause))
            return false;
    return true;
}
