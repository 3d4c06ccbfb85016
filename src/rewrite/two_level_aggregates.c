/* Each aggregate's columns in the inner level, and what replaces it in the outer one. */
#include "model/cbo.h"
#include "model/distinct.h"
#include "model/typing.h"
#include "rewrite/barrier.h"
#include "rewrite/two_level_plan.h"

/* What the aggregate's columns are named after: its alias, or else its function and column. */
static Str subject(const Plan *plan, const Aggregate *aggregate) {
    if (aggregate->alias.size && ascii_is_word(aggregate->alias.data[0]))
        return aggregate->alias;
    NodeList columns = {0};
    expression_columns(plan->block, aggregate->call, &columns);
    return str_format(plan->arena, "%.*s_%.*s", STR_ARG(aggregate->call->name),
                      STR_ARG(columns.count ? columns.items[columns.count - 1]->name : STR("")));
}

static Sql fresh_name(Plan *plan, const char *prefix, Str subject) {
    return sql_fresh_name(plan->writer,
                          str_format(plan->arena, "%s_%.*s", prefix, STR_ARG(subject)));
}

static Sql zero_if_empty(const Plan *plan, Sql total) {
    return plan->may_be_empty ? SQL(plan->writer, "coalesce($total, 0)", total) : total;
}

static Sql read_key(Plan *plan, Key *key) {
    if (key->is_twin)
        return key->name;
    Sql value = key->is_packed ? SQL(plan->writer, "min($key)", key->input) : key->input;
    return add_column(plan, &plan->below->inner, value, key->name);
}

/* A LATERAL VIEW turns off the optimizer that would. */
static bool may_miss_null(const Plan *plan, const Node *expression) {
    return (!plan->is_tagged || plan->copies_inline) && cbo_may_miss_null(plan->block, expression);
}

/* ---- DISTINCT ---- */

static Sql copy_as_operand(Plan *plan, const Node *node) {
    bool is_atom = sql_operand(plan->writer, node).text.size == node->span.end - node->span.start;
    return SQL(plan->writer, is_atom ? "$x" : "($x)", copy_of(plan, node));
}

/* TRUE where `value` is the key, and NULL where it is NULL. IN takes every type, and the optimizer
 * knows that a boolean can be NULL. A list of one loses its brackets in a view's stored text, and
 * on Hive 3 becomes an `=`, which NaN fails. */
static Sql is_present(const Plan *plan, Sql value, Sql key) {
    return SQL(plan->writer, "$value IN ($key, $again)", value, key, key);
}

static Sql not_null(const Plan *plan, Sql operand) {
    /* PostgreSQL's IS NOT NULL would look inside a row, and count() does not. */
    return SQL(plan->writer,
               plan->script->dialect == UNSKEW_POSTGRES ? "$x IS DISTINCT FROM NULL"
                                                        : "$x IS NOT NULL",
               operand);
}

static Sql key_not_null(const Plan *plan, const Key *key, Sql operand) {
    return may_miss_null(plan, key->expression) ? is_present(plan, operand, operand)
                                                : not_null(plan, operand);
}

static Sql and_operand(Plan *plan, const Node *node) {
    bool binds_tighter = node->kind != NODE_OR && node->kind != NODE_HOLE &&
                         !(node->holds & HOLDS_HOLE && node->kind == NODE_AND);
    return SQL(plan->writer, binds_tighter ? "$x" : "($x)", copy_of(plan, node));
}

/* c, in `CASE WHEN c THEN key END` or `IF(c, key, NULL)`; NULL for any other shape. */
static const Node *sole_condition(const Plan *plan, const Node *argument, const Node *key) {
    NodeList branches = {0};
    if (!expression_branches(plan->arena, argument, &branches) ||
        node_unwrap(branches.items[0]) != key || branches.count > 2 ||
        (branches.count == 2 && node_unwrap(branches.items[1])->kind != NODE_NULL))
        return NULL;
    /* Taking it apart would tear its comments from their places. */
    if (statement_marks(plan->block->model->statement, argument->span).count)
        return NULL;
    if (argument->kind == NODE_CALL)
        return argument->first;
    return argument->first->kind == NODE_WHEN ? argument->first->first : NULL;
}

/* is_cart for `action = 'cart'`. */
static Sql flag_name(Plan *plan, const Aggregate *aggregate, const Node *condition,
                     const Node *key) {
    const Node *test = condition ? node_unwrap(condition) : NULL;
    Str word;
    if (test && test->kind == NODE_BINARY && test->op == OP_EQUAL &&
        test->first->next->kind == NODE_STRING &&
        expression_literal(plan->block, test->first->next, &word) && word.size > 1 &&
        str_leading_word(word).size == word.size && !ascii_is_digit(word.data[0]))
        return fresh_name(plan, "is", word);
    if (node_unwrap(aggregate->arguments.items[0]) == key && !condition && key->name.size &&
        key->kind != NODE_CALL)
        return fresh_name(plan, "has", key->name);
    return fresh_name(plan, "in", subject(plan, aggregate));
}

static Sql one_if(const Plan *plan, Sql test) {
    return SQL(plan->writer,
               plan->writer->dialect == UNSKEW_POSTGRES ? "CASE WHEN $test THEN 1 ELSE 0 END"
                                                        : "IF($test, 1, 0)",
               test);
}

/* A column that is 1 where the aggregate counts the inner row's key, and 0 elsewhere. Unless it
 * `tests_key`, it may also be 1 for the NULL key. */
static Sql add_flag(Plan *plan, const Aggregate *aggregate, bool tests_key) {
    const Node *filter = node_child(aggregate->call, NODE_FILTER);
    const Node *argument = node_unwrap(aggregate->arguments.items[0]);
    const Node *key = distinct_key(plan->block, argument);
    const Node *condition = key != argument ? sole_condition(plan, argument, key) : NULL;
    const Node *tested = condition ? key : argument;
    bool tests_value = tests_key || tested != key;
    bool has_and = tests_value || (filter && condition);
    SqlList terms = {0};
    const Node *conditions[] = {filter ? filter->first : NULL, condition};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (conditions[i])
            LIST_ADD(plan->arena, &terms,
                     has_and ? and_operand(plan, conditions[i]) : copy_of(plan, conditions[i]));
    if (tests_value) {
        Sql value = copy_as_operand(plan, tested);
        LIST_ADD(plan->arena, &terms,
                 is_call_of(aggregate->call, "count") && may_miss_null(plan, key)
                     ? is_present(plan, value, copy_of(plan, key))
                     : not_null(plan, value));
    }
    Sql flag = one_if(plan, sql_join(plan->writer, terms, " AND "));
    Sql name = flag_name(plan, aggregate, filter ? filter->first : condition, key);
    return add_column(plan, &plan->below->inner,
                      SQL(plan->writer, "max($flag)", input_sql(plan, flag, name)), name);
}

/* A column that is 0 for the NULL key and 1 for the others. It reads the key outside aggregates. */
static Sql key_flag(Plan *plan, Key *key) {
    if (!key->flag.text.size) {
        Sql operand = plan->is_projected ? key->input : copy_as_operand(plan, key->expression);
        Sql name = sql_fresh_name(plan->writer,
                                  str_format(plan->arena, "has_%.*s", STR_ARG(key->bare_name)));
        key->flag = add_column(plan, &plan->below->inner,
                               one_if(plan, key_not_null(plan, key, operand)), name);
    }
    return key->flag;
}

static bool is_conditional(const Plan *plan, const Aggregate *aggregate) {
    return node_child(aggregate->call, NODE_FILTER) ||
           !expression_equal(plan->block, aggregate->arguments.items[0],
                             aggregate->keys.items[0]->expression);
}

static bool has_conditional(const Plan *plan) {
    LIST_EACH(aggregate, plan->aggregates)
        if ((*aggregate)->role == ROLE_DISTINCT && is_conditional(plan, *aggregate))
            return true;
    return false;
}

/* Hive's optimizer puts the keys in table order unless some aggregate reads an expression, and
 * with 31 reducers Hive 2 then hashes on the last key alone. A flag is such an expression. */
static bool needs_flag_for_key_order(const Plan *plan) {
    return barrier_is_needed(plan->script->dialect) && plan->group_keys.count &&
           !plan->is_projected && !plan->fence.text.size;
}

/* Over text, engines differ on whether '1' and '01' are one value, so the engine is left to say. */
static bool may_drop_distinct(const Plan *plan, const Aggregate *aggregate) {
    const Node *call = aggregate->call;
    bool is_total = is_call_of(call, "sum") || is_call_of(call, "avg");
    return is_total && !aggregate->keeps_distinct &&
           (type_is_number(aggregate->type) || plan->script->dialect == UNSKEW_POSTGRES ||
            (plan->script->dialect == UNSKEW_HIVE && is_call_of(call, "sum")));
}

/* The count as a sum of flags, or nothing where counting the key itself is plainer. */
static Sql sum_flags(Plan *plan, const Aggregate *aggregate, bool beside_conditions) {
    Key *key = aggregate->keys.items[0];
    bool has_condition = is_conditional(plan, aggregate);
    if (beside_conditions && !key->is_twin &&
        (plan->reads_every_key || may_miss_null(plan, key->expression))) {
        Sql has_key = key_flag(plan, key);
        return has_condition ? SQL(plan->writer, "sum($flag * $has_key)",
                                   add_flag(plan, aggregate, false), has_key)
                             : SQL(plan->writer, "sum($has_key)", has_key);
    }
    if (has_condition || (!beside_conditions && needs_flag_for_key_order(plan)))
        return SQL(plan->writer, "sum($flag)", add_flag(plan, aggregate, true));
    return (Sql){{NULL, 0}};
}

static Sql merge_distinct(Plan *plan, Aggregate *aggregate, bool beside_conditions) {
    Writer *writer = plan->writer;
    bool is_count = is_call_of(aggregate->call, "count") || aggregate->node != aggregate->call;
    if (is_count && aggregate->keys.count == 1 && !plan->is_tagged && !aggregate->keeps_distinct) {
        Sql total = sum_flags(plan, aggregate, beside_conditions);
        if (total.text.size)
            return zero_if_empty(plan, total);
    }
    SqlList tests = {0};
    if (is_conditional(plan, aggregate))
        LIST_ADD(plan->arena, &tests, SQL(writer, "$flag = 1", add_flag(plan, aggregate, true)));
    for (size_t i = 1; i < aggregate->keys.count; i++) {
        Key *other = aggregate->keys.items[i];
        LIST_ADD(plan->arena, &tests, key_not_null(plan, other, read_key(plan, other)));
    }
    Key *key = aggregate->keys.items[0];
    Sql value = read_key(plan, key);
    if (is_count && !aggregate->keeps_distinct && may_miss_null(plan, key->expression))
        value = is_present(plan, value, value);
    if (tests.count)
        value =
            SQL(writer, "CASE WHEN $tests THEN $key END", sql_join(writer, tests, " AND "), value);
    if (is_count)
        return SQL(writer, aggregate->keeps_distinct ? "count(DISTINCT $key)" : "count($key)",
                   value);
    return SQL(writer,
               may_drop_distinct(plan, aggregate) ? "$function($key)" : "$function(DISTINCT $key)",
               (Sql){aggregate->call->name}, value);
}

/* ---- Plain ---- */

enum { ANY_TAG = -1 };

static void replace_input(Plan *plan, Edits *edits, const Node *expression, Str name) {
    if (expression->holds & HOLDS_COLUMN || expression_random_call(expression))
        LIST_ADD(plan->arena, edits,
                 (Edit){expression->span, input_of(plan, expression, name).text});
}

static Sql first_argument(Plan *plan, const Aggregate *aggregate, int tag) {
    const Node *argument = aggregate->arguments.items[0];
    Sql value = argument->kind == NODE_STAR ? SQL(plan->writer, tag == ANY_TAG ? "*" : "1")
                : argument->holds & (HOLDS_COLUMN | HOLDS_CALL)
                    ? input_of(plan, argument, subject(plan, aggregate))
                    : copy_of(plan, argument);
    if (tag == ANY_TAG)
        return value;
    value = only_on_tag(plan, tag, value);
    /* Under grouping sets the tag is a key, which Hive lets no aggregate read. */
    return plan->sets.count ? add_column(plan, &plan->below->tagged, value,
                                         fresh_name(plan, "for", subject(plan, aggregate)))
                            : value;
}

/* The user's call on the inner level's input, with `first` as its first argument, and with another
 * function if one is named. */
static Sql inner_call(Plan *plan, const Aggregate *aggregate, const char *function, Sql first) {
    const Node *call = aggregate->call;
    Str name = subject(plan, aggregate);
    Edits edits = {0};
    if (function)
        LIST_ADD(plan->arena, &edits,
                 (Edit){{call->span.start, call->first->span.start},
                        sql_fill(plan->writer, function, NULL, 0).text});
    else if (call->flags & FLAG_DISTINCT)
        LIST_ADD(plan->arena, &edits,
                 (Edit){{call->span.start, call->first->span.start},
                        SQL(plan->writer, "$name(", (Sql){call->name}).text});
    NODE_EACH(child, call) {
        if (child->kind == NODE_ORDER_BY) {
            NODE_EACH(sort_key, child)
                replace_input(plan, &edits, sort_key->first, name);
        } else if (child == call->first && first.text.size) {
            LIST_ADD(plan->arena, &edits, (Edit){child->span, first.text});
        } else {
            replace_input(plan, &edits, child->kind == NODE_FILTER ? child->first : child, name);
        }
    }
    Buffer text = {.arena = plan->arena};
    edits_apply(&text, plan->block->model->statement->text, call->span, edits);
    return (Sql){buffer_str(&text)};
}

static Sql add_partial(Plan *plan, const Aggregate *aggregate, const char *prefix,
                       const char *function, Sql argument) {
    return add_column(plan, &plan->below->inner, inner_call(plan, aggregate, function, argument),
                      fresh_name(plan, prefix, subject(plan, aggregate)));
}

static Sql merge_sum(Plan *plan, const Aggregate *aggregate, Sql partial, Type type) {
    Writer *writer = plan->writer;
    Sql total = SQL(writer, "sum($partial)", partial);
    Type widened = sum_type(writer->dialect, type);
    if (widened.kind == type.kind && widened.precision == type.precision)
        return total;
    if (type.kind == TYPE_BIGINT)
        return SQL(writer, "CAST($total AS BIGINT)", total);
    if (!type.precision || aggregate->traits.split != SPLIT_SUM)
        return total;
    return SQL(writer, "CAST($total AS DECIMAL($precision, $scale))", total,
               sql_number(writer, type.precision), sql_number(writer, type.scale));
}

static Sql merge_average(Plan *plan, Aggregate *aggregate, Sql argument) {
    Writer *writer = plan->writer;
    Sql summed = argument;
    if (writer->dialect == UNSKEW_POSTGRES && aggregate->type.kind == TYPE_FLOAT)
        summed = SQL(writer, "CAST($x AS DOUBLE PRECISION)", argument);
    else if (writer->dialect != UNSKEW_POSTGRES && type_is_integer(aggregate->type))
        summed = SQL(writer, "CAST($x AS DOUBLE)", argument);
    Sql sum = add_partial(plan, aggregate, "sum_for", "sum(", summed);
    Sql count = add_partial(plan, aggregate, "count_for", "count(", argument);
    aggregate->is_operation = true;
    return SQL(writer, "sum($sum) / sum($count)", sum, count);
}

static Sql merge_split(Plan *plan, Aggregate *aggregate) {
    Writer *writer = plan->writer;
    Split split = aggregate->traits.split;
    const Node *only = aggregate->call->first->next ? NULL : aggregate->call->first;
    const Key *key = only && split == SPLIT_ITSELF && !plan->grouping.has_sets
                         ? expression_map_get(&plan->keys_by_expression, plan->block, only)
                         : NULL;
    if (only && split == SPLIT_ITSELF && only->kind == NODE_NUMBER)
        return sql_node(writer, aggregate->call);
    if (key && !key->tag)
        return SQL(writer, "$function($key)", (Sql){aggregate->call->name}, key->name);

    int tag = plan->is_tagged && split != SPLIT_ITSELF ? first_tag(plan) : ANY_TAG;
    /* Masking the argument would not help where count() ignores it. */
    bool masks_result = split == SPLIT_COUNT && tag != ANY_TAG &&
                        aggregate->call->first->kind != NODE_STAR &&
                        may_miss_null(plan, aggregate->call->first);
    Sql argument = first_argument(plan, aggregate, masks_result ? ANY_TAG : tag);
    if (split == SPLIT_AVERAGE)
        return merge_average(plan, aggregate, argument);
    Sql partial = add_partial(plan, aggregate, "partial", NULL, argument);
    if (masks_result) {
        add_column(plan, &plan->below->inner, plan->below->tag, plan->below->tag);
        partial = only_on_tag(plan, tag, partial);
    }
    if (split == SPLIT_COUNT)
        return zero_if_empty(plan,
                             merge_sum(plan, aggregate, partial, (Type){.kind = TYPE_BIGINT}));
    if (split == SPLIT_SUM)
        return merge_sum(plan, aggregate, partial, sum_type(writer->dialect, aggregate->type));
    return SQL(writer, "$function($partial)", (Sql){aggregate->call->name}, partial);
}

/* Tag 0 has one inner row for each group, so the outer level only has to pick its value. */
static Sql merge_whole(Plan *plan, const Aggregate *aggregate) {
    Writer *writer = plan->writer;
    AggregateTraits traits = aggregate->traits;
    bool is_masked = traits.skips_null && aggregate->arguments.count &&
                     !node_child(aggregate->call, NODE_ORDER_BY);
    Sql argument = is_masked ? first_argument(plan, aggregate, plan->whole_tag) : (Sql){{NULL, 0}};
    Sql value = add_partial(plan, aggregate, "group", NULL, argument);
    if (!is_masked || traits.on_empty == EMPTY_IS_OTHER) {
        add_column(plan, &plan->below->inner, plan->below->tag, plan->below->tag);
        value = only_on_tag(plan, plan->whole_tag, value);
    }
    bool is_orderable = traits.is_orderable && aggregate->type.kind != TYPE_MAP;
    Sql lifted = SQL(writer,
                     is_orderable                      ? "max($x)"
                     : writer->dialect == UNSKEW_SPARK ? "first($x, TRUE)"
                                                       : "collect_list($x)[0]",
                     value);
    return traits.on_empty == EMPTY_IS_ZERO ? zero_if_empty(plan, lifted) : lifted;
}

void write_aggregates(Plan *plan) {
    bool beside_conditions = has_conditional(plan);
    LIST_EACH(entry, plan->aggregates) {
        Aggregate *aggregate = *entry;
        if (aggregate->role == ROLE_DISTINCT)
            aggregate->merged = merge_distinct(plan, aggregate, beside_conditions);
        else if (aggregate->role == ROLE_SPLIT)
            aggregate->merged = merge_split(plan, aggregate);
        else
            aggregate->merged = merge_whole(plan, aggregate);
        if (aggregate->node != aggregate->call)
            aggregate->merged = SQL(plan->writer, "CAST($count AS INT)", aggregate->merged);
    }
}
