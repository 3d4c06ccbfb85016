/* The choices and refusals that are there only for faults of Hive. docs/testing.md lists those. */
#include "model/cbo.h"
#include "model/distinct.h"
#include "model/lost_branch.h"
#include "model/partitions.h"
#include "rewrite/output_name.h"
#include "rewrite/two_level_plan.h"

/* Where a value is computed, through any number of subqueries that pass it on. */
static Definition origin_of(const Block *block, const Node *expression) {
    Definition origin = {(Block *)block, expression};
    for (Definition next = origin; next.block;
         next = column_definition(next.block, next.expression))
        origin = next;
    return origin;
}

static bool is_rolled_up(const Plan *plan, const Node *argument) {
    if (!plan->sets.count)
        return false;
    Definition counted = origin_of(plan->block, argument);
    LIST_EACH(key, plan->group_keys) {
        Definition grouped = origin_of(plan->block, (*key)->expression);
        if (grouped.block == counted.block &&
            expression_equal(counted.block, counted.expression, grouped.expression))
            return true;
    }
    return false;
}

/* Whether Hive 4 takes '1' and '01' for one value in avg(DISTINCT x) depends on the other DISTINCT
 * aggregates of x, so they all stay DISTINCT at the outer level. */
static bool check_text_averages(Plan *plan) {
    LIST_EACH(entry, plan->aggregates) {
        const Aggregate *average = *entry;
        if (average->role != ROLE_DISTINCT || !is_call_of(average->call, "avg") ||
            type_is_number(average->type))
            continue;
        bool is_conditional =
            node_unwrap(average->call->first) != distinct_key(plan->block, average->call->first);
        LIST_EACH(other, plan->aggregates) {
            if ((*other)->keys.items != average->keys.items)
                continue;
            (*other)->keeps_distinct = true;
            if (is_conditional && *other != average)
                return refuse(
                    plan,
                    "over text, what `%s` gives depends on Hive's plan; cast its argument to a "
                    "number, or give its type with --schema",
                    plan_excerpt(plan, average->call));
        }
    }
    return true;
}

/* Whether a filter from above might have pruned partitions through a key. Without DDL that goes by
 * the column's name, which is too little for a view, whose readers are all out of sight. */
static bool may_prune_through_keys(const Plan *plan, bool is_view) {
    const Block *block = plan->block;
    bool may_prune = false;
    LIST_EACH(key, plan->group_keys)
        may_prune |= reads_unfiltered_partitions(block, (*key)->expression) ||
                     (is_view && expression_type(block, (*key)->expression).kind == TYPE_UNKNOWN);
    return may_prune && !block->shares_from && keys_may_be_filtered(plan);
}

/* Hive 2 and 3 plan a DISTINCT aggregate beside a window without their optimizer. */
static bool is_planned_plainly(const Plan *plan) {
    return plan->block->windows.count && distinct_shape(plan->block).first &&
           !script_engine_at_least(plan->script, 4, 0);
}

/* (5) With one key there is no LATERAL VIEW to keep it off. */
static bool check_optimizer_stays_off(Plan *plan) {
    const char *feature =
        is_planned_plainly(plan) ? model_cbo_need(plan->block->model).feature : NULL;
    return !feature || refuse(plan,
                              "the rewrite turns on the optimizer of Hive 2 and 3, which changes "
                              "how they take %s; on Hive 4, pass --engine-version 4",
                              feature);
}

/* (5) A LATERAL VIEW is the plainer way to copy rows, but it turns off the optimizer of Hive 2 and
 * 3, also for the readers of a view. Hive 4.0 drops a filter that reads both its column and the
 * table's, and MapReduce may lose it under a UNION. inline() has none of these faults, but lets no
 * filter from above through. */
static bool choose_how_to_copy(Plan *plan) {
    const Model *model = plan->block->model;
    CboNeed need = model_cbo_need(plan->block->model);
    bool is_view = model->statement->root->kind == NODE_CREATE_VIEW;
    const char *feature = need.using_count && !need.feature ? "USING" : need.feature;
    if (!feature && is_view && !script_engine_at_least(plan->script, 4, 0))
        feature = "some queries that read the view; give --schema, or --engine-version 4";
    bool may_lose_rows = view_over_input_may_lose_rows(plan->block);
    if (may_lose_rows && !check_optimizer_stays_off(plan))
        return false;
    if (is_planned_plainly(plan))
        feature = NULL;
    if (may_lose_rows && !feature)
        feature = "a UNION, on MapReduce; give --schema, or --engine-version 4";
    plan->copies_inline = feature || !have_one_filter(plan);
    if (feature && may_prune_through_keys(plan, is_view))
        return refuse(plan, "the rewrite needs a LATERAL VIEW, and beside one Hive mishandles %s",
                      feature);
    const Block *reader = plan->block->reader;
    if (plan->copies_inline && !plan->block->group_by && reader && reader->windows.count)
        return refuse(plan, "the optimizer of Hive 3 and 4 may fail on the rewrite, under a window "
                            "over its one row");
    if (plan->copies_inline && need.refuses_inline)
        return refuse(plan, "Hive 2 may crash on the rewrite, because of the correlated subquery; "
                            "on a later one, give --engine-version");
    return true;
}

/* On Tez, Hive's optimizer makes grouping sets of a block that has nothing but distinct counts. It
 * then counts a list of columns also where one is NULL, and the right count would differ. */
static bool check_counted_lists(Plan *plan) {
    const Script *script = plan->script;
    if (plan->aggregates.count < 2 || !script_flag(script, "hive.cbo.enable", true) ||
        str_is(script_setting(script, "hive.execution.engine"), "mr"))
        return true;
    const Node *list = NULL;
    LIST_EACH(entry, plan->aggregates) {
        const Aggregate *aggregate = *entry;
        if (aggregate->role != ROLE_DISTINCT || !is_call_of(aggregate->call, "count"))
            return true;
        list = aggregate->arguments.count > 1 ? aggregate->call : list;
    }
    return !list || refuse(plan,
                           "on Tez, `%s` beside other distinct counts also counts rows with a "
                           "NULL, and a rewrite would not; give it a query of its own",
                           plan_excerpt(plan, list));
}

/* As itself, or by the name of an item. */
static bool having_tests_key(const Plan *plan) {
    LIST_EACH(use, plan->uses)
        if (use->kind == USE_KEY && (use->clause == plan->block->having ||
                                     (use->node->parent->kind == NODE_ITEM &&
                                      map_get(&plan->outer_names, item_name(use->node->parent)))))
            return true;
    return false;
}

/* With another branch of its multi-insert. */
static bool shares_its_keys(const Plan *plan) {
    LIST_EACH(other, plan->below->plans) {
        NodeList keys = *other == plan ? (NodeList){0} : block_grouping((*other)->block).keys;
        size_t shared = 0;
        LIST_EACH(key, keys)
            shared += expression_map_get(&plan->keys_by_expression, plan->block, *key) != NULL;
        if (shared && shared == plan->group_keys.count)
            return true;
    }
    return false;
}

static bool check_uses(Plan *plan) {
    if (having_tests_key(plan) && shares_its_keys(plan))
        return refuse(plan, "Hive crashes where branches share a shuffle and a HAVING tests a "
                            "key; test it in the WHERE");
    /* A view's stored text qualifies the keys everywhere but there. */
    bool is_view = plan->block->model->statement->root->kind == NODE_CREATE_VIEW;
    bool orders_by_position = false;
    NODE_EACH(key, block_query_clause(plan->block, NODE_ORDER_BY))
        orders_by_position |= key->first->kind == NODE_NUMBER;
    LIST_EACH(use, plan->uses) {
        if (use->kind == USE_GROUPING_CALL && is_view)
            return refuse(plan, "Hive could not read the view, because of `%s`; use GROUPING__ID",
                          plan_excerpt(plan, use->node));
        if (use->kind == USE_GROUPING_CALL && orders_by_position)
            return refuse(plan, "beside `%s`, Hive would refuse the ORDER BY; name its columns",
                          plan_excerpt(plan, use->node));
    }
    return true;
}

static bool check_aggregate(Plan *plan, const Aggregate *aggregate) {
    const Node *call = aggregate->call;
    if (aggregate->type.kind == TYPE_DECIMAL && !(call->holds & (HOLDS_COLUMN | HOLDS_HOLE)))
        return refuse(plan, "the type of `%s` depends on Hive's plan", plan_excerpt(plan, call));
    if (aggregate->role == ROLE_DISTINCT && call->flags & FLAG_DISTINCT)
        LIST_EACH(argument, aggregate->arguments)
            if (is_rolled_up(plan, *argument))
                return refuse(plan,
                              "`%s` is also a key, so Hive takes it for NULL in the subtotals of "
                              "`%s`, and a rewrite would not",
                              plan_excerpt(plan, *argument), plan_excerpt(plan, call));
    return true;
}

/* (4) Hive names such a column after its function, its position or neither, by plan. */
static bool check_window_names(Plan *plan) {
    LIST_EACH(call, plan->block->windows) {
        const Node *item = node_enclosing(*call);
        if (item->kind == NODE_ITEM && !item_name(item).size && output_names_are_seen(plan->block))
            return refuse(plan,
                          "the name of the column `%s` depends on Hive's plan; give it an alias",
                          plan_excerpt(plan, *call));
    }
    return true;
}

bool steer_round_hive(Plan *plan) {
    LIST_EACH(aggregate, plan->aggregates)
        if (!check_aggregate(plan, *aggregate))
            return false;
    if (!check_text_averages(plan) || !check_counted_lists(plan) || !check_uses(plan) ||
        !check_window_names(plan) ||
        !(plan->is_tagged ? choose_how_to_copy(plan) : check_optimizer_stays_off(plan)))
        return false;
    return !model_cbo_need(plan->block->model).may_crash ||
           refuse(plan, "Hive 2 runs grouping sets beside a correlated subquery only by luck; "
                        "on a later one, give --engine-version");
}
