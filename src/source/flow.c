#include "source/flow.h"

struct Link {
    Value *source;
    Uses mask;
    Link *next;
};

Value *flow_value(Scan *scan, Uses uses) {
    Value *value = NEW(scan->flow_arena, Value);
    value->uses = uses;
    scan_count(scan);
    return value;
}

static void add_uses(Scan *scan, Value *value, Uses uses) {
    if (!(uses & ~value->uses))
        return;
    value->uses |= uses;
    LIST_ADD(scan->flow_arena, &scan->pending, value);
}

/* A value's links are walked once for each use that it gains, which bounds the work. */
void flow_use(Scan *scan, Value *value, Uses uses) {
    add_uses(scan, value, uses);
    while (scan->pending.count) {
        const Value *changed = scan->pending.items[--scan->pending.count];
        for (const Link *link = changed->links; link; link = link->next)
            add_uses(scan, link->source, changed->uses & link->mask);
    }
}

void flow_link(Scan *scan, Value *target, Value *source, Uses mask) {
    Link *link = NEW(scan->flow_arena, Link);
    *link = (Link){source, mask, target->links};
    target->links = link;
    scan_count(scan);
    flow_use(scan, source, target->uses & mask);
}

/* `hive` starts a part of pyhive and of runHive, but not of archive. */
static bool starts_part(Str name, size_t at) {
    bool follows_letter = at && ascii_upper(name.data[at - 1]) != name.data[at - 1];
    return !follows_letter || ascii_lower(name.data[at]) != name.data[at] ||
           str_ends_with_nocase((Str){name.data, at}, STR("py"));
}

Uses flow_engine_named(Str name) {
    static const struct {
        const char *word;
        Uses engine;
    } names[] = {
        {"hive", USE_HIVE},        {"beeline", USE_HIVE},      {"spark", USE_SPARK},
        {"databricks", USE_SPARK}, {"psql", USE_POSTGRES},     {"postgres", USE_POSTGRES},
        {"psycopg", USE_POSTGRES}, {"odps", USE_MAXCOMPUTE},   {"maxcompute", USE_MAXCOMPUTE},
        {"mysql", USE_FOREIGN},    {"sqlite", USE_FOREIGN},    {"oracle", USE_FOREIGN},
        {"sqlplus", USE_FOREIGN},  {"mssql", USE_FOREIGN},     {"impala", USE_FOREIGN},
        {"presto", USE_FOREIGN},   {"trino", USE_FOREIGN},     {"clickhouse", USE_FOREIGN},
        {"bigquery", USE_FOREIGN}, {"snowflake", USE_FOREIGN}, {"duckdb", USE_FOREIGN},
        {"influx", USE_FOREIGN},   {"sqoop", USE_FOREIGN},     {"django", USE_FOREIGN},
    };
    /* In HiveToMySqlOperator the query runs on the first. */
    for (size_t at = 0; at + 4 <= name.size; at++)
        for (size_t i = starts_part(name, at) ? 0 : COUNT_OF(names); i < COUNT_OF(names); i++)
            if (names[i].word[0] == ascii_lower(name.data[at]) &&
                str_starts_with_nocase(str_skip(name, at), str_from(names[i].word)))
                return names[i].engine;
    return 0;
}

bool flow_is_named_like_a_log(Str name) {
    static const char *const names[] = {"log",       "logs",      "logger",    "logging",
                                        "log_info",  "log_error", "log_debug", "loginfo",
                                        "write_log", "writelog",  "print_log", "printlog",
                                        "stdout",    "stderr",    NULL};
    return str_is_any(name, names);
}

static bool is_named_like_a_runner(Str name) {
    static const char *const runners[] = {"exe",    "run", "quer", "read",   "fetch",
                                          "sql",    "hql", "get",  "load",   "select",
                                          "submit", "df",  "data", "record", NULL};
    static const char *const builders[] = {"build", "templ",  "format", "wrap", "compose", "extend",
                                           "add_",  "concat", "make",   "gen",  NULL};
    return (has_any_nocase(name, runners) || flow_engine_named(name)) &&
           !has_any_nocase(name, builders);
}

/* What the map has for the name, which starts as `size` bytes of zeros. */
static void *entry_named(Scan *scan, Map *map, Str name, size_t size) {
    void *entry = map_get(map, name);
    if (!entry) {
        entry = arena_alloc(scan->flow_arena, size);
        map_put(scan->flow_arena, map, scan_keep(scan, scan->flow_arena, name), entry);
        scan_count(scan);
    }
    return entry;
}

typedef struct {
    Str name;
    Map arguments;
    Argument *latest;
    Value *all_arguments; /* NULL until it is asked for, which is rare */
} Callee;

struct Argument {
    Value value;
    const Callee *callee;
    Argument *earlier; /* of the same callee */
    Argument *next;    /* of any callee, in the order that they were met */
};

static Callee *callee_named(Scan *scan, Str name) {
    Callee *callee = entry_named(scan, &scan->callees, name, sizeof *callee);
    if (!callee->name.data)
        callee->name = scan_keep(scan, scan->flow_arena, name);
    return callee;
}

Value *flow_all_arguments(Scan *scan, Str function) {
    Callee *callee = callee_named(scan, function);
    if (!callee->all_arguments) {
        callee->all_arguments = flow_value(scan, 0);
        for (Argument *argument = callee->latest; argument; argument = argument->earlier)
            flow_link(scan, callee->all_arguments, &argument->value, USE_ALL);
    }
    return callee->all_arguments;
}

Value *flow_argument(Scan *scan, Str function, Str key) {
    Callee *callee = callee_named(scan, function);
    Argument *argument = entry_named(scan, &callee->arguments, key, sizeof *argument);
    if (argument->callee)
        return &argument->value;
    *argument = (Argument){.callee = callee, .earlier = callee->latest};
    *(scan->last_argument ? &scan->last_argument->next : &scan->first_argument) = argument;
    scan->last_argument = callee->latest = argument;
    if (callee->all_arguments)
        flow_link(scan, callee->all_arguments, &argument->value, USE_ALL);
    return &argument->value;
}

Value *flow_result(Scan *scan, Str function) {
    return entry_named(scan, &scan->results, function, sizeof(Value));
}

Str flow_position(Scan *scan, size_t position) {
    return position < 10 ? (Str){&"0123456789"[position], 1}
                         : str_format(scan->arena, "%zu", position);
}

static bool is_unused(const Value *value) {
    return !(value->uses & (USE_RUN | USE_UNSEEN | USE_FOREIGN));
}

/* Arguments go first and then the strings from last to first, so that a string falls back only if
 * nothing that it goes into does. */
void flow_finish(Scan *scan) {
    for (Argument *argument = scan->first_argument; argument; argument = argument->next) {
        if (!argument->value.links || !is_unused(&argument->value))
            continue;
        Str function = argument->callee->name;
        Uses may_extend = is_named_like_a_runner(function) ? 0 : USE_HANDED_OVER;
        flow_use(scan, &argument->value, USE_UNSEEN | may_extend | flow_engine_named(function));
    }
    for (size_t i = scan->strings.count; i > 0; i--)
        if (is_unused(scan->strings.items[i - 1]))
            flow_use(scan, scan->strings.items[i - 1], USE_UNSEEN | USE_HANDED_OVER);
}

/* ---- Variables ---- */

typedef struct Binding {
    Value reads; /* linked to the value, and to the earlier bindings that it may not replace */
    uint32_t time;
    const Function *owner; /* NULL unless it is local */
    struct Binding *earlier;
} Binding;

typedef struct {
    Binding *latest;
    Value anywhere;
} Variable;

static Variable *variable_named(Variables *variables, Str name) {
    Scan *scan = variables->scan;
    Variable *variable =
        entry_named(scan, &variables->by_name, text_exact_key(scan->arena, name), sizeof *variable);
    while (variable->latest && variable->latest->owner && variable->latest->owner->is_closed)
        variable->latest = variable->latest->earlier;
    return variable;
}

static Binding *bind(Variables *variables, Variable *variable, Assignment how) {
    Scan *scan = variables->scan;
    const Function *owner = how == ASSIGN_LOCAL ? variables->function : NULL;
    /* It replaces for certain only what was assigned inside the current block. */
    Binding *earlier = variable->latest;
    while (how != ASSIGN_ALSO && earlier && earlier->time > variables->block)
        earlier = earlier->earlier;
    if (how == ASSIGN_ALSO && earlier && earlier->owner)
        owner = earlier->owner;
    Binding *binding = variable->latest = NEW(scan->flow_arena, Binding);
    *binding = (Binding){.time = ++scan->clock, .owner = owner, .earlier = earlier};
    scan_count(scan);
    if (earlier && earlier->owner == owner)
        flow_link(scan, &binding->reads, &earlier->reads, USE_ALL);
    return binding;
}

void variable_assign(Variables *variables, Str name, Value *value, Assignment how) {
    Variable *variable = variable_named(variables, name);
    Binding *binding = bind(variables, variable, how);
    flow_link(variables->scan, &binding->reads, value, USE_ALL);
    if (!binding->owner)
        flow_link(variables->scan, &variable->anywhere, value, USE_ALL);
}

Value *variable_declare(Variables *variables, Str name) {
    return &bind(variables, variable_named(variables, name), ASSIGN_LOCAL)->reads;
}

Value *variable_read(Variables *variables, Str name) {
    Variable *variable = variable_named(variables, name);
    Binding *latest = variable->latest;
    const Function *function = variables->function;
    bool is_current = latest && (latest->owner || !function || latest->time > function->opened);
    return is_current ? &latest->reads : &variable->anywhere;
}

Value *variable_read_anywhere(Variables *variables, Str name) {
    return &variable_named(variables, name)->anywhere;
}

void variable_set_engine(Variables *variables, Str name, Uses engine) {
    if (!engine && !map_get(&variables->engines, name))
        return;
    Uses *known = entry_named(variables->scan, &variables->engines, name, sizeof *known);
    *known = engine;
}

Uses variable_engine(const Variables *variables, Str name) {
    const Uses *known = map_get(&variables->engines, name);
    return known && *known ? *known : flow_engine_named(name);
}
