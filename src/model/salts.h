/* Recognises the salts that a query has already. */
#ifndef UNSKEW_MODEL_SALTS_H
#define UNSKEW_MODEL_SALTS_H

#include "model/model.h"

typedef enum {
    SALT_NONE,
    SALT_HASHED, /* a hash, or an id, cut down to a few values */
    SALT_RANDOM,
} SaltKind;

/* Whether a key holds a value that means nothing and only serves to spread rows. It follows
 * columns into subqueries. */
SaltKind expression_salt(const Block *block, const Node *key);

/* Whether a salt is computed from nothing but the columns that `values` are made of. */
bool salt_follows(const Block *block, const Node *salt, NodeList values);

#endif
