/* Writes the comparison of one pair. Both results go through one UNION ALL and one GROUP BY, so
 * that each query runs once, NULLs match, and duplicates are counted. Rows with floating-point
 * columns are first paired off in sorted order, among those that agree in all other columns. */
#include "measure/verify.h"
#include "rewrite/sql.h"

#define TOLERANCE "1E-9"

typedef struct {
    Output *output;
    Arena *arena;
    Buffer *out;
    const Pair *pair;
    UnskewDialect dialect;
    const char *text_type, *double_type;
    bool by_columns;
    size_t column_count; /* 1 for whole rows */
    bool has_numbers;
    MadeList reads; /* each once, after those that it reads */
    Relation all;   /* the CTEs and caveats of everything that runs */
} Check;

static Comparison comparison_at(const Check *check, size_t i) {
    if (!check->by_columns)
        return COMPARE_VALUE;
    Comparison comparison = check->pair->original.columns.items[i].comparison;
    return comparison ? comparison : check->pair->rewritten.columns.items[i].comparison;
}

/* ---- Gathering ---- */

static void add_relation(Check *check, const Relation *relation) {
    Relation *all = &check->all;
    LIST_EACH(cte, relation->ctes)
        LIST_ADD(check->arena, &all->ctes, *cte);
    LIST_EACH(name, relation->variables)
        LIST_ADD(check->arena, &all->variables, *name);
    all->is_recursive |= relation->is_recursive;
    all->may_vary |= relation->may_vary;
    all->refusal = all->refusal ? all->refusal : relation->refusal;
}

static void add_reads(Check *check, MadeList reads, size_t number) {
    LIST_EACH(read, reads) {
        Made *made = *read;
        if (made->last_used_by == number)
            continue;
        made->last_used_by = number;
        if (made->stand_in) {
            add_reads(check, made->stand_in->relation.reads, number);
            add_relation(check, &made->stand_in->relation);
        }
        LIST_ADD(check->arena, &check->reads, made);
        if (!made->stand_in && made->is_gone && !check->all.refusal)
            check->all.refusal =
                str_format(check->arena, "it reads %s, which is there only while the script runs",
                           made->name.data)
                    .data;
    }
}

static void write_caveats(const Check *check) {
    static const char *const CAUSES[] = {
        "it draws random numbers or a sample", "an inner LIMIT may pick any of the rows that tie",
        "a function such as row_number may pick any of the rows that tie",
        "an aggregate depends on the order of its rows"};
    const Relation *original = &check->pair->original, *rewritten = &check->pair->rewritten;
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++)
        if (check->all.may_vary & 1U << i)
            write_comment(check->output, "A right rewrite may differ too: %s.", CAUSES[i]);
    LIST_EACH(made, check->reads)
        write_comment(check->output,
                      (*made)->stand_in ? "The query that makes %s stands in for it."
                                        : "%s is read as it is now, though the script writes it.",
                      (*made)->name.data);
    if (!check->by_columns)
        write_comment(check->output, "Its columns are not all known, so whole rows are compared, "
                                     "with no tolerance. --schema would name them.");
    if (check->by_columns ? original->columns_drop_limit : original->rows_drop_limit)
        write_comment(check->output,
                      "LIMIT is left out, because it may pick any of the rows that tie.");
    for (size_t i = 0; check->by_columns && i < check->column_count; i++) {
        Str name = original->columns.items[i].name, other = rewritten->columns.items[i].name;
        if (name.size && !str_equal_nocase(name, other))
            output_note(check->output, "%s: column %zu, %s, has another name in the rewrite",
                        check->pair->place.data, i + 1, name.data);
    }
}

/* ---- The two sides ---- */

/* Hive has no typeof before 4, but only a double reads back as the text that it prints. */
static Str is_finite_float(const Check *check, const char *value, const char *text) {
    Arena *arena = check->arena;
    Str is_float = check->dialect == UNSKEW_POSTGRES
                       ? str_format(arena, "pg_typeof(%s) IN ('float4', 'float8')", value)
                   : check->dialect == UNSKEW_SPARK
                       ? str_format(arena, "typeof(%s) IN ('float', 'double')", value)
                       : str_format(arena, "%s = cast(cast(%s AS double) AS string)", text, text);
    return str_format(arena, "%s\n        AND %s NOT IN ('NaN', 'Infinity', '-Infinity')",
                      is_float.data, text);
}

static void write_column(const Check *check, const Relation *side, size_t i) {
    const char *value =
        str_format(check->arena, "compared.%s", side->columns.items[i].sql.data).data;
    const char *text = str_format(check->arena, "cast(%s AS %s)", value, check->text_type).data;
    Comparison comparison = comparison_at(check, i);
    if (comparison == COMPARE_NUMBER) {
        const char *test = is_finite_float(check, value, text).data;
        buffer_format(
            check->out,
            ",\n      CASE WHEN %s\n        THEN 'floating point' ELSE %s END AS exact_%zu"
            ",\n      CASE WHEN %s\n        THEN cast(%s AS %s) END AS float_%zu",
            test, text, i + 1, test, text, check->double_type, i + 1);
        return;
    }
    /* Hive cannot cast an array or a map, but it can group by one. */
    bool casts = comparison == COMPARE_TEXT || check->dialect == UNSKEW_SPARK ||
                 check->dialect == UNSKEW_POSTGRES;
    buffer_format(check->out, ",\n      %s AS exact_%zu", casts ? text : value, i + 1);
}

static const char *whole_row(const Check *check, const Relation *side) {
    if (check->dialect == UNSKEW_POSTGRES)
        return "cast(ROW(compared.*) AS text)";
    if (check->dialect == UNSKEW_SPARK)
        return "to_json(struct(*), map('ignoreNullFields', 'false'))";
    return side->rows_are_packed ? "whole_row" : "struct(*)";
}

static void write_side(const Check *check, const Relation *side) {
    Buffer *out = check->out;
    buffer_format(out, "    SELECT %d AS is_original", side == &check->pair->original);
    for (size_t i = 0; check->by_columns && i < check->column_count; i++)
        write_column(check, side, i);
    if (!check->by_columns)
        buffer_format(out, ", %s AS exact_1", whole_row(check, side));
    buffer_add_text(out, "\n    FROM (\n");
    buffer_add(out, check->by_columns ? side->by_columns : side->by_rows);
    buffer_add_text(out, "\n    ) compared");
    bool renames =
        check->by_columns && (check->dialect == UNSKEW_SPARK || check->dialect == UNSKEW_POSTGRES);
    for (size_t i = 0; renames && i < check->column_count; i++)
        buffer_format(out, "%s%s", i ? ", " : " (", side->columns.items[i].sql.data);
    buffer_add_text(out, renames ? ")\n" : "\n");
}

/* ---- The comparison ---- */

/* Lists `before`N`after` for each column, or for each that may be floating point. */
static const char *each_column(const Check *check, bool floats_only, const char *before,
                               const char *after) {
    Buffer list = {.arena = check->arena};
    for (size_t i = 0; i < check->column_count; i++)
        if (!floats_only || comparison_at(check, i) == COMPARE_NUMBER)
            buffer_format(&list, "%s%s%zu%s", list.size ? ", " : "", before, i + 1, after);
    return buffer_str(&list).data;
}

static void write_matching(const Check *check) {
    Buffer *out = check->out;
    const char *exact = each_column(check, false, "exact_", "");
    buffer_add_text(
        out, "unskew_matched AS (\n"
             "  SELECT sum(is_original) AS in_original, sum(1 - is_original) AS in_rewrite,\n"
             "    least(sum(is_original), sum(1 - is_original))");
    for (size_t i = 1; i <= check->column_count; i++)
        if (comparison_at(check, i - 1) == COMPARE_NUMBER)
            buffer_format(out,
                          "\n      * CASE WHEN max(float_%zu) - min(float_%zu) > " TOLERANCE
                          " * (1 + abs(max(float_%zu))) THEN 0 ELSE 1 END",
                          i, i, i);
    buffer_add_text(out, " AS in_both\n");
    if (!check->has_numbers) {
        buffer_format(out, "  FROM unskew_sides GROUP BY %s\n)\n", exact);
        return;
    }
    /* Rounded values lead, so that noise in one column does not upset the order of the next. */
    buffer_format(out,
                  "  FROM (\n"
                  "    SELECT unskew_sides.*, row_number() OVER (PARTITION BY is_original, %s\n"
                  "      ORDER BY %s, %s) AS nth\n"
                  "    FROM unskew_sides\n"
                  "  ) numbered GROUP BY %s, nth\n)\n",
                  exact, each_column(check, true, "round(float_", " * 1000)"),
                  each_column(check, true, "float_", ""), exact);
}

static void write_verdict_start(const Check *check) {
    Str place = quote_string(check->arena, check->dialect, check->pair->place);
    buffer_format(check->out, "SELECT %s AS statement,", place.data);
}

static void write_comparison(const Check *check) {
    Buffer *out = check->out;
    buffer_add_text(out, check->all.is_recursive ? "WITH RECURSIVE " : "WITH ");
    LIST_EACH(cte, check->all.ctes) {
        buffer_add(out, *cte);
        buffer_add_text(out, ",\n");
    }
    buffer_add_text(out, "unskew_sides AS (\n");
    write_side(check, &check->pair->original);
    buffer_add_text(out, "    UNION ALL\n");
    write_side(check, &check->pair->rewritten);
    buffer_add_text(out, "), ");
    write_matching(check);
    write_verdict_start(check);
    buffer_add_text(out, "\n  CASE WHEN count(*) = 0 THEN 'same (both empty)'\n"
                         "    WHEN sum(in_original + in_rewrite - 2 * in_both) = 0 THEN 'same'\n"
                         "    ELSE 'DIFFERENT' END AS verdict,\n"
                         "  coalesce(sum(in_original), 0) AS original_rows,\n"
                         "  coalesce(sum(in_rewrite), 0) AS rewritten_rows,\n"
                         "  coalesce(sum(in_original - in_both), 0) AS only_in_original,\n"
                         "  coalesce(sum(in_rewrite - in_both), 0) AS only_in_rewrite\n"
                         "FROM unskew_matched;\n");
}

static void write_known_verdict(const Check *check, const char *verdict, const char *reason) {
    write_comment(check->output, "%s: %s.", verdict, reason);
    output_note(check->output, "%s: %s: %s", check->pair->place.data, verdict, reason);
    write_verdict_start(check);
    buffer_format(check->out, " '%s' AS verdict;\n", verdict);
}

void verify_write(Arena *scratch, const Variables *variables, const Pair *pair, size_t number) {
    Output *output = variables->output;
    const Relation *original = &pair->original, *rewritten = &pair->rewritten;
    bool is_postgres = pair->dialect == UNSKEW_POSTGRES;
    Check check = {output,
                   scratch,
                   &output->text,
                   pair,
                   pair->dialect,
                   .text_type = is_postgres ? "text" : "string",
                   .double_type = is_postgres ? "float8" : "double",
                   .by_columns = original->columns.count && rewritten->columns.count};
    check.column_count = check.by_columns ? original->columns.count : 1;
    add_reads(&check, original->reads, number);
    add_reads(&check, rewritten->reads, number);
    add_relation(&check, original);
    add_relation(&check, rewritten);

    buffer_add_byte(check.out, '\n');
    write_comment(output, "%s", pair->place.data);
    if (check.all.refusal) {
        write_known_verdict(&check, "NOT COMPARED", check.all.refusal);
    } else if (check.by_columns && original->columns.count != rewritten->columns.count) {
        write_known_verdict(&check, "DIFFERENT", "the rewrite has another number of columns");
    } else {
        for (size_t i = 0; i < check.column_count; i++)
            check.has_numbers |= comparison_at(&check, i) == COMPARE_NUMBER;
        variables_note(variables, check.all.variables);
        write_caveats(&check);
        write_comparison(&check);
    }
}
