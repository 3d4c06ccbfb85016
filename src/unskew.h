/* libunskew finds data skew in SQL scripts and rewrites it away.
 *
 * Bytes go in and a report comes out. The library does no I/O and has no mutable globals, so
 * threads may share options and a catalog that none of them is still adding to. */
#ifndef UNSKEW_H
#define UNSKEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UNSKEW_VERSION "0.1.0"

/* An input is refused if it is larger, or if the work on it would take more memory. */
#define UNSKEW_MAX_INPUT_BYTES ((size_t)64 << 20)
#define UNSKEW_MAX_WORK_BYTES ((size_t)512 << 20)

typedef enum { UNSKEW_HIVE, UNSKEW_SPARK, UNSKEW_POSTGRES, UNSKEW_MAXCOMPUTE } UnskewDialect;

typedef enum { UNSKEW_HINT, UNSKEW_WARNING, UNSKEW_ERROR } UnskewSeverity;

typedef enum { UNSKEW_JOIN_SALT, UNSKEW_JOIN_SPLIT } UnskewJoinStrategy;

/* A file's name and bytes. text[size] must be 0. The name's ending tells SQL from shell and
 * Python; without a name the text is SQL. */
typedef struct {
    const char *name;
    const char *text;
    size_t size;
} UnskewInput;

typedef struct {
    char message[512];
} UnskewError;

/* ---- Rules ---- */

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *explanation; /* Markdown paragraphs: why it hurts, the fix and its limits */
    const char *before;      /* a script that the rule reports */
    const char *after;       /* what `rewrite` makes of it; NULL if the rule has no fix */
} UnskewRule;

/* Bit i stands for unskew_rule(i). */
typedef uint64_t UnskewRuleSet;

size_t unskew_rule_count(void);
const UnskewRule *unskew_rule(size_t index);

/* ---- Options ---- */

/* What is known about tables: stats, column types, hot values and lineage. */
typedef struct UnskewCatalog UnskewCatalog;

typedef struct UnskewFinding UnskewFinding;

/* All zeros are the defaults. */
typedef struct {
    UnskewDialect dialect;
    int engine_major, engine_minor; /* 0, 0: right on every supported version */
    const UnskewCatalog *catalog;
    UnskewRuleSet ignored_rules;
    UnskewJoinStrategy join_strategy;
    int salt_buckets; /* 0: from the hot value's share and the reducer count */
    bool assume_skew;
    bool skewindata;
    /* The user's own functions, as NULL-terminated lists. */
    const char *const *aggregate_functions;
    const char *const *scalar_functions;
    /* Only findings that touch these lines (1-based, inclusive) count; 0, 0 is the whole file. */
    uint32_t first_line, last_line;
    size_t work_bytes; /* the most memory for one input; 0: UNSKEW_MAX_WORK_BYTES */
    /* Findings come without their edits. `reason` still tells which are fixable. */
    bool omits_edits;
    /* If set, it is given each finding in turn and the report keeps none, so memory does not grow
     * with them. A finding lasts only for the call. Some may come before the report's error. */
    void (*take_finding)(void *context, const UnskewFinding *finding);
    void *context;
} UnskewOptions;

UnskewCatalog *unskew_catalog_new(void);
void unskew_catalog_free(UnskewCatalog *catalog);

/* Each of these copies what it keeps, and fills `error` when it returns false. */
bool unskew_catalog_add_stats(UnskewCatalog *catalog, UnskewInput stats, UnskewError *error);
/* `declaration` is TABLE.COLUMN=VALUE. */
bool unskew_catalog_add_hot(UnskewCatalog *catalog, const char *declaration, UnskewError *error);
/* Learns column types, SKEWED BY and views from DDL. */
bool unskew_catalog_add_schema(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput ddl,
                               UnskewError *error);
/* Learns which columns a script copies into the tables it writes, so that a hot key is followed
 * into other files. It changes no finding unless the catalog has stats or hot values. */
void unskew_catalog_add_lineage(UnskewCatalog *catalog, UnskewDialect dialect, UnskewInput script);

/* ---- Reports ---- */

/* Lines and columns start at 1. A column counts characters; a byte that is not UTF-8 is one. */
typedef struct {
    uint32_t offset, line, column;
} UnskewPosition;

/* Replaces the input's bytes from `start` up to `end`. */
typedef struct {
    UnskewPosition start, end;
    const char *text;
    size_t size;
} UnskewEdit;

/* Why a key is believed to be hot. A number that is not known is 0. */
typedef struct {
    const char *column;     /* table.column; NULL when the whole input goes to one task */
    const char *value;      /* NULL for the SQL NULL */
    double share;           /* of the table's rows, from 0 to 1 */
    int64_t rows;           /* in the table */
    int reducers;           /* that the prediction assumes */
    int64_t busiest_before; /* rows predicted on the busiest task */
    int64_t busiest_after;  /* the same once fixed */
    bool is_upper_bound;    /* filters or map-side aggregation may lower both */
} UnskewEvidence;

/* The strings quote the user's bytes, so they may hold control characters or invalid UTF-8. */
struct UnskewFinding {
    const UnskewRule *rule;
    UnskewSeverity severity;
    UnskewPosition start, end;      /* `end` is just past the last character */
    const char *message;            /* what is wrong and why it hurts */
    const char *help;               /* what the fix does, or what to do by hand; may be NULL */
    const char *reason;             /* why it is not rewritten; NULL when it is fixable */
    const UnskewEvidence *evidence; /* may be NULL */
    /* This finding's fix alone, in order and disjoint; none when it is not fixable. */
    const UnskewEdit *edits;
    size_t edit_count;
    /* The same for the same finding after lines move or the SQL is reformatted. */
    uint64_t fingerprint;
};

typedef struct {
    const char *error; /* why the input could not be read at all, or NULL */
    /* In order of position in the input. */
    const UnskewFinding *findings;
    size_t finding_count;
    size_t statements, queries, unparsed;

    /* unskew_rewrite alone fills these. After an error, `output` is the input. */
    const char *output;
    size_t output_size;
    const UnskewEdit *edits; /* turn the input into `output` */
    size_t edit_count;
    size_t rewritten_statements;
    const char *const *notes; /* for stderr, such as why --skewindata was withheld */
    size_t note_count;
} UnskewReport;

/* A report may point into the input, which must outlive it. */
UnskewReport *unskew_check(const UnskewOptions *options, UnskewInput input);
/* Applies every fix, until none is left. The findings are those of the input, without edits. */
UnskewReport *unskew_rewrite(const UnskewOptions *options, UnskewInput input);
void unskew_report_free(UnskewReport *report);

/* ---- Measuring on the user's own data ---- */

/* SQL or a stats file. It holds no pointer into the inputs. */
typedef struct {
    const char *error; /* why there is no text, or NULL */
    const char *text;
    size_t size;
    const char *const *notes; /* for stderr; they may quote the user's bytes */
    size_t note_count;
} UnskewOutput;

/* All zeros are the defaults. */
typedef struct {
    const char *const *variables; /* NAME=VALUE for template holes; a NULL-terminated list */
    double sample_rate;           /* of the rows that a probe counts, up to 1; 0 is all */
    /* If set, it is given the start of a long text, in pieces that end with a line, and the output
     * keeps only the rest. Only the memory limit can be the error of a text that has begun. */
    void (*take_text)(void *context, const char *text, size_t size);
    void *context;
} UnskewMeasureOptions;

/* SQL that measures the keys which the scripts shuffle on. */
UnskewOutput *unskew_probe(const UnskewOptions *options, const UnskewMeasureOptions *measure,
                           const UnskewInput *scripts, size_t count);
/* A stats file from what SQL clients printed, merged into `stats` unless that is NULL. `table`
 * names the table of DESCRIBE output that does not say, and may be NULL. */
UnskewOutput *unskew_import(const UnskewMeasureOptions *measure, const UnskewInput *printed,
                            size_t count, const UnskewInput *stats, const char *table);
/* Read-only SQL that compares the queries of a script with those of its rewrite. If `rewritten`
 * is NULL, that is what unskew_rewrite makes of it. */
UnskewOutput *unskew_verify(const UnskewOptions *options, const UnskewMeasureOptions *measure,
                            UnskewInput original, const UnskewInput *rewritten);
void unskew_output_free(UnskewOutput *output);

#ifdef __cplusplus
}
#endif

#endif
