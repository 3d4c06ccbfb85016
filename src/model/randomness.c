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

/* What holds for every random value of a block, so that many keys cost no more than one each. */
typedef struct RandomUses {
    Answer is_private, is_merged_above;
    Map *item_mentions;         /* by name: how often the select list has it */
    Map *reads, reads_in_where; /* by call: how many columns are made from it */
} RandomUses;

static RandomUses *uses_of(const Block *block) {
    Lineage *lineage = block_lineage(block);
    if (!lineage->random_uses) {
        lineage->random_uses = NEW(block->model->arena, RandomUses);
        *lineage->random_uses =
            (RandomUses){.is_private = ANSWER_UNKNOWN, .is_merged_above = ANSWER_UNKNOWN};
    }
    return lineage->random_uses;
}

static void tally(Arena *arena, Map *counts, Str key) {
    size_t *count = map_get(counts, key);
    if (!count) {
        count = NEW(arena, size_t);
        map_put(arena, counts, key, count);
    }
    ++*count;
}

static size_t tally_of(const Map *counts, Str key) {
    const size_t *count = map_get(counts, key);
    return count ? *count : 0;
}

/* The block passes its rows on as they come, to one reader that names the columns it takes. */
static bool is_private_input(const Block *block, const Block *reader) {
    RandomUses *uses = uses_of(block);
    if (uses->is_private == ANSWER_UNKNOWN) {
        Reading reading = block_reading(block);
        bool is_private = reading.reader && !reading_is_shared(reading) &&
                          !reading_shows_all_columns(reading) && !block->select->next &&
                          !block->having;
        uses->is_private = is_private ? ANSWER_YES : ANSWER_NO;
    }
    return uses->is_private == ANSWER_YES && block->reader == reader;
}

static Map *count_names(Arena *arena, const Node *root) {
    Map *counts = NEW(arena, Map);
    for (const Node *node = root; node; node = node_step(root, node))
        if (node_is_name(node))
            tally(arena, counts, node->name);
    return counts;
}

/* Counts, for each call, the columns of the block's clause that are made from it. */
static void count_reads(const Block *block, const Node *clause, Map *counts) {
    Arena *arena = block->model->arena;
    NodeList columns = {0};
    expression_columns(block, clause, &columns);
    LIST_EACH(column, columns) {
        const Node *call = random_origin(block, *column).call;
        if (call)
            tally(arena, counts, node_key(arena, call));
    }
}

static bool is_plain_projection(RandomOrigin origin) {
    const Block *block = origin.block;
    Arena *arena = block->model->arena;
    const Node *item = block_item_around(block, origin.call);
    if (!item || block->is_aggregate || block->select->flags & FLAG_DISTINCT)
        return false;
    RandomUses *uses = uses_of(block);
    if (!uses->item_mentions)
        uses->item_mentions = count_names(arena, block->items);
    /* On Spark a later item may read this one by its alias. */
    Str name = item_name(item);
    return tally_of(uses->item_mentions, name) == tally_of(count_names(arena, item), name);
}

bool random_is_read_only_by(RandomOrigin origin, const Block *block, const Node *key) {
    if (!is_plain_projection(origin) || !is_private_input(origin.block, block) ||
        column_definition(block, key).block != origin.block)
        return false;
    Arena *arena = block->model->arena;
    RandomUses *uses = uses_of(block);
    if (!uses->reads) {
        uses->reads = NEW(arena, Map);
        NODE_EACH(clause, block_root(block))
            if (clause->kind != NODE_WITH)
                count_reads(block, clause, uses->reads);
    }
    return tally_of(uses->reads, node_key(arena, origin.call)) == 1 &&
           !(block->items->holds & HOLDS_QUERY) &&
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

static bool is_merged_above(const Block *lower) {
    const Block *upper = lower->reader;
    if (!upper || !upper->is_aggregate || upper->where || upper->unknown_calls.count ||
        block_lower_level(upper) != lower || !is_private_input(lower, upper) ||
        lower->select->flags & FLAG_DISTINCT || block_grouping(lower).has_sets ||
        !keeps_only_real_keys(upper, lower))
        return false;
    LIST_EACH(call, upper->aggregates)
        if (!merges(upper, lower, *call))
            return false;
    LIST_EACH(call, lower->aggregates)
        if (random_origin(lower, *call).call)
            return false;
    return true;
}

bool random_groups_are_merged(RandomOrigin origin, const Block *lower) {
    Arena *arena = lower->model->arena;
    RandomUses *uses = uses_of(lower);
    if (uses->is_merged_above == ANSWER_UNKNOWN) {
        uses->is_merged_above = is_merged_above(lower) ? ANSWER_YES : ANSWER_NO;
        count_reads(lower, lower->where, &uses->reads_in_where);
    }
    return uses->is_merged_above == ANSWER_YES &&
           (origin.block == lower ||
            (is_plain_projection(origin) && is_private_input(origin.block, lower))) &&
           !tally_of(&uses->reads_in_where, node_key(arena, origin.call));
}
