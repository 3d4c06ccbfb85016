#include "model/join_plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char HIVE_MAP_JOIN_SWITCH[] = "hive.auto.convert.join";
const char HIVE_SMALL_TABLE_LIMIT[] = "hive.mapjoin.smalltable.filesize";
const char HIVE_UNCONDITIONAL_LIMIT[] = "hive.auto.convert.join.noconditionaltask.size";

enum {
    HIVE_SMALL_TABLE_BYTES = 25000000,
    HIVE_UNCONDITIONAL_BYTES = 10000000,
    SPARK_BROADCAST_BYTES = 10 << 20,
    MAXCOMPUTE_MAP_JOIN_BYTES = 25 << 20,
    /* Sending a table to every task pays only if the other side is this many times larger. */
    LEAST_SIZE_RATIO = 4,
};

/* ---- Hints ---- */

/* The next run of letters and digits, or the next single sign. */
static Str next_token(Str *text) {
    *text = str_trim(*text);
    size_t size = 0;
    while (size < text->size && ascii_is_word(text->data[size]))
        size++;
    Str token = {text->data, size || !text->size ? size : 1};
    *text = str_skip(*text, token.size);
    return token;
}

/* Whether one of these hints names the source, or is there at all if `source` is NULL. */
static bool has_hint(const Block *block, const char *const *hints, const Source *source) {
    for (const Node *hint = block->select->first; hint; hint = hint->next) {
        bool is_inside = false;
        for (Str text = hint->name; hint->kind == NODE_HINT && text.size;) {
            Str token = next_token(&text);
            if (is_inside && (!source || str_equal_nocase(token, source->name)))
                return true;
            is_inside = str_is_any(token, hints) || (is_inside && !str_is(token, ")"));
        }
    }
    return false;
}

static bool is_hinted_small(const Block *block, const Source *source) {
    static const char *const HINTS[] = {"mapjoin", "broadcast", "broadcastjoin", NULL};
    return has_hint(block, HINTS, source);
}

static bool obeys_hints(const Script *script) {
    return script->dialect != UNSKEW_HIVE || !script_flag(script, "hive.ignore.mapjoin.hint", true);
}

/* ---- Map-side joins ---- */

/* Spark's sizes may end with a unit, as in 50m or 1GB. */
static int64_t size_setting(const Script *script, const char *key, int64_t by_default) {
    static const char UNITS[] = "bkmgt";
    Str text = script_setting(script, key);
    Str digits = text;
    while (digits.size && !ascii_is_digit(digits.data[digits.size - 1]))
        digits.size--;
    int64_t size;
    if (!digits.size || !str_to_int(digits, &size))
        return by_default;
    const char *unit =
        digits.size < text.size ? strchr(UNITS, ascii_lower(text.data[digits.size])) : UNITS;
    double bytes = ldexp((double)size, unit ? 10 * (int)(unit - UNITS) : 0);
    return (int64_t)fmax(-1, fmin(bytes, 1e18));
}

int64_t hive_map_join_limit(const Script *script) {
    int64_t unconditional =
        script_number(script, HIVE_UNCONDITIONAL_LIMIT, HIVE_UNCONDITIONAL_BYTES);
    int64_t small = script_number(script, HIVE_SMALL_TABLE_LIMIT, HIVE_SMALL_TABLE_BYTES);
    return script_is_on_tez(script) || unconditional > small ? unconditional : small;
}

/* The size up to which the engine joins map-side by itself; negative if it never does. */
static int64_t map_join_limit(const Script *script) {
    if (script->dialect == UNSKEW_SPARK)
        return size_setting(script, "spark.sql.autoBroadcastJoinThreshold", SPARK_BROADCAST_BYTES);
    if (script->dialect == UNSKEW_MAXCOMPUTE)
        return size_setting(script, "odps.optimizer.auto.mapjoin.threshold",
                            MAXCOMPUTE_MAP_JOIN_BYTES);
    return script_flag(script, HIVE_MAP_JOIN_SWITCH, true) ? hive_map_join_limit(script) : -1;
}

/* The side as one source, or NULL if it is a join. */
static const Source *lone_source(const Join *join, Side side) {
    const Source *first = join->block->sources.items;
    if (side == SIDE_RIGHT)
        return join->right;
    return join->right == first + 1 ? first : NULL;
}

static bool is_much_larger(const Join *join, Side side, int64_t bytes) {
    Volume volume = source_volume(join->block, join_row_source(join, join->keys.items, side));
    if (volume.bytes == COUNT_UNKNOWN || volume.has_join)
        return true;
    return !volume_is_small(volume) && volume.bytes / LEAST_SIZE_RATIO >= bytes;
}

static JoinPlan plan_with_small(const Join *join, Side side) {
    JoinPlan plan = {.method = JOIN_SHUFFLED, .small = lone_source(join, side)};
    if (!plan.small || join_preserves(join, side) || join->is_bracketed)
        return plan;
    Volume volume = source_volume(join->block, plan.small);
    plan.bytes = volume.has_join ? COUNT_UNKNOWN : volume.bytes;
    plan.limit = map_join_limit(join->block->model->script);
    bool is_known = plan.bytes != COUNT_UNKNOWN;
    bool is_hinted = is_hinted_small(join->block, plan.small);
    if ((is_hinted && obeys_hints(join->block->model->script)) ||
        (is_known && plan.bytes <= plan.limit))
        plan.method = JOIN_MAP_SIDE;
    else if (is_hinted &&
             !is_known) /* Hive ignores the hint, but it shows that the table is small */
        plan.method = plan.limit < 0 ? JOIN_NEEDLESSLY_SHUFFLED : JOIN_MAP_SIDE;
    else if (is_known && plan.bytes <= MOST_MAP_JOIN_BYTES &&
             is_much_larger(join, other_side(side), plan.bytes))
        plan.method = JOIN_NEEDLESSLY_SHUFFLED;
    return plan;
}

JoinPlan join_plan(const Join *join) {
    JoinPlan right = plan_with_small(join, SIDE_RIGHT);
    JoinPlan left = plan_with_small(join, SIDE_LEFT);
    return left.method > right.method ? left : right;
}

/* ---- Spark's adaptive execution ---- */

static bool has_adaptive_skew_join(const Script *script) {
    return !script_engine_before(script, 3, 0) &&
           script_flag(script, "spark.sql.adaptive.enabled", !script_engine_before(script, 3, 2)) &&
           script_flag(script, "spark.sql.adaptive.skewJoin.enabled", true);
}

static bool is_either_part(const Join *join, const JoinKey *key, const Node *expression) {
    return expression_equal(join->block, key->parts[SIDE_LEFT].expression, expression) ||
           expression_equal(join->block, key->parts[SIDE_RIGHT].expression, expression);
}

static bool shares_shuffle(const Join *earlier, const Join *later) {
    return earlier->keys.count == later->keys.count &&
           is_either_part(earlier, earlier->keys.items, later->keys.items->parts->expression);
}

static bool groups_by_keys(const Join *join) {
    if (!join->block->group_by)
        return false;
    Grouping grouping = block_grouping(join->block);
    LIST_EACH(key, join->keys) {
        bool is_grouped = false;
        LIST_EACH(grouped, grouping.keys)
            is_grouped |= is_either_part(join, key, *grouped);
        if (!is_grouped)
            return false;
    }
    return !grouping.has_sets;
}

/* Spark does not split a join whose partitioning the step after it, or before it, relies on. */
static bool is_shuffle_reused(Joins joins, const Join *join) {
    bool is_last = join == &joins.items[joins.count - 1];
    return (join > joins.items && shares_shuffle(join - 1, join)) ||
           (is_last ? groups_by_keys(join) : shares_shuffle(join, join + 1));
}

static bool spark_splits(Joins joins, const Join *join, Side side) {
    const Script *script = join->block->model->script;
    if (script->options->assume_skew || !has_adaptive_skew_join(script) ||
        join_preserves(join, other_side(side)))
        return false;
    return script_flag(script, "spark.sql.adaptive.forceOptimizeSkewedJoin", false) ||
           !is_shuffle_reused(joins, join);
}

bool join_suffers_from_skew(Joins joins, const Join *join, Side side, bool expects_map_join) {
    static const char *const SKEW_HINTS[] = {"skew", "skewjoin", NULL};
    UnskewDialect dialect = join->block->model->script->dialect;
    JoinMethod method = join_plan(join).method;
    if (dialect == UNSKEW_POSTGRES || method == JOIN_MAP_SIDE ||
        (method == JOIN_NEEDLESSLY_SHUFFLED && expects_map_join))
        return false;
    if (dialect != UNSKEW_HIVE && has_hint(join->block, SKEW_HINTS, NULL))
        return false;
    return dialect != UNSKEW_SPARK || !spark_splits(joins, join, side);
}
