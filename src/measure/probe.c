#include "measure/probe.h"

#include "rewrite/sql.h"
#include "stats/record.h"

Str probe_identity(const Probe *probe, const void *thing) {
    return str_format(&probe->walk->arena, "%p", thing);
}

Str probe_place(Probe *probe) {
    return str_format(probe->arena, "%s:%u", probe->file,
                      line_of(probe->walk, probe->walk->statement.span, &probe->position));
}

Str probe_name_sql(const Probe *probe, Str name) {
    /* PostgreSQL keeps a name's letter case only in quotes. */
    Str text = probe->walk->statement.text;
    uintptr_t offset = (uintptr_t)name.data - (uintptr_t)text.data;
    bool was_quoted = offset > 0 && offset < text.size && text.data[offset - 1] == '"';
    Arena *arena = &probe->walk->arena;
    if (probe->dialect == UNSKEW_POSTGRES && was_quoted && !str_has(name, '"'))
        return str_format(arena, "\"%.*s\"", STR_ARG(name));
    return quote_name(arena, probe->dialect, name);
}

static bool has_hole(Str name) {
    return str_has(name, '$') || str_has(name, '{') || str_has(name, '%');
}

/* The table's name as the script spells it, with the database in use. */
static Filled table_sql(const Probe *probe, Arena *arena, const Node *table) {
    Walk *walk = probe->walk;
    Span span = {table->span.start, table->first ? table->first->span.start : table->span.end};
    Changes changes = {.walk = walk};
    drop_comments(&changes, span);
    Str name = changed_text(&changes, span), database = walk->script.database;
    if (database.size && !str_has(table->name, '.') && probe->dialect != UNSKEW_POSTGRES) {
        if (!has_hole(database) && !str_has(database, '.'))
            database = quote_name(&walk->arena, probe->dialect, database);
        name = str_format(&walk->arena, "%.*s.%.*s", STR_ARG(database), STR_ARG(name));
    }
    return variables_fill(arena, &probe->variables, walk, name);
}

ProbeTable *probe_table(Probe *probe, const Node *table) {
    const Script *script = &probe->walk->script;
    Str name = script_qualify(script, &probe->walk->arena, table->name);
    Str key = has_hole(name) ? table_sql(probe, &probe->walk->arena, table).text : name;
    ProbeTable *known = map_get(&probe->tables_by_name, key);
    if (known)
        return known;
    known = NEW(probe->arena, ProbeTable);
    /* Whatever a variable makes of the database, the bare name still finds the table. */
    bool goes_bare = has_hole(name) && !map_get(&probe->bare_names, table_bare_name(name));
    known->name = str_copy(probe->arena, goes_bare ? table_bare_name(name) : name);
    map_put(probe->arena, &probe->bare_names, table_bare_name(known->name), known);
    known->sql = table_sql(probe, probe->arena, table);
    if (probe->dialect == UNSKEW_POSTGRES)
        known->search_path = str_copy(probe->arena, script_setting(script, "search_path"));
    const Table *stats = script_table(script, table->name).shared;
    known->known_rows = stats ? stats->rows : COUNT_UNKNOWN;
    LIST_ADD(probe->arena, &probe->tables, known);
    map_put(probe->arena, &probe->tables_by_name, str_copy(probe->arena, key), known);
    return known;
}

static ProbeColumn *column_of(Probe *probe, ProbeTable *table, Str name, Str sql) {
    ProbeColumn *column = map_get(&table->columns_by_name, name);
    if (column)
        return column;
    column = NEW(probe->arena, ProbeColumn);
    *column = (ProbeColumn){.name = str_copy(probe->arena, name), .table = table};
    column->sql = str_equal(sql, name) ? column->name : str_copy(probe->arena, sql);
    LIST_ADD(probe->arena, &table->columns, column);
    map_put(probe->arena, &table->columns_by_name, column->name, column);
    return column;
}

ProbeColumn *probe_column(Probe *probe, BaseColumn base) {
    return column_of(probe, probe_table(probe, base.source->node), base.column,
                     probe_name_sql(probe, base.column));
}

/* ---- Tables that the scripts write ---- */

/* The table under `SELECT *`, however many subqueries pass it on; NULL if there is a join. */
static const Node *starred_table(const Block *block) {
    while (block && block->sources.count == 1) {
        bool has_star = false;
        NODE_EACH(item, block->items)
            has_star |= item->first && item->first->kind == NODE_STAR;
        const Source *source = block->sources.items;
        if (!has_star || source->renames)
            return NULL;
        if (source->kind == SOURCE_TABLE)
            return source->node;
        block = source->query ? query_first_block(source->query) : NULL;
    }
    return NULL;
}

/* The names of the columns that a statement writes, where its select list does not decide them. */
static StrList target_names(const Probe *probe, const Node *writer, const Node *target) {
    StrList names = {0};
    NODE_EACH(name, node_child(writer, NODE_NAMES))
        LIST_ADD(&probe->walk->arena, &names, name->name);
    const Table *known = known_definition(script_table(&probe->walk->script, target->name));
    if (!names.count && writer->kind == NODE_INSERT && known && known->has_all_columns)
        LIST_EACH(column, known->columns)
            LIST_ADD(&probe->walk->arena, &names, (*column)->name);
    return names;
}

static void learn_copies(Probe *probe, const Node *writer, const Node *target, const Node *query) {
    ProbeTable *table = probe_table(probe, target);
    const Block *block = query_first_block(query);
    const Node *starred = starred_table(block);
    StrList names = target_names(probe, writer, target);
    if (starred && !names.count) {
        ProbeTable *origin = probe_table(probe, starred);
        LIST_ADD(probe->arena, &table->copied_from, origin);
    }
    size_t position = 0;
    bool is_after_star = false;
    NODE_EACH(item, block ? block->items : NULL) {
        is_after_star |= item->kind != NODE_ITEM || item->first->kind == NODE_STAR;
        bool is_named = position < names.count && !is_after_star;
        Str name = is_named ? names.items[position] : item_name(item);
        if (item->kind == NODE_ITEM && name.size && (is_named || !names.count)) {
            ProbeColumn *column = column_of(probe, table, name, probe_name_sql(probe, name));
            Facts facts = query_column_facts(query, position);
            if (!facts.bases.count)
                facts = expression_facts(block, item->first);
            column->is_written = true;
            LIST_EACH(base, facts.bases) {
                ProbeColumn *origin = probe_column(probe, *base);
                LIST_ADD(probe->arena, &column->origins, origin);
            }
        }
        position++;
    }
}

static void learn_writes(Probe *probe, const Node *writer) {
    const Node *target = node_child(writer, NODE_TABLE), *query = node_child(writer, NODE_QUERY);
    bool creates = writer->kind == NODE_CREATE_TABLE || writer->kind == NODE_CREATE_VIEW;
    if (writer->kind == NODE_MULTI_INSERT) {
        NODE_EACH(branch, writer)
            learn_writes(probe, branch);
    } else if (writer->kind == NODE_DROP) {
        NODE_EACH(dropped, writer)
            probe_table(probe, dropped)->is_transient = true;
    } else if (target && (creates || writer->kind == NODE_INSERT)) {
        ProbeTable *table = probe_table(probe, target);
        table->is_created |= creates;
        /* DROP and then CREATE is how scripts define a lasting table, too. */
        table->is_transient = creates ? writer->flags & FLAG_TEMPORARY : table->is_transient;
        table->is_filled |= query && query_first_block(query);
        if (query)
            learn_copies(probe, writer, target, query);
    }
}

/* A key of a table that the scripts make is measured in the tables that it is made from. */
static void pass_keys_to_origins(Probe *probe) {
    LIST(ProbeColumn *) keys = {0};
    LIST_EACH(table, probe->tables)
        LIST_EACH(column, (*table)->columns)
            if ((*column)->is_key)
                LIST_ADD(probe->arena, &keys, *column);
    while (keys.count) {
        ProbeColumn *key = keys.items[--keys.count];
        if (!is_made_by_scripts(key->table))
            continue;
        for (size_t i = 0; !key->is_written && i < key->table->copied_from.count; i++) {
            ProbeColumn *origin =
                column_of(probe, key->table->copied_from.items[i], key->name, key->sql);
            LIST_ADD(probe->arena, &key->origins, origin);
        }
        LIST_EACH(origin, key->origins) {
            if (!(*origin)->is_key)
                LIST_ADD(probe->arena, &keys, *origin);
            (*origin)->is_key = (*origin)->table->is_shuffled = true;
        }
    }
}

/* ---- The walk ---- */

static void visit(Probe *probe, Walk *walk) {
    /* Hive and Spark share their tables; PostgreSQL's are elsewhere. */
    if ((walk->script.dialect == UNSKEW_POSTGRES) != (probe->dialect == UNSKEW_POSTGRES))
        return;
    if (walk->statement.error && !walk->fragment->is_guess)
        output_note(probe->output, "%s: not understood, so its keys are not probed",
                    probe_place(probe).data);
    if (!walk->model)
        return;
    probe->followed = (Map){0};
    bool shuffles = probe_keys(probe);
    LIST_EACH(block, walk->model->blocks)
        LIST_EACH(source, (*block)->sources)
            if (source->kind == SOURCE_TABLE)
                probe_table(probe, source->node)->is_shuffled |= shuffles;
    probe_filters(probe);
    learn_writes(probe, walk->statement.root);
}

static void visit_all(Walk *walk, void *probe) {
    while (walk_next(walk))
        visit(probe, walk);
}

UnskewOutput *unskew_probe(const UnskewOptions *options, const UnskewMeasureOptions *measure,
                           const UnskewInput *scripts, size_t count) {
    Output *output = output_new(measure);
    Probe probe = {.output = output,
                   .arena = &output->arena,
                   .variables = {output, measure->variables, .is_for_probe = true},
                   .dialect = options->dialect};
    double rate = (measure->sample_rate == 0 ? 1 : measure->sample_rate) * RECORD_FULL_RATE;
    if (!(rate >= 1 && rate <= RECORD_FULL_RATE))
        output_fail(output, "--sample: expected a share of the rows from 0.000001 to 1");
    variables_check(&probe.variables);
    for (size_t i = 0; i < count && !output->result.error; i++) {
        Walk walk = {.options = options, .input = scripts[i]};
        probe.walk = &walk;
        probe.file = scripts[i].name ? scripts[i].name : "the input";
        probe.position = (UnskewPosition){0};
        const char *problem = walk_input(&walk, probe.arena, visit_all, &probe);
        if (problem)
            output_fail(output, "%s: %s", probe.file, problem);
    }
    probe.walk = NULL;
    if (!output->result.error) {
        pass_keys_to_origins(&probe);
        probe_write(&probe, (int)(rate + 0.5));
    }
    return output_finish(output);
}
