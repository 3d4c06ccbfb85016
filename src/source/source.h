/* The SQL inside a file, and the map between the two. Nothing above this layer knows about hosts.
 *
 * A fragment is the text that the engine would receive. Whatever the host puts in at run time
 * (`$day`, `{table}`, `" + x + "`) stands in it as a ${...} hole of this layer's own naming: equal
 * names mean equal values, and a hole may be moved or copied like any other text. */
#ifndef UNSKEW_SOURCE_SOURCE_H
#define UNSKEW_SOURCE_SOURCE_H

#include "base/edit.h"
#include "unskew.h"

typedef struct SourceMap SourceMap;

typedef struct {
    Str sql; /* followed by a 0 byte */
    UnskewDialect dialect;
    bool is_guess;         /* it only looks like SQL, so a syntax error is not worth reporting */
    bool is_single_line;   /* new SQL should hold no line ends */
    bool is_one_statement; /* whatever runs it takes one statement, so no SET may be added */
    bool has_open_quote;   /* its host script leaves one open */
    bool is_dbt_model;
    bool may_become_view; /* a dbt model that does not ask for a table */
    const SourceMap *map; /* NULL when `sql` is the file itself */
} Fragment;

/* The fragments of a file, in order and disjoint; a SQL file is one. Starts as all zeros. */
typedef struct {
    const char *error; /* why the file cannot be read (such as UTF-16), or NULL */
    Arena scan_arena, flow_arena, kept_arena;

    Str file;
    UnskewDialect dialect;
    struct KeptString **strings; /* NULL for a SQL file */
    size_t count, next;
    uint32_t clock;
    bool has_open_quote;
} Fragments;

/* `dialect` serves where the host does not tell. The text of an error goes in `arena`. */
void source_find(Arena *arena, UnskewInput input, UnskewDialect dialect, Fragments *found);
/* Builds the next one in `arena`; it needs `fragments` too. False at the end or after an error. */
bool source_next(Arena *arena, Fragments *fragments, Fragment *fragment);
void source_free(Fragments *fragments);

/* Where a span of the fragment is in the file. */
Span source_locate(const Fragment *fragment, Span span);

/* Turns sorted edits of the fragment into sorted edits of the file, with the host's escaping.
 * Returns why that cannot be done safely, such as a positional %s that would move, or NULL. */
const char *source_translate(Arena *arena, const Fragment *fragment, Edits edits, Edits *in_file);

/* A text that quotes the fragment, with the holes spelled as the file spells them. */
Str source_show(Arena *arena, const Fragment *fragment, Str text);

#endif
