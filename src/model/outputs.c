/* The columns that a query gives. */
#include "model/functions.h"
#include "model/lineage.h"
#include "model/shortlist.h"

Str item_name(const Node *item) {
    const Node *alias = item->first ? item->first->next : NULL;
    if (alias && alias->kind == NODE_ALIAS)
        return alias->name;
    const Node *expression = item->first ? node_unwrap(item->first) : item;
    return node_is_name(expression) ? expression->name : STR("");
}

/* Whether the item may give other columns than the one it seems to. */
static bool hides_columns(const Node *item) {
    if (item->kind != NODE_ITEM)
        return true;
    const Node *expression = item->first;
    const Node *alias = expression->next;
    if (alias)
        return alias->first || alias->holds & HOLDS_HOLE || expression->kind == NODE_HOLE;
    if (expression->kind == NODE_COLUMN && expression->flags & FLAG_QUOTED)
        return str_has(expression->name, '*') || str_has(expression->name, '+'); /* a pattern */
    return expression->kind == NODE_HOLE || (expression->kind == NODE_STAR && expression->first) ||
           call_generates(expression);
}

Lineage *block_lineage(const Block *block) {
    if (block->lineage)
        return block->lineage;
    Arena *arena = block->model->arena;
    Lineage *lineage = NEW(arena, Lineage);
    Span head = {block->select->span.start,
                 block->from && block->items && block->from->span.start > block->items->span.start
                     ? block->from->span.start
                     : block->select->span.end};
    lineage->hides_outputs = statement_has_control(block->model->statement, head);
    NODE_EACH(item, block->items) {
        lineage->hides_outputs |= hides_columns(item);
        if (item->kind != NODE_ITEM)
            continue;
        if (item->first->kind == NODE_STAR)
            LIST_ADD(arena, &lineage->stars, item->first);
        LIST_ADD(arena, &lineage->outputs,
                 (Output){.item = item, .position = lineage->outputs.count});
    }
    LIST_EACH(output, lineage->outputs) {
        Str name = item_name(output->item);
        Output *first = name.size ? map_get(&lineage->outputs_by_name, name) : NULL;
        if (first)
            first->has_namesake = true;
        else if (name.size)
            map_put(arena, &lineage->outputs_by_name, name, output);
    }
    return ((Block *)block)->lineage = lineage;
}

const Node *block_item(const Block *block, Str name) {
    const Output *output = map_get(&block_lineage(block)->outputs_by_name, name);
    return output ? output->item : NULL;
}

const Node *block_item_around(const Block *block, const Node *node) {
    while (node && node->parent != block->items)
        node = node->parent;
    return node;
}

StrList block_item_names(const Block *block) {
    StrList names = {0};
    NODE_EACH(item, block->items)
        if (item->kind == NODE_ITEM && item_name(item).size)
            LIST_ADD(block->model->arena, &names, item_name(item));
    return names;
}

const Node *query_body(const Node *query) {
    while (query->kind == NODE_QUERY || query->kind == NODE_SUBQUERY)
        query = query->first->kind == NODE_WITH ? query->first->next : query->first;
    return query;
}

Block *query_block(const Node *query) {
    const Node *body = query_body(query);
    return body->kind == NODE_SELECT ? block_of(body) : NULL;
}

Block *query_first_block(const Node *query) {
    const Node *body = query_body(query);
    return body->kind == NODE_SET_OPERATION ? query_first_block(body->first) : query_block(body);
}

const Node *block_query_clause(const Block *block, NodeKind kind) {
    return node_child(block->query, kind);
}

bool renamed_position(const Source *source, Str name, size_t *position) {
    *position = 0;
    NODE_EACH(rename, source->renames) {
        if (str_equal_nocase(rename->name, name))
            return true;
        ++*position;
    }
    return false;
}

static bool star_covers(const Node *star, const Source *source) {
    return star->name.size ? str_equal_nocase(star->name, source->name)
                           : !source_only_filters(source);
}

typedef struct {
    Answer answer;
    const Source *source;
} StarAnswer;

static StarAnswer ask_stars(const Block *block, Str name) {
    Lineage *lineage = block_lineage(block);
    StarAnswer *known = map_get(&lineage->star_answers, name);
    if (known)
        return *known;
    if (block->is_reshaped || !lineage_descend(block->model))
        return (StarAnswer){ANSWER_UNKNOWN, NULL};
    StarAnswer found = {ANSWER_NO, NULL};
    LIST_EACH(star, lineage->stars) {
        bool is_of_struct = (*star)->name.size && !block_source(block, (*star)->name);
        if (is_of_struct && found.answer != ANSWER_YES)
            found = (StarAnswer){ANSWER_UNKNOWN, NULL};
        Shortlist sources = (*star)->name.size ? shortlist_named(block, (*star)->name)
                                               : shortlist_start(block, name);
        for (const Source *source; (source = shortlist_next(&sources));) {
            if (found.answer == ANSWER_YES || !star_covers(*star, source))
                continue;
            Answer answer = source_has_column(block, source, name);
            if (answer == ANSWER_YES || (answer == ANSWER_UNKNOWN && found.answer == ANSWER_NO))
                found = (StarAnswer){answer, block->has_using ? NULL : source};
            else if (answer == ANSWER_UNKNOWN)
                found.source = NULL;
        }
    }
    block->model->depth--;
    known = NEW(block->model->arena, StarAnswer);
    map_put(block->model->arena, &lineage->star_answers, name, known);
    return *known = found;
}

const Source *star_source(const Block *block, Str name) {
    return ask_stars(block, name).source;
}

static Answer query_has_column(const Node *query, Str name) {
    const Block *block = query_first_block(query);
    if (!block)
        return ANSWER_UNKNOWN;
    if (block_item(block, name))
        return ANSWER_YES;
    /* Engines make up names such as _c1 and count for unnamed items. */
    Lineage *lineage = block_lineage(block);
    bool has_unnamed =
        lineage->outputs_by_name.count + lineage->stars.count < lineage->outputs.count;
    if (lineage->hides_outputs)
        return ANSWER_UNKNOWN;
    Answer answer = lineage->stars.count ? ask_stars(block, name).answer : ANSWER_NO;
    return answer == ANSWER_NO && has_unnamed ? ANSWER_UNKNOWN : answer;
}

Answer source_has_column(const Block *block, const Source *source, Str name) {
    size_t position;
    if (source->renames) {
        /* PostgreSQL lets a list rename only the first few columns. */
        bool may_be_partial = block->model->script->dialect == UNSKEW_POSTGRES;
        if (renamed_position(source, name, &position))
            return ANSWER_YES;
        return may_be_partial ? ANSWER_UNKNOWN : ANSWER_NO;
    }
    if (source->kind == SOURCE_QUERY)
        return query_has_column(source->query, name);
    const Table *table = known_definition(source->table);
    if (table_column(table, name))
        return ANSWER_YES;
    if (table && table->has_all_columns)
        return ANSWER_NO;
    return table_column(source->table.declared, name) ? ANSWER_YES : ANSWER_UNKNOWN;
}

Answer block_has_column(const Block *block, Str name) {
    Answer overall = block->is_reshaped ? ANSWER_UNKNOWN : ANSWER_NO;
    Shortlist sources = shortlist_start(block, name);
    for (const Source *source; (source = shortlist_next(&sources));) {
        Answer answer = source_has_column(block, source, name);
        if (answer == ANSWER_YES && !block->is_reshaped)
            return answer;
        overall = answer == ANSWER_NO ? overall : ANSWER_UNKNOWN;
    }
    return overall;
}

/* CTEs that join each other can double their columns at every step. */
enum { MOST_COLUMNS = 10000 };

typedef struct Columns {
    StrList names;
    bool are_all_known;
} Columns;

static bool star_columns(const Block *block, const Node *star, StrList *names) {
    bool covers_any = false;
    if (block->is_reshaped || (block->has_using && !star->name.size))
        return false;
    LIST_EACH(source, block->sources) {
        if (!star_covers(star, source))
            continue;
        if (names->count > MOST_COLUMNS || !source_columns(block, source, names))
            return false;
        covers_any = true;
    }
    return covers_any;
}

static Columns *list_columns(const Block *block) {
    Arena *arena = block->model->arena;
    Columns *columns = NEW(arena, Columns);
    bool all_known = true;
    for (const Node *item = block->items->first; item && all_known; item = item->next) {
        if (item->first->kind == NODE_STAR) {
            all_known = star_columns(block, item->first, &columns->names);
        } else {
            all_known = item_name(item).size;
            LIST_ADD(arena, &columns->names, item_name(item));
        }
    }
    columns->are_all_known = all_known;
    if (!all_known && columns->names.count > MOST_COLUMNS)
        columns->names.count = 0; /* or each further CTE would copy them */
    return columns;
}

bool query_columns(const Node *query, StrList *names) {
    const Block *block = query_first_block(query);
    if (!block || block_lineage(block)->hides_outputs || !lineage_descend(block->model))
        return false;
    Lineage *lineage = block_lineage(block);
    if (!lineage->columns)
        lineage->columns = list_columns(block);
    block->model->depth--;
    LIST_EACH(name, lineage->columns->names)
        LIST_ADD(block->model->arena, names, *name);
    return lineage->columns->are_all_known;
}

bool source_columns(const Block *block, const Source *source, StrList *names) {
    Arena *arena = block->model->arena;
    if (source->renames) {
        NODE_EACH(rename, source->renames)
            LIST_ADD(arena, names, rename->name);
        return block->model->script->dialect != UNSKEW_POSTGRES;
    }
    if (source->kind == SOURCE_QUERY)
        return query_columns(source->query, names);
    const Table *table = known_definition(source->table);
    if (!table || !table->has_all_columns)
        return false;
    LIST_EACH(column, table->columns)
        LIST_ADD(arena, names, (*column)->name);
    return true;
}

static Definition source_definition(const Source *source, Str name) {
    Block *block = source && source->query ? query_block(source->query) : NULL;
    if (!block)
        return (Definition){0};
    Lineage *lineage = block_lineage(block);
    size_t position;
    if (source->renames) {
        bool is_certain = !lineage->stars.count && !lineage->hides_outputs &&
                          renamed_position(source, name, &position) &&
                          position < lineage->outputs.count;
        return is_certain ? (Definition){block, lineage->outputs.items[position].item->first}
                          : (Definition){0};
    }
    const Node *item = block_item(block, name);
    if (item)
        return (Definition){block, item->first};
    if (!lineage->stars.count || !lineage_descend(block->model))
        return (Definition){0};
    Definition *known = map_get(&lineage->star_definitions, name);
    if (!known) {
        known = NEW(block->model->arena, Definition);
        *known = source_definition(star_source(block, name), name);
        map_put(block->model->arena, &lineage->star_definitions, name, known);
    }
    block->model->depth--;
    return *known;
}

Definition column_definition(const Block *block, const Node *column) {
    ColumnRef ref = block_resolve(block, column);
    return ref.is_column ? source_definition(ref.source, ref.name) : (Definition){0};
}
