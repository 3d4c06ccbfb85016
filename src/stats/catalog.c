#include "stats/catalog.h"

#include "base/buffer.h"

#include <stdlib.h>

/* Up to this many top values, searching the list beats keeping an index. */
enum { SHORT_TOP_LIST = 32 };

/* Stands in by_bare_name for a name that several databases have. */
static const Table AMBIGUOUS;

UnskewCatalog *unskew_catalog_new(void) {
    UnskewCatalog *catalog = checked_realloc(NULL, sizeof *catalog);
    *catalog = (UnskewCatalog){0};
    return catalog;
}

void unskew_catalog_free(UnskewCatalog *catalog) {
    if (catalog)
        arena_free(&catalog->arena);
    free(catalog);
}

Str table_bare_name(Str name) {
    size_t start = name.size;
    while (start && name.data[start - 1] != '.')
        start--;
    return start ? str_skip(name, start) : name;
}

static const Table *find_in_database(const UnskewCatalog *catalog, Str database, Str name) {
    Buffer qualified = {0};
    buffer_add(&qualified, database);
    buffer_add_byte(&qualified, '.');
    buffer_add(&qualified, name);
    const Table *table = map_get(&catalog->by_name, buffer_str(&qualified));
    buffer_free(&qualified);
    return table;
}

const Table *catalog_find(const UnskewCatalog *catalog, Str database, Str name) {
    if (!catalog || !catalog->tables.count)
        return NULL;
    const Table *table =
        database.size && !str_has(name, '.') ? find_in_database(catalog, database, name) : NULL;
    if (!table)
        table = map_get(&catalog->by_name, name);
    if (table)
        return table;
    if (str_has(name, '.')) {
        Str qualifier;
        while (!table && str_cut(name, '.', &qualifier, &name))
            table = map_get(&catalog->by_name, name);
        return table;
    }
    table = database.size ? NULL : map_get(&catalog->by_bare_name, name);
    return table == &AMBIGUOUS ? NULL : table;
}

Table *catalog_table(UnskewCatalog *catalog, Str name) {
    Table *table = map_get(&catalog->by_name, name);
    if (table)
        return table;
    Arena *arena = &catalog->arena;
    table = NEW(arena, Table);
    table->name = str_copy(arena, name);
    table->rows = table->bytes = COUNT_UNKNOWN;
    LIST_ADD(arena, &catalog->tables, table);
    map_put(arena, &catalog->by_name, table->name, table);
    Str bare = table_bare_name(table->name);
    bool is_taken = map_get(&catalog->by_bare_name, bare);
    map_put(arena, &catalog->by_bare_name, bare, is_taken ? (Table *)&AMBIGUOUS : table);
    return table;
}

Column *catalog_column(UnskewCatalog *catalog, Table *table, Str name) {
    Column *column = map_get(&table->columns_by_name, name);
    if (column)
        return column;
    Arena *arena = &catalog->arena;
    column = NEW(arena, Column);
    column->name = str_copy(arena, name);
    column->distinct = column->nulls = COUNT_UNKNOWN;
    LIST_ADD(arena, &table->columns, column);
    map_put(arena, &table->columns_by_name, column->name, column);
    return column;
}

const Column *table_column(const Table *table, Str name) {
    return table ? map_get(&table->columns_by_name, name) : NULL;
}

/* Maps ignore letter case and values do not, so the key is in hex. */
static Str index_key(Arena *arena, TopValue value) {
    Buffer key = {.arena = arena};
    buffer_add_byte(&key, value.is_null ? 'n' : 'v');
    for (size_t i = 0; i < value.text.size; i++)
        buffer_format(&key, "%02x", (unsigned char)value.text.data[i]);
    return buffer_str(&key);
}

/* Where the value is in the list, or the list's length if the caller is to add it. */
static size_t place_of_top(Arena *arena, Column *column, TopValue value) {
    size_t count = column->top.count;
    if (count == 0)
        column->top_index = (Map){0};
    for (size_t i = 0; i < count && i < SHORT_TOP_LIST; i++) {
        const TopValue *known = &column->top.items[i];
        if (known->is_null == value.is_null && str_equal(known->text, value.text))
            return i;
    }
    if (count < SHORT_TOP_LIST)
        return count;
    Str key = index_key(arena, value);
    size_t *place = map_get(&column->top_index, key);
    if (!place) {
        place = NEW(arena, size_t);
        *place = count;
        map_put(arena, &column->top_index, key, place);
    }
    return *place;
}

void catalog_add_top(UnskewCatalog *catalog, Column *column, TopValue value) {
    Arena *arena = &catalog->arena;
    catalog->has_evidence = true;
    value.text = str_copy(arena, value.is_null ? STR("") : value.text);
    size_t place = place_of_top(arena, column, value);
    if (place >= column->top.count)
        LIST_ADD(arena, &column->top, value);
    else if (value.rows == COUNT_UNKNOWN)
        column->top.items[place].is_also_declared = true;
    else
        column->top.items[place] = value;
}
