/* Builds an UnskewOutput. */
#ifndef UNSKEW_STATS_OUTPUT_H
#define UNSKEW_STATS_OUTPUT_H

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"
#include "unskew.h"

typedef struct {
    UnskewOutput result; /* first, so that a pointer to it is a pointer to this */
    Arena arena;         /* for anything that the work needs, too */
    const UnskewMeasureOptions *measure;
    Buffer text;
    Buffer line; /* the latest of output_vformat */
    LIST(const char *) notes;
    Map known_notes;
} Output;

Output *output_new(const UnskewMeasureOptions *measure);
/* Hands the text so far to the caller, if it takes text and enough has gathered. */
void output_spill(Output *output);
/* A text that lasts until the next call. */
Str output_vformat(Output *output, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Adds a note, unless it is there already. */
void output_note(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);
/* Keeps the first error, and returns false. */
bool output_fail(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);
UnskewOutput *output_finish(Output *output);

#endif
