/* A rank that is filtered to its first N values, over a partition that one task must sort.
 *
 *     SELECT g, id, row_number() OVER (PARTITION BY g ORDER BY x) AS rn FROM t     -- rn <= N
 *
 * becomes
 *
 *     SELECT g, id, row_number() OVER (PARTITION BY g ORDER BY x) AS rn
 *     FROM (SELECT g, id, row_number() OVER (PARTITION BY g, salt ORDER BY x) AS bucket_rank, x
 *           FROM t) candidates
 *     WHERE bucket_rank <= N
 *
 * A row ranks no higher in its bucket than in its partition, so the first N survive, and with
 * them every row that decides their rank. Any other survivor still has those N ahead of it.
 *
 * Preconditions:
 *  (1) Nothing sees the rows of a higher rank: no other window, reader, DISTINCT or LIMIT.
 *  (2) No template hole or unknown clause hides a key, a column or a condition.
 *  (3) The window's keys mean the same in both stages: they are repeatable, and not aliases.
 *  (4) The block may move into a subquery: it is not correlated and has its own FROM.
 *  (5) The second stage can name each column, or the column that `*` gains is never seen.
 *  (6) There is a column to compute a salt from. */
#include "model/reading.h"
#include "model/shuffle.h"
#include "rewrite/two_stage.h"
#include "rules/rule.h"

enum { SPARK_GROUP_LIMIT_THRESHOLD = 1000, FEW_PARTITIONS_PER_TASK = 10 };

/* Hive drops rows in its mappers for rank and dense_rank, but not for row_number. */
static bool hive_can_limit(const Script *script, const TopN *top) {
    Str memory = script_setting(script, "hive.limit.pushdown.memory.usage");
    bool is_off = memory.data ? str_is(memory, "0") || str_has(memory, '-')
                              : script_engine_before(script, 2, 0);
    return script->dialect == UNSKEW_HIVE && !is_off && !is_call_of(top->call, "row_number") &&
           top->block->windows.count == 1 && top->term->kind == NODE_BINARY;
}

static bool engine_copes(const Script *script, const TopN *top) {
    if (script->dialect != UNSKEW_SPARK)
        return hive_can_limit(script, top) &&
               (top->term->op == OP_LESS || top->term->op == OP_LESS_EQUAL);
    LIST_EACH(call, top->block->windows)
        if (!is_ranking_call(*call))
            return false;
    return !script_engine_before(script, 3, 5) && top->term->kind != NODE_IN &&
           top->limit <= script_number(script, "spark.sql.optimizer.windowGroupLimitThreshold",
                                       SPARK_GROUP_LIMIT_THRESHOLD);
}

static bool is_second_stage(const Block *block) {
    TopN first;
    const Source *source = block->sources.items;
    if (block->sources.count != 1 || source->kind != SOURCE_QUERY)
        return false;
    const Block *input = query_block(source->query);
    return input && block_top_n(input, &first) &&
           window_keys(input, first.call).count > window_keys(block, block->windows.items[0]).count;
}

static const char *sight_refusal(const TopN *top, Reading reading) {
    const Block *block = top->block;
    LIST_EACH(call, block->windows)
        if (!expression_equal(block, *call, top->call))
            return "another window function of the same SELECT needs the rows that a first stage "
                   "would drop";
    if (node_child(block->select, NODE_QUALIFY) && block->model->script->dialect == UNSKEW_HIVE &&
        (block_query_clause(block, NODE_ORDER_BY) || block_query_clause(block, NODE_SORT_BY)))
        return "Hive 4.0 ignores a QUALIFY that ORDER BY or SORT BY follows; sort in an outer "
               "query";
    if (!reading.source)
        return NULL;
    if (reading_is_shared(reading))
        return "another query reads the same ranked rows";
    if (block_query_clause(block, NODE_LIMIT))
        return "a LIMIT picks among the ranked rows before the filter does";
    return NULL;
}

static const char *key_refusal(const Block *block, const Node *clause) {
    const Model *model = block->model;
    if (!clause)
        return NULL;
    if (clause->holds & HOLDS_HOLE)
        return "a template variable hides the window's keys"; /* (2) */
    const Node *random = expression_random_call(clause);
    if (random || (clause->holds & HOLDS_QUERY))
        return str_format(model->arena, "%s would be evaluated in both stages",
                          node_excerpt(model, random ? random : clause))
            .data; /* (3) */
    const Node *alias = expression_select_alias(block, clause);
    if (alias)
        return str_format(model->arena, "%s may be a column or an alias; give --schema",
                          node_excerpt(model, alias))
            .data; /* (3) */
    return NULL;
}

static const char *common_refusal(const TopN *top, Reading reading) {
    const Block *block = top->block;
    const char *reason = sight_refusal(top, reading); /* (1) */
    if (reason)
        return reason;
    if (block_hides_text(block) || (reading.source && block_hides_text(reading.reader)))
        return HIDDEN_TEXT_REASON; /* (2) */
    if (top->limit >= SMALL_INPUT_ROWS)
        return "so many rows are kept that a first stage would drop few";
    if (top->call->first->kind != NODE_WINDOW)
        return "the ranking function has arguments"; /* (3) */
    if (block->outer || block->shares_from)
        return "the SELECT is part of a condition or a multi-insert"; /* (4) */
    reason = key_refusal(block, window_clause(block, top->call, NODE_PARTITION_BY));
    return reason ? reason : key_refusal(block, window_clause(block, top->call, NODE_ORDER_BY));
}

/* Hive 4 has QUALIFY only in statements that its cost-based optimizer takes. */
static bool hive_takes_qualify(const Model *model) {
    const Script *script = model->script;
    if (script->dialect != UNSKEW_HIVE || !script_engine_at_least(script, 4, 0) ||
        !script_flag(script, "hive.cbo.enable", true))
        return false;
    const Node *root = model->statement->root;
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_DISTRIBUTE_BY || node->kind == NODE_CLUSTER_BY ||
            node->kind == NODE_SORT_BY || node->kind == NODE_TRANSFORM ||
            node->kind == NODE_LATERAL_VIEW || node->kind == NODE_CLAUSE ||
            node->kind == NODE_MULTI_INSERT || node->kind == NODE_CREATE_VIEW)
            return false;
    return true;
}

/* (5) for a first stage of `SELECT * ... QUALIFY`, which gains no column. */
static bool fits_beneath(const Block *block) {
    if (block->sources.count != 1 || node_child(block->select, NODE_HINT) ||
        (!node_child(block->select, NODE_QUALIFY) && !hive_takes_qualify(block->model)))
        return false;
    const Node *root = block_root(block);
    for (const Node *node = root; node; node = node_step(root, node)) {
        bool names_database = node->kind == NODE_FIELD && node->first->kind == NODE_FIELD &&
                              str_equal_nocase(node->first->name, block->sources.items->name);
        if ((node->kind == NODE_COLUMN && is_bound_to_table(node)) || names_database)
            return false;
    }
    return true;
}

static bool is_generator(const Node *item) {
    return node_child(node_child(item, NODE_ALIAS), NODE_NAME) || call_generates(item->first);
}

static bool add_star_names(const Block *block, const Node *star, StrList *names) {
    if (star->first || (!star->name.size && block->sources.count != 1))
        return false;
    LIST_EACH(source, block->sources) {
        StrList columns = {0};
        if (star->name.size && !str_equal_nocase(source->name, star->name))
            continue;
        if (!source_columns(block, source, &columns))
            return false;
        LIST_EACH(column, columns)
            LIST_ADD(block->model->arena, names, *column);
        return true;
    }
    return false;
}

/* (5) */
static const char *name_columns(TwoStages *stages, Reading reading) {
    const Block *block = stages->top.block;
    Arena *arena = block->model->arena;
    NODE_EACH(item, block->items) {
        if (item->kind != NODE_ITEM || is_generator(item))
            return "the select list makes several rows or columns from one";
        const Node *expression = item->first;
        if (expression->kind == NODE_STAR) {
            if (reading.source && !reading_shows_all_columns(reading))
                stages->passes_star = true;
            else if (!add_star_names(block, expression, &stages->names))
                return "* would gain the first stage's rank as a column; list the columns or give "
                       "--schema";
        } else if (!item_name(item).size) {
            return str_format(arena, "%s has no name; give it one with AS",
                              node_excerpt(block->model, item))
                .data;
        } else {
            LIST_ADD(arena, &stages->names, item_name(item));
        }
    }
    Map seen = {0};
    LIST_EACH(name, stages->names) {
        if (!name->size || map_get(&seen, *name) || str_has(*name, '{') || str_has(*name, '$'))
            return "two columns may have the same name";
        map_put(arena, &seen, *name, name);
    }
    return NULL;
}

static bool reads_own_rank(const Block *block) {
    NodeList columns = {0};
    expression_columns(block, block->items, &columns);
    LIST_EACH(column, columns) {
        const Node *aliased = aliased_expression(block, *column);
        if (aliased && (aliased->holds & HOLDS_WINDOW) &&
            !span_contains(aliased->span, (*column)->span))
            return true;
    }
    return false;
}

/* Clauses after the SELECT stay where they are, and then see only the second stage's columns. */
static bool orders_by_own_columns(const Block *block) {
    for (const Node *clause = block->query ? block->select->next : NULL; clause;
         clause = clause->next)
        for (const Node *node = clause; node; node = node_step(clause, node))
            if (node->kind == NODE_FIELD ||
                (node->kind == NODE_COLUMN && !block_item(block, node->name)))
                return false;
    return true;
}

static const char *around_refusal(TwoStages *stages, Reading reading) {
    const TopN *top = &stages->top;
    const Block *block = top->block;
    const Node *qualify = node_child(block->select, NODE_QUALIFY);
    if (block->select->flags & FLAG_DISTINCT)
        return "DISTINCT would merge rows between the two stages"; /* (1) */
    if (block->windows.count > 1 || reads_own_rank(block) ||
        (qualify && node_unwrap(qualify->first) != top->term) ||
        (!qualify && node_enclosing(top->call)->kind != NODE_ITEM))
        return "the rank is used in more than a column and its bound"; /* (5) */
    if (!orders_by_own_columns(block))
        return "the query is ordered or distributed by a column that it does not select"; /* (5) */
    return name_columns(stages, reading);
}

/* With few partitions even the cold ones are large, and several may meet in one task. */
static bool has_few_partitions(const Block *block, const Shuffle *shuffle) {
    int reducers = block_reducer_count(block);
    int64_t values = shuffle->facts.distinct;
    return values > 0 && values < (int64_t)FEW_PARTITIONS_PER_TASK * reducers;
}

static const char *write_stages(Context *context, TwoStages *stages, const Shuffle *shuffle,
                                int buckets, Fix **fix) {
    const Block *block = stages->top.block;
    Reading reading = node_child(block->select, NODE_QUALIFY) &&
                              span_contains(block->select->span, stages->top.term->span)
                          ? (Reading){0}
                          : block_reading(block);
    const char *reason = common_refusal(&stages->top, reading);
    if (reason)
        return reason;
    bool is_beneath = !reading.source && fits_beneath(block);
    reason = is_beneath ? NULL : around_refusal(stages, reading);
    if (reason && !fits_beneath(block))
        return reason;
    is_beneath |= reason != NULL;

    Writer *writer = context_writer(context);
    *fix = fix_new(writer, block->select->span);
    reason = sql_row_salt(writer, block, NULL, window_keys(block, stages->top.call), buckets,
                          &stages->salt);
    if (reason)
        return reason; /* (6) */
    if (!has_few_partitions(block, shuffle))
        stages->salt = sql_salt_where_hot(writer, shuffle->key, &shuffle->facts, stages->salt);
    (is_beneath ? two_stages_beneath : two_stages_around)(*fix, stages);
    return NULL;
}

/* `rank = 1` and `rank <= 1` pass the same rows, and Hive limits only the second. */
static Fix *loosen_equality(Context *context, const TopN *top) {
    const Node *term = top->term, *rank = term->first;
    if (!hive_can_limit(context->script, top) || term->op != OP_EQUAL || top->limit != 1 ||
        rank->next != top->bound)
        return NULL;
    NodeList keys = window_keys(top->block, top->call);
    LIST_EACH(key, keys)
        if (top_n_pushdown_may_lose_rows(top) && !block_resolve(top->block, *key).is_column)
            return NULL;
    Writer *writer = context_writer(context);
    Fix *fix = fix_new(writer, term->span);
    fix_replace(fix, (Span){rank->span.end, top->bound->span.start}, SQL(writer, " <= "));
    return fix;
}

/* One task gets N rows from each bucket in the second stage, so a large N takes fewer buckets. */
static int bucket_count(const TopN *top, HotValues hot) {
    const Script *script = top->block->model->script;
    int buckets = salt_bucket_count(top->block, hot);
    if (script->options->salt_buckets || top->limit < 1)
        return buckets;
    Volume volume = block_input_volume(top->block);
    double even_share = volume.rows == COUNT_UNKNOWN
                            ? SMALL_INPUT_ROWS
                            : (double)volume.rows / reducer_count(script, volume.bytes);
    int affordable = prime_bucket_count(even_share / (double)top->limit / 2);
    return affordable < buckets ? affordable : buckets;
}

static void check_block(Context *context, const Block *block) {
    TwoStages stages = {0};
    const TopN *top = &stages.top;
    if (!block->windows.count || block->is_aggregate ||
        context->script->dialect == UNSKEW_POSTGRES || !block_top_n(block, &stages.top) ||
        engine_copes(context->script, top) || is_second_stage(block))
        return;
    Shuffle shuffle = block_shuffle(block, window_keys(block, top->call));
    if (shuffle.kind == SHUFFLE_EVEN)
        return;

    Finding *finding =
        report(context, shuffle_severity(&shuffle), top->call->span,
               "to keep only the first few, one task sorts every row%s%s",
               shuffle.key ? " with " : "", shuffle.key ? shuffle_value_text(block, &shuffle) : "");
    finding->help = "rank within salted buckets first, then rank the rows that are left";
    if (shuffle.kind == SHUFFLE_SUSPECTED) {
        finding->reason = SHUFFLE_NEEDS_EVIDENCE;
        return;
    }
    int buckets = bucket_count(top, shuffle.facts.hot);
    if (shuffle.kind != SHUFFLE_ASSUMED)
        finding->evidence = predict_load(block, shuffle.facts.hot, buckets, false);
    finding->fix = loosen_equality(context, top);
    if (finding->fix) {
        finding->help = "write <= 1, and Hive drops the other rows before the shuffle";
        return;
    }
    Fix *fix = NULL;
    finding->reason = write_stages(context, &stages, &shuffle, buckets, &fix);
    finding->fix = finding->reason ? NULL : fix;
}

const Rule top_n_window_rule = {
    .about =
        {
            .name = "top-n-window",
            .summary = "a rank filtered to its first N values, over a hot partition or none",
            .explanation =
                "A window function sends all rows of a partition to one task, which sorts them "
                "even if the query keeps only the first few. A hot value of the key makes that "
                "task the slowest, and without PARTITION BY it gets every row.\n\n"
                "The fix ranks twice. The first stage spreads the hot partition over buckets and "
                "keeps N rows of each; the second ranks those that are left. It serves "
                "`row_number`, `rank` and `dense_rank`, bounded by `<=`, `<`, `=`, BETWEEN or IN "
                "in a WHERE, an ON or a QUALIFY. Among rows that tie, `row_number` may pick "
                "others than before, as it may on any run.\n\n"
                "With a PARTITION BY the fix needs a hot value or `--assume-skew`. It is withheld "
                "where another window or reader needs the dropped rows, and where `*` would gain "
                "a column and the columns are not known.\n\n"
                "The rule is quiet where the engine drops rows before the shuffle. Spark does "
                "from 3.5 on, for N up to 1,000. Hive does for `rank` and `dense_rank` bounded by "
                "`<` or `<=`, so there `= 1` only becomes `<= 1`; it never does for `row_number`.",
            .before = "-- unskew: hot orders.shop_id = 'outlet'\n"
                      "SELECT shop_id, order_id\n"
                      "FROM (\n"
                      "  SELECT shop_id, order_id,\n"
                      "    row_number() OVER (PARTITION BY shop_id ORDER BY amount DESC) AS place\n"
                      "  FROM orders\n"
                      ") ranked\n"
                      "WHERE place <= 3;\n",
            .after = "-- unskew: hot orders.shop_id = 'outlet'\n"
                     "SELECT shop_id, order_id\n"
                     "FROM (\n"
                     "  SELECT shop_id, order_id,\n"
                     "    row_number() OVER (PARTITION BY shop_id ORDER BY amount DESC) AS place\n"
                     "  FROM (\n"
                     "    SELECT shop_id, order_id, amount,\n"
                     "      row_number() OVER (\n"
                     "        PARTITION BY shop_id, CASE WHEN CAST(shop_id AS STRING) = 'outlet' "
                     "THEN pmod(hash(*), 2053) ELSE 0 END\n"
                     "        ORDER BY amount DESC\n"
                     "      ) AS bucket_rank\n"
                     "    FROM orders\n"
                     "  ) candidates\n"
                     "  WHERE bucket_rank <= 3\n"
                     ") ranked\n"
                     "WHERE place <= 3;\n",
        },
    .check_block = check_block,
};
