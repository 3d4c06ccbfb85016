/* Applies fixes to one statement until none is left. */
#ifndef UNSKEW_ENGINE_FIX_LOOP_H
#define UNSKEW_ENGINE_FIX_LOOP_H

#include "engine/analysis.h"

typedef struct {
    Edits edits;      /* of the file; none if nothing changed */
    const char *note; /* why a fix was rolled back or --skewindata withheld, or NULL */
} Outcome;

/* Starts from the findings of the walk's statement. With `stays_near`, later passes keep to the
 * stretch that those findings cover. The analysis does not outlast the call. */
Outcome fix_statement(Walk *walk, Analysis analysis, bool stays_near);

/* The edits of the file for one fix alone, or why the file cannot take them. */
const char *fix_alone(Walk *walk, const Fix *fix, Edits *in_file);

#endif
