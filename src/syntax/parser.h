/* Splits a script into statements and parses each alone, so that a bad one never stops the rest. */
#ifndef UNSKEW_SYNTAX_PARSER_H
#define UNSKEW_SYNTAX_PARSER_H

#include "syntax/ast.h"
#include "unskew.h"

typedef enum {
    MARK_LINE_COMMENT,  /* without its line end */
    MARK_BLOCK_COMMENT, /* also {# #}; not a hint */
    MARK_HOLE,          /* a template hole outside strings: ${x}, $x, {x}, {{ x }}, %s, %(x)s */
    MARK_CONTROL,       /* {% ... %}, which may add, drop or repeat the text around it */
    MARK_MULTILINE,     /* a string or quoted name with a line end inside */
} MarkKind;

/* Text that a rewrite has to take care of and the tree does not show. */
typedef struct {
    MarkKind kind;
    Span span;
} Mark;

static inline bool mark_is_comment(const Mark *mark) {
    return mark->kind == MARK_LINE_COMMENT || mark->kind == MARK_BLOCK_COMMENT;
}

typedef LIST(Mark) Marks;

typedef struct {
    Str text;    /* the whole script, which all spans refer to */
    Span extent; /* from the end of the previous extent to just past the semicolon, if any */
    Span span;   /* from the first token to the last, without the semicolon; empty when only
                  * comments are left at the end of the script */
    bool has_semicolon;
    bool quotes_names;  /* the Parser's, for parsing a rewrite of this statement */
    bool holds_query;   /* whether or not it parsed */
    bool is_past_limit; /* the error is its length or its depth */
    const Node *root;   /* NULL if it is opaque or has an error */
    const char *error;  /* why a statement that holds a query did not parse, or NULL */
    Span error_span;
    const Node
        *side_effect; /* with an error: an ALTER_TABLE for the table that it defines, or NULL */
    Marks marks;      /* all in the extent, in order */
} Statement;

/* Set `text` and `dialect` and leave the rest zero. text.data[text.size] must be 0. */
typedef struct {
    Str text;
    UnskewDialect dialect;
    uint32_t offset;
    bool quotes_names; /* a SET has made "x" a name, not a string */
    uint8_t unclosed; /* the kinds of quote or brace whose end was sought in vain: once is enough */
    /* May be NULL: takes the tokens of a long statement, and may be freed after each. */
    Arena *token_arena;
} Parser;

/* Reads the next statement into the arena. False at the end of the script. */
bool parser_next(Parser *parser, Arena *arena, Statement *statement);

/* Whether PostgreSQL's own parser accepts a statement that has a root. True for other dialects, and
 * where template holes prevent asking. It costs a second parse, so ask only about rewrites. */
bool syntax_engine_accepts(Arena *arena, UnskewDialect dialect, const Statement *statement);

/* Whether a name needs quotes to be a column or an alias in some version of the dialect. */
bool syntax_is_reserved(UnskewDialect dialect, Str word);

/* The bytes that a NODE_STRING stands for in the dialect. */
Str syntax_string_value(Arena *arena, UnskewDialect dialect, const Node *string);

/* Hashes the tokens in a span, ignoring letter case, spaces and comments. Baseline files store
 * the result, so it depends on the tokens' text alone. */
uint64_t syntax_fingerprint(uint64_t seed, UnskewDialect dialect, Str text, Span span);

#endif
