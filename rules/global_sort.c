/* An ORDER BY without LIMIT, which Hive runs on one reducer.
 *
 *     SELECT g, count(*) FROM (SELECT g FROM t ORDER BY x) s GROUP BY g
 *
 * becomes
 *
 *     SELECT g, count(*) FROM (SELECT g FROM t) s GROUP BY g
 *
 * SQL promises no order for a subquery or a table, but Hive keeps one in practice and scripts rely
 * on that. So the sort goes only where the order is provably lost.
 *
 * Preconditions:
 *  (1) The query is the operand of an IN or EXISTS, or has a single reader.
 *  (2) That reader groups or sorts its rows anew.
 *  (3) Nothing in the reader sees the rows in order before that: no collect_list, first, window,
 *      script or unknown function. */
#include "model/reading.h"
#include "model/repeatable.h"
#include "model/shuffle.h"
#include "rules/rule.h"

/* The ORDER BY of the nearest query whose first block this is, unless it has a LIMIT. */
static const Node *unlimited_order(const Block *block) {
    for (const Node *node = block->select; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        if (parent->kind == NODE_QUERY) {
            if (node_child(parent, NODE_LIMIT) || node_child(parent, NODE_CLAUSE))
                return NULL;
            const Node *order = node_child(parent, NODE_ORDER_BY);
            if (order)
                return order;
        } else if (parent->kind != NODE_SUBQUERY &&
                   (parent->kind != NODE_SET_OPERATION || parent->first != node)) {
            break;
        }
    }
    return NULL;
}

static bool sees_row_order(const Block *block) {
    LIST_EACH(call, block->aggregates)
        if (!is_order_blind_aggregate(*call))
            return true;
    const Node *root = block_root(block);
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_CALL &&
            (function_is_random(node->name) ||
             function_kind(block->model->script, node->name) == FUNCTION_UNKNOWN))
            return true;
    return block->windows.count || block->items->holds & HOLDS_HOLE ||
           block->items->first->kind == NODE_TRANSFORM;
}

static const char *subquery_refusal(const Block *block, const Node *query) {
    const Node *user = query->parent->parent;
    if (user && (user->kind == NODE_IN || user->kind == NODE_EXISTS))
        return NULL; /* (1) */
    Reading reading = {block->reader, NULL};
    if (block->reader)
        LIST_EACH(source, block->reader->sources)
            reading.source = source->query == query ? source : reading.source;
    const Block *reader = reading.reader;
    bool is_lost = reading.source && !reading_is_shared(reading) && /* (1) */
                   (reader->is_aggregate || (reader->select->flags & FLAG_DISTINCT) ||
                    block_query_clause(reader, NODE_ORDER_BY)) && /* (2) */
                   !block_hides_text(reader) &&
                   !sees_row_order(reader); /* (3) */
    return is_lost ? NULL : "the query that reads these rows may rely on their order";
}

static bool engine_copes(const Script *script, const Node *query) {
    const Node *parent = query->parent;
    bool is_nested = parent && (parent->kind == NODE_SUBQUERY || parent->kind == NODE_CREATE_VIEW);
    return script_flag(script, "hive.optimize.sampling.orderby", false) ||
           (is_nested && script->dialect == UNSKEW_HIVE && script_engine_at_least(script, 3, 0) &&
            script_flag(script, "hive.remove.orderby.in.subquery", true));
}

/* Brackets around a statement's whole query do not make it a subquery. */
static const Node *consumer_of(const Node *query) {
    const Node *node = query->parent;
    while (node && (node->kind == NODE_SUBQUERY || node->kind == NODE_QUERY))
        node = node->parent;
    return node;
}

static void check_block(Context *context, const Block *block) {
    if (!script_is_hive_like(context->script))
        return;
    const Node *order = unlimited_order(block);
    if (!order || engine_copes(context->script, order->parent))
        return;
    const Node *query = order->parent;
    Volume volume = query_volume(query);
    if (volume.is_collapsed || volume_is_small(volume))
        return;

    /* A result that goes to a client is seldom large, unless the stats say so. */
    const Node *consumer = consumer_of(query);
    bool is_result = !consumer || consumer->kind == NODE_EXPLAIN;
    bool is_guess = is_result && (volume.rows == COUNT_UNKNOWN || volume.is_filtered);
    if (is_guess && volume.has_join && volume.is_filtered)
        return;
    Finding *finding = report(context, is_guess ? UNSKEW_HINT : UNSKEW_WARNING, order->span,
                              "ORDER BY without LIMIT sends every row to one reducer");
    finding->help =
        "add a LIMIT, or use DISTRIBUTE BY and SORT BY if each file may be sorted alone";
    if (is_result)
        finding->reason = "the order is part of the result";
    else if (consumer->kind == NODE_INSERT || consumer->kind == NODE_CREATE_TABLE ||
             consumer->kind == NODE_CREATE_VIEW)
        finding->reason = "whatever reads the output may rely on its order";
    else
        finding->reason = subquery_refusal(block, query);
    if (!finding->reason) {
        finding->fix = fix_new(context_writer(context), order->span);
        fix_remove_clause(finding->fix, order);
        finding->help = "drop it, since the query around it does not keep the order";
    }
    if (query == block->query)
        finding->evidence =
            predict_load(block, (HotValues){0},
                         finding->fix ? salt_bucket_count(block, (HotValues){0}) : 1, false);
}

const Rule global_sort_rule = {
    .about =
        {
            .name = "global-sort",
            .summary = "ORDER BY without LIMIT, which Hive runs on one reducer",
            .explanation =
                "Hive gets a total order by sending every row to one reducer. With a LIMIT each "
                "mapper sends only its first rows; without one, that reducer sorts everything.\n\n"
                "The fix drops the ORDER BY of a subquery whose order is provably lost: under IN "
                "or EXISTS, or where its only reader groups or sorts again and uses nothing, such "
                "as `collect_list`, that sees the rows in order. Elsewhere the order may be the "
                "point, so the choice is yours: a LIMIT, or DISTRIBUTE BY with SORT BY, which "
                "sorts each output file alone.\n\n"
                "A SELECT whose rows go to a client gets a hint unless stats show that it is "
                "large. The rule is quiet over grouped or small input, on Spark, which sorts by "
                "ranges in parallel, and for subqueries from Hive 3 on, which drops those sorts "
                "itself.",
            .before = "SELECT region, sum(amount) AS revenue\n"
                      "FROM (SELECT region, amount FROM orders ORDER BY created_at) sorted\n"
                      "GROUP BY region;\n",
            .after = "SELECT region, sum(amount) AS revenue\n"
                     "FROM (SELECT region, amount FROM orders) sorted\n"
                     "GROUP BY region;\n",
        },
    .check_block = check_block,
};
