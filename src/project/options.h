/* The options, which the command line and unskew.json share. A new one is a field of Settings, a
 * line of the table in options.c and a property in docs/schemas/config.schema.json. */
#ifndef UNSKEW_PROJECT_OPTIONS_H
#define UNSKEW_PROJECT_OPTIONS_H

#include "project/pattern.h"
#include "unskew.h"

enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_GCC };
enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

typedef struct {
    int first, second;
} NumberPair;

typedef struct {
    Pattern pattern;
    int dialect;
} PathDialect;

/* All zeros are the defaults. Every Str here ends with a 0 byte. */
typedef struct {
    int dialect, join_strategy, salt_buckets;
    NumberPair engine_version, range;
    bool assume_skew, skewindata;
    StrList stats, schemas, hot, aggregate_functions, scalar_functions;
    UnskewRuleSet selected, ignored;
    Patterns include, exclude;
    LIST(PathDialect) dialects;
    const char *encoding, *baseline;

    /* These hold for a whole run. */
    int format, color, jobs;
    bool summary, write_baseline, diff, markdown, stdio, help, version;
    const char *stdin_filename, *config, *sample, *table;
    StrList variables;
} Settings;

/* Where a value was written. */
typedef struct {
    Arena *arena;
    Str folder; /* absolute; patterns are relative to it */
    Str prefix; /* what makes a path written there usable from the current folder */
} Origin;

typedef struct Option Option;

typedef struct {
    enum { SHAPE_FLAG, SHAPE_TEXT, SHAPE_NUMBER, SHAPE_LIST } shape;
    /* Stores the value, or adds it to a list. The message does not name the option. */
    bool (*read)(const Option *option, void *field, Str value, const Origin *origin,
                 UnskewError *error);
} ValueType;

struct Option {
    const char *name;
    const ValueType *type;
    size_t offset;          /* of its field in Settings */
    const char *value_name; /* for a choice, the names in their enum's order, as "a|b" */
    const char *help;
    const char *commands; /* that take it, as "check, fix"; NULL for all */
    bool is_not_a_key;    /* it asks for one action, so it has no place in a config */
    int least, most;      /* of a whole number */
};

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

const Option *option_named(Str name);
bool option_apply(const Option *option, Settings *settings, Str value, const Origin *origin,
                  UnskewError *error);
/* Finds a rule's index by its name. */
bool rule_named(Str name, size_t *index, UnskewError *error);

/* An option as the command line gave it. A flag's value is "true" or "false". */
typedef struct {
    const Option *option;
    const char *value;
} Argument;

typedef LIST(Argument) Arguments;

/* Puts the command line on top of what a config has set. */
bool arguments_apply(Arguments arguments, Settings *settings, const Origin *origin,
                     UnskewError *error);

#endif
