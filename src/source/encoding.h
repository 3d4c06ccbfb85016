/* Files whose bytes cannot be read as they are. */
#ifndef UNSKEW_SOURCE_ENCODING_H
#define UNSKEW_SOURCE_ENCODING_H

#include "base/str.h"

typedef enum { HOST_NONE, HOST_SHELL, HOST_PYTHON } Host;

/* Why the file is not text in an encoding that leaves ASCII alone, or NULL. */
const char *encoding_why_not_text(Str file);
/* Why the file reads one way as GBK and another as single bytes, or NULL. */
const char *encoding_why_ambiguous(Arena *arena, Str file, Host host);
/* Whether putting this text at an offset of a script would make it so. */
bool encoding_would_be_ambiguous(Arena *arena, Str file, uint32_t offset, Str text);

#endif
