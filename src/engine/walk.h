/* Goes through an input's statements in order, keeping the script's state up to date. */
#ifndef UNSKEW_ENGINE_WALK_H
#define UNSKEW_ENGINE_WALK_H

#include "engine/directives.h"
#include "model/learn.h"
#include "source/source.h"

/* Set `options`, `input` and, to learn into another catalog than the script's own, `catalog` and
 * `lesson`. walk_next fills in the rest. */
typedef struct Walk {
    const UnskewOptions *options;
    UnskewInput input;
    UnskewCatalog *catalog;
    Lesson lesson;
    bool only_parses;     /* it builds no model, and so learns nothing */
    Arena *visitor_arena; /* may be NULL; counts toward the input's memory limit */
    struct Walk *beside;  /* may be NULL: the walk of a second input, under the same limit */

    Str file;
    Script script;
    Fragments fragments;
    Arena fragment_arena; /* emptied after each fragment */
    Arena arena;          /* emptied after each statement, as the next two are */
    Arena model_arena;    /* the model, its findings and fixes, and the tree of a rewrite */
    Arena passes[2];      /* the fix loop's */
    Arena token_arena;    /* freed after each parse */
    Fragment *fragment;
    Parser parser;
    bool is_after_open_quote; /* a quote in new SQL would close it */
    Statement statement;
    Model *model; /* NULL if the statement has no tree */
    Directives directives;
    UnskewRuleSet carried; /* silenced for the next statement */
} Walk;

/* Runs `work`, which calls walk_next. Returns why the input cannot be read, in `arena`, or NULL.
 * At the memory limit the work ends in the middle: see base/allowance.h. */
const char *walk_input(Walk *walk, Arena *arena, void (*work)(Walk *walk, void *data), void *data);

/* Moves on to the next statement, parsed or not. False at the end, or with `fragments.error`. */
bool walk_next(Walk *walk);

/* parser_next, without keeping the tokens. */
bool walk_parse(Walk *walk, Parser *parser, Arena *arena, Statement *statement);

#endif
