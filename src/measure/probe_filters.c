/* Finds the conditions that limit a table to some of its partitions. */
#include "measure/probe.h"
#include "model/functions.h"
#include "model/partitions.h"

typedef struct {
    Probe *probe;
    Map by_source; /* the terms that each source of a table has, joined by AND */
} Filters;

static bool has_partition_name(Str name) {
    Str first, last;
    str_cut(name, '_', &first, &last);
    while (str_after(last, STR("_"), &last))
        continue;
    return is_partition_word(first) || is_partition_word(last) ||
           str_ends_with_nocase(name, STR("date"));
}

/* Without DDL or stats that list the table's partition columns, the name has to tell. */
static bool is_partition_column(const Probe *probe, BaseColumn base) {
    const Table *table = known_definition(base.source->table);
    const Column *column = table_column(table, base.column);
    if (column && column->is_partition)
        return true;
    bool is_known = table && table->has_all_columns && probe->dialect != UNSKEW_POSTGRES;
    for (size_t i = 0; table && !is_known && i < table->columns.count; i++)
        is_known = table->columns.items[i]->is_partition;
    return !is_known && has_partition_name(base.column);
}

/* Whether it gives the same answer in the probe's session as in the script's. */
static bool stands_alone(const Block *block, const Node *term) {
    const Script *script = block->model->script;
    if (term->holds & HOLDS_QUERY || expression_random_call(term))
        return false;
    for (const Node *node = term; node; node = node_step(term, node)) {
        if (node->kind == NODE_CALL && (function_kind(script, node->name) != FUNCTION_SCALAR ||
                                        map_get(&script->functions, node->name)))
            return false;
        if (node->kind == NODE_FIELD && !block_resolve(block, node).is_column)
            return false;
    }
    return true;
}

/* Whether only `reader` sees the rows of `block`; a CTE may have other readers. */
static bool is_only_reader(const Block *reader, const Block *block) {
    const Node *node = block->select;
    while (node && node != reader->select && node->kind != NODE_CTE)
        node = node->parent;
    return node == reader->select;
}

static bool is_partition_of(const Probe *probe, const Block *block, const Node *column,
                            const Source *source) {
    Facts facts = expression_facts(block, column);
    Definition definition = column_definition(block, column);
    if (definition.block && !block_resolve(definition.block, definition.expression).is_column)
        return false;
    LIST_EACH(base, facts.bases)
        if (base->source == source)
            return str_equal_nocase(base->column, column->name) &&
                   is_partition_column(probe, *base);
    return false;
}

static void add_term(Filters *filters, const Node *term, NodeList columns, const Source *source) {
    Probe *probe = filters->probe;
    Arena *arena = &probe->walk->arena;
    Changes changes = {.walk = probe->walk};
    drop_comments(&changes, term->span);
    LIST_EACH(column, columns)
        change(&changes, (*column)->span, probe_name_sql(probe, (*column)->name));
    Str identity = probe_identity(probe, source);
    Buffer *terms = map_get(&filters->by_source, identity);
    if (!terms) {
        terms = NEW(arena, Buffer);
        terms->arena = arena;
        map_put(arena, &filters->by_source, identity, terms);
    }
    Str text = changed_text(&changes, term->span);
    buffer_add_text(terms, terms->size ? " AND " : "");
    buffer_format(terms, term->kind == NODE_OR ? "(%.*s)" : "%.*s", STR_ARG(text));
}

/* Whether the rows of `source` that fail a term of this join's ON, or of WHERE, play no part. */
static bool drops_rows(const Node *join, const Source *source) {
    if (!join)
        return !source->is_null_supplying;
    if (join->op == JOIN_LEFT || join->op == JOIN_ANTI)
        return source->join == join;
    return join->op != JOIN_RIGHT && join->op != JOIN_FULL;
}

static void read_term(Filters *filters, const Block *block, const Node *join, const Node *term) {
    NodeList columns = {0};
    expression_columns(block, term, &columns);
    const Source *near = columns.count ? block_resolve(block, columns.items[0]).source : NULL;
    if (!near || !drops_rows(join, near))
        return;
    Facts facts = expression_facts(block, columns.items[0]);
    LIST_EACH(base, facts.bases) {
        bool applies = is_only_reader(block, base->block);
        for (size_t i = 0; applies && i < columns.count; i++)
            applies = is_partition_of(filters->probe, block, columns.items[i], base->source);
        if (applies && stands_alone(block, term))
            add_term(filters, term, columns, base->source);
    }
}

static void read_clause(Filters *filters, const Block *block, const Node *join,
                        const Node *clause) {
    NodeList terms = {0};
    clause_terms(block->model->arena, clause, &terms);
    LIST_EACH(term, terms)
        read_term(filters, block, join, *term);
}

static void record_read(const Filters *filters, const Source *source) {
    Probe *probe = filters->probe;
    ProbeTable *table = probe_table(probe, source->node);
    const Buffer *terms = map_get(&filters->by_source, probe_identity(probe, source));
    if (!terms) {
        table->whole_read = table->whole_read.size ? table->whole_read : probe_place(probe);
        return;
    }
    Walk *walk = probe->walk;
    Str sql = buffer_str(terms);
    if (map_get(&table->filters_by_text,
                variables_fill(&walk->arena, &probe->variables, walk, sql).text))
        return;
    Filled filter = variables_fill(probe->arena, &probe->variables, walk, sql);
    map_put(probe->arena, &table->filters_by_text, filter.text, table);
    LIST_ADD(probe->arena, &table->filters, filter);
}

void probe_filters(Probe *probe) {
    Filters filters = {.probe = probe};
    LIST_EACH(block, probe->walk->model->blocks) {
        read_clause(&filters, *block, NULL, (*block)->where);
        LIST_EACH(source, (*block)->sources)
            read_clause(&filters, *block, source->join, node_child(source->join, NODE_ON));
    }
    LIST_EACH(block, probe->walk->model->blocks)
        LIST_EACH(source, (*block)->sources)
            if (source->kind == SOURCE_TABLE)
                record_read(&filters, source);
}
