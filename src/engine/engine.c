/* unskew_check and unskew_rewrite: from the walk's findings to a report. */
#include "base/allowance.h"
#include "base/lines.h"
#include "engine/fix_loop.h"

#include <stdlib.h>

typedef struct {
    UnskewPosition place;
    const char *text;
} Note;

typedef struct {
    UnskewReport report; /* first, so that a report can be freed through it */
    Arena arena;
    bool rewrites;
    Span selection;
    Arena findings_arena; /* emptied after each statement if the caller takes the findings */
    LIST(UnskewFinding) findings;
    UnskewPosition located; /* the last place in a finding whose line is known */
    LIST(Note) notes;
    /* One edit for each rewritten statement, on the heap, where a list leaves no outgrown copies.
     * Its text is set once the output stops moving. */
    LIST(UnskewEdit) edits;
    Buffer output;
    uint32_t copied; /* how much of the input the output covers */
} Run;

/* Text for the report, which outlives the statement. */
static const char *keep(Arena *arena, Walk *walk, const char *text) {
    if (!text)
        return NULL;
    return str_copy(arena, source_show(&walk->arena, walk->fragment, str_from(text))).data;
}

static UnskewEdit public_edit(Span span, Str text) {
    return (UnskewEdit){{.offset = span.start}, {.offset = span.end}, text.data, text.size};
}

static void keep_edits(Arena *arena, Edits edits, UnskewFinding *finding) {
    UnskewEdit *kept = NEW_ARRAY(arena, UnskewEdit, edits.count);
    for (size_t i = 0; i < edits.count; i++)
        kept[i] = public_edit(edits.items[i].span, str_copy(arena, edits.items[i].text));
    finding->edits = kept;
    finding->edit_count = edits.count;
}

static const UnskewEvidence *keep_evidence(Arena *arena, Walk *walk,
                                           const UnskewEvidence *evidence) {
    if (!evidence)
        return NULL;
    UnskewEvidence *kept = NEW(arena, UnskewEvidence);
    *kept = *evidence;
    kept->column = keep(arena, walk, evidence->column);
    kept->value = keep(arena, walk, evidence->value);
    return kept;
}

/* The rule, the tokens that it points at, and the first table of the statement. */
static uint64_t fingerprint(Walk *walk, const Finding *finding) {
    uint64_t hash = str_hash_nocase(HASH_SEED, str_from(finding->rule->about.name));
    const Node *root = walk->statement.root;
    const Node *table = root;
    while (table && table->kind != NODE_TABLE)
        table = table->kind == NODE_SELECT_LIST ? node_skip(root, table) : node_step(root, table);
    if (table)
        hash = str_hash_nocase(hash, source_show(&walk->arena, walk->fragment, table->name));
    Str shown =
        source_show(&walk->arena, walk->fragment, str_slice(walk->statement.text, finding->span));
    Str text = str_copy(&walk->arena, shown);
    return syntax_fingerprint(hash, walk->script.dialect, text, (Span){0, (uint32_t)text.size});
}

/* Returns false for a finding outside the selected lines. */
static bool publish(Run *run, Walk *walk, Finding *finding) {
    Span span = source_locate(walk->fragment, finding->span);
    if (span.end < run->selection.start + (span.end > span.start) ||
        span.start >= run->selection.end)
        return false;
    Edits edits = {0};
    const char *refusal = finding->fix ? fix_alone(walk, finding->fix, &edits) : NULL;
    if (refusal)
        withdraw_fix(finding, refusal);
    Arena *arena = &run->findings_arena;
    UnskewFinding published = {
        .rule = &finding->rule->about,
        .severity = finding->severity,
        .start.offset = span.start,
        .end.offset = span.end,
        .message = keep(arena, walk, finding->message),
        .help = keep(arena, walk, finding->help),
        .reason = keep(arena, walk, finding->reason),
        .evidence = keep_evidence(arena, walk, finding->evidence),
        .fingerprint = fingerprint(walk, finding),
    };
    if (finding->fix && !run->rewrites && !walk->options->omits_edits)
        keep_edits(arena, edits, &published);
    LIST_ADD(arena, &run->findings, published);
    return true;
}

static void publish_syntax(Run *run, Walk *walk, Span span, const char *message,
                           const char *reason) {
    Finding finding = {.rule = &syntax_rule,
                       .severity = UNSKEW_WARNING,
                       .span = span,
                       .message = message,
                       .reason = reason};
    if (is_reported(walk, &walk->directives, &syntax_rule, span))
        publish(run, walk, &finding);
}

static void add_edit(Run *run, UnskewEdit edit) {
    if (run->edits.count == run->edits.capacity) {
        run->edits.capacity = run->edits.count * 2 + 1;
        run->edits.items = checked_realloc(run->edits.items, run->edits.capacity * sizeof edit);
    }
    run->edits.items[run->edits.count++] = edit;
}

static void write_outcome(Run *run, Walk *walk, Outcome outcome) {
    if (outcome.note) {
        UnskewPosition place = {.offset =
                                    source_locate(walk->fragment, walk->statement.span).start};
        LIST_ADD(&run->arena, &run->notes, (Note){place, keep(&run->arena, walk, outcome.note)});
    }
    if (!outcome.edits.count)
        return;
    Span changed = {outcome.edits.items[0].span.start,
                    outcome.edits.items[outcome.edits.count - 1].span.end};
    /* The output and its edits are on the heap, where they grow by doubling. */
    allowance_spend(walk->arena.allowance, 2 * sizeof(UnskewEdit));
    LIST_EACH(edit, outcome.edits)
        allowance_spend(walk->arena.allowance, 2 * edit->text.size);
    buffer_add(&run->output, str_slice(walk->file, (Span){run->copied, changed.start}));
    size_t start = run->output.size;
    edits_apply(&run->output, walk->file, changed, outcome.edits);
    run->copied = changed.end;
    add_edit(run, public_edit(changed, (Str){NULL, run->output.size - start}));
}

/* Publishes the faulty comments from `*next` on that start before `offset`, which keeps the
 * findings in order. */
static void publish_faults(Run *run, Walk *walk, size_t *next, uint32_t offset) {
    const BadDirective *faults = walk->directives.faults.items;
    for (; *next < walk->directives.faults.count && faults[*next].span.start < offset; ++*next)
        publish_syntax(run, walk, faults[*next].span, faults[*next].message,
                       "the comment needs correcting");
}

static void check_statement(Run *run, Walk *walk) {
    const Statement *statement = &walk->statement;
    if (statement->error && walk->fragment->is_guess)
        return;
    run->report.statements += statement->span.end > statement->span.start;
    run->report.queries += statement->holds_query;
    run->report.unparsed += statement->error != NULL;
    size_t fault = 0;
    if (statement->error) {
        publish_faults(run, walk, &fault, statement->error_span.start);
        publish_syntax(run, walk, statement->error_span, statement->error,
                       "the statement was not understood, so no rule has seen it");
    }

    Analysis analysis = walk->model ? analyse(walk, walk->model, &walk->directives) : (Analysis){0};
    size_t selected = 0;
    LIST_EACH(finding, analysis.findings) {
        publish_faults(run, walk, &fault, (*finding)->span.start);
        if (publish(run, walk, *finding))
            analysis.findings.items[selected++] = *finding;
    }
    publish_faults(run, walk, &fault, UINT32_MAX);
    analysis.findings.count = selected;
    if (run->rewrites && selected)
        write_outcome(run, walk, fix_statement(walk, analysis, walk->options->first_line));
}

static int compare_places(const void *left, const void *right) {
    uint32_t a = (*(UnskewPosition *const *)left)->offset;
    uint32_t b = (*(UnskewPosition *const *)right)->offset;
    return (a > b) - (a < b);
}

/* Fills in the line and column. Places come in order, so this reads the text once. */
static void locate(Str text, UnskewPosition *cursor, UnskewPosition *place) {
    *place = position_seek(text, cursor, place->offset);
}

static void locate_findings(Run *run, Walk *walk, UnskewFinding *findings, size_t count) {
    LIST(UnskewPosition *) places = {0};
    for (UnskewFinding *finding = findings; finding < findings + count; finding++) {
        LIST_ADD(&walk->arena, &places, &finding->start);
        LIST_ADD(&walk->arena, &places, &finding->end);
        for (size_t i = 0; i < finding->edit_count; i++) {
            LIST_ADD(&walk->arena, &places, (UnskewPosition *)&finding->edits[i].start);
            LIST_ADD(&walk->arena, &places, (UnskewPosition *)&finding->edits[i].end);
        }
    }
    if (places.count)
        qsort(places.items, places.count, sizeof(UnskewPosition *), compare_places);
    LIST_EACH(place, places)
        locate(walk->file, &run->located, *place);
}

static void visit(Run *run, Walk *walk) {
    size_t earlier = run->findings.count;
    check_statement(run, walk);
    size_t count = run->findings.count - earlier;
    if (!count)
        return;
    locate_findings(run, walk, run->findings.items + earlier, count);
    const UnskewOptions *options = walk->options;
    if (!options->take_finding)
        return;
    LIST_EACH(finding, run->findings)
        options->take_finding(options->context, finding);
    memset(&run->findings, 0, sizeof run->findings);
    arena_reset(&run->findings_arena);
}

static void visit_all(Walk *walk, void *run) {
    while (walk_next(walk))
        visit(run, walk);
}

static void finish_output(Run *run, Str text) {
    UnskewReport *report = &run->report;
    Str output = text;
    if (run->edits.count) {
        buffer_add(&run->output, str_skip(text, run->copied));
        output = buffer_str(&run->output);
    }
    int64_t shift = 0;
    UnskewPosition located = {0};
    LIST_EACH(edit, run->edits) {
        locate(text, &located, &edit->start);
        locate(text, &located, &edit->end);
        edit->text = output.data + edit->start.offset + shift;
        shift += (int64_t)edit->size - (edit->end.offset - edit->start.offset);
    }
    const char **notes = NEW_ARRAY(&run->arena, const char *, run->notes.count);
    LIST_EACH(note, run->notes) {
        locate(text, &located, &note->place);
        notes[report->note_count++] =
            str_format(&run->arena, "line %u: %s", note->place.line, note->text).data;
    }
    report->notes = notes;
    report->output = output.data;
    report->output_size = output.size;
    report->edits = run->edits.items;
    report->edit_count = report->rewritten_statements = run->edits.count;
}

static UnskewReport *run_input(const UnskewOptions *options, UnskewInput input, bool rewrites) {
    Str text = {input.text, input.size};
    Run *run = checked_realloc(NULL, sizeof *run);
    *run = (Run){.rewrites = rewrites, .selection = {0, UINT32_MAX}};
    if (options->first_line && input.size <= UNSKEW_MAX_INPUT_BYTES)
        run->selection = lines_span(text, options->first_line, options->last_line);
    Walk walk = {.options = options, .input = input, .visitor_arena = &run->findings_arena};
    const char *error = walk_input(&walk, &run->arena, visit_all, run);
    if (error) {
        run->report = (UnskewReport){.error = error};
        run->findings.count = run->edits.count = run->notes.count = 0;
    }
    run->report.findings = run->findings.items;
    run->report.finding_count = run->findings.count;
    if (rewrites)
        finish_output(run, text);
    return &run->report;
}

UnskewReport *unskew_check(const UnskewOptions *options, UnskewInput input) {
    return run_input(options, input, false);
}

UnskewReport *unskew_rewrite(const UnskewOptions *options, UnskewInput input) {
    return run_input(options, input, true);
}

void unskew_report_free(UnskewReport *report) {
    Run *run = (Run *)report;
    if (!run)
        return;
    buffer_free(&run->output);
    free(run->edits.items);
    arena_free(&run->findings_arena);
    arena_free(&run->arena);
    free(run);
}
