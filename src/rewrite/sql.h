/* Writes new SQL in the style of the statement that it goes into. */
#ifndef UNSKEW_REWRITE_SQL_H
#define UNSKEW_REWRITE_SQL_H

#include "model/facts.h"

/* Text that is known to be SQL. Only this header's functions make one, so that a user's value
 * cannot reach a template unescaped. */
typedef struct {
    Str text;
} Sql;

typedef LIST(Sql) SqlList;

/* One for each statement. */
typedef struct {
    Arena *arena;
    const Model *model;
    UnskewDialect dialect;
    bool is_single_line;
    bool lower_keywords, upper_functions;
    Str line_end;
    Str indent_step;
    Str indent;       /* of the lines being written; fix_new sets it */
    Map taken_names;  /* filled on first use */
    Map last_numbers; /* the last that was tried after each name */
} Writer;

Writer *writer_new(const Model *model, bool is_single_line);

bool is_in_capitals(Str name);
/* The indentation for new lines beside the text at this offset. */
Str writer_indent_at(const Writer *writer, uint32_t offset);
/* Whether only blanks stand before this offset on its line. */
bool writer_starts_line(const Writer *writer, uint32_t offset);

/* Fills a template, as in SQL(writer, "CASE WHEN $test THEN pmod($hash, 8) END", test, hash).
 * Slots take the arguments in the order that their names first appear. Words in capitals follow
 * the file's keyword case, and words before a bracket its function case. \n starts a line at the
 * writer's indentation and \t is one more step; on a single line both come to one space. */
#define SQL(writer, ...) SQL_WITH_END(writer, __VA_ARGS__, (Sql){{NULL, 0}})
#define SQL_WITH_END(writer, template, ...)                \
    sql_fill(writer, template, (const Sql[]){__VA_ARGS__}, \
             sizeof((const Sql[]){__VA_ARGS__}) / sizeof(Sql) - 1)
Sql sql_fill(const Writer *writer, const char *template, const Sql *slots, size_t slot_count);

/* The user's own text, byte for byte. */
Sql sql_span(const Writer *writer, Span span);
Sql sql_node(const Writer *writer, const Node *node);
/* The same, in brackets unless it binds tighter than any operator. */
Sql sql_operand(const Writer *writer, const Node *node);

Sql sql_number(const Writer *writer, int64_t number);
/* A literal that reaches the engine as this value, past variable substitution and splitters. */
Sql sql_string(const Writer *writer, Str value);
/* Quoted if it has to be. */
Sql sql_name(const Writer *writer, Str name);
/* The name of a COLUMN, FIELD or ALIAS, quoted if the user quoted it. */
Sql sql_name_of(const Writer *writer, const Node *node);
/* A name like `wanted` that the statement and its known tables do not use yet. */
Sql sql_fresh_name(Writer *writer, Str wanted);
/* `separator` is a template, such as ", " or ",\n\t". */
Sql sql_join(const Writer *writer, SqlList parts, const char *separator);
/* A list with commas: on one line if it is short, else with `line_break` after each comma. */
Sql sql_list(const Writer *writer, SqlList parts, const char *line_break);
/* The same text with each line after the first one step deeper. It must hold no line end inside
 * a string. */
Sql sql_deeper(const Writer *writer, Sql sql);

/* The same two without a statement, for SQL that is written from scratch. */
Str quote_string(Arena *arena, UnskewDialect dialect, Str value);
Str quote_name(Arena *arena, UnskewDialect dialect, Str name);

/* ---- salt.c ---- */

/* A condition that holds where `key`, an operand, has one of the values. It raises no error
 * whatever the key's type; it may be NULL where it does not hold. */
Sql sql_hot_test(const Writer *writer, Sql key, Type type, HotValues hot);

/* The salt where the key has one of its hot values, and 0 elsewhere. With none, just the salt. */
Sql sql_salt_where_hot(const Writer *writer, const Node *key, const Facts *facts, Sql salt);

/* A hash of the listed columns, from 0 to buckets - 1. */
Sql sql_hash_salt(const Writer *writer, Sql columns, int buckets);

/* An int from 0 to buckets - 1 that differs among rows with equal `keys`, and is the same when a
 * task is re-run. It reads columns of `source`, or of any of the block's sources if that is NULL,
 * and is valid in the block's ON, WHERE and GROUP BY. Returns why there is none, or NULL. */
const char *sql_row_salt(Writer *writer, const Block *block, const Source *source, NodeList keys,
                         int buckets, Sql *salt);

/* The same in the place of a random value, which spreads rows evenly and must not give way to a
 * hash of a status or a country. */
const char *sql_even_row_salt(Writer *writer, const Block *block, const Source *source,
                              NodeList keys, int buckets, Sql *salt);
/* By the stats, or else by a name such as order_id. */
bool column_tells_rows_apart(Str name, const Facts *facts);
/* So many columns together are taken to. */
enum { COLUMNS_THAT_TELL_ROWS_APART = 4 };
#define UNEVEN_HASH_REASON                                                                       \
    "the columns at hand may have too few values to spread rows as the random one does; select " \
    "an id, or give --stats"

#endif
