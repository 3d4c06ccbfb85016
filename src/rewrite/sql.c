/* Templates and the pieces that go into them. */
#include "rewrite/sql.h"

#include "base/buffer.h"

#include <inttypes.h>

enum { MOST_SLOTS = 16 };

/* Adds text of a template, with its keywords and functions in the statement's letter case. */
static void add_words(const Writer *writer, Buffer *out, Str text) {
    buffer_add(out, text);
    if (!writer->lower_keywords && !writer->upper_functions)
        return;
    for (Str rest = {out->data + out->size - text.size, text.size}; rest.size;) {
        Str word = str_next_word(&rest);
        char *letters = (char *)word.data;
        bool is_keyword = ascii_lower(letters[0]) != letters[0];
        if (is_keyword && writer->lower_keywords)
            for (size_t i = 0; i < word.size; i++)
                letters[i] = ascii_lower(letters[i]);
        else if (!is_keyword && letters[word.size] == '(' && writer->upper_functions)
            for (size_t i = 0; i < word.size; i++)
                letters[i] = ascii_upper(letters[i]);
    }
}

/* Returns the rest of the template. */
static const char *add_layout(const Writer *writer, Buffer *out, const char *template) {
    if (!writer->is_single_line) {
        if (*template == '\n')
            buffer_add(out, writer->line_end);
        buffer_add(out, *template == '\n' ? writer->indent : writer->indent_step);
        return template + 1;
    }
    bool breaks = false;
    for (; *template == '\n' || *template == '\t'; template ++)
        breaks |= *template == '\n';
    bool after_opening =
        out->size && (out->data[out->size - 1] == '(' || out->data[out->size - 1] == ' ');
    if (breaks && !after_opening && *template != ')')
        buffer_add_byte(out, ' ');
    return template;
}

Sql sql_fill(const Writer *writer, const char *template, const Sql *slots, size_t slot_count) {
    Buffer out = {.arena = writer->arena};
    Str names[MOST_SLOTS];
    size_t name_count = 0;
    while (*template) {
        if (*template == '$' && ascii_is_word(template[1])) {
            Str name = str_leading_word((Str){template + 1, SIZE_MAX});
            size_t slot = 0;
            while (slot < name_count && !str_equal(names[slot], name))
                slot++;
            if (slot == name_count && name_count < MOST_SLOTS)
                names[name_count++] = name;
            /* A slot without an argument stays as it is, where a test will see it. */
            buffer_add(&out, slot < slot_count ? slots[slot].text : (Str){template, name.size + 1});
            template += name.size + 1;
        } else if (*template == '\n' || *template == '\t') {
            template = add_layout(writer, &out, template);
        } else {
            Str text = {template, 1 + strcspn(template + 1, "$\n\t")};
            add_words(writer, &out, text);
            template += text.size;
        }
    }
    return (Sql){buffer_finish(&out)};
}

Sql sql_span(const Writer *writer, Span span) {
    return (Sql){str_slice(writer->model->statement->text, span)};
}

Sql sql_node(const Writer *writer, const Node *node) {
    return sql_span(writer, node->span);
}

Sql sql_operand(const Writer *writer, const Node *node) {
    switch (node->kind) {
    case NODE_COLUMN:
    case NODE_FIELD:
    case NODE_NULL:
    case NODE_BOOLEAN:
    case NODE_NUMBER:
    case NODE_STRING:
    case NODE_PARENS:
    case NODE_ROW:
    case NODE_CASE:
    case NODE_CAST:
    case NODE_SUBSCRIPT:
    case NODE_CALL:
    case NODE_SUBQUERY:
        return sql_node(writer, node);
    default:
        return SQL(writer, "($expression)", sql_node(writer, node));
    }
}

Sql sql_number(const Writer *writer, int64_t number) {
    return (Sql){str_format(writer->arena, "%" PRId64, number)};
}

Sql sql_string(const Writer *writer, Str value) {
    return (Sql){quote_string(writer->arena, writer->dialect, value)};
}

Sql sql_name(const Writer *writer, Str name) {
    return (Sql){quote_name(writer->arena, writer->dialect, name)};
}

Sql sql_join(const Writer *writer, SqlList parts, const char *separator) {
    Str between = sql_fill(writer, separator, NULL, 0).text;
    Buffer out = {.arena = writer->arena};
    LIST_EACH(part, parts) {
        if (part != parts.items)
            buffer_add(&out, between);
        buffer_add(&out, part->text);
    }
    return (Sql){buffer_finish(&out)};
}

Sql sql_list(const Writer *writer, SqlList parts, const char *line_break) {
    enum { LINE_BUDGET = 72 };
    size_t width = writer->indent.size;
    LIST_EACH(part, parts)
        width += part->text.size + (str_has(part->text, '\n') ? LINE_BUDGET : 2);
    const char *separator =
        str_format(writer->arena, ",%s", width > LINE_BUDGET ? line_break : " ").data;
    return sql_join(writer, parts, separator);
}

Sql sql_deeper(const Writer *writer, Sql sql) {
    Buffer out = {.arena = writer->arena};
    for (Str line, rest = sql.text; rest.size;) {
        bool has_end = str_cut(rest, '\n', &line, &rest);
        buffer_add(&out, (Str){line.data, line.size + has_end});
        if (has_end && (!rest.size || (rest.data[0] != '\n' && rest.data[0] != '\r')))
            buffer_add(&out, writer->indent_step);
    }
    return (Sql){buffer_finish(&out)};
}
