/* What the statements so far have established: the database, settings, tables and views. */
#ifndef UNSKEW_MODEL_SCRIPT_H
#define UNSKEW_MODEL_SCRIPT_H

#include "stats/catalog.h"

/* Set `options` and leave the rest zero. Freeing the arenas of its two catalogs frees it. */
typedef struct {
    const UnskewOptions *options;
    UnskewDialect dialect;
    UnskewCatalog own;      /* the script's DDL and lineage; its arena holds the rest */
    UnskewCatalog declared; /* its hot comments */
    Str line_end;           /* of the first line */
    bool may_become_view;   /* a tool may make a view of its query */
    bool has_control;       /* a {% %} has been seen, so DDL may not run as it is written */
    bool has_sourced;       /* another file has run, and may have changed any setting */
    Str database;
    Map settings;
    Map last_defined; /* by bare name, the table that DDL touched last */
    Map functions;    /* names that the script created */
} Script;

/* The value that the script gave a setting; `.data` is NULL if it gave none. */
Str script_setting(const Script *script, const char *key);
/* Whether a setting is `true`; `by_default` if the script does not say. */
bool script_flag(const Script *script, const char *key, bool by_default);
/* A setting as a number; `by_default` if the script does not say. */
int64_t script_number(const Script *script, const char *key, int64_t by_default);
void script_set(Script *script, Str key, Str value);
/* Forgets one setting, or all if `key` is empty. */
void script_reset(Script *script, Str key);

/* Whether --engine-version names this version or a later one. */
bool script_engine_at_least(const Script *script, int major, int minor);
/* Whether it names an earlier one. */
bool script_engine_before(const Script *script, int major, int minor);
/* Whether the dialect is Hive, and --engine-version names no other version than 3. */
bool script_may_be_hive_3(const Script *script);
/* By a SET, or else because Hive 4 runs on it by default. */
bool script_is_on_tez(const Script *script);
/* Hive or MaxCompute. */
bool script_is_hive_like(const Script *script);
/* The dialect's name for hive.groupby.skewindata, or NULL if it has none. */
const char *script_skewindata_key(const Script *script);
/* Whether the catalog or the script has any table size or hot value. */
bool script_has_evidence(const Script *script);

/* What the script, the catalog and hot comments each know of a table; any may be NULL. */
typedef struct {
    const Table *own, *shared, *declared;
} KnownTable;

KnownTable script_table(const Script *script, Str name);
/* The one to take columns and types from, or NULL. */
const Table *known_definition(KnownTable table);
/* Only DDL or a size in bytes shows that a name is a table's. */
bool may_be_view(KnownTable table);
/* The name with the database in use put before it, if it has none. */
Str script_qualify(const Script *script, Arena *arena, Str name);

#endif
