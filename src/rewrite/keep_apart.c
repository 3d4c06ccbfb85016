#include "rewrite/keep_apart.h"

#include "model/expression_map.h"
#include "rewrite/barrier.h"

static void group_instead_of_distinct(Fix *fix, const Block *block) {
    Writer *writer = fix->writer;
    Span head = {block->select->span.start, block->items->span.start};
    fix_replace(fix, head, SQL(writer, "SELECT $comments", sql_comments(writer, head)));
    SqlList keys = {0};
    ExpressionMap seen = {0};
    NODE_EACH(item, block->items)
        if (!expression_is_constant(block, item->first) &&
            expression_map_insert(&seen, block, item->first))
            LIST_ADD(writer->arena, &keys, sql_node(writer, item->first));
    Sql list = sql_join(writer, keys, ", ");
    bool has_lines = str_has(node_text(block->model, block->select), '\n');
    fix_insert(fix, block->select->span.end,
               has_lines ? SQL(writer, "\nGROUP BY $keys", list)
                         : SQL(writer, " GROUP BY $keys", list));
}

Fix *keep_levels_apart(Writer *writer, const Block *inner, NodeList items) {
    Fix *fix = fix_new(writer, inner->select->span);
    if (!inner->is_aggregate)
        group_instead_of_distinct(fix, inner);
    LIST(Span) wrapped_spans = {0};
    LIST_EACH(item, items) {
        const Node *key = (*item)->first;
        LIST_ADD(writer->arena, &wrapped_spans, key->span);
        Sql wrapped = sql_barrier(writer, sql_node(writer, key));
        fix_replace(
            fix, key->span,
            key->next ? wrapped
                      : SQL(writer, "$key AS $name", wrapped, sql_name(writer, item_name(*item))));
    }
    NODE_EACH(entry, inner->group_by) {
        if (node_unwrap(entry)->kind != NODE_NUMBER)
            continue;
        const Node *key = grouping_key(inner, entry);
        size_t at = LIST_FIRST_FROM(wrapped_spans, start, key->span.start);
        if (at < wrapped_spans.count && wrapped_spans.items[at].start == key->span.start)
            fix_replace(fix, entry->span, sql_node(writer, key));
    }
    return fix;
}

Fix *fence_levels(Writer *writer, const Block *outer, const Block *inner) {
    Fix *fix = fix_new(writer, inner->select->span);
    Sql name = sql_fresh_name(writer, STR("keep_apart"));
    const Node *last = node_last_child(inner->items);
    Sql separator = writer_starts_line(writer, last->span.start)
                        ? SQL(writer, "$end$indent", (Sql){writer->line_end},
                              (Sql){writer_indent_at(writer, last->span.start)})
                        : SQL(writer, " ");
    fix_insert(fix, last->span.end,
               SQL(writer, ",$separator$fence AS $name", separator, sql_fence(writer), name));
    if (!inner->is_aggregate)
        group_instead_of_distinct(fix, inner);
    fix_insert(fix, outer->group_by->first->span.start, SQL(writer, "$name, ", name));
    if (outer->select->span.start < fix->claim.start)
        fix->claim.start = outer->select->span.start;
    fix->claim.end = outer->select->span.end;
    return fix;
}
