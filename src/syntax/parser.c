#include "syntax/parser.h"

#include "syntax/errors.h"
#include "syntax/postgres.h"
#include "syntax/script_lines.h"
#include "syntax/statement.h"

/* Most statements fit in this many, on the stack. */
enum { FIRST_TOKENS = 2048 };
enum { MOST_TOKENS = 1000000 };

typedef struct {
    Arena *arena;
    Token *items;
    size_t count, capacity;
    bool is_too_long, drops_select; /* what follows the first MOST_TOKENS is read and dropped */
    uint32_t open;  /* 1 + the index of the innermost bracket that is still open, or 0 */
    uint32_t fault; /* 1 + the index of the first T_INVALID, or 0 */
} Tokens;

/* Makes room for the next token. */
static void grow(Tokens *tokens) {
    if (tokens->count > MOST_TOKENS) {
        tokens->is_too_long = true;
        tokens->drops_select |= tokens->items[--tokens->count].keyword == KW_SELECT;
        tokens->open = 0;
        return;
    }
    tokens->items =
        list_grow(tokens->arena, tokens->items, tokens->count, &tokens->capacity, sizeof(Token));
    if (tokens->capacity > MOST_TOKENS)
        tokens->capacity = MOST_TOKENS + 1;
}

/* Until it is closed, a bracket's `length` links to the bracket around it. */
static void close_bracket(Tokens *tokens) {
    uint32_t index = tokens->open - 1;
    tokens->open = tokens->items[index].length;
    tokens->items[index].length = (uint32_t)tokens->count - index;
}

/* A hint counts only after SELECT. Anywhere else it is a comment. */
static bool is_hint_position(const Tokens *tokens) {
    const Token *before = tokens->count ? &tokens->items[tokens->count - 1] : NULL;
    return before && (before->keyword == KW_SELECT || before->kind == T_HINT);
}

static bool is_escaped_semicolon(const Lexer *lexer, const Token *token) {
    const char *here = lexer->text.data + token->span.start;
    return here[0] == '\\' && here[1] == ';';
}

/* Reads on from the token at items[count], and leaves the one that ends the statement there. */
static void read_tokens(Lexer *lexer, Tokens *tokens) {
    for (Token *token = &tokens->items[tokens->count];;
         token = lexer_read(lexer, &tokens->items[tokens->count],
                            &tokens->items[tokens->capacity - 1])) {
        tokens->count = (size_t)(token - tokens->items);
        switch (token->kind) {
        case T_EOF:
        case T_SEMICOLON:
            return;
        case T_OPEN:
        case T_OPEN_SQUARE:
            token->length = tokens->open;
            tokens->open = (uint32_t)tokens->count + 1;
            break;
        case T_CLOSE:
        case T_CLOSE_SQUARE:
            if (tokens->open)
                close_bracket(tokens);
            break;
        case T_HINT:
            if (is_hint_position(tokens))
                break;
            lexer_mark(lexer, MARK_BLOCK_COMMENT, token->span.start, token->span.end);
            continue;
        case T_INVALID:
            if (is_psql_command(lexer, token)) {
                lexer->offset = token->span.start;
                return;
            }
            if (is_escaped_semicolon(lexer, token))
                token->span.end = ++lexer->offset;
            if (!tokens->fault)
                tokens->fault = (uint32_t)tokens->count + 1;
            break;
        default:
            break;
        }
        if (++tokens->count == tokens->capacity)
            grow(tokens);
    }
}

static void end_tokens(Tokens *tokens) {
    while (tokens->open)
        close_bracket(tokens);
    Token *end = &tokens->items[tokens->count];
    *end = (Token){.span = {end->span.start, end->span.start}, .kind = T_EOF};
}

/* Reads the holes that lead a statement, and leaves the token after them at items[count]. */
static void read_first_token(Lexer *lexer, Tokens *tokens) {
    for (;;) {
        Token *token = &tokens->items[tokens->count];
        lexer_next(lexer, token);
        if (token->kind == T_HINT)
            lexer_mark(lexer, MARK_BLOCK_COMMENT, token->span.start, token->span.end);
        else if (token->kind != T_HOLE)
            return;
        else if (++tokens->count == tokens->capacity)
            grow(tokens);
    }
}

static void refuse_tall_tree(Builder *b, const Node *node) {
    for (const Node *child = node->first; child;) {
        bool is_tall = child->height > MAX_TREE_HEIGHT;
        node = is_tall ? child : node;
        child = is_tall ? child->first : child->next;
    }
    refuse_depth(b, (Span){node->span.start, node->span.start + 1});
}

static void parse(Builder *b, const Tokens *tokens, Statement *statement) {
    Node *root = read_statement(b, tokens->items);
    if (root && root->height > MAX_TREE_HEIGHT)
        refuse_tall_tree(b, root);
    /* A stray character explains the error better than its effects do, and something left open
     * may have swallowed queries. */
    const Token *fault = tokens->fault ? &tokens->items[tokens->fault - 1] : NULL;
    if (fault && fault->kind == T_INVALID && (b->error || fault->op != FAULT_CHARACTER)) {
        b->error = NULL;
        refuse_token(b, fault, NULL, 0);
    } else if (b->error && b->dialect == UNSKEW_POSTGRES && !b->is_past_limit) {
        postgres_refusal(b->arena, statement, &b->error, &b->error_span);
    }
    statement->error = b->error;
    statement->error_span = b->error_span;
    statement->is_past_limit = b->is_past_limit;
    statement->side_effect = b->side_effect;
    statement->root = b->error ? NULL : root;
    if (root)
        root->model = NULL;
    statement->holds_query = b->error || (root && is_about_rows(root));
}

/* A dump's INSERT ... VALUES holds no query, and passes at any length. */
static void refuse_long_statement(Builder *b, const Tokens *tokens, Statement *statement) {
    if (token_is(b->text, tokens->items, "insert") && !tokens->drops_select &&
        !find_select(b->text, tokens->items))
        return;
    refuse_at(b, tokens->items[0].span, "the statement has more than %d tokens, which is the limit",
              MOST_TOKENS);
    statement->error = b->error;
    statement->error_span = b->error_span;
    statement->holds_query = statement->is_past_limit = true;
}

static void read_sql(Builder *b, Lexer *lexer, Tokens *tokens, Statement *statement) {
    read_tokens(lexer, tokens);
    statement->has_semicolon = tokens->items[tokens->count].kind == T_SEMICOLON;
    end_tokens(tokens);
    if (!tokens->count)
        return;
    statement->span.end = tokens->items[tokens->count - 1].span.end;
    if (tokens->is_too_long) {
        refuse_long_statement(b, tokens, statement);
        return;
    }
    skip_copy_data(lexer, tokens->items);
    parse(b, tokens, statement);
}

static void follow_quoting(Parser *parser, const Node *root) {
    if (!root || (root->kind != NODE_SET && root->kind != NODE_RESET))
        return;
    bool is_spark = parser->dialect == UNSKEW_SPARK;
    const char *key =
        is_spark ? "spark.sql.ansi.doublequotedidentifiers" : "hive.support.quoted.identifiers";
    if (!root->name.size || str_is(root->name, key))
        parser->quotes_names =
            root->first && str_is(root->first->name, is_spark ? "true" : "standard");
}

bool parser_next(Parser *parser, Arena *arena, Statement *statement) {
    if (parser->offset >= parser->text.size)
        return false;
    *statement = (Statement){
        .text = parser->text, .extent.start = parser->offset, .quotes_names = parser->quotes_names};
    Lexer lexer = {parser->text,     parser->dialect, parser->offset,   parser->quotes_names,
                   parser->unclosed, arena,           &statement->marks};
    Builder builder = {.arena = arena, .text = parser->text, .dialect = parser->dialect};
    Token on_stack[FIRST_TOKENS];
    Tokens tokens = {.arena = parser->token_arena ? parser->token_arena : arena,
                     .items = on_stack,
                     .capacity = FIRST_TOKENS};

    read_first_token(&lexer, &tokens);
    statement->span.start = statement->span.end = tokens.items[0].span.start;
    bool is_end = tokens.items[0].kind == T_EOF;
    if (!read_script_line(&builder, &lexer, &tokens.items[tokens.count], statement))
        read_sql(&builder, &lexer, &tokens, statement);
    parser->offset = statement->extent.end = lexer.offset;
    parser->unclosed = lexer.unclosed;
    follow_quoting(parser, statement->root);
    return !is_end || statement->marks.count;
}

uint64_t syntax_fingerprint(uint64_t seed, UnskewDialect dialect, Str text, Span span) {
    Lexer lexer = {.text = text, .dialect = dialect, .offset = span.start};
    Token token;
    for (lexer_next(&lexer, &token); token.kind != T_EOF && token.span.start < span.end;
         lexer_next(&lexer, &token))
        seed = str_hash_nocase(str_hash_nocase(seed, str_slice(text, token.span)), STR(" "));
    return seed;
}
