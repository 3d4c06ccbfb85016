/* The preconditions that concern the block as a whole. */
#include "model/hints.h"
#include "model/pinned.h"
#include "rewrite/two_level_plan.h"

/* (1) */
static bool check_clauses(Plan *plan, const Block *block) {
    if (!block->from)
        return refuse(plan, "it reads no table");
    bool is_from_first = block->from->span.start < block->items->span.start;
    bool is_past_input = false;
    NODE_EACH(clause, block->select) {
        is_past_input |= clause->kind == NODE_GROUP_BY || clause->kind == NODE_HAVING;
        if (clause->kind == NODE_LATERAL_VIEW)
            return refuse(plan, "the branch has a LATERAL VIEW of its own");
        bool is_before_from = clause->span.start < block->from->span.start;
        if (clause->kind == NODE_CLAUSE && clause->holds & HOLDS_HOLE &&
            (is_past_input || is_from_first || is_before_from))
            return refuse(plan, "`%s` may hide a key or an aggregate", plan_excerpt(plan, clause));
        if (clause->kind == NODE_HINT && hint_placement(clause) == HINT_MIXED)
            return refuse(plan, "one hint names both a join and the output's partitions; write "
                                "them as two hints");
    }
    return true;
}

static bool is_correlated(const Block *block, const Node *clause, bool when_unsure) {
    NodeList columns = {0};
    expression_columns(block, clause, &columns);
    LIST_EACH(column, columns) {
        bool is_unsure = (*column)->kind == NODE_COLUMN &&
                         block_has_column(block, (*column)->name) == ANSWER_UNKNOWN;
        if (block_resolve(block, *column).is_outer || (is_unsure && when_unsure))
            return true;
    }
    return false;
}

static bool is_scalar_subquery(const Block *block) {
    const Node *subquery = block->query ? block->query->parent : NULL;
    if (!subquery || subquery->kind != NODE_SUBQUERY || block->group_by)
        return false;
    NodeKind place = subquery->parent->kind;
    return place != NODE_EXISTS && place != NODE_IN && place != NODE_DERIVED && place != NODE_CTE;
}

/* (5) PostgreSQL sees an outer column from any depth, Spark in a scalar subquery, Hive nowhere. */
static bool check_correlation(Plan *plan) {
    const Block *block = plan->block;
    UnskewDialect dialect = plan->script->dialect;
    if (!block->outer)
        return true;
    LIST_EACH(call, block->aggregates)
        if (is_correlated(block, *call, false))
            return refuse(plan, "`%s` reads the enclosing query", plan_excerpt(plan, *call));
    if (dialect == UNSKEW_POSTGRES || (dialect == UNSKEW_SPARK && is_scalar_subquery(block)))
        return true;
    if (is_correlated(block, block->where, false) || is_correlated(block, block->from, false))
        return refuse(plan, "the engine cannot follow its correlation into a second level");
    if (is_correlated(block, block->where, true))
        return refuse(plan, "its WHERE may read the enclosing query; qualify the columns there, "
                            "or give the table's with --schema");
    return true;
}

/* (6) */
static bool check_sets(Plan *plan) {
    const Block *block = plan->block;
    plan->sets = grouping_sets(block, plan->grouping);
    if (!plan->sets.count)
        return refuse(plan, "it has too many grouping sets to write out");
    if (!plan->grouping.keys.count)
        return refuse(plan, "its grouping sets have no key");
    LIST_EACH(key, plan->grouping.keys)
        if (expression_is_constant(block, *key))
            return refuse(plan, "the constant `%s` is a key of its grouping sets",
                          plan_excerpt(plan, *key));
    for (const Node *node = block->group_by; node; node = node_step(block->group_by, node))
        if (node->kind == NODE_NUMBER && node->parent == block->group_by &&
            plan->script->dialect == UNSKEW_HIVE)
            return refuse(plan, "Hive may read `%s` as a position or as a constant; name the key",
                          plan_excerpt(plan, node));
    Map seen = {0};
    LIST_EACH(set, plan->sets) {
        Str text = str_format(plan->arena, "%llx", (unsigned long long)*set);
        if (map_get(&seen, text))
            return refuse(
                plan, "a grouping set is listed twice, and engines disagree on what that gives");
        map_put(plan->arena, &seen, text, set);
        plan->has_empty_set |= !*set;
    }
    if (plan->script->dialect == UNSKEW_HIVE && plan->sets.count == 1)
        return refuse(
            plan,
            "Hive's optimizer gives up on the id of a lone grouping set; write a plain GROUP BY");
    /* Only these give the total's row when there is no input. */
    plan->has_empty_set &=
        plan->script->dialect != UNSKEW_SPARK &&
        !(plan->script->dialect == UNSKEW_HIVE && script_engine_before(plan->script, 3, 0));
    return true;
}

static bool add_group_keys(Plan *plan) {
    const Block *block = plan->block;
    LIST_EACH(expression, plan->grouping.keys) {
        /* A constant stays behind at the outer level. In the inner one a number is a position. */
        if (expression_is_constant(block, *expression) && !((*expression)->holds & HOLDS_HOLE))
            continue;
        if ((*expression)->holds & HOLDS_QUERY)
            return refuse(plan, "a key is a subquery");
        if (is_call_of(*expression, "session_window"))
            return refuse(plan, "a finer key would cut the sessions differently");
        if ((*expression)->kind == NODE_STAR)
            return refuse(plan, "`*` hides the keys");
        Key *key = NEW(plan->arena, Key);
        *key = (Key){.expression = *expression};
        LIST_ADD(plan->arena, &plan->group_keys, key);
        expression_map_add(&plan->keys_by_expression, block, *expression, key);
    }
    plan->may_be_empty = !plan->group_keys.count || plan->has_empty_set ||
                         (plan->salt.text.size && plan->grouping.has_sets);
    return true;
}

bool check_block_shape(Plan *plan) {
    if (!check_clauses(plan, plan->block) || !check_correlation(plan))
        return false;
    plan->grouping = block_grouping(plan->block);
    if (plan->grouping.unclear)
        return refuse(plan, "%s", plan->grouping.unclear);
    const Node *pinned =
        plan->script->dialect == UNSKEW_HIVE ? pinned_subtotal_key(plan->block) : NULL;
    if (pinned) /* (6) */
        return refuse(plan,
                      "`%s` has one value, which Hive shows in the subtotals in some plans and not "
                      "in others; take it out of the grouping sets, or put it in all",
                      plan_excerpt(plan, pinned));
    if (plan->grouping.has_sets && !plan->salt.text.size && !check_sets(plan))
        return false;
    return add_group_keys(plan);
}
