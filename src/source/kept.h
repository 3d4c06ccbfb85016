/* The strings that look like SQL, packed small. They wait for the end of the file, whose last line
 * may decide how the first is run, and then for their turn to be checked. */
#ifndef UNSKEW_SOURCE_KEPT_H
#define UNSKEW_SOURCE_KEPT_H

#include "source/flow.h"

/* Adds a text that is not empty to the scan's kept strings, and returns the value that it is. */
Value *kept_add(Scan *scan, Text text);

Uses kept_uses(const KeptString *string);
/* From its first byte in the file to its last. */
Span kept_span(const KeptString *string);
/* Unpacks it into the scan's arena. Its holes have no source. */
Text kept_text(const Scan *scan, const KeptString *string);

#endif
