#include "engine/walk.h"

#include "base/allowance.h"
#include "base/error.h"
#include "base/lines.h"
#include "syntax/lexer.h"

static void start_fragment(Walk *walk, const Fragment *fragment) {
    Script *script = &walk->script;
    walk->fragment = fragment;
    script->dialect = fragment->dialect;
    script->may_become_view = fragment->may_become_view;
    Str line_end = first_line_end(fragment->sql, (Span){0, (uint32_t)fragment->sql.size});
    script->line_end = line_end.size ? line_end : STR("\n");
    /* Each `hive -e` is a new session, whereas spark.sql() calls share one. */
    if (!fragment->is_one_statement) {
        script_reset(script, STR(""));
        script->database = STR("");
    }
}

static void learn(Walk *walk) {
    Script *script = &walk->script;
    Model *model = walk->model;
    script->has_control |= statement_has_control(&walk->statement, walk->statement.extent);
    Statement change = {.text = walk->statement.text, .root = walk->statement.side_effect};
    if (change.root)
        model = model_build(&walk->arena, script, &change);
    if (model)
        script_learn(script, model, walk->catalog ? walk->catalog : &script->own, walk->lesson);
}

static void walk_fragment(Walk *walk, void (*visit)(Walk *walk, void *data), void *data) {
    Script *script = &walk->script;
    Parser parser = {.text = walk->fragment->sql, .dialect = script->dialect};
    /* An ignore comment reaches past SET lines, which a fix may have put after it. */
    UnskewRuleSet carried = 0;
    for (; parser_next(&parser, &walk->arena, &walk->statement); arena_reset(&walk->arena)) {
        const Node *root = walk->statement.root;
        walk->is_after_open_quote =
            walk->fragment->has_open_quote || parser.unclosed & ~UNCLOSED_BRACE;
        walk->directives = directives_read(&walk->arena, script, &walk->statement);
        walk->directives.in_statement |= carried;
        carried = root && root->kind == NODE_SET ? walk->directives.in_statement : 0;
        walk->model = root ? model_build(&walk->arena, script, &walk->statement) : NULL;
        if (visit)
            visit(walk, data);
        learn(walk);
    }
}

typedef struct {
    Walk *walk;
    Arena *arena;
    UnskewInput input;
    void (*visit)(Walk *walk, void *data);
    void *data;
    const char *error;
} Tour;

static void walk_fragments(void *data) {
    Tour *tour = data;
    Fragments fragments = {0};
    tour->error = source_find(tour->arena, tour->input, tour->walk->options->dialect, &fragments);
    LIST_EACH(fragment, fragments) {
        start_fragment(tour->walk, fragment);
        walk_fragment(tour->walk, tour->visit, tour->data);
    }
}

const char *walk_input(Walk *walk, Arena *arena, UnskewInput input,
                       void (*visit)(Walk *walk, void *data), void *data) {
    if (input.size > UNSKEW_MAX_INPUT_BYTES)
        return str_format(arena, "it is larger than the limit of %zu MB",
                          UNSKEW_MAX_INPUT_BYTES >> 20)
            .data;
    walk->file = (Str){input.text, input.size};
    walk->script = (Script){.options = walk->options};
    Tour tour = {walk, arena, input, visit, data, NULL};
    Arena *const arenas[] = {arena,
                             &walk->arena,
                             &walk->passes[0],
                             &walk->passes[1],
                             &walk->script.own.arena,
                             &walk->script.declared.arena,
                             walk->visitor_arena,
                             NULL};
    if (!allowance_run(UNSKEW_MAX_WORK_BYTES, arenas, walk_fragments, &tour))
        tour.error = str_format(arena,
                                "it needs more than the limit of %zu MB of memory; split the file "
                                "or its largest statement",
                                UNSKEW_MAX_WORK_BYTES >> 20)
                         .data;
    script_free(&walk->script);
    arena_free(&walk->arena);
    arena_free(&walk->passes[0]);
    arena_free(&walk->passes[1]);
    return tour.error;
}

static bool learn_input(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput input,
                        Lesson lesson, UnskewError *error) {
    UnskewOptions options = {.dialect = dialect, .catalog = catalog};
    Walk walk = {.options = &options,
                 .catalog = catalog,
                 .lesson = lesson,
                 .visitor_arena = &catalog->arena};
    Arena arena = {0};
    const char *problem = walk_input(&walk, &arena, input, NULL, NULL);
    if (problem)
        fail(error, "%s: %s", input.name ? input.name : "schema", problem);
    arena_free(&arena);
    return !problem;
}

bool unskew_catalog_add_schema(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput ddl,
                               UnskewError *error) {
    catalog->schema_files++;
    return learn_input(catalog, dialect, ddl, LEARN_ALL, error);
}

void unskew_catalog_add_lineage(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput script) {
    UnskewError reported_by_check;
    if (catalog->has_evidence)
        learn_input(catalog, dialect, script, LEARN_LINEAGE, &reported_by_check);
}
