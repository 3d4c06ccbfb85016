/* Decides how each aggregate is computed, and so which levels and tags there are (3). */
#include "model/distinct.h"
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
    if (!choose_levels(plan) || !check_filters(plan) || !check_open_end(plan) ||
        (script->dialect == UNSKEW_HIVE && !steer_round_hive(plan)))
        return false;
    /* (6) A grouping id is an int before Hive 3. */
    bool has_narrow_id = script->dialect == UNSKEW_POSTGRES ||
                         (script_is_hive_like(script) && !script_engine_at_least(script, 3, 0));
    size_t width = plan->group_keys.count + plan->distinct_keys.count + plan->is_tagged;
    if (plan->sets.count && width > (has_narrow_id ? 31 : 63))
        return refuse(plan, "its keys and distinct keys together are too many for grouping sets");
    return true;
}
