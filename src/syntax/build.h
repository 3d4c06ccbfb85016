/* Makes the nodes of the tree, for the grammar's actions and for DDL. A node is complete before it
 * becomes a child. A function that returns NULL has refused the statement and said why. */
#ifndef UNSKEW_SYNTAX_BUILD_H
#define UNSKEW_SYNTAX_BUILD_H

#include "syntax/filter.h"

struct Builder {
    Arena *arena;
    Str text;
    UnskewDialect dialect;
    Filter *filter;
    Node *root;
    Node *side_effect; /* see Statement */
    const char *error;
    Span error_span;
    bool is_past_limit;
};

static inline uint16_t holds_of(NodeKind kind) {
    switch (kind) {
    case NODE_QUERY:
    case NODE_SELECT:
        return HOLDS_QUERY;
    case NODE_CALL:
        return HOLDS_CALL;
    case NODE_COLUMN:
    case NODE_STAR:
        return HOLDS_COLUMN;
    case NODE_WINDOW:
        return HOLDS_WINDOW;
    default:
        return 0;
    }
}

static inline Node *leaf(Builder *b, NodeKind kind, Span span) {
    Node *node = arena_take(b->arena, sizeof(Node));
    *node = (Node){.kind = (uint8_t)kind, .holds = holds_of(kind), .height = 1, .span = span};
    return node;
}

/* A height past the limit stays there, for the parser to find at the root. */
static inline void adopt(Node *parent, Node *child) {
    child->parent = parent;
    child->model = NULL;
    parent->holds |= child->holds;
    if (child->height >= parent->height)
        parent->height = (uint16_t)(child->height + (child->height <= MAX_TREE_HEIGHT));
}

/* Appends a child, and stretches the parent's span over it. */
static inline Node *add(Node *parent, Node *child) {
    *(parent->first ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    if (child->span.end > parent->span.end)
        parent->span.end = child->span.end;
    adopt(parent, child);
    return parent;
}

static inline Node *wrap(Builder *b, NodeKind kind, Span span, Node *child) {
    Node *node = leaf(b, kind, span);
    node->first = node->last = child;
    adopt(node, child);
    return node;
}

static inline Node *pair(Builder *b, NodeKind kind, Span span, Node *first, Node *second) {
    return add(wrap(b, kind, span, first), second);
}

/* Turns a list that was gathered before its purpose was known into the node that it is. */
static inline Node *become(Node *node, NodeKind kind, Span span) {
    node->kind = (uint8_t)kind;
    node->holds |= holds_of(kind);
    node->span = span;
    return node;
}

/* A clause of shuffle keys. To Hive, brackets around them all are part of the clause. */
Node *key_list(const Builder *b, Node *keys, NodeKind kind, Span span);

static inline Node *spanning(Node *node, Span first, Span last) {
    node->span = (Span){first.start, last.end};
    return node;
}

/* Hands the token's flags to the node. */
static inline Node *flagged(Node *node, const Token *token) {
    node->flags |= (uint16_t)token->flags;
    node->holds |= token->flags & TOKEN_HOLE ? HOLDS_HOLE : 0;
    return node;
}

/* A leaf whose name is the token's text. */
static inline Node *verbatim(Builder *b, NodeKind kind, const Token *token) {
    Node *node = leaf(b, kind, token->span);
    node->name = str_slice(b->text, token->span);
    node->holds |= token->flags & TOKEN_HOLE ? HOLDS_HOLE : 0;
    return node;
}

Str unquoted_name(Builder *b, const Token *token);

/* Gives the node the name that the token spells. */
static inline Node *renamed(Builder *b, Node *node, const Token *token) {
    if (!token->flags) {
        node->name = str_slice(b->text, token->span);
        return node;
    }
    node->name = unquoted_name(b, token);
    return flagged(node, token);
}

static inline Node *named(Builder *b, NodeKind kind, const Token *token) {
    return renamed(b, leaf(b, kind, token->span), token);
}

/* ---- build.c: queries ---- */

Node *prepend(Node *parent, Node *child);
/* Appends `first`, which may be NULL, and its later siblings. */
Node *add_all(Node *parent, Node *first);
/* Names the node after the token's first word. */
Node *titled(Builder *b, Node *node, const Token *token);
/* A leaf that is titled after the token. */
Node *phrase(Builder *b, NodeKind kind, const Token *token);
Node *build_hint(Builder *b, const Token *token);
Node *table_named(Builder *b, const Token *token);
Node *qualify(Builder *b, Node *table, const Token *token);
Node *table_function(Builder *b, Span span, Node *name, Node *arguments);
Node *build_join(Builder *b, const Token *token, Node *relation);
Node *add_join_condition(Builder *b, Node *from, Node *condition);
Node *lateral_alias(Builder *b, const Token *table, Node *columns);
Node *as_query(Builder *b, Node *body);
Node *set_operation(Builder *b, Node *left, const Token *token, Node *right);
/* Adds a clause to a SELECT or a QUERY, if it may follow those that it has. */
Node *add_clause(Builder *b, Node *owner, Node *clause);
Node *add_window_part(Builder *b, Node *window, Node *part);
Node *empty_select(Builder *b, Node *select);
Node *build_transform(Node *arguments, Span span, Node *alias);
Node *sort_key(Builder *b, Span span, Node *key, const Token *direction, const Token *nulls);
/* Stands for the count where OFFSET has no LIMIT. */
Node *no_count(Builder *b, Span offset);
Node *insert_option(Builder *b, Node *insert, const Token *token);
/* A SUBQUERY whose body is a hole. */
Node *hidden_query(Builder *b, const Token *hole);

/* ---- build_expression.c ---- */

/* A NODE_SPECIAL that is titled after the token. Either child may be NULL. */
Node *build_special(Builder *b, Span span, const Token *token, Node *first, Node *second);
Node *build_argument(Builder *b, Span span, const Token *token, Node *value);
Node *build_unary(Builder *b, Span span, const Token *token, Node *operand);
Node *prefix_operator(Builder *b, Span span, const Token *token, Node *operand);
Node *build_binary(Builder *b, Node *left, const Token *token, Node *right);
Node *build_chain(Builder *b, NodeKind kind, Node *left, Node *right);
Node *build_between(Builder *b, Node *value, const Token *token, Node *low, Node *high);
Node *build_membership(Builder *b, Span span, Node *value, const Token *token, Node *members);
Node *is_test(Builder *b, Span span, Node *value, const Token *token);
Node *build_cast(Builder *b, Span span, const Token *token, Node *value, const Token *type);
Node *typed_literal(Builder *b, Span span, const Token *type, const Token *string);
Node *build_call(Builder *b, Span span, const Token *name, Node *arguments);
/* Notes that words separate the arguments, so that the call is a NODE_SPECIAL. */
Node *worded(Node *arguments);
Node *build_lambda(Builder *b, Node *parameters, Node *body);
Node *row_or_parens(Node *list);
Node *values_row(Builder *b, Node *value);
Node *qualified_star(Builder *b, Span span, Node *qualifier);
/* A quoted select item that is a regular expression for several columns becomes a STAR. */
Node *column_or_pattern(Builder *b, Node *item);

#endif
