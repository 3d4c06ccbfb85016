/* The columns of a query's result, and how each can be compared without knowing its type. */
#include "measure/verify.h"
#include "model/functions.h"
#include "rewrite/sql.h"

/* CTEs that each use the one before twice would make the search exponential. */
enum { MOST_STEPS = 500 };

/* Their last digits depend on the order of the rows. */
static bool adds_numbers(const Node *call) {
    static const char *const NAMES[] = {"sum",  "avg",      "mean",     "std",
                                        "corr", "skewness", "kurtosis", NULL};
    static const char *const FAMILIES[] = {"stddev", "var_", "variance", "covar_", "regr_"};
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (str_starts_with_nocase(call->name, str_from(FAMILIES[i])))
            return true;
    return str_is_any(call->name, NAMES);
}

/* Whether it gives a number when an operand is one. */
static bool passes_numbers(const Node *node) {
    static const char *const NAMES[] = {
        "round", "bround",   "coalesce", "nvl",  "ifnull",     "nullif", "abs", "min",
        "max",   "greatest", "least",    "sqrt", "pow",        "power",  "ln",  "log",
        "log10", "exp",      "lag",      "lead", "try_divide", NULL};
    return node->kind == NODE_CAST || node->kind == NODE_UNARY || node->kind == NODE_BINARY ||
           (node->kind == NODE_CALL && str_is_any(node->name, NAMES));
}

static Comparison stronger(Comparison a, Comparison b) {
    return a > b ? a : b;
}

static Comparison comparison_of(const Block *block, const Node *expression, int *steps);

static const Node *item_at(const Block *block, size_t position) {
    NODE_EACH(item, block->items)
        if (position-- == 0)
            return item->kind == NODE_ITEM ? item : NULL;
    return NULL;
}

/* Of the same item in every branch of a UNION. */
static Comparison branches_comparison(const Node *node, size_t position, int *steps) {
    if (node->kind == NODE_SELECT) {
        const Node *item = item_at(block_of(node), position);
        return item ? comparison_of(block_of(node), item->first, steps) : COMPARE_VALUE;
    }
    Comparison comparison = COMPARE_VALUE;
    if (node->kind == NODE_QUERY || node->kind == NODE_SUBQUERY || node->kind == NODE_SET_OPERATION)
        NODE_EACH(child, node)
            comparison = stronger(comparison, branches_comparison(child, position, steps));
    return comparison;
}

static Comparison column_comparison(const Block *block, const Node *column, int *steps) {
    Definition definition = column_definition(block, column);
    if (definition.block)
        return comparison_of(definition.block, definition.expression, steps);
    ColumnRef ref = block_resolve(block, column);
    const Node *query = ref.source && !ref.source->renames ? ref.source->query : NULL;
    const Block *first = query ? query_first_block(query) : NULL;
    if (!first || !has_plain_positions(first))
        return COMPARE_VALUE;
    size_t position = 0;
    NODE_EACH(item, first->items) {
        if (str_equal_nocase(item_name(item), ref.name))
            return branches_comparison(query, position, steps);
        position++;
    }
    return COMPARE_VALUE;
}

static Comparison comparison_of(const Block *block, const Node *expression, int *steps) {
    const Node *node = node_unwrap(expression);
    if (++*steps > MOST_STEPS)
        return COMPARE_VALUE;
    if (node_is_name(node))
        return column_comparison(block, node, steps);
    if (node->kind == NODE_CALL && adds_numbers(node))
        return COMPARE_NUMBER;
    if (is_call_of(node, "count") || node->kind == NODE_NULL)
        return COMPARE_TEXT;
    NodeList operands = {0};
    if (!expression_branches(block->model->arena, node, &operands) && passes_numbers(node))
        NODE_EACH(operand, node)
            LIST_ADD(block->model->arena, &operands, operand);
    Comparison comparison = COMPARE_VALUE;
    LIST_EACH(operand, operands)
        if (node_unwrap(*operand)->kind != NODE_NULL)
            comparison = stronger(comparison, comparison_of(block, *operand, steps));
    return comparison;
}

static bool is_exact(Type type) {
    return type_is_integer(type) || type.kind == TYPE_DECIMAL || type_is_text(type);
}

/* Hive reads a subquery's columns by name only, so each needs one of its own. */
static Str name_item(Changes *changes, const Node *item, size_t position, Map *taken) {
    Arena *arena = &changes->walk->arena;
    Str name = item_name(item);
    if (!name.size || map_get(taken, name)) {
        name = str_format(arena, "unskew_column_%zu", position + 1);
        change(changes, (Span){item->first->span.end, item->span.end},
               str_format(arena, " AS %s", name.data));
    }
    map_put(arena, taken, name, taken);
    return name;
}

static void add_column(Arena *arena, ResultColumns *columns, const Script *script, Str name,
                       Str hive_name, Comparison comparison) {
    Str sql = script_is_hive_like(script)
                  ? str_copy(arena, quote_name(arena, script->dialect, hive_name))
                  : str_format(arena, "column_%zu", columns->count + 1);
    LIST_ADD(arena, columns, (ResultColumn){str_copy(arena, name), sql, comparison});
}

static ResultColumns item_columns(Changes *changes, Arena *arena, const Node *query) {
    const Script *script = &changes->walk->script;
    const Block *block = query_first_block(query);
    ResultColumns columns = {0};
    Map taken = {0};
    NODE_EACH(item, block->items) {
        int steps = 0;
        size_t position = columns.count;
        Comparison comparison = query_block(query) ? comparison_of(block, item->first, &steps)
                                                   : branches_comparison(query, position, &steps);
        if (comparison == COMPARE_NUMBER && is_exact(query_column_facts(query, position).type))
            comparison = COMPARE_TEXT;
        Str name =
            script_is_hive_like(script) ? name_item(changes, item, position, &taken) : STR("");
        add_column(arena, &columns, script, item_name(item), name, comparison);
    }
    return columns;
}

/* Of a select list with stars, where every column's name is known. */
static ResultColumns starred_columns(Changes *changes, Arena *arena, const Node *query) {
    const Script *script = &changes->walk->script;
    const Block *block = query_first_block(query);
    ResultColumns columns = {0};
    StrList names = {0};
    Map taken = {0};
    if (!query_columns(query, &names))
        return columns;
    LIST_EACH(name, names) {
        if (map_get(&taken, *name) && script_is_hive_like(script))
            return (ResultColumns){0};
        map_put(&changes->walk->arena, &taken, *name, &taken);
        const Node *item = block_item(block, *name);
        Node column = {.kind = NODE_COLUMN, .name = *name};
        int steps = 0;
        add_column(arena, &columns, script, *name, *name,
                   comparison_of(block, item ? item->first : &column, &steps));
    }
    return columns;
}

ResultColumns result_columns(Changes *changes, Arena *arena, const Node *query) {
    const Block *block = query_first_block(query);
    if (!block)
        return (ResultColumns){0};
    return has_plain_positions(block) ? item_columns(changes, arena, query)
                                      : starred_columns(changes, arena, query);
}
