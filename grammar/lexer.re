/* Bytes to tokens. Every word leaves here as a T_NAME that knows which keyword it spells; the
 * filter decides what it is. The text ends with a 0 byte, which no rule reads past. */
#include "syntax/lexer.h"

#include "syntax/holes.h"
#include "syntax/quotes.h"

#include <string.h>

/* Whether a dot here selects a field, as in `t.1st`, and does not start a number. */
static bool follows_name(const Lexer *lexer, uint32_t offset) {
    char before = offset ? lexer->text.data[offset - 1] : ' ';
    return ascii_is_word(before) || before == '`' || before == '}' || before == ')' ||
           before == ']';
}

/* A rule that has found a token goes to one of the labels at the end. */
Token *lexer_read(Lexer *lexer, Token *token, Token *last) {
    const unsigned char *const text = (const unsigned char *)lexer->text.data;
    const unsigned char *cursor = text + lexer->offset, *marker;
    for (;;) {
        while (*cursor == ' ' || *cursor == '\n')
            cursor++;
        const unsigned char *start = cursor;
        *token = (Token){.span.start = (uint32_t)(start - text)};
        /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;
        // A jump table for the first byte alone: each one costs start-up time.
        re2c:cgoto:threshold = 30;

        digit = [0-9];
        letter = [a-zA-Z_];
        exponent = 'e' [+-]? digit+;
        suffix = [lLsSyYdD] | 'bd';

        // The BOM, no-break, typographic and full-width spaces in UTF-8, then the last in GBK.
        wide_space = "\xEF\xBB\xBF" | "\xC2\xA0" | "\xE2\x80" [\x80-\x8B\xAF] | "\xE3\x80\x80"
                   | "\xA1\xA1";

        [\t\v\f\r] | wide_space { continue; }

        "--" { cursor = text + lex_line_comment(lexer, token->span.start); continue; }
        "/" "*" {
            if (lex_block_comment(lexer, token))
                goto emitted;
            cursor = text + token->span.end;
            continue;
        }
        "{" [#%] {
            if (lex_template_tag(lexer, token))
                goto emitted;
            cursor = text + token->span.end;
            continue;
        }

        !include "keywords.re";

        (digit+ ("." digit*)?) exponent? suffix? { token->kind = T_NUMBER; goto joinable; }
        digit+ ("." digit*)? exponent? 'f' {
            bool is_name = lexer->dialect == UNSKEW_HIVE && !memchr(start, '.', (size_t)(cursor - start));
            token->kind = is_name ? T_NAME : T_NUMBER;
            goto joinable;
        }
        "." digit+ exponent? (suffix | 'f')? {
            token->kind = follows_name(lexer, token->span.start) ? T_DOT : T_NUMBER;
            cursor = token->kind == T_DOT ? start + 1 : cursor;
            goto next;
        }
        (letter | digit)+ { goto word; }

        ['"`] { lex_quoted(lexer, token, 0); goto emitted; }
        [eErR] ['"] | 'u&' ['"] {
            if (!is_quote_prefix(lexer->dialect, (char)*start, (char)cursor[-1])) {
                cursor = start + 1;
                goto word;
            }
            lex_quoted(lexer, token, (uint32_t)(cursor - start - 1));
            goto emitted;
        }

        "(" { token->kind = T_OPEN; goto stop; }
        ")" { token->kind = T_CLOSE; goto stop; }
        "[" { token->kind = T_OPEN_SQUARE; goto stop; }
        "]" { token->kind = T_CLOSE_SQUARE; goto stop; }
        "," { token->kind = T_COMMA; goto next; }
        "." { token->kind = T_DOT; goto next; }
        ";" { token->kind = T_SEMICOLON; goto stop; }
        "::" { token->kind = T_DOUBLE_COLON; goto next; }
        ":=" { token->kind = T_NAMED_ARGUMENT; goto next; }
        [-+/*<>=~!^&|] { lex_operator(lexer, token); goto emitted; }

        "\x00" {
            token->kind = token->span.start == lexer->text.size ? T_EOF : T_INVALID;
            cursor = token->kind == T_EOF ? start : cursor;
            goto stop;
        }
        * {
            if (lex_other(lexer, token))
                goto emitted;
            cursor = text + token->span.end;
            continue;
        }
        */
    word:
        token->kind = T_NAME;
    joinable:
        /* A word or a number goes on if a template hole or a letter beyond ASCII follows at once. */
        if (*cursor < '{' && *cursor != '$' && *cursor != '%')
            goto next;
        lexer->offset = token->span.end = (uint32_t)(cursor - text);
        lex_rest_of_name(lexer, token);
    emitted:
        if (token->kind == T_HINT || token->kind == T_INVALID)
            return token;
        cursor = text + lexer->offset;
    next:
        if (token == last)
            goto stop;
        token++->span.end = (uint32_t)(cursor - text);
    }
stop:
    lexer->offset = token->span.end = (uint32_t)(cursor - text);
    return token;
}
