/* Facts about tables, from stats files, DDL and declarations. Names match in any letter case. */
#ifndef UNSKEW_STATS_CATALOG_H
#define UNSKEW_STATS_CATALOG_H

#include "base/list.h"
#include "base/map.h"
#include "unskew.h"

#define COUNT_UNKNOWN INT64_C(-1)

typedef struct {
    Str text; /* as cast to a string */
    bool is_null;
    bool is_also_declared; /* so it is hot whatever `rows` says */
    int64_t rows;          /* COUNT_UNKNOWN for a value that was declared hot, not measured */
} TopValue;

typedef LIST(TopValue) TopValues;

/* A column that a script copies into another. */
typedef struct {
    Str table, column;
} ColumnOrigin;

typedef struct {
    Str name;
    Str type; /* as written in DDL; empty if unknown */
    int64_t distinct, nulls;
    TopValues top;
    Map top_index; /* kept by catalog_add_top, for long lists */
    LIST(ColumnOrigin) origins;
    TopValues dropped; /* values of the origins that the script filters out */
    bool is_partition;
} Column;

typedef struct {
    Str name; /* `db.table` or `table` */
    int64_t rows, bytes;
    LIST(Column *) columns;
    Map columns_by_name;
    bool has_all_columns; /* `columns` is every column, in the table's order */
    bool is_defined;      /* by DDL, which in a script overrides the columns known from elsewhere */
    bool is_view;
    bool is_temporary;
    bool is_dropped;
    bool may_vary;        /* a view that may give other values when a task is re-run */
    const char *cbo_need; /* what a view has that needs Hive's optimizer, or NULL */
    /* Of the last schema file that defined it. Where two files differ, neither is believed. */
    size_t schema_file;
    uint64_t signature;
    bool is_contested;
    bool refuses_skewindata; /* a view that Hive cannot read under that setting */
} Table;

struct UnskewCatalog {
    Arena arena; /* owns every name and fact */
    LIST(Table *) tables;
    Map by_name;
    Map by_bare_name;
    size_t schema_files;
    bool has_evidence; /* some table has a size, or some column a top value or a NULL count */
};

/* `t` finds `database.t`, or else `t`, or, if `database` is empty, the only stored table called t.
 * `db.t` finds itself, or else a `t` stored without a database.
 * `catalog` may be NULL. */
const Table *catalog_find(const UnskewCatalog *catalog, Str database, Str name);

/* The table or column of exactly this name, added with unknown counts if it is new. */
Table *catalog_table(UnskewCatalog *catalog, Str name);
Column *catalog_column(UnskewCatalog *catalog, Table *table, Str name);

/* What follows the last dot. */
Str table_bare_name(Str name);

/* `table` may be NULL. */
const Column *table_column(const Table *table, Str name);

/* Copies the value in, and sets has_evidence. A count replaces an earlier one; a declaration
 * leaves it. */
void catalog_add_top(UnskewCatalog *catalog, Column *column, TopValue value);

/* Reads TABLE.COLUMN=VALUE, as given to --hot or in a `-- unskew: hot` comment. VALUE is bare
 * text, a quoted string, or NULL. */
bool catalog_declare_hot(UnskewCatalog *catalog, Str declaration, UnskewError *error);

#endif
