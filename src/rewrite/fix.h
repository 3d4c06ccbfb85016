/* One finding's change to a statement. */
#ifndef UNSKEW_REWRITE_FIX_H
#define UNSKEW_REWRITE_FIX_H

#include "base/edit.h"
#include "rewrite/sql.h"

typedef struct {
    const char *key, *value;
} Setting;

typedef struct {
    Writer *writer;
    /* All that it edits or relies on. Of two fixes whose claims overlap, one waits for the next
     * pass, where its rule sees the new text. */
    Span claim;
    /* A part of the claim whose meaning does not matter to it. A {% %} block elsewhere in the
     * claim, or one that is not closed in here, cancels the fix. */
    Span opaque;
    Edits edits;
    LIST(Setting) settings;
} Fix;

/* Also sets the writer's indentation to that of the place where the claim starts. */
Fix *fix_new(Writer *writer, Span claim);

/* Edits must not overlap. Insertions at one place keep their order. */
void fix_insert(Fix *fix, uint32_t offset, Sql sql);
void fix_replace(Fix *fix, Span span, Sql sql);
/* Takes out a clause that is not its parent's first, with the space before it. */
void fix_remove_clause(Fix *fix, const Node *clause);

/* Moves each line that starts inside the span deeper by `steps`, leaving strings, comments and
 * text that the fix has already replaced alone. Call it after the other edits. */
void fix_indent(Fix *fix, Span span, int steps);

/* Has a setting set before the statement and restored after it. */
void fix_require_setting(Fix *fix, const char *key, const char *value);

/* Sorts the edits. Returns why the fix cannot be applied, or NULL. */
const char *fix_finish(Fix *fix);

/* The comments in a span that is about to be replaced, each with a line end or a space after it. */
Sql sql_comments(const Writer *writer, Span span);

#endif
