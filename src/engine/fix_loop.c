/* Each pass applies the fixes whose claims do not overlap, parses the result and asks the rules
 * again. A pass that does not parse, or loses a comment or a hole, is rolled back. Settings wait
 * until the text has settled, since a rewrite may remove the need for one. */
#include "engine/fix_loop.h"

#include "model/skewindata.h"
#include "rewrite/settings.h"

#include <stdlib.h>
#include <string.h>

/* Each pass settles at least one level of nesting, and no rule grows a statement without end. */
enum { MOST_PASSES = 200 };

/* After these, the passes that went before are undone too. */
static const char UNSETTLED[] = "the fixes did not settle";
static const char PAST_LIMIT[] = "its result would pass the limit on a statement's length or depth";

typedef struct {
    Setting setting;
    Str earlier;
} ScopedSetting;

typedef LIST(Setting) Settings;

/* The statement after some passes. */
typedef struct {
    Statement *statement; /* its tree lasts as long as the analysis, unless it is the original */
    Edits edits;          /* from the fragment to its text */
    Edits in_file;
    Span focus;
} Draft;

typedef struct {
    Walk *walk;
    Draft draft;
    Analysis analysis; /* of the draft */
    LIST(ScopedSetting) settings;
    const char *note;
} Loop;

/* Inner claims first, so that an outer rewrite indents text that is already final. */
static int compare_claims(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    if (a->fix->claim.end != b->fix->claim.end)
        return a->fix->claim.end < b->fix->claim.end ? -1 : 1;
    if (a->fix->claim.start != b->fix->claim.start)
        return a->fix->claim.start > b->fix->claim.start ? -1 : 1;
    return a->span.start != b->span.start ? (a->span.start < b->span.start ? -1 : 1)
                                          : strcmp(a->rule->about.name, b->rule->about.name);
}

static bool is_in_focus(const Loop *loop, const Finding *finding) {
    return finding->span.end >= loop->draft.focus.start &&
           finding->span.start <= loop->draft.focus.end;
}

static Findings choose_fixes(const Loop *loop) {
    Arena *arena = loop->analysis.context.arena;
    Findings candidates = {0};
    LIST_EACH(finding, loop->analysis.findings)
        if ((*finding)->fix && (*finding)->fix->edits.count && is_in_focus(loop, *finding))
            LIST_ADD(arena, &candidates, *finding);
    if (candidates.count > 1)
        qsort(candidates.items, candidates.count, sizeof(Finding *), compare_claims);
    Findings chosen = {0};
    uint32_t claimed = 0;
    LIST_EACH(finding, candidates) {
        if ((*finding)->fix->claim.start >= claimed) {
            LIST_ADD(arena, &chosen, *finding);
            claimed = (*finding)->fix->claim.end;
        }
    }
    return chosen;
}

/* The rules see the setting from here on. Returns false if the statement already has it. */
static bool scope_setting(Loop *loop, Setting setting) {
    Script *script = &loop->walk->script;
    LIST_EACH(scoped, loop->settings)
        if (strcmp(scoped->setting.key, setting.key) == 0)
            return false;
    LIST_ADD(&loop->walk->arena, &loop->settings,
             (ScopedSetting){setting, script_setting(script, setting.key)});
    script_set(script, str_from(setting.key), str_from(setting.value));
    return true;
}

static bool scope_settings(Loop *loop, Settings settings) {
    bool is_new = false;
    LIST_EACH(setting, settings)
        is_new |= scope_setting(loop, *setting);
    return is_new;
}

/* They outlast the analysis. */
static Settings settings_of(const Loop *loop, Findings findings) {
    Arena *arena = &loop->walk->arena;
    Settings settings = {0};
    LIST_EACH(finding, findings)
        if ((*finding)->fix && is_in_focus(loop, *finding))
            LIST_EACH(setting, (*finding)->fix->settings)
                LIST_ADD(arena, &settings,
                         (Setting){str_copy(arena, str_from(setting->key)).data,
                                   str_copy(arena, str_from(setting->value)).data});
    return settings;
}

static bool keeps_marks(Arena *arena, StrList before, const Statement *after) {
    Map kept = {0};
    LIST_EACH(mark, after->marks)
        map_put(arena, &kept, str_slice(after->text, mark->span), mark);
    LIST_EACH(mark, before)
        if (!map_get(&kept, *mark))
            return false;
    return true;
}

static const char *translate(const Walk *walk, Arena *arena, Edits edits, Edits *in_file) {
    if (walk->is_after_open_quote)
        return "a quote in this script is never closed";
    return source_translate(arena, walk->fragment, edits, in_file);
}

/* The draft's edits with more of its own text, all in `arena`. */
static Edits accumulate(const Loop *loop, Arena *arena, Edits more) {
    const Draft *draft = &loop->draft;
    if (draft->edits.count)
        return edits_compose(arena, draft->edits, loop->walk->statement.extent.start,
                             draft->statement->text, more);
    Edits copy = {arena_take(arena, more.count * sizeof(Edit)), 0, more.count};
    LIST_EACH(edit, more)
        copy.items[copy.count++] = (Edit){edit->span, str_copy(arena, edit->text)};
    return copy;
}

static Span moved(Span span, uint32_t origin, Edits edits) {
    int64_t start = (int64_t)span.start - origin;
    int64_t end = (int64_t)span.end - origin;
    LIST_EACH(edit, edits) {
        int64_t growth = (int64_t)edit->text.size - (edit->span.end - edit->span.start);
        start += edit->span.end < span.start ? growth : 0;
        end += edit->span.start <= span.end ? growth : 0;
    }
    return (Span){start < 0 ? 0 : (uint32_t)start, end > UINT32_MAX ? UINT32_MAX : (uint32_t)end};
}

static bool parse_draft(Walk *walk, Str text, Statement *draft) {
    Parser parser = {.text = text,
                     .dialect = walk->script.dialect,
                     .quotes_names = walk->statement.quotes_names};
    return walk_parse(walk, &parser, &walk->model_arena, draft);
}

static const char *parse_again(Walk *walk, Str text, StrList marks, Statement *after) {
    Arena *arena = &walk->model_arena;
    bool is_read = parse_draft(walk, text, after);
    if (is_read && after->is_past_limit)
        return PAST_LIMIT;
    if (!is_read || !after->root || after->extent.end < text.size)
        return str_format(&walk->arena, "its result does not parse: %s",
                          after->error ? after->error : "it is not one statement")
            .data;
    if (!syntax_engine_accepts(arena, walk->script.dialect, after))
        return "PostgreSQL's parser refuses its result";
    if (!keeps_marks(arena, marks, after))
        return "it would lose a comment or a template variable";
    return NULL;
}

/* A draft's tree and analysis are many times its text, so only one draft has them at a time. */
static void forget_analysis(Loop *loop) {
    arena_reset(&loop->walk->model_arena);
    loop->analysis = (Analysis){0};
}

static void analyse_draft(Loop *loop) {
    Walk *walk = loop->walk;
    const Statement *statement = loop->draft.statement;
    Arena *arena = &walk->model_arena;
    Directives directives = directives_read(arena, &walk->script, statement);
    directives.in_statement |= walk->directives.in_statement;
    loop->analysis = analyse(walk, model_build(arena, &walk->script, statement), &directives);
}

static void look_again(Loop *loop) {
    Walk *walk = loop->walk;
    forget_analysis(loop);
    if (loop->draft.statement != &walk->statement)
        parse_draft(walk, loop->draft.statement->text, loop->draft.statement);
    analyse_draft(loop);
}

/* Builds the next draft in `arena`, not yet analysed. Returns why the pass is rolled back, or NULL.
 */
static const char *apply(Loop *loop, Arena *arena, Findings chosen) {
    Walk *walk = loop->walk;
    const Statement *before = loop->draft.statement;
    Edits edits = {0};
    LIST_EACH(finding, chosen)
        LIST_EACH(edit, (*finding)->fix->edits)
            LIST_ADD(&walk->model_arena, &edits, *edit);
    if (!edits_sort(&walk->model_arena, &edits))
        return "two fixes overlap";
    Buffer text = {.arena = arena};
    edits_apply(&text, before->text, before->extent, edits);
    Draft next = {NEW(arena, Statement), accumulate(loop, arena, edits),
                  .focus = moved(loop->draft.focus, before->extent.start, edits)};
    Settings settings = settings_of(loop, chosen);
    StrList marks = {0};
    LIST_EACH(mark, before->marks)
        LIST_ADD(arena, &marks, str_slice(before->text, mark->span));
    forget_analysis(loop);

    const char *refusal = parse_again(walk, buffer_str(&text), marks, next.statement);
    if (!refusal)
        refusal = translate(walk, arena, next.edits, &next.in_file);
    if (refusal) {
        look_again(loop);
        return refusal;
    }
    loop->draft = next;
    scope_settings(loop, settings);
    return NULL;
}

static bool fills_dynamic_partition(const Node *root) {
    for (const Node *node = root; node; node = node_step(root, node))
        if (node->kind == NODE_ITEM && node->parent->kind == NODE_PARTITION && !node->first)
            return true;
    return false;
}

static const char *skewindata_obstacle(const Loop *loop) {
    const Model *model = loop->analysis.context.model;
    if (!script_skewindata_key(model->script))
        return "this dialect has no such setting";
    if (settings_obstacle(loop->walk))
        return settings_obstacle(loop->walk);
    if (model->statement->root->kind == NODE_CREATE_VIEW)
        return "a view does not keep the settings that it was created under";
    if (script_may_be_hive_3(model->script) && fills_dynamic_partition(model->statement->root))
        return "under it, Hive 3 fails to insert into dynamic partitions; on another version, "
               "give --engine-version";
    LIST_EACH(block, model->blocks)
        if (block_loses_optimizer_to_skewindata(*block))
            return "under it, avg(DISTINCT ...) turns off the optimizer of Hive 3 and 4";
    return model_skewindata_refusal(model);
}

static void add_skewindata(Loop *loop) {
    const Script *script = &loop->walk->script;
    bool is_wanted = loop->draft.edits.count;
    LIST_EACH(finding, loop->analysis.findings)
        is_wanted |= (*finding)->skewindata_helps && (*finding)->severity != UNSKEW_HINT &&
                     is_in_focus(loop, *finding);
    const char *obstacle = is_wanted ? skewindata_obstacle(loop) : NULL;
    if (obstacle)
        loop->note = str_format(&loop->walk->arena, "--skewindata withheld: %s", obstacle).data;
    else if (is_wanted && !script_flag(script, script_skewindata_key(script), false))
        scope_setting(loop, (Setting){script_skewindata_key(script), "true"});
}

/* `around` has no edits, or the two that put SET lines before and after the statement. */
static const char *translate_with(Walk *walk, const Fix *around, Edits inside, Edits *in_file) {
    LIST_EACH(edit, around->edits)
        if (directive_follows(walk->statement.text, edit->span.start))
            return "a SET would part an `unskew:` comment from its statement; move the comment to "
                   "the line before";
    Edits all = {0};
    if (around->edits.count)
        LIST_ADD(&walk->arena, &all, around->edits.items[0]);
    LIST_EACH(edit, inside)
        LIST_ADD(&walk->arena, &all, *edit);
    if (around->edits.count)
        LIST_ADD(&walk->arena, &all, around->edits.items[1]);
    Edits translated = {0};
    const char *refusal = translate(walk, &walk->arena, all, &translated);
    if (!refusal)
        *in_file = translated;
    return refusal;
}

/* Puts the script's settings back as they were, and returns those that the statement needs. */
static Settings unscope_settings(Loop *loop) {
    Script *script = &loop->walk->script;
    Settings settings = {0};
    LIST_EACH(scoped, loop->settings) {
        LIST_ADD(&loop->walk->arena, &settings, scoped->setting);
        if (scoped->earlier.data)
            script_set(script, str_from(scoped->setting.key), scoped->earlier);
        else
            script_reset(script, str_from(scoped->setting.key));
    }
    return settings;
}

static void write_settings(Loop *loop, Settings settings) {
    /* Only the original statement has the text around it, which decides where a SET may go. */
    Walk *walk = loop->walk;
    const Model *model = model_build(&walk->model_arena, &walk->script, &walk->statement);
    Fix *fix = fix_new(writer_new(model, walk->fragment->is_single_line), walk->statement.span);
    fix_scope_settings(fix, settings.items, settings.count);
    const char *refusal = translate_with(walk, fix, loop->draft.edits, &loop->draft.in_file);
    if (refusal)
        loop->note = str_format(&walk->arena, "no SET added: %s", refusal).data;
}

static Span covered_by(Findings findings) {
    Span span = {UINT32_MAX, 0};
    LIST_EACH(finding, findings) {
        span.start = (*finding)->span.start < span.start ? (*finding)->span.start : span.start;
        span.end = (*finding)->span.end > span.end ? (*finding)->span.end : span.end;
    }
    return span;
}

/* Returns why a pass was rolled back, or NULL once the draft has settled. */
static const char *run_passes(Loop *loop) {
    /* A pass reads the draft of the one before, so two arenas take turns. */
    Arena *arenas = loop->walk->passes;
    for (int pass = 0, turn = 0; pass < MOST_PASSES; pass++) {
        Findings chosen = choose_fixes(loop);
        if (chosen.count) {
            const char *refusal = apply(loop, &arenas[turn], chosen);
            if (refusal)
                return refusal;
            turn = !turn;
            arena_free(&arenas[turn]);
            analyse_draft(loop);
        } else if (scope_settings(loop, settings_of(loop, loop->analysis.findings))) {
            look_again(loop);
        } else {
            return NULL;
        }
    }
    return UNSETTLED;
}

Outcome fix_statement(Walk *walk, Analysis analysis, bool stays_near) {
    Loop loop = {.walk = walk, .draft.statement = &walk->statement, .analysis = analysis};
    loop.draft.focus = stays_near ? covered_by(analysis.findings) : (Span){0, UINT32_MAX};
    const char *refusal = run_passes(&loop);
    if (refusal)
        loop.note = str_format(&walk->arena, "a fix was rolled back: %s", refusal).data;
    bool is_undone = refusal == UNSETTLED || refusal == PAST_LIMIT;
    if (walk->options->skewindata && !is_undone)
        add_skewindata(&loop);
    if (loop.settings.count)
        write_settings(&loop, unscope_settings(&loop));
    /* A view's readers must see it as a second run would, so the walk learns its rewrite. */
    bool learns_draft = !is_undone && walk->statement.root->kind == NODE_CREATE_VIEW;
    walk->model = NULL;
    if (script_may_learn(&walk->script, walk->statement.root))
        walk->model = model_build(&walk->model_arena, &walk->script,
                                  learns_draft ? loop.draft.statement : &walk->statement);
    return (Outcome){is_undone ? (Edits){0} : loop.draft.in_file, loop.note};
}

const char *fix_alone(Walk *walk, const Fix *fix, Edits *in_file) {
    Fix *around = fix_new(fix->writer, fix->claim);
    if (fix->settings.count)
        fix_scope_settings(around, fix->settings.items, fix->settings.count);
    return translate_with(walk, around, fix->edits, in_file);
}
