/* Two levels of aggregation, written by hand, that Hive folds into one shuffle on the outer key.
 *
 *     SELECT g, count(u) FROM (SELECT g, u FROM t GROUP BY g, u) s GROUP BY g
 *
 * becomes
 *
 *     SELECT g, count(u) FROM (SELECT min(g) AS g, u FROM t GROUP BY g, u) s GROUP BY g
 *
 * Hive folds the levels where the outer keys are some of the inner keys, passed on unchanged.
 *
 * Preconditions:
 *  (1) The inner keys are all known, and only the outer level reads the inner one.
 *  (2) min() takes each key, and the inner HAVING does not name it.
 *  (3) No filter on a key is waiting to be pushed down, which may prune partitions, and Hive would
 *      not drop a key that only min() reads.
 * Where (2) or (3) fails, both levels get the fence of barrier.h instead, provided that:
 *  (4) The outer level reads the inner one directly, and does not see its new column. */
#include "model/distinct.h"
#include "model/expression_map.h"
#include "model/levels.h"
#include "model/reading.h"
#include "model/salts.h"
#include "model/shuffle.h"
#include "rewrite/barrier.h"
#include "rewrite/keep_apart.h"
#include "rules/rule.h"

/* A key with this many values and none of them hot spreads well on its own. */
enum { MANY_VALUES = 10000 };

typedef struct {
    const Block *outer, *inner;
    Grouping grouping; /* of the inner level */
    NodeList shared;   /* the outer keys, as expressions of the inner select list */
    NodeList extra;    /* the inner keys that the outer level lacks */
} Levels;

static bool hive_folds(Levels *levels) {
    const Block *outer = levels->outer, *inner = levels->inner;
    Arena *arena = outer->model->arena;
    Grouping grouping = block_grouping(outer);
    levels->grouping = level_grouping(inner);
    /* Hive plans a subquery in the WHERE as a join between the levels. */
    if (outer->where && (outer->where->holds & HOLDS_QUERY))
        return false;
    if (grouping.has_sets || grouping.unclear || levels->grouping.has_sets)
        return false;
    ExpressionMap inner_keys = expression_set(inner, levels->grouping.keys);
    LIST_EACH(key, grouping.keys) {
        if (expression_is_constant(outer, *key))
            continue;
        const Node *passed = lower_level_expression(outer, inner, *key);
        if (passed && expression_is_constant(inner, passed))
            continue;
        if (!passed || !expression_map_get(&inner_keys, inner, passed))
            return false;
        LIST_ADD(arena, &levels->shared, passed);
    }
    ExpressionMap shared = expression_set(inner, levels->shared);
    LIST_EACH(key, levels->grouping.keys)
        if (!expression_is_constant(inner, *key) && !expression_map_get(&shared, inner, *key))
            LIST_ADD(arena, &levels->extra, *key);
    return levels->shared.count && levels->extra.count;
}

/* Whether the inner level is there to spread the work, and not for the question's own sake: it has
 * a salt, or the two levels are a count(DISTINCT) written out. */
static bool is_meant_to_spread(const Levels *levels) {
    LIST_EACH(key, levels->extra)
        if (expression_salt(levels->inner, *key) != SALT_NONE)
            return true;
    LIST_EACH(call, levels->outer->aggregates) {
        if (!is_call_of(*call, "count") || !(*call)->first)
            continue;
        const Node *counted = lower_level_expression(levels->outer, levels->inner, (*call)->first);
        if (!counted || expression_is_among(levels->inner, counted, levels->extra))
            return true;
    }
    return false;
}

static bool is_known_to_spread(const Levels *levels) {
    LIST_EACH(key, levels->shared) {
        Facts facts = expression_facts(levels->inner, *key);
        if (expression_salt(levels->inner, *key) != SALT_NONE ||
            (facts.distinct >= MANY_VALUES && !facts.hot.count))
            return true;
    }
    Volume volume = block_input_volume(levels->inner);
    return volume_is_small(volume) || volume.is_collapsed;
}

static bool is_read_twice(const Levels *levels) {
    for (const Block *block = levels->inner; block != levels->outer; block = block->reader) {
        Reading reading = block_reading(block);
        if (!reading.source || reading_is_shared(reading))
            return true;
    }
    return false;
}

static const char *level_refusal(const Levels *levels) {
    const Block *inner = levels->inner;
    if (levels->grouping.unclear)
        return levels->grouping.unclear; /* (1) */
    if (block_hides_text(inner))
        return HIDDEN_TEXT_REASON; /* (1) */
    if (is_read_twice(levels))
        return "another query reads the inner level too"; /* (1) */
    bool is_distinct = inner->select->flags & FLAG_DISTINCT;
    if (is_distinct && (inner->is_aggregate || inner->unknown_calls.count ||
                        inner->select->first != inner->items ||
                        (inner->items->holds & (HOLDS_QUERY | HOLDS_HOLE))))
        return "this SELECT DISTINCT cannot be written as a GROUP BY"; /* (1) */
    if (expression_random_call(inner->items))
        return "its keys would draw other random numbers; move them into a subquery"; /* (1) */
    if (inner->group_by && inner->group_by->op == GROUP_BY_ALL)
        return "GROUP BY ALL would lose the key; write the keys out"; /* (1) */
    return NULL;
}

/* (2) and (3). Returns no items unless min() can wrap every key. */
static NodeList items_to_wrap(const Levels *levels) {
    const Block *inner = levels->inner;
    Arena *arena = inner->model->arena;
    NodeList items = {0};
    Map shared = {0};
    LIST_EACH(key, levels->shared)
        map_put(arena, &shared, node_key(arena, *key), &shared);
    NODE_EACH(item, inner->items) {
        if (!item->first || !map_get(&shared, node_key(arena, item->first)))
            continue;
        if (expression_reads(inner, inner->having, item_name(item)) ||
            levels_filter_on(levels->outer, inner, item->first) ||
            barrier_refusal(expression_type(inner, item->first)))
            return (NodeList){0};
        LIST_ADD(arena, &items, item);
    }
    return block_may_be_filtered(levels->outer) || may_lose_unread_keys(inner) ? (NodeList){0}
                                                                               : items;
}

static void keep_apart(Context *context, const Levels *levels, Finding *finding) {
    NodeList items = items_to_wrap(levels);
    Reading reading = block_reading(levels->inner);
    if (items.count) {
        finding->help = "pass the outer keys through min() in the inner level";
        finding->fix = keep_levels_apart(context_writer(context), levels->inner, items);
    } else if (reading.reader == levels->outer && levels->outer->group_by->first &&
               !reading_shows_all_columns(reading)) { /* (4) */
        finding->help = "group the outer level on a constant that Hive cannot see through as well";
        finding->fix = fence_levels(context_writer(context), levels->outer, levels->inner);
    } else {
        finding->reason = "the inner level needs one more column, which would not reach the outer "
                          "one alone; read it directly and without *";
    }
}

static void check_block(Context *context, const Block *block) {
    const Script *script = context->script;
    if (!block->group_by || !barrier_is_needed(script->dialect))
        return;
    Levels levels = {.outer = block, .inner = block_lower_level(block)};
    /* skewindata puts a shuffle of its own before each level. */
    if (!levels.inner || !script_flag(script, "hive.optimize.reducededuplication", true) ||
        script_flag(script, "hive.groupby.skewindata", false) || !hive_folds(&levels))
        return;
    Shuffle shuffle = block_shuffle(levels.inner, levels.shared);
    bool is_hot = shuffle.kind == SHUFFLE_HOT || shuffle.kind == SHUFFLE_ASSUMED;
    if (!is_hot && (!is_meant_to_spread(&levels) || is_known_to_spread(&levels)))
        return;

    Finding *finding = report(context, UNSKEW_WARNING, block->group_by->span,
                              "Hive folds both levels into one shuffle on %s, so the inner key %s "
                              "spreads nothing",
                              node_excerpt(context->model, levels.shared.items[0]),
                              node_excerpt(context->model, levels.extra.items[0]));
    if (shuffle.kind == SHUFFLE_HOT)
        finding->evidence = predict_load(levels.inner, shuffle.facts.hot,
                                         salt_bucket_count(levels.inner, shuffle.facts.hot), true);
    finding->reason = level_refusal(&levels);
    if (!finding->reason)
        keep_apart(context, &levels, finding);
}

const Rule merged_levels_rule = {
    .about =
        {
            .name = "merged-levels",
            .summary = "a hand-written two-level or salted query that Hive folds back into one",
            .explanation =
                "The textbook cure for a hot key groups by the key and a salt, or the distinct "
                "value, and then by the key alone. Hive's `hive.optimize.reducededuplication` sees "
                "that one shuffle on the outer key can serve both levels, and plans just that. The "
                "rows are right and the skew is back. Reordering the keys does not help with the "
                "cost-based optimizer on.\n\n"
                "The fix also groups the outer level on an inner `min(0)`, a constant that Hive "
                "cannot see through. Where DDL or stats show a plain table and no filter has to "
                "reach it, the inner level selects `min(key)` instead. Neither form needs a SET, "
                "so both work in views.\n\n"
                "Without a hot value or `--assume-skew`, only levels that are there to spread work "
                "are reported: those with a salt, and a distinct count written out.",
            .before = "SELECT region, count(buyer_id) AS buyers\n"
                      "FROM (SELECT region, buyer_id FROM orders GROUP BY region, buyer_id) pairs\n"
                      "GROUP BY region;\n",
            .after = "SELECT region, count(buyer_id) AS buyers\n"
                     "FROM (SELECT region, buyer_id, min(0) AS keep_apart FROM orders GROUP BY "
                     "region, buyer_id) pairs\n"
                     "GROUP BY keep_apart, region;\n",
        },
    .check_block = check_block,
};
