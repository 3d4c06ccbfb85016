/* The columns of the new levels, and their names. */
#include "model/distinct.h"
#include "model/pinned.h"
#include "model/reading.h"
#include "rewrite/barrier.h"
#include "rewrite/two_level_plan.h"

static Marks claim_marks(const Plan *plan) {
    return statement_marks(plan->block->model->statement, plan->below->claim);
}

static int level_count(const Plan *plan) {
    return 1 + plan->is_projected + (plan->is_tagged && plan->sets.count) + plan->copies_inline;
}

Sql copy_of(Plan *plan, const Node *expression) {
    Sql copy = sql_node(plan->writer, expression);
    Marks marks = statement_marks(plan->block->model->statement, expression->span);
    const Mark *first = marks.count ? claim_marks(plan).items : NULL;
    bool may_indent = !plan->writer->is_single_line && str_has(copy.text, '\n');
    LIST_EACH(mark, marks) {
        plan->below->copied_marks[mark - first] = true;
        may_indent &= !str_has(sql_span(plan->writer, mark->span).text, '\n');
    }
    for (int steps = level_count(plan); may_indent && steps > 0; steps--)
        copy = sql_deeper(plan->writer, copy);
    return copy;
}

Sql comments_left_in(const Plan *plan, Span span) {
    Marks marks = statement_marks(plan->block->model->statement, span);
    const Mark *first = marks.count ? claim_marks(plan).items : NULL;
    SqlList comments = {0};
    LIST_EACH(mark, marks)
        if (!plan->below->copied_marks[mark - first])
            LIST_ADD(plan->arena, &comments, sql_comments(plan->writer, mark->span));
    return sql_join(plan->writer, comments, "");
}

static bool already_has_name(Str value, Str name) {
    if (!str_ends_with_nocase(value, name))
        return false;
    Str qualifier = {value.data, value.size - name.size};
    return !qualifier.size || (str_leading_word(qualifier).size + 1 == qualifier.size &&
                               qualifier.data[qualifier.size - 1] == '.');
}

Sql add_column(const Plan *plan, Level *level, Sql value, Sql name) {
    if (map_get(&level->names, name.text))
        return name;
    map_put(plan->arena, &level->names, name.text, level);
    LIST_ADD(plan->arena, &level->columns, name);
    LIST_ADD(plan->arena, &level->items,
             already_has_name(value.text, name.text)
                 ? value
                 : SQL(plan->writer, "$value AS $name", value, name));
    return name;
}

Sql input_sql(Plan *plan, Sql value, Sql name) {
    if (!plan->is_projected)
        return value;
    add_column(plan, &plan->below->projection, value, name);
    return add_column(plan, &plan->below->tagged, name, name);
}

/* Takes a name for a column that the user's query knows by it, unless another column has. */
static bool claim_name(Plan *plan, Str name) {
    if (!name.size || map_get(&plan->below->claimed_names, name))
        return false;
    map_put(plan->arena, &plan->below->claimed_names, name, plan);
    return true;
}

static bool is_column(const Plan *plan, const Node *expression) {
    return block_resolve(plan->block, expression).is_column;
}

Sql input_of(Plan *plan, const Node *expression, Str wanted_name) {
    const Node *node = node_unwrap(expression);
    if (!plan->is_projected)
        return copy_of(plan, expression);
    Sql *name = expression_map_get(&plan->below->projected, plan->block, node);
    if (!name) {
        name = NEW(plan->arena, Sql);
        if (is_column(plan, node) && claim_name(plan, node->name))
            *name = sql_name_of(plan->writer, node);
        else
            *name = sql_fresh_name(
                plan->writer,
                str_format(plan->arena, "%.*s_value",
                           STR_ARG(is_column(plan, node) ? node->name : wanted_name)));
        expression_map_add(&plan->below->projected, plan->block, node, name);
    }
    return input_sql(plan, copy_of(plan, node), *name);
}

Sql only_on_tag(const Plan *plan, int tag, Sql value) {
    /* The optimizer of Hive 2, which inline() leaves on, crashes on a CASE that gives an array. */
    const char *template = plan->copies_inline ? "IF($tag = $number, $value, NULL)"
                                               : "CASE WHEN $tag = $number THEN $value END";
    return SQL(plan->writer, template, plan->below->tag, sql_number(plan->writer, tag), value);
}

static bool name_after(Plan *plan, Key *key, const Node *named) {
    /* A fresh name is plainer than a keyword in quotes. */
    bool gains_quotes =
        named->kind == NODE_ALIAS && syntax_is_reserved(plan->writer->dialect, named->name);
    /* In a multi-insert, a bare name in one branch would find another branch's key. */
    if (gains_quotes || is_one_of_several(plan) || !claim_name(plan, named->name))
        return false;
    key->bare_name = named->name;
    key->name = sql_name_of(plan->writer, named);
    return true;
}

/* Such as substr_dt for substr(dt, 1, 7). */
static void name_afresh(Plan *plan, Key *key, const char *suffix) {
    const Node *node = key->expression;
    NodeList columns = {0};
    expression_columns(plan->block, node, &columns);
    Str column = columns.count ? columns.items[0]->name : STR("group");
    NodeList branches = {0};
    if (expression_branches(plan->arena, node, &branches) && is_column(plan, branches.items[0]))
        column = node_unwrap(branches.items[0])->name;
    key->name =
        sql_fresh_name(plan->writer, str_format(plan->arena, "%.*s_%s", STR_ARG(column), suffix));
    key->bare_name = key->name.text;
}

/* A key that is a column keeps its name, so that bare names mean at the outer level what they
 * meant before. Any other takes its item's alias, unless some column is known by that. */
static void name_group_keys(Plan *plan) {
    LIST_EACH(key, plan->group_keys)
        if (is_column(plan, (*key)->expression))
            name_after(plan, *key, (*key)->expression);
    LIST_EACH(use, plan->uses) {
        const Node *item = use->node->parent;
        if (use->kind == USE_KEY && !use->key->name.text.size && item->kind == NODE_ITEM &&
            use->node->next && !use->node->next->first &&
            block_item(plan->block, use->node->next->name) == item)
            name_after(plan, use->key, use->node->next);
    }
    LIST_EACH(key, plan->group_keys)
        if (!(*key)->name.text.size)
            name_afresh(plan, *key, "key");
}

static void name_distinct_key(Plan *plan, Key *key) {
    Key *twin = plan->is_tagged || plan->sets.count
                    ? NULL
                    : expression_map_get(&plan->keys_by_expression, plan->block, key->expression);
    if (twin) {
        *key = (Key){.expression = key->expression,
                     .bare_name = twin->bare_name,
                     .name = twin->name,
                     .is_twin = true};
        return;
    }
    const Node *node = key->expression;
    if (!is_column(plan, node) || block_item(plan->block, node->name) ||
        !name_after(plan, key, node))
        name_afresh(plan, key, "counted");
    if (!plan->is_tagged && !plan->sets.count)
        expression_map_add(&plan->keys_by_expression, plan->block, node, key);
}

/* A qualifier that the outer clauses already use saves editing them. It also keeps the labels that
 * Hive's clients give unnamed items, such as e.g for the column g. */
static const Node *qualifier_to_keep(const Plan *plan) {
    const Node *qualifier = NULL;
    LIST_EACH(use, plan->uses) {
        const Node *node = use->node;
        if (use->kind != USE_KEY || node->kind != NODE_FIELD || node->first->kind != NODE_COLUMN ||
            !is_column(plan, node))
            continue;
        if (node->parent->kind == NODE_ITEM && !node->next)
            return node->first;
        qualifier = qualifier ? qualifier : node->first;
    }
    return qualifier;
}

static Sql choose_alias(Plan *plan) {
    plan->below->qualifier = is_one_of_several(plan) ? NULL : qualifier_to_keep(plan);
    if (plan->below->qualifier)
        return sql_name_of(plan->writer, plan->below->qualifier);
    Str wanted = plan->salt.text.size ? STR("salted")
                 : plan->tag_count > 1 || is_one_of_several(plan) ||
                         !is_column(plan, plan->distinct_keys.items[0]->expression)
                     ? STR("deduplicated")
                     : str_format(plan->arena, "by_%.*s",
                                  STR_ARG(plan->distinct_keys.items[0]->expression->name));
    return sql_fresh_name(plan->writer, wanted);
}

/* Hive refuses an aggregate over a key of grouping sets, so there each use gets its own column. */
static void project_key(Plan *plan, Key *key) {
    Sql value = copy_of(plan, key->expression);
    if (!plan->is_projected) {
        key->input = value;
        return;
    }
    Sql *shared = plan->sets.count
                      ? NULL
                      : expression_map_get(&plan->below->projected, plan->block, key->expression);
    key->input = shared ? *shared : add_column(plan, &plan->below->projection, value, key->name);
    if (!shared && !plan->sets.count) {
        shared = NEW(plan->arena, Sql);
        *shared = key->name;
        expression_map_add(&plan->below->projected, plan->block, key->expression, shared);
    }
    if (plan->is_tagged && key->tag)
        key->input = only_on_tag(plan, key->tag, key->input);
    else if (is_one_of_several(plan))
        key->input =
            SQL(plan->writer, "CASE WHEN $is_own THEN $key END", has_own_tag(plan), key->input);
    if (plan->sets.count)
        key->input = add_column(plan, &plan->below->tagged, key->input, key->name);
}

static bool having_may_read_item(const Plan *plan, const Use *use) {
    const Node *item = use->node;
    if (!plan->block->having || use->clause != plan->block->items)
        return false;
    while (item->parent != use->clause)
        item = item->parent;
    return map_get(&plan->outer_names, item_name(item));
}

bool keys_may_be_filtered(const Plan *plan) {
    LIST_EACH(use, plan->uses)
        if (use->kind == USE_KEY &&
            (use->clause == use->block->having || having_may_read_item(plan, use)))
            return true;
    if (plan->outer_names.count && plan->block->having)
        LIST_EACH(key, plan->group_keys)
            if (map_get(&plan->outer_names, (*key)->bare_name))
                return true;
    return block_may_be_filtered(plan->block);
}

/* In some plans Hive 3 gives NULL for min() of a varchar that it has replaced with its value. */
static bool has_pinned_key(const Plan *plan) {
    LIST_EACH(key, plan->group_keys)
        if (expression_is_pinned(plan->block, (*key)->expression))
            return true;
    return false;
}

static void name_levels(Plan *plan) {
    Below *below = plan->below;
    below->inner.alias = choose_alias(plan);
    if (plan->is_projected)
        below->projection.alias = sql_fresh_name(plan->writer, STR("input_rows"));
    if (plan->is_tagged) {
        below->tag = sql_fresh_name(plan->writer, STR("tag"));
        add_column(plan, is_one_of_several(plan) ? &below->inner : &below->tagged, below->tag,
                   below->tag);
    }
}

/* Spark 4.1 counts different maps right and groups them wrong. Comparing one is an error, so a key
 * that may be a map fails before it runs. Nothing reads this column, and it costs nothing. */
static void guard_against_maps(Plan *plan) {
    SqlList tests = {0};
    LIST_EACH(key, plan->distinct_keys)
        if (!(*key)->is_twin && is_column(plan, (*key)->expression) &&
            expression_type(plan->block, (*key)->expression).kind == TYPE_UNKNOWN)
            LIST_ADD(plan->arena, &tests, SQL(plan->writer, "$key <=> $key", (*key)->input));
    if (tests.count)
        add_column(plan, &plan->below->inner, sql_join(plan->writer, tests, " AND "),
                   sql_fresh_name(plan->writer, STR("key_is_no_map")));
}

void name_keys(Plan *plan) {
    Writer *writer = plan->writer;
    name_group_keys(plan);
    LIST_EACH(key, plan->distinct_keys)
        name_distinct_key(plan, *key);
    if (plan == plan->below->plans.items[0])
        name_levels(plan);
    bool has_barrier =
        barrier_is_needed(writer->dialect) && !plan->grouping.has_sets && plan->group_keys.count;
    plan->reads_every_key = plan->group_keys.count + plan->distinct_keys.count > 1 &&
                            !plan->is_tagged && may_lose_unread_keys(plan->block);
    if (has_barrier && !is_one_of_several(plan) &&
        (plan->reads_every_key || keys_may_be_filtered(plan) || has_pinned_key(plan))) {
        plan->fence = sql_fresh_name(writer, STR("keep_apart"));
        has_barrier = false;
    }
    LIST_EACH(entry, plan->group_keys) {
        Key *key = *entry;
        project_key(plan, key);
        add_column(plan, &plan->below->inner,
                   has_barrier ? sql_barrier(writer, key->input) : key->input, key->name);
    }
    LIST_EACH(key, plan->distinct_keys)
        if (!(*key)->is_twin)
            project_key(plan, *key);
    if (writer->dialect == UNSKEW_SPARK)
        guard_against_maps(plan);
}
