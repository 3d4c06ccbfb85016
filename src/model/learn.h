/* Carries what one statement establishes over to the next. */
#ifndef UNSKEW_MODEL_LEARN_H
#define UNSKEW_MODEL_LEARN_H

#include "model/model.h"

/* Another job's temporary table may share a name and not its types, so across files only lineage
 * is learnt, which can cost speed but never change a result. */
typedef enum { LEARN_ALL, LEARN_LINEAGE } Lesson;

/* Call it after the rules have seen the statement. Facts about tables go into `catalog`. */
void script_learn(Script *script, Model *model, UnskewCatalog *catalog, Lesson lesson);

/* Why Hive refuses the statement under hive.groupby.skewindata, views included, or NULL. */
const char *model_skewindata_refusal(const Model *model);

/* The same for one block's own aggregates and grouping sets. All zeros if Hive accepts them. */
typedef struct {
    const char *refusal;
    const Node *cause;
    bool outlasts_setting; /* Hive refuses the block without the setting as well */
} SkewindataConflict;

SkewindataConflict block_skewindata_conflict(const Block *block);
/* An aggregate of the block whose argument is computed from one of the keys, or NULL. */
const Node *aggregate_over_key(const Block *block, NodeList keys);

#endif
