/* A window without PARTITION BY, which sends every row to one task.
 *
 *     SELECT id, x / sum(x) OVER () AS share FROM t WHERE p
 *
 * becomes
 *
 *     SELECT id, x / totals.sum_x AS share
 *     FROM t CROSS JOIN (SELECT sum(x) AS sum_x FROM t WHERE p) totals WHERE p
 *
 * The subquery has exactly one row, on empty input too, so the join neither adds nor drops any.
 *
 * Preconditions:
 *  (1) Each such window is a plain count, sum, avg, min or max of all rows, in the select list.
 *  (2) The aggregate gives the same value as the window for the argument's type.
 *  (3) Every column keeps its name, and `*` gains none.
 *  (4) The input is one relation without joins, so that reading it twice is cheap.
 *  (5) Both readings give the same rows and the same arguments.
 *  (6) The engine allows a CROSS JOIN, and joins one row without a shuffle. */
#include "model/cbo.h"
#include "model/mixed_hashes.h"
#include "model/reading.h"
#include "model/repeatable.h"
#include "model/shuffle.h"
#include "model/top_n.h"
#include "rewrite/join_back.h"
#include "rules/rule.h"

static const char CROSS_JOIN_CHECK[] = "hive.strict.checks.cartesian.product";

/* An INSERT takes its own query's columns by position. */
static bool names_are_unseen(const Block *block) {
    return block->query && block->query->parent && block->query->parent->kind == NODE_INSERT &&
           !block->select->next;
}

/* (2) Hive's vectorised min and max skip a NaN that its windows keep; for avg see join_back.c. */
static const char *type_refusal(const Block *block, const Node *call) {
    const Model *model = block->model;
    if (model->script->dialect != UNSKEW_HIVE || is_call_of(call, "count") ||
        is_call_of(call, "sum"))
        return NULL;
    Type type = expression_type(block, call->first);
    if (type.kind == TYPE_UNKNOWN)
        return str_format(model->arena, "the type of %s is not known; give --schema",
                          node_excerpt(model, call->first))
            .data;
    if (type.kind == TYPE_DECIMAL && is_call_of(call, "avg") && script_may_be_hive_3(model->script))
        return "Hive 3 gives a decimal avg another type outside a window; on another version, "
               "give --engine-version";
    if (type_is_floating(type) && !is_call_of(call, "avg"))
        return "Hive's min and max treat NaN differently outside a window";
    return NULL;
}

static const char *call_refusal(const Block *block, const Node *call) {
    const Model *model = block->model;
    if (window_clause(block, call, NODE_ORDER_BY) || window_clause(block, call, NODE_FRAME))
        return "its value depends on the order of all rows; add a PARTITION BY if there is a key";
    const Node *item = block_item_around(block, call);
    const Node *window = node_child(call, NODE_WINDOW);
    if (!is_order_blind_aggregate(call) || call->flags || call->first->next != window || !item ||
        (call->first->holds & HOLDS_QUERY) || call->first->kind == NODE_NULL)
        /* (1) */
        return "only a plain count, sum, avg, min or max in the select list is computed once";
    if (!item_name(item).size && !names_are_unseen(block))
        return "the column would change its name; give it one with AS"; /* (3) */
    const Node *alias = expression_select_alias(block, call->first);
    const Node *part = alias ? alias : expression_unrepeatable_part(block, call->first);
    if (part)
        return str_format(model->arena, "%s may differ in a second reading",
                          node_excerpt(model, part))
            .data; /* (5) */
    return type_refusal(block, call);
}

static bool stars_can_be_qualified(const Block *block) {
    for (const Node *node = block->items; node; node = node_step(block->items, node)) {
        if (node->kind != NODE_STAR || node->name.size || is_call_of(node->parent, "count"))
            continue;
        if (node->first || node->parent->kind != NODE_ITEM || !block->sources.items->name.size)
            return false;
    }
    return !node_child(block->items, NODE_TRANSFORM);
}

/* Spark refuses these in a query with two sources. */
static bool asks_for_its_file(const Block *block) {
    for (const Node *node = block->select; node; node = node_step(block->select, node))
        if ((node->kind == NODE_CALL && str_starts_with_nocase(node->name, STR("input_file_"))) ||
            (node->kind == NODE_COLUMN && is_bound_to_table(node)))
            return true;
    return false;
}

/* Hive 2 does by default. A made-up key is no way round that: for a key such as hash(x) * 0 it
 * drops the rows where x is NULL. */
static bool may_refuse_cross_join(const Script *script) {
    bool by_default = !script_engine_at_least(script, 3, 0) && !script_engine_before(script, 2, 0);
    return script->dialect == UNSKEW_HIVE && script_flag(script, CROSS_JOIN_CHECK, by_default);
}

static const char *join_refusal(const Model *model) {
    const Script *script = model->script;
    if (script->dialect == UNSKEW_SPARK)
        return NULL;
    if (script->dialect == UNSKEW_MAXCOMPUTE ||
        !script_flag(script, "hive.auto.convert.join", true))
        return "joining the totals back would also use one task unless it is a map join";
    if (str_is(script_setting(script, "hive.mapred.mode"), "strict"))
        return "hive.mapred.mode=strict refuses a CROSS JOIN";
    if (may_refuse_cross_join(script) && model->statement->root->kind == NODE_CREATE_VIEW)
        return "Hive 2 would refuse the view's CROSS JOIN; give --engine-version 3 or later";
    return NULL;
}

static const char *block_refusal(const Block *block) {
    const Model *model = block->model;
    if (block_hides_text(block))
        return HIDDEN_TEXT_REASON; /* (5) */
    if (block->outer || block->shares_from)
        return "the SELECT is part of a condition or a multi-insert"; /* (4) */
    if (block_input_volume(block).has_join)
        /* (4) */
        return "its join or lateral view would run twice; write those rows to a table first";
    if (asks_for_its_file(block))
        return "it reads a virtual column, which may not survive a join"; /* (3) */
    /* The optimizer of Hive 2 may also crash on two copies of one. */
    if (block->where && block->where->holds & HOLDS_QUERY && model->script->dialect == UNSKEW_HIVE)
        return "the subquery in its WHERE would run twice"; /* (4) */
    const char *feature = block->reader ? model_cbo_need(block->model).feature : NULL;
    if (feature && script_engine_at_least(model->script, 4, 0))
        return str_format(model->arena,
                          "with one more join, Hive may give up the optimizer that %s needs",
                          feature)
            .data; /* (6) */
    if (!stars_can_be_qualified(block))
        return "* would gain the totals as columns; list the columns"; /* (3) */
    const Node *part = block_unrepeatable_part(block);
    if (part)
        return str_format(model->arena, "%s may give other rows in a second reading",
                          node_excerpt(model, part))
            .data;                             /* (5) */
    const char *refusal = join_refusal(model); /* (6) */
    return refusal ? refusal : joined_later_refusal(block);
}

static void compute_once(Context *context, const Block *block, NodeList calls, Finding *finding) {
    LIST_EACH(call, calls) {
        finding->reason = call_refusal(block, *call);
        if (finding->reason)
            return;
    }
    finding->reason = block_refusal(block);
    if (finding->reason)
        return;
    finding->fix = join_back(context_writer(context), block, calls);
    finding->help = "compute it once and join it back";
    if (may_refuse_cross_join(context->script))
        fix_require_setting(finding->fix, CROSS_JOIN_CHECK, "false");
}

static void check_distinct_window(Context *context, const Block *block, const Node *call,
                                  NodeList keys) {
    Shuffle shuffle = block_shuffle(block, keys);
    if (shuffle.kind == SHUFFLE_EVEN)
        return;
    Finding *finding = report(context, shuffle_severity(&shuffle), call->span,
                              "one task holds every row with %s, and all its distinct values",
                              shuffle_value_text(block, &shuffle));
    finding->reason = "joining the counts back on the same key would be just as skewed";
    finding->help = "count with GROUP BY, and join that back with <=> in a map join";
    if (shuffle.kind == SHUFFLE_HOT)
        finding->evidence = predict_load(block, shuffle.facts.hot, 1, false);
}

static void check_block(Context *context, const Block *block) {
    if (!block->windows.count || block->is_aggregate || context->script->dialect == UNSKEW_POSTGRES)
        return;
    TopN top;
    const Node *top_call = block_top_n(block, &top) ? top.call : NULL;
    NodeList calls = {0};
    LIST_EACH(call, block->windows) {
        NodeList keys = window_keys(block, *call);
        bool is_hidden = node_child(*call, NODE_WINDOW)->holds & HOLDS_HOLE;
        if (keys.count && ((*call)->flags & FLAG_DISTINCT))
            check_distinct_window(context, block, *call, keys);
        else if (!keys.count && !is_hidden &&
                 !(top_call && expression_equal(block, *call, top_call)))
            LIST_ADD(context->arena, &calls, *call);
    }
    if (!calls.count || block_shuffle(block, (NodeList){0}).kind == SHUFFLE_EVEN)
        return;
    Finding *finding = report(context, UNSKEW_WARNING, calls.items[0]->span,
                              "a window that is not partitioned sends every row to one task");
    compute_once(context, block, calls, finding);
    finding->evidence = predict_load(
        block, (HotValues){0}, finding->fix ? salt_bucket_count(block, (HotValues){0}) : 1, false);
}

const Rule unpartitioned_window_rule = {
    .about =
        {
            .name = "unpartitioned-window",
            .summary = "a window function that sends every row to one task",
            .explanation =
                "Without PARTITION BY, or with a constant one, a window is a single partition: one "
                "task receives and buffers the whole input, however many there are.\n\n"
                "A `count`, `sum`, `avg`, `min` or `max` OVER () is computed once instead, and its "
                "one row is joined back without a shuffle. Hive 2 refuses a CROSS JOIN by default, "
                "so unless `--engine-version` is 3 or later a SET lifts that check for the "
                "statement. The input is read twice, so the fix is withheld where it is a join, or "
                "where a LIMIT, a sample, a view that the script or `--schema` defines, or a "
                "random or unknown function could make the readings differ. On Hive, `avg`, `min` "
                "and `max` need the argument's type.\n\n"
                "Running totals and row numbers over all rows are reported without a fix, as is a "
                "DISTINCT window aggregate over a hot partition. The rule is quiet over input that "
                "is grouped, limited or known to be small.",
            .before = "SELECT order_id, amount / sum(amount) OVER () AS share\nFROM orders;\n",
            .after = "SET hivevar:unskew_strict_checks_cartesian_product="
                     "${hiveconf:hive.strict.checks.cartesian.product};\n"
                     "SET hive.strict.checks.cartesian.product=false;\n"
                     "SELECT order_id, amount / totals.sum_amount AS share\n"
                     "FROM orders\n"
                     "CROSS JOIN (\n"
                     "    SELECT sum(amount) AS sum_amount\n"
                     "    FROM orders\n"
                     ") totals;\n"
                     "SET hive.strict.checks.cartesian.product="
                     "${hivevar:unskew_strict_checks_cartesian_product};\n",
        },
    .check_block = check_block,
};
