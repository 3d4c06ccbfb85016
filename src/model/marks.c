/* Comments, template holes and {% %} blocks, by position. */
#include "model/model.h"

Marks statement_marks(const Statement *statement, Span span) {
    size_t first = LIST_FIRST_FROM(statement->marks, span.start, span.start);
    size_t end = LIST_FIRST_FROM(statement->marks, span.start, span.end);
    return first < end ? (Marks){.items = statement->marks.items + first, .count = end - first}
                       : (Marks){0};
}

bool statement_has_control(const Statement *statement, Span span) {
    Marks marks = statement_marks(statement, span);
    LIST_EACH(mark, marks)
        if (mark->kind == MARK_CONTROL)
            return true;
    return false;
}

/* 1 for a tag that opens a block, -1 for one that closes it. An else branch is part of the mark
 * that closes its if, and a set or macro block is one whole mark. */
static int control_change(Str tag) {
    static const char *const OPENERS[] = {"if", "for", "call", "filter", "block", "with", NULL};
    static const char *const CLOSERS[] = {"else",      "elif",     "endif",   "endfor", "endcall",
                                          "endfilter", "endblock", "endwith", NULL};
    Str word = str_next_word(&tag);
    return str_is_any(word, OPENERS) - str_is_any(word, CLOSERS);
}

int control_depth(const Statement *statement, Span span) {
    int depth = 0;
    Marks marks = statement_marks(statement, span);
    for (size_t i = 0; i < marks.count && depth >= 0; i++)
        if (marks.items[i].kind == MARK_CONTROL)
            depth += control_change(str_slice(statement->text, marks.items[i].span));
    return depth;
}
