/* What the importers share. Each looks through a client's output for its own kind of lines. */
#ifndef UNSKEW_STATS_IMPORT_H
#define UNSKEW_STATS_IMPORT_H

#include "stats/catalog.h"
#include "stats/output.h"

#include <cjson/cJSON.h>

/* A DESCRIBE whose lines are still arriving. */
typedef struct Description Description;

/* A table that a probe opened. */
typedef struct {
    Str name;
    int64_t planned_bytes; /* by Spark's plan, or COUNT_UNKNOWN */
    bool is_filtered;      /* it read only some partitions */
} Probed;

typedef struct {
    Output *output;
    Arena *arena;
    const char *file;
    size_t line;
    size_t fact_count;       /* in this file */
    Str table_option;        /* names a table that nothing else names */
    UnskewCatalog counted;   /* from the rows that the scripts read */
    UnskewCatalog described; /* from the engine's records of whole tables */
    LIST(Probed *) probed;
    Map probed_by_name;
    Probed *open_table; /* the latest of them */
    const UnskewCatalog *stored;
    Description *description;
} Import;

/* ---- record.c ---- */

/* Whether the line holds a row of the probe. A broken row is an error in the output. */
bool import_record(Import *import, Str line);

/* ---- describe.c ---- */

void describe_line(Import *import, Str line);
/* Stores what has arrived. `next_table` names the next DESCRIBE, and may be empty. */
void describe_end(Import *import, Str next_table);

/* ---- pg_stats.c ---- */

/* If `line` is the header of a pg_stats export, takes its rows off `rest` and returns true. */
bool import_pg_stats(Import *import, Str line, Str *rest);

/* ---- import.c ---- */

/* The table that a fact is about, in `counted` or `described`. */
Table *import_table(Import *import, UnskewCatalog *catalog, Str name);
/* Adds a measured value, unless it is too rare to matter or JSON cannot hold it. */
void import_top_value(Import *import, const Table *table, Column *column, TopValue value);
/* Rounds an estimate to a count. */
int64_t import_round(double estimate);

/* ---- merge.c ---- */

/* Writes the output: a stats file's JSON, whose facts are in `stored`, with what was imported. */
void import_merge(Import *import, UnskewCatalog *stored, cJSON *root);

#endif
