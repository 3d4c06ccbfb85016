/* Follows strings through variables, functions and other strings, to learn what becomes of them.
 *
 * Uses travel backwards: once `hive -e "$sql"` is read, each string that may be in `sql` at that
 * point is known to reach Hive. */
#ifndef UNSKEW_SOURCE_FLOW_H
#define UNSKEW_SOURCE_FLOW_H

#include "source/text.h"
#include "unskew.h"

typedef enum {
    USE_HIVE = 1 << UNSKEW_HIVE,
    USE_SPARK = 1 << UNSKEW_SPARK,
    USE_POSTGRES = 1 << UNSKEW_POSTGRES,
    USE_MAXCOMPUTE = 1 << UNSKEW_MAXCOMPUTE,
    USE_FOREIGN = 1 << 4,     /* goes to a database that has no dialect here */
    USE_RUN = 1 << 5,         /* certainly runs as SQL */
    USE_ALONE = 1 << 6,       /* where only one statement fits */
    USE_UNSEEN = 1 << 7,      /* goes to code that may quote or format it */
    USE_HANDED_OVER = 1 << 8, /* goes to code that may add clauses to it */
    USE_CONTINUED = 1 << 9,   /* more of its last statement follows */
    USE_PREFIXED = 1 << 10,   /* part of its first statement may come before it */
    USE_REQUOTED = 1 << 11,   /* a shell reads it as code */
    USE_IN_SINGLE = 1 << 12,  /* and does so inside single quotes */
    USE_SQUEEZED = 1 << 13,   /* loses its line ends */
    USE_ECHOED = 1 << 14,     /* echo may read its backslashes */
    USE_PERCENT = 1 << 15,    /* is the format of a % */
    USE_BRACES = 1 << 16,     /* is the format of a .format() */
    USE_JINJA = 1 << 17,
    USE_PRINTF = 1 << 18,
    USE_EDITED = 1 << 19, /* parts of it are replaced, so it need not be valid as it stands */
    USE_ENGINES = USE_HIVE | USE_SPARK | USE_POSTGRES | USE_MAXCOMPUTE,
    USE_ALL = (1 << 20) - 1,
} Use;

typedef unsigned Uses;

typedef struct Link Link;

/* A string, or a place that strings go to: a variable, a parameter, a command's input. */
struct Value {
    Uses uses;
    Link *links;
};

Value *flow_value(Scan *scan, Uses uses);
void flow_use(Scan *scan, Value *value, Uses uses);
/* `source` goes into `target`, so it shares those of its uses that are in `mask`. */
void flow_link(Scan *scan, Value *target, Value *source, Uses mask);
/* Once the whole file is read, assumes the worst of what it shows no use for. */
void flow_finish(Scan *scan);

/* The engine that a name such as HiveOperator, $SPARK_SQL or pymysql speaks of, or 0. */
Uses flow_engine_named(Str name);
/* Such as log, logger or write_log. */
bool flow_is_named_like_a_log(Str name);
/* What is passed to a function or program, by the argument's position from "1" or its keyword.
 * The function's name decides what becomes of it, unless the file defines the function. */
Value *flow_argument(Scan *scan, Str function, Str key);
/* Stands for all of its arguments, as "$@" does. */
Value *flow_all_arguments(Scan *scan, Str function);
/* What a function returns. */
Value *flow_result(Scan *scan, Str function);
/* Such a key. */
Str flow_position(Scan *scan, size_t position);

/* ---- Variables ---- */

typedef struct {
    uint32_t opened; /* by the scan's clock */
    bool is_closed, has_globals;
    Str name;
} Function;

typedef struct {
    Scan *scan;
    Map by_name, engines;
    uint32_t block;     /* when the innermost branch, loop or function was opened */
    Function *function; /* NULL at the top level */
} Variables;

typedef enum {
    ASSIGN_LOCAL,  /* it ends with the function */
    ASSIGN_GLOBAL, /* other functions may read it */
    ASSIGN_ALSO,   /* the same, and earlier values remain: an attribute or an item */
} Assignment;

void variable_assign(Variables *variables, Str name, Value *value, Assignment how);
/* Assigns a parameter of the current function, and returns the value to link its arguments from. */
Value *variable_declare(Variables *variables, Str name);
/* Stands for each value that the variable may have here. */
Value *variable_read(Variables *variables, Str name);
/* The same for a read that may happen at any time. */
Value *variable_read_anywhere(Variables *variables, Str name);

/* For variables that hold a client or a connection. */
void variable_set_engine(Variables *variables, Str name, Uses engine);
/* Falls back on what the name says. */
Uses variable_engine(const Variables *variables, Str name);

/* ---- embed.c ---- */

/* Records that a string goes to `target`, and what that means for the strings put into it. A NULL
 * target is for one that is only printed or tested. */
void flow_string(Scan *scan, Text text, Value *target);
/* Records that `target` is `source` with `after` added. */
void flow_extend(Scan *scan, Value *target, Value *source, Str after);

#endif
