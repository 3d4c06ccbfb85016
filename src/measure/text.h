/* Copies the user's SQL into a script of unskew's own, and comments on it there. */
#ifndef UNSKEW_MEASURE_TEXT_H
#define UNSKEW_MEASURE_TEXT_H

#include "engine/walk.h"
#include "stats/output.h"

/* Writes wrapped comment lines, without the quotes and semicolons that upset Hive's splitter. */
void write_comment(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* The line of the walk's file that a node is on. `last` is where the previous call got to. */
uint32_t line_of(const Walk *walk, Span span, UnskewPosition *last);

/* ---- Copying ---- */

/* Changes to the statement that a walk is at. Where two overlap, the one that starts first wins. */
typedef struct {
    Walk *walk;
    Edits edits;
    bool is_sorted;
} Changes;

void change(Changes *changes, Span span, Str text);
/* Drops the comments in a span: clients mistake their quotes and semicolons for SQL. */
void drop_comments(Changes *changes, Span span);
/* A part of the statement with its changes, in the walk's arena. */
Str changed_text(Changes *changes, Span span);

/* ---- variables.c ---- */

typedef struct {
    Output *output;
    const char *const *given; /* NAME=VALUE */
    /* A probe copies no SET lines, and only names and partition filters, where anything that
     * looks like a hole is one. */
    bool is_for_probe;
} Variables;

typedef struct {
    Str text;
    StrList left;   /* variables that stand as ${name}, for the client to fill */
    Str unfillable; /* one that no client would fill; empty if there is none */
} Filled;

/* Fails the output unless each is NAME=VALUE. */
bool variables_check(const Variables *variables);
/* Fills the template holes in SQL from the walk's statement. `sql` is part of a C string. */
Filled variables_fill(Arena *arena, const Variables *variables, Walk *walk, Str sql);
/* Notes on stderr which variables the client has to set. */
void variables_note(const Variables *variables, StrList left);

#endif
