#include "model/cbo.h"

#include "model/expression_map.h"
#include "model/facts.h"
#include "model/functions.h"
#include "model/lineage.h"
#include "model/partitions.h"
#include "model/pinned.h"
#include "model/skewindata.h"

#include "model/reading.h"

static bool is_selected(const Block *block, const ExpressionMap *selected, const Node *column) {
    return (column->kind == NODE_COLUMN && block_item(block, column->name)) ||
           expression_map_get(selected, block, column);
}

static bool orders_by_unselected(const Block *block) {
    const Node *order = block_query_clause(block, NODE_ORDER_BY);
    ExpressionMap selected = {0};
    NODE_EACH(item, order ? block->items : NULL) {
        if (item->first && item->first->kind == NODE_STAR)
            return false;
        if (item->first)
            expression_map_add(&selected, block, item->first, item);
    }
    NODE_EACH(key, order) {
        NodeList columns = {0};
        if (!is_selected(block, &selected, key->first))
            expression_columns(block, key->first, &columns);
        LIST_EACH(column, columns)
            if (!is_selected(block, &selected, *column))
                return true;
    }
    return false;
}

static bool is_subquery_expression(const Node *node) {
    NodeKind parent = node->parent->kind;
    return parent != NODE_DERIVED && parent != NODE_CTE && parent != NODE_QUERY &&
           parent != NODE_SET_OPERATION;
}

/* Without the optimizer Hive takes one `column IN (SELECT ...)` among the ANDs of a WHERE. */
static bool is_plain_in(const Node *subquery) {
    const Node *term = subquery->parent;
    const Node *where = term->parent->kind == NODE_AND ? term->parent->parent : term->parent;
    const Block *inner = query_block(subquery);
    if (term->kind != NODE_IN || term->flags & FLAG_NEGATED || where->kind != NODE_WHERE ||
        where->parent->kind != NODE_SELECT || !inner || inner->is_aggregate || inner->windows.count)
        return false;
    const Block *block = block_of(where->parent);
    NODE_EACH(other, term->parent)
        if (other != term && other->holds & HOLDS_QUERY)
            return false;
    NodeList columns = {0};
    expression_columns(inner, inner->select, &columns);
    LIST_EACH(column, columns)
        if (block_resolve(inner, *column).is_outer)
            return false;
    return !block->outer && !block->shares_from && block_resolve(block, term->first).is_column &&
           (block->sources.count == 1 || term->first->kind == NODE_FIELD);
}

static bool is_hard_subquery(const Node *node) {
    return node->kind == NODE_SUBQUERY && is_subquery_expression(node) && !is_plain_in(node);
}

/* A subquery that may have two columns of one name, as `SELECT *` over a join has. */
static bool may_repeat_names(const Block *block) {
    if (!block->reader || block->sources.count < 2 || !block->query)
        return false;
    StrList names = {0};
    size_t stars = 0;
    if (!query_columns(block->query, &names)) {
        names.count = 0;
        NODE_EACH(item, block->items)
            if (item->first && item->first->kind == NODE_STAR)
                stars += item->first->name.size ? 1 : 2;
            else if (item->kind == NODE_ITEM && item_name(item).size)
                LIST_ADD(block->model->arena, &names, item_name(item));
    }
    Map seen = {0};
    LIST_EACH(name, names)
        map_put(block->model->arena, &seen, *name, name);
    return stars > 1 || seen.count < names.count;
}

static bool replaces_null(const Node *key) {
    static const char *const REPLACERS[] = {"coalesce", "nvl", "if", NULL};
    for (const Node *node = key; node; node = node_step(key, node))
        if (node->kind == NODE_CASE ||
            (node->kind == NODE_CALL && str_is_any(node->name, REPLACERS)))
            return true;
    return false;
}

/* Without the optimizer, Hive 2 would find matches for such a key that it now misses. */
static bool has_null_replacing_key(const Model *model, const Node *clause) {
    NodeList terms = {0};
    clause_terms(model->arena, clause, &terms);
    LIST_EACH(term, terms) {
        const Node *left = (*term)->first;
        if ((*term)->kind == NODE_BINARY && (*term)->op == OP_EQUAL &&
            left->holds & left->next->holds & HOLDS_COLUMN && replaces_null(*term))
            return true;
    }
    return false;
}

static bool joins_on_null_replacing_key(const Block *block) {
    const Model *model = block->model;
    if (block->sources.count < 2 || !cbo_may_drop_null_inputs(model->script))
        return false;
    bool has_inner = false, outer_has_key = false;
    LIST_EACH(source, block->sources) {
        if (!source->join)
            continue;
        bool is_outer = source->join->op == JOIN_LEFT || source->join->op == JOIN_RIGHT ||
                        source->join->op == JOIN_FULL;
        bool has_key = has_null_replacing_key(model, node_child(source->join, NODE_ON));
        if (has_key && source->join->op == JOIN_INNER)
            return true;
        has_inner |= !is_outer;
        outer_has_key |= is_outer && has_key;
    }
    return (has_inner && has_null_replacing_key(model, block->where)) ||
           (outer_has_key && block_outer_joins_may_narrow(block));
}

/* Hive 2's optimizer narrows such a constant's type to its digits. An INSERT's table hides that. */
static bool is_folded_decimal(const Model *model, const Node *node) {
    NodeKind root = model->statement->root->kind;
    return node->kind == NODE_CAST && !(node->holds & HOLDS_COLUMN) &&
           node->first->kind != NODE_NULL && root != NODE_INSERT && root != NODE_MULTI_INSERT &&
           !script_engine_at_least(model->script, 3, 0) &&
           type_parse(UNSKEW_HIVE, node->first->next->name).kind == TYPE_DECIMAL;
}

/* Hive 3's optimizer works these out from sum and count. A decimal then has another type and more
 * digits, a bigint may overflow, and text that is no number is counted. */
static bool depends_on_sum_and_count(const Block *block, const Node *call) {
    static const char *const SPREADS[] = {"std",      "stddev",  "stddev_pop", "stddev_samp",
                                          "variance", "var_pop", "var_samp",   NULL};
    bool is_average = is_call_of(call, "avg");
    if (!call->first || (!is_average && !str_is_any(call->name, SPREADS)))
        return false;
    Type type = expression_type(block, call->first);
    return !type_is_number(type) ||
           (is_average && (type.kind == TYPE_DECIMAL || type.kind == TYPE_BIGINT));
}

static bool has_reduced_aggregate(const Block *block) {
    if (script_may_be_hive_3(block->model->script))
        LIST_EACH(call, block->aggregates)
            if (depends_on_sum_and_count(block, *call))
                return true;
    return false;
}

/* Without the optimizer, a bare name in an ON is also looked for in the tables joined after it. */
static bool joins_on_a_later_name(const Block *block) {
    enum { MOST_LATER_SOURCES = 16 };
    for (size_t at = 1; at + 1 < block->sources.count; at++) {
        const Node *on = node_child(block->sources.items[at].join, NODE_ON);
        NodeList columns = {0};
        if (on)
            expression_columns(block, on, &columns);
        LIST_EACH(column, columns)
            for (size_t i = at + 1; i < block->sources.count && i <= at + MOST_LATER_SOURCES; i++)
                if ((*column)->kind == NODE_COLUMN &&
                    source_has_column(block, &block->sources.items[i], (*column)->name) ==
                        ANSWER_YES)
                    return true;
    }
    return false;
}

static const char *feature_of_block(const Block *block) {
    LIST_EACH(source, block->sources) {
        const Table *view = known_definition(source->table);
        if (view && view->cbo_need)
            return view->cbo_need;
    }
    /* Only the optimizer turns such a join into an inner one, and so prunes the padded table. */
    if (!script_engine_at_least(block->model->script, 4, 0) && filters_padded_partitions(block))
        return "a WHERE on the partitions of an outer join's padded side";
    if (joins_on_null_replacing_key(block))
        return "an inner join on a key that replaces NULL";
    if (orders_by_unselected(block))
        return "an ORDER BY on what is not selected";
    if (may_repeat_names(block))
        return "a subquery that may repeat a column name";
    if (joins_on_a_later_name(block))
        return "a bare name in an ON that a later table has too";
    Grouping grouping = block->group_by ? block_grouping(block) : (Grouping){0};
    if (grouping.has_sets && !script_engine_at_least(block->model->script, 4, 0) &&
        aggregate_over_key(block, grouping.keys))
        return "an aggregate over a key of grouping sets";
    if (pinned_subtotal_key(block))
        return "a key of grouping sets that has one value";
    return has_reduced_aggregate(block) ? "an avg or a variance of some types, in version 3; give "
                                          "--engine-version or --schema"
                                        : NULL;
}

/* Without its optimizer, Hive 3 takes the position for a constant, and says nothing. */
static bool is_order_position(const Node *node) {
    return node->kind == NODE_SORT_KEY && node->parent->parent->kind == NODE_QUERY &&
           node->parent->kind == NODE_ORDER_BY && node->first->kind == NODE_NUMBER;
}

/* Hive 2 reads these in an ON only with its optimizer. */
static bool has_odd_literal(const Node *on) {
    for (const Node *node = on; node; node = node_step(on, node))
        if (node->kind == NODE_NULL ||
            (node->kind == NODE_SPECIAL &&
             (str_is(node->name, "date") || str_is(node->name, "timestamp"))))
            return true;
    return false;
}

static const char *feature_of(const Model *model, const Node *node) {
    if (node->kind == NODE_ON && !script_engine_at_least(model->script, 3, 0) &&
        has_odd_literal(node))
        return "a NULL, DATE or TIMESTAMP literal in an ON, in version 2";
    if (is_folded_decimal(model, node))
        return "a decimal constant, in version 2";
    if (is_hard_subquery(node))
        return "a subquery in an expression";
    if (node->kind == NODE_SET_OPERATION && node->op != SET_UNION)
        return "INTERSECT or EXCEPT";
    /* Joined in the order written, the first two tables may have no condition between them. */
    if (node->kind == NODE_JOIN && node->op == JOIN_COMMA && node->next &&
        node->next->kind == NODE_JOIN)
        return "three or more tables joined with commas";
    if (node->kind == NODE_JOIN && node->op == JOIN_CROSS && node->next &&
        node->next->kind == NODE_JOIN && !node_child(node, NODE_ON) &&
        node_child(node->parent->parent, NODE_WHERE))
        return "a CROSS JOIN whose key may be in the WHERE";
    if (is_order_position(node) && !script_engine_at_least(model->script, 4, 0))
        return "an ORDER BY that gives a position in place of a name";
    if (node->kind == NODE_QUALIFY)
        return "QUALIFY";
    return node->kind == NODE_SELECT ? feature_of_block(block_of(node)) : NULL;
}

static void note_hive_2_crashes(const Model *model, CboNeed *need) {
    bool has_sets = false;
    LIST_EACH(block, model->blocks) {
        NodeList columns = {0};
        if ((*block)->outer && (*block)->where)
            expression_columns(*block, (*block)->where, &columns);
        LIST_EACH(column, columns)
            need->refuses_inline |= block_resolve(*block, *column).is_outer;
        has_sets |= (*block)->group_by && block_grouping(*block).has_sets;
    }
    need->may_crash = has_sets && need->refuses_inline;
}

static bool turns_optimizer_off(const Node *node) {
    return node->kind == NODE_LATERAL_VIEW ||
           (node->kind == NODE_BINARY && str_is(node->name, "<=>"));
}

CboNeed model_cbo_need(Model *model) {
    if (model->cbo_need)
        return *model->cbo_need;
    CboNeed *need = model->cbo_need = NEW(model->arena, CboNeed);
    const Node *root = model->script->dialect == UNSKEW_HIVE ? model->statement->root : NULL;
    if (root && !script_engine_at_least(model->script, 3, 0))
        note_hive_2_crashes(model, need);
    bool is_off = false;
    for (const Node *node = root; node; node = node_step(root, node)) {
        need->feature = need->feature ? need->feature : feature_of(model, node);
        need->using_count += node->kind == NODE_USING;
        need->has_subquery = need->has_subquery || is_hard_subquery(node);
        is_off |= turns_optimizer_off(node);
    }
    /* Where it is off already, there is nothing to lose. */
    if (is_off && !script_engine_at_least(model->script, 4, 0))
        *need = (CboNeed){.only_on_4 = need->feature || need->using_count,
                          .has_subquery = need->has_subquery};
    return *need;
}

static bool may_be_complex(const Block *block, const Node *expression) {
    static const char *const MAKERS[] = {"array",      "create_union",  "map",    "map_keys",
                                         "map_values", "named_struct",  "nullif", "sentences",
                                         "sort_array", "sort_array_by", "split",  "str_to_map",
                                         "struct",     "xpath",         NULL};
    const Node *node = node_unwrap(expression);
    Type type = expression_type(block, node);
    if (type.kind != TYPE_UNKNOWN)
        return type_is_complex(type) || type.kind == TYPE_OTHER;
    NodeList choices = {0};
    if (call_replaces_null(node))
        choices = call_arguments(block->model->arena, node);
    else
        expression_branches(block->model->arena, node, &choices);
    LIST_EACH(choice, choices)
        if (node_unwrap(*choice)->kind != NODE_NULL && !may_be_complex(block, *choice))
            return false;
    if (node->kind == NODE_CALL && !choices.count)
        return builtin_kind(block->model->script, node->name) != FUNCTION_SCALAR ||
               str_is_any(node->name, MAKERS);
    return node->kind != NODE_BINARY && node->kind != NODE_UNARY;
}

bool cbo_may_miss_null(const Block *block, const Node *expression) {
    const Script *script = block->model->script;
    return script->dialect == UNSKEW_HIVE && !script_engine_at_least(script, 4, 0) &&
           may_be_complex(block, expression);
}

bool cbo_may_drop_null_inputs(const Script *script) {
    return script->dialect == UNSKEW_HIVE && !script_engine_at_least(script, 3, 0) &&
           script_flag(script, "hive.cbo.enable", true);
}

static bool reads_padded_column(const Block *block, const Node *clause) {
    NodeList columns = {0};
    expression_columns(block, clause, &columns);
    LIST_EACH(column, columns) {
        const Source *source = block_resolve(block, *column).source;
        if (!source || source->is_null_supplying)
            return true;
    }
    return clause && clause->holds & (HOLDS_HOLE | HOLDS_QUERY);
}

static bool may_be_filtered_above(const Block *block) {
    for (; block->reader; block = block->reader) {
        const Block *reader = block->reader;
        if (reader->sources.count > 1 || reader->where || reader->having ||
            block_hides_text(reader) || reading_is_shared((Reading){reader, reader->sources.items}))
            return true;
    }
    return block->outer || block->model->statement->root->kind == NODE_CREATE_VIEW;
}

static bool outer_joins_may_narrow(const Block *block) {
    for (size_t i = 2; i < block->sources.count; i++) {
        const Node *join = block->sources.items[i].join;
        if (join && join->op != JOIN_LEFT && join->op != JOIN_FULL &&
            (node_child(join, NODE_USING) || reads_padded_column(block, node_child(join, NODE_ON))))
            return true;
    }
    return reads_padded_column(block, block->where) || reads_padded_column(block, block->having) ||
           block->shares_from || block_hides_text(block) || may_be_filtered_above(block);
}

bool block_outer_joins_may_narrow(const Block *block) {
    Lineage *lineage = block_lineage(block);
    if (!lineage->knows_narrowing)
        lineage->may_narrow = outer_joins_may_narrow(block);
    lineage->knows_narrowing = true;
    return lineage->may_narrow;
}
