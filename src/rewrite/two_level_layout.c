/* Wraps the new levels around the user's FROM and WHERE, which stay where they are. */
#include "base/lines.h"
#include "model/hints.h"
#include "rewrite/two_level_plan.h"

static uint32_t blanks_before(Str text, uint32_t offset) {
    while (offset > 0 && (text.data[offset - 1] == ' ' || text.data[offset - 1] == '\t'))
        offset--;
    return offset;
}

static bool is_from_first(const Block *block) {
    return block->from->span.start < block->items->span.start;
}

/* The end of FROM and WHERE, with a comment on that line and the end of an open {% %} block. */
static uint32_t input_end(const Plan *plan) {
    const Block *block = plan->block;
    const Statement *statement = block->model->statement;
    const Node *last = block->from;
    while (!is_from_first(block) && last->next &&
           (last->next == block->where ||
            (last->next->kind == NODE_CLAUSE && last->next->holds & HOLDS_HOLE)))
        last = last->next;
    uint32_t end = last->span.end;
    int depth = control_depth(statement, (Span){block->from->span.start, end});
    Marks marks = statement_marks(statement, (Span){end, statement->extent.end});
    uint32_t reached = end;
    LIST_EACH(mark, marks) {
        Str gap = str_slice(statement->text, (Span){reached, mark->span.start});
        bool trails = mark->kind == MARK_LINE_COMMENT && reached == end &&
                      end < plan->below->claim.end && !str_has(gap, '\n') &&
                      !plan->writer->is_single_line;
        if (str_trim(gap).size || (!trails && depth <= 0))
            break;
        reached = mark->span.end;
        depth += control_depth(statement, mark->span);
        end = trails || mark->kind == MARK_CONTROL ? reached : end;
    }
    return end;
}

static Sql take_join_hints(Plan *plan, Fix *fix) {
    Str text = plan->block->model->statement->text;
    Sql hints = SQL(plan->writer, "");
    NODE_EACH(hint, plan->block->select) {
        if (hint->kind != NODE_HINT || hint_placement(hint) != HINT_ON_INPUT)
            continue;
        hints = SQL(plan->writer, "$before $hint", hints, sql_node(plan->writer, hint));
        fix_replace(fix, (Span){blanks_before(text, hint->span.start), hint->span.end},
                    SQL(plan->writer, ""));
    }
    return hints;
}

static void set_depth(Writer *writer, Str indent, size_t depth) {
    writer->indent = indent;
    while (depth-- > 0)
        writer->indent = SQL(writer, "$indent\t", (Sql){writer->indent}).text;
}

static Sql opening_of(const Plan *plan, const Level *level, Sql hints) {
    Writer *writer = plan->writer;
    Sql items = sql_list(writer, level->items, "\n\t");
    return SQL(writer,
               str_has(items.text, '\n') ? "FROM (\nSELECT$hints\n\t$items\n"
                                         : "FROM (\nSELECT$hints $items\n",
               hints, items);
}

void write_inner_levels(Plan *plan, Fix *fix) {
    Writer *writer = plan->writer;
    const Block *block = plan->block;
    Str text = block->model->statement->text;
    Str indent = writer->indent;
    const Level *levels[4] = {&plan->below->inner};
    size_t count = 1;
    if (plan->below->tagged.alias.text.size)
        levels[count++] = &plan->below->tagged;
    if (plan->copies_inline)
        levels[count++] = &plan->below->copied;
    if (plan->is_projected)
        levels[count++] = &plan->below->projection;
    if (!plan->below->inner.items.count)
        add_column(plan, &plan->below->inner, sql_number(writer, 1),
                   sql_fresh_name(writer, STR("one")));

    Span start = {block->from->span.start, block->from->span.start};
    Sql opening = SQL(writer, "");
    if (!writer_starts_line(writer, start.start) && !is_from_first(block)) {
        start.start = blanks_before(text, start.start);
        opening = SQL(writer, "\n");
    }
    for (size_t i = 0; i < count; i++) {
        set_depth(writer, indent, i + 1);
        Sql hints = i + 1 == count ? take_join_hints(plan, fix) : SQL(writer, "");
        opening = SQL(writer, "$before$level", opening, opening_of(plan, levels[i], hints));
    }
    Sql closing = is_from_first(block) ? move_where(plan, fix) : SQL(writer, "");
    for (size_t i = count; i-- > 0;) {
        if (levels[i]->tail.text.size)
            closing = SQL(writer, "$before\n$tail", closing, levels[i]->tail);
        set_depth(writer, indent, i);
        closing = SQL(writer, "$before\n) $alias", closing, levels[i]->alias);
    }

    Span end = {input_end(plan), 0};
    end.end = end.start;
    if (block->group_by && blanks_before(text, block->group_by->span.start) == end.start) {
        end.end = block->group_by->span.start;
        closing = SQL(writer, "$before\n", closing);
    }
    fix_replace(fix, start, opening);
    fix_replace(fix, end, closing);
    fix->opaque = (Span){block->from->span.start, end.start};
    fix->claim.end = end.start > fix->claim.end ? end.start : fix->claim.end;
    fix_indent(fix, fix->opaque, (int)count);
}
