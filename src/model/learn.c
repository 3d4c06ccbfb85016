#include "model/learn.h"

#include "model/cbo.h"
#include "model/lineage.h"
#include "model/repeatable.h"
#include "model/skewindata.h"

typedef struct {
    Script *script;
    Model *model;
    UnskewCatalog *catalog;
} Learner;

static Table *table_named(const Learner *learner, const Node *name) {
    return catalog_table(learner->catalog,
                         script_qualify(learner->script, learner->model->arena, name->name));
}

static bool is_schema(const Learner *learner) {
    return learner->catalog != &learner->script->own;
}

static void forget_types(Table *table) {
    LIST_EACH(column, table->columns)
        (*column)->type = STR("");
    table->has_all_columns = false;
}

/* Forgets the columns that a script gave a table. In a shared catalog they are left, because the
 * stats file may have measured them. */
static Table *redefine(const Learner *learner, const Node *name) {
    Table *table = table_named(learner, name);
    if (!is_schema(learner)) {
        *table = (Table){.name = table->name,
                         .rows = COUNT_UNKNOWN,
                         .bytes = COUNT_UNKNOWN,
                         .is_temporary = table->is_temporary};
        map_put(&learner->catalog->arena, &learner->script->last_defined,
                table_bare_name(table->name), table);
    }
    if (table->is_defined)
        forget_types(table);
    table->is_defined = true;
    table->has_all_columns = table->is_dropped = false;
    return table;
}

/* Schema files come in no meaningful order, and a temporary table is its own job's alone. */
static void compare_with_other_files(const Learner *learner, Table *table) {
    if (!is_schema(learner))
        return;
    uint64_t signature = HASH_SEED + table->has_all_columns;
    LIST_EACH(column, table->columns)
        signature = str_hash_nocase(str_hash_nocase(signature, (*column)->name), (*column)->type);
    size_t file = learner->catalog->schema_files;
    table->is_contested |=
        table->is_temporary ||
        (table->schema_file && table->schema_file != file && table->signature != signature);
    table->schema_file = file;
    table->signature = signature;
    if (table->is_contested)
        forget_types(table);
}

/* Puts the columns in the order of their definition, and drops those that it lacks. */
static void set_all_columns(const Learner *learner, Table *table, StrList names) {
    Table ordered = {0};
    LIST_EACH(name, names) {
        Column *column = catalog_column(learner->catalog, table, *name);
        LIST_ADD(&learner->catalog->arena, &ordered.columns, column);
        map_put(&learner->catalog->arena, &ordered.columns_by_name, column->name, column);
    }
    table->columns = ordered.columns;
    table->columns_by_name = ordered.columns_by_name;
    table->has_all_columns = true;
    /* Quoted names may differ in letter case alone, and share one entry here. */
    if (ordered.columns_by_name.count < names.count)
        forget_types(table);
}

static Str type_text(Arena *arena, Type type) {
    if (type.kind == TYPE_DECIMAL)
        return type.precision ? str_format(arena, "decimal(%d,%d)", type.precision, type.scale)
                              : STR("");
    if (type.kind <= TYPE_NULL || type.kind == TYPE_OTHER)
        return STR("");
    return str_from(type.kind == TYPE_FLOAT ? "real" : type_name(type));
}

static bool has_value(HotValues values, TopValue wanted) {
    LIST_EACH(hot, values)
        if (top_value_equal(hot->value, wanted))
            return true;
    return false;
}

static void learn_origin(const Learner *learner, Column *column, const BaseColumn *base,
                         HotValues kept) {
    Arena *arena = &learner->catalog->arena;
    Str table = script_qualify(learner->script, learner->model->arena, base->source->node->name);
    LIST_EACH(origin, column->origins)
        if (str_equal_nocase(origin->table, table) &&
            str_equal_nocase(origin->column, base->column))
            return;
    ColumnOrigin origin = {str_copy(arena, table), str_copy(arena, base->column)};
    HotValues all = table_hot_values(learner->model, origin.table, origin.column);
    LIST_ADD(arena, &column->origins, origin);
    LIST_EACH(hot, all)
        if (!has_value(kept, hot->value))
            LIST_ADD(arena, &column->dropped,
                     (TopValue){.text = str_copy(arena, hot->value.text),
                                .is_null = hot->value.is_null});
}

static void learn_heat(const Learner *learner, Table *table, Str name, Facts facts) {
    enum { MOST_ORIGINS = 64 };
    if (facts.is_collapsed || !facts.bases.count)
        return;
    Column *column = catalog_column(learner->catalog, table, name);
    LIST_EACH(base, facts.bases)
        if (column->origins.count < MOST_ORIGINS)
            learn_origin(learner, column, base, facts.hot);
    /* A placeholder that stands in for a hot NULL is not a value of any origin. */
    HotValues inherited = table_hot_values(learner->model, table->name, name);
    LIST_EACH(hot, facts.hot)
        if (facts.placeholder && !has_value(inherited, hot->value))
            catalog_add_top(learner->catalog, column,
                            (TopValue){hot->value.text, hot->value.is_null, .rows = COUNT_UNKNOWN});
}

static void add_names(Arena *arena, const Node *list, StrList *names) {
    NODE_EACH(name, list)
        LIST_ADD(arena, names, name->name);
}

/* The names of a query's columns as far as they are known, with the hot columns that a star may
 * pass on from a table whose other columns are unknown. */
static StrList guess_names(const Model *model, const Node *query) {
    const Block *block = query_first_block(query);
    if (!block)
        return (StrList){0};
    StrList names = block_item_names(block);
    for (size_t i = 0; block_lineage(block)->stars.count && i < block->sources.count; i++) {
        KnownTable known = block->sources.items[i].table;
        const Table *tables[] = {known.own, known.shared, known.declared};
        for (size_t j = 0; j < COUNT_OF(tables); j++)
            for (size_t k = 0; tables[j] && k < tables[j]->columns.count; k++)
                LIST_ADD(model->arena, &names, tables[j]->columns.items[k]->name);
    }
    return names;
}

/* The facts are gathered before anything is stored, since the query may read the same table. */
typedef struct {
    StrList names;
    Facts *facts;
    bool are_all;
} Written;

static Written read_written(const Model *model, const Node *query, StrList target_names) {
    Written written = {.names = target_names, .are_all = true};
    StrList own_names = {0};
    bool has_own_names = query_columns(query, &own_names);
    if (!target_names.count) {
        written.are_all = has_own_names;
        written.names = has_own_names ? own_names : guess_names(model, query);
    }
    const Block *first = query_first_block(query);
    bool by_name = !target_names.count || (first && block_lineage(first)->stars.count);
    StrList selectors = target_names.count ? own_names : written.names;
    written.facts = NEW_ARRAY(model->arena, Facts, written.names.count);
    for (size_t i = 0; i < written.names.count; i++) {
        if (!by_name)
            written.facts[i] = query_column_facts(query, i);
        else if (i < selectors.count && (has_own_names || !target_names.count))
            written.facts[i] = query_named_facts(query, selectors.items[i]);
    }
    return written;
}

static void learn_skewed_by(const Learner *learner, Table *table, const Node *skewed_by) {
    const Block no_block = {.model = learner->model};
    const Node *names = node_child(skewed_by, NODE_NAMES);
    for (const Node *row = names ? names->next : NULL; row; row = row->next) {
        const Node *value = row->first;
        for (const Node *name = names->first; name && value;
             name = name->next, value = value->next) {
            TopValue top = {.is_null = value->kind == NODE_NULL, .rows = COUNT_UNKNOWN};
            if (top.is_null || expression_literal(&no_block, value, &top.text))
                catalog_add_top(learner->catalog,
                                catalog_column(learner->catalog, table, name->name), top);
        }
    }
}

static void learn_column_defs(const Learner *learner, Table *table, const Node *create) {
    StrList names = {0};
    bool are_all = !node_child(create, NODE_LIKE) && !node_child(create, NODE_QUERY);
    bool has_data_column = false;
    NODE_EACH(definition, create) {
        if (definition->kind != NODE_COLUMN_DEF)
            continue;
        const Node *type = node_child(definition, NODE_TYPE);
        Column *column = catalog_column(learner->catalog, table, definition->name);
        column->type = type ? str_copy(&learner->catalog->arena, type->name) : column->type;
        column->is_partition = definition->flags & FLAG_PARTITION;
        has_data_column |= !column->is_partition;
        are_all &= type && !(definition->holds & HOLDS_HOLE);
        LIST_ADD(learner->model->arena, &names, definition->name);
    }
    /* Without data columns, a SerDe supplies them. */
    if (are_all && has_data_column)
        set_all_columns(learner, table, names);
}

static void copy_columns(const Learner *learner, Table *table, const Table *like) {
    for (size_t i = 0; like && like != table && i < like->columns.count; i++) {
        const Column *original = like->columns.items[i];
        Column *column = catalog_column(learner->catalog, table, original->name);
        column->type = str_copy(&learner->catalog->arena, original->type);
        column->is_partition = original->is_partition;
    }
}

/* Whether IF NOT EXISTS meets a table that is known to exist, and so does nothing. */
static bool is_defined_already(const Learner *learner, const Node *create) {
    if (!(create->flags & FLAG_IF_NOT_EXISTS) || create->flags & FLAG_TEMPORARY)
        return false;
    const Table *known = known_definition(script_table(learner->script, create->first->name));
    if (!known || known->is_dropped)
        return false;
    if (is_schema(learner))
        return known == table_named(learner, create->first) &&
               known->schema_file == learner->catalog->schema_files;
    bool has_types = false;
    LIST_EACH(column, known->columns)
        has_types |= (*column)->type.size > 0;
    return known->is_defined || has_types;
}

/* What a view brings into the statements that read it. */
static Table view_traits(Model *model) {
    if (model->statement->root->kind != NODE_CREATE_VIEW)
        return (Table){0};
    CboNeed need = model_cbo_need(model);
    return (Table){.is_view = true,
                   .may_vary = values_may_vary(model->script, model->statement->root),
                   .cbo_need = need.using_count ? "USING" : need.feature,
                   .refuses_skewindata = model_skewindata_refusal(model)};
}

/* Takes back what the statement only seems to say. `before` is the table as it was. */
static void limit_trust(const Learner *learner, Table *table, const Node *create,
                        const Table *before) {
    /* A table that was there already may have gained columns since. */
    bool may_be_older = create->flags & FLAG_IF_NOT_EXISTS && !(create->flags & FLAG_TEMPORARY) &&
                        !before->is_dropped && !is_schema(learner);
    bool is_shadowed = before->is_temporary && !table->is_temporary;
    table->is_temporary |= is_shadowed;
    table->has_all_columns &= !may_be_older && create->op != DEFINES_ANY_ORDER;
    if (is_shadowed || create->op == DEFINES_OTHER_TYPES || learner->script->has_control)
        forget_types(table);
    compare_with_other_files(learner, table);
}

static void learn_definition(const Learner *learner, const Node *create) {
    Model *model = learner->model;
    const Node *query = node_child(create, NODE_QUERY);
    const Node *like = node_child(create, NODE_LIKE);
    StrList names = {0};
    add_names(model->arena, node_child(create, NODE_NAMES), &names);
    bool names_columns = create->kind == NODE_CREATE_VIEW || !script_is_hive_like(learner->script);
    Written written =
        query ? read_written(model, query, names_columns ? names : (StrList){0}) : (Written){0};
    Table traits = view_traits(model);
    Table before = *table_named(learner, create->first);

    Table *table = redefine(learner, node_child(create, NODE_TABLE));
    table->is_view = traits.is_view;
    table->may_vary = traits.may_vary;
    table->cbo_need = traits.cbo_need;
    table->is_temporary = create->flags & FLAG_TEMPORARY;
    table->refuses_skewindata = traits.refuses_skewindata;

    for (size_t i = 0; i < written.names.count; i++) {
        Str type = type_text(&learner->catalog->arena, written.facts[i].type);
        if (type.size)
            catalog_column(learner->catalog, table, written.names.items[i])->type = type;
        learn_heat(learner, table, written.names.items[i], written.facts[i]);
    }
    if (written.are_all && !node_child(create, NODE_COLUMN_DEF))
        set_all_columns(learner, table, written.names);
    if (like)
        copy_columns(learner, table,
                     known_definition(script_table(learner->script, like->first->name)));
    learn_column_defs(learner, table, create);
    learn_skewed_by(learner, table, node_child(create, NODE_SKEWED_BY));
    limit_trust(learner, table, create, &before);
}

/* For an INSERT, or for a definition of which only the lineage counts. */
static void learn_lineage(const Learner *learner, const Node *writer) {
    const Node *target = node_child(writer, NODE_TABLE);
    const Node *query = node_child(writer, NODE_QUERY);
    if (!target || !query || !query_first_block(query))
        return;
    StrList names = {0};
    add_names(learner->model->arena, node_child(writer, NODE_NAMES), &names);
    const Table *known = known_definition(script_table(learner->script, target->name));
    if (!names.count && writer->kind == NODE_INSERT && known && known->has_all_columns)
        LIST_EACH(column, known->columns)
            if (!(*column)->is_partition)
                LIST_ADD(learner->model->arena, &names, (*column)->name);
    Written written = read_written(learner->model, query, names);
    for (size_t i = 0; i < written.names.count; i++)
        if (written.facts[i].bases.count && !written.facts[i].is_collapsed)
            learn_heat(learner, table_named(learner, target), written.names.items[i],
                       written.facts[i]);
}

static void forget_table(const Learner *learner, const Node *name, bool is_drop) {
    Table *table = redefine(learner, name);
    /* Dropping a temporary table may uncover another. */
    table->is_dropped = is_drop && !table->is_temporary;
    table->is_temporary &= !is_drop;
    if (!is_drop)
        compare_with_other_files(learner, table);
}

static void learn_alteration(const Learner *learner, const Node *root) {
    const Node *name = node_child(root, NODE_TABLE);
    bool renames =
        root->kind == NODE_ALTER_TABLE && name && name->next && name->next->kind == NODE_TABLE;
    if (root->kind == NODE_DROP || renames || root->flags & FLAG_CHANGES_COLUMNS) {
        NODE_EACH(table, root)
            if (table->kind == NODE_TABLE)
                forget_table(learner, table, root->kind == NODE_DROP);
    } else if (node_child(root, NODE_SKEWED_BY)) {
        learn_skewed_by(learner, table_named(learner, name), node_child(root, NODE_SKEWED_BY));
    }
}

static void learn_session(Script *script, const Node *root) {
    Arena *arena = &script->own.arena;
    if (root->kind == NODE_SET && root->first)
        script_set(script, root->name, root->first->name);
    else if (root->kind == NODE_RESET)
        script_reset(script, root->name);
    else if (root->kind == NODE_SOURCE)
        script->has_sourced = true;
    else if (root->kind == NODE_USE)
        script->database = str_copy(arena, root->name);
    else if (root->kind == NODE_CREATE_FUNCTION)
        map_put(arena, &script->functions, str_copy(arena, root->name), script);
}

bool script_may_learn(const Script *script, const Node *root) {
    bool inserts = root->kind == NODE_INSERT || root->kind == NODE_MULTI_INSERT;
    return inserts ? script_has_evidence(script) : root->kind != NODE_QUERY;
}

void script_learn(Script *script, Model *model, UnskewCatalog *catalog, Lesson lesson) {
    Learner learner = {script, model, catalog};
    const Node *root = model->statement->root;
    if (!script_may_learn(script, root))
        return;
    bool defines = root->kind == NODE_CREATE_TABLE || root->kind == NODE_CREATE_VIEW;
    bool writes = defines || root->kind == NODE_INSERT;
    learn_session(script, root);
    if (defines && lesson == LEARN_ALL && !is_defined_already(&learner, root))
        learn_definition(&learner, root);
    else if ((root->kind == NODE_DROP || root->kind == NODE_ALTER_TABLE) && lesson == LEARN_ALL)
        learn_alteration(&learner, root);
    else if (writes && script_has_evidence(script))
        learn_lineage(&learner, root);
    else if (root->kind == NODE_MULTI_INSERT)
        NODE_EACH(branch, root)
            if (branch->kind == NODE_INSERT)
                learn_lineage(&learner, branch);
}
