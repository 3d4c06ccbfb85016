#include "model/functions.h"

#include "model/functions.def"

static bool is_configured(const char *const *names, Str name) {
    for (; names && *names; names++)
        if (str_equal_nocase(name, str_from(*names)))
            return true;
    return false;
}

FunctionKind builtin_kind(const Script *script, Str name) {
    if (map_get(&script->functions, name))
        return FUNCTION_UNKNOWN;
    if (str_is_among(name, AGGREGATES, COUNT_OF(AGGREGATES)))
        return FUNCTION_AGGREGATE;
    if (str_is_among(name, SCALARS, COUNT_OF(SCALARS)))
        return FUNCTION_SCALAR;
    return FUNCTION_UNKNOWN;
}

FunctionKind function_kind(const Script *script, Str name) {
    if (is_configured(script->options->aggregate_functions, name))
        return FUNCTION_AGGREGATE;
    if (is_configured(script->options->scalar_functions, name))
        return FUNCTION_SCALAR;
    return builtin_kind(script, name);
}

const char *replaced_rewrite_function(const Script *script) {
    static const char *const RELIED_ON[] = {
        "array",      "avg",        "coalesce", "collect_list", "collect_set", "count",
        "dense_rank", "explode",    "hash",     "inline",       "max",         "min",
        "pmod",       "posexplode", "rand",     "rank",         "row_number",  "sequence",
        "size",       "space",      "split",    "struct",       "sum",         "uuid"};
    for (size_t i = 0; script->functions.count && i < COUNT_OF(RELIED_ON); i++)
        if (map_get(&script->functions, str_from(RELIED_ON[i])))
            return RELIED_ON[i];
    return NULL;
}

bool function_is_random(Str name) {
    return str_is_among(name, RANDOM, COUNT_OF(RANDOM));
}

bool call_replaces_null(const Node *node) {
    static const char *const REPLACERS[] = {"coalesce", "nvl", "ifnull", NULL};
    return node->kind == NODE_CALL && str_is_any(node->name, REPLACERS);
}

bool call_generates(const Node *node) {
    static const char *const GENERATORS[] = {
        "explode",      "explode_outer", "posexplode", "posexplode_outer", "inline",
        "inline_outer", "stack",         "json_tuple", "parse_url_tuple",  NULL};
    return node->kind == NODE_CALL && str_is_any(node->name, GENERATORS);
}
