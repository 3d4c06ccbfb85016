#include "rewrite/two_stage.h"

/* `line_break` starts a line as deep as the call's own, or is NULL to keep the call on one line. */
static Sql window_text(const Writer *writer, const Node *call, SqlList partition, SqlList order,
                       const Sql *line_break) {
    SqlList clauses = {0};
    if (partition.count)
        LIST_ADD(writer->arena, &clauses,
                 SQL(writer, "PARTITION BY $keys", sql_join(writer, partition, ", ")));
    if (order.count)
        LIST_ADD(writer->arena, &clauses,
                 SQL(writer, "ORDER BY $keys", sql_join(writer, order, ", ")));
    Span head = {call->span.start, call->span.start + (uint32_t)call->name.size};
    Sql function = sql_span(writer, head);
    if (!line_break || clauses.count < 2)
        return SQL(writer, "$function() OVER ($clauses)", function, sql_join(writer, clauses, " "));
    return SQL(writer, "$function() OVER ($break\t$partition$break\t$order$break)", function,
               *line_break, clauses.items[0], clauses.items[1]);
}

static SqlList clause_texts(const Writer *writer, const TopN *top, NodeKind kind) {
    SqlList texts = {0};
    const Node *clause = window_clause(top->block, top->call, kind);
    NODE_EACH(key, clause)
        LIST_ADD(writer->arena, &texts, sql_node(writer, key));
    return texts;
}

/* The salt comes last, since Hive's hash spreads rows best by the last key. */
static Sql bucket_rank_call(const Writer *writer, const TwoStages *stages, Sql line_break) {
    enum { LONGEST_SALT_ON_ONE_LINE = 30 };
    SqlList partition = clause_texts(writer, &stages->top, NODE_PARTITION_BY);
    LIST_ADD(writer->arena, &partition, stages->salt);
    bool is_long = stages->salt.text.size > LONGEST_SALT_ON_ONE_LINE && !writer->is_single_line;
    return window_text(writer, stages->top.call, partition,
                       clause_texts(writer, &stages->top, NODE_ORDER_BY),
                       is_long ? &line_break : NULL);
}

static Sql within_bound(const Writer *writer, const TopN *top, Sql rank) {
    Sql bound = sql_node(writer, top->bound);
    if (top_n_pushdown_may_lose_rows(top))
        return SQL(writer, "$rank BETWEEN 1 AND $bound", rank, bound);
    return top->is_strict ? SQL(writer, "$rank < $bound", rank, bound)
                          : SQL(writer, "$rank <= $bound", rank, bound);
}

void two_stages_beneath(Fix *fix, const TwoStages *stages) {
    Writer *writer = fix->writer;
    const Block *block = stages->top.block;
    const Source *source = block->sources.items;
    Span input = {source->node->span.start, (block->where ? block->where : block->from)->span.end};
    Sql name = source->name.size ? sql_name(writer, source->name)
                                 : sql_fresh_name(writer, STR("candidates"));
    Sql rank = bucket_rank_call(writer, stages, SQL(writer, "\n\t"));
    fix_insert(fix, input.start, SQL(writer, "(\n\tSELECT *\n\tFROM "));
    fix_insert(
        fix, input.end,
        SQL(writer, "\n\tQUALIFY $test\n) $name", within_bound(writer, &stages->top, rank), name));
    fix_indent(fix, input, 1);
}

/* ---- The second stage around the block ---- */

typedef struct {
    Writer *writer;
    const TwoStages *stages;
    const Block *block;
    const Node *rank_item; /* NULL if the rank is only in QUALIFY */
    SqlList extra_items;   /* that the first stage gains */
} Wrapper;

static bool star_passes(const Block *block, ColumnRef column) {
    NODE_EACH(item, block->items) {
        const Node *star = item->first;
        if (star->kind == NODE_STAR && !star->first && column.source &&
            (star->name.size ? str_equal_nocase(star->name, column.source->name)
                             : block->sources.count == 1))
            return true;
    }
    return false;
}

static bool has_star(const Block *block) {
    NODE_EACH(item, block->items)
        if (item->first->kind == NODE_STAR)
            return true;
    return false;
}

/* What the second stage calls a key of the window. The first stage selects it if need be. */
static Sql key_name(Wrapper *wrapper, const Node *key, Str fallback) {
    Writer *writer = wrapper->writer;
    const Block *block = wrapper->block;
    if (expression_is_constant(block, key))
        return sql_node(writer, key);
    NODE_EACH(item, block->items)
        if (item_name(item).size && expression_equal(block, item->first, key))
            return sql_name(writer, item_name(item));
    ColumnRef column = block_resolve(block, key);
    bool is_name_free = column.is_column && !block_item(block, column.name);
    if (is_name_free && star_passes(block, column) && block->sources.count == 1)
        return sql_name(writer, column.name);
    Sql text = sql_node(writer, key);
    if (is_name_free && !has_star(block) && block->sources.count == 1) {
        bool is_selected = false;
        Sql name = sql_name(writer, column.name);
        LIST_EACH(extra, wrapper->extra_items)
            is_selected |= str_equal_nocase(extra->text, name.text);
        if (!is_selected)
            LIST_ADD(writer->arena, &wrapper->extra_items, name);
        return name;
    }
    Sql name = sql_fresh_name(writer, fallback);
    LIST_ADD(writer->arena, &wrapper->extra_items, SQL(writer, "$key AS $name", text, name));
    return name;
}

static Sql final_rank_call(Wrapper *wrapper) {
    Writer *writer = wrapper->writer;
    const Node *call = wrapper->stages->top.call;
    const Node *partition_by = window_clause(wrapper->block, call, NODE_PARTITION_BY);
    const Node *order_by = window_clause(wrapper->block, call, NODE_ORDER_BY);
    SqlList partition = {0}, order = {0};
    NODE_EACH(key, partition_by)
        LIST_ADD(writer->arena, &partition, key_name(wrapper, key, STR("partition_key")));
    NODE_EACH(key, order_by) {
        Sql name = key_name(wrapper, key->first, STR("sort_key"));
        Sql direction = sql_span(writer, (Span){key->first->span.end, key->span.end});
        LIST_ADD(writer->arena, &order, SQL(writer, "$name$direction", name, direction));
    }
    return window_text(writer, call, partition, order, NULL);
}

static Sql final_items(const Wrapper *wrapper, Sql rank) {
    Writer *writer = wrapper->writer;
    Str rank_name = wrapper->rank_item ? item_name(wrapper->rank_item) : (Str){0};
    Sql rank_item = rank_name.size
                        ? SQL(writer, "$rank AS $name", rank, sql_name(writer, rank_name))
                        : (Sql){0};
    if (wrapper->stages->passes_star)
        return SQL(writer, "*, $rank", rank_item);
    const StrList *names = &wrapper->stages->names;
    bool is_last = names->count > 1 && str_equal_nocase(names->items[names->count - 1], rank_name);
    SqlList items = {0};
    for (size_t i = 0; i < names->count - is_last; i++)
        LIST_ADD(writer->arena, &items,
                 str_equal_nocase(names->items[i], rank_name) ? rank_item
                                                              : sql_name(writer, names->items[i]));
    /* A rank that comes last is long enough for a line of its own. */
    Sql parts[] = {sql_list(writer, items, "\n\t"), rank_item};
    return sql_list(writer, (SqlList){.items = parts, .count = 1 + is_last}, "\n\t");
}

/* The user's own condition, over the second stage's rank. */
static Sql final_qualify(const Wrapper *wrapper, const Node *qualify, Sql rank) {
    Writer *writer = wrapper->writer;
    if (wrapper->rank_item)
        return SQL(writer, "\n$qualify", sql_node(writer, qualify));
    Span call = wrapper->stages->top.call->span;
    return SQL(writer, "\n$before$rank$after",
               sql_span(writer, (Span){qualify->span.start, call.start}), rank,
               sql_span(writer, (Span){call.end, qualify->span.end}));
}

/* A call that the user laid out over several lines, or commented, keeps that. */
static void add_salt(Fix *fix, const TwoStages *stages) {
    Writer *writer = fix->writer;
    const Node *call = stages->top.call;
    const Node *partition = node_child(node_child(call, NODE_WINDOW), NODE_PARTITION_BY);
    bool has_layout = str_has(node_text(writer->model, call), '\n') ||
                      statement_marks(writer->model->statement, call->span).count;
    if (partition && has_layout) {
        fix_insert(fix, node_last_child(partition)->span.end, SQL(writer, ", $salt", stages->salt));
        return;
    }
    Sql line_break = writer_starts_line(writer, call->span.start)
                         ? SQL(writer, "$end$indent\t", (Sql){writer->line_end},
                               (Sql){writer_indent_at(writer, call->span.start)})
                         : SQL(writer, "\n\t");
    fix_replace(fix, call->span, bucket_rank_call(writer, stages, line_break));
}

/* Before a rank that comes last, where the other columns are. */
static uint32_t extra_items_offset(const Wrapper *wrapper) {
    NODE_EACH(item, wrapper->block->items)
        if (item->next && item->next == wrapper->rank_item && !item->next->next)
            return item->span.end;
    return wrapper->block->items->span.end;
}

void two_stages_around(Fix *fix, const TwoStages *stages) {
    Writer *writer = fix->writer;
    const Block *block = stages->top.block;
    Wrapper wrapper = {.writer = writer, .stages = stages, .block = block};
    NODE_EACH(item, block->items)
        if (node_unwrap(item->first) == stages->top.call)
            wrapper.rank_item = item;
    Sql bucket_rank = sql_fresh_name(writer, STR("bucket_rank"));
    Sql rank = final_rank_call(&wrapper);

    Span select = block->select->span;
    fix_insert(fix, select.start,
               SQL(writer, "SELECT $items\nFROM (\n\t", final_items(&wrapper, rank)));
    if (wrapper.rank_item) {
        add_salt(fix, stages);
        fix_replace(fix, node_child(wrapper.rank_item, NODE_ALIAS)->span,
                    SQL(writer, "AS $name", bucket_rank));
    }
    LIST_EACH(item, wrapper.extra_items)
        fix_insert(fix, extra_items_offset(&wrapper), SQL(writer, ", $item", *item));
    if (!wrapper.rank_item)
        fix_insert(fix, block->items->span.end,
                   SQL(writer, ",\n\t\t$call AS $name",
                       bucket_rank_call(writer, stages, SQL(writer, "\n\t\t")), bucket_rank));

    const Node *qualify = node_child(block->select, NODE_QUALIFY);
    if (qualify)
        fix_remove_clause(fix, qualify);
    fix_insert(fix, select.end,
               SQL(writer, "\n) $name\nWHERE $test$qualify",
                   sql_fresh_name(writer, STR("candidates")),
                   within_bound(writer, &stages->top, bucket_rank),
                   qualify ? final_qualify(&wrapper, qualify, rank) : SQL(writer, "")));
    fix_indent(fix, select, 1);
}
