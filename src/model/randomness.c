#include "model/randomness.h"

#include "model/functions.h"
#include "model/levels.h"
#include "model/lineage.h"
#include "model/reading.h"

/* Columns may be defined through each other many times over, so a search takes only so many. */
enum { MOST_STEPS = 256 };

static RandomOrigin search(const Block *block, const Node *root, int *steps);

/* Row ids and partition numbers vary too, but people group on those to study a job. */
static bool is_random_call(const Node *node) {
    static const char *const COUNTERS[] = {"monotonically_increasing_id", "spark_partition_id",
                                           NULL};
    return node->kind == NODE_CALL && function_is_random(node->name) &&
           !str_is_any(node->name, COUNTERS);
}

static RandomOrigin search_branches(const Node *query, size_t position, int *steps) {
    const Node *body = query_body(query);
    RandomOrigin origin = {0};
    if (body->kind == NODE_SELECT) {
        const Lineage *lineage = block_lineage(block_of(body));
        if (!lineage->stars.count && position < lineage->outputs.count)
            origin = search(block_of(body), lineage->outputs.items[position].item->first, steps);
    } else if (body->kind == NODE_SET_OPERATION) {
        for (const Node *branch = body->first; branch && !origin.call; branch = branch->next)
            origin = search_branches(branch, position, steps);
    }
    return origin;
}

static RandomOrigin search_source(const Source *source, Str name, int *steps) {
    const Block *first = source && source->query ? query_first_block(source->query) : NULL;
    if (!first || ++*steps > MOST_STEPS)
        return (RandomOrigin){0};
    size_t position;
    if (source->renames)
        return renamed_position(source, name, &position)
                   ? search_branches(source->query, position, steps)
                   : (RandomOrigin){0};
    const Output *output = map_get(&block_lineage(first)->outputs_by_name, name);
    if (!output)
        return search_source(star_source(first, name), name, steps);
    RandomOrigin origin = search(first, output->item->first, steps);
    bool has_branches = !origin.call && !query_block(source->query);
    return has_branches ? search_branches(source->query, output->position, steps) : origin;
}

static RandomOrigin search(const Block *block, const Node *root, int *steps) {
    for (const Node *node = root; node;) {
        if (is_random_call(node))
            return (RandomOrigin){block, node};
        ColumnRef ref = node_is_name(node) ? block_resolve(block, node) : (ColumnRef){0};
        RandomOrigin origin = search_source(ref.source, ref.name, steps);
        if (origin.call)
            return origin;
        bool is_apart = ref.is_column || node->kind == NODE_SUBQUERY || node->kind == NODE_WINDOW;
        node = is_apart ? node_skip(root, node) : node_step(root, node);
    }
    return (RandomOrigin){0};
}

RandomOrigin random_origin(const Block *block, const Node *expression) {
    int steps = 0;
    return search(block, expression, &steps);
}

/* Whether `test` picks out NULLs, perhaps with other values: `k IS NULL OR k = ''`. */
static bool tests_for_null(const Node *test, bool is_negated) {
    test = node_unwrap(test);
    if (test->kind == (is_negated ? NODE_AND : NODE_OR)) {
        NODE_EACH(term, test)
            if (tests_for_null(term, is_negated))
                return true;
        return false;
    }
    if (is_call_of(test, is_negated ? "isnotnull" : "isnull"))
        return true;
    return test->kind == NODE_IS && str_is(test->name, "null") &&
           is_negated == !!(test->flags & FLAG_NEGATED);
}

static bool is_null_branch(const Node *node) {
    const Node *parent = node->parent;
    if (node == parent->first)
        return parent->kind == NODE_ELSE && parent->parent->first->kind == NODE_WHEN &&
               tests_for_null(parent->parent->first->first, true);
    if (parent->kind == NODE_WHEN)
        return tests_for_null(parent->first, false);
    if (is_call_of(parent, "if"))
        return tests_for_null(parent->first, !node->next);
    return call_replaces_null(parent);
}

bool random_stands_for_null(const Node *call) {
    for (const Node *node = call; node->parent->kind != NODE_SELECT; node = node->parent)
        if (is_null_branch(node))
            return true;
    return false;
}

/* The block passes its rows on as they come, to one reader that names the columns it takes. */
static bool is_private_input(const Block *block, const Block *reader) {
    Reading reading = block_reading(block);
    return reading.reader == reader && !reading_is_shared(reading) &&
           !reading_shows_all_columns(reading) && !block->select->next && !block->having;
}

static size_t count_names(const Node *root, Str name) {
    size_t count = 0;
    for (const Node *node = root; node; node = node_step(root, node))
        count += node_is_name(node) && str_equal_nocase(node->name, name);
    return count;
}

/* Counts the columns of the block's clause that are made from the call. */
static size_t count_reads(const Block *block, const Node *clause, const Node *call) {
    NodeList columns = {0};
    expression_columns(block, clause, &columns);
    size_t count = 0;
    LIST_EACH(column, columns)
        count += random_origin(block, *column).call == call;
    return count;
}

static bool is_plain_projection(RandomOrigin origin) {
    const Block *block = origin.block;
    const Node *item = block_item_around(block, origin.call);
    /* On Spark a later item may read this one by its alias. */
    return item && !block->is_aggregate && !(block->select->flags & FLAG_DISTINCT) &&
           count_names(block->items, item_name(item)) == count_names(item, item_name(item));
}

bool random_is_read_only_by(RandomOrigin origin, const Block *block, const Node *key) {
    if (!is_plain_projection(origin) || !is_private_input(origin.block, block) ||
        column_definition(block, key).block != origin.block)
        return false;
    size_t reads = 0;
    NODE_EACH(clause, block_root(block))
        if (clause->kind != NODE_WITH)
            reads += count_reads(block, clause, origin.call);
    return reads == 1 && !(block->items->holds & HOLDS_QUERY) &&
           !(block->where && block->where->holds & HOLDS_QUERY);
}

static bool merges(const Block *upper, const Block *lower, const Node *call) {
    const Node *part = call->first && !call->first->next && !(call->flags & FLAG_DISTINCT)
                           ? lower_level_expression(upper, lower, call->first)
                           : NULL;
    if (!part || part->kind != NODE_CALL || part->flags & FLAG_DISTINCT ||
        part->holds & HOLDS_WINDOW)
        return false;
    if (is_call_of(call, "sum"))
        return is_call_of(part, "sum") || is_call_of(part, "count");
    return (is_call_of(call, "min") || is_call_of(call, "max")) &&
           str_equal_nocase(call->name, part->name);
}

/* Whether the upper level groups on keys of the lower one that hold no salt. */
static bool keeps_only_real_keys(const Block *upper, const Block *lower) {
    Grouping grouping = block_grouping(upper);
    NodeList columns = {0};
    LIST_EACH(key, grouping.keys)
        expression_columns(upper, *key, &columns);
    LIST_EACH(column, columns) {
        const Node *key = lower_level_expression(upper, lower, *column);
        if (!key || key->holds & HOLDS_CALL || random_origin(lower, key).call)
            return false;
    }
    return !grouping.unclear;
}

bool random_groups_are_merged(RandomOrigin origin, const Block *lower) {
    const Block *upper = lower->reader;
    if (!upper || !upper->is_aggregate || upper->where || upper->unknown_calls.count ||
        block_lower_level(upper) != lower || !is_private_input(lower, upper) ||
        lower->select->flags & FLAG_DISTINCT || block_grouping(lower).has_sets ||
        !keeps_only_real_keys(upper, lower))
        return false;
    if (origin.block != lower &&
        (!is_plain_projection(origin) || !is_private_input(origin.block, lower)))
        return false;
    LIST_EACH(call, upper->aggregates)
        if (!merges(upper, lower, *call))
            return false;
    LIST_EACH(call, lower->aggregates)
        if (random_origin(lower, *call).call)
            return false;
    return !count_reads(lower, lower->where, origin.call);
}
