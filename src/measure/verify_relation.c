/* Turns a query into one that can stand in a FROM beside its rewrite and gives the same rows on
 * every run, as far as that can be arranged. */
#include "measure/verify.h"
#include "model/functions.h"
#include "rewrite/sql.h"

typedef struct {
    const RelationContext *context;
    Arena *arena; /* of the result */
    QueryParts parts;
    const Node *withs[2]; /* the statement's and the query's own; either may be NULL */
    Map hoisted;          /* their CTEs, by name */
    Changes changes;
    Relation relation;
} Builder;

static Arena *scratch(const Builder *builder) {
    return &builder->context->walk->arena;
}

static UnskewDialect dialect_of(const Builder *builder) {
    return builder->context->walk->script.dialect;
}

static Str hoisted_name(const Builder *builder, Str name) {
    Str prefixed =
        str_format(scratch(builder), "%s_%.*s", builder->context->prefix.data, STR_ARG(name));
    return quote_name(scratch(builder), dialect_of(builder), prefixed);
}

/* ---- What the query reads ---- */

/* Has a table of the FROM read another, under the name that it had. */
static void redirect(Builder *builder, const Node *table, Str other) {
    Str text = builder->context->walk->statement.text;
    Span name = {table->span.start, table->first ? table->first->span.start : table->span.end};
    Str bare = table_bare_name(str_trim(str_slice(text, name)));
    change(&builder->changes, name, str_format(scratch(builder), "%.*s ", STR_ARG(other)));
    if (!node_child(table, NODE_ALIAS))
        change(&builder->changes, (Span){table->span.end, table->span.end},
               str_format(scratch(builder), table->first ? " %.*s" : "%.*s", STR_ARG(bare)));
}

static void read_source(Builder *builder, const Source *source) {
    const Node *table = source->node;
    if (table->kind != NODE_TABLE)
        return;
    if (source->kind != SOURCE_TABLE) {
        const Node *cte = map_get(&builder->hoisted, table->name);
        if (cte && (!source->query || source->query->parent->parent == cte))
            redirect(builder, table, hoisted_name(builder, table->name));
        return;
    }
    Made *made = builder->context->find_made(builder->context->data, table);
    if (made)
        LIST_ADD(builder->arena, &builder->relation.reads, made);
    if (made && made->stand_in)
        redirect(builder, table, made->stand_in->cte_name);
}

/* ---- What may vary from run to run ---- */

static void read_call(Builder *builder, const Node *call) {
    static const char *const PICKERS[] = {
        "row_number", "ntile",  "lag",    "lead",      "first_value", "last_value", "first",
        "last",       "max_by", "min_by", "nth_value", "any_value",   NULL};
    static const char *const UNORDERED[] = {"array_agg", "string_agg",        "wm_concat",
                                            "listagg",   "percentile_approx", "approx_percentile",
                                            NULL};
    Relation *relation = &builder->relation;
    bool collects = is_call_of(call, "collect_list") || is_call_of(call, "collect_set");
    if (is_call_of(call, "nextval") || is_call_of(call, "setval"))
        relation->refusal = "it changes a sequence";
    else if (function_is_random(call->name))
        relation->may_vary |= MAY_VARY_RANDOM;
    else if (str_is_any(call->name, PICKERS))
        relation->may_vary |= MAY_VARY_TIES;
    else if (str_is_any(call->name, UNORDERED) && !node_child(call, NODE_ORDER_BY))
        relation->may_vary |= MAY_VARY_ORDER;
    if (collects && dialect_of(builder) != UNSKEW_POSTGRES) {
        change(&builder->changes, (Span){call->span.start, call->span.start}, STR("sort_array("));
        change(&builder->changes, (Span){call->span.end, call->span.end}, STR(")"));
    }
}

static void read_clause(Builder *builder, const Node *clause) {
    if (str_is(clause->name, "into"))
        change(&builder->changes, clause->span, STR(""));
    else if (str_is(clause->name, "for"))
        builder->relation.refusal = "it locks rows";
    else if (str_is(clause->name, "tablesample"))
        builder->relation.may_vary |= MAY_VARY_RANDOM;
}

static void read_nodes(Builder *builder, const Node *root) {
    for (const Node *node = root; node; node = node_step(root, node)) {
        if (node->kind == NODE_SELECT) {
            LIST_EACH(source, block_of(node)->sources)
                read_source(builder, source);
        } else if (node->kind == NODE_CALL) {
            read_call(builder, node);
        } else if (node->kind == NODE_CLAUSE) {
            read_clause(builder, node);
        } else if (node->kind == NODE_LIMIT && node->parent != builder->parts.query) {
            builder->relation.may_vary |= MAY_VARY_LIMIT;
        } else if (node->kind == NODE_INSERT || node->kind == NODE_COMMAND) {
            builder->relation.refusal = "its WITH clause writes";
        }
    }
}

static void read_part(Builder *builder, const Node *part) {
    if (!part)
        return;
    read_nodes(builder, part);
    drop_comments(&builder->changes, part->span);
}

/* ---- The text ---- */

static Str keep(Builder *builder, Str sql) {
    Filled filled =
        variables_fill(builder->arena, builder->context->variables, builder->context->walk, sql);
    LIST_EACH(name, filled.left)
        LIST_ADD(builder->arena, &builder->relation.variables, *name);
    if (filled.unfillable.size)
        builder->relation.refusal =
            str_format(builder->arena, "it needs --var for %s", filled.unfillable.data).data;
    return filled.text;
}

/* Hive takes no WITH inside a subquery, so both queries' CTEs go first, under new names. */
static void hoist_ctes(Builder *builder, const Node *with) {
    NODE_EACH(cte, with) {
        const Node *names = node_child(cte, NODE_NAMES), *body = node_child(cte, NODE_SUBQUERY);
        Str name = hoisted_name(builder, cte->name),
            sql = changed_text(&builder->changes, body->span);
        Str list = names ? changed_text(&builder->changes, names->span) : STR("");
        Str definition = keep(builder, str_format(scratch(builder), "%.*s%.*s AS %.*s",
                                                  STR_ARG(name), STR_ARG(list), STR_ARG(sql)));
        LIST_ADD(builder->arena, &builder->relation.ctes, definition);
        builder->relation.is_recursive |= with->flags & FLAG_RECURSIVE;
    }
}

static Str query_text(Builder *builder, Changes *changes) {
    const Node *query = builder->parts.query, *from = builder->parts.from;
    Span span = {builder->withs[1] ? builder->withs[1]->span.end : query->span.start,
                 query->span.end};
    Str text = changed_text(changes, span);
    if (from) {
        Str shared = changed_text(changes, from->span);
        text = str_format(scratch(builder), "%.*s\n%.*s", STR_ARG(shared), STR_ARG(text));
    }
    return text;
}

static Changes copy_changes(const Builder *builder) {
    Changes copy = {.walk = builder->changes.walk};
    LIST_EACH(edit, builder->changes.edits)
        change(&copy, edit->span, edit->text);
    return copy;
}

static void drop_clause(Changes *changes, const Node *query, NodeKind kind) {
    NODE_EACH(clause, query)
        if (clause->kind == kind)
            change(changes, clause->span, STR(""));
}

static bool sorts_by_name(const Node *order, Str name) {
    NODE_EACH(key, order)
        if (name.size && key->first->kind == NODE_COLUMN &&
            str_equal_nocase(key->first->name, name))
            return true;
    return false;
}

/* A LIMIT may pick any of the rows that tie, so both queries sort by every column as well. */
static void break_ties(const Builder *builder, Changes *changes, const Node *limit) {
    const Node *order = node_child(builder->parts.query, NODE_ORDER_BY);
    bool by_name = script_is_hive_like(&builder->context->walk->script);
    Buffer keys = {.arena = scratch(builder)};
    ResultColumns columns = builder->relation.columns;
    for (size_t i = 0; i < columns.count; i++) {
        if (by_name && sorts_by_name(order, columns.items[i].sql))
            continue;
        buffer_add_text(&keys, order || i ? ", " : " ORDER BY ");
        if (by_name)
            buffer_add(&keys, columns.items[i].sql);
        else
            buffer_format(&keys, "%zu", i + 1);
    }
    if (!order || order->span.end == limit->span.start)
        buffer_add_byte(&keys, ' ');
    uint32_t at = order ? order->span.end : limit->span.start;
    change(changes, (Span){at, at}, buffer_str(&keys));
}

/* Order does not count, and on Hive it would cost a pass through one reducer. */
static void drop_order_and_limit(const Builder *builder, Changes *changes) {
    drop_clause(changes, builder->parts.query, NODE_LIMIT);
    if (dialect_of(builder) != UNSKEW_POSTGRES) /* There DISTINCT ON depends on it. */
        drop_clause(changes, builder->parts.query, NODE_ORDER_BY);
}

static void write_by_columns(Builder *builder, Changes *changes) {
    const Node *query = builder->parts.query, *limit = node_child(query, NODE_LIMIT);
    bool sorts_in_parts = node_child(query, NODE_SORT_BY) || node_child(query, NODE_CLUSTER_BY) ||
                          node_child(query, NODE_DISTRIBUTE_BY);
    if (limit && !sorts_in_parts)
        break_ties(builder, changes, limit);
    else
        drop_order_and_limit(builder, changes);
    builder->relation.columns_drop_limit = limit && sorts_in_parts;
    builder->relation.by_columns = keep(builder, query_text(builder, changes));
}

/* Beside other arguments of a call, a star needs its table. */
static Str qualified_stars(const Builder *builder, const Block *block) {
    Buffer stars = {.arena = scratch(builder)};
    LIST_EACH(source, block->sources) {
        if (source_only_filters(source))
            continue;
        Str name = quote_name(stars.arena, dialect_of(builder), source->name);
        buffer_format(&stars, "%s%.*s.*", stars.size ? ", " : "", STR_ARG(name));
    }
    return buffer_str(&stars);
}

/* Two joined tables may share a column name, which Hive allows in a struct but not a subquery. */
static bool pack_row(Builder *builder, Changes *changes) {
    const Node *query = builder->parts.query;
    const Block *block = query_block(query);
    if (!script_is_hive_like(&builder->context->walk->script) || !block || block->query != query ||
        block->sources.count < 2 || block->is_aggregate || block->select->flags & FLAG_DISTINCT)
        return false;
    bool has_star = false;
    NODE_EACH(item, block->items)
        has_star |= item->kind == NODE_ITEM && item->first->kind == NODE_STAR;
    if (!has_star)
        return false;
    Span list = block->items->span;
    change(changes, (Span){list.start, list.start}, STR("struct("));
    NODE_EACH(item, block->items) {
        if (item->first->next)
            change(changes, (Span){item->first->span.end, item->span.end}, STR(""));
        else if (item->first->kind == NODE_STAR && !item->first->name.size &&
                 block->items->first->next)
            change(changes, item->span, qualified_stars(builder, block));
    }
    change(changes, (Span){list.end, list.end}, STR(") AS whole_row"));
    drop_clause(changes, query, NODE_DISTRIBUTE_BY);
    drop_clause(changes, query, NODE_SORT_BY);
    drop_clause(changes, query, NODE_CLUSTER_BY);
    return true;
}

static void start(Builder *builder) {
    QueryParts parts = builder->parts;
    Walk *walk = builder->context->walk;
    builder->arena = builder->context->arena;
    builder->changes.walk = walk;
    builder->withs[0] = parts.with;
    builder->withs[1] = node_child(parts.query, NODE_WITH);
    for (size_t i = 0; i < COUNT_OF(builder->withs); i++)
        NODE_EACH(cte, builder->withs[i])
            map_put(&walk->arena, &builder->hoisted, cte->name, (void *)cte);
    read_part(builder, parts.with);
    read_part(builder, parts.from);
    read_part(builder, parts.query);
    LIST_EACH(mark, walk->statement.marks)
        if (mark->kind == MARK_CONTROL && span_contains(walk->statement.span, mark->span))
            builder->relation.refusal = "a template block decides its text, so compile it first";
    for (size_t i = 0; i < COUNT_OF(builder->withs); i++)
        hoist_ctes(builder, builder->withs[i]);
}

Relation relation_of(const RelationContext *context, QueryParts parts) {
    Builder builder = {.context = context, .parts = parts};
    start(&builder);
    Relation *relation = &builder.relation;
    Changes named = copy_changes(&builder);
    relation->columns = result_columns(&named, builder.arena, parts.query);
    /* A select list without stars keeps its new aliases when whole rows are compared, too. */
    if (relation->columns.count && has_plain_positions(query_first_block(parts.query)))
        builder.changes = named;
    Changes by_rows = copy_changes(&builder);
    if (relation->columns.count)
        write_by_columns(&builder, &named);
    relation->rows_are_packed = pack_row(&builder, &by_rows);
    relation->rows_drop_limit = node_child(parts.query, NODE_LIMIT);
    drop_order_and_limit(&builder, &by_rows);
    relation->by_rows = keep(&builder, query_text(&builder, &by_rows));
    return *relation;
}

Relation relation_as_cte(const RelationContext *context, QueryParts parts, Str name) {
    Builder builder = {.context = context, .parts = parts};
    start(&builder);
    Str sql = query_text(&builder, &builder.changes);
    Str definition =
        keep(&builder, str_format(scratch(&builder), "%s AS (\n%.*s\n)", name.data, STR_ARG(sql)));
    LIST_ADD(builder.arena, &builder.relation.ctes, definition);
    builder.relation.may_vary |= node_child(parts.query, NODE_LIMIT) ? MAY_VARY_LIMIT : 0;
    return builder.relation;
}
