/* Decides how each aggregate is computed, and so which levels and tags there are (3). */
#include "model/cbo.h"
#include "model/distinct.h"
#include "model/partitions.h"
#include "model/typing.h"
#include "rewrite/barrier.h"
#include "rewrite/two_level_plan.h"

#include <assert.h>

const char *counted_set_refusal(const Block *block, const Node *set) {
    Type type = expression_type(block, set->first);
    if (type.kind == TYPE_UNKNOWN)
        return str_format(block->model->arena,
                          "collect_set and GROUP BY disagree on doubles, and the type of `%s` is "
                          "not known; give it with --schema, or write count(DISTINCT ...)",
                          node_excerpt(block->model, set->first))
            .data;
    if (type_is_floating(type) || type_is_complex(type) || type.kind == TYPE_BINARY ||
        type.kind == TYPE_OTHER)
        return "collect_set and GROUP BY may disagree on which values of this type are equal";
    return NULL;
}

typedef struct Tuple {
    Keys keys;
    struct Tuple *next; /* with the same first key */
} Tuple;

static bool has_keys(const Plan *plan, const Tuple *tuple, NodeList expressions) {
    if (tuple->keys.count != expressions.count)
        return false;
    for (size_t i = 0; i < expressions.count; i++)
        if (!expression_equal(plan->block, tuple->keys.items[i]->expression, expressions.items[i]))
            return false;
    return true;
}

/* Aggregates with the same keys share a tag. */
static Keys keys_for(Plan *plan, ExpressionMap *tuples, NodeList expressions) {
    assert(expressions.count);
    Tuple *first = expression_map_get(tuples, plan->block, expressions.items[0]);
    for (const Tuple *tuple = first; tuple; tuple = tuple->next)
        if (has_keys(plan, tuple, expressions))
            return tuple->keys;
    Tuple *tuple = NEW(plan->arena, Tuple);
    plan->tag_count++;
    LIST_EACH(expression, expressions) {
        Key *key = NEW(plan->arena, Key);
        *key = (Key){.expression = *expression, .tag = plan->whole_tag + plan->tag_count};
        LIST_ADD(plan->arena, &tuple->keys, key);
        LIST_ADD(plan->arena, &plan->distinct_keys, key);
    }
    if (first) {
        tuple->next = first->next;
        first->next = tuple;
    } else {
        expression_map_add(tuples, plan->block, expressions.items[0], tuple);
    }
    return tuple->keys;
}

static bool choose_distinct(Plan *plan, ExpressionMap *tuples, Aggregate *aggregate) {
    const Node *call = aggregate->call;
    bool is_count = is_call_of(call, "count");
    if (plan->salt.text.size || !aggregate->traits.skips_null || node_child(call, NODE_ORDER_BY) ||
        !aggregate->arguments.count || (aggregate->arguments.count > 1 && !is_count))
        return refuse(plan, "`%s` has no two-level form", plan_excerpt(plan, call));
    NodeList expressions = {0};
    for (size_t i = 0; i < aggregate->arguments.count; i++) {
        const Node *argument = aggregate->arguments.items[i];
        const Node *key = aggregate->arguments.count == 1 ? distinct_key(plan->block, argument)
                                                          : node_unwrap(argument);
        if (key->kind == NODE_STAR)
            return refuse(plan, "`*` hides the columns that `%s` reads", plan_excerpt(plan, call));
        if (expression_type(plan->block, key).kind == TYPE_MAP)
            return refuse(plan, "`%s` is a map, which GROUP BY does not compare as DISTINCT does",
                          plan_excerpt(plan, key));
        LIST_ADD(plan->arena, &expressions, key);
    }
    aggregate->role = ROLE_DISTINCT;
    aggregate->keys = keys_for(plan, tuples, expressions);
    return true;
}

static bool keeps_type_when_split(const Plan *plan, const Aggregate *aggregate) {
    UnskewDialect dialect = plan->script->dialect;
    Type type = aggregate->type;
    Type sum = sum_type(dialect, type);
    switch (aggregate->traits.split) {
    case SPLIT_SUM:
        if (!aggregate->type_shows &&
            !(aggregate->alias.size && map_get(&plan->outer_names, aggregate->alias)))
            return true;
        return sum.kind != TYPE_UNKNOWN &&
               (sum.kind != TYPE_DECIMAL || sum.precision || dialect == UNSKEW_POSTGRES);
    case SPLIT_AVERAGE:
        /* Hive 2 adds bigints as doubles and later versions let them overflow, so avg() itself
         * does it wherever it can. */
        if (type.kind == TYPE_BIGINT && dialect == UNSKEW_HIVE)
            return plan->salt.text.size;
        return type_is_integer(type) || type_is_floating(type) ||
               (type.kind == TYPE_DECIMAL && dialect == UNSKEW_POSTGRES);
    default:
        return aggregate->traits.split != SPLIT_NONE && !node_child(aggregate->call, NODE_ORDER_BY);
    }
}

static bool refuse_unsplit(Plan *plan, const Aggregate *aggregate) {
    const char *call = plan_excerpt(plan, aggregate->call);
    if (aggregate->traits.split == SPLIT_NONE || !aggregate->arguments.count)
        return refuse(plan, "`%s` cannot be merged from partial results", call);
    if (aggregate->type.kind == TYPE_UNKNOWN)
        return refuse(plan,
                      "merging `%s` would change a decimal's type, and the type of `%s` is "
                      "not known; give it with --schema or --stats",
                      call, plan_excerpt(plan, aggregate->arguments.items[0]));
    return refuse(plan, "merging `%s` could change its type or its last digits", call);
}

static bool choose_plain(Plan *plan, Aggregate *aggregate) {
    aggregate->role = ROLE_SPLIT;
    if (aggregate->arguments.count && keeps_type_when_split(plan, aggregate))
        return true;
    if (is_call_of(aggregate->call, "count") || plan->salt.text.size)
        return refuse_unsplit(plan, aggregate);
    const char *call = plan_excerpt(plan, aggregate->call);
    bool is_null_on_empty =
        aggregate->traits.on_empty != EMPTY_IS_OTHER ||
        (plan->script->dialect == UNSKEW_POSTGRES && is_call_of(aggregate->call, "array_agg"));
    if (plan->may_be_empty && !is_null_on_empty)
        return refuse(plan, "two levels would turn what `%s` gives for no rows into NULL", call);
    if (plan->script->dialect == UNSKEW_POSTGRES && !aggregate->traits.is_orderable)
        return refuse(plan, "the result of `%s` cannot be carried through a second level", call);
    aggregate->role = ROLE_WHOLE;
    plan->has_whole = true;
    if (aggregate->traits.split != SPLIT_NONE && aggregate->type.kind == TYPE_UNKNOWN &&
        aggregate->arguments.count && !plan->untyped)
        plan->untyped = aggregate->arguments.items[0];
    return true;
}

static bool choose_role(Plan *plan, ExpressionMap *tuples, Aggregate *aggregate) {
    const Node *call = aggregate->call;
    LIST_EACH(argument, aggregate->arguments) {
        if ((*argument)->kind == NODE_SPECIAL && (*argument)->op == OP_ARGUMENT)
            return refuse(plan, "`%s` is not an expression that can move",
                          plan_excerpt(plan, *argument));
        bool may_be_anything =
            argument == aggregate->arguments.items || call->flags & FLAG_DISTINCT;
        bool reads_row = (*argument)->kind == NODE_STAR &&
                         (!is_call_of(call, "count") || (*argument)->name.size);
        const Node *first = (*argument)->kind == NODE_SPECIAL && !(*argument)->name.size
                                ? (*argument)->first
                                : NULL;
        bool has_prefix = first && first->kind == NODE_HOLE; /* it may say DISTINCT */
        if ((node_unwrap(*argument)->kind == NODE_HOLE && may_be_anything) || reads_row ||
            has_prefix)
            return refuse(plan, "`%s` hides what `%s` reads", plan_excerpt(plan, *argument),
                          plan_excerpt(plan, call));
    }
    if (call->holds & HOLDS_QUERY)
        return refuse(plan, "`%s` holds a subquery", plan_excerpt(plan, call));
    if (aggregate->arguments.count)
        aggregate->type = expression_type(plan->block, aggregate->arguments.items[0]);
    bool deduplicates = call->flags & FLAG_DISTINCT && aggregate->traits.split != SPLIT_ITSELF;
    return deduplicates || aggregate->node != call ? choose_distinct(plan, tuples, aggregate)
                                                   : choose_plain(plan, aggregate);
}

/* The inner level writes a key twice, so one that may vary is computed once, further down. A
 * constant or a bracketed list would mean something else in a GROUP BY. */
static bool needs_projection(const Plan *plan, const Node *key) {
    if (!(key->holds & HOLDS_COLUMN) || key->kind == NODE_ROW)
        return true;
    for (const Node *node = key; node; node = node_step(key, node))
        if (node->kind == NODE_CALL &&
            (function_is_random(node->name) ||
             function_kind(plan->script, node->name) == FUNCTION_UNKNOWN))
            return true;
    return false;
}

static bool choose_levels(Plan *plan) {
    plan->is_tagged = plan->tag_count + plan->has_whole > 1 || is_one_of_several(plan);
    plan->is_projected = plan->is_tagged || plan->sets.count;
    LIST_EACH(key, plan->distinct_keys)
        plan->is_projected |= needs_projection(plan, (*key)->expression);
    LIST_EACH(key, plan->group_keys) {
        plan->is_projected |= needs_projection(plan, (*key)->expression);
        const char *refusal = barrier_refusal(expression_type(plan->block, (*key)->expression));
        if (refusal)
            return refuse(plan, "%s", refusal);
        if (plan->salt.text.size && expression_random_call((*key)->expression))
            return refuse(plan, "the key `%s` is random", plan_excerpt(plan, (*key)->expression));
    }
    return true;
}

/* Whether Hive 4 takes '1' and '01' for one value in avg(DISTINCT x) depends on the other DISTINCT
 * aggregates of x, so they all stay DISTINCT at the outer level. */
static bool check_text_averages(Plan *plan) {
    LIST_EACH(entry, plan->aggregates) {
        const Aggregate *average = *entry;
        if (plan->script->dialect != UNSKEW_HIVE || average->role != ROLE_DISTINCT ||
            !is_call_of(average->call, "avg") || type_is_number(average->type))
            continue;
        bool is_conditional =
            node_unwrap(average->call->first) != distinct_key(plan->block, average->call->first);
        LIST_EACH(other, plan->aggregates) {
            if ((*other)->keys.items != average->keys.items)
                continue;
            (*other)->keeps_distinct = true;
            if (is_conditional && *other != average)
                return refuse(
                    plan,
                    "over text, what `%s` gives depends on Hive's plan; cast its argument to a "
                    "number, or give its type with --schema",
                    plan_excerpt(plan, average->call));
        }
    }
    return true;
}

/* Whether a filter from above might have pruned partitions through a key. Without DDL that goes by
 * the column's name, which is too little for a view, whose readers are all out of sight. */
static bool may_prune_through_keys(const Plan *plan, bool is_view) {
    const Block *block = plan->block;
    bool may_prune = false;
    LIST_EACH(key, plan->group_keys)
        may_prune |= reads_unfiltered_partitions(block, (*key)->expression) ||
                     (is_view && expression_type(block, (*key)->expression).kind == TYPE_UNKNOWN);
    return may_prune && !block->shares_from && keys_may_be_filtered(plan);
}

/* Hive 2 and 3 plan a DISTINCT aggregate beside a window without their optimizer. */
static bool is_planned_plainly(const Plan *plan) {
    return plan->block->windows.count && distinct_shape(plan->block).first &&
           !script_engine_at_least(plan->script, 4, 0);
}

/* (5) With one key there is no LATERAL VIEW to keep it off. */
static bool check_optimizer_stays_off(Plan *plan) {
    const char *feature =
        is_planned_plainly(plan) ? model_cbo_need(plan->block->model).feature : NULL;
    return !feature || refuse(plan,
                              "the rewrite turns on the optimizer of Hive 2 and 3, which changes "
                              "how they take %s; on Hive 4, pass --engine-version 4",
                              feature);
}

/* (5) A LATERAL VIEW is the plainer way to copy rows, but it turns off the optimizer of Hive 2 and
 * 3, also for the readers of a view, and Hive 4.0 drops a filter that reads both its column and the
 * table's. inline() has neither fault, but lets no filter from above through. */
static bool choose_how_to_copy(Plan *plan) {
    const Model *model = plan->block->model;
    CboNeed need = model_cbo_need(plan->block->model);
    bool is_hive = plan->script->dialect == UNSKEW_HIVE;
    bool is_view = model->statement->root->kind == NODE_CREATE_VIEW;
    const char *feature = need.using_count && !need.feature ? "USING" : need.feature;
    if (!feature && is_hive && is_view && !script_engine_at_least(plan->script, 4, 0))
        feature = "some queries that read the view; give --schema, or --engine-version 4";
    if (is_planned_plainly(plan))
        feature = NULL;
    plan->copies_inline = feature || (is_hive && !have_one_filter(plan));
    if (feature && (plan->sets.count || may_prune_through_keys(plan, is_view)))
        return refuse(plan, "the rewrite needs a LATERAL VIEW, and beside one Hive mishandles %s",
                      feature);
    if (plan->copies_inline && cbo_may_crash_on_inline(plan->block))
        return refuse(plan, "Hive 2 may crash on the rewrite, because of the correlated subquery; "
                            "on a later one, give --engine-version");
    return true;
}

/* On Tez, Hive's optimizer makes grouping sets of a block that has nothing but distinct counts. It
 * then counts a list of columns also where one is NULL, and the right count would differ. */
static bool check_counted_lists(Plan *plan) {
    const Script *script = plan->script;
    if (script->dialect != UNSKEW_HIVE || plan->aggregates.count < 2 ||
        !script_flag(script, "hive.cbo.enable", true) ||
        str_is(script_setting(script, "hive.execution.engine"), "mr"))
        return true;
    const Node *list = NULL;
    LIST_EACH(entry, plan->aggregates) {
        const Aggregate *aggregate = *entry;
        if (aggregate->role != ROLE_DISTINCT || !is_call_of(aggregate->call, "count"))
            return true;
        list = aggregate->arguments.count > 1 ? aggregate->call : list;
    }
    return !list || refuse(plan,
                           "on Tez, `%s` beside other distinct counts also counts rows with a "
                           "NULL, and a rewrite would not; give it a query of its own",
                           plan_excerpt(plan, list));
}

/* As itself, or by the name of an item. */
static bool having_tests_key(const Plan *plan) {
    LIST_EACH(use, plan->uses)
        if (use->kind == USE_KEY && (use->clause == plan->block->having ||
                                     (use->node->parent->kind == NODE_ITEM &&
                                      map_get(&plan->outer_names, item_name(use->node->parent)))))
            return true;
    return false;
}

/* With another branch of its multi-insert. */
static bool shares_its_keys(const Plan *plan) {
    LIST_EACH(other, plan->below->plans) {
        NodeList keys = *other == plan ? (NodeList){0} : block_grouping((*other)->block).keys;
        size_t shared = 0;
        LIST_EACH(key, keys)
            shared += expression_map_get(&plan->keys_by_expression, plan->block, *key) != NULL;
        if (shared && shared == plan->group_keys.count)
            return true;
    }
    return false;
}

static bool check_uses_on_hive(Plan *plan) {
    if (having_tests_key(plan) && shares_its_keys(plan))
        return refuse(plan, "Hive crashes where branches share a shuffle and a HAVING tests a "
                            "key; test it in the WHERE");
    /* A view's stored text qualifies the keys everywhere but there. */
    bool is_view = plan->block->model->statement->root->kind == NODE_CREATE_VIEW;
    bool orders_by_position = false;
    NODE_EACH(key, block_query_clause(plan->block, NODE_ORDER_BY))
        orders_by_position |= key->first->kind == NODE_NUMBER;
    LIST_EACH(use, plan->uses) {
        if (use->kind == USE_GROUPING_CALL && is_view)
            return refuse(plan, "Hive could not read the view, because of `%s`; use GROUPING__ID",
                          plan_excerpt(plan, use->node));
        if (use->kind == USE_GROUPING_CALL && orders_by_position)
            return refuse(plan, "beside `%s`, Hive would refuse the ORDER BY; name its columns",
                          plan_excerpt(plan, use->node));
    }
    return true;
}

/* A key or a projected argument is computed for the rows that its FILTER drops, too. */
static bool check_filters(Plan *plan) {
    LIST_EACH(entry, plan->aggregates) {
        const Aggregate *aggregate = *entry;
        bool is_distinct = aggregate->role == ROLE_DISTINCT;
        if (plan->script->dialect == UNSKEW_HIVE || !node_child(aggregate->call, NODE_FILTER) ||
            !(is_distinct || plan->is_projected))
            continue;
        LIST_EACH(argument, aggregate->arguments) {
            const Node *moved = is_distinct && aggregate->arguments.count == 1
                                    ? distinct_key(plan->block, *argument)
                                    : *argument;
            if (moved->holds & HOLDS_COLUMN && !expression_cannot_fail(plan->block, moved))
                return refuse(plan,
                              "`%s` could fail on the rows that its FILTER drops; write the "
                              "condition as a CASE inside the call",
                              plan_excerpt(plan, moved));
        }
    }
    return true;
}

/* (1) Before a GROUP BY, a variable that holds a LIMIT is an error. In a projection it would cut
 * the input short. */
static bool check_open_end(Plan *plan) {
    const Node *select = plan->block->select;
    if (!plan->is_projected || plan->block->group_by || plan->block->having ||
        (plan->block->query && select->next))
        return true;
    for (const Node *node = select->first; node && select->holds & HOLDS_HOLE;
         node = node->next ? node->next : node->first) {
        bool is_open = node->kind == NODE_CLAUSE
                           ? node->holds & HOLDS_HOLE && !node->first
                           : node->kind == NODE_HOLE && node->parent->kind == NODE_SPECIAL &&
                                 !node->parent->name.size;
        if (is_open && node->span.end == select->span.end)
            return refuse(plan, "`%s` may hide a LIMIT, which would move to the input",
                          plan_excerpt(plan, node));
    }
    return true;
}

bool choose_roles(Plan *plan) {
    const Script *script = plan->script;
    ExpressionMap tuples = {0};
    LIST_EACH(aggregate, plan->aggregates)
        if (!choose_role(plan, &tuples, *aggregate))
            return false;
    if (!plan->tag_count && !plan->salt.text.size)
        return refuse(plan, "it has no distinct key to group on");
    if (!choose_levels(plan) || !check_text_averages(plan) || !check_counted_lists(plan) ||
        !check_filters(plan) || !check_open_end(plan))
        return false;

    if (script->dialect == UNSKEW_HIVE && !check_uses_on_hive(plan))
        return false;
    if (plan->is_tagged ? !choose_how_to_copy(plan) : !check_optimizer_stays_off(plan))
        return false;
    if (model_cbo_need(plan->block->model).may_crash)
        return refuse(plan, "Hive 2 runs grouping sets beside a correlated subquery only by luck; "
                            "on a later one, give --engine-version");
    /* (6) A grouping id is an int before Hive 3. */
    bool has_narrow_id = script->dialect == UNSKEW_POSTGRES ||
                         (script_is_hive_like(script) && !script_engine_at_least(script, 3, 0));
    size_t width = plan->group_keys.count + plan->distinct_keys.count + plan->is_tagged;
    if (plan->sets.count && width > (has_narrow_id ? 31 : 63))
        return refuse(plan, "its keys and distinct keys together are too many for grouping sets");
    return true;
}
