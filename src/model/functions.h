/* What is known about functions by name. */
#ifndef UNSKEW_MODEL_FUNCTIONS_H
#define UNSKEW_MODEL_FUNCTIONS_H

#include "model/script.h"
#include "syntax/ast.h"

typedef enum { FUNCTION_UNKNOWN, FUNCTION_SCALAR, FUNCTION_AGGREGATE } FunctionKind;

/* FUNCTION_UNKNOWN unless it is built in and the script has not replaced it. */
FunctionKind builtin_kind(const Script *script, Str name);
/* The same, but the user's config comes first. */
FunctionKind function_kind(const Script *script, Str name);

/* A function that rewrites write or take apart and that the script has replaced, or NULL. */
const char *replaced_rewrite_function(const Script *script);
/* Whether it may give another value for the same arguments. */
bool function_is_random(Str name);
/* A call of coalesce or the like. */
bool call_replaces_null(const Node *node);
/* A call of explode or the like, which makes several rows or columns. */
bool call_generates(const Node *node);

static inline bool is_call_of(const Node *node, const char *name) {
    return node->kind == NODE_CALL && str_is(node->name, name);
}

/* Whether a STAR is that of count(*), which reads no column. */
static inline bool star_counts_rows(const Node *star) {
    return is_call_of(star->parent, "count") && !(star->parent->flags & FLAG_DISTINCT);
}

#endif
