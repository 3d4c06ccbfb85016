/* Walks a script and its rewrite side by side, twice. The first time counts the queries and finds
 * any error, so that the second can write each comparison and forget it. */
#include "measure/verify.h"

typedef LIST(QueryParts) Queries;

/* What one time through the scripts has met so far. */
typedef struct {
    Walk original, rewritten;
    Queries waiting; /* of the rewrite's statement, not yet paired */
    UnskewPosition position;
    size_t original_count, rewritten_count;
    const char *session_refusal; /* why the session cannot be set up as the script's is */
    bool has_used_database;
} Reading;

typedef struct {
    Output *output;
    Variables variables;
    const char *file;
    MadeTables made;
    size_t differing_count, last_differing; /* queries are numbered from 1 */
    Reading reading;
    Pair *pair; /* whose relations are being made */
} Verify;

/* ---- Statements that set the session up ---- */

static bool starts_with_words(Str text, const char *const *phrases) {
    for (; *phrases; phrases++) {
        Str rest = text, words = str_from(*phrases), word;
        bool matches = true;
        while (matches && words.size) {
            str_cut(words, ' ', &word, &words);
            matches = str_starts_with_nocase(rest, word) && rest.size > word.size &&
                      ascii_is_space(rest.data[word.size]);
            rest = matches ? str_trim(str_skip(rest, word.size)) : rest;
        }
        if (matches)
            return true;
    }
    return false;
}

/* The statement as the comparison's session needs it; empty if it needs none. */
static Str session_line(Verify *verify) {
    static const char *const HARMLESS[] = {"set",
                                           "reset",
                                           "use",
                                           "add",
                                           "create temporary function",
                                           "create or replace temporary function",
                                           "create temporary macro",
                                           NULL};
    Reading *reading = &verify->reading;
    Walk *walk = &reading->original;
    Str text = str_slice(walk->statement.text, walk->statement.span);
    if (!starts_with_words(text, HARMLESS) && !str_is(text, "reset"))
        return STR("");
    Changes changes = {.walk = walk};
    drop_comments(&changes, walk->statement.span);
    Filled filled = variables_fill(&walk->arena, &verify->variables, walk,
                                   changed_text(&changes, walk->statement.span));
    variables_note(&verify->variables, filled.left);
    if (filled.unfillable.size && !reading->session_refusal)
        reading->session_refusal =
            str_format(&verify->output->arena, "line %u needs --var for %s",
                       line_of(walk, walk->statement.span, &reading->position),
                       filled.unfillable.data)
                .data;
    return filled.unfillable.size ? STR("") : filled.text;
}

static void write_session(Verify *verify) {
    Reading *reading = &verify->reading;
    bool has_database = reading->original.script.database.size;
    /* Each `hive -e` of a shell script starts afresh. */
    if (reading->has_used_database && !has_database)
        buffer_add_text(&verify->output->text, "USE default;\n");
    reading->has_used_database = has_database;
    Str line = session_line(verify);
    if (line.size)
        buffer_format(&verify->output->text, "%.*s;\n", STR_ARG(line));
}

/* ---- Pairing the queries ---- */

static Queries queries_of(Walk *walk) {
    const Node *root = walk->statement.root;
    Queries queries = {0};
    if (!walk->statement.holds_query || (root && root->kind == NODE_EXPLAIN))
        return queries;
    QueryParts parts = {.with = node_child(root, NODE_WITH)};
    if (root && root->kind == NODE_MULTI_INSERT) {
        parts.from = node_child(root, NODE_FROM);
        for (const Node *branch = parts.from->next; branch; branch = branch->next) {
            parts.query = node_child(branch, NODE_QUERY);
            LIST_ADD(&walk->arena, &queries, parts.query ? parts : (QueryParts){0});
        }
        return queries;
    }
    if (root && root->kind == NODE_QUERY)
        parts = (QueryParts){.query = root};
    else if (root && root->kind != NODE_COMMAND)
        parts.query = node_child(root, NODE_QUERY);
    LIST_ADD(&walk->arena, &queries, parts);
    return queries;
}

/* NULL if the rewrite has no more. */
static const QueryParts *next_rewritten(Reading *reading) {
    while (!reading->waiting.count) {
        if (!walk_next(&reading->rewritten))
            return NULL;
        reading->waiting = queries_of(&reading->rewritten);
    }
    reading->rewritten_count++;
    reading->waiting.count--;
    return reading->waiting.items++;
}

static Str parts_text(Walk *walk, QueryParts parts) {
    const Statement *statement = &walk->statement;
    if (!parts.query)
        return str_slice(statement->text, statement->span);
    Buffer text = {.arena = &walk->arena};
    const Node *nodes[] = {parts.with, parts.from, parts.query};
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        if (nodes[i])
            buffer_add(&text, str_slice(statement->text, nodes[i]->span));
    return buffer_str(&text);
}

/* Pairs a query of the original with the rewrite's next, and returns that if it differs. */
static const QueryParts *pair_off(Reading *reading, QueryParts original) {
    const QueryParts *rewritten = next_rewritten(reading);
    reading->original_count++;
    bool differs = rewritten && !str_equal(parts_text(&reading->original, original),
                                           parts_text(&reading->rewritten, *rewritten));
    return differs ? rewritten : NULL;
}

/* ---- The first time through ---- */

static void count_queries(Walk *walk, void *data) {
    Verify *verify = data;
    Reading *reading = &verify->reading;
    reading->rewritten.only_parses = true;
    while (walk_next(walk)) {
        session_line(verify); /* For its notes, which the lines after the last query have too. */
        Queries queries = queries_of(walk);
        LIST_EACH(parts, queries) {
            if (pair_off(reading, *parts)) {
                verify->differing_count++;
                verify->last_differing = reading->original_count;
            }
        }
        made_learn(&verify->made);
    }
    while (next_rewritten(reading))
        continue;
}

/* ---- The second ---- */

static Made *find_for_original(void *data, const Node *table) {
    Verify *verify = data;
    Walk *walk = &verify->reading.original;
    Made *made = made_find(&verify->made, table);
    if (made)
        map_put(&walk->arena, &verify->pair->made, made_key(walk, table), made);
    return made;
}

/* Both sides read the same input, so that each verdict is about one statement. */
static Made *find_for_rewritten(void *data, const Node *table) {
    Verify *verify = data;
    return map_get(&verify->pair->made, made_key(&verify->reading.rewritten, table));
}

static Relation relation_or_refusal(Verify *verify, Walk *walk, QueryParts parts) {
    if (!parts.query)
        return (Relation){.refusal = walk->model ? "its query cannot run apart from its statement"
                                                 : "it was not understood"};
    bool is_original = walk == &verify->reading.original;
    RelationContext context = {&walk->arena,
                               walk,
                               &verify->variables,
                               is_original ? STR("original") : STR("rewritten"),
                               is_original ? find_for_original : find_for_rewritten,
                               verify};
    return relation_of(&context, parts);
}

static void write_pair(Verify *verify, QueryParts original, QueryParts rewritten) {
    Reading *reading = &verify->reading;
    Walk *walk = &reading->original;
    Span span = original.from ? original.query->parent->span : walk->statement.span;
    Pair *pair = verify->pair = NEW(&walk->arena, Pair);
    pair->place =
        str_format(&walk->arena, "%s:%u", verify->file, line_of(walk, span, &reading->position));
    pair->dialect = walk->script.dialect;
    pair->original = relation_or_refusal(verify, walk, original);
    if (reading->session_refusal)
        pair->original.refusal = reading->session_refusal;
    pair->rewritten = relation_or_refusal(verify, &reading->rewritten, rewritten);
    verify_write(&walk->arena, &verify->variables, pair, reading->original_count);
}

static void write_queries(Walk *walk, void *data) {
    Verify *verify = data;
    Reading *reading = &verify->reading;
    while (reading->original_count < verify->last_differing && walk_next(walk)) {
        write_session(verify);
        Queries queries = queries_of(walk);
        LIST_EACH(parts, queries) {
            const QueryParts *rewritten = pair_off(reading, *parts);
            if (rewritten)
                write_pair(verify, *parts, *rewritten);
            output_spill(verify->output);
        }
        made_replay(&verify->made);
    }
}

/* ---- Both ---- */

static bool read_scripts(Verify *verify, const UnskewOptions *options, const UnskewInput scripts[2],
                         void (*work)(Walk *walk, void *data)) {
    Reading *reading = &verify->reading;
    *reading = (Reading){
        .original = {.options = options, .input = scripts[0], .beside = &reading->rewritten},
        .rewritten = {.options = options, .input = scripts[1]}};
    const char *problem = walk_input(&reading->original, &verify->output->arena, work, verify);
    if (problem)
        return output_fail(verify->output, "%s: %s", verify->file, problem);
    problem = reading->rewritten.fragments.error;
    return !problem || output_fail(verify->output, "%s: %s",
                                   scripts[1].name ? scripts[1].name : verify->file, problem);
}

static void compare_scripts(Verify *verify, const UnskewOptions *options, UnskewInput original,
                            UnskewInput rewritten) {
    Output *output = verify->output;
    const UnskewInput scripts[] = {original, rewritten};
    if (!read_scripts(verify, options, scripts, count_queries))
        return;
    size_t count = verify->reading.original_count;
    if (verify->reading.rewritten_count != count) {
        output_fail(output, "%s has %zu queries and its rewrite has %zu, so they cannot be paired",
                    verify->file, count, verify->reading.rewritten_count);
        return;
    }
    write_comment(output,
                  "Compares %s with its rewrite, and only reads. Queries rewritten: %zu of %zu.",
                  verify->file, verify->differing_count, count);
    made_rewind(&verify->made);
    if (verify->differing_count)
        read_scripts(verify, options, scripts, write_queries);
    else
        output_note(output, "%s: no query is rewritten, so there is nothing to compare",
                    verify->file);
}

static void drop_finding(void *context, const UnskewFinding *finding) {
    (void)context, (void)finding;
}

static void compare_with_own_rewrite(Verify *verify, const UnskewOptions *options,
                                     UnskewInput original) {
    UnskewOptions forgetful = *options;
    forgetful.take_finding = drop_finding;
    UnskewReport *report = unskew_rewrite(&forgetful, original);
    if (report->error)
        output_fail(verify->output, "%s: %s", verify->file, report->error);
    else
        compare_scripts(verify, options, original,
                        (UnskewInput){original.name, report->output, report->output_size});
    unskew_report_free(report);
}

UnskewOutput *unskew_verify(const UnskewOptions *options, const UnskewMeasureOptions *measure,
                            UnskewInput original, const UnskewInput *rewritten) {
    Output *output = output_new(measure);
    Verify verify = {.output = output,
                     .variables = {.output = output, .given = measure->variables},
                     .file = original.name ? original.name : "the input",
                     .made = {.arena = &output->arena,
                              .walk = &verify.reading.original,
                              .variables = &verify.variables}};
    if (!variables_check(&verify.variables))
        return output_finish(output);
    if (rewritten)
        compare_scripts(&verify, options, original, *rewritten);
    else
        compare_with_own_rewrite(&verify, options, original);
    return output_finish(output);
}
