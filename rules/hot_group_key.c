/* GROUP BY on a key with a hot value.
 *
 *     SELECT k, count(*) FROM t GROUP BY k
 *
 * becomes
 *
 *     SELECT k, sum(n) FROM (SELECT k, count(*) AS n FROM t
 *                            GROUP BY k, IF(k = 'hot', <hash of the row>, 0)) salted GROUP BY k
 *
 * The outer level merges whatever the salt splits, so a wrong hot value cannot change a result.
 * rewrite/two_level.h has the preconditions. */
#include "model/distinct.h"
#include "model/expression_map.h"
#include "model/levels.h"
#include "model/salts.h"
#include "model/shuffle.h"
#include "rewrite/aggregates.h"
#include "rules/rule.h"

/* Hive gives up map-side aggregation when 100,000 rows make more groups than this. */
enum { GROUPS_THAT_MAPPERS_ABSORB = 50000 };

static bool has_distinct(const Block *block) {
    LIST_EACH(call, block->aggregates)
        if (is_distinct_total(*call))
            return true;
    return false;
}

/* Whether the mappers reduce a hot value to a row each. Hive 4 hardly ever gives that up. */
static bool mappers_absorb_it(const Script *script, const Block *block, HotGroup group) {
    bool has_few_groups = group.groups > 0 && group.groups < GROUPS_THAT_MAPPERS_ABSORB;
    bool is_hive_4 = script->dialect == UNSKEW_HIVE && script_engine_at_least(script, 4, 0);
    if ((!has_few_groups && !is_hive_4) || !script_flag(script, "hive.map.aggr", true))
        return false;
    LIST_EACH(call, block->aggregates)
        if (aggregate_traits(script, (*call)->name).on_empty == EMPTY_IS_OTHER)
            return false;
    return true;
}

static bool is_lower_level(const Block *block) {
    return block->reader && block->reader->is_aggregate &&
           block_lower_level(block->reader) == block;
}

/* A lower level is there to spread its reader's keys, so only its own further keys can be hot. */
static NodeList suspect_keys(const Block *block, NodeList keys) {
    ExpressionMap spread = {0};
    NodeList readers_keys =
        is_lower_level(block) ? block_grouping(block->reader).keys : (NodeList){0};
    LIST_EACH(key, readers_keys) {
        const Node *passed = lower_level_expression(block->reader, block, *key);
        if (passed && is_call_of(passed, "min") && passed->first)
            passed = passed->first;
        if (passed)
            expression_map_insert(&spread, block, passed);
    }
    NodeList suspects = {0};
    LIST_EACH(key, keys)
        if (!expression_is_constant(block, *key) && !expression_map_get(&spread, block, *key))
            LIST_ADD(block->model->arena, &suspects, *key);
    return suspects;
}

static void offer_salt(Context *context, Finding *finding, const Block *block, NodeList keys,
                       HotGroup group) {
    Writer *writer = context_writer(context);
    HotValues hot = hot_group_values(group);
    int buckets = salt_bucket_count(block, hot);
    finding->evidence =
        hot.count
            ? predict_load(block, hot, buckets, script_flag(context->script, "hive.map.aggr", true))
            : NULL;
    finding->skewindata_helps = true;
    Sql salt;
    finding->reason = sql_row_salt(writer, block, NULL, keys, buckets, &salt);
    if (finding->reason)
        return;
    SqlList tests = {0};
    LIST_EACH(key, group.keys)
        LIST_ADD(
            context->arena, &tests,
            sql_hot_test(writer, sql_operand(writer, key->key), key->facts.type, key->facts.hot));
    if (tests.count)
        salt = SQL(writer, "CASE WHEN $is_hot THEN $salt ELSE 0 END",
                   sql_join(writer, tests, " OR "), salt);
    offer_two_levels(context, finding, two_level_by_salt(writer, block, salt),
                     "spread its rows over a salt, aggregate, then merge the parts");
}

static void report_sign(Context *context, const Block *block, NodeList keys) {
    Shuffle shuffle = block_shuffle(block, keys);
    if (shuffle.kind != SHUFFLE_SUSPECTED)
        return;
    const char *key = node_excerpt(context->model, shuffle.key);
    Finding *finding =
        shuffle.facts.placeholder
            ? report(context, UNSKEW_HINT, block->group_by->span,
                     "the placeholder %s may be a hot value of %s",
                     node_excerpt(context->model, shuffle.facts.placeholder), key)
            : report(
                  context, UNSKEW_HINT, block->group_by->span,
                  "every row that the outer join leaves unmatched falls into the NULL group of %s",
                  key);
    finding->help = "measure the key with `unskew stats probe`";
    finding->reason = SHUFFLE_NEEDS_EVIDENCE;
}

static void check_block(Context *context, const Block *block) {
    const Script *script = context->script;
    bool is_forced = context->options->assume_skew;
    if (!block->group_by || (!script_is_hive_like(script) && !is_forced) || has_distinct(block))
        return;
    NodeList keys = block_grouping(block).keys;
    NodeList suspects = suspect_keys(block, keys);
    HotGroup group = find_hot_group(block, keys, suspects);
    if (!suspects.count || (!is_forced && mappers_absorb_it(script, block, group)))
        return;
    if (!group.keys.count && !is_forced) {
        if (!is_lower_level(block))
            report_sign(context, block, suspects);
        return;
    }
    LIST_EACH(key, keys)
        if (expression_salt(block, *key) != SALT_NONE)
            return;

    Volume volume = block_input_volume(block);
    Finding *finding = NULL;
    if (group.keys.count && !volume_is_small(volume))
        finding = report(context, UNSKEW_WARNING, block->group_by->span,
                         "GROUP BY sends every row of %s to one reducer",
                         hot_value_text(block, hot_group_values(group).items));
    else if (is_forced && !volume.is_collapsed && !is_lower_level(block))
        finding = report(context, UNSKEW_WARNING, block->group_by->span,
                         "GROUP BY sends every row of a hot value of %s to one reducer",
                         node_excerpt(context->model, suspects.items[0]));
    if (finding)
        offer_salt(context, finding, block, keys, group);
}

const Rule hot_group_key_rule = {
    .about =
        {
            .name = "hot-group-key",
            .summary = "GROUP BY on a key with a hot value",
            .explanation =
                "Hive's mappers pre-aggregate a hot value only until they give up, which they do "
                "when the other keys are nearly unique. From then on every row of that value goes "
                "to one reducer.\n\n"
                "The fix gives the hot values alone, NULL included, a salt, and merges the parts "
                "in a second level. The salt is a hash of the row, never `rand()`, so a re-run "
                "task sends each row where it went before. Rows that are equal in every column "
                "share a salt.\n\n"
                "It needs evidence: `--stats`, `--hot`, a `-- unskew: hot` comment or SKEWED BY. "
                "`--assume-skew` salts every value without it. With no evidence there is only a "
                "hint, where the key has a placeholder or comes from the padded side of an outer "
                "join. Spark and PostgreSQL always pre-aggregate, so there the rule needs "
                "`--assume-skew`.",
            .before = "-- unskew: hot clicks.product_id = 'p_hot'\n"
                      "SELECT product_id, count(*) AS clicks\n"
                      "FROM clicks\n"
                      "GROUP BY product_id;\n",
            .after = "-- unskew: hot clicks.product_id = 'p_hot'\n"
                     "SELECT product_id, sum(partial_clicks) AS clicks\n"
                     "FROM (\n"
                     "    SELECT min(product_id) AS product_id, count(*) AS partial_clicks\n"
                     "    FROM clicks\n"
                     "    GROUP BY\n"
                     "        product_id,\n"
                     "        CASE WHEN CAST(product_id AS STRING) = 'p_hot' THEN pmod(hash(*), "
                     "2053) ELSE 0 END\n"
                     ") salted\n"
                     "GROUP BY product_id;\n",
        },
    .check_block = check_block,
};
