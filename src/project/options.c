#include "project/options.h"

#include "base/error.h"
#include "project/values.h"

#define OPTION(option_name, value_type, field, ...) \
    { .name = option_name, .type = &(value_type), .offset = offsetof(Settings, field), __VA_ARGS__ }

/* In the order of --help. */
const Option OPTIONS[] = {
    OPTION("dialect", choice_value, dialect, "hive|spark|postgres|maxcompute", "default: hive"),
    OPTION("engine-version", version_value, engine_version, "V",
           "default: SQL that is right on every version"),
    OPTION("stats", path_list, stats, "FILE", "row counts and hot values, from `stats import`"),
    OPTION("schema", path_list, schemas, "PATH", "DDL files or folders, for column types"),
    OPTION("hot", text_list, hot, "TABLE.COLUMN=VALUE", "declare a hot value"),
    OPTION("assume-skew", flag_value, assume_skew, NULL, "salt keys without evidence"),
    OPTION("skewindata", flag_value, skewindata, NULL,
           "also SET hive.groupby.skewindata=true around rewrites"),
    OPTION("salt-buckets", number_value, salt_buckets, "N", "default: from the hot value's share",
           .least = 2, .most = 4096),
    OPTION("join-strategy", choice_value, join_strategy, "salt|split",
           "how to fix a hot join key; default: salt"),
    OPTION("aggregate-functions", name_list, aggregate_functions, "NAMES", "your own UDAFs"),
    OPTION("scalar-functions", name_list, scalar_functions, "NAMES", "your own deterministic UDFs"),
    OPTION("select", rule_list, selected, "RULES", "run only these rules"),
    OPTION("ignore", rule_list, ignored, "RULES", "do not run these rules"),
    OPTION("include", pattern_list, include, "PATTERN", "take only these from folders"),
    OPTION("exclude", pattern_list, exclude, "PATTERN", "skip these files and folders"),
    OPTION("encoding", encoding_value, encoding, "NAME", "of the scripts, such as GBK"),
    OPTION("stdin-filename", path_value, stdin_filename, "NAME", "treat stdin as this file"),
    OPTION("range", range_value, range, "FIRST-LAST", "only findings on these lines",
           "check, rewrite, fix, verify", .is_not_a_key = true),
    OPTION("format", choice_value, format, "text|json|sarif|github|gcc", "default: text", "check"),
    OPTION("summary", flag_value, summary, NULL, "rank findings by rows on the busiest task",
           "check"),
    OPTION("baseline", path_value, baseline, "FILE", "hide the findings that it records",
           "check, lsp"),
    OPTION("write-baseline", flag_value, write_baseline, NULL,
           "record today's findings in the baseline", "check", .is_not_a_key = true),
    OPTION("diff", flag_value, diff, NULL, "print a patch and change nothing", "fix",
           .is_not_a_key = true),
    OPTION("sample", text_value, sample, "RATE", "count only this share of rows: 0.01 or 1%",
           "stats probe", .is_not_a_key = true),
    OPTION("var", text_list, variables, "NAME=VALUE", "the value of a template variable",
           "stats probe, verify", .is_not_a_key = true),
    OPTION("table", text_value, table, "NAME", "for DESCRIBE output that does not say",
           "stats import", .is_not_a_key = true),
    OPTION("markdown", flag_value, markdown, NULL, "print Markdown", "explain",
           .is_not_a_key = true),
    OPTION("stdio", flag_value, stdio, NULL, "does nothing; some editors pass it", "lsp",
           .is_not_a_key = true),
    OPTION("config", path_value, config, "FILE", "use it instead of the nearest unskew.json",
           .is_not_a_key = true),
    OPTION("jobs", number_value, jobs, "N", "threads; default: one for each core", .least = 1,
           .most = 256),
    OPTION("color", choice_value, color, "auto|always|never", "default: on a terminal"),
    OPTION("help", flag_value, help, NULL, "print this help", .is_not_a_key = true),
    OPTION("version", flag_value, version, NULL, "print the version", .is_not_a_key = true),
};

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);

const Option *option_named(Str name) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (str_equal(name, str_from(OPTIONS[i].name)))
            return &OPTIONS[i];
    return NULL;
}

bool option_apply(const Option *option, Settings *settings, Str value, const Origin *origin,
                  UnskewError *error) {
    return option->type->read(option, (char *)settings + option->offset, value, origin, error);
}

/* Lists grow, except that these options speak for themselves. */
static void drop_overridden(const Option *option, Settings *settings) {
    if (option->offset == offsetof(Settings, selected))
        settings->selected = settings->ignored = 0;
    else if (option->offset == offsetof(Settings, dialect))
        settings->dialects.count = 0;
    else if (option->offset == offsetof(Settings, stats))
        settings->stats.count = 0;
    else if (option->offset == offsetof(Settings, include))
        settings->include.count = 0;
}

bool arguments_apply(Arguments arguments, Settings *settings, const Origin *origin,
                     UnskewError *error) {
    LIST_EACH(argument, arguments)
        drop_overridden(argument->option, settings);
    LIST_EACH(argument, arguments) {
        UnskewError problem;
        if (!option_apply(argument->option, settings, str_from(argument->value), origin, &problem))
            return fail(error, "--%s: %s", argument->option->name, problem.message);
    }
    return true;
}
