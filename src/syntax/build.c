/* Builds names, relations and queries. */
#include "syntax/build.h"

#include "base/buffer.h"
#include "syntax/errors.h"
#include "syntax/holes.h"

#include <string.h>

Str unquoted_name(Builder *b, const Token *token) {
    Str text = str_slice(b->text, token->span);
    bool is_compound = token->flags & TOKEN_COMPOUND;
    if (token->flags & FLAG_QUOTED && !is_compound) {
        text = str_skip(text, strcspn(text.data, "`\"") + 1);
        text.size--;
    }
    if (!is_compound && !(token->flags & TOKEN_ESCAPED))
        return text;
    char quote =
        b->dialect == UNSKEW_POSTGRES || b->text.data[token->span.start] == '"' ? '"' : '`';
    Buffer name = {.arena = b->arena};
    for (size_t at = 0; at < text.size; at++) {
        if (is_compound && (text.data[at] == quote || ascii_is_space(text.data[at])))
            continue;
        buffer_add_byte(&name, text.data[at]);
        at += text.data[at] == quote;
    }
    return buffer_str(&name);
}

Node *prepend(Node *parent, Node *child) {
    if (!parent->first)
        parent->last = child;
    child->next = parent->first;
    parent->first = child;
    if (child->span.start < parent->span.start)
        parent->span.start = child->span.start;
    adopt(parent, child);
    return parent;
}

Node *add_all(Node *parent, Node *first) {
    for (Node *child = first, *next = NULL; child; child = next) {
        next = child->next;
        child->next = NULL;
        add(parent, child);
    }
    return parent;
}

Node *key_list(const Builder *b, Node *keys, NodeKind kind, Span span) {
    bool is_hive_like = b->dialect == UNSKEW_HIVE || b->dialect == UNSKEW_MAXCOMPUTE;
    while (is_hive_like && !keys->first->next && keys->first->first &&
           (keys->first->kind == NODE_PARENS || keys->first->kind == NODE_ROW))
        keys = keys->first;
    return become(keys, kind, span);
}

Node *titled(Builder *b, Node *node, const Token *token) {
    Str text = str_slice(b->text, token->span);
    size_t size = 0;
    while (size < text.size && ascii_is_word(text.data[size]))
        size++;
    node->name = (Str){text.data, size ? size : text.size};
    node->holds |= token->flags & TOKEN_HOLE ? HOLDS_HOLE : 0;
    return node;
}

Node *phrase(Builder *b, NodeKind kind, const Token *token) {
    return titled(b, leaf(b, kind, token->span), token);
}

Node *build_hint(Builder *b, const Token *token) {
    Node *node = leaf(b, NODE_HINT, token->span);
    node->name = str_slice(b->text, (Span){token->span.start + 3, token->span.end - 2});
    return node;
}

/* ---- Relations ---- */

Node *table_named(Builder *b, const Token *token) {
    Node *table = named(b, NODE_TABLE, token);
    if (token->kind == T_HOLE)
        table->name = hole_table_name(b->arena, table->name);
    return table;
}

Node *qualify(Builder *b, Node *table, const Token *token) {
    enum { MOST_DOTS = 16 };
    size_t dots = 0;
    for (size_t at = 0; at < table->name.size; at++)
        dots += table->name.data[at] == '.';
    if (dots >= MOST_DOTS)
        return refuse_at(b, table->span, "this name has more than %d parts", MOST_DOTS);
    Str part = unquoted_name(b, token);
    Span whole = {table->span.start, token->span.end};
    if (whole.end - whole.start == table->name.size + 1 + part.size)
        table->name = str_slice(b->text, whole);
    else
        table->name = str_format(b->arena, "%.*s.%.*s", STR_ARG(table->name), STR_ARG(part));
    table->span = whole;
    return flagged(table, token);
}

static bool is_property(const Node *argument) {
    return argument && argument->kind == NODE_BINARY && argument->op == OP_EQUAL &&
           argument->first->kind == NODE_STRING;
}

Node *table_function(Builder *b, Span span, Node *name, Node *arguments) {
    /* Hive's `t('key'='value')` is a table with properties. */
    if (b->dialect == UNSKEW_HIVE && is_property(arguments->first))
        return add(name, become(arguments, NODE_CLAUSE, (Span){name->span.end, span.end}));
    Node *function = become(arguments, NODE_CALL, span);
    function->op = 0;
    function->name = name->name;
    function->holds |= name->holds;
    return wrap(b, NODE_TABLE_FUNCTION, span, function);
}

Node *build_join(Builder *b, const Token *token, Node *relation) {
    Node *node = flagged(add(leaf(b, NODE_JOIN, token->span), relation), token);
    node->op = token->kind == T_COMMA ? JOIN_COMMA : token->op;
    return node;
}

static bool lacks_condition(const Node *node) {
    return node->kind == NODE_JOIN && !node->first->next;
}

/* In `a JOIN b JOIN c ON x ON y`, the second condition is for a JOIN (b JOIN c ON x). Returns the
 * join that it is for, with the later ones moved into it, or NULL. */
static Node *nest_joins(Builder *b, Node *from) {
    Node *outer = NULL;
    size_t count = 0;
    for (Node *node = from->first; node; node = node->next, count++) {
        if (count > MAX_TREE_HEIGHT || b->dialect == UNSKEW_HIVE)
            return NULL;
        if (node->op == JOIN_COMMA)
            outer = NULL;
        else if (lacks_condition(node) && node->op != JOIN_CROSS && !(node->flags & FLAG_NATURAL))
            outer = node;
    }
    if (!outer)
        return NULL;
    Node *joined = wrap(b, NODE_JOINED, outer->first->span, outer->first);
    add_all(joined, outer->next);
    outer->first = outer->next = NULL;
    from->last = outer;
    return add(outer, joined);
}

Node *add_join_condition(Builder *b, Node *from, Node *condition) {
    Node *last = from->last;
    bool is_for_last =
        lacks_condition(last) && (b->dialect != UNSKEW_POSTGRES ||
                                  (last->op != JOIN_CROSS && !(last->flags & FLAG_NATURAL)));
    Node *owner = is_for_last ? last : nest_joins(b, from);
    if (!owner)
        return refuse_at(b, condition->span, "no join is left for this condition");
    owner->last = owner->first;
    adopt(from, add(owner, condition));
    from->span.end = condition->span.end;
    return from;
}

Node *lateral_alias(Builder *b, const Token *table, Node *columns) {
    return renamed(b, become(columns, NODE_ALIAS, (Span){table->span.start, columns->span.end}),
                   table);
}

/* ---- Queries ---- */

Node *as_query(Builder *b, Node *body) {
    return body->kind == NODE_QUERY ? body : wrap(b, NODE_QUERY, body->span, body);
}

Node *set_operation(Builder *b, Node *left, const Token *token, Node *right) {
    /* Hive 1.2 gives such a clause to the last branch, and others refuse it. */
    if (left->kind == NODE_QUERY && left->first->kind == NODE_SET_OPERATION)
        return refuse_at(b, left->last->span,
                         "put brackets around the query that this clause is for");
    if (left->kind == NODE_SET_OPERATION && left->op == token->op &&
        left->flags == (uint16_t)token->flags)
        return add(left, right);
    Node *node = flagged(pair(b, NODE_SET_OPERATION, left->span, left, right), token);
    node->op = token->op;
    return node;
}

/* Clauses come in this order. The others may stand anywhere. */
static int clause_rank(const Node *clause) {
    switch (clause->kind) {
    case NODE_WHERE:
    case NODE_PARTITION_BY:
        return 1;
    case NODE_GROUP_BY:
        return 2;
    case NODE_HAVING:
        return 3;
    case NODE_QUALIFY:
        return 4;
    case NODE_ORDER_BY:
        return 5;
    case NODE_CLUSTER_BY:
        return 6;
    case NODE_DISTRIBUTE_BY:
        return 7;
    case NODE_SORT_BY:
        return 8;
    case NODE_LIMIT:
    case NODE_FRAME:
        return 9;
    default:
        return 0;
    }
}

Node *add_clause(Builder *b, Node *owner, Node *clause) {
    int rank = clause_rank(clause);
    if (rank)
        NODE_EACH(earlier, owner)
            if (clause_rank(earlier) >= rank)
                return refuse_at(b, clause->span, "this clause is repeated or out of order");
    return add(owner, clause);
}

Node *add_window_part(Builder *b, Node *window, Node *part) {
    if (part->kind != NODE_CLUSTER_BY)
        return add_clause(b, window, part);
    /* CLUSTER BY also sorts. The keys have one parent, so the order has them as text. */
    Span keys = {part->first->span.start, part->span.end};
    Node *text = leaf(b, NODE_SPECIAL, keys);
    text->holds = part->holds;
    if (!add_clause(b, window, become(part, NODE_PARTITION_BY, part->span)))
        return NULL;
    return add(window, wrap(b, NODE_ORDER_BY, part->span, wrap(b, NODE_SORT_KEY, keys, text)));
}

Node *empty_select(Builder *b, Node *select) {
    if (b->dialect != UNSKEW_POSTGRES) {
        refuse_token(b, b->filter->current, &(Expected){T_NUMBER, ""}, 1);
        return NULL;
    }
    return add(select, leaf(b, NODE_SELECT_LIST, (Span){select->span.end, select->span.end}));
}

Node *build_transform(Node *arguments, Span span, Node *alias) {
    become(arguments, NODE_TRANSFORM, span);
    return alias ? add(arguments, alias) : arguments;
}

Node *sort_key(Builder *b, Span span, Node *key, const Token *direction, const Token *nulls) {
    if (direction && direction->flags & TOKEN_OTHER)
        key = build_special(b, (Span){span.start, direction->span.end}, direction, key, NULL);
    Node *node = wrap(b, NODE_SORT_KEY, span, key);
    if (direction)
        flagged(node, direction);
    return nulls ? flagged(node, nulls) : node;
}

Node *no_count(Builder *b, Span offset) {
    Node *node = leaf(b, NODE_SPECIAL, (Span){offset.start, offset.start});
    node->name = STR("ALL");
    return node;
}

Node *insert_option(Builder *b, Node *insert, const Token *token) {
    if (token->keyword == KW_IF)
        return flagged(insert, token);
    return add(insert, phrase(b, NODE_CLAUSE, token));
}

Node *hidden_query(Builder *b, const Token *hole) {
    return wrap(b, NODE_SUBQUERY, hole->span, as_query(b, table_named(b, hole)));
}
