/* Carries what one statement establishes over to the next. */
#ifndef UNSKEW_MODEL_LEARN_H
#define UNSKEW_MODEL_LEARN_H

#include "model/model.h"

/* Another job's temporary table may share a name and not its types, so across files only lineage
 * is learnt, which can cost speed but never change a result. */
typedef enum { LEARN_ALL, LEARN_LINEAGE } Lesson;

/* Call it after the rules have seen the statement. Facts about tables go into `catalog`. */
void script_learn(Script *script, Model *model, UnskewCatalog *catalog, Lesson lesson);
/* False if that would do nothing, so that the statement needs no model. */
bool script_may_learn(const Script *script, const Node *root);

#endif
