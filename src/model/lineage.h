/* What the model remembers about a block, so that a CTE that many others reuse is followed once.
 * Only src/model includes this. */
#ifndef UNSKEW_MODEL_LINEAGE_H
#define UNSKEW_MODEL_LINEAGE_H

#include "model/load.h"

/* Lineage that is deeper than this counts as unknown, which bounds the stack. */
enum { MAX_LINEAGE_DEPTH = 400 };

typedef struct {
    const Node *item;
    size_t position;
    const Facts *facts;
    bool has_namesake; /* a later one, which letter case may tell apart */
    bool is_saltless;  /* nothing that it is made of is random, hashed or cut */
} Output;

typedef struct Lineage {
    LIST(Output) outputs; /* one for each ITEM */
    Map outputs_by_name;
    NodeList stars;
    bool hides_outputs; /* a TRANSFORM, a template hole or the like makes columns of its own */
    Map star_answers, star_facts, star_definitions;
    Map filters;     /* by column name: the terms of WHERE and ON that test it */
    Map comparisons; /* the same for those that compare columns, which drop only NULL */
    bool has_filters;
    bool knows_narrowing, may_narrow; /* see block_outer_joins_may_narrow */
    const Volume *volume;
    struct Mentions *mentions; /* one for each source */
    /* Each of these is remembered by the file that defines it. */
    struct SourceIndex *source_index;
    struct Columns *columns;
    struct RandomUses *random_uses;
    Map *equalities;
} Lineage;

Lineage *block_lineage(const Block *block);

/* Goes one level deeper, unless that is too deep. The caller decrements model->depth after. */
static inline bool lineage_descend(Model *model) {
    if (model->depth >= MAX_LINEAGE_DEPTH)
        return false;
    model->depth++;
    return true;
}

/* A QUERY's SELECT, SET_OPERATION, VALUES or TABLE, inside any brackets. */
const Node *query_body(const Node *query);

/* The source that one of the block's stars takes this name from, or NULL. */
const Source *star_source(const Block *block, Str name);

/* The position of a name among a source's renames; false if it is not there. */
bool renamed_position(const Source *source, Str name, size_t *position);

/* Whether the block's output has far fewer rows for a key than its input may have. */
bool block_collapses(const Block *block);

/* ---- heat.c ---- */

/* From stats and declarations, following the columns that scripts copied into this one. */
HotValues table_hot_values(const Model *model, Str table_name, Str column);
/* Adds the values that are not there yet, keeping the hottest first. */
HotValues hot_values_merge(Arena *arena, HotValues a, HotValues b);
bool top_value_equal(TopValue a, TopValue b);
/* Drops what the block's WHERE, and with `after_joins` its inner joins, let no row through with. */
void facts_filter(const Block *block, const Node *column, bool after_joins, Facts *facts);

#endif
