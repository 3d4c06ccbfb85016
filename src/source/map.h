/* The map between a fragment and its host file. */
#ifndef UNSKEW_SOURCE_MAP_H
#define UNSKEW_SOURCE_MAP_H

#include "source/kept.h"
#include "source/sniff.h"
#include "source/source.h"

typedef struct {
    Str name; /* with its ${ and } */
    const Piece *first;
    size_t count;
} NamedHole;

struct SourceMap {
    Str file;
    Text text; /* over the fragment's SQL, where a hole's bytes are its name */
    Map holes; /* of NamedHole, by name */
    Uses uses;
    Tail tail; /* is open only if more may be added to it */
    const char *tail_reason;
    Map known_words; /* the runs of text with a risky byte that the string has already */
    bool has_comment, has_line_end, has_single_quote, has_double_quote, has_lone_star;
};

/* ---- map.c ---- */

/* Those that are SQL for one of our engines, in order and disjoint. Reuses the list's memory. */
KeptStrings map_choose_strings(KeptStrings strings);
/* In the scan's arena. */
Fragment map_fragment(Scan *scan, const KeptString *string, UnskewDialect dialect);
/* Splits a text at the first of the fragment's holes. NULL, with all of it before, if none. */
const NamedHole *map_cut_at_hole(const SourceMap *map, Str *text, Str *before);

/* ---- quote.c ---- */

/* Writes SQL as the file has to spell it in place of `span`. Returns why it cannot, or NULL. */
const char *quote_for_file(const SourceMap *map, const Quoting *quoting, Span span, Str sql,
                           char next_sql_byte, Buffer *out);
/* Whether text may run from one quoting into the other with nothing in between. */
bool quotings_match(const Quoting *a, const Quoting *b);

/* ---- guards.c: each returns why the edits cannot be right, or NULL ---- */

/* Learns from a part of the original that lies between holes. */
void guard_learn(Arena *arena, SourceMap *map, Str text);
const char *guard_later_readers(const SourceMap *map, Edits edits);
const char *guard_holes(Arena *arena, const SourceMap *map, Edits edits);
const char *guard_ends(const Fragment *fragment, Edits edits);

/* ---- positional.c ---- */

/* The same for %s, {} and ? in a template that is filled in elsewhere. */
const char *guard_positional_text(Str sql, Edits edits);

extern const char positional_reason[];

#endif
