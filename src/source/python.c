/* Statements: assignments, functions and blocks. */
#include "source/python.h"

#include "source/sniff.h"

typedef struct {
    uint32_t indent, opened;
    Function *function; /* that its statements are in */
} PythonBlock;

typedef struct {
    Python python;
    LIST(PythonBlock) blocks;
    Function *function_to_open;
} Module;

static void follow_indentation(Module *module) {
    Python *python = &module->python;
    Scan *scan = python->in->scan;
    PythonBlock *top = &module->blocks.items[module->blocks.count - 1];
    for (; top->indent > python->indent; top--, module->blocks.count--)
        if (top->function != top[-1].function)
            top->function->is_closed = true;
    PythonBlock block = *top;
    if (block.indent < python->indent) {
        Function *function = module->function_to_open;
        block = (PythonBlock){python->indent, function ? function->opened : ++scan->clock,
                              function ? function : block.function};
        LIST_ADD(scan->flow_arena, &module->blocks, block);
    }
    module->function_to_open = NULL;
    python->variables.block = block.opened;
    python->variables.function = block.function;
}

static void read_definition(Module *module, Range range) {
    Python *python = &module->python;
    Scan *scan = python->in->scan;
    if (!python_starts_with(python, (Range){range.first + 1, range.end}, "("))
        return;
    Function *function = NEW(scan->flow_arena, Function);
    *function = (Function){.opened = ++scan->clock, .name = python_text(python, range.first)};
    module->function_to_open = python->variables.function = function;
    python->variables.block = function->opened;
    size_t position = 0;
    for (Range rest = python_inside(python, range.first + 1); rest.first < rest.end;
         rest.first = python_find(python, rest, ",") + 1) {
        Str name = python_text(python, rest.first);
        if (str_is(name, "self") || str_is(name, "cls"))
            continue;
        if (name.data[0] == '*') {
            bool is_double = python_starts_with(python, (Range){rest.first + 1, rest.end}, "*");
            variable_assign(&python->variables, python_text(python, rest.first + 1 + is_double),
                            flow_all_arguments(scan, function->name), ASSIGN_LOCAL);
            continue;
        }
        Value *value = variable_declare(&python->variables, name);
        flow_link(scan, value, flow_argument(scan, function->name, name), USE_ALL);
        flow_link(scan, value, flow_argument(scan, function->name, flow_position(scan, ++position)),
                  USE_ALL);
    }
}

/* Assigns to each name in `a, self.b, c[0]: str`. A NULL value is one of no interest. */
static void assign(Module *module, Range targets, Value *value, Uses engine) {
    Python *python = &module->python;
    Variables *variables = &python->variables;
    targets.end = python_find(python, targets, ":");
    for (uint32_t i = targets.first; i < targets.end; i = python->tokens.items[i].next) {
        Range rest = {i + 1, targets.end};
        if (python->tokens.items[i].kind != PYTHON_NAME || python_starts_with(python, rest, "."))
            continue;
        Str name = python_text(python, i);
        bool is_part = python_starts_with(python, rest, "[") ||
                       (i > targets.first && python_starts_with(python, (Range){i - 1, i}, "."));
        variable_set_engine(variables, name, engine);
        bool is_global = variables->function && variables->function->has_globals;
        variable_assign(variables, name, value ? value : flow_value(variables->scan, 0),
                        is_part || is_global ? ASSIGN_ALSO : ASSIGN_LOCAL);
    }
}

/* `name += ...` */
static void read_extension(Module *module, Range targets, Range added) {
    Python *python = &module->python;
    Scan *scan = python->in->scan;
    Value *earlier = python_gather(python, targets);
    Value *value = flow_value(scan, 0);
    Value *part = python_gather(python, added);
    if (part) {
        flow_use(scan, part, USE_PREFIXED);
        flow_link(scan, value, part, USE_ALL);
    }
    Text text = {0};
    if (python->tokens.items[added.first].kind == PYTHON_STRING)
        python_decode_string(python, added.first, 0, &text);
    Str after = reader_of_text(scan, text).bytes;
    bool is_all_known =
        text.count && (added.end == added.first + 1 || sniff_first_token(after).size);
    if (earlier)
        flow_extend(scan, value, earlier, is_all_known ? after : HOLE_TEXT);
    assign(module, targets, value, 0);
}

static void read_assignment(Module *module, Range targets, Range range) {
    Python *python = &module->python;
    for (uint32_t equals; (equals = python_find(python, range, "=")) < range.end;)
        range.first = (targets.end = equals) + 1;
    bool is_call = python_find(python, range, "(") < range.end;
    Uses engine = is_call ? python_engine(python, range) : 0;
    assign(module, targets, python_gather(python, range), engine);
}

static void read_statement(Module *module, Range range) {
    Python *python = &module->python;
    range.first += python_starts_with(python, range, "async");
    Range rest = {range.first + 1, range.end};
    if (python_starts_with(python, range, "def")) {
        read_definition(module, rest);
        return;
    }
    Function *function = python->variables.function;
    uint32_t at;
    if (python_starts_with(python, range, "global") ||
        python_starts_with(python, range, "nonlocal")) {
        if (function)
            function->has_globals = true;
    } else if (function && (python_starts_with(python, range, "return") ||
                            python_starts_with(python, range, "yield"))) {
        python_follow(python, rest, flow_result(python->in->scan, function->name));
    } else if (python_starts_with(python, range, "for") &&
               (at = python_find(python, rest, "in")) < rest.end) {
        assign(module, (Range){rest.first, at}, python_gather(python, (Range){at + 1, rest.end}),
               0);
    } else if ((at = python_find(python, range, "=")) < range.end) {
        read_assignment(module, (Range){range.first, at}, (Range){at + 1, range.end});

    } else if ((at = python_find(python, range, "+=")) < range.end) {
        read_extension(module, (Range){range.first, at}, (Range){at + 1, range.end});
    } else if ((at = python_find(python, range, "%=")) < range.end) {
        python_follow(python, (Range){range.first, at}, flow_value(python->in->scan, USE_PERCENT));
    } else {
        range.first +=
            python_starts_with(python, range, "print") && !python_starts_with(python, rest, "(");
        python_follow(python, range, NULL);
    }
}

/* The engines that the file's imports speak of. */
static Uses read_import(const Python *python, Range range) {
    Uses engines = 0;
    for (uint32_t i = range.first + 1; i < range.end; i++)
        engines |= flow_engine_named(python_text(python, i));
    return engines;
}

/* In a file whose only client is, say, MySQL's, a query that goes out of sight goes there. */
static void assume_imported_engine(const Reader *file, Uses imported) {
    static const char *const signs[] = {"hive", "hql", "spark", "beeline", "odps", NULL};
    if (!imported || (imported & (imported - 1)))
        return;
    if (imported & (USE_FOREIGN | USE_POSTGRES) && has_any_nocase(file->bytes, signs))
        return;
    LIST_EACH(value, file->scan->strings)
        if (!((*value)->uses & (USE_ENGINES | USE_FOREIGN)))
            (*value)->uses |= imported;
}

/* A string that stands alone is a docstring, or code that is put aside. */
static bool has_sql(const Reader *file) {
    Python python = {.in = file};
    while (python_next_statement(&python))
        if (python.has_sql && python.tokens.count > 2)
            return true;
    return false;
}

void python_read(const Reader *file) {
    if (!has_sql(file))
        return;
    Scan *scan = file->scan;
    Module module = {.python = {.in = file, .variables = {.scan = scan}}};
    LIST_ADD(scan->flow_arena, &module.blocks, (PythonBlock){0});
    Uses imported = 0;
    while (python_next_statement(&module.python)) {
        Range range = {0, (uint32_t)module.python.tokens.count - 1};
        follow_indentation(&module);
        if (python_starts_with(&module.python, range, "import") ||
            python_starts_with(&module.python, range, "from"))
            imported |= read_import(&module.python, range);
        else
            read_statement(&module, range);
        arena_reset(scan->arena);
    }
    flow_finish(scan);
    assume_imported_engine(file, imported);
}
