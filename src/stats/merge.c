/* Edits a stats file's JSON in place, so that keys which unskew does not know survive. A tree is
 * ten times its text, so each table that the file lacks is made, written and dropped in turn. */
#include "base/lines.h"
#include "stats/import.h"

#include <stdlib.h>
#include <string.h>

/* Stands where the new tables go. JSON has this byte nowhere else. */
#define PLACEHOLDER "\x01"

/* A JSON object with an index, since cJSON searches its keys one by one. */
typedef struct {
    cJSON *json;
    Map members;
} Object;

/* A file may spell a key in any letter case; cJSON's plain functions ignore it too. */
static cJSON *put(cJSON *object, const char *key, cJSON *value) {
    if (!cJSON_GetObjectItem(object, key))
        cJSON_AddItemToObject(object, key, value);
    else
        cJSON_ReplaceItemInObject(object, key, value);
    return value;
}

static void put_count(cJSON *object, const char *key, int64_t count) {
    if (count != COUNT_UNKNOWN)
        put(object, key, cJSON_CreateNumber((double)count));
}

static Object open_object(Arena *arena, cJSON *parent, const char *key) {
    Object object = {.json = cJSON_GetObjectItem(parent, key)};
    if (!cJSON_IsObject(object.json))
        object.json = put(parent, key, cJSON_CreateObject());
    for (cJSON *member = object.json->child; member; member = member->next)
        map_put(arena, &object.members, str_from(member->string), member);
    return object;
}

static cJSON *member_object(Arena *arena, Object *object, Str name) {
    cJSON *member = map_get(&object->members, name);
    if (!member) {
        member = cJSON_AddObjectToObject(object->json, name.data);
        map_put(arena, &object->members, name, member);
    }
    return member;
}

static double number_at(const cJSON *object, const char *key) {
    const cJSON *number = cJSON_GetObjectItem(object, key);
    return number && cJSON_IsNumber(number) ? number->valuedouble : -1;
}

static void scale_count(cJSON *object, const char *key, double factor, int64_t rows) {
    if (number_at(object, key) < 0)
        return;
    int64_t count = import_round(number_at(object, key) * factor);
    put_count(object, key, count < rows ? count : rows);
}

/* What matters about an older count is its share of the rows, so it follows a new total. */
static void put_rows(cJSON *table, int64_t rows) {
    double old_rows = number_at(table, "rows"), factor = old_rows > 0 ? (double)rows / old_rows : 1;
    put_count(table, "rows", rows);
    const cJSON *columns = cJSON_GetObjectItem(table, "columns");
    for (cJSON *column = columns ? columns->child : NULL; column; column = column->next) {
        scale_count(column, "nulls", factor, rows);
        scale_count(column, "distinct", 1, rows);
        const cJSON *top = cJSON_GetObjectItem(column, "top");
        for (cJSON *value = top ? top->child : NULL; value; value = value->next)
            scale_count(value, "rows", factor, rows);
    }
}

static int compare_heat(const void *left, const void *right) {
    const TopValue *a = left, *b = right;
    if (a->rows != b->rows)
        return a->rows > b->rows ? -1 : 1;
    return strcmp(a->text.data, b->text.data);
}

/* A later line of the input may have given the table fewer rows than a value has. */
static void put_top(cJSON *json, Column *column, double rows) {
    qsort(column->top.items, column->top.count, sizeof(TopValue), compare_heat);
    cJSON *list = put(json, "top", cJSON_CreateArray());
    LIST_EACH(top, column->top) {
        cJSON *value = cJSON_CreateObject();
        cJSON_AddItemToArray(list, value);
        put(value, "value", cJSON_CreateString(top->text.data));
        put_count(value, "rows",
                  rows >= 0 && (double)top->rows > rows ? import_round(rows) : top->rows);
    }
}

static void merge_column(Arena *arena, cJSON *json, Column *column, double rows, bool is_counted) {
    if (column->type.size)
        put(json, "type", cJSON_CreateString(str_copy(arena, column->type).data));
    if (column->is_partition)
        put(json, "partition", cJSON_CreateTrue());
    put_count(json, "distinct", column->distinct);
    if (rows < 0 || (double)column->nulls <= rows)
        put_count(json, "nulls", column->nulls);
    /* A measurement replaces the list; SKEWED BY only stands in for one. */
    if (is_counted)
        cJSON_DeleteItemFromObject(json, "top");
    if (column->top.count && !cJSON_GetArraySize(cJSON_GetObjectItem(json, "top")))
        put_top(json, column, rows);
}

/* Empties `arena` first. */
static void merge_table(Arena *arena, cJSON *json, const Table *table, bool is_counted) {
    arena_reset(arena);
    if (table->rows != COUNT_UNKNOWN)
        put_rows(json, table->rows);
    put_count(json, "bytes", table->bytes);
    if (!table->columns.count)
        return;
    Object columns = open_object(arena, json, "columns");
    LIST_EACH(column, table->columns)
        merge_column(arena, member_object(arena, &columns, (*column)->name), *column,
                     number_at(json, "rows"), is_counted);
}

/* Sets the bytes of the rows that a probe counted, which may be a few partitions of the table. */
static void size_counted_table(const Import *import, Table *counted) {
    const Probed *probed = map_get(&import->probed_by_name, counted->name);
    const Table *whole = map_get(&import->described.by_name, counted->name);
    bool is_filtered = probed && probed->is_filtered;
    bool has_size = whole && whole->bytes != COUNT_UNKNOWN;
    if (probed && probed->planned_bytes != COUNT_UNKNOWN && (is_filtered || !has_size))
        counted->bytes = probed->planned_bytes;
    else if (is_filtered && has_size && whole->rows > counted->rows)
        counted->bytes =
            import_round((double)whole->bytes * (double)counted->rows / (double)whole->rows);
}

/* The entry that `check` would use for the table, unless other imported tables could claim it. */
static Str stored_name(const UnskewCatalog *stored, const UnskewCatalog *imported,
                       const Table *table) {
    const Table *entry = catalog_find(stored, STR(""), table->name);
    bool is_alone = map_get(&imported->by_bare_name, table_bare_name(table->name)) == table;
    return entry && is_alone ? entry->name : table->name;
}

/* ---- Tables that the file lacks ---- */

/* At least one of the two is set, and the first that is gives the name. */
typedef struct {
    const Table *described, *counted;
} NewTable;

typedef struct {
    Import *import;
    Arena scratch;
    LIST(NewTable *) new_tables;
} Merge;

static NewTable *add_new_table(Merge *merge) {
    NewTable *table = NEW(merge->import->arena, NewTable);
    LIST_ADD(merge->import->arena, &merge->new_tables, table);
    return table;
}

static void merge_tables(Merge *merge, UnskewCatalog *stored, const Object *tables) {
    Import *import = merge->import;
    Map described = {0}; /* of NewTable */
    LIST_EACH(table, import->described.tables) {
        Str name = stored_name(stored, &import->described, *table);
        cJSON *json = map_get(&tables->members, name);
        if (json) {
            merge_table(&merge->scratch, json, *table, false);
        } else {
            NewTable *added = add_new_table(merge);
            added->described = *table;
            map_put(import->arena, &described, catalog_table(stored, name)->name, added);
        }
    }
    LIST_EACH(table, import->counted.tables) {
        size_counted_table(import, *table);
        Str name = stored_name(stored, &import->counted, *table);
        cJSON *json = map_get(&tables->members, name);
        NewTable *added = map_get(&described, name);
        if (json)
            merge_table(&merge->scratch, json, *table, true);
        else
            (added ? added : add_new_table(merge))->counted = *table;
    }
}

/* ---- Writing ---- */

static Str print(Arena *arena, const cJSON *json) {
    char *printed = cJSON_Print(json);
    if (!printed)
        abort();
    Str text = str_copy(arena, str_from(printed));
    cJSON_free(printed);
    return text;
}

static bool has_utf8_names(const UnskewCatalog *catalog) {
    bool is_valid = true;
    LIST_EACH(table, catalog->tables) {
        is_valid &= is_utf8((*table)->name);
        LIST_EACH(column, (*table)->columns)
            is_valid &= is_utf8((*column)->name) && is_utf8((*column)->type);
    }
    return is_valid;
}

/* Prints it as the only member of an object, and moves its lines one level deeper. */
static void write_new_table(Merge *merge, const NewTable *table) {
    cJSON *holder = cJSON_CreateObject();
    const Table *named = table->described ? table->described : table->counted;
    cJSON *json = cJSON_AddObjectToObject(holder, named->name.data);
    if (table->described)
        merge_table(&merge->scratch, json, table->described, false);
    if (table->counted)
        merge_table(&merge->scratch, json, table->counted, true);
    Str rest = str_skip(print(&merge->scratch, holder), strlen("{\n"));
    Buffer *out = &merge->import->output->text;
    for (Str line; str_cut(rest, '\n', &line, &rest);) {
        buffer_add_byte(out, '\t');
        buffer_add(out, line);
        buffer_add_text(out, rest.size > strlen("}") ? "\n" : "");
    }
    cJSON_Delete(holder);
}

static void write_file(Merge *merge, Str text) {
    Output *output = merge->import->output;
    Str before, after;
    if (str_cut(text, PLACEHOLDER[0], &before, &after))
        before.size = line_start(before, (uint32_t)before.size);
    buffer_add(&output->text, before);
    LIST_EACH(table, merge->new_tables) {
        if (table != merge->new_tables.items)
            buffer_add_text(&output->text, ",\n");
        output_spill(output);
        write_new_table(merge, *table);
    }
    buffer_add(&output->text, after);
    buffer_add_byte(&output->text, '\n');
}

void import_merge(Import *import, UnskewCatalog *stored, cJSON *root) {
    Merge merge = {.import = import};
    Object tables = open_object(import->arena, root, "tables");
    merge_tables(&merge, stored, &tables);
    if (merge.new_tables.count)
        cJSON_AddRawToObject(tables.json, "", PLACEHOLDER);
    Str text = print(import->arena, root);
    if (is_utf8(text) && has_utf8_names(&import->described) && has_utf8_names(&import->counted))
        write_file(&merge, text);
    else
        output_fail(import->output, "a table, column or type has a name that is not UTF-8; convert "
                                    "what the client printed with iconv");
    arena_free(&merge.scratch);
}
