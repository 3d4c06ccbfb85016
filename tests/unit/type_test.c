#include "model/functions.h"
#include "model/typing.h"

#include <criterion/criterion.h>

#include "model/functions.def"

static TypeKind kind_of(UnskewDialect dialect, const char *text) {
    return type_parse(dialect, str_from(text)).kind;
}

Test(type, a_name_means_what_its_dialect_says) {
    cr_assert_eq(kind_of(UNSKEW_HIVE, "FLOAT"), TYPE_FLOAT);
    cr_assert_eq(kind_of(UNSKEW_POSTGRES, "float"), TYPE_DOUBLE);
    cr_assert_eq(kind_of(UNSKEW_POSTGRES, "character varying(5)"), TYPE_VARCHAR);
    cr_assert_eq(kind_of(UNSKEW_POSTGRES, "int[]"), TYPE_ARRAY);
    cr_assert_eq(kind_of(UNSKEW_HIVE, "array<struct<m:map<string,int>>>"), TYPE_MAP);
    cr_assert_eq(kind_of(UNSKEW_HIVE, "decimal(${p}, 2)"), TYPE_UNKNOWN);
    cr_assert_eq(type_parse(UNSKEW_HIVE, STR("decimal")).precision, 10);
    cr_assert_eq(type_parse(UNSKEW_POSTGRES, STR("numeric")).precision, 0);
}

Test(type, a_sum_adds_ten_digits_up_to_38) {
    Type sum = sum_type(UNSKEW_HIVE, type_parse(UNSKEW_HIVE, STR("decimal(10, 2)")));
    cr_assert(sum.precision == 20 && sum.scale == 2);
    cr_assert_eq(sum_type(UNSKEW_SPARK, (Type){TYPE_DECIMAL, 30, 4}).precision, 38);
    cr_assert_eq(sum_type(UNSKEW_POSTGRES, (Type){.kind = TYPE_BIGINT}).kind, TYPE_DECIMAL);
}

Test(type, types_that_engines_unite_differently_are_unknown) {
    cr_assert_eq(type_common((Type){.kind = TYPE_INT}, (Type){.kind = TYPE_STRING}).kind,
                 TYPE_UNKNOWN);
    cr_assert_eq(type_common((Type){TYPE_DECIMAL, 10, 2}, (Type){.kind = TYPE_INT}).precision, 0);
}

/* A name out of order would be missed by the binary search. */
Test(functions, every_listed_name_is_found) {
    Script script = {.options = &(UnskewOptions){0}};
    for (size_t i = 0; i < COUNT_OF(AGGREGATES); i++)
        cr_assert_eq(function_kind(&script, str_from(AGGREGATES[i])), FUNCTION_AGGREGATE, "%s",
                     AGGREGATES[i]);
    for (size_t i = 0; i < COUNT_OF(SCALARS); i++)
        cr_assert_eq(function_kind(&script, str_from(SCALARS[i])), FUNCTION_SCALAR, "%s",
                     SCALARS[i]);
    for (size_t i = 0; i < COUNT_OF(RANDOM); i++)
        cr_assert(function_is_random(str_from(RANDOM[i])), "%s", RANDOM[i]);
    cr_assert_eq(function_kind(&script, STR("coun")), FUNCTION_UNKNOWN);
}
