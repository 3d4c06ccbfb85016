/*     DISTRIBUTE BY dt, floor(rand() * 20)   =>   DISTRIBUTE BY dt, pmod(hash(id, buyer), 20)
 *     coalesce(k, concat('none', rand()))    =>   coalesce(k, concat('none', fraction))
 *
 * The fraction is (pmod(hash(id), 10006) + 1) / 10007: a double between 0 and 1, as rand() gives,
 * so the key keeps its type and its range. It is never a round number, which could match a real
 * key where rand() in practice never would. The rule has made sure that any value will do; this
 * needs:
 * (1) a call whose range is known: rand(), with or without a seed, or uuid();
 * (2) columns to hash that a retried task reads again the same;
 * (3) enough values among them to spread the rows as well as before. */
#include "rewrite/random_key.h"

#include "model/functions.h"
#include "model/repeatable.h"

#include <inttypes.h>

enum { FRACTION_STEPS = 10007, MOST_HASHED_COLUMNS = 8, MOST_BUCKETS = 1000000 };

static bool is_rand(const Node *node) {
    return is_call_of(node, "rand") || is_call_of(node, "random");
}

static bool is_rounding(const Node *node) {
    static const char *const ROUNDERS[] = {"floor", "ceil",   "ceiling", "round",
                                           "int",   "bigint", NULL};
    if (node->kind == NODE_CAST)
        return type_is_integer(type_parse(UNSKEW_HIVE, node->first->next->name));
    return node->kind == NODE_CALL && str_is_any(node->name, ROUNDERS) &&
           node_child_count(node) == 1;
}

/* N, if the key is floor(rand() * N) or the like; otherwise 0. */
static int bucket_count(const Node *key) {
    const Node *product = node_unwrap(key);
    if (!is_rounding(product))
        return 0;
    while (is_rounding(product))
        product = node_unwrap(product->first);
    if (product->kind != NODE_BINARY || product->op != OP_TIMES)
        return 0;
    const Node *left = node_unwrap(product->first);
    const Node *right = node_unwrap(product->first->next);
    const Node *factor = is_rand(left) ? right : left;
    int64_t count;
    bool is_plain = (is_rand(left) || is_rand(right)) && factor->kind == NODE_NUMBER &&
                    str_to_int(factor->name, &count) && count <= MOST_BUCKETS;
    return is_plain ? (int)count : 0;
}

/* `steps` is a salt with FRACTION_STEPS - 1 buckets. */
static Sql sql_in_place_of(const Writer *writer, const Node *call, Sql steps) {
    Sql fraction = SQL(writer, "($steps + 1) / $all", steps, sql_number(writer, FRACTION_STEPS));
    if (!is_rand(call))
        return SQL(writer, "concat('null_', $fraction)", fraction);
    if (call->parent->kind == NODE_CALL)
        return fraction;
    /* Hive takes a bracket after DISTRIBUTE BY for one around all the keys. */
    const Node *key = call;
    while (key->parent->span.start == call->span.start)
        key = key->parent;
    return SQL(writer,
               key->parent->kind == NODE_DISTRIBUTE_BY ? "CAST($fraction AS DOUBLE)"
                                                       : "($fraction)",
               fraction);
}

/* (1) */
static const char *call_refusal(const Node *call) {
    return is_rand(call) || is_call_of(call, "uuid")
               ? NULL
               : "no hash has the range of this function; write one by hand";
}

static void replace_keeping_comments(Fix *fix, Span span, Sql sql) {
    fix_replace(fix, span, SQL(fix->writer, "$comments$sql", sql_comments(fix->writer, span), sql));
}

/* ---- DISTRIBUTE BY ---- */

/* (2) */
static bool input_may_vary(const Block *block) {
    LIST_EACH(source, block->sources)
        if (source_may_vary(block->model->script, source))
            return true;
    return false;
}

static bool is_hashable(const Block *block, const Node *query, Str name) {
    const Node *item = block_item(block, name);
    if (item &&
        (values_may_vary(block->model->script, item) || random_origin(block, item->first).call))
        return false;
    if (!item && input_may_vary(block))
        return false;
    bool is_constant = item && expression_is_constant(block, item->first) && !block->is_aggregate;
    return !is_constant && query_named_facts(query, name).type.kind != TYPE_MAP;
}

/* The names that the select list has once, apart from the clause's other keys. */
static StrList selected_names(const Block *block, const Node *clause) {
    Arena *arena = block->model->arena;
    StrList all = {0};
    if (!query_columns(clause->parent, &all))
        all = block_item_names(block);
    Map seen = {0};
    Map unusable = {0};
    NODE_EACH(key, clause)
        if (node_is_name(key))
            map_put(arena, &unusable, key->name, &unusable);
    LIST_EACH(name, all)
        map_put(arena, map_get(&seen, *name) ? &unusable : &seen, *name, name);
    StrList names = {0};
    LIST_EACH(name, all)
        if (!map_get(&unusable, *name))
            LIST_ADD(arena, &names, *name);
    return names;
}

static bool selects_only_stars(const Block *block) {
    NODE_EACH(item, block->items)
        if (item->kind != NODE_ITEM || item->first->kind != NODE_STAR)
            return false;
    return true;
}

static SqlList hashed_columns(const Writer *writer, const Block *block, const Node *clause,
                              bool *is_even) {
    SqlList columns = {0};
    StrList names = selected_names(block, clause);
    LIST_EACH(name, names) {
        if (columns.count == MOST_HASHED_COLUMNS || !is_hashable(block, clause->parent, *name))
            continue;
        Facts facts = query_named_facts(clause->parent, *name);
        *is_even |= column_tells_rows_apart(*name, &facts) ||
                    columns.count + 1 >= COLUMNS_THAT_TELL_ROWS_APART;
        /* Spark cannot hash a map, but it can cast anything to a string. */
        bool may_be_map = writer->dialect == UNSKEW_SPARK && facts.type.kind == TYPE_UNKNOWN;
        LIST_ADD(
            writer->arena, &columns,
            SQL(writer, may_be_map ? "CAST($name AS STRING)" : "$name", sql_name(writer, *name)));
    }
    if (!columns.count && writer->dialect == UNSKEW_HIVE && selects_only_stars(block) &&
        !input_may_vary(block)) {
        LIST_ADD(writer->arena, &columns, SQL(writer, "*"));
        *is_even = true;
    }
    return columns;
}

const char *hash_distribute_key(Writer *writer, RandomKeys *known, const Block *block,
                                const Node *key, const Node *call, Fix **fix) {
    if (call_refusal(call))
        return call_refusal(call);
    if (node_child(key->parent->parent, NODE_CLAUSE))
        return "a variable may hide a LIMIT, which would make this a sample";
    if (known->distribution.clause != key->parent) {
        *known = (RandomKeys){.distribution.clause = key->parent};
        known->distribution.columns =
            hashed_columns(writer, block, key->parent, &known->distribution.is_even);
    }
    SqlList columns = known->distribution.columns;
    if (!columns.count) /* (2) */
        return "no selected column is known to hash; name the columns, or give them with --schema";
    if (!known->distribution.is_even) /* (3) */
        return UNEVEN_HASH_REASON;
    Sql list = sql_join(writer, columns, ", ");
    *fix = fix_new(writer, key->span);
    if (node_unwrap(key) == call)
        replace_keeping_comments(*fix, key->span, SQL(writer, "hash($columns)", list));
    else if (bucket_count(key))
        replace_keeping_comments(*fix, key->span, sql_hash_salt(writer, list, bucket_count(key)));
    else
        replace_keeping_comments(
            *fix, call->span,
            sql_in_place_of(writer, call, sql_hash_salt(writer, list, FRACTION_STEPS - 1)));
    return NULL;
}

/* ---- Keys of a join or a GROUP BY ---- */

/* The whole item, grouping key or operand of an equality that holds the call. */
static const Node *expression_around(const Node *call) {
    const Node *node = call;
    for (;; node = node->parent) {
        NodeKind above = node->parent->kind;
        const Node *outer = node->parent->parent;
        bool is_key = above == NODE_BINARY && node->parent->op == OP_EQUAL &&
                      (outer->kind == NODE_ON || outer->kind == NODE_WHERE);
        if (is_key || above == NODE_ITEM || above == NODE_GROUP_BY || outer->kind == NODE_SELECT ||
            above == NODE_ON)
            return node;
    }
}

static NodeList *with_same_hash(Arena *arena, RandomKeys *known, const Node *expression) {
    Str hash = str_format(arena, "%" PRIx64, expression_hash(expression));
    NodeList *list = map_get(&known->by_hash, hash);
    if (!list) {
        list = NEW(arena, NodeList);
        map_put(arena, &known->by_hash, hash, list);
    }
    return list;
}

static void add_by_hash(Arena *arena, RandomKeys *known, const Node *expression) {
    NodeList *list = with_same_hash(arena, known, expression);
    LIST_ADD(arena, list, expression);
}

static void turn_to_block(RandomKeys *known, const Block *block) {
    *known = (RandomKeys){.block = block};
    NODE_EACH(item, block->group_by ? block->items : NULL)
        if (item->first)
            add_by_hash(block->model->arena, known, item->first);
    NODE_EACH(key, block->group_by)
        add_by_hash(block->model->arena, known, key);
}

/* The expression, and its copies in the select list and the GROUP BY of a grouping block. */
static NodeList copies_of(RandomKeys *known, const Node *expression) {
    const Block *block = known->block;
    Arena *arena = block->model->arena;
    NodeList copies = {0};
    NodeKind place = expression->parent->kind;
    if (!block->group_by || (place != NODE_ITEM && place != NODE_GROUP_BY)) {
        LIST_ADD(arena, &copies, expression);
        return copies;
    }
    NodeList similar = *with_same_hash(arena, known, expression);
    LIST_EACH(other, similar)
        if (expression_equal(block, *other, expression))
            LIST_ADD(arena, &copies, *other);
    return copies;
}

/* (2) The salt is made of no column of the expression or of the GROUP BY. */
static void find_salt(Writer *writer, RandomKeys *known, const Source *rows, const Node *expression,
                      int buckets) {
    if (!(expression->holds & HOLDS_COLUMN) || expression->parent == known->block->group_by)
        expression = NULL;
    if (known->salt.buckets == buckets && known->salt.rows == rows &&
        known->salt.expression == expression)
        return;
    NodeList keys = {0};
    if (expression)
        LIST_ADD(writer->arena, &keys, expression);
    NODE_EACH(key, known->block->group_by)
        LIST_ADD(writer->arena, &keys, key);
    known->salt.rows = rows;
    known->salt.expression = expression;
    known->salt.buckets = buckets;
    known->salt.refusal =
        sql_even_row_salt(writer, known->block, rows, keys, buckets, &known->salt.sql);
}

const char *hash_random_call(Writer *writer, RandomKeys *known, RandomOrigin origin,
                             const Source *rows, Fix **fix) {
    if (call_refusal(origin.call))
        return call_refusal(origin.call);
    if (known->block != origin.block)
        turn_to_block(known, origin.block);
    const Node *expression = expression_around(origin.call);
    int buckets = bucket_count(expression);
    find_salt(writer, known, rows, expression, buckets ? buckets : FRACTION_STEPS - 1);
    if (known->salt.refusal)
        return known->salt.refusal;
    Sql salt = known->salt.sql;
    NodeList copies = copies_of(known, expression);
    *fix = fix_new(writer, copies.count > 1 ? origin.block->select->span : expression->span);
    LIST_EACH(copy, copies) {
        const Node *call = copies.count > 1 ? expression_random_call(*copy) : origin.call;
        if (buckets)
            replace_keeping_comments(*fix, (*copy)->span, salt);
        else
            replace_keeping_comments(*fix, call->span, sql_in_place_of(writer, call, salt));
    }
    return NULL;
}
