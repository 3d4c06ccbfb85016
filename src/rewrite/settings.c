/*     SET hivevar:unskew_skewindata=${hiveconf:hive.groupby.skewindata};
 *     SET hive.groupby.skewindata=true;
 *     <statement>;
 *     SET hive.groupby.skewindata=${hivevar:unskew_skewindata};
 *
 * RESET would not do: Hive 1.2 resets every setting, and later versions go back to the site's
 * value, not to the one that the session was started with. */
#include "rewrite/settings.h"

#include "base/lines.h"

/* The Hive command line misreads a SET after any comment but a `--` one in column 0. */
static bool has_awkward_comment(const Statement *statement) {
    Marks marks =
        statement_marks(statement, (Span){statement->extent.start, statement->span.start});
    LIST_EACH(mark, marks) {
        uint32_t at = mark->span.start;
        bool in_column_0 = at == 0 || statement->text.data[at - 1] == '\n';
        if (mark->kind == MARK_BLOCK_COMMENT || (mark->kind == MARK_LINE_COMMENT && !in_column_0))
            return true;
    }
    return false;
}

const char *settings_placement_refusal(const Statement *statement) {
    uint32_t start =
        has_awkward_comment(statement) ? statement->extent.start : statement->span.start;
    uint32_t end = statement->has_semicolon ? statement->extent.end : statement->span.end;
    return control_depth(statement, (Span){start, end})
               ? "a {% %} block could run one of the SET lines without the other"
               : NULL;
}

static Sql variable_for(const Writer *writer, const char *key) {
    Buffer name = {.arena = writer->arena};
    buffer_add_text(&name, "unskew");
    Str rest = str_from(key);
    for (Str part; str_cut(rest, '.', &part, &rest) || part.size;)
        if (!str_is(part, "hive") && !str_is(part, "groupby"))
            buffer_format(&name, "_%.*s", STR_ARG(part));
    return (Sql){buffer_str(&name)};
}

static void add_lines(const Writer *writer, Setting setting, SqlList *before, SqlList *after) {
    Arena *arena = writer->arena;
    Sql key = {str_from(setting.key)};
    Sql earlier = {script_setting(writer->model->script, setting.key)};
    Sql restore;
    const Script *script = writer->model->script;
    bool is_in_doubt = script->has_control || script->has_sourced;
    if (earlier.text.data && !(is_in_doubt && writer->dialect == UNSKEW_HIVE)) {
        restore = SQL(writer, "SET $key=$value;", key, earlier);
    } else if (writer->dialect == UNSKEW_HIVE) {
        Sql variable = variable_for(writer, setting.key);
        LIST_ADD(arena, before, SQL(writer, "SET hivevar:$name=${hiveconf:$key};", variable, key));
        restore = SQL(writer, "SET $key=${hivevar:$name};", key, variable);
    } else if (writer->dialect == UNSKEW_MAXCOMPUTE) {
        restore = SQL(writer, "UNSET $key;", key);
    } else {
        restore = SQL(writer, "RESET $key;", key);
    }
    LIST_ADD(arena, before, SQL(writer, "SET $key=$value;", key, (Sql){str_from(setting.value)}));
    LIST_ADD(arena, after, restore);
}

void fix_scope_settings(Fix *fix, const Setting *settings, size_t count) {
    Writer *writer = fix->writer;
    const Statement *statement = writer->model->statement;
    writer->indent = writer_indent_at(writer, statement->span.start);
    SqlList before = {0};
    SqlList after = {0};
    for (size_t i = 0; i < count; i++)
        add_lines(writer, settings[i], &before, &after);

    Sql opening = sql_join(writer, before, "\n");
    uint32_t lead = statement->extent.start;
    if (!has_awkward_comment(statement))
        fix_insert(fix, statement->span.start, SQL(writer, "$lines\n", opening));
    else if (lead > 0 && statement->text.data[lead - 1] == ';')
        fix_insert(fix, lead, SQL(writer, "\n$lines", opening));
    else
        fix_insert(fix, lead ? lead : position_first(statement->text).offset,
                   SQL(writer, "$lines\n", opening));

    Sql closing = sql_join(writer, after, "\n");
    if (statement->has_semicolon)
        fix_insert(fix, statement->extent.end, SQL(writer, "\n$lines", closing));
    else
        fix_insert(fix, statement->span.end, SQL(writer, ";\n$lines", closing));
}
