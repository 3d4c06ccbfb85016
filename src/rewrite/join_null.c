/* Spreads the rows whose key is NULL.
 *
 *     e LEFT JOIN d ON e.k = d.k
 * =>  e LEFT JOIN d ON e.k = d.k AND IF(e.k IS NULL, salt, 0) = IF(d.k IS NULL, -1, 0)
 *
 * Where the keys are equal neither is NULL, so the new term holds and the same rows match. Nothing
 * is copied, so a FULL JOIN may have it too. The other side names a column because an engine takes
 * a comparison with a constant for a filter, and does not shuffle on it. This needs:
 * (1) an equality that NULL does not satisfy, so not <=>;
 * (2) a key that gives the same value each time that it is computed;
 * (3) on Hive 2, no optimizer if a filter could make the join an inner one, since it would drop the
 *     rows with a NULL in the hash. That optimizer leaves alone a statement with <=> in it, so
 *     there the test is spelled `(e.k IS NULL) <=> TRUE`. Hive 2 takes no NULL literal in an ON. */
#include "model/cbo.h"
#include "rewrite/join_spread.h"

static const char *null_salt(Writer *writer, const HotJoin *hot, Side side, bool is_spread,
                             bool shuns_optimizer, Sql *result) {
    Sql salt = sql_number(writer, -1);
    const char *refusal =
        is_spread ? sql_side_salt(writer, hot->join, hot->heat.key, side, hot->buckets, &salt)
                  : NULL;
    *result = SQL(writer,
                  is_spread && shuns_optimizer ? "IF(($key IS NULL) <=> TRUE, $salt, 0)"
                                               : "IF($key IS NULL, $salt, 0)",
                  sql_key_part(writer, hot->heat.key, side), salt);
    return refusal;
}

static const char *choose_salts(Writer *writer, HotJoin *hot, const JoinUses *uses, Sql *right) {
    const Join *join = hot->join;
    const char *refusal = expression_random_call(hot->heat.key->term)
                              ? "the key is random" /* (2) */
                              : condition_refusal(join, hot->heat.key, uses);
    if (!refusal)
        refusal = variable_term_refusal(join, hot->heat.key);
    bool shuns_optimizer =
        uses->may_narrow && cbo_may_drop_null_inputs(writer->model->script); /* (3) */
    if (!refusal && shuns_optimizer)
        refusal = cbo_refusal(join, hot->heat.key);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && !refusal; side++)
        refusal = null_salt(writer, hot, side, hot->is_on_both_sides || side == hot->side,
                            shuns_optimizer, side == SIDE_LEFT ? &hot->salt : right);
    return refusal;
}

static Fix *write_salts(Writer *writer, const HotJoin *hot, const JoinUses *uses, Sql right) {
    const Join *join = hot->join;
    /* Ending later lets the fix for hot values go first: a salt spreads NULL as well, and a split
     * leaves it in one half. */
    bool awaits_split = hot->heat.matching.count &&
                        writer->model->script->options->join_strategy == UNSKEW_JOIN_SPLIT;
    Span claim = {join->node->span.start, (awaits_split ? uses->scope : join->node)->span.end + 1};
    Fix *fix = fix_new(writer, claim);
    fix->opaque = join->right->node->span;
    fix_add_join_term(fix, join, hot->heat.key, uses,
                      SQL(writer, "$left = $right", hot->salt, right));
    return fix;
}

void spread_null_keys(Writer *writer, HotJoins joins, const JoinUses *uses) {
    Sql *right_salts = NEW_ARRAY(writer->arena, Sql, joins.count);
    for (size_t i = 0; i < joins.count; i++)
        joins.items[i].refusal = choose_salts(writer, &joins.items[i], uses, &right_salts[i]);
    refuse_broken_chains(joins);
    for (size_t i = 0; i < joins.count; i++)
        if (!joins.items[i].refusal)
            joins.items[i].fix = write_salts(writer, &joins.items[i], uses, right_salts[i]);
}
