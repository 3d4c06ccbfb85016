/* Which values are hot in a table, and which of them survive a block's filters. */
#include "model/lineage.h"

enum {
    MOST_HOT_VALUES = 32,
    MOST_ORIGIN_VISITS = 256, /* scripts may copy columns in a circle */
};

bool top_value_equal(TopValue a, TopValue b) {
    return a.is_null == b.is_null && (a.is_null || str_equal(a.text, b.text));
}

/* A declared value has no share, and goes after the measured ones. */
static void add_hot(Arena *arena, HotValues *values, HotValue hot) {
    LIST_EACH(known, *values)
        if (top_value_equal(known->value, hot.value))
            return;
    if (values->count < MOST_HOT_VALUES)
        LIST_ADD(arena, values, hot);
    else if (hot.share <= values->items[values->count - 1].share)
        return;
    size_t at = values->count - 1;
    for (; at > 0 && values->items[at - 1].share < hot.share; at--)
        values->items[at] = values->items[at - 1];
    values->items[at] = hot;
}

HotValues hot_values_merge(Arena *arena, HotValues a, HotValues b) {
    if (!a.count || !b.count)
        return a.count ? a : b;
    HotValues merged = {0};
    LIST_EACH(hot, a)
        add_hot(arena, &merged, *hot);
    LIST_EACH(hot, b)
        add_hot(arena, &merged, *hot);
    return merged;
}

/* A value is hot when it alone adds half an even share to a reducer, and is no small input. */
static void consider(const Model *model, const Table *table, const Column *column, TopValue value,
                     HotValues *values) {
    HotValue hot = {.value = value, .origin = {table->name, column->name}};
    hot.table_rows = table->rows > 0 ? table->rows : 0;
    if (value.rows != COUNT_UNKNOWN && table->rows > 0) {
        hot.share = value.rows < table->rows ? (double)value.rows / (double)table->rows : 1;
        if (table->rows < SMALL_INPUT_ROWS || value.rows < SMALL_INPUT_ROWS / 10 ||
            hot.share * reducer_count(model->script, table->bytes) < 0.5)
            return;
    } else if (value.rows != COUNT_UNKNOWN && value.rows < SMALL_INPUT_ROWS) {
        return;
    }
    add_hot(model->arena, values, hot);
}

static bool is_dropped(const Column *column, TopValue value) {
    LIST_EACH(dropped, column->dropped)
        if (top_value_equal(*dropped, value))
            return true;
    return false;
}

static HotValues follow(const Model *model, ColumnOrigin name, int *visits) {
    HotValues values = {0};
    if (++*visits > MOST_ORIGIN_VISITS)
        return values;
    KnownTable known = script_table(model->script, name.table);
    const Table *tables[] = {known.shared, known.own, known.declared};
    bool is_measured = false;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const Column *column = table_column(tables[i], name.column);
        if (!column)
            continue;
        if (column->nulls > 0)
            consider(model, tables[i], column, (TopValue){.is_null = true, .rows = column->nulls},
                     &values);
        LIST_EACH(top, column->top) {
            consider(model, tables[i], column, *top, &values);
            if (top->is_also_declared)
                consider(model, tables[i], column,
                         (TopValue){top->text, top->is_null, .rows = COUNT_UNKNOWN}, &values);
        }
        is_measured |= column->distinct != COUNT_UNKNOWN;
        for (size_t j = 0; !is_measured && j < column->origins.count; j++) {
            HotValues inherited = follow(model, column->origins.items[j], visits);
            LIST_EACH(hot, inherited)
                if (!is_dropped(column, hot->value))
                    add_hot(model->arena, &values, *hot);
        }
    }
    return values;
}

HotValues table_hot_values(const Model *model, Str table_name, Str column) {
    int visits = 0;
    return script_has_evidence(model->script)
               ? follow(model, (ColumnOrigin){table_name, column}, &visits)
               : (HotValues){0};
}

/* ---- Filters ---- */

/* A term of a condition with a column as one of its operands. */
typedef struct Filter {
    const Node *term, *column;
    bool is_join;
    struct Filter *next;
} Filter;

static void index_filters(const Block *block, const Node *clause, bool is_join) {
    Arena *arena = block->model->arena;
    NodeList terms = {0};
    clause_terms(arena, clause, &terms);
    LIST_EACH(term, terms) {
        NodeKind kind = (*term)->kind;
        if (kind != NODE_BINARY && kind != NODE_IS && kind != NODE_IN && kind != NODE_BETWEEN)
            continue;
        NODE_EACH(operand, *term) {
            const Node *column = node_unwrap(operand);
            if (node_is_name(column)) {
                Filter *filter = NEW(arena, Filter);
                bool joins_tables = kind == NODE_BINARY && (*term)->first->holds & HOLDS_COLUMN &&
                                    (*term)->first->next->holds & HOLDS_COLUMN;
                Map *filters =
                    joins_tables ? &block->lineage->comparisons : &block->lineage->filters;
                *filter = (Filter){*term, column, is_join || joins_tables,
                                   map_get(filters, column->name)};
                map_put(arena, filters, column->name, filter);
            }
            if (kind != NODE_BINARY)
                break;
        }
    }
}

static const Lineage *indexed_filters(const Block *block) {
    Lineage *lineage = block_lineage(block);
    if (!lineage->has_filters) {
        lineage->has_filters = true;
        index_filters(block, block->where, false);
        LIST_EACH(source, block->sources)
            if (source->join && (source->join->op == JOIN_INNER || source->join->op == JOIN_SEMI))
                index_filters(block, node_child(source->join, NODE_ON), true);
    }
    return lineage;
}

/* Whether the term's other operands name the value. Variables in strings could name anything. */
static Answer lists_value(const Block *block, const Filter *filter, Str value) {
    Answer answer = ANSWER_NO;
    NODE_EACH(operand, filter->term) {
        Str literal;
        if (node_unwrap(operand) == filter->column)
            continue;
        bool is_literal = expression_literal(block, operand, &literal);
        if (is_literal && str_equal(literal, value))
            return ANSWER_YES;
        if (!is_literal || str_has(literal, '$') || str_has(literal, '{') || str_has(literal, '%'))
            answer = ANSWER_UNKNOWN;
    }
    return answer;
}

static bool rejects(const Block *block, const Filter *filter, TopValue value) {
    const Node *term = filter->term;
    bool negated = term->flags & FLAG_NEGATED;
    if (term->kind == NODE_IS)
        return str_is(term->name, "null") && value.is_null == negated;
    if (value.is_null)
        return term->kind != NODE_BINARY || term->op != OP_NULL_SAFE_EQUAL;
    bool is_binary = term->kind == NODE_BINARY;
    if ((is_binary && term->op == OP_EQUAL) || (term->kind == NODE_IN && !negated))
        return lists_value(block, filter, value.text) == ANSWER_NO;
    bool is_strict = term->op == OP_NOT_EQUAL || term->op == OP_LESS || term->op == OP_GREATER;
    return ((is_binary && is_strict) || term->kind == NODE_IN) &&
           lists_value(block, filter, value.text) == ANSWER_YES;
}

static bool passes(const Block *block, const Map *filters, const Node *column, bool after_joins,
                   TopValue value) {
    for (const Filter *filter = map_get(filters, column->name); filter; filter = filter->next)
        if ((after_joins || !filter->is_join) && rejects(block, filter, value) &&
            expression_equal(block, filter->column, column))
            return false;
    return true;
}

static bool survives(const Block *block, const Node *column, bool after_joins, TopValue value) {
    const Lineage *lineage = indexed_filters(block);
    return passes(block, &lineage->filters, column, after_joins, value) &&
           (!after_joins || !value.is_null ||
            passes(block, &lineage->comparisons, column, true, value));
}

void facts_filter(const Block *block, const Node *column, bool after_joins, Facts *facts) {
    HotValues kept = {0};
    LIST_EACH(hot, facts->hot)
        if (survives(block, column, after_joins, hot->value))
            LIST_ADD(block->model->arena, &kept, *hot);
    facts->hot = kept;
    facts->is_padded =
        facts->is_padded && survives(block, column, after_joins, (TopValue){.is_null = true});
}
