/* Finds what a statement shuffles on, and follows it to the columns of tables. */
#include "measure/probe.h"
#include "model/functions.h"
#include "model/top_n.h"

/* A wider SELECT DISTINCT has no hot row to speak of, and each key multiplies the probe's work. */
enum { WIDEST_PROBED_DISTINCT = 4, DEEPEST_KEY = 200 };

/* Whether its operands are plain values: Hive cannot cast an array or a map to a string. */
static bool takes_plain_values(const Node *node) {
    static const char *const FUNCTIONS[] = {
        "coalesce",    "nvl",     "ifnull",  "nullif", "concat", "substr", "substring",
        "lower",       "upper",   "to_date", "year",   "month",  "trunc",  "floor",
        "date_format", "round",   "abs",     "lpad",   "rpad",   "trim",   "ltrim",
        "rtrim",       "replace", "pmod",    "md5",    NULL};
    return node->kind == NODE_CAST || node->kind == NODE_ROW ||
           (node->kind == NODE_BINARY && node->op >= OP_PLUS) ||
           (node->kind == NODE_CALL && str_is_any(node->name, FUNCTIONS));
}

static void note_unknown_owner(Probe *probe, Str name) {
    output_note(probe->output,
                "%s: the key %.*s is not probed, because more than one table may own it; qualify "
                "it, or probe again with --stats once the tables' columns are imported",
                probe_place(probe).data, STR_ARG(name));
}

static void mark_bases(Probe *probe, Facts facts) {
    LIST_EACH(base, facts.bases) {
        Type type = source_column_facts(base->block, base->source, base->column).type;
        if (!type_is_complex(type) && !str_has(base->column, '$') && !str_has(base->column, '{'))
            probe_column(probe, *base)->is_key = true;
    }
}

static void follow(Probe *probe, const Block *block, const Node *key, int depth);

static void follow_column(Probe *probe, const Block *block, const Node *column, int depth) {
    ColumnRef ref = block_resolve(block, column);
    Definition definition = column_definition(block, column);
    const Block *inner = ref.source && ref.source->query ? query_block(ref.source->query) : NULL;
    if (definition.block)
        follow(probe, definition.block, definition.expression, depth + 1);
    else if (ref.is_column && (!ref.source || (inner && inner->sources.count > 1)))
        note_unknown_owner(probe, ref.name);
}

static void follow(Probe *probe, const Block *block, const Node *key, int depth) {
    Arena *arena = block->model->arena;
    key = node_unwrap(key);
    Str identity = probe_identity(probe, key);
    if (!(key->holds & HOLDS_COLUMN) || depth > DEEPEST_KEY || map_get(&probe->followed, identity))
        return;
    map_put(arena, &probe->followed, identity, probe);

    Facts facts = expression_facts(block, key);
    NodeList operands = {0};
    if (facts.bases.count)
        mark_bases(probe, facts);
    else if (node_is_name(key))
        follow_column(probe, block, key, depth);
    else if (!expression_branches(arena, key, &operands) && takes_plain_values(key))
        NODE_EACH(operand, key)
            LIST_ADD(arena, &operands, operand);
    LIST_EACH(operand, operands)
        follow(probe, block, *operand, depth + 1);
}

/* For the clauses where a bare name may be an alias, which no table has. */
static void follow_or_alias(Probe *probe, const Block *block, const Node *key) {
    key = node_unwrap(key);
    const Node *aliased = key->kind == NODE_COLUMN ? aliased_expression(block, key) : NULL;
    bool is_alias = aliased && block_has_column(block, key->name) != ANSWER_YES;
    follow(probe, block, is_alias ? aliased : key, 0);
}

static void follow_clause(Probe *probe, const Block *block, const Node *clause) {
    NODE_EACH(key, clause)
        follow_or_alias(probe, block, key);
}

/* An equality between two sources, as against a filter on one. */
static bool is_join_term(const Block *block, const Node *term) {
    if (!node_is_equality(term))
        return false;
    NodeList left = {0}, right = {0};
    expression_columns(block, term->first, &left);
    expression_columns(block, term->first->next, &right);
    if (!left.count || !right.count)
        return false;
    const Source *source = block_resolve(block, left.items[0]).source;
    return !source || source != block_resolve(block, right.items[0]).source;
}

static void follow_join_terms(Probe *probe, const Block *block, const Node *clause) {
    NodeList terms = {0};
    clause_terms(block->model->arena, clause, &terms);
    LIST_EACH(term, terms) {
        if (is_join_term(block, *term))
            NODE_EACH(side, *term)
                follow(probe, block, side, 0);
    }
}

static void follow_using(Probe *probe, const Block *block, const Source *right, Str name) {
    const Source *left = block->sources.items;
    mark_bases(probe, source_column_facts(block, right, name));
    bool is_found = false;
    for (const Source *source = left; source < right; source++) {
        if (right == left + 1 || source_has_column(block, source, name) == ANSWER_YES) {
            mark_bases(probe, source_column_facts(block, source, name));
            is_found = true;
        }
    }
    if (!is_found)
        note_unknown_owner(probe, name);
}

static bool follow_joins(Probe *probe, const Block *block) {
    bool has_join = false;
    LIST_EACH(source, block->sources) {
        has_join |= source->join != NULL;
        follow_join_terms(probe, block, node_child(source->join, NODE_ON));
        /* Brackets put several tables on one side. */
        bool is_whole_side = source->join && source->join->first == source->node;
        NODE_EACH(name, is_whole_side ? node_child(source->join, NODE_USING) : NULL)
            follow_using(probe, block, source, name->name);
    }
    if (has_join || block->outer)
        follow_join_terms(probe, block, block->where);
    return has_join;
}

static void follow_aggregates(Probe *probe, const Block *block) {
    Grouping grouping = block_grouping(block);
    LIST_EACH(key, grouping.keys)
        follow_or_alias(probe, block, *key);
    LIST_EACH(call, block->aggregates) {
        if (!((*call)->flags & FLAG_DISTINCT) && !is_call_of(*call, "collect_set"))
            continue;
        NodeList arguments = call_arguments(block->model->arena, *call);
        LIST_EACH(argument, arguments)
            follow(probe, block, *argument, 0);
    }
    if (block->select->flags & FLAG_DISTINCT &&
        node_child_count(block->items) <= WIDEST_PROBED_DISTINCT)
        NODE_EACH(item, block->items)
            if (item->kind == NODE_ITEM)
                follow(probe, block, item->first, 0);
}

static bool follow_block(Probe *probe, const Block *block) {
    const Node *distribute = block_query_clause(block, NODE_DISTRIBUTE_BY);
    const Node *cluster = block_query_clause(block, NODE_CLUSTER_BY);
    follow_aggregates(probe, block);
    bool has_join = follow_joins(probe, block);
    LIST_EACH(call, block->windows)
        follow_clause(probe, block, window_clause(block, *call, NODE_PARTITION_BY));
    follow_clause(probe, block, distribute);
    follow_clause(probe, block, cluster);
    bool has_distinct = block->select->flags & FLAG_DISTINCT;
    LIST_EACH(call, block->aggregates)
        has_distinct |= (*call)->flags & FLAG_DISTINCT || is_call_of(*call, "collect_set");
    return has_join || has_distinct || block->group_by || block->windows.count || distribute ||
           cluster || block_query_clause(block, NODE_ORDER_BY);
}

/* Dynamic partitions take their values from the last items of the select list. */
static bool follow_partitions(Probe *probe, const Node *insert) {
    size_t dynamic = 0;
    NODE_EACH(column, node_child(insert, NODE_PARTITION))
        dynamic += !column->first;
    const Node *query = node_child(insert, NODE_QUERY);
    const Block *block = dynamic && query ? query_first_block(query) : NULL;
    size_t count = block ? node_child_count(block->items) : 0, position = 0;
    NODE_EACH(item, block ? block->items : NULL) {
        if (count - position <= dynamic && item->kind == NODE_ITEM) {
            mark_bases(probe, query_column_facts(query, position));
            follow(probe, block, item->first, 0);
        }
        position++;
    }
    return block;
}

bool probe_keys(Probe *probe) {
    const Node *root = probe->walk->statement.root;
    bool shuffles = follow_partitions(probe, root);
    NODE_EACH(branch, root->kind == NODE_MULTI_INSERT ? root : NULL)
        shuffles |= follow_partitions(probe, branch);
    LIST_EACH(block, probe->walk->model->blocks)
        shuffles |= follow_block(probe, *block);
    return shuffles;
}
