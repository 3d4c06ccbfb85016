/* Names for new columns and subqueries that capture nothing. */
#include "base/buffer.h"
#include "rewrite/sql.h"

static void take(Writer *writer, Str name) {
    map_put(writer->arena, &writer->taken_names, name, writer);
}

static size_t next_number(Writer *writer, Str stem) {
    size_t *last = map_get(&writer->last_numbers, stem);
    if (!last) {
        last = NEW(writer->arena, size_t);
        *last = 1;
        map_put(writer->arena, &writer->last_numbers, stem, last);
    }
    return ++*last;
}

static void collect_names(Writer *writer) {
    const Node *root = writer->model->statement->root;
    take(writer, STR(""));
    for (const Node *node = root; node; node = node_step(root, node))
        if (node_is_name(node) || node->kind == NODE_ALIAS || node->kind == NODE_NAME ||
            node->kind == NODE_CTE || node->kind == NODE_WINDOW_DEF)
            take(writer, node->name);
    Map seen_tables = {0};
    LIST_EACH(block, writer->model->blocks) {
        LIST_EACH(source, (*block)->sources) {
            take(writer, source->name);
            const Table *table = known_definition(source->table);
            if (!table || map_get(&seen_tables, table->name))
                continue;
            map_put(writer->arena, &seen_tables, table->name, writer);
            LIST_EACH(column, table->columns)
                take(writer, (*column)->name);
        }
    }
}

/* Whether the statement, a table that it reads or an earlier fresh name has this name. */
static bool writer_name_is_taken(Writer *writer, Str name) {
    if (!writer->taken_names.count)
        collect_names(writer);
    return map_get(&writer->taken_names, name);
}

/* Lower-case ASCII words, short enough for PostgreSQL's 63 bytes. */
static Str tidy_name(Arena *arena, Str wanted) {
    enum { LONGEST = 48 };
    Buffer name = {.arena = arena};
    for (size_t i = 0; i < wanted.size && name.size < LONGEST; i++) {
        bool is_separator = !ascii_is_word(wanted.data[i]) || wanted.data[i] == '_';
        if (!is_separator)
            buffer_add_byte(&name, ascii_lower(wanted.data[i]));
        else if (name.size && name.data[name.size - 1] != '_')
            buffer_add_byte(&name, '_');
    }
    bool cuts_word = name.size == LONGEST && str_has(buffer_str(&name), '_');
    while (cuts_word && name.data[name.size - 1] != '_')
        name.size--;
    if (name.size && name.data[name.size - 1] == '_')
        name.size--;
    Str tidy = buffer_str(&name);
    if (!name.size || ascii_is_digit(name.data[0]))
        return str_format(arena, "key%.*s", STR_ARG(tidy));
    name.data[name.size] = 0;
    return tidy;
}

Sql sql_fresh_name(Writer *writer, Str wanted) {
    Str stem = tidy_name(writer->arena, wanted);
    Str name = stem;
    while (writer_name_is_taken(writer, name) || syntax_is_reserved(writer->dialect, name))
        name = str_format(writer->arena, "%.*s_%zu", STR_ARG(stem), next_number(writer, stem));
    take(writer, stem);
    take(writer, name);
    return (Sql){name};
}
