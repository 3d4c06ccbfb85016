#include "model/salts.h"

#include "model/functions.h"
#include "model/lineage.h"

/* Columns may be defined through each other many times over, so a search takes only so many. */
enum { MAX_DEFINITIONS_FOLLOWED = 256 };

typedef struct {
    int steps;
    bool needs_no_columns;
    bool is_random, is_hashed, is_cut, cuts_an_id;
    LIST(ColumnRef) columns; /* that no subquery defines */
} Makeup;

static bool is_hash_call(const Node *node) {
    static const char *const names[] = {"hash", "murmur_hash", "xxhash64", "crc32",    "md5",
                                        "sha",  "sha1",        "sha2",     "hashtext", NULL};
    return node->kind == NODE_CALL && str_is_any(node->name, names);
}

static bool is_modulo(const Node *node) {
    return (node->kind == NODE_BINARY && node->op == OP_MODULO) || is_call_of(node, "pmod") ||
           is_call_of(node, "mod");
}

static bool is_cut(const Node *node) {
    static const char *const names[] = {"substr", "substring", "left", "right", NULL};
    return is_modulo(node) || (node->kind == NODE_CALL && str_is_any(node->name, names)) ||
           (node->kind == NODE_BINARY && str_is(node->name, "&"));
}

/* The remainder of an id is a salt; that of a time or an amount is a business column. */
static bool is_id(const Node *node) {
    while (node->first &&
           (node->kind == NODE_PARENS || node->kind == NODE_CAST || is_call_of(node, "abs")))
        node = node->first;
    return node_is_name(node) && str_ends_with_nocase(node->name, STR("id"));
}

/* The test of an IF or a WHEN, which picks a value but is no part of it. */
static bool is_branch_test(const Node *node) {
    const Node *parent = node->parent;
    return parent->first == node && (parent->kind == NODE_WHEN || is_call_of(parent, "if"));
}

static void add_makeup(const Block *block, const Node *root, Makeup *makeup);

/* Each of a chain of CTEs asks about its keys, so one that is no salt is followed only once. */
static void add_definition(Definition definition, Makeup *makeup) {
    const Node *item = definition.expression->parent;
    Output *output = map_get(&block_lineage(definition.block)->outputs_by_name, item_name(item));
    bool remembers = makeup->needs_no_columns && output && output->item == item;
    if (remembers && output->is_saltless)
        return;
    add_makeup(definition.block, definition.expression, makeup);
    if (remembers)
        output->is_saltless = makeup->steps <= MAX_DEFINITIONS_FOLLOWED && !makeup->is_random &&
                              !makeup->is_hashed && !makeup->is_cut;
}

static void add_makeup(const Block *block, const Node *root, Makeup *makeup) {
    for (const Node *node = root; node;) {
        ColumnRef column = node_is_name(node) ? block_resolve(block, node) : (ColumnRef){0};
        if (column.is_column) {
            Definition definition = column_definition(block, node);
            if (definition.block && ++makeup->steps <= MAX_DEFINITIONS_FOLLOWED)
                add_definition(definition, makeup);
            else
                LIST_ADD(block->model->arena, &makeup->columns, column);
        }
        bool is_passed_over =
            node->kind == NODE_SUBQUERY || node->kind == NODE_WINDOW || is_branch_test(node);
        if (column.is_column || is_passed_over) {
            node = node_skip(root, node);
            continue;
        }
        makeup->is_random |= node->kind == NODE_CALL && expression_random_call(node) == node;
        makeup->is_hashed |= is_hash_call(node);
        makeup->is_cut |= is_cut(node);
        makeup->cuts_an_id |= is_modulo(node) && node->first && is_id(node->first);
        node = node_step(root, node);
    }
}

SaltKind expression_salt(const Block *block, const Node *key) {
    Makeup makeup = {.needs_no_columns = true};
    add_makeup(block, key, &makeup);
    if (makeup.is_random)
        return SALT_RANDOM;
    return (makeup.is_hashed && makeup.is_cut) || makeup.cuts_an_id ? SALT_HASHED : SALT_NONE;
}

static bool has_column(const Makeup *makeup, const ColumnRef *wanted) {
    LIST_EACH(column, makeup->columns)
        if (str_equal_nocase(column->name, wanted->name) &&
            (column->source == wanted->source || !column->source || !wanted->source))
            return true;
    return false;
}

bool salt_follows(const Block *block, const Node *salt, NodeList values) {
    Makeup of_salt = {0}, of_values = {0};
    add_makeup(block, salt, &of_salt);
    LIST_EACH(value, values)
        add_makeup(block, *value, &of_values);
    LIST_EACH(column, of_salt.columns)
        if (!has_column(&of_values, column))
            return false;
    return !of_salt.is_random;
}
