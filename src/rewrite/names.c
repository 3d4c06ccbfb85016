/* Names for new columns and subqueries that capture nothing. */
#include "base/buffer.h"
#include "rewrite/sql.h"

/* For each name, the last number that was tried after it. */
static size_t *take(Writer *writer, Str name) {
    size_t *last_number = map_get(&writer->taken_names, name);
    if (!last_number) {
        last_number = NEW(writer->arena, size_t);
        *last_number = 1;
        map_put(writer->arena, &writer->taken_names, name, last_number);
    }
    return last_number;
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
    bool needs_prefix = !name.size || ascii_is_digit(name.data[0]);
    return str_format(arena, "%s%.*s", needs_prefix ? "key" : "", STR_ARG(buffer_str(&name)));
}

Sql sql_fresh_name(Writer *writer, Str wanted) {
    Str stem = tidy_name(writer->arena, wanted);
    Str name = stem;
    while (writer_name_is_taken(writer, name) || syntax_is_reserved(writer->dialect, name))
        name = str_format(writer->arena, "%.*s_%zu", STR_ARG(stem), ++*take(writer, stem));
    take(writer, name);
    return (Sql){name};
}
