/* The commands that print something for the user to run or keep: probe, import and verify. */
#include "base/error.h"
#include "cli/call.h"
#include "project/file.h"

#include <stdlib.h>
#include <unistd.h>

/* `target` gives the encoding that the scripts are in; without one the text is UTF-8. */
static Status print_output(Call *call, UnskewOutput *output, const Target *target) {
    Contents contents = {0};
    Str bytes = {output->text, output->size};
    for (size_t i = 0; i < output->note_count; i++)
        console_say(&call->console, "%s", output->notes[i]);
    bool ok = output->error
                  ? fail(&call->error, "%s", output->error)
                  : !target || target_encode(target, &contents, bytes, &bytes, &call->error);
    if (ok)
        console_print(&call->console, bytes);
    contents_free(&contents);
    unskew_output_free(output);
    return ok ? STATUS_DONE : call_fail(call);
}

static void print_text(void *console, const char *text, size_t size) {
    console_print(console, (Str){text, size});
}

/* Has a long text printed as it is made, unless it has to be encoded as a whole. */
static void stream_text(Call *call, const Target *target, UnskewMeasureOptions *measure) {
    measure->take_text = target && target->profile->settings.encoding ? NULL : print_text;
    measure->context = &call->console;
}

static bool read_measure_options(Call *call, UnskewMeasureOptions *measure) {
    StrList given = call->settings.variables;
    const char **variables = NEW_ARRAY(&call->arena, const char *, given.count + 1);
    for (size_t i = 0; i < given.count; i++)
        variables[i] = given.items[i].data;
    *measure = (UnskewMeasureOptions){.variables = variables};
    if (!call->settings.sample)
        return true;
    char *end;
    double rate = strtod(call->settings.sample, &end);
    bool is_percent = *end == '%';
    measure->sample_rate = is_percent ? rate / 100 : rate;
    return (measure->sample_rate > 0 && measure->sample_rate <= 1 && !end[is_percent]) ||
           fail(&call->error,
                "--sample: expected a share of the rows such as 0.01 or 1%%, found `%s`",
                call->settings.sample);
}

/* Keeps each file for the rest of the call. */
static bool read_target(Call *call, const Target *target, UnskewInput *input) {
    Contents contents = {.bytes.arena = &call->arena};
    bool ok = target_read(target, &contents, &call->error);
    *input = contents.input;
    if (contents.decoded.data)
        input->text = str_copy(&call->arena, buffer_str(&contents.decoded)).data;
    contents_free(&contents);
    return ok;
}

Status run_probe(Call *call) {
    /* The stats file that a config names may be the one that this probe is to make. */
    call->project.skips_stats = !call->settings.stats.count;
    Found found = {0};
    UnskewMeasureOptions measure;
    if (!read_measure_options(call, &measure) || !call_search(call, &found))
        return call_fail(call);
    if (found.problems.count || !found.targets.count)
        return found.problems.count ? STATUS_FAILED : STATUS_DONE;
    const Target *first = found.targets.items;
    UnskewInput *scripts = NEW_ARRAY(&call->arena, UnskewInput, found.targets.count);
    size_t count = 0;
    LIST_EACH(target, found.targets) {
        if (target->options.dialect != first->options.dialect)
            console_say(&call->console, "%s: is in another dialect than %s; probe it apart",
                        target->name, first->name);
        else if (!read_target(call, target, &scripts[count++]))
            return call_fail(call);
    }
    stream_text(call, first, &measure);
    return print_output(call, unskew_probe(&first->options, &measure, scripts, count), first);
}

static bool read_plain_file(Call *call, const char *name, UnskewInput *input) {
    Buffer bytes = {.arena = &call->arena};
    bool is_stdin = str_equal(str_from(name), STR("-"));
    name = is_stdin ? STDIN_NAME : name;
    bool ok = is_stdin ? stream_read(STDIN_FILENO, name, &bytes, &call->error)
                       : file_read(name, &bytes, &call->error);
    *input = file_input(name, &bytes);
    return ok;
}

/* No config is read: the shell may have emptied its stats file already, to take this output. */
Status run_import(Call *call) {
    StrList stored = call->settings.stats;
    UnskewInput stats;
    size_t stats_options = 0;
    LIST_EACH(argument, call->project.arguments)
        stats_options += argument->option == option_named(STR("stats"));
    if (stats_options > 1) {
        fail(&call->error, "stats import merges into one --stats file, not %zu", stats_options);
        return call_fail(call);
    }
    if (stored.count && !read_plain_file(call, stored.items[0].data, &stats))
        return call_fail(call);
    if (!call->operands.count)
        LIST_ADD(&call->arena, &call->operands, STR("-"));
    UnskewInput *printed = NEW_ARRAY(&call->arena, UnskewInput, call->operands.count);
    for (size_t i = 0; i < call->operands.count; i++)
        if (!read_plain_file(call, call->operands.items[i].data, &printed[i]))
            return call_fail(call);
    UnskewMeasureOptions measure = {0};
    stream_text(call, NULL, &measure);
    return print_output(call,
                        unskew_import(&measure, printed, call->operands.count,
                                      stored.count ? &stats : NULL, call->settings.table),
                        NULL);
}

Status run_verify(Call *call) {
    if (call->operands.count > 2) {
        fail(&call->error, "verify takes one file, or a file and its rewrite");
        return call_fail(call);
    }
    Target target, other;
    UnskewInput original, rewritten;
    UnskewMeasureOptions measure;
    bool has_rewritten = call->operands.count == 2;
    if (!read_measure_options(call, &measure) || !call_file(call, &target) ||
        !read_target(call, &target, &original))
        return call_fail(call);
    if (has_rewritten) {
        if (!search_file(&call->project, call->operands.items[1].data, NULL, &other,
                         &call->error) ||
            !read_target(call, &other, &rewritten))
            return call_fail(call);
        /* Both are in the same language, whatever the second is called. */
        rewritten.name = original.name;
    }
    stream_text(call, &target, &measure);
    return print_output(
        call, unskew_verify(&target.options, &measure, original, has_rewritten ? &rewritten : NULL),
        &target);
}
