/* The sources of a block that are worth asking for a column. With hundreds of joins, asking every
 * source for every name would cost their product. Only src/model includes this. */
#ifndef UNSKEW_MODEL_SHORTLIST_H
#define UNSKEW_MODEL_SHORTLIST_H

#include "model/model.h"

/* Each list ends with NULL. */
typedef struct {
    const Source *next, *end; /* where all are asked */
    const Source *const *always, *const *owners;
} Shortlist;

/* A source is left out if it lacks the column, or if three earlier ones answer at least as well.
 * So the list shows whether none, one or several have the column, or may have it, even if one
 * source is out of sight. Those that only filter are never left out. */
Shortlist shortlist_start(const Block *block, Str name);
/* Every source that has this name, and perhaps others. */
Shortlist shortlist_named(const Block *block, Str qualifier);
const Source *shortlist_next_indexed(Shortlist *list);

/* In the block's order, and NULL after the last. */
static inline const Source *shortlist_next(Shortlist *list) {
    if (list->always)
        return shortlist_next_indexed(list);
    return list->next == list->end ? NULL : list->next++;
}

#endif
