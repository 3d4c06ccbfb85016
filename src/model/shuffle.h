/* Whether a shuffle on several keys at once piles rows on one task. */
#ifndef UNSKEW_MODEL_SHUFFLE_H
#define UNSKEW_MODEL_SHUFFLE_H

#include "model/load.h"

typedef enum {
    SHUFFLE_EVEN,      /* as far as is known; or the input is small, collapsed or salted */
    SHUFFLE_SUSPECTED, /* the SQL itself hints at a hot value */
    SHUFFLE_ASSUMED,   /* by --assume-skew */
    SHUFFLE_HOT,       /* `key` has hot values, and each other key is hot or has few values */
    SHUFFLE_SINGLE,    /* there is no key, so one task gets every row */
} ShuffleKind;

typedef struct {
    ShuffleKind kind;
    const Node *key; /* NULL for SHUFFLE_EVEN and SHUFFLE_SINGLE */
    Facts facts;     /* of the key */
} Shuffle;

/* Of the rows that pass the block's WHERE. The keys are not constant. */
Shuffle block_shuffle(const Block *block, NodeList keys);

static inline UnskewSeverity shuffle_severity(const Shuffle *shuffle) {
    return shuffle->kind == SHUFFLE_SUSPECTED ? UNSKEW_HINT : UNSKEW_WARNING;
}

/* For a message: "'p_hot' (30% of clicks.product_id)" or "a hot value of product_id". */
const char *shuffle_value_text(const Block *block, const Shuffle *shuffle);

/* Why a SHUFFLE_SUSPECTED is not rewritten. */
#define SHUFFLE_NEEDS_EVIDENCE "no value is known to be hot; give --stats, --hot or --assume-skew"

typedef struct {
    const Node *key;
    Facts facts;
} HotKey;

typedef struct {
    /* Every hot group has a hot value in one of these. None without evidence of a hot group. */
    LIST(HotKey) keys;
    double groups; /* at most this many, or 0 if some key was not measured */
} HotGroup;

/* For a GROUP BY, whose salt tests every hot key. Where block_shuffle takes a key that was not
 * measured to break a hot value up, this takes it to leave the value whole. `suspects` are those of
 * the keys whose hot values count as evidence. */
HotGroup find_hot_group(const Block *block, NodeList keys, NodeList suspects);

/* Those of its first hot key, or none. */
static inline HotValues hot_group_values(HotGroup group) {
    return group.keys.count ? group.keys.items[0].facts.hot : (HotValues){0};
}

#endif
