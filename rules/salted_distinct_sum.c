/* Distinct counts that are added up over a salt, where one value can fall under several salts.
 *
 *     SELECT g, sum(n) FROM (SELECT g, count(DISTINCT u) AS n FROM t GROUP BY g, salt) s GROUP BY g
 *
 * There is no fix, since the right query gives another result. It is an error where:
 *  (1) The sum's argument is a DISTINCT aggregate of the level below, or its count of a key of
 *      the level below that.
 *  (2) A key of that level is a salt, and the sum runs over all its values.
 *  (3) The salt is not a function of the counted value and the keys that the sum keeps. */
#include "model/distinct.h"
#include "model/levels.h"
#include "model/salts.h"
#include "rules/rule.h"

/* The call whose arguments are made distinct, or NULL. */
static const Node *distinct_call(const Node *expression) {
    static const char *const estimates[] = {"approx_count_distinct", "approx_distinct", NULL};
    const Node *node = node_unwrap(expression);
    while (node->kind == NODE_CAST)
        node = node_unwrap(node->first);
    if (node->kind != NODE_CALL || !node->first)
        return NULL;
    if (counted_set(node))
        return counted_set(node);
    bool adds_up = is_call_of(node, "count") || is_call_of(node, "sum");
    return (adds_up && (node->flags & FLAG_DISTINCT)) || str_is_any(node->name, estimates) ? node
                                                                                           : NULL;
}

static NodeList kept_keys(const Block *block, const Block *lower) {
    NodeList kept = {0};
    Grouping grouping = block_grouping(block);
    LIST_EACH(key, grouping.keys) {
        const Node *expression = lower_level_expression(block, lower, *key);
        if (expression)
            LIST_ADD(block->model->arena, &kept, expression);
    }
    return kept;
}

static bool is_summed_over(const Block *block, const Block *lower, NodeList kept, const Node *key) {
    if (expression_is_among(lower, key, kept))
        return false;
    NODE_EACH(item, lower->items)
        if (item->first && expression_equal(lower, item->first, key) &&
            levels_filter_on(block, lower, item->first))
            return false;
    return true;
}

/* The level that makes values distinct, and what it tells them apart by, salts aside. */
typedef struct {
    const Block *level;
    const Node *value;
    NodeList values;
} Distinct;

/* (1) count-distinct writes the second form, and its fix must not hide the fault. */
static Distinct distinct_of(const Block *lower, const Node *partial) {
    Arena *arena = lower->model->arena;
    const Node *call = distinct_call(partial);
    Distinct distinct = {0};
    if (call) {
        distinct = (Distinct){lower, call->first, call_arguments(arena, call)};
    } else if (is_call_of(partial, "count") && partial->first) {
        distinct.level = block_lower_level(lower);
    }
    Grouping grouping = distinct.level ? level_grouping(distinct.level) : (Grouping){0};
    const Node *counted = distinct.level && !call
                              ? lower_level_expression(lower, distinct.level, partial->first)
                              : NULL;
    LIST_EACH(key, grouping.keys) {
        if (expression_salt(distinct.level, *key) != SALT_NONE)
            continue;
        LIST_ADD(arena, &distinct.values, *key);
        if (counted && expression_equal(distinct.level, counted, *key))
            distinct.value = counted;
    }
    return distinct.value && !grouping.has_sets && !grouping.unclear ? distinct : (Distinct){0};
}

static const Node *stray_salt(const Block *block, const Block *lower, const Distinct *distinct) {
    Grouping grouping = block_grouping(lower);
    if (grouping.has_sets || block_grouping(block).unclear)
        return NULL;
    NodeList kept = kept_keys(block, lower);
    LIST_EACH(key, grouping.keys) {
        const Node *salt =
            distinct->level == lower ? *key : lower_level_expression(lower, distinct->level, *key);
        if (!salt || expression_salt(distinct->level, salt) == SALT_NONE ||
            !is_summed_over(block, lower, kept, *key)) /* (2) */
            continue;
        if (!salt_follows(distinct->level, salt, distinct->values)) /* (3) */
            return *key;
    }
    return NULL;
}

static void check_block(Context *context, const Block *block) {
    const Block *lower = block->aggregates.count ? block_lower_level(block) : NULL;
    if (!lower)
        return;
    LIST_EACH(sum, block->aggregates) {
        if (!is_call_of(*sum, "sum") || !(*sum)->first)
            continue;
        const Node *partial = lower_level_expression(block, lower, (*sum)->first);
        Distinct distinct = partial ? distinct_of(lower, node_unwrap(partial)) : (Distinct){0};
        const Node *salt = distinct.level ? stray_salt(block, lower, &distinct) : NULL;
        if (!salt)
            continue;
        const char *value = node_excerpt(context->model, node_unwrap(distinct.value));
        Finding *finding =
            report(context, UNSKEW_ERROR, (*sum)->span,
                   "the sum is too high: a value of %s counts once for each value of "
                   "the salt %s that it falls under",
                   value, node_excerpt(context->model, salt));
        finding->help = str_format(context->arena,
                                   "salt by the value itself, as in pmod(hash(%s), 100), or write "
                                   "the plain count(DISTINCT) and let unskew rewrite it",
                                   value)
                            .data;
        finding->reason = "correcting the query changes its result";
    }
}

const Rule salted_distinct_sum_rule = {
    .about =
        {
            .name = "salted-distinct-sum",
            .summary = "distinct counts added up over a salt that does not follow the value",
            .explanation =
                "Salting works for sums and counts because each row falls in one bucket. A "
                "distinct value has many rows, so with a random salt, or a hash of another column, "
                "it falls in many buckets and is counted in each. The total is too high, and no "
                "error says so.\n\n"
                "Compute the salt from the counted value, as in `pmod(hash(buyer_id), 100)`, or "
                "write the plain `count(DISTINCT buyer_id)` and let `count-distinct` rewrite it. "
                "There is no automatic fix, because the right query gives other numbers.\n\n"
                "A salt is a key made from rand(), from a hash that is cut down to a few values, "
                "or from the remainder of an id. Adding distinct counts over a business column, "
                "such as daily users over days, is not reported. If each value has just one salt "
                "for a reason that the SQL does not show, as a session has one user, silence the "
                "finding with `-- unskew: ignore salted-distinct-sum`.",
            .before = "SELECT sum(buyers) AS buyers\n"
                      "FROM (\n"
                      "  SELECT count(DISTINCT buyer_id) AS buyers\n"
                      "  FROM orders\n"
                      "  GROUP BY pmod(hash(order_id), 100)\n"
                      ") buckets;\n",
        },
    .check_block = check_block,
};
