/* The lexer: grammar/lexer.re, and in lexer_rules.c the rules that depend on the dialect. */
#ifndef UNSKEW_SYNTAX_LEXER_H
#define UNSKEW_SYNTAX_LEXER_H

#include "syntax/parser.h"
#include "syntax/token.h"

enum { UNCLOSED_QUOTE = 1, UNCLOSED_DOUBLE_QUOTE = 2, UNCLOSED_BACKTICK = 4, UNCLOSED_BRACE = 8 };

typedef struct {
    Str text;
    UnskewDialect dialect;
    uint32_t offset;
    bool quotes_names; /* this and the next: see Parser */
    uint8_t unclosed;
    Arena *arena;
    Marks *marks; /* NULL to collect none */
} Lexer;

/* Fills the tokens up to `last`, and returns the last one read. It stops sooner at those that
 * splitting must see: a bracket, a semicolon, a hint, a T_INVALID or the T_EOF. */
Token *lexer_read(Lexer *lexer, Token *token, Token *last);

/* Reads the next token. At the end of the text that is an empty T_EOF. */
static inline void lexer_next(Lexer *lexer, Token *token) {
    lexer_read(lexer, token, token);
}

void lexer_mark(Lexer *lexer, MarkKind kind, uint32_t start, uint32_t end);
/* Ends the token, and moves the lexer past it. */
void lexer_emit(Lexer *lexer, Token *token, TokenKind kind, uint32_t end);
void lexer_fault(Lexer *lexer, Token *token, Fault fault, uint32_t end);

/* Each of these starts at token->span.start. Those that return false have found no token, and
 * have skipped to token->span.end. */
void lex_operator(Lexer *lexer, Token *token);
bool lex_block_comment(Lexer *lexer, Token *token);
bool lex_template_tag(Lexer *lexer, Token *token);
bool lex_other(Lexer *lexer, Token *token);
/* Returns the comment's end. */
uint32_t lex_line_comment(Lexer *lexer, uint32_t start);
/* Extends a word, a number or a hole over the holes and letters that touch it. */
void lex_rest_of_name(Lexer *lexer, Token *token);

#endif
