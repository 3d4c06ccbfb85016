/* Questions about one expression. */
#include "model/functions.h"
#include "model/model.h"

/* PostgreSQL folds a bare name to lower case and keeps a quoted one as it is. */
static int folded_letter(const Node *node, size_t index) {
    return node->flags & FLAG_QUOTED ? node->name.data[index] : ascii_lower(node->name.data[index]);
}

static bool names_equal(const Block *block, const Node *a, const Node *b) {
    const Script *script = block->model->script;
    if (!str_equal_nocase(a->name, b->name))
        return false;
    if (script->dialect == UNSKEW_SPARK && script_flag(script, "spark.sql.caseSensitive", false))
        return str_equal(a->name, b->name);
    for (size_t i = 0; script->dialect == UNSKEW_POSTGRES && i < a->name.size; i++) {
        if (folded_letter(a, i) != folded_letter(b, i))
            return false;
    }
    return true;
}

static bool references_equal(const Block *block, const Node *a, const Node *b) {
    if (!names_equal(block, a, b))
        return false;
    if (a->kind == NODE_COLUMN &&
        b->kind == NODE_COLUMN) /* unless just one is a lambda's parameter */
        return block->model->script->dialect != UNSKEW_SPARK ||
               block_resolve(block, a).is_column == block_resolve(block, b).is_column;
    ColumnRef left = block_resolve(block, a);
    ColumnRef right = block_resolve(block, b);
    if (left.is_column != right.is_column || left.is_outer != right.is_outer)
        return false;
    if (left.source && right.source)
        return left.source == right.source;
    if (a->kind == NODE_FIELD && b->kind == NODE_FIELD)
        return expression_equal(block, a->first, b->first);
    /* Where t.c exists, a bare c is that column or an error, unless USING has merged it. */
    const Source *qualified = left.source ? left.source : right.source;
    return left.is_column && qualified && !block->has_using && !source_only_filters(qualified);
}

bool expression_equal(const Block *block, const Node *a, const Node *b) {
    a = node_unwrap(a);
    b = node_unwrap(b);
    if (a == b)
        return true;
    if (node_is_name(a) && node_is_name(b))
        return references_equal(block, a, b);
    if (a->kind != b->kind || a->op != b->op || a->flags != b->flags)
        return false;
    const Model *model = block->model;
    switch (a->kind) {
    case NODE_STRING:
    case NODE_HOLE:
    case NODE_SUBQUERY:
        return str_equal(node_text(model, a), node_text(model, b));
    case NODE_SPECIAL:
    case NODE_TYPE:
        if (syntax_fingerprint(0, model->script->dialect, model->statement->text, a->span) !=
            syntax_fingerprint(0, model->script->dialect, model->statement->text, b->span))
            return false;
        /* The fingerprint ignores letter case, which matters inside a string. */
        if (str_has(node_text(model, a), '\'') && !a->first)
            return str_equal(node_text(model, a), node_text(model, b));
        break;
    default: {
        bool op_says_all = a->kind == NODE_BINARY && a->op != OP_OTHER && a->op != OP_LIKE;
        if (!op_says_all && !str_equal_nocase(a->name, b->name))
            return false;
    }
    }
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!expression_equal(block, a, b))
            return false;
    return !a && !b;
}

bool expression_is_among(const Block *block, const Node *expression, NodeList list) {
    LIST_EACH(each, list)
        if (expression_equal(block, *each, expression))
            return true;
    return false;
}

uint64_t expression_hash(const Node *expression) {
    const Node *node = node_unwrap(expression);
    if (node_is_name(node))
        return str_quick_hash_nocase(HASH_SEED, node->name);
    uint64_t hash = HASH_SEED + node->kind * 256U + node->op;
    if (node->kind == NODE_SUBQUERY)
        return hash;
    if (node->kind != NODE_BINARY && node->kind != NODE_TYPE)
        hash = str_quick_hash_nocase(hash, node->name);
    NODE_EACH(child, node)
        hash = (hash ^ (hash >> 29) ^ expression_hash(child)) * UINT64_C(0x100000001b3);
    return hash;
}

bool expression_is_constant(const Block *block, const Node *expression) {
    if (expression->holds & (HOLDS_COLUMN | HOLDS_QUERY | HOLDS_WINDOW))
        return false;
    for (const Node *node = expression; node; node = node_step(expression, node)) {
        if (node->kind == NODE_STAR)
            return false;
        if (node->kind == NODE_CALL &&
            (builtin_kind(block->model->script, node->name) != FUNCTION_SCALAR ||
             function_is_random(node->name) || str_is(node->name, "input_file_name") ||
             str_is(node->name, "reflect") || str_is(node->name, "java_method") ||
             str_is(node->name, "grouping_id")))
            return false;
    }
    return true;
}

const Node *expression_random_call(const Node *expression) {
    for (const Node *node = expression; node;) {
        if (node->kind == NODE_CALL && function_is_random(node->name))
            return node;
        node = node->holds & HOLDS_CALL ? node_step(expression, node) : node_skip(expression, node);
    }
    return NULL;
}

static void add_terms(Arena *arena, const Node *condition, NodeList *terms) {
    condition = node_unwrap(condition);
    if (condition->kind != NODE_AND) {
        LIST_ADD(arena, terms, condition);
        return;
    }
    NODE_EACH(term, condition)
        add_terms(arena, term, terms);
}

void clause_terms(Arena *arena, const Node *clause, NodeList *terms) {
    if (clause && clause->first)
        add_terms(arena, clause->first, terms);
}

void expression_columns(const Block *block, const Node *expression, NodeList *columns) {
    for (const Node *node = expression; node;) {
        bool is_column = node_is_name(node) && block_resolve(block, node).is_column;
        if (is_column)
            LIST_ADD(block->model->arena, columns, node);
        bool enter = !is_column && node->holds & HOLDS_COLUMN && node->kind != NODE_SUBQUERY;
        node = enter ? node_step(expression, node) : node_skip(expression, node);
    }
}

bool expression_reads(const Block *block, const Node *expression, Str name) {
    NodeList columns = {0};
    expression_columns(block, expression, &columns);
    LIST_EACH(column, columns)
        if (str_equal_nocase((*column)->name, name))
            return true;
    return false;
}

bool expression_literal(const Block *block, const Node *expression, Str *value) {
    const Model *model = block->model;
    const Node *node = node_unwrap(expression);
    if (node->kind == NODE_UNARY && node->op == OP_MINUS && node->first->kind == NODE_NUMBER &&
        expression_literal(block, node->first, value)) {
        *value = str_format(model->arena, "-%.*s", STR_ARG(*value));
    } else if (node->kind == NODE_STRING) {
        *value = syntax_string_value(model->arena, model->script->dialect, node);
    } else if (node->kind == NODE_BOOLEAN) {
        *value = str_is(node->name, "true") ? STR("true") : STR("false");
    } else if (node->kind == NODE_NUMBER) {
        *value = node->name;
        while (value->size > 1 && !ascii_is_digit(value->data[value->size - 1]))
            value->size--; /* a type's suffix, as in 10L */
    } else {
        return false;
    }
    return true;
}

NodeList call_arguments(Arena *arena, const Node *call) {
    NodeList arguments = {0};
    NODE_EACH(child, call)
        if (child->kind != NODE_ORDER_BY && child->kind != NODE_FILTER &&
            child->kind != NODE_WINDOW)
            LIST_ADD(arena, &arguments, child);
    return arguments;
}

bool expression_branches(Arena *arena, const Node *expression, NodeList *branches) {
    const Node *node = node_unwrap(expression);
    if (is_call_of(node, "if") && node_child_count(node) == 3) {
        LIST_ADD(arena, branches, node->first->next);
        LIST_ADD(arena, branches, node->first->next->next);
        return true;
    }
    if (node->kind != NODE_CASE)
        return false;
    NODE_EACH(arm, node)
        if (arm->kind == NODE_WHEN || arm->kind == NODE_ELSE)
            LIST_ADD(arena, branches, arm->kind == NODE_WHEN ? arm->first->next : arm->first);
    return true;
}
