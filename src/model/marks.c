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
