#include "model/script.h"

Str script_setting(const Script *script, const char *key) {
    const Str *value = script->settings.count ? map_get(&script->settings, str_from(key)) : NULL;
    return value ? *value : (Str){0};
}

bool script_flag(const Script *script, const char *key, bool by_default) {
    Str value = script_setting(script, key);
    return str_is(value, "true") || (by_default && !str_is(value, "false"));
}

int64_t script_number(const Script *script, const char *key, int64_t by_default) {
    int64_t number;
    return str_to_int(script_setting(script, key), &number) ? number : by_default;
}

/* `${hivevar:x}` stands for what x was last set to, and `${hiveconf:key}` for that setting. This
 * is how a script saves and restores a setting. */
static Str *value_to_keep(Script *script, Str value) {
    if (str_starts_with_nocase(value, STR("${hiveconf:")) && value.data[value.size - 1] == '}')
        return map_get(&script->settings, (Str){value.data + 11, value.size - 12});
    if (str_starts_with_nocase(value, STR("${hivevar:")) && value.data[value.size - 1] == '}')
        return map_get(&script->settings, (Str){value.data + 2, value.size - 3});
    Str *kept = NEW(&script->own.arena, Str);
    *kept = str_copy(&script->own.arena, value);
    return kept;
}

void script_set(Script *script, Str key, Str value) {
    if (str_starts_with_nocase(key, STR("hiveconf:")))
        key = str_skip(key, STR("hiveconf:").size);
    Arena *arena = &script->own.arena;
    map_put(arena, &script->settings, str_copy(arena, key), value_to_keep(script, value));
}

void script_reset(Script *script, Str key) {
    Arena *arena = &script->own.arena;
    if (key.size)
        map_put(arena, &script->settings, str_copy(arena, key), NULL);
    else
        script->settings = (Map){0};
}

bool script_engine_at_least(const Script *script, int major, int minor) {
    const UnskewOptions *options = script->options;
    /* A spark-sql call in a Hive project's shell file is not the engine that the version names. */
    return script->dialect == options->dialect &&
           (options->engine_major > major ||
            (options->engine_major == major && options->engine_minor >= minor));
}

bool script_engine_before(const Script *script, int major, int minor) {
    return script_engine_at_least(script, 0, 1) && !script_engine_at_least(script, major, minor);
}

bool script_may_be_hive_3(const Script *script) {
    return script->dialect == UNSKEW_HIVE && !script_engine_before(script, 3, 0) &&
           !script_engine_at_least(script, 4, 0);
}

bool script_is_on_tez(const Script *script) {
    Str engine = script_setting(script, "hive.execution.engine");
    return engine.data ? str_is(engine, "tez") : script_engine_at_least(script, 4, 0);
}

bool script_is_hive_like(const Script *script) {
    return script->dialect == UNSKEW_HIVE || script->dialect == UNSKEW_MAXCOMPUTE;
}

const char *script_skewindata_key(const Script *script) {
    if (script->dialect == UNSKEW_MAXCOMPUTE)
        return "odps.sql.groupby.skewindata";
    return script->dialect == UNSKEW_HIVE ? "hive.groupby.skewindata" : NULL;
}

bool script_has_evidence(const Script *script) {
    const UnskewCatalog *shared = script->options->catalog;
    return script->own.has_evidence || script->declared.tables.count ||
           (shared && shared->has_evidence);
}

/* The script's own tables match by exact name: its tmp.orders says nothing about orders. */
static const Table *find_own_table(const Script *script, Str name) {
    if (!script->own.tables.count)
        return NULL;
    Arena scratch = {0};
    const Table *table = map_get(&script->own.by_name, script_qualify(script, &scratch, name));
    arena_free(&scratch);
    return table;
}

static bool has_certain_database(Str name) {
    return str_has(name, '.') && !str_has(name, '$') && !str_has(name, '{');
}

/* Whether `name` may mean another table than the one found, or DDL under another spelling may have
 * changed it. Except on Hive, a temporary table is in no database. */
static bool is_in_doubt(const Script *script, Str name, const Table *found) {
    const Table *last = found ? map_get(&script->last_defined, table_bare_name(name)) : NULL;
    if (!last)
        return false;
    if (last->is_temporary && script->dialect != UNSKEW_HIVE &&
        (last == found) == str_has(name, '.'))
        return true;
    return last != found &&
           (str_equal_nocase(last->name, found->name) || !has_certain_database(last->name) ||
            !has_certain_database(found->name));
}

KnownTable script_table(const Script *script, Str name) {
    static const Table NOTHING_KNOWN = {
        .rows = COUNT_UNKNOWN, .bytes = COUNT_UNKNOWN, .is_defined = true};
    KnownTable known = {
        .own = find_own_table(script, name),
        .shared = catalog_find(script->options->catalog, script->database, name),
        .declared = catalog_find(&script->declared, script->database, name),
    };
    if (is_in_doubt(script, name, known_definition(known)))
        known.own = &NOTHING_KNOWN;
    return known;
}

Str script_qualify(const Script *script, Arena *arena, Str name) {
    if (!script->database.size || str_has(name, '.'))
        return name;
    return str_format(arena, "%.*s.%.*s", STR_ARG(script->database), STR_ARG(name));
}

const Table *known_definition(KnownTable table) {
    return table.own && table.own->is_defined ? table.own : table.shared;
}

bool may_be_view(KnownTable table) {
    const Table *definition = known_definition(table);
    return !definition || definition->is_view ||
           (!definition->is_defined && definition->bytes <= 0);
}
