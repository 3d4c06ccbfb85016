#include "rewrite/join_spread.h"
#include "rules/rule.h"

/* Nothing is copied, so there can be many more salts than tasks. */
enum { NULL_BUCKETS = 10007 };

typedef struct {
    Context *context;
    Joins joins;
    Map not_null; /* keys whose NULLs an earlier inner join has dropped, by their text */
    HotJoins found;
} Check;

static const JoinKey *first_plain_key(const Join *join) {
    LIST_EACH(key, join->keys)
        if (!key->is_null_safe)
            return key;
    return NULL;
}

static bool may_be_null(const Check *check, const JoinKey *key, Side side) {
    const KeyPart *part = &key->parts[side];
    return part->is_padded ||
           !map_get(&check->not_null, node_text(check->context->model, part->expression));
}

static KeyHeat null_heat(const Check *check, const Join *join, Side side) {
    if (!join_preserves(join, side) || !script_has_evidence(check->context->script))
        return (KeyHeat){0};
    KeyHeat heat = join_heat(join, side, HEAT_OF_NULLS);
    return heat.key && may_be_null(check, heat.key, side) ? heat : (KeyHeat){0};
}

static bool is_exposed(const Check *check, const Join *join, Side side) {
    bool is_hot_half = !join->block->select->next && join_is_split(join);
    return !is_hot_half && join_spread(join) == SPREAD_NOTHING &&
           join_suffers_from_skew(check->joins, join, side,
                                  context_runs_rule(check->context, "map-join"));
}

static void report_nulls(Context *context, HotJoin hot) {
    const Block *block = hot.join->block;
    HotValues nulls = hot.heat.nulls;
    Finding *finding =
        report(context, UNSKEW_WARNING, hot.heat.key->term->span,
               "the outer join sends every row whose %s is %s to one task, though none can match",
               key_part_text(hot.join, hot.heat.key, hot.side),
               nulls.count ? hot_value_text(block, nulls.items) : "NULL (assumed to be many)");
    finding->help = "give those rows a salt, as one more key";
    finding->fix = hot.fix;
    finding->reason = hot.refusal;
    if (nulls.count)
        finding->evidence = predict_load(block, nulls, hot.buckets, false);
}

static void guess_from_padding(const Check *check, const Join *join, const JoinKey *key) {
    Finding *finding = report(check->context, UNSKEW_HINT, key->term->span,
                              "%s is NULL in every row that an earlier outer join did not match, "
                              "and this join sends all of those to one task",
                              key_part_text(join, key, SIDE_LEFT));
    finding->help = "if many rows do not match, give them a salt, as one more key";
    finding->reason = "nothing shows how many they are; --assume-skew rewrites it";
}

static bool is_all_padded(const Join *join) {
    LIST_EACH(key, join->keys) {
        const KeyPart *part = &key->parts[SIDE_LEFT];
        if (!part->is_padded || part->expression->holds & HOLDS_CALL)
            return false;
    }
    return true;
}

static bool may_be_large(const Join *join) {
    Volume volume = source_volume(join->block, join->anchor);
    return !volume.is_collapsed && !volume_is_small(volume);
}

static void check_outer_join(Check *check, const Join *join) {
    const JoinKey *key = first_plain_key(join);
    KeyHeat heats[] = {null_heat(check, join, SIDE_LEFT), null_heat(check, join, SIDE_RIGHT)};
    bool is_right = join->type == JOIN_RIGHT || (heats[SIDE_RIGHT].key && !heats[SIDE_LEFT].key);
    HotJoin hot = {.join = join, .side = is_right ? SIDE_RIGHT : SIDE_LEFT};
    hot.heat = heats[hot.side];
    if (!hot.heat.key && key && join->type != JOIN_FULL && join_assumes_skew(join, hot.side) &&
        !join_is_split(join) && may_be_null(check, key, hot.side))
        hot.heat.key = key;
    int buckets = check->context->options->salt_buckets;
    hot.buckets = buckets ? buckets : NULL_BUCKETS;
    hot.is_on_both_sides = heats[other_side(hot.side)].key == hot.heat.key;
    if (hot.heat.key && is_exposed(check, join, hot.side))
        LIST_ADD(check->context->arena, &check->found, hot);
    else if (!hot.heat.key && key && !is_right && is_all_padded(join) && may_be_large(join) &&
             is_exposed(check, join, SIDE_LEFT))
        guess_from_padding(check, join, key);
}

static void note_dropped_nulls(Check *check, const Join *join) {
    LIST_EACH(key, join->keys)
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && !key->is_null_safe; side++)
            map_put(check->context->arena, &check->not_null,
                    node_text(check->context->model, key->parts[side].expression), (void *)key);
}

static size_t count_outer_joins(const Block *block) {
    size_t count = 0;
    LIST_EACH(source, block->sources)
        count += source->is_null_supplying || (source->join && source->join->op == JOIN_ANTI);
    return count;
}

static void check_block(Context *context, const Block *block) {
    bool has_grounds = context->options->assume_skew || script_has_evidence(context->script);
    /* Without grounds, only one outer join that feeds another is worth a hint. */
    if (count_outer_joins(block) < (has_grounds ? 1 : 2))
        return;
    Check check = {.context = context, .joins = block_joins(block)};
    LIST_EACH(join, check.joins) {
        if (join->type == JOIN_INNER || join->type == JOIN_SEMI)
            note_dropped_nulls(&check, join);
        else
            check_outer_join(&check, join);
    }
    if (!check.found.count)
        return;
    JoinUses uses = block_uses(block);
    spread_null_keys(context_writer(context), check.found, &uses);
    LIST_EACH(hot, check.found)
        report_nulls(context, *hot);
}

const Rule null_join_key_rule = {
    .about =
        {
            .name = "null-join-key",
            .summary = "an outer join whose preserved side has many NULL keys",
            .explanation =
                "An inner join drops NULL keys before the shuffle. An outer or anti join must keep "
                "them, and sends them all to one task, though none of them can match.\n\n"
                "The fix adds one more key: a hash of the row where the key is NULL, and 0 "
                "elsewhere. The original equality stays, so the same rows match whatever the types "
                "and the data. Replacing NULL with a made-up value has no such guarantee, and with "
                "rand() a retried task loses rows.\n\n"
                "On Hive the test may be spelled `(key IS NULL) <=> TRUE`. Keep it so: it turns "
                "off an optimizer rule of Hive 2 that would drop rows if a filter made the join an "
                "inner one. `--engine-version 3` or later gives `IS NULL`.\n\n"
                "The rule needs evidence: a count of NULLs in `--stats`, a hot NULL, or "
                "`--assume-skew`. A key that an earlier outer join pads gets a hint. Under `<=>` "
                "NULL keys do match, which is a case for `hot-join-key`. Like that rule, this one "
                "is quiet where the join runs map-side or Spark splits it.",
            .before = "-- unskew: hot orders.buyer_id = NULL\n"
                      "SELECT o.order_id, b.city\n"
                      "FROM orders o\n"
                      "LEFT JOIN buyers b ON o.buyer_id = b.buyer_id;\n",
            .after = "-- unskew: hot orders.buyer_id = NULL\n"
                     "SELECT o.order_id, b.city\n"
                     "FROM orders o\n"
                     "LEFT JOIN buyers b ON o.buyer_id = b.buyer_id\n"
                     "    AND IF(o.buyer_id IS NULL, pmod(hash(o.order_id), 10007), 0) = "
                     "IF(b.buyer_id IS NULL, -1, 0);\n",
        },
    .check_block = check_block,
};
