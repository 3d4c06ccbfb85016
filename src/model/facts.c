/* Follows a value through aliases, subqueries and CTEs to the tables it comes from. */
#include "model/functions.h"
#include "model/lineage.h"
#include "model/typing.h"

enum { MOST_BASES = 64 };

static Facts facts_of(const Block *block, const Node *expression, bool after_joins);

static void collapse(Facts *facts) {
    *facts = (Facts){.type = facts->type,
                     .bases = facts->bases,
                     .is_collapsed = true,
                     .distinct = facts->distinct};
}

static Facts table_facts(const Block *block, const Source *source, Str name) {
    const Model *model = block->model;
    Facts facts = {.hot = table_hot_values(model, source->node->name, name)};
    const Column *defined = table_column(known_definition(source->table), name);
    const Column *measured = table_column(source->table.shared, name);
    if (defined && !model->has_unread_branch)
        facts.type = type_parse(model->script->dialect, defined->type);
    if (measured && measured->distinct > 0)
        facts.distinct = measured->distinct;
    LIST_ADD(model->arena, &facts.bases, (BaseColumn){block, source, name});
    return facts;
}

static void unite(Arena *arena, Facts *all, Facts more) {
    Facts united = {
        .type = type_common(all->type, more.type),
        .hot = hot_values_merge(arena, all->hot, more.hot),
        .is_collapsed = all->is_collapsed && more.is_collapsed,
        .distinct = all->distinct > more.distinct ? all->distinct : more.distinct,
        .placeholder = all->placeholder ? all->placeholder : more.placeholder,
        .is_padded = all->is_padded || more.is_padded,
        .bases = all->bases,
    };
    LIST_EACH(base, more.bases)
        if (united.bases.count < MOST_BASES)
            LIST_ADD(arena, &united.bases, *base);
    *all = united;
}

/* A query's column: by position where no star makes that uncertain, and otherwise by name. */
typedef struct {
    size_t position;
    Str name;
} Selector;

#define NO_POSITION SIZE_MAX

bool has_plain_positions(const Block *block) {
    return !block_lineage(block)->stars.count && !block_lineage(block)->hides_outputs;
}

static Facts star_facts(const Block *block, Str name) {
    Arena *arena = block->model->arena;
    Facts *facts = map_get(&block->lineage->star_facts, name);
    if (facts)
        return *facts;
    facts = NEW(arena, Facts);
    map_put(arena, &block->lineage->star_facts, name, facts);
    const Source *source = star_source(block, name);
    if (source) {
        *facts = source_column_facts(block, source, name);
        facts->is_padded |= source->is_null_supplying;
        facts_filter(block, &(Node){.kind = NODE_COLUMN, .name = name}, true, facts);
    }
    return *facts;
}

static Facts block_output_facts(const Block *block, Selector selector) {
    Lineage *lineage = block_lineage(block);
    Output *output = NULL;
    if (selector.position == NO_POSITION || !has_plain_positions(block))
        output = map_get(&lineage->outputs_by_name, selector.name);
    else if (selector.position < lineage->outputs.count)
        output = &lineage->outputs.items[selector.position];

    Facts facts = {0};
    if (!lineage_descend(block->model))
        return facts;
    if (output && !output->facts) {
        Facts *found = NEW(block->model->arena, Facts);
        output->facts = found;
        *found = facts_of(block, output->item->first, true);
    }
    if (output)
        facts = *output->facts;
    else if (lineage->stars.count && selector.name.size)
        facts = star_facts(block, selector.name);
    if (output && output->has_namesake)
        facts.type = (Type){.kind = TYPE_UNKNOWN};
    block->model->depth--;
    if (block_collapses(block))
        collapse(&facts);
    return facts;
}

static Facts output_facts(const Node *query, Selector selector) {
    const Node *body = query_body(query);
    const Block *first = query_first_block(body);
    if (!first)
        return (Facts){0};
    if (body->kind == NODE_SELECT)
        return block_output_facts(first, selector);

    const Output *named = map_get(&block_lineage(first)->outputs_by_name, selector.name);
    if (named && selector.position == NO_POSITION && has_plain_positions(first))
        selector.position = named->position;
    Facts all = {.type.kind = TYPE_NULL, .is_collapsed = true};
    NODE_EACH(branch, body) {
        unite(first->model->arena, &all, output_facts(branch, selector));
        /* A name is only a guess at which column of another branch lines up. */
        const Block *block = query_first_block(branch);
        if (selector.position == NO_POSITION || !block || !has_plain_positions(block))
            all.type = (Type){.kind = TYPE_UNKNOWN};
    }
    if (body->op != SET_UNION || body->flags & FLAG_DISTINCT)
        collapse(&all);
    return all;
}

Facts query_column_facts(const Node *query, size_t position) {
    return output_facts(query, (Selector){.position = position});
}

Facts query_named_facts(const Node *query, Str name) {
    return output_facts(query, (Selector){NO_POSITION, name});
}

Facts source_column_facts(const Block *block, const Source *source, Str name) {
    Facts facts = {0};
    size_t position;
    if (source->kind == SOURCE_TABLE && !source->renames)
        facts = table_facts(block, source, name);
    else if (source->kind == SOURCE_QUERY && !source->renames)
        facts = query_named_facts(source->query, name);
    else if (source->kind == SOURCE_QUERY && renamed_position(source, name, &position))
        facts = query_column_facts(source->query, position);
    if (source->kind == SOURCE_QUERY && source_volume(block, source).is_collapsed)
        collapse(&facts);
    return facts;
}

static Facts column_facts(const Block *block, const Node *column, bool after_joins) {
    ColumnRef ref = block_resolve(block, column);
    if (!ref.source || ref.is_outer)
        return (Facts){0};
    Facts facts = source_column_facts(block, ref.source, ref.name);
    facts.is_padded |= after_joins && ref.source->is_null_supplying;
    facts_filter(block, column, after_joins, &facts);
    return facts;
}

/* Of a choice between one expression and literals: the expression's, with NULL turned into the
 * last literal, as in coalesce(id, 'none') or IF(id IS NULL, 'none', id). */
static Facts choice_facts(const Block *block, NodeList choices, bool after_joins) {
    const Node *passed = NULL;
    const Node *literal = NULL;
    Str value = {0};
    LIST_EACH(choice, choices) {
        if (expression_literal(block, *choice, &value))
            literal = *choice;
        else if (node_unwrap(*choice)->kind == NODE_NULL)
            continue;
        else if (passed)
            return (Facts){0};
        else
            passed = *choice;
    }
    Facts facts = passed ? facts_of(block, passed, after_joins) : (Facts){0};
    if (!passed || !literal || facts.is_collapsed)
        return facts;
    HotValues hot = {0};
    LIST_EACH(old, facts.hot) {
        LIST_ADD(block->model->arena, &hot, *old);
        if (old->value.is_null)
            hot.items[hot.count - 1].value = (TopValue){.text = value, .rows = old->value.rows};
    }
    facts.hot = hot;
    facts.placeholder = literal;
    facts.is_padded = false;
    return facts;
}

static Facts passed_facts(const Block *block, const Node *node, bool after_joins) {
    static const char *const TRIMMERS[] = {"trim", "ltrim", "rtrim", NULL};
    Arena *arena = block->model->arena;
    NodeList choices = {0};
    if (call_replaces_null(node))
        return choice_facts(block, call_arguments(arena, node), after_joins);
    if (expression_branches(arena, node, &choices))
        return choice_facts(block, choices, after_joins);
    bool trims =
        node->kind == NODE_CALL && str_is_any(node->name, TRIMMERS) && node_child_count(node) == 1;
    if (node->kind == NODE_CAST || trims)
        return facts_of(block, node->first, after_joins);
    return (Facts){0};
}

static Facts facts_of(const Block *block, const Node *expression, bool after_joins) {
    const Node *node = node_unwrap(expression);
    if (node_is_name(node))
        return column_facts(block, node, after_joins);
    Facts facts = {0};
    if (!lineage_descend(block->model))
        return facts;
    facts = passed_facts(block, node, after_joins);
    facts.type = computed_type(block, node);
    block->model->depth--;
    if (!facts.is_collapsed && block_input_volume(block).is_collapsed)
        collapse(&facts);
    return facts;
}

Facts expression_facts(const Block *block, const Node *expression) {
    return facts_of(block, expression, true);
}

Facts join_input_facts(const Block *block, const Node *expression) {
    return facts_of(block, expression, false);
}

Type expression_type(const Block *block, const Node *expression) {
    const Node *node = node_unwrap(expression);
    if (node_is_name(node))
        return column_facts(block, node, true).type;
    if (!lineage_descend(block->model))
        return (Type){.kind = TYPE_UNKNOWN};
    Type type = computed_type(block, node);
    block->model->depth--;
    return type;
}
