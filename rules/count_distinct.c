/* DISTINCT aggregates that funnel a group through one task, or multiply its rows.
 * rewrite/two_level.h has the transformation and its preconditions. */
#include "model/distinct.h"
#include "model/levels.h"
#include "model/shuffle.h"
#include "rules/rule.h"

/* Spark copies each row once for each argument. Fewer than this do not pay for a rewrite. */
enum { SPARK_FEWEST_SAVED_COPIES = 3, POSTGRES_MOST_FLAGS = 4, GROUPS_PER_REDUCER = 100 };

/* Hive on Tez has split a lone ungrouped count(DISTINCT) itself since version 3. */
static bool hive_splits_it(const Script *script, const Block *block) {
    return script->dialect == UNSKEW_HIVE && script_engine_at_least(script, 3, 0) &&
           script_is_on_tez(script) && script_flag(script, "hive.optimize.countdistinct", true) &&
           !block->group_by && block->aggregates.count == 1 &&
           is_call_of(block->aggregates.items[0], "count");
}

/* The stats show many groups, none of them hot, and no row is copied needlessly. */
static bool is_spread_already(const Block *block, Grouping grouping, HotGroup group,
                              DistinctShape shape) {
    int reducers = block_reducer_count(block);
    return grouping.keys.count && !grouping.has_sets && !group.keys.count &&
           group.groups >= (double)reducers * GROUPS_PER_REDUCER && shape.arguments == shape.keys;
}

/* Over text a sum keeps its DISTINCT above a lower level, and an average makes all keep it. */
static bool is_deduplicated_already(const Block *block) {
    const Block *lower = block_lower_level(block);
    bool counts = false;
    bool averages = false;
    LIST_EACH(call, block->aggregates) {
        counts |= is_distinct_total(*call) && is_call_of(*call, "count");
        averages |= is_distinct_total(*call) && is_call_of(*call, "avg");
    }
    return lower && (averages || !counts);
}

/* PostgreSQL hashes nearly unique values slower than it sorts them, most of all with no GROUP BY.
 */
static bool repeats_too_little(const Block *block, DistinctShape shape) {
    int64_t rows = block_input_volume(block).rows;
    int64_t values = expression_facts(block, distinct_key(block, shape.first->first)).distinct;
    return rows > 0 && values > 0 && rows / values < (block->group_by ? 2 : 8);
}

static bool engine_copes(const Context *context, const Block *block, DistinctShape shape) {
    switch (context->script->dialect) {
    case UNSKEW_SPARK:
        return shape.arguments < shape.keys * 2 ||
               shape.arguments < shape.keys + SPARK_FEWEST_SAVED_COPIES;
    case UNSKEW_POSTGRES:
        /* Copying the rows there, or many flags, cost more than the sorts that they save. */
        return shape.keys > 1 || shape.arguments > POSTGRES_MOST_FLAGS || block->outer ||
               repeats_too_little(block, shape);
    default:
        return hive_splits_it(context->script, block);
    }
}

static const char *describe(const Context *context, const Block *block, Grouping grouping,
                            HotGroup group, DistinctShape shape) {
    Arena *arena = context->arena;
    UnskewDialect dialect = context->script->dialect;
    if (dialect == UNSKEW_POSTGRES)
        return "a DISTINCT aggregate sorts all the rows of a group in one process";
    if (dialect == UNSKEW_SPARK && shape.arguments == 1)
        return "a DISTINCT aggregate shuffles every different value";
    if (dialect == UNSKEW_SPARK)
        return str_format(arena,
                          "%zu different DISTINCT aggregates make Spark copy each row %zu times",
                          shape.arguments, shape.arguments)
            .data;

    Str rows = STR("every row");
    if (group.keys.count)
        rows = str_format(arena, "every row of %s",
                          hot_value_text(block, hot_group_values(group).items));
    else if (grouping.keys.count == 1 && !grouping.has_sets)
        rows = str_format(arena, "every row of one %s",
                          node_excerpt(context->model, grouping.keys.items[0]));
    else if (grouping.keys.count)
        rows = STR("every row of a group");
    if (shape.arguments == 1)
        return str_format(arena, "a DISTINCT aggregate sends %s to one reducer", rows.data).data;
    return str_format(arena, "%zu DISTINCT aggregates send %s to one reducer, %zu times over",
                      shape.arguments, rows.data, shape.arguments)
        .data;
}

static const UnskewEvidence *find_evidence(const Block *block, Grouping grouping, HotGroup group,
                                           double copies_before, double copies_after) {
    if (grouping.keys.count && !group.keys.count)
        return NULL;
    HotValues hot = hot_group_values(group);
    UnskewEvidence *evidence = predict_load(block, hot, 0, true);
    if (evidence) {
        evidence->busiest_before =
            scaled_rows(evidence->busiest_before, copies_before * grouping.set_count);
        evidence->busiest_after =
            scaled_rows(evidence->busiest_after, copies_after * grouping.set_count);
    }
    return evidence;
}

static void check_block(Context *context, const Block *block) {
    DistinctShape shape = distinct_shape(block);
    bool is_forced = context->options->assume_skew;
    if (!shape.first || is_deduplicated_already(block) ||
        (!is_forced && engine_copes(context, block, shape)))
        return;
    Grouping grouping = block_grouping(block);
    HotGroup group = find_hot_group(block, grouping.keys, grouping.keys);
    if (!is_forced && (volume_is_small(block_input_volume(block)) ||
                       is_spread_already(block, grouping, group, shape)))
        return;

    TwoLevel two_level = two_level_by_distinct(context_writer(context), block);
    if (context->script->dialect == UNSKEW_POSTGRES && two_level.copies > 1 && !is_forced) {
        if (!two_level.untyped)
            return;
        two_level.fix = NULL;
        two_level.refusal =
            str_format(
                context->arena,
                "two levels pay off only when the type of `%s` is known; give it with --schema",
                node_excerpt(context->model, two_level.untyped))
                .data;
        two_level.untyped = NULL;
    }
    Finding *finding = report(context, UNSKEW_WARNING, shape.first->span, "%s",
                              describe(context, block, grouping, group, shape));
    offer_two_levels(context, finding, two_level,
                     "group by the distinct key first, then add the groups up");
    finding->skewindata_helps = !block->group_by && shape.arguments == 1;
    if (script_is_hive_like(context->script))
        finding->evidence =
            find_evidence(block, grouping, group, (double)shape.arguments,
                          (double)(two_level.copies ? two_level.copies : shape.keys));
}

const Rule count_distinct_rule = {
    .about =
        {
            .name = "count-distinct",
            .summary = "DISTINCT aggregates that funnel a group through one task, or multiply rows",
            .explanation =
                "Hive shuffles a DISTINCT aggregate on the GROUP BY key alone, so one reducer gets "
                "every row of the largest group, once for each DISTINCT aggregate. Without GROUP "
                "BY it gets the whole table. PostgreSQL sorts each group in one process. Spark "
                "spreads the work, but copies each row once for each different argument.\n\n"
                "The fix groups by the distinct key as well, which spreads the rows, and adds the "
                "groups up in a second level. It covers conditions, several keys, CUBE and ROLLUP, "
                "and plain aggregates beside the distinct ones. On Hive, `min(site)` or a "
                "`keep_apart` column stops the optimizer from merging the levels again. Without a "
                "table's DDL, the NULL test is spelled with `x IN (x, x)`, since Hive 2 and 3 drop "
                "`IS NOT NULL` on an array or a struct.\n\n"
                "It needs no stats. With stats it stays quiet on small tables and on keys that "
                "spread well. On Spark it speaks only where many aggregates share a key, and on "
                "PostgreSQL only where up to four share one and no stats show it to be nearly "
                "unique, unless `--assume-skew` is given.",
            .before = "CREATE TABLE page_views (site string, page string, session_id string);\n"
                      "SELECT site,\n"
                      "       count(DISTINCT session_id) AS visits,\n"
                      "       count(DISTINCT IF(page = 'cart', session_id, NULL)) AS carts\n"
                      "FROM page_views\n"
                      "GROUP BY site;\n",
            .after = "CREATE TABLE page_views (site string, page string, session_id string);\n"
                     "SELECT site,\n"
                     "       count(session_id) AS visits,\n"
                     "       sum(is_cart) AS carts\n"
                     "FROM (\n"
                     "    SELECT\n"
                     "        min(site) AS site,\n"
                     "        session_id,\n"
                     "        max(IF(page = 'cart' AND session_id IS NOT NULL, 1, 0)) AS is_cart\n"
                     "    FROM page_views\n"
                     "    GROUP BY site, session_id\n"
                     ") by_session_id\n"
                     "GROUP BY site;\n",
        },
    .check_block = check_block,
};
