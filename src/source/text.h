/* A host's string as its program sees it, with the place in the file that each byte came from.
 *
 * Each step of decoding (quotes, then a format, then perhaps a shell) reads one Text and writes
 * the next. A value that the host puts in at run time stands in it as one HOLE_BYTE. */
#ifndef UNSKEW_SOURCE_TEXT_H
#define UNSKEW_SOURCE_TEXT_H

#include "base/list.h"
#include "base/map.h"

/* No readable file holds this byte. */
#define HOLE_BYTE '\0'
#define HOLE_TEXT ((Str){"", 1})

enum { MAX_HOST_NESTING = 200, MAX_HOST_PARTS = 3000000 };

typedef struct Value Value;
typedef struct Argument Argument;
typedef struct KeptString KeptString;
typedef LIST(KeptString *) KeptStrings;

/* The state of reading one file. */
typedef struct {
    Arena *arena;      /* for texts; emptied after each of the file's own commands or statements */
    Arena *flow_arena; /* for what later ones need: values, variables, functions and their names */
    Arena *kept_arena; /* for the strings that look like SQL, which outlast the scan */
    const char *error;
    Str file;
    bool has_open_quote; /* it runs to the end of the file or of a here-document */
    uint32_t clock;      /* hands out numbers that only grow */
    int depth, shell_layers;
    size_t part_count;
    LIST(Value *) strings, pending;
    KeptStrings kept;
    Argument *first_argument, *last_argument;
    Map callees, results;
} Scan;

typedef enum {
    QUOTE_DOUBLE,
    QUOTE_HERE, /* <<EOF */
    QUOTE_SINGLE,
    QUOTE_ANSI,     /* $'...' */
    QUOTE_HERE_RAW, /* <<'EOF' */
    QUOTE_BACKTICKS,
    QUOTE_PYTHON,
    QUOTE_PERCENT, /* "..." % values */
    QUOTE_BRACES,  /* "...".format(values) */
    QUOTE_METHOD,  /* "...".strip(): changes no escape, but its string cannot be cut in two */
} QuoteKind;

/* One step of decoding, and through `outer` those before it. */
typedef struct Quoting {
    QuoteKind kind;
    uint32_t group;  /* the same throughout one shell word, Python sum or format call */
    bool is_outside; /* the text stands between quotes, so new text has to bring its own */
    bool is_raw, is_f_string, is_bytes, escapes_return;
    uint8_t depth;   /* how many steps are before it */
    Str open, close; /* Python's quotes; a here-document's delimiter is `close` */
    const struct Quoting *outer;
} Quoting;

typedef struct {
    Str spelling; /* in the text that `owner` decodes */
    Str identity; /* the same for spellings of one value, such as $x and ${x} */
    const Quoting *owner;
    Value *source;      /* what is known of its value; may be NULL */
    bool is_positional; /* %s or {} */
    bool is_volatile;   /* each evaluation may give another value, or have an effect */
} Hole;

/* What new text right after a piece would do to it. */
typedef enum {
    EDGE_CLEAN,
    EDGE_NAME, /* a letter or digit would extend it, as after $x */
    EDGE_OPEN, /* anything might, as after a lone backslash */
} Edge;

/* Either the file's own bytes, or one byte or hole that `file` spells. */
typedef struct {
    Str bytes;
    Span file;
    uint32_t at; /* in the text */
    Edge edge;
    const Quoting *quoting;
    const Hole *hole;
} Piece;

typedef LIST(Piece) Text;

/* A text with its bytes in one run. */
typedef struct {
    Scan *scan;
    Text text;
    Str bytes;
} Reader;

/* Appends to `out` what one step makes of parts of `in`. */
typedef struct {
    const Reader *in;
    Text *out;
    Quoting step;
} Decoder;

/* Counts one level of nesting, or records the error. The caller lowers `depth` after a true. */
bool scan_enter(Scan *scan);

/* Counts one more thing that takes memory, or records the error. */
void scan_count(Scan *scan);

/* The text itself if it is a part of the file, else a copy in `arena`. */
Str scan_keep(const Scan *scan, Arena *arena, Str text);

Reader reader_of_file(Scan *scan);
Reader reader_of_text(Scan *scan, Text text);

/* The index of the piece that holds this byte, or of the last piece for the text's end. */
size_t text_piece_at(Text text, uint32_t offset);
/* The place in the file of an offset in the piece, or at its end. */
uint32_t piece_offset(const Piece *piece, uint32_t offset);
Span text_locate(Text text, Span span);
void text_append(Scan *scan, Text *text, Text more);

void decode_copy(const Decoder *decoder, Span span);
/* The span stands for this one byte. */
void decode_escape(const Decoder *decoder, Span span, char byte);
/* The span stands for a value. Fills in the hole's spelling and owner. */
void decode_hole(const Decoder *decoder, Span span, Hole hole);
/* Sets the edge of what was decoded last. */
void decode_edge(const Decoder *decoder, Edge edge);
/* Decodes the escape at `at` that C, Python and $'...' share, and returns where it ends. */
uint32_t decode_backslash(const Decoder *decoder, uint32_t at, uint32_t end);

/* The size of the line end at `at`: 0, 1 or 2. */
uint32_t line_end_size(Str text, uint32_t at);
/* Whether the byte is one of these, which never include the 0 byte. */
static inline bool byte_in(char byte, const char *bytes) {
    while (*bytes && *bytes != byte)
        bytes++;
    return *bytes;
}

/* Where the first of these bytes is from `at` on, or the text's size. */
uint32_t find_any(Str text, uint32_t at, const char *bytes);
/* Where the letters, digits and underscores from `at` on end. */
uint32_t word_end(Str text, uint32_t at);
/* Where `word`, which is in lower case, first is in any letter case; text.size if nowhere. */
size_t find_nocase(Str text, const char *word);
bool has_nocase(Str text, const char *word);
bool has_any_nocase(Str text, const char *const *words);
/* A Map key that tells `sql` from `SQL`, as hosts do. */
Str text_exact_key(Arena *arena, Str name);

#endif
