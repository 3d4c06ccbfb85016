#include "model/shortlist.h"

#include "model/lineage.h"

enum { ENOUGH_ANSWERS = 3, MOST_BEHIND_STARS = 16 };
/* With no more sources than this, asking them all is cheaper than listing their columns. */
enum { MOST_UNINDEXED = 32 };

typedef struct {
    const Source *items[ENOUGH_ANSWERS + 1];
    size_t count;
} Owners;

typedef struct SourceIndex {
    LIST(const Source *) always;
    Map owners; /* by column name, apart from those in `always` */
} SourceIndex;

static void add_table_names(Arena *arena, const Table *table, StrList *names) {
    for (size_t i = 0; table && i < table->columns.count; i++)
        LIST_ADD(arena, names, table->columns.items[i]->name);
}

/* Adds every name for which the source may answer yes. False if its stars lead too far. */
static bool add_names(Arena *arena, const Source *source, StrList *names, int *behind_stars) {
    NODE_EACH(rename, source->renames)
        LIST_ADD(arena, names, rename->name);
    add_table_names(arena, known_definition(source->table), names);
    add_table_names(arena, source->table.declared, names);
    const Block *block = source->query ? query_first_block(source->query) : NULL;
    if (!block)
        return true;
    const Lineage *lineage = block_lineage(block);
    LIST_EACH(output, lineage->outputs)
        LIST_ADD(arena, names, item_name(output->item));
    if (!lineage->stars.count)
        return true;
    LIST_EACH(inner, block->sources)
        if (++*behind_stars > MOST_BEHIND_STARS || !add_names(arena, inner, names, behind_stars))
            return false;
    return true;
}

static void add_owner(Arena *arena, SourceIndex *index, Str name, const Source *source) {
    Owners *owners = map_get(&index->owners, name);
    if (!owners) {
        owners = NEW(arena, Owners);
        map_put(arena, &index->owners, name, owners);
    }
    bool is_listed = owners->count && owners->items[owners->count - 1] == source;
    if (!is_listed && owners->count < ENOUGH_ANSWERS)
        owners->items[owners->count++] = source;
}

static SourceIndex *index_sources(const Block *block) {
    Arena *arena = block->model->arena;
    SourceIndex *index = NEW(arena, SourceIndex);
    StrList names = {0};
    size_t unsure = 0;
    LIST_EACH(source, block->sources) {
        int behind_stars = 0;
        names.count = 0;
        /* No column has the name "\0", so the answer for it holds for all that are not listed. */
        if (source_only_filters(source) || !add_names(arena, source, &names, &behind_stars) ||
            (source_has_column(block, source, STR("\0")) == ANSWER_UNKNOWN &&
             unsure++ < ENOUGH_ANSWERS)) {
            LIST_ADD(arena, &index->always, source);
            continue;
        }
        LIST_EACH(name, names)
            if (source_has_column(block, source, *name) == ANSWER_YES)
                add_owner(arena, index, *name, source);
    }
    LIST_ADD(arena, &index->always, NULL);
    return index;
}

static Shortlist all_sources(const Block *block) {
    const Source *first = block->sources.items;
    return (Shortlist){.next = first, .end = first ? first + block->sources.count : NULL};
}

Shortlist shortlist_named(const Block *block, Str qualifier) {
    bool names_differ = block->sources_by_name.count == block->sources.count;
    const Source *only = names_differ ? block_source(block, qualifier) : NULL;
    return only ? (Shortlist){.next = only, .end = only + 1} : all_sources(block);
}

Shortlist shortlist_start(const Block *block, Str name) {
    static const Owners NO_OWNERS;
    /* Near the limit on depth, a source could answer "unknown" where it later knows. */
    if (block->sources.count <= MOST_UNINDEXED ||
        block->model->depth + MOST_BEHIND_STARS >= MAX_LINEAGE_DEPTH)
        return all_sources(block);
    Lineage *lineage = block_lineage(block);
    if (!lineage->source_index)
        lineage->source_index = index_sources(block);
    const Owners *owners = map_get(&lineage->source_index->owners, name);
    return (Shortlist){.always = lineage->source_index->always.items,
                       .owners = (owners ? owners : &NO_OWNERS)->items};
}

const Source *shortlist_next_indexed(Shortlist *list) {
    if (*list->owners && (!*list->always || *list->owners < *list->always))
        return *list->owners++;
    return *list->always ? *list->always++ : NULL;
}
