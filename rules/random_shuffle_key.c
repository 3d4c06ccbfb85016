#include "model/cbo.h"
#include "model/join.h"
#include "model/salts.h"
#include "rewrite/random_key.h"
#include "rules/rule.h"

typedef struct {
    Context *context;
    Map reported; /* calls, by their offset */
    RandomKeys keys;
} Check;

static const char SHOWS_IN_RESULT[] =
    "the result depends on the random value; hash columns that tell the rows apart, if that "
    "means the same to you";

/* NULL if the key is not random, or its call has been reported where it is first shuffled on. */
static Finding *report_key(Check *check, const Node *key, RandomOrigin origin,
                           const char *shuffle) {
    Context *context = check->context;
    if (!origin.call)
        return NULL;
    Str offset = node_key(context->arena, origin.call);
    if (map_get(&check->reported, offset))
        return NULL;
    map_put(context->arena, &check->reported, offset, check);
    Finding *finding = report(context, UNSKEW_WARNING, key->span,
                              "%s is made from %s, so a task that is run again sends its rows "
                              "elsewhere, and some are lost or doubled",
                              shuffle, node_excerpt(context->model, origin.call));
    finding->help = "use a hash of the row's columns, which is the same on every run";
    finding->reason = SHOWS_IN_RESULT;
    return finding;
}

static void check_join_key(Check *check, const Join *join, const JoinKey *key, Side side) {
    const Node *part = key->parts[side].expression;
    RandomOrigin origin = random_origin(join->block, part);
    Finding *finding = report_key(check, part, origin, "the join key");
    if (!finding || !random_stands_for_null(origin.call))
        return;
    if (expression_salt(join->block, key->parts[other_side(side)].expression) != SALT_NONE) {
        finding->reason =
            "both sides make up values, and two hashes could match; join on the plain keys";
        return;
    }
    const Source *rows = join_row_source(join, key, side);
    if (origin.block != join->block) {
        if (key->term->kind == NODE_NAME || !random_is_read_only_by(origin, join->block, part))
            return;
        rows = origin.block->sources.items;
    } else if (cbo_may_drop_null_inputs(check->context->script) &&
               (join->type == JOIN_INNER || join->type == JOIN_SEMI ||
                block_outer_joins_may_narrow(join->block))) {
        finding->reason = "if the join runs as an inner one, Hive 2 drops the rows with a NULL in "
                          "the hash; join on the plain key, or pass --engine-version 3";
        return;
    }
    finding->reason =
        hash_random_call(context_writer(check->context), &check->keys, origin, rows, &finding->fix);
}

static void check_joins(Check *check, const Block *block) {
    Joins joins = block_joins(block);
    LIST_EACH(join, joins)
        LIST_EACH(key, join->keys)
            for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
                check_join_key(check, join, key, side);
}

/* As in ON floor(rand() * 8) = copies.salt, where one operand reads no column. */
static void check_bare_salts(Check *check, const Block *block) {
    NodeList terms = {0};
    LIST_EACH(source, block->sources) {
        const Node *on = node_child(source->join, NODE_ON);
        clause_terms(check->context->arena, on, &terms);
    }
    LIST_EACH(term, terms)
        if ((*term)->kind == NODE_BINARY && (*term)->op == OP_EQUAL &&
            (*term)->holds & HOLDS_COLUMN)
            NODE_EACH(operand, *term)
                if (!(operand->holds & HOLDS_COLUMN))
                    report_key(check, operand, random_origin(block, operand), "the join key");
}

static void check_grouping(Check *check, const Block *block) {
    Grouping grouping = block->group_by ? block_grouping(block) : (Grouping){0};
    LIST_EACH(key, grouping.keys) {
        RandomOrigin origin = random_origin(block, *key);
        Finding *finding = report_key(check, *key, origin, "the GROUP BY key");
        if (finding && !grouping.unclear && random_groups_are_merged(origin, block))
            finding->reason = hash_random_call(context_writer(check->context), &check->keys, origin,
                                               origin.block->sources.items, &finding->fix);
    }
}

static void check_windows(Check *check, const Block *block) {
    LIST_EACH(call, block->windows)
        NODE_EACH(key, node_child(node_child(*call, NODE_WINDOW), NODE_PARTITION_BY))
            report_key(check, key, random_origin(block, key), "the PARTITION BY key");
}

/* A key of a DISTRIBUTE BY names what is selected. */
static RandomOrigin distributed_origin(const Block *block, const Node *key) {
    const Node *name = node_unwrap(key);
    const Node *item = name->kind == NODE_COLUMN ? block_item(block, name->name) : NULL;
    return random_origin(block, item ? item->first : key);
}

/* DISTRIBUTE BY rand() SORT BY rand(), or with a LIMIT, draws a sample. */
static bool draws_sample(const Block *block, const Node *query) {
    NODE_EACH(key, node_child(query, NODE_SORT_BY))
        if (distributed_origin(block, key->first).call)
            return true;
    for (; block->reader && !block->reader->is_aggregate; block = block->reader)
        if (block_query_clause(block->reader, NODE_LIMIT))
            return true;
    return node_child(query, NODE_LIMIT);
}

static void check_distribution(Check *check, const Node *clause) {
    const Block *block = query_first_block(clause->parent);
    if (!block || draws_sample(block, clause->parent))
        return;
    bool sorts = clause->kind == NODE_CLUSTER_BY;
    NODE_EACH(key, clause) {
        RandomOrigin origin = distributed_origin(block, key);
        Finding *finding =
            report_key(check, key, origin, sorts ? "the CLUSTER BY key" : "the DISTRIBUTE BY key");
        if (finding && !sorts && span_contains(key->span, origin.call->span))
            finding->reason = hash_distribute_key(context_writer(check->context), &check->keys,
                                                  block, key, origin.call, &finding->fix);
    }
}

static void check_statement(Context *context, const Node *root) {
    if (context->script->dialect == UNSKEW_POSTGRES || !expression_random_call(root))
        return;
    Check check = {.context = context};
    for (size_t i = context->model->blocks.count; i-- > 0;) {
        const Block *block = context->model->blocks.items[i];
        check_joins(&check, block);
        check_bare_salts(&check, block);
        check_grouping(&check, block);
        check_windows(&check, block);
    }
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_DISTRIBUTE_BY || node->kind == NODE_CLUSTER_BY)
            check_distribution(&check, node);
}

const Rule random_shuffle_key_rule = {
    .about =
        {
            .name = "random-shuffle-key",
            .summary = "rand() in a join, GROUP BY, PARTITION BY or DISTRIBUTE BY key",
            .explanation =
                "When a map task is run again, some reducers have already fetched its first "
                "output. With a random key the second output sends the rows elsewhere, so some "
                "reach two reducers and some none, and the job still succeeds. A seed does not "
                "help, since the rows need not come in the same order. The rule follows a key "
                "through aliases, subqueries, CTEs and UNIONs.\n\n"
                "The fix puts a hash of the row in the place of rand() where any value gives the "
                "same result: in a DISTRIBUTE BY, in a made-up value for a NULL join key, and in "
                "a GROUP BY whose sums, counts, minima and maxima the next level merges. Anywhere "
                "else the random value shows in the result, and the choice is yours. The hash "
                "needs an id, a column that the stats show to have many values, or four "
                "columns.\n\n"
                "Sampling is left alone: rand() in WHERE, ORDER BY or SORT BY, and a DISTRIBUTE "
                "BY with a LIMIT.",
            .before = "INSERT OVERWRITE TABLE orders_copy PARTITION (dt)\n"
                      "SELECT order_id, buyer_id, dt FROM orders\n"
                      "DISTRIBUTE BY dt, floor(rand() * 20);\n",
            .after = "INSERT OVERWRITE TABLE orders_copy PARTITION (dt)\n"
                     "SELECT order_id, buyer_id, dt FROM orders\n"
                     "DISTRIBUTE BY dt, pmod(hash(order_id, buyer_id), 20);\n",
        },
    .check_statement = check_statement,
};
