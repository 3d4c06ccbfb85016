/* What a probe has to measure: the tables that scripts read, and their keys and filters. */
#ifndef UNSKEW_MEASURE_PROBE_H
#define UNSKEW_MEASURE_PROBE_H

#include "measure/text.h"
#include "model/facts.h"

typedef struct ProbeTable ProbeTable;

typedef struct ProbeColumn {
    Str name, sql;
    LIST(struct ProbeColumn *) origins; /* that a script copies into it */
    ProbeTable *table;
    bool is_key;
    bool is_written; /* by a select item of its own, not by a star */
} ProbeColumn;

struct ProbeTable {
    Str name;   /* in the stats file */
    Filled sql; /* its name in the probe */
    Str search_path;
    LIST(ProbeColumn *) columns;
    Map columns_by_name;
    LIST(ProbeTable *) copied_from; /* by SELECT * */
    LIST(Filled) filters;           /* one for each different way that it is read */
    Map filters_by_text;
    Str whole_read; /* FILE:LINE of a read with no partition filter */
    int64_t known_rows;
    bool is_shuffled; /* a statement with a join, grouping, window or sort reads it */
    bool is_created, is_filled, is_transient;
};

typedef struct {
    Output *output;
    Arena *arena;
    Variables variables;
    UnskewDialect dialect;
    LIST(ProbeTable *) tables;
    Map tables_by_name, bare_names;
    Walk *walk;
    const char *file;
    UnskewPosition position;
    Map followed; /* the statement's expressions that have been followed as keys */
} Probe;

/* ---- probe.c ---- */

/* Of a NODE_TABLE in the statement being visited. */
ProbeTable *probe_table(Probe *probe, const Node *table);
ProbeColumn *probe_column(Probe *probe, BaseColumn base);
/* A name from the statement, quoted as it has to be. It lasts as long as the statement. */
Str probe_name_sql(const Probe *probe, Str name);
/* FILE:LINE of the statement being visited. */
Str probe_place(Probe *probe);
/* For maps of the statement's own things, by identity. */
Str probe_identity(const Probe *probe, const void *thing);

/* ---- probe_keys.c ---- */

/* Marks the base columns of the statement's keys. Returns whether it shuffles at all. */
bool probe_keys(Probe *probe);

/* ---- probe_filters.c ---- */

/* Records how the statement limits each table that it reads to some partitions. */
void probe_filters(Probe *probe);

/* ---- probe_sql.c ---- */

/* `rate` is in millionths. */
void probe_write(Probe *probe, int rate);

/* Whether the table is there only while the scripts run, or holds only what they put in it. */
static inline bool is_made_by_scripts(const ProbeTable *table) {
    return table->is_transient || (table->is_created && table->is_filled);
}

#endif
