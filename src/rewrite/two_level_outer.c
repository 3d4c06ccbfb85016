/* Edits the user's own SELECT into the outer level. */
#include "rewrite/output_name.h"
#include "rewrite/two_level_plan.h"

static void replace(Plan *plan, Fix *fix, Span span, Sql text) {
    fix_replace(fix, span, SQL(plan->writer, "$comments$text", comments_left_in(plan, span), text));
}

/* Whether an alias would capture the key's bare name here. */
static bool is_shadowed(const Use *use) {
    const Node *item = block_item(use->block, use->key->bare_name);
    if (!item || expression_equal(use->block, item->first, use->key->expression))
        return false;
    for (const Node *node = use->node; node != use->clause; node = node->parent)
        if (node->kind == NODE_WINDOW)
            return true;
    return use->clause != use->block->items && use->clause != use->block->group_by;
}

/* Without its optimizer, Hive finds a shadowed key only if the GROUP BY qualifies it as well. */
static void mark_shadowed_keys(const Plan *plan) {
    LIST_EACH(use, plan->uses)
        if (use->kind == USE_KEY && plan->script->dialect == UNSKEW_HIVE && is_shadowed(use))
            use->key->is_always_qualified = true;
}

/* Under grouping sets Spark names a selected key as the GROUP BY spells it. */
static bool is_named_by_group_by(const Plan *plan, const Use *use) {
    return plan->script->dialect == UNSKEW_SPARK && plan->sets.count && use->kind == USE_KEY &&
           use->clause == use->block->items && block_resolve(use->block, use->node).is_column;
}

static Sql key_reference(const Plan *plan, const Use *use) {
    const Key *key = use->key;
    const Node *node = use->node;
    bool has_same_name = block_resolve(use->block, node).is_column &&
                         !is_named_by_group_by(plan, use) &&
                         str_equal_nocase(node->name, key->bare_name);
    const Node *kept = plan->below->qualifier;
    bool has_kept_qualifier = kept && node->kind == NODE_FIELD &&
                              node->first->kind == NODE_COLUMN &&
                              str_equal_nocase(node->first->name, kept->name);
    if (has_same_name && !key->is_always_qualified &&
        (node->kind == NODE_COLUMN || has_kept_qualifier))
        return sql_node(plan->writer, node);

    Sql name = has_same_name ? sql_name_of(plan->writer, node) : key->name;
    return use->needs_qualifier || key->is_always_qualified || is_shadowed(use)
               ? SQL(plan->writer, "$level.$name", plan->below->inner.alias, name)
               : name;
}

/* The row for no input has no inner row behind it, and every key is rolled up there. */
static Sql or_on_no_input(const Plan *plan, Sql column, Sql on_no_input) {
    if (!plan->has_empty_set)
        return column;
    return SQL(plan->writer, "CASE WHEN count(*) = 0 THEN $total ELSE $column END", on_no_input,
               column);
}

static Sql grouping_reference(Plan *plan, const Use *use) {
    Writer *writer = plan->writer;
    if (use->kind == USE_GROUPING_ID)
        return or_on_no_input(
            plan, plan->set_id,
            sql_number(writer, (int64_t)((UINT64_C(1) << plan->group_keys.count) - 1)));
    SqlList names = {0};
    const Key *key = NULL;
    NODE_EACH(argument, use->node) {
        key = expression_map_get(&plan->keys_by_expression, plan->block, argument);
        LIST_ADD(plan->arena, &names, key->name);
    }
    Sql call = SQL(writer, "grouping($keys)", sql_join(writer, names, ", "));
    Sql *column = map_get(&plan->grouping_columns, call.text);
    if (!column) {
        column = NEW(plan->arena, Sql);
        *column = sql_fresh_name(writer, str_format(plan->arena, "is_total_%.*s",
                                                    STR_ARG(key ? key->bare_name : STR(""))));
        map_put(plan->arena, &plan->grouping_columns, call.text, column);
        LIST_ADD(plan->arena, &plan->outer_set_keys,
                 add_column(plan, &plan->below->inner, call, *column));
    }
    return or_on_no_input(plan, *column, call);
}

static Sql replacement(Plan *plan, const Use *use) {
    if (use->kind == USE_KEY)
        return key_reference(plan, use);
    if (use->kind != USE_AGGREGATE)
        return grouping_reference(plan, use);
    NodeKind around = use->node->parent->kind;
    bool stands_alone = around == NODE_ITEM || around == NODE_PARENS || around == NODE_CALL ||
                        around == NODE_SORT_KEY;
    return SQL(plan->writer, use->aggregate->is_operation && !stands_alone ? "($x)" : "$x",
               use->aggregate->merged);
}

/* (6) grouping() came with the new meaning, so a query that calls it has that meaning. */
static bool check_set_id(Plan *plan) {
    bool reads_id = false;
    bool calls_grouping = false;
    LIST_EACH(use, plan->uses) {
        reads_id |= use->kind == USE_GROUPING_ID;
        calls_grouping |= use->kind == USE_GROUPING_CALL;
    }
    if (!reads_id || calls_grouping || plan->script->dialect == UNSKEW_SPARK ||
        (plan->script->dialect == UNSKEW_HIVE && script_engine_at_least(plan->script, 2, 3)))
        return true;
    return refuse(
        plan, plan->script->dialect == UNSKEW_HIVE
                  ? "GROUPING__ID keeps its value only on Hive 2.3 and later; say which "
                    "you run with --engine-version"
                  : "GROUPING__ID may change its value on this engine; call grouping() instead");
}

/* (4) */
static bool keep_item_name(Plan *plan, Fix *fix, const Use *use, const Node *item,
                           size_t position) {
    const Node *expression = node_unwrap(item->first);
    bool is_whole = use->node == expression;
    if (is_whole && !item->first->next && is_named_by_group_by(plan, use)) {
        if (!str_equal(use->key->bare_name, node_unwrap(use->key->expression)->name))
            fix_insert(fix, item->span.end,
                       SQL(plan->writer, " AS $name",
                           sql_name_of(plan->writer, node_unwrap(use->key->expression))));
        return true;
    }
    bool is_same_column = is_whole && use->kind == USE_KEY && item_name(item).size &&
                          str_equal(use->text.text, sql_name_of(plan->writer, expression).text);
    bool becomes_column = is_whole && use->kind != USE_AGGREGATE;
    if (item->first->next || is_same_column)
        return true;
    Sql name;
    const char *refusal =
        output_name(plan->writer, use->block, item, position, becomes_column, &name);
    if (refusal)
        return refuse(plan, "%s", refusal);
    if (name.text.size)
        fix_insert(fix, item->span.end, SQL(plan->writer, " AS $name", name));
    return true;
}

/* Uses are in order of position, so one pass finds the first changed one in each item. */
static bool keep_names(Plan *plan, Fix *fix) {
    const Node *item = NULL;
    const Node *named = NULL;
    size_t position = 0;
    LIST_EACH(use, plan->uses) {
        if (use->clause != use->block->items ||
            str_equal(use->text.text, sql_node(plan->writer, use->node).text))
            continue;
        if (!item || item->parent != use->clause) {
            item = use->clause->first;
            position = 0;
        }
        for (; !span_contains(item->span, use->node->span); position++)
            item = item->next;
        if (item != named && item->kind == NODE_ITEM &&
            !keep_item_name(plan, fix, use, item, position))
            return false;
        named = item;
    }
    return true;
}

/* With no input there are no inner rows, yet Hive 3 and PostgreSQL give the grand total's row. An
 * empty set at the outer level gives it on just those engines, and HAVING drops it when there is
 * input. Hive would fold `set_id IS NOT NULL` to true. */
static void regroup_sets(Plan *plan, Fix *fix) {
    Writer *writer = plan->writer;
    const Block *block = plan->block;
    LIST_EACH(name, plan->outer_set_keys)
        LIST_EACH(key, plan->group_keys)
            if ((*key)->is_always_qualified && name->text.data == (*key)->name.text.data)
                *name = SQL(writer, "$level.$name", plan->below->inner.alias, *name);
    Sql keys = sql_list(writer, plan->outer_set_keys, "\n\t");
    if (!plan->has_empty_set) {
        replace(plan, fix, block->group_by->span, SQL(writer, "GROUP BY $keys", keys));
        return;
    }
    SqlList sets[] = {plan->outer_set_keys, {0}};
    Sql clause = grouping_sets_clause(plan, &plan->below->inner, plan->outer_set_keys,
                                      (SqlSets){.items = sets, .count = COUNT_OF(sets)});
    Sql is_wanted = SQL(writer, "$set_id >= 0 OR count(*) = 0", plan->set_id);
    if (block->having) {
        fix_insert(fix, block->having->first->span.start,
                   SQL(writer, "($wanted) AND (", is_wanted));
        fix_insert(fix, block->having->span.end, SQL(writer, ")"));
    } else {
        clause = SQL(writer, "$clause\nHAVING $wanted", clause, is_wanted);
    }
    replace(plan, fix, block->group_by->span, clause);
}

/* `month` reads better than `month AS month`. */
static bool repeats_alias(const Plan *plan, const Use *use) {
    const Node *alias = use->node->next;
    return use->kind == USE_KEY && use->node->parent->kind == NODE_ITEM && alias && !alias->first &&
           str_equal(use->text.text, sql_name_of(plan->writer, alias).text);
}

bool write_outer_level(Plan *plan, Fix *fix) {
    if (!check_set_id(plan))
        return false;
    if (plan->fence.text.size && !plan->block->group_by->first)
        return refuse(plan, "the rewrite adds a key, so GROUP BY has to list its keys");
    mark_shadowed_keys(plan);
    LIST_EACH(use, plan->uses) {
        use->text = replacement(plan, use);
        replace(plan, fix, repeats_alias(plan, use) ? use->node->parent->span : use->node->span,
                use->text);
    }
    if (plan->sets.count)
        regroup_sets(plan, fix);
    if (plan->fence.text.size)
        fix_insert(fix, plan->block->group_by->first->span.start,
                   SQL(plan->writer, "$fence, ", plan->fence));
    return keep_names(plan, fix);
}
