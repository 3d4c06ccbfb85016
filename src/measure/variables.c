/* Template holes in SQL that has to run without its template. */
#include "measure/text.h"

/* Values of SET lines may name other variables. */
enum { MOST_NESTED_VARIABLES = 4, LONGEST_HOLE = 200 };

typedef struct {
    size_t size;      /* 0 if the text does not start with a hole */
    bool is_doubtful; /* inside a string, $x and {x} may be plain text */
} Hole;

static size_t name_size(Str text) {
    size_t size = 0;
    while (size < text.size && ascii_is_word(text.data[size]))
        size++;
    return size && !ascii_is_digit(text.data[0]) ? size : 0;
}

static Hole enclosed_hole(Str text, Str opening, Str closing) {
    Str window = {text.data, text.size < LONGEST_HOLE ? text.size : LONGEST_HOLE}, after;
    if (!str_starts_with_nocase(text, opening) || !str_after(window, closing, &after))
        return (Hole){0};
    return (Hole){.size = window.size - after.size};
}

static Hole hole_at(Str text) {
    Hole hole = enclosed_hole(text, STR("${"), STR("}"));
    if (!hole.size)
        hole = enclosed_hole(text, STR("{{"), STR("}}"));
    size_t name = name_size(str_skip(text, 1));
    if (hole.size || !name)
        return hole;
    if (text.data[0] == '$')
        return (Hole){name + 1, true};
    bool is_closed = name + 1 < text.size && text.data[name + 1] == '}';
    return (Hole){text.data[0] == '{' && is_closed ? name + 2 : 0, true};
}

/* `day`, from ${hivevar:day}, $day, {{ day }}, %(day)s or " + day + ". */
static Str variable_name(Str spelling) {
    Str name = spelling, scope, unscoped;
    if (str_starts_with_nocase(name, STR("%(")) && name.size > 4)
        return (Str){name.data + 2, name.size - 4};
    while (name.size && str_has(STR("${ +\"'"), name.data[0]))
        name = str_skip(name, 1);
    while (name.size && str_has(STR("} +\"'"), name.data[name.size - 1]))
        name.size--;
    bool is_scoped = str_cut(name, ':', &scope, &unscoped) &&
                     (str_is(scope, "hivevar") || str_is(scope, "hiveconf"));
    return is_scoped ? unscoped : name;
}

static Str given_value(const Variables *variables, Str name) {
    Str found = {0};
    for (const char *const *given = variables->given; given && *given; given++) {
        Str key, value;
        str_cut(str_from(*given), '=', &key, &value);
        found = str_equal(variable_name(key), name) ? value : found;
    }
    return found;
}

static Str set_value(const Walk *walk, Arena *arena, Str name) {
    static const char *const SCOPES[] = {"hivevar:", "hiveconf:", ""};
    Str value = {0};
    for (size_t i = 0; i < COUNT_OF(SCOPES) && !value.data; i++)
        value = script_setting(&walk->script,
                               str_format(arena, "%s%.*s", SCOPES[i], STR_ARG(name)).data);
    return value;
}

typedef struct {
    const Variables *variables;
    Walk *walk;
    Buffer text;
    Filled filled;
} Filler;

static void fill(Filler *filler, Str sql, int depth);

static void leave_for_client(Filler *filler, Str spelling, Str name) {
    Arena *arena = filler->text.arena;
    bool is_native = str_starts_with_nocase(spelling, STR("${"));
    bool is_plain = name.size && name_size(name) == name.size;
    if (filler->walk->script.dialect == UNSKEW_POSTGRES || !(is_native || is_plain))
        filler->filled.unfillable = str_copy(arena, name.size ? name : spelling);
    else
        LIST_ADD(arena, &filler->filled.left, str_copy(arena, name));
    if (is_native)
        buffer_add(&filler->text, spelling);
    else
        buffer_format(&filler->text, "${%.*s}", STR_ARG(name));
}

static void fill_hole(Filler *filler, Str text, bool is_doubtful, int depth) {
    const Variables *variables = filler->variables;
    Arena *arena = &filler->walk->arena;
    Str spelling = source_show(arena, filler->walk->fragment, text), name = variable_name(spelling);
    Str given = given_value(variables, name), set = set_value(filler->walk, arena, name);
    bool is_set = set.data && str_starts_with_nocase(spelling, STR("${"));
    if (given.data)
        buffer_add(&filler->text, given);
    else if (is_set && variables->is_for_probe && depth < MOST_NESTED_VARIABLES)
        fill(filler, set, depth + 1);
    else if (!variables->is_for_probe && (is_set || is_doubtful))
        buffer_add(&filler->text, spelling);
    else
        leave_for_client(filler, spelling, name);
}

/* Of the first byte, and what follows it before a hole may start. */
static size_t plain_size(Str sql) {
    size_t size = 1 + strcspn(sql.data + 1, "${");
    return size < sql.size ? size : sql.size;
}

static void fill(Filler *filler, Str sql, int depth) {
    while (sql.size) {
        Hole hole = sql.data[0] == '$' || sql.data[0] == '{' ? hole_at(sql) : (Hole){0};
        Str part = {sql.data, hole.size ? hole.size : plain_size(sql)};
        if (hole.size)
            fill_hole(filler, part, hole.is_doubtful, depth);
        else
            buffer_add(&filler->text, part);
        sql = str_skip(sql, part.size);
    }
}

Filled variables_fill(Arena *arena, const Variables *variables, Walk *walk, Str sql) {
    Filler filler = {variables, walk, .text.arena = arena};
    buffer_reserve(&filler.text, sql.size);
    fill(&filler, sql, 0);
    filler.filled.text = buffer_finish(&filler.text);
    return filler.filled;
}

bool variables_check(const Variables *variables) {
    for (const char *const *given = variables->given; given && *given; given++)
        if (**given == '=' || !str_has(str_from(*given), '='))
            return output_fail(variables->output, "--var: expected NAME=VALUE, found `%s`", *given);
    return true;
}

void variables_note(const Variables *variables, StrList left) {
    LIST_EACH(name, left)
        output_note(variables->output,
                    "the SQL uses the variable %s: set it in the client, or give --var %s=VALUE",
                    name->data, name->data);
}
