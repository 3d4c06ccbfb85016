#include "engine/walk.h"

#include "base/allowance.h"
#include "base/error.h"
#include "base/lines.h"
#include "syntax/lexer.h"

static bool next_fragment(Walk *walk) {
    Script *script = &walk->script;
    arena_reset(&walk->fragment_arena);
    Fragment *fragment = NEW(&walk->fragment_arena, Fragment);
    walk->fragment =
        source_next(&walk->fragment_arena, &walk->fragments, fragment) ? fragment : NULL;
    if (!walk->fragment)
        return false;
    walk->parser = (Parser){.text = fragment->sql, .dialect = fragment->dialect};
    walk->carried = 0;
    script->dialect = fragment->dialect;
    script->may_become_view = fragment->may_become_view;
    Str line_end = first_line_end(fragment->sql, (Span){0, (uint32_t)fragment->sql.size});
    script->line_end = line_end.size ? line_end : STR("\n");
    /* Each `hive -e` is a new session, whereas spark.sql() calls share one. */
    if (!fragment->is_one_statement) {
        script_reset(script, STR(""));
        script->database = STR("");
    }
    return true;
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

bool walk_parse(Walk *walk, Parser *parser, Arena *arena, Statement *statement) {
    parser->token_arena = &walk->token_arena;
    bool is_read = parser_next(parser, arena, statement);
    arena_free(&walk->token_arena);
    return is_read;
}

bool walk_next(Walk *walk) {
    if (walk->fragment)
        learn(walk);
    arena_reset(&walk->arena);
    arena_reset(&walk->model_arena);
    arena_reset(&walk->passes[0]);
    arena_reset(&walk->passes[1]);
    while (!walk->fragment || !walk_parse(walk, &walk->parser, &walk->arena, &walk->statement))
        if (!next_fragment(walk))
            return false;
    const Node *root = walk->statement.root;
    walk->is_after_open_quote =
        walk->fragment->has_open_quote || walk->parser.unclosed & ~UNCLOSED_BRACE;
    walk->directives = directives_read(&walk->arena, &walk->script, &walk->statement);
    /* An ignore comment reaches past SET lines, which a fix may have put after it. */
    walk->directives.in_statement |= walk->carried;
    walk->carried = root && root->kind == NODE_SET ? walk->directives.in_statement : 0;
    walk->model = root && !walk->only_parses
                      ? model_build(&walk->model_arena, &walk->script, &walk->statement)
                      : NULL;
    return true;
}

typedef struct {
    Walk *walk;
    Arena *arena;
    void (*work)(Walk *walk, void *data);
    void *data;
} Tour;

static void start(Walk *walk, Arena *arena) {
    walk->file = (Str){walk->input.text, walk->input.size};
    walk->script.options = walk->options;
    if (walk->file.size > UNSKEW_MAX_INPUT_BYTES)
        walk->fragments.error =
            str_format(arena, "it is larger than the limit of %zu MB", UNSKEW_MAX_INPUT_BYTES >> 20)
                .data;
    else
        source_find(arena, walk->input, walk->options->dialect, &walk->fragments);
}

static void run_tour(void *data) {
    const Tour *tour = data;
    for (Walk *walk = tour->walk; walk; walk = walk->beside)
        start(walk, tour->arena);
    tour->work(tour->walk, tour->data);
}

typedef LIST(Arena *) Arenas;

/* All that the walks own. */
static Arenas arenas_of(Walk *walk, Arena *arena) {
    Arenas arenas = {0};
    for (; walk; walk = walk->beside) {
        Arena *const own[] = {&walk->fragments.scan_arena,
                              &walk->fragments.flow_arena,
                              &walk->fragments.kept_arena,
                              &walk->fragment_arena,
                              &walk->arena,
                              &walk->model_arena,
                              &walk->token_arena,
                              &walk->passes[0],
                              &walk->passes[1],
                              &walk->script.own.arena,
                              &walk->script.declared.arena};
        for (size_t i = 0; i < COUNT_OF(own); i++)
            LIST_ADD(arena, &arenas, own[i]);
    }
    return arenas;
}

const char *walk_input(Walk *walk, Arena *arena, void (*work)(Walk *walk, void *data), void *data) {
    Arenas arenas = arenas_of(walk, arena);
    size_t own_count = arenas.count;
    LIST_ADD(arena, &arenas, arena);
    LIST_ADD(arena, &arenas, walk->visitor_arena);
    LIST_ADD(arena, &arenas, NULL);
    size_t limit = walk->options->work_bytes ? walk->options->work_bytes : UNSKEW_MAX_WORK_BYTES;
    bool is_done = allowance_run(limit, arenas.items, run_tour, &(Tour){walk, arena, work, data});
    for (size_t i = 0; i < own_count; i++)
        arena_free(arenas.items[i]);
    if (is_done)
        return walk->fragments.error;
    return str_format(arena,
                      "it needs more than the limit of %zu MB of memory; split the file or its "
                      "largest statement",
                      limit >> 20)
        .data;
}

static void pass_through(Walk *walk, void *data) {
    (void)data;
    while (walk_next(walk))
        continue;
}

static bool learn_input(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput input,
                        Lesson lesson, UnskewError *error) {
    UnskewOptions options = {.dialect = dialect, .catalog = catalog};
    Walk walk = {.options = &options,
                 .input = input,
                 .catalog = catalog,
                 .lesson = lesson,
                 .visitor_arena = &catalog->arena};
    Arena arena = {0};
    const char *problem = walk_input(&walk, &arena, pass_through, NULL);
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
