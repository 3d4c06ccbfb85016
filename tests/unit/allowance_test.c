/* The jump out of a work that has used up its memory. In the sanitized build each allocation draws
 * on the allowance, so rising limits end the work at one place after another. */
#include "base/allowance.h"
#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"
#include "unskew.h"

#include <criterion/criterion.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Criterion does not heed the status that the check at exit gives. */
static void require_no_leak(void) {
    cr_assert_not(__lsan_do_recoverable_leak_check());
}
#else
static void require_no_leak(void) {
}
#endif

typedef struct {
    Arena arena;
    StrList names;
    Map by_name;
    Buffer text;
} Collections;

enum { NAMES = 100 };

static void add_names(void *data) {
    Collections *all = data;
    while (all->names.count < NAMES) {
        Str name = str_format(&all->arena, "name_%zu", all->names.count);
        buffer_add(&all->text, name);
        map_put(&all->arena, &all->by_name, name, all);
        LIST_ADD(&all->arena, &all->names, name);
    }
}

/* A catalog is used after a script has run out of memory while adding to it. */
Test(allowance, collections_can_be_added_to_after_a_jump) {
    bool is_done = false;
    for (size_t limit = 0; !is_done; limit += 8) {
        Collections all = {.text.arena = &all.arena};
        is_done = allowance_run(limit, (Arena *const[]){&all.arena, NULL}, add_names, &all);
        cr_assert_eq(is_done, all.names.count == NAMES);
        cr_assert(limit || !is_done);
        add_names(&all);
        cr_assert_eq(all.by_name.count, NAMES);
        LIST_EACH(name, all.names)
            cr_assert_not_null(map_get(&all.by_name, *name));
        arena_free(&all.arena);
    }
}

#define QUERY "SELECT g, count(DISTINCT u) AS n FROM ev WHERE dt = '$day' GROUP BY g"

static const struct {
    const char *name, *text;
    UnskewDialect dialect;
} SCRIPTS[] = {
    {"a.sql",
     "-- unskew: hot ev.g=1\nUSE db; SET a=b; CREATE TABLE t AS " QUERY "; oops (;\n"
     "SELECT t.n FROM t JOIN ev ON t.g = ev.g; DROP TABLE t;",
     UNSKEW_HIVE},
    {"a.sql", "SELECT g, count(DISTINCT u) FROM ev GROUP BY g; SELECT FROM FROM", UNSKEW_POSTGRES},
    {"a.sh", "run() {\n hive -e \"$1\"\n}\nq=\"" QUERY "\"\nrun \"$q\"\n", UNSKEW_HIVE},
    {"a.py", "def f(a):\n q = \"" QUERY " HAVING g > {a}\"\n spark.sql(q.format(a=a))\n",
     UNSKEW_SPARK},
};

/* Each adds its result to `out`, and returns whether it stayed within the limit. */
typedef bool Command(const UnskewOptions *options, UnskewInput input, Buffer *out);

static bool is_within_limit(const char *error) {
    cr_assert(!error || strstr(error, "of memory"), "%s", error);
    return !error;
}

static bool check(const UnskewOptions *options, UnskewInput input, Buffer *out) {
    UnskewReport *report = unskew_check(options, input);
    bool is_done = is_within_limit(report->error);
    cr_assert_eq(report->finding_count > 0, is_done);
    for (size_t i = 0; i < report->finding_count; i++)
        buffer_add_text(out, report->findings[i].message);
    unskew_report_free(report);
    return is_done;
}

static bool rewrite(const UnskewOptions *options, UnskewInput input, Buffer *out) {
    UnskewReport *report = unskew_rewrite(options, input);
    bool is_done = is_within_limit(report->error);
    cr_assert_eq(strcmp(report->output, input.text) != 0, is_done);
    buffer_add_text(out, report->output);
    unskew_report_free(report);
    return is_done;
}

static bool take_output(UnskewOutput *output, Buffer *out) {
    bool is_done = is_within_limit(output->error);
    cr_assert_eq(output->size > 0, is_done);
    buffer_add_text(out, output->text);
    unskew_output_free(output);
    return is_done;
}

static bool probe(const UnskewOptions *options, UnskewInput input, Buffer *out) {
    return take_output(unskew_probe(options, &(UnskewMeasureOptions){0}, &input, 1), out);
}

/* With its rewrite given, since making that would reach the limit first. */
static bool verify(const UnskewOptions *options, UnskewInput input, Buffer *out) {
    UnskewOptions unlimited = *options;
    unlimited.work_bytes = 0;
    UnskewReport *report = unskew_rewrite(&unlimited, input);
    UnskewInput rewritten = {input.name, report->output, report->output_size};
    UnskewOutput *output = unskew_verify(options, &(UnskewMeasureOptions){0}, input, &rewritten);
    unskew_report_free(report);
    return take_output(output, out);
}

static void raise_limit_until_done(Command *command, size_t step) {
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        UnskewInput input = {SCRIPTS[i].name, SCRIPTS[i].text, strlen(SCRIPTS[i].text)};
        UnskewOptions options = {.dialect = SCRIPTS[i].dialect, .assume_skew = true};
        Buffer expected = {0}, found = {0};
        cr_assert(command(&options, input, &expected));
        for (options.work_bytes = step; !command(&options, input, &found); found.size = 0)
            options.work_bytes += step;
        cr_assert_gt(options.work_bytes, 10 * step);
        cr_assert_str_eq(found.data, expected.data);
        buffer_free(&expected);
        buffer_free(&found);
    }
    require_no_leak();
}

Test(allowance, check_ends_cleanly_wherever_memory_runs_out) {
    raise_limit_until_done(check, 32);
}

Test(allowance, rewrite_ends_cleanly_wherever_memory_runs_out) {
    raise_limit_until_done(rewrite, 32);
}

Test(allowance, probe_ends_cleanly_wherever_memory_runs_out) {
    raise_limit_until_done(probe, 32);
}

Test(allowance, verify_ends_cleanly_wherever_memory_runs_out) {
    raise_limit_until_done(verify, 128);
}

Test(allowance, import_ends_cleanly_when_memory_runs_out) {
    Buffer printed = {0};
    buffer_add_text(&printed, "unskew:1:rows:t:1000000:5:end\ntablename,attname,null_frac\n");
    while (printed.size < 5000000)
        buffer_add_text(&printed, ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,");
    UnskewInput input = {"printed", printed.data, printed.size};
    Buffer out = {0};
    cr_assert_not(
        take_output(unskew_import(&(UnskewMeasureOptions){0}, &input, 1, NULL, NULL), &out));
    buffer_free(&out);
    buffer_free(&printed);
    require_no_leak();
}
