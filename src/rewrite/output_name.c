#include "rewrite/output_name.h"

#include "base/buffer.h"
#include "model/functions.h"

bool output_names_are_seen(const Block *block) {
    const Node *node = block->select;
    for (;; node = node->parent) {
        const Node *parent = node->parent;
        if (!parent)
            return true;
        if (parent->kind == NODE_SET_OPERATION && parent->first != node)
            return false;
        if (parent->kind != NODE_QUERY && parent->kind != NODE_SUBQUERY &&
            parent->kind != NODE_SET_OPERATION)
            break;
    }
    const Node *owner = node->parent;
    const Node *alias = node_child(owner, NODE_ALIAS);
    bool renames = node_child(owner, NODE_NAMES) || (alias && alias->first);
    switch (owner->kind) {
    case NODE_INSERT:
        return node_child(owner, NODE_DIRECTORY);
    case NODE_DERIVED:
    case NODE_CTE:
    case NODE_CREATE_VIEW:
        return !renames || block->model->script->dialect == UNSKEW_POSTGRES;
    case NODE_EXISTS:
    case NODE_IN:
    case NODE_BINARY:
        return false;
    default:
        /* PostgreSQL names a scalar subquery after its column. */
        return node->kind != NODE_SUBQUERY || block->model->script->dialect == UNSKEW_POSTGRES;
    }
}

static void add_lower(Buffer *out, Str text) {
    for (size_t i = 0; i < text.size; i++)
        buffer_add_byte(out, ascii_lower(text.data[i]));
}

static bool spark_name(const Block *block, const Node *expression, Buffer *out);

static bool spark_call_name(const Block *block, const Node *call, Buffer *out) {
    /* These print as they are written. Many others print their default arguments too. */
    static const char *const PLAIN[] = {
        "count",        "sum",         "avg",        "min",         "max",     "upper",
        "lower",        "abs",         "coalesce",   "concat",      "length",  "year",
        "month",        "size",        "stddev_pop", "stddev_samp", "var_pop", "var_samp",
        "collect_list", "collect_set", "grouping",   NULL};
    size_t count = node_child_count(call);
    bool has_all_arguments =
        (is_call_of(call, "round") && count == 2) ||
        ((is_call_of(call, "substr") || is_call_of(call, "substring")) && count == 3);
    if (!str_is_any(call->name, PLAIN) && !has_all_arguments)
        return false;
    add_lower(out, call->name);
    buffer_add_text(out, call->flags & FLAG_DISTINCT ? "(DISTINCT " : "(");
    NODE_EACH(argument, call) {
        if (argument->kind == NODE_STAR && !argument->name.size)
            buffer_add_byte(out, '1');
        else if (!spark_name(block, argument, out))
            return false;
        buffer_add_text(out, argument->next ? ", " : "");
    }
    buffer_add_byte(out, ')');
    return true;
}

/* Spark names an item after its expression. Before 3.2 the name showed implicit casts. */
static bool spark_name(const Block *block, const Node *expression, Buffer *out) {
    const Node *node = node_unwrap(expression);
    int64_t number;
    if (block_resolve(block, node).is_column) {
        buffer_add(out, node->name);
        return !(node->holds & HOLDS_HOLE);
    }
    if (node->kind == NODE_NUMBER && str_to_int(node->name, &number)) {
        buffer_format(out, "%lld", (long long)number);
        return true;
    }
    if (node->kind == NODE_CALL)
        return spark_call_name(block, node, out);
    if (node->kind != NODE_BINARY || node->op < OP_PLUS || node->op > OP_MODULO ||
        node->name.size != 1 || script_engine_before(block->model->script, 3, 2))
        return false;
    buffer_add_byte(out, '(');
    bool is_known = spark_name(block, node->first, out);
    buffer_format(out, " %c ", node->name.data[0]);
    is_known = is_known && spark_name(block, node->first->next, out);
    buffer_add_byte(out, ')');
    return is_known;
}

/* PostgreSQL takes the name of the column or function, through casts and a CASE's ELSE. */
static bool postgres_name(const Writer *writer, const Node *expression, Sql *name) {
    const Node *node = node_unwrap(expression);
    const Node *otherwise = node->kind == NODE_CASE ? node_child(node, NODE_ELSE) : NULL;
    if (node->kind == NODE_CAST || otherwise)
        return postgres_name(writer, otherwise ? otherwise->first : node->first, name);
    if (node_is_name(node)) {
        *name = sql_name_of(writer, node);
        return true;
    }
    if (node->kind != NODE_CALL || str_is(node->name, "trim") ||
        str_leading_word(node->name).size < node->name.size)
        return false;
    Buffer folded = {.arena = writer->arena};
    add_lower(&folded, node->name);
    *name = sql_name(writer, buffer_str(&folded));
    return true;
}

static bool made_up_name(const Writer *writer, const Block *block, const Node *expression,
                         bool becomes_column, Sql *alias) {
    if (writer->dialect == UNSKEW_POSTGRES) {
        NodeKind kind = expression->kind;
        bool is_operation =
            kind == NODE_BINARY || kind == NODE_UNARY || (kind >= NODE_AND && kind <= NODE_BETWEEN);
        if (is_operation && becomes_column)
            *alias = sql_name(writer, STR("?column?"));
        if (is_operation || postgres_name(writer, expression, alias))
            return true;
        /* A key under a CAST or in an ELSE may become a column, whose name would then show. */
        if (kind == NODE_CASE)
            *alias = sql_name(writer, STR("case"));
        return kind == NODE_CASE;
    }
    const Node *inside = expression;
    while (inside->kind == NODE_CAST && !inside->name.size)
        inside = node_unwrap(inside->first);
    Buffer name = {.arena = writer->arena};
    if (!spark_name(block, block_resolve(block, inside).is_column ? inside : expression, &name))
        return false;
    *alias = sql_name(writer, buffer_str(&name));
    return true;
}

const char *output_name(const Writer *writer, const Block *block, const Node *item, size_t position,
                        bool becomes_column, Sql *alias) {
    const Script *script = block->model->script;
    const Node *expression = node_unwrap(item->first);
    *alias = (Sql){STR("")};
    if (item_name(item).size) {
        /* Hive 2 numbers a repeated name, unless it is an alias. */
        if (script_is_hive_like(script) && block_item(block, item_name(item)) != item &&
            output_names_are_seen(block))
            return str_format(writer->arena, "two columns are named `%.*s`; give one an alias",
                              STR_ARG(item_name(item)))
                .data;
        bool is_set_id = script->dialect == UNSKEW_SPARK && str_is(item_name(item), "grouping__id");
        *alias =
            is_set_id ? sql_name(writer, STR("grouping__id")) : sql_name_of(writer, expression);
        return NULL;
    }
    if (!output_names_are_seen(block))
        return NULL;
    bool is_known;
    if (script_is_hive_like(script)) {
        is_known = !script_flag(script, "hive.autogen.columnalias.prefix.includefuncname", false) &&
                   !script_setting(script, "hive.autogen.columnalias.prefix.label").data;
        if (becomes_column)
            *alias = sql_name(writer, str_format(writer->arena, "_c%zu", position));
    } else {
        is_known = made_up_name(writer, block, expression, becomes_column, alias);
    }
    if (is_known)
        return NULL;
    return str_format(writer->arena,
                      "the engine names a column after `%s`, which would change; give it an alias",
                      node_excerpt(block->model, expression))
        .data;
}
