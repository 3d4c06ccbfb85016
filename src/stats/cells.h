/* Splits a printed row into cells, whichever client printed it. */
#ifndef UNSKEW_STATS_CELLS_H
#define UNSKEW_STATS_CELLS_H

#include "base/list.h"

/* The delimiter that a line of DESCRIBE output or a header uses: a bar, tab, comma or semicolon. */
char cells_delimiter(Str line);

/* The bytes of the no-break space that the text starts with, or 0. A web page pads with them. */
size_t no_break_space_size(Str text);

/* Takes one row and its line end off `rest`, and returns its cells without padding or CSV quotes.
 * A row goes on past a line end inside CSV quotes or inside a PostgreSQL array's quotes. */
StrList cells_take(Arena *arena, Str *rest, char delimiter);

/* Empty if the row has no such cell. */
static inline Str cell_at(StrList cells, size_t index) {
    return index < cells.count ? cells.items[index] : STR("");
}

/* Where a header has this name, or SIZE_MAX. */
size_t cells_find(StrList header, const char *name);

#endif
