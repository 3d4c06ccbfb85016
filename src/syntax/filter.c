#include "syntax/filter.h"

#include "syntax/phrases.h"
#include "syntax/words.h"

enum {
    ENDS_VALUE = 1,
    BEGINS_CLAUSE = 2,
    /* For speed, the commonest cases that need no decision: */
    AS_LEXED = 4,
    BEFORE_PLAIN_NAME = 8, /* a word after it that spells no keyword is a name */
};

static const uint8_t ROLES[UINT8_MAX] = {
    [T_DOT] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_COMPARE] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_SIGN] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_TIGHT_COMPARE] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_PRODUCT] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_COMMA] = AS_LEXED | BEFORE_PLAIN_NAME,
    [T_AND] = BEFORE_PLAIN_NAME,
    [T_OR] = BEFORE_PLAIN_NAME,
    [T_WHEN] = BEFORE_PLAIN_NAME,
    [T_THEN] = BEFORE_PLAIN_NAME,
    [T_TIMES] = BEFORE_PLAIN_NAME,
    [T_NAME] = ENDS_VALUE,
    [T_HOLE] = ENDS_VALUE,
    [T_NUMBER] = ENDS_VALUE,
    [T_STRING] = ENDS_VALUE,
    [T_NULL] = ENDS_VALUE,
    [T_BOOLEAN] = ENDS_VALUE,
    [T_WORD_VALUE] = ENDS_VALUE,
    [T_STAR] = ENDS_VALUE,
    [T_TYPE] = ENDS_VALUE,
    [T_CLOSE] = ENDS_VALUE,
    [T_CLOSE_SQUARE] = ENDS_VALUE,
    [T_END] = ENDS_VALUE,
    [T_IS] = ENDS_VALUE,
    [T_SUFFIX] = ENDS_VALUE,
    [T_DIRECTION] = ENDS_VALUE,
    [T_NULLS_ORDER] = ENDS_VALUE,
    [T_NULL_TREATMENT] = ENDS_VALUE,
    [T_GROUPING_SUFFIX] = ENDS_VALUE,
    [T_LIMIT_WORDS] = ENDS_VALUE,
    [T_LOCKING] = ENDS_VALUE,
    [T_FORMAT] = ENDS_VALUE,
    [T_INTO] = ENDS_VALUE,
    [T_TABLE_OPTION] = ENDS_VALUE,
    [T_INSERT_OPTION] = ENDS_VALUE,
    [T_DEFAULT_VALUES] = ENDS_VALUE,
    [T_CTE_OPTION] = ENDS_VALUE,
    [T_PIVOT] = ENDS_VALUE,
    [T_OTHER_RELATION] = ENDS_VALUE,
    [T_TAIL_HOLE] = ENDS_VALUE,
    [T_FROM_HOLE] = ENDS_VALUE,
    [T_CLAUSE_HOLE] = ENDS_VALUE,
    [T_INSERT_DIRECTORY] = ENDS_VALUE | BEGINS_CLAUSE,
    [T_SELECT] = BEGINS_CLAUSE | BEFORE_PLAIN_NAME,
    [T_FROM] = BEGINS_CLAUSE | BEFORE_PLAIN_NAME,
    [T_JOIN] = BEGINS_CLAUSE,
    [T_ON] = BEGINS_CLAUSE,
    [T_LATERAL_VIEW] = BEGINS_CLAUSE,
    [T_WHERE] = BEGINS_CLAUSE | BEFORE_PLAIN_NAME,
    [T_GROUP_BY] = BEGINS_CLAUSE | BEFORE_PLAIN_NAME,
    [T_HAVING] = BEGINS_CLAUSE,
    [T_WINDOW] = BEGINS_CLAUSE,
    [T_QUALIFY] = BEGINS_CLAUSE,
    [T_ORDER_BY] = BEGINS_CLAUSE | BEFORE_PLAIN_NAME,
    [T_SORT_BY] = BEGINS_CLAUSE,
    [T_CLUSTER_BY] = BEGINS_CLAUSE,
    [T_DISTRIBUTE_BY] = BEGINS_CLAUSE,
    [T_LIMIT] = BEGINS_CLAUSE,
    [T_OFFSET] = BEGINS_CLAUSE,
    [T_FETCH] = BEGINS_CLAUSE,
    [T_WITH] = BEGINS_CLAUSE,
    [T_VALUES] = BEGINS_CLAUSE,
    [T_TRANSFORM] = BEGINS_CLAUSE,
    [T_MAP] = BEGINS_CLAUSE,
    [T_INSERT] = BEGINS_CLAUSE,
    [T_UPDATE] = BEGINS_CLAUSE,
    [T_SET] = BEGINS_CLAUSE,
    [T_MERGE] = BEGINS_CLAUSE,
    [T_MATCHED] = BEGINS_CLAUSE,
};

void filter_start(Filter *filter, Str text, UnskewDialect dialect, Token *first) {
    filter->text = text;
    filter->dialect = dialect;
    filter->current = filter->next = first;
    filter->previous = T_OPEN_QUERY;
    filter->after_value = false;
    filter->next_bracket = IN_LIST;
    filter->bracket = filter->brackets;
    *filter->bracket = (Bracket){.kind = IN_QUERY};
}

void filter_join(Filter *filter, Token *token, Token *after) {
    for (const Token *part = token + 1; part < after; part++) {
        if (part->kind == T_INVALID) {
            after = token + (part - token); /* the grammar is to meet it */
            break;
        }
        token->flags |= part->flags & TOKEN_HOLE;
        token->span.end = part->span.end;
    }
    filter->next = after;
}

/* ---- Brackets ---- */

static bool is_query_word(Str text, Token *token) {
    switch (token->keyword) {
    case KW_SELECT:
    case KW_WITH:
    case KW_FROM:
        return true;
    case KW_VALUES:
        return token[1].kind == T_OPEN || token[1].kind == T_NUMBER || token[1].kind == T_STRING ||
               token[1].kind == T_SIGN || (token[1].kind == T_NAME && token[1].keyword != KW_AS);
    case KW_TABLE:
    case KW_UPDATE:
        return token[1].kind == T_NAME || token[1].kind == T_HOLE;
    case KW_INSERT:
    case KW_DELETE:
    case KW_MERGE:
        return token_match(text, token + 1, "into|overwrite|from|with") || token[1].kind == T_HINT;
    default:
        return false;
    }
}

bool starts_query(Str text, Token *token) {
    while (token->kind == T_OPEN)
        token++;
    return is_query_word(text, token);
}

static bool continues_query(const Filter *filter, Token *token) {
    switch (token->keyword) {
    case KW_UNION:
    case KW_INTERSECT:
    case KW_EXCEPT:
    case KW_MINUS:
    case KW_LIMIT:
    case KW_OFFSET:
    case KW_FETCH:
        return true;
    case KW_ORDER:
    case KW_SORT:
    case KW_CLUSTER:
    case KW_DISTRIBUTE:
        return token[1].keyword == KW_BY;
    default:
        return token_match(filter->text, token, "for update|share");
    }
}

/* Marks the brackets that open queries in a run of them, from the inside out. */
static void classify_run(const Filter *filter, Token *first) {
    Token *open = first;
    for (; open[1].kind == T_OPEN; open++)
        open->op = true;
    open->op = true;
    if (!is_query_word(filter->text, open + 1))
        return;
    for (open->kind = T_OPEN_QUERY; open > first; (--open)->kind = T_OPEN_QUERY) {
        Token *after = token_skip(open);
        if (after->kind != T_CLOSE && !continues_query(filter, after))
            return;
    }
}

bool opens_query(const Filter *filter, Token *open) {
    bool is_classified = open->op;
    if (open->kind == T_OPEN && !is_classified)
        classify_run(filter, open);
    return open->kind == T_OPEN_QUERY;
}

static TokenKind enter(Filter *filter, Token *token, TokenKind kind, BracketKind bracket) {
    filter->next_bracket = IN_LIST;
    if (filter->bracket == filter->brackets + MAX_TREE_HEIGHT - 1) {
        token->op = FAULT_DEPTH;
        return T_INVALID;
    }
    *++filter->bracket = (Bracket){.kind = (uint8_t)bracket};
    return kind;
}

static bool is_in_script(const Filter *filter) {
    return filter->bracket->clause == T_TRANSFORM || filter->bracket->clause == T_MAP;
}

/* After a script's AS, or in PostgreSQL's `f() AS t (a int)`. */
static bool opens_column_names(const Filter *filter, const Token *open) {
    if (filter->dialect != UNSKEW_POSTGRES)
        return filter->previous == T_AS && is_in_script(filter);
    return is_in_from(filter) &&
           (filter->previous == T_AS ||
            (filter->previous == T_NAME && (open[-2].kind == T_AS || open[-2].kind == T_CLOSE)));
}

static TokenKind open_bracket(Filter *filter, Token *token) {
    BracketKind bracket = filter->next_bracket;
    bool takes_words = bracket == IN_WORDED_CALL && token[1].keyword == KW_FROM; /* trim(FROM a) */
    bool takes_table = filter->previous == T_NAME && token[1].keyword == KW_TABLE;
    bool takes_keys = filter->previous == T_ROLLUP || filter->previous == T_CUBE ||
                      filter->previous == T_TRANSFORM || filter->previous == T_DISTINCT_ON ||
                      (filter->previous == T_VALUES && token[1].kind != T_NAME);
    if (!takes_words && !takes_table && opens_query(filter, token) && !takes_keys)
        return enter(filter, token, T_OPEN_QUERY, IN_QUERY);
    if (filter->previous == T_AS && filter->bracket->clause == T_WINDOW)
        bracket = IN_WINDOW;
    else if (opens_column_names(filter, token))
        bracket = IN_COLUMN_NAMES;
    bool opens_joins = is_in_from(filter) && !filter->after_value;
    TokenKind kind = enter(filter, token, T_OPEN, bracket);
    if (opens_joins)
        filter->bracket->clause = T_FROM;
    return kind;
}

static void leave(Filter *filter) {
    if (filter->bracket > filter->brackets)
        filter->bracket--;
}

/* ---- Names and literals ---- */

/* `db.f(` becomes one name, so that the grammar need not tell it from a field. */
static void join_function_name(Filter *filter, Token *token) {
    enum { MOST_PARTS = 3 };
    Token *last = token;
    for (int parts = 1; parts < MOST_PARTS && last[1].kind == T_DOT && last[2].kind == T_NAME;
         parts++)
        last += 2;
    if (last[1].kind == T_OPEN && filter->previous != T_DOT && filter->previous != T_INSERT) {
        token->flags |= TOKEN_COMPOUND;
        filter_join(filter, token, last + 1);
    }
}

static TokenKind join_type(Filter *filter, Token *token, Token *after) {
    if (after == token)
        return T_NAME;
    filter_join(filter, token, after);
    return T_TYPE;
}

/* A name or a hole where the grammar can only take a name or a type. */
static TokenKind forced_name(Filter *filter, Token *token) {
    if (filter->previous == T_DOUBLE_COLON)
        return join_type(filter, token, skip_type(filter->text, filter->dialect, token));
    if (filter->previous == T_AS && filter->bracket->kind == IN_CAST)
        return join_type(filter, token, skip_to_close(token));
    return T_NAME;
}

static TokenKind decide_word(Filter *filter, Token *token) {
    TokenKind previous = filter->previous;
    if (previous == T_DOT || previous == T_AS || previous == T_DOUBLE_COLON)
        return forced_name(filter, token);
    if (token[1].kind == T_DOT && token[2].kind != T_NUMBER && !is_never_a_name(token)) {
        join_function_name(filter, token);
        return T_NAME;
    }
    if (filter->bracket->kind == IN_UNIT_CALL && previous == T_OPEN)
        return T_WORD_VALUE;
    TokenKind kind = T_NAME;
    if (token->keyword)
        kind = filter_keyword(filter, token);
    else if (token->kind == T_HOLE)
        kind = filter_hole(filter, token);
    if (kind != T_NAME || !filter->after_value)
        return kind;
    if (filter->bracket->kind == IN_COLUMN_NAMES || is_in_script(filter))
        return join_type(filter, token, skip_type(filter->text, filter->dialect, token));
    /* Hive names columns inside a row: VALUES (1 a, 2 b). */
    return filter->bracket->kind == IN_LIST && filter->bracket[-1].clause == T_VALUES &&
                   filter->dialect == UNSKEW_HIVE
               ? T_SUFFIX
               : T_NAME;
}

/* The token after the unit that makes an interval of the literal before `token`, or NULL. Hive
 * reads `30 days` and `(30) days` so, even where an alias could stand. */
static Token *after_bare_unit(const Filter *filter, Token *token) {
    if (token->kind != T_NAME || token->keyword || filter->dialect != UNSKEW_HIVE)
        return NULL;
    Token *after = skip_interval_unit(filter->text, token);
    return after == token || token_match(filter->text, token, "week|weeks|quarter") ? NULL : after;
}

static TokenKind decide_literal(Filter *filter, Token *token) {
    Token *after = after_bare_unit(filter, token + 1);
    return after ? phrase_to(filter, token, after, T_WORD_VALUE) : token->kind;
}

static TokenKind decide_open(Filter *filter, Token *token) {
    bool holds_literal = token->length == 2 &&
                         (token[1].kind == T_NUMBER || token[1].kind == T_STRING) &&
                         token[2].kind == T_CLOSE;
    Token *after =
        holds_literal && !filter->after_value ? after_bare_unit(filter, token + 3) : NULL;
    return after ? phrase_to(filter, token, after, T_WORD_VALUE) : open_bracket(filter, token);
}

static TokenKind close_bracket(Filter *filter, Token *token) {
    if (filter->bracket->kind == IN_INTERVAL)
        filter_join(filter, token, skip_interval_unit(filter->text, token + 1));
    leave(filter);
    return token->kind;
}

/* Outside a slice, a colon starts a path into a Spark variant: `v:a.b[0]`. */
static TokenKind decide_colon(Filter *filter, Token *token) {
    if (filter->bracket->kind == IN_SQUARE || filter->dialect != UNSKEW_SPARK)
        return T_COLON;
    Token *after = token_skip(token + 1);
    while (after->kind == T_OPEN_SQUARE || (after->kind == T_DOT && after[1].kind == T_NAME))
        after = token_skip(after + (after->kind == T_DOT));
    filter_join(filter, token, after);
    return T_SUFFIX;
}

static TokenKind decide(Filter *filter, Token *token) {
    switch (token->kind) {
    case T_NAME:
    case T_HOLE: {
        TokenKind kind = decide_word(filter, token);
        if (kind == T_END)
            leave(filter);
        return kind == T_CASE ? enter(filter, token, kind, IN_CASE) : kind;
    }
    case T_NUMBER:
    case T_STRING:
        return decide_literal(filter, token);
    case T_OPEN:
    case T_OPEN_QUERY:
        return decide_open(filter, token);
    case T_OPEN_SQUARE:
        return enter(filter, token, T_OPEN_SQUARE, IN_SQUARE);
    case T_CLOSE:
    case T_CLOSE_SQUARE:
        return close_bracket(filter, token);
    case T_TIMES:
        if (!filter->after_value)
            return T_STAR;
        /* PostgreSQL's `FROM t*` takes in the tables that inherit from t. */
        return is_in_from(filter) && filter->dialect == UNSKEW_POSTGRES ? T_TABLE_OPTION : T_TIMES;
    case T_NOT:
        return as_not(filter, token, T_NOT);
    case T_COLON:
        return decide_colon(filter, token);
    case T_EOF:
        filter->next = token;
        return T_EOF;
    default:
        return token->kind;
    }
}

/* Not inlined, so that the quick cases in filter_next save no registers. */
__attribute__((noinline)) static const Token *filter_any(Filter *filter, Token *token) {
    bool ends_distinct_on = token->kind == T_CLOSE && filter->bracket->kind == IN_DISTINCT_ON;
    TokenKind kind = decide(filter, token);
    token->kind = filter->previous = (uint8_t)kind;
    filter->after_value = ROLES[kind] & ENDS_VALUE && !ends_distinct_on;
    if (ROLES[kind] & BEGINS_CLAUSE)
        filter->bracket->clause = (uint8_t)kind;
    return token;
}

const Token *filter_next(Filter *filter) {
    Token *token = filter->current = filter->next++;
    bool is_plain_name = token->kind == T_NAME && !token->keyword && token[1].kind != T_DOT &&
                         ROLES[filter->previous] & BEFORE_PLAIN_NAME;
    if (!is_plain_name && !(ROLES[token->kind] & AS_LEXED))
        return filter_any(filter, token);
    if (filter->bracket->clause == T_ON && token->kind == T_COMMA)
        filter->bracket->clause = T_FROM;
    filter->previous = token->kind;
    filter->after_value = is_plain_name;
    return token;
}
