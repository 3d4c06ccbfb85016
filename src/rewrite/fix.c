#include "rewrite/fix.h"

#include "base/lines.h"
#include "rewrite/seams.h"

Fix *fix_new(Writer *writer, Span claim) {
    Fix *fix = NEW(writer->arena, Fix);
    *fix = (Fix){.writer = writer, .claim = claim};
    writer->indent = writer_indent_at(writer, claim.start);
    return fix;
}

void fix_replace(Fix *fix, Span span, Sql sql) {
    if (!str_equal(sql.text, sql_span(fix->writer, span).text))
        LIST_ADD(fix->writer->arena, &fix->edits, (Edit){span, sql.text});
}

void fix_insert(Fix *fix, uint32_t offset, Sql sql) {
    fix_replace(fix, (Span){offset, offset}, sql);
}

void fix_remove_clause(Fix *fix, const Node *clause) {
    const Node *before = clause->parent->first;
    while (before->next != clause)
        before = before->next;
    Span gap = {before->span.end, clause->span.start};
    bool has_comment = statement_marks(fix->writer->model->statement, gap).count;
    fix_replace(fix, (Span){has_comment ? gap.end : gap.start, clause->span.end},
                sql_comments(fix->writer, clause->span));
}

void fix_indent(Fix *fix, Span span, int steps) {
    Writer *writer = fix->writer;
    const Statement *statement = writer->model->statement;
    if (writer->is_single_line || !edits_sort(writer->arena, &fix->edits))
        return;
    Sql deeper = SQL(writer, "");
    while (steps-- > 0)
        deeper = SQL(writer, "$before\t", deeper);

    Marks marks = statement_marks(statement, span);
    size_t mark = 0;
    size_t edit = 0;
    size_t edit_count = fix->edits.count;
    Str text = {statement->text.data, span.end};
    for (uint32_t at = span.start; (at = line_end(text, at) + 1) < span.end;) {
        if (text.data[at] == '\n' || text.data[at] == '\r')
            continue;
        while (mark < marks.count && marks.items[mark].span.end <= at)
            mark++;
        while (edit < edit_count && fix->edits.items[edit].span.end < at)
            edit++;
        /* The Hive command line takes a comment for one only in column 0. */
        bool in_mark = mark < marks.count && marks.items[mark].span.start <
                                                 at + (marks.items[mark].kind == MARK_LINE_COMMENT);
        if (in_mark || (edit < edit_count && fix->edits.items[edit].span.start < at))
            continue;
        /* It goes before anything else that is inserted here. */
        if (edit < edit_count && fix->edits.items[edit].span.start == at)
            fix->edits.items[edit].text =
                SQL(writer, "$deeper$text", deeper, (Sql){fix->edits.items[edit].text}).text;
        else
            fix_insert(fix, at, deeper);
    }
}

void fix_require_setting(Fix *fix, const char *key, const char *value) {
    LIST_ADD(fix->writer->arena, &fix->settings, (Setting){key, value});
}

Sql sql_comments(const Writer *writer, Span span) {
    Buffer out = {.arena = writer->arena};
    Marks marks = statement_marks(writer->model->statement, span);
    LIST_EACH(mark, marks) {
        if (!mark_is_comment(mark))
            continue;
        buffer_add(&out, sql_span(writer, mark->span).text);
        bool ends_line = mark->kind == MARK_LINE_COMMENT;
        buffer_add(&out, ends_line ? writer->line_end : STR(" "));
        buffer_add(&out, ends_line ? writer_indent_at(writer, span.start) : STR(""));
    }
    return (Sql){buffer_finish(&out)};
}

const char *fix_finish(Fix *fix) {
    const Statement *statement = fix->writer->model->statement;
    Marks marks = statement_marks(statement, fix->claim);
    bool crosses_control = control_depth(statement, fix->opaque) != 0;
    LIST_EACH(mark, marks)
        crosses_control |= mark->kind == MARK_CONTROL && !span_contains(fix->opaque, mark->span);
    if (crosses_control)
        return "a {% %} block may change the part of the query that the rewrite depends on";
    if (!edits_sort(fix->writer->arena, &fix->edits))
        return "its edits overlap, which is a bug in unskew";
    const char *refusal = keep_marks(fix);
    keep_tokens_apart(fix);
    return refusal;
}
