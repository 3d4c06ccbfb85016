#include "syntax/parser.h"

#include "syntax/reserved.def"

bool syntax_is_reserved(UnskewDialect dialect, Str word) {
    if (str_is_among(word, RESERVED_EVERYWHERE, COUNT_OF(RESERVED_EVERYWHERE)))
        return true;
    if (dialect == UNSKEW_POSTGRES)
        return str_is_among(word, RESERVED_IN_POSTGRES, COUNT_OF(RESERVED_IN_POSTGRES));
    return str_is_among(word, RESERVED_IN_HIVE_FAMILY, COUNT_OF(RESERVED_IN_HIVE_FAMILY));
}
