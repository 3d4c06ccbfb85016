/* A dynamic-partition INSERT that shuffles on its partition columns, one of which is hot.
 *
 *     INSERT INTO t PARTITION (dt) SELECT id, dt FROM s DISTRIBUTE BY dt
 *
 * becomes
 *
 *     INSERT INTO t PARTITION (dt) SELECT id, dt FROM s
 *     DISTRIBUTE BY dt, CASE WHEN dt = 'hot' THEN pmod(hash(id), N) ELSE 0 END
 *
 * Each partition gets the same rows, the hot one in several files.
 *
 * Preconditions:
 *  (1) The shuffle is the query's own DISTRIBUTE BY or CLUSTER BY, on partition columns alone.
 *  (2) No SORT BY makes each partition one sorted file, which a reader may rely on.
 *  (3) Some selected column is copied from a table, so its hash is the same in a re-run task. Hive
 *      lets DISTRIBUTE BY see only selected columns.
 *  (4) Only hot values are spread, or the user has chosen how far. A task that writes every
 *      partition can pass hive.exec.max.dynamic.partitions.pernode, which fails the job. */
#include "model/reading.h"
#include "model/shuffle.h"
#include "rewrite/distribute.h"
#include "rules/rule.h"

enum { MOST_SALT_COLUMNS = 4 };

static const Node *selected_expression(const Block *block, const Node *key) {
    key = node_unwrap(key);
    const Node *aliased = aliased_expression(block, key);
    return aliased ? aliased : key;
}

/* The expressions that fill the dynamic partition columns: the last in the select list. Under a
 * `*` there are none. */
static NodeList partition_values(const Block *block, const Node *partition) {
    size_t dynamic = 0, left = node_child_count(block->items);
    NODE_EACH(column, partition)
        dynamic += !column->first;
    NodeList values = {0};
    NODE_EACH(item, block->items)
        if (left-- <= dynamic && item->kind == NODE_ITEM && item->first->kind != NODE_STAR)
            LIST_ADD(block->model->arena, &values, item->first);
    return values;
}

static bool is_partition_key(const Block *block, const Node *partition, const Node *key) {
    if (expression_is_among(block, key, partition_values(block, partition)))
        return true;
    ColumnRef column = block_resolve(block, key);
    NODE_EACH(declared, partition)
        if (column.is_column && str_equal_nocase(declared->name, column.name))
            return true;
    return false;
}

static bool can_salt_with(const Script *script, const Facts *facts) {
    /* Spark refuses to hash a map. */
    bool may_be_map = facts->type.kind == TYPE_MAP || facts->type.kind == TYPE_UNKNOWN;
    return facts->bases.count && !(script->dialect == UNSKEW_SPARK && may_be_map);
}

/* (3) */
static StrList salt_columns(const Block *block, const Node *partition, int buckets) {
    Arena *arena = block->model->arena;
    StrList names = {0}, chosen = {0};
    query_columns(block->query, &names);
    size_t last = node_child_count(block->items) - partition_values(block, partition).count;
    size_t position = 0;
    NODE_EACH(item, block->items)
        if (position++ < last && item->kind == NODE_ITEM && item_name(item).size)
            LIST_ADD(arena, &names, item_name(item));
    Map seen = {0};
    NODE_EACH(column, partition)
        map_put(arena, &seen, column->name, &seen);
    NodeList values = partition_values(block, partition);
    LIST_EACH(value, values)
        map_put(arena, &seen, item_name((*value)->parent), &seen);
    LIST_EACH(name, names) {
        if (!name->size || map_get(&seen, *name))
            continue;
        map_put(arena, &seen, *name, &seen);
        Facts facts = query_named_facts(block->query, *name);
        if (!can_salt_with(block->model->script, &facts))
            continue;
        if (facts.distinct >= 100 * (int64_t)buckets && !facts.hot.count)
            return (StrList){.items = name, .count = 1};
        if (chosen.count < MOST_SALT_COLUMNS)
            LIST_ADD(arena, &chosen, *name);
    }
    return chosen;
}

static const char *refusal(const Block *block, const Node *clause, const Shuffle *shuffle) {
    if (script_flag(block->model->script, "hive.optimize.sort.dynamic.partition", false) &&
        block->model->script->dialect == UNSKEW_HIVE)
        return "hive.optimize.sort.dynamic.partition shuffles on the partition columns whatever "
               "the query says"; /* (1) */
    if (block_hides_text(block) || (clause->holds & HOLDS_HOLE))
        return HIDDEN_TEXT_REASON; /* (1) */
    if (block_query_clause(block, NODE_SORT_BY))
        /* (2) */
        return "with SORT BY each partition is one sorted file, which a reader may rely on";
    if (shuffle->kind == SHUFFLE_ASSUMED && !block->model->script->options->salt_buckets)
        return "spreading every partition multiplies the files; name the hot value with --hot, or "
               "give --salt-buckets"; /* (4) */
    return NULL;
}

static void spread(Context *context, const Block *block, const Node *clause, const Shuffle *shuffle,
                   Finding *finding) {
    int buckets = salt_bucket_count(block, shuffle->facts.hot);
    if (shuffle->kind == SHUFFLE_HOT)
        finding->evidence = predict_load(block, shuffle->facts.hot, buckets, false);
    finding->reason = refusal(block, clause, shuffle);
    if (finding->reason)
        return;
    StrList columns =
        salt_columns(block, node_child(block->query->parent, NODE_PARTITION), buckets);
    if (!columns.count) {
        finding->reason = "no selected column is known to be safe to hash; give --schema";
        return;
    }
    const Node *key = clause->first;
    while (selected_expression(block, key) != shuffle->key)
        key = key->next;
    finding->fix =
        distribute_with_salt(context_writer(context), key, &shuffle->facts, columns, buckets);
}

static void check_block(Context *context, const Block *block) {
    const Node *insert = block->query ? block->query->parent : NULL;
    const Node *partition = node_child(insert, NODE_PARTITION);
    if (!partition || block->is_aggregate || (block->select->flags & FLAG_DISTINCT) ||
        block_query_clause(block, NODE_LIMIT))
        return;
    const Node *clause = block_query_clause(block, NODE_DISTRIBUTE_BY);
    clause = clause ? clause : block_query_clause(block, NODE_CLUSTER_BY);
    NodeList keys = {0};
    NODE_EACH(entry, clause) {
        const Node *key = selected_expression(block, entry);
        if (!is_partition_key(block, partition, key))
            return; /* (1) */
        if (!expression_is_constant(block, key))
            LIST_ADD(context->arena, &keys, key);
    }
    if (!clause && context->script->dialect == UNSKEW_HIVE &&
        script_flag(context->script, "hive.optimize.sort.dynamic.partition", false))
        keys = partition_values(block, partition);
    Shuffle shuffle = keys.count ? block_shuffle(block, keys) : (Shuffle){.kind = SHUFFLE_EVEN};
    if (shuffle.kind == SHUFFLE_EVEN)
        return;

    Finding *finding =
        report(context, shuffle_severity(&shuffle), (clause ? clause : partition)->span,
               "one task writes the whole partition of %s", shuffle_value_text(block, &shuffle));
    finding->help = "add a hash of other columns to DISTRIBUTE BY, so that several tasks write it";
    if (shuffle.kind == SHUFFLE_SUSPECTED)
        finding->reason = SHUFFLE_NEEDS_EVIDENCE;
    else
        spread(context, block, clause, &shuffle, finding);
}

const Rule hot_partition_insert_rule = {
    .about =
        {
            .name = "hot-partition-insert",
            .summary = "a dynamic-partition INSERT in which one task writes a hot partition",
            .explanation =
                "DISTRIBUTE BY on the partition columns is the usual cure for small files: one "
                "task writes each partition. When one partition holds much of the data, the whole "
                "INSERT waits for that task.\n\n"
                "The fix adds a hash of other selected columns to the shuffle key, for the hot "
                "values alone. Each partition gets the same rows; the hot ones get a file from "
                "each of several tasks. Unlike rand(), the hash is the same when a task is "
                "re-run. `--assume-skew` spreads every partition and so multiplies the files; here "
                "it needs `--salt-buckets` to say how far.\n\n"
                "The fix needs a hot value or `--assume-skew`. It is withheld with a SORT BY, "
                "since a reader may rely on one sorted file for each partition, and under "
                "`hive.optimize.sort.dynamic.partition`, which adds the same shuffle again.",
            .before = "-- unskew: hot orders.country = 'US'\n"
                      "INSERT OVERWRITE TABLE orders_by_country PARTITION (country)\n"
                      "SELECT order_id, amount, country\n"
                      "FROM orders\n"
                      "DISTRIBUTE BY country;\n",
            .after = "-- unskew: hot orders.country = 'US'\n"
                     "INSERT OVERWRITE TABLE orders_by_country PARTITION (country)\n"
                     "SELECT order_id, amount, country\n"
                     "FROM orders\n"
                     "DISTRIBUTE BY country, CASE WHEN CAST(country AS STRING) = 'US' THEN "
                     "pmod(hash(order_id, amount), 2053) ELSE 0 END;\n",
        },
    .check_block = check_block,
};
