/* What Hive refuses to compile under hive.groupby.skewindata. */
#ifndef UNSKEW_MODEL_SKEWINDATA_H
#define UNSKEW_MODEL_SKEWINDATA_H

#include "model/model.h"

/* Why Hive refuses the statement under hive.groupby.skewindata, views included, or NULL. */
const char *model_skewindata_refusal(const Model *model);

/* The same for one block's own aggregates and grouping sets. All zeros if Hive accepts them. */
typedef struct {
    const char *refusal;
    const Node *cause;
    bool outlasts_setting; /* Hive refuses the block without the setting as well */
} SkewindataConflict;

SkewindataConflict block_skewindata_conflict(const Block *block);
/* The optimizer of Hive 3 and 4 makes two DISTINCT aggregates of an avg(DISTINCT x) or the like.
 * Under the setting it then gives up. */
bool block_loses_optimizer_to_skewindata(const Block *block);
/* An aggregate of the block whose argument is computed from one of the keys, or NULL. */
const Node *aggregate_over_key(const Block *block, NodeList keys);

#endif
