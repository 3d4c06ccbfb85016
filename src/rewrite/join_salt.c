/* Salts the hot rows of a join, and copies their partners once for each salt.
 *
 *     e JOIN dim d ON e.k = d.k
 * =>  e JOIN (SELECT d.*, salt FROM dim d
 *             LATERAL VIEW explode(IF(d.k = 'hot', array(0, 1, 2), array(0))) salts AS salt) d
 *       ON e.k = d.k AND IF(e.k = 'hot', pmod(hash(e.id), 3), 0) = d.salt
 *
 * Every partner has a copy with salt 0, so each pair that matched still matches exactly once,
 * whichever values are really hot. This needs:
 * (1) a side that can go inside a subquery and gain a column: join_wrap.c;
 * (2) tests by which the partner of a hot row is always copied: join_hot_test.c;
 * (3) for a key in the WHERE, copies that no later outer join pads, since their salt would be NULL;
 * (4) for copies on the left, no skewed join between them and this one, which they would swell;
 * (5) a statement that Hive still runs with a LATERAL VIEW in it. */
#include "model/lost_branch.h"
#include "rewrite/join_spread.h"

enum {
    MOST_LISTED_SALTS = 16,
    /* Where many rows are copied, and where they may be. Primes, since Hive hashes an integer to
       itself. */
    FEW_COPIES = 13,
    SOME_COPIES = 61,
};

typedef struct {
    const JoinKey *key;
    const Source *copied;
    HotTests tests; /* empty if every row is salted */
} Salting;

typedef struct {
    Writer *writer;
    const JoinUses *uses;
    Sql column, view, blank;
    SqlList bare_stars;
} Salter;

static const char *placement_refusal(const Salter *salter, const HotJoin *hot,
                                     const Salting *plan) {
    const Join *join = hot->join;
    if (plan->key->is_in_where && (plan->copied->is_null_supplying || /* (3) */
                                   salter->uses->has_control))
        return "the key is in the WHERE, which may not see every copy; move it to an ON";
    if (hot->side == SIDE_RIGHT && hot->follows_skew) /* (4) */
        return "copies of the other side would swell the skewed join before this one; put the "
               "joins before it in a subquery";
    if (view_over_source_may_lose_rows(join->block, plan->copied))
        return LOST_BRANCH_REASON;       /* (5) */
    return cbo_refusal(join, plan->key); /* (5) */
}

/* (2). Under --assume-skew, salting every row needs no test. */
static const char *choose_tests(const Writer *writer, const HotJoin *hot, Salting *plan) {
    const char *refusal = key_type_refusal(hot->join, plan->key);
    if (refusal || !hot->heat.key)
        return refusal;
    if (!plan->key->parts[other_side(hot->side)].source)
        refusal = "it is not certain which table the other key is of; qualify it";
    else
        refusal = sql_hot_tests(writer, hot->join, hot->side, hot->heat, &plan->tests);
    return writer->model->script->options->assume_skew ? NULL : refusal;
}

/* Each partner of a hot value is in the result once for each hot row, so its copies are few beside
 * that. Not so where another key or a semi join drops most pairs, unless values are many. */
static bool may_have_many_partners(const HotJoin *hot, const Salting *plan) {
    const Join *join = hot->join;
    if (join->keys.count == 1 && join->type != JOIN_SEMI && join->type != JOIN_ANTI)
        return false;
    const Node *key = plan->key->parts[hot->side].expression;
    return join_input_facts(join->block, key).distinct < MANY_DISTINCT_VALUES;
}

static int choose_buckets(const HotJoin *hot, const Salting *plan) {
    const Block *block = hot->join->block;
    const Script *script = block->model->script;
    if (script->options->salt_buckets)
        return script->options->salt_buckets;
    if (!plan->tests.hot.text.size ||
        join_heat(hot->join, other_side(hot->side), HEAT_OF_MATCHES).key)
        return FEW_COPIES;
    /* MaxCompute gets its salts as a list. */
    if (script->dialect == UNSKEW_MAXCOMPUTE || may_have_many_partners(hot, plan))
        return SOME_COPIES;
    /* NULL shares the salt, and may be the hottest. */
    HotValues nulls = hot->heat.nulls;
    bool is_null_hotter = nulls.count && nulls.items->share > hot->heat.matching.items->share;
    return salt_bucket_count(block, is_null_hotter ? nulls : hot->heat.matching);
}

static Sql sql_if_hot(const Writer *writer, Sql test, Sql then, const char *otherwise) {
    return test.text.size
               ? SQL(writer, "IF($test, $then, $otherwise)", test, then, SQL(writer, otherwise))
               : then;
}

static const char *choose_salt(Writer *writer, HotJoin *hot, const Salting *plan) {
    const Join *join = hot->join;
    Sql hash = {0};
    const char *refusal = sql_side_salt(writer, join, plan->key, hot->side, hot->buckets, &hash);
    /* A NULL key matches nothing, so it may have any salt. */
    Sql test = plan->tests.hot;
    if (test.text.size && hot->heat.nulls.count && join_preserves(join, hot->side))
        test =
            SQL(writer, "$test OR $key IS NULL", test, sql_key_part(writer, plan->key, hot->side));
    hot->salt = sql_if_hot(writer, test, hash, "0");
    return refusal;
}

static const char *plan_salting(const Salter *salter, HotJoin *hot, Salting *plan) {
    const Join *join = hot->join;
    plan->key = hot->heat.key ? hot->heat.key : join->keys.items;
    plan->copied = partner_source(join, plan->key, hot->side);
    const char *refusal = wrap_refusal(join, plan->key, hot->side, salter->uses); /* (1) */
    if (!refusal)
        refusal = condition_refusal(join, plan->key, salter->uses);
    if (!refusal)
        refusal = choose_tests(salter->writer, hot, plan);
    if (!refusal)
        refusal = star_refusal(join->block, plan->copied, salter->uses); /* (1) */
    if (!refusal)
        refusal = placement_refusal(salter, hot, plan);
    hot->buckets = choose_buckets(hot, plan);
    return refusal ? refusal : choose_salt(salter->writer, hot, plan);
}

static Sql sql_copies(const Salter *salter, Sql test, int buckets) {
    const Writer *writer = salter->writer;
    Sql last = sql_if_hot(writer, test, sql_number(writer, buckets - 1), "0");
    if (writer->dialect == UNSKEW_SPARK)
        return SQL(writer, "LATERAL VIEW explode(sequence(0, $last)) $view AS $column", last,
                   salter->view, salter->column);
    if (writer->dialect == UNSKEW_HIVE && buckets > MOST_LISTED_SALTS)
        return SQL(writer,
                   "LATERAL VIEW posexplode(split(space($last), ' ')) $view AS $salt, $blank", last,
                   salter->view, salter->column, salter->blank);
    SqlList salts = {0};
    for (int salt = 0; salt < buckets; salt++)
        LIST_ADD(writer->arena, &salts, sql_number(writer, salt));
    Sql all = SQL(writer, "array($salts)", sql_join(writer, salts, ", "));
    return SQL(writer, "LATERAL VIEW explode($salts) $view AS $column",
               sql_if_hot(writer, test, all, "array(0)"), salter->view, salter->column);
}

/* A bare star is claimed, since the fixes of all the joins would replace it. */
static Fix *start_fix(const Salter *salter, const Join *join, const Source *copied) {
    Span claim = join->node->span;
    claim.start = copied == join->right ? claim.start : copied->node->span.start;
    Fix *fix = fix_new(salter->writer, claim);
    fix->opaque = copied->node->span;
    for (size_t i = 0; is_under_bare_star(copied, salter->uses) && i < salter->bare_stars.count;
         i++) {
        Span star = salter->uses->bare_stars.items[i]->span;
        fix_replace(fix, star, salter->bare_stars.items[i]);
        fix->claim.start = star.start < fix->claim.start ? star.start : fix->claim.start;
        fix->claim.end = star.end > fix->claim.end ? star.end : fix->claim.end;
    }
    return fix;
}

static Fix *write_salting(const Salter *salter, const HotJoin *hot, const Salting *plan) {
    Writer *writer = salter->writer;
    const Join *join = hot->join;
    Fix *fix = start_fix(salter, join, plan->copied);
    Sql name = sql_name(writer, plan->copied->name);
    fix_wrap_source(fix, plan->copied, SQL(writer, "$table.*, $column", name, salter->column),
                    sql_copies(salter, plan->tests.partner, hot->buckets));
    fix_spell_out_stars(fix, join->block, plan->copied, salter->uses);
    fix_add_join_term(fix, join, plan->key, salter->uses,
                      SQL(writer, "$salt = $table.$column", hot->salt, name, salter->column));
    return fix;
}

void salt_joins(Writer *writer, HotJoins joins, const JoinUses *uses) {
    const Block *block = joins.items->join->block;
    Salter salter = {.writer = writer, .uses = uses};
    Salting *plans = NEW_ARRAY(writer->arena, Salting, joins.count);
    bool *is_copied = NEW_ARRAY(writer->arena, bool, block->sources.count);
    for (size_t i = 0; i < joins.count; i++)
        joins.items[i].refusal = plan_salting(&salter, &joins.items[i], &plans[i]);
    refuse_broken_chains(joins);
    for (size_t i = 0; i < joins.count; i++)
        if (!joins.items[i].refusal)
            is_copied[plans[i].copied - block->sources.items] = true;
    /* Not `salt`, which a table whose columns are unknown may well have. */
    salter.column = sql_fresh_name(writer, STR("skew_salt"));
    salter.view = sql_fresh_name(writer, STR("salts"));
    salter.blank = sql_fresh_name(writer, STR("skew_blank"));
    LIST_EACH(star, uses->bare_stars)
        LIST_ADD(writer->arena, &salter.bare_stars,
                 sql_bare_star(writer, *star, is_copied, block->sources.count));
    for (size_t i = 0; i < joins.count; i++)
        if (!joins.items[i].refusal)
            joins.items[i].fix = write_salting(&salter, &joins.items[i], &plans[i]);
}
