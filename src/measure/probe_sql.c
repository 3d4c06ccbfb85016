/* Writes the probe. For each table, one scan turns every row into a (column, value) pair per key:
 *
 *   1. Count each pair under a salt, since a hot value would otherwise stall the probe itself.
 *   2. Add up the salts.
 *   3. Rank the values inside each of many parts, so that no task sorts a whole column.
 *   4. Keep each part's top values, and fold the others into one row.
 *   5. Rank and total the few rows that are left.
 *
 * Taking a key from min() keeps Hive from merging a level into the next one's shuffle. */
#include "measure/probe.h"
#include "rewrite/sql.h"
#include "stats/record.h"

enum {
    TOP_VALUES = 20,
    PARTS = 509,
    SALTS = 1021,
    MOST_FILTERS = 64,           /* for one table; Hive's planner recurses over an OR */
    LEAST_SAMPLED_ROWS = 1000000 /* a smaller table is counted in full */
};

/* What differs between engines. */
typedef struct {
    const char *text, *hex, *part, *random;
} Words;

static Words words_of(UnskewDialect dialect) {
    if (dialect == UNSKEW_POSTGRES)
        return (Words){"text", "encode(convert_to(val, 'UTF8'), 'hex')", "mod(hashtext(val)",
                       "random()"};
    /* With a seed, a task that is run again draws the same numbers. */
    return (Words){"string", "hex(val)", "pmod(hash(val)", "rand(1)"};
}

typedef struct {
    Probe *probe;
    Buffer *out;
    const ProbeTable *table;
    Words words;
    int rate;
    bool is_filtered;
} Scan;

static void open_record(const Scan *scan, const char *kind) {
    buffer_format(scan->out,
                  "SELECT concat_ws(':', '" RECORD_MARK "', '" RECORD_VERSION "', '%s', '%s', ",
                  kind, record_encode(scan->probe->arena, scan->table->name).data);
}

static void write_table(const Scan *scan, const char *indent) {
    const ProbeTable *table = scan->table;
    buffer_format(scan->out, "FROM %s", table->sql.text.data);
    for (size_t i = 0; scan->is_filtered && i < table->filters.count && i < MOST_FILTERS; i++)
        buffer_format(scan->out, table->filters.count > 1 ? "\n%s%s (%s)" : "\n%s%s %s", indent,
                      i ? "   OR" : "WHERE", table->filters.items[i].text.data);
}

/* Hive prunes no partitions by a WHERE that calls rand(), so the sample is a level of its own. */
static void write_sample(const Scan *scan) {
    if (scan->rate < RECORD_FULL_RATE)
        buffer_format(scan->out, " WHERE %s < 0.%06d", scan->words.random, scan->rate);
}

static void write_row_count(const Scan *scan) {
    open_record(scan, "rows");
    buffer_format(scan->out, "'%d', cast(count(*) AS %s), 'end') AS unskew\n", RECORD_FULL_RATE,
                  scan->words.text);
    write_table(scan, "");
    buffer_add_text(scan->out, ";\n");
}

static void write_cells(const Scan *scan) {
    Buffer *out = scan->out;
    Buffer pairs = {.arena = scan->probe->arena};
    bool is_postgres = scan->probe->dialect == UNSKEW_POSTGRES;
    bool is_sampled = scan->rate < RECORD_FULL_RATE;
    size_t count = 0;
    buffer_add_text(out, is_sampled ? "  FROM (SELECT * FROM (\n" : "  FROM (\n");
    LIST_EACH(key, scan->table->columns) {
        if (!(*key)->is_key)
            continue;
        count++;
        buffer_format(out, "%scast(%s AS %s) AS key_%zu", count > 1 ? ",\n      " : "    SELECT ",
                      (*key)->sql.data, scan->words.text, count);
        buffer_add_text(&pairs, count > 1 ? ", " : "");
        buffer_format(&pairs, is_postgres ? "('%s', key_%zu)" : "'%s', key_%zu",
                      record_encode(pairs.arena, (*key)->name).data, count);
    }
    buffer_add_text(out, "\n    ");
    write_table(scan, "    ");
    buffer_add_text(out, "\n  ) scanned");
    write_sample(scan);
    buffer_add_text(out, is_sampled ? ") sampled\n" : "\n");
    buffer_format(out,
                  is_postgres ? "  CROSS JOIN LATERAL (VALUES %s) cell (col, val)\n"
                              : "  LATERAL VIEW explode(map(%s)) cell AS col, val\n",
                  pairs.data);
}

/* Steps 1 and 2. Spark and PostgreSQL need no salt: they always aggregate before they shuffle. */
static void write_counts(const Scan *scan) {
    Buffer *out = scan->out;
    UnskewDialect dialect = scan->probe->dialect;
    bool is_salted = dialect == UNSKEW_HIVE || dialect == UNSKEW_MAXCOMPUTE;
    if (is_salted)
        buffer_add_text(out, "-- The salt has a seed, so a task that is run again draws the same.\n"
                             "-- unskew: ignore random-shuffle-key\n");
    /* `part` goes last because with 31 reducers Hive's hash heeds only the last key. */
    buffer_format(out, "WITH unskew_cells AS (\n  SELECT col, val, %s, %d) AS part",
                  scan->words.part, PARTS);
    if (is_salted)
        buffer_format(out, ", floor(rand(2027) * %d) AS salt", SALTS);
    buffer_add_byte(out, '\n');
    write_cells(scan);
    if (is_salted)
        buffer_add_text(
            out, "), unskew_salted AS (\n"
                 "  SELECT min(col) AS col, min(val) AS val, min(part) AS part, count(*) AS n\n"
                 "  FROM unskew_cells GROUP BY col, val, salt\n");
    buffer_format(out,
                  "), unskew_counts AS (\n"
                  "  SELECT col, val, part, %s GROUP BY col, val, part\n",
                  is_salted ? "sum(n) AS n FROM unskew_salted" : "count(*) AS n FROM unskew_cells");
}

/* Steps 3 to 5. */
static void write_ranking(const Scan *scan) {
    buffer_format(
        scan->out,
        "), unskew_ranked AS (\n"
        "  SELECT col, val, part, n,\n"
        "    row_number() OVER (PARTITION BY col, part ORDER BY n DESC, val) AS place\n"
        "  FROM unskew_counts\n"
        "), unskew_parts AS (\n"
        "  SELECT min(col) AS col, CASE WHEN place <= %d AND n > 1 THEN val END AS val,\n"
        "    sum(n) AS n, sum(CASE WHEN val IS NULL THEN n ELSE 0 END) AS null_rows,\n"
        "    count(val) AS kinds, count(CASE WHEN n = 1 THEN val END) AS singles\n"
        "  FROM unskew_ranked\n"
        "  GROUP BY col, CASE WHEN place <= %d AND n > 1 THEN val END, part\n"
        "), unskew_totals AS (\n"
        "  SELECT col, val, n, sum(n) OVER (PARTITION BY col) AS all_rows,\n"
        "    sum(null_rows) OVER (PARTITION BY col) AS all_nulls,\n"
        "    sum(kinds) OVER (PARTITION BY col) AS all_kinds,\n"
        "    sum(singles) OVER (PARTITION BY col) AS all_singles,\n"
        "    row_number() OVER (\n"
        "      PARTITION BY col ORDER BY CASE WHEN val IS NULL THEN 0 ELSE n END DESC, val\n"
        "    ) AS place\n"
        "  FROM unskew_parts\n"
        ")\n",
        TOP_VALUES, TOP_VALUES);
}

static void write_values(const Scan *scan) {
    const char *text = scan->words.text;
    write_counts(scan);
    write_ranking(scan);
    open_record(scan, "value");
    buffer_format(scan->out,
                  "col, '%d',\n"
                  "  cast(all_rows AS %s), cast(all_nulls AS %s), cast(all_kinds AS %s),\n"
                  "  cast(all_singles AS %s),\n"
                  "  CASE WHEN val IS NULL THEN '-' ELSE concat('~', %s) END,\n"
                  "  cast(n AS %s), 'end') AS unskew\n"
                  "FROM unskew_totals WHERE place = 1 OR (place <= %d AND val IS NOT NULL);\n",
                  scan->rate, text, text, text, text, scan->words.hex, text, TOP_VALUES);
}

static void write_postgres_catalog_queries(const Scan *scan) {
    Str name = quote_string(scan->probe->arena, UNSKEW_POSTGRES, scan->table->sql.text);
    open_record(scan, "type");
    buffer_format(scan->out,
                  "\n  '~' || encode(convert_to(attname, 'UTF8'), 'hex'),\n"
                  "  '~' || encode(convert_to(format_type(atttypid, atttypmod), 'UTF8'), 'hex'),\n"
                  "  'end') AS unskew\n"
                  "FROM pg_attribute\n"
                  "WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped\n"
                  "ORDER BY attnum;\n",
                  name.data);
    open_record(scan, "size");
    buffer_format(scan->out,
                  "\n  cast(greatest(reltuples, 0) AS bigint), pg_relation_size(oid), 'end') AS "
                  "unskew\nFROM pg_class WHERE oid = to_regclass(%s);\n",
                  name.data);
}

/* Column types and bytes come from the engine's catalog, which costs no scan. */
static void write_description(const Scan *scan) {
    UnskewDialect dialect = scan->probe->dialect;
    open_record(scan, "table");
    buffer_format(scan->out, "'%s', 'end') AS unskew;\n", scan->is_filtered ? "filtered" : "all");
    if (dialect == UNSKEW_POSTGRES)
        write_postgres_catalog_queries(scan);
    if (dialect == UNSKEW_HIVE || dialect == UNSKEW_SPARK)
        buffer_format(scan->out, "DESCRIBE FORMATTED %s;\n", scan->table->sql.text.data);
    if (dialect == UNSKEW_SPARK) {
        buffer_add_text(scan->out, "EXPLAIN COST SELECT * ");
        write_table(scan, "");
        buffer_add_text(scan->out, ";\n");
    }
}

/* Returns false if the table needs a variable that neither unskew nor the client can fill. */
static bool note_variables(const Scan *scan) {
    Probe *probe = scan->probe;
    const ProbeTable *table = scan->table;
    Str unfillable = table->sql.unfillable;
    for (size_t i = 0; scan->is_filtered && !unfillable.size && i < table->filters.count; i++)
        unfillable = table->filters.items[i].unfillable;
    if (unfillable.size) {
        output_note(probe->output, "%s is not probed: it needs --var for %s", table->name.data,
                    unfillable.data);
        return false;
    }
    variables_note(&probe->variables, table->sql.left);
    for (size_t i = 0; scan->is_filtered && i < table->filters.count; i++)
        variables_note(&probe->variables, table->filters.items[i].left);
    return true;
}

static void write_heading(const Scan *scan) {
    Output *output = scan->probe->output;
    const ProbeTable *table = scan->table;
    buffer_add_byte(scan->out, '\n');
    if (scan->is_filtered)
        write_comment(output, "%s: the partitions that the scripts read", table->name.data);
    else
        write_comment(output, "%s: the whole table, since no partition filter was found at %s",
                      table->name.data, table->whole_read.data);
    if (!scan->is_filtered && table->filters.count)
        output_note(output, "%s is scanned in full, since no partition filter was found at %s",
                    table->name.data, table->whole_read.data);
    if (scan->is_filtered && table->filters.count > MOST_FILTERS)
        output_note(output, "%s: only the first %d of its %zu partition filters are probed",
                    table->name.data, MOST_FILTERS, table->filters.count);
}

static bool write_scan(Probe *probe, const ProbeTable *table, int rate) {
    bool is_small = table->known_rows != COUNT_UNKNOWN && table->known_rows < LEAST_SAMPLED_ROWS;
    Scan scan = {probe,
                 &probe->output->text,
                 table,
                 words_of(probe->dialect),
                 is_small ? RECORD_FULL_RATE : rate,
                 !table->whole_read.size};
    if (!note_variables(&scan))
        return false;
    write_heading(&scan);
    if (table->search_path.size)
        buffer_format(scan.out, "SET search_path TO %s;\n", table->search_path.data);
    write_description(&scan);
    bool has_key = false;
    LIST_EACH(column, table->columns)
        has_key |= (*column)->is_key;
    if (has_key)
        write_values(&scan);
    else
        write_row_count(&scan);
    buffer_add_text(scan.out, table->search_path.size ? "RESET search_path;\n" : "");
    output_spill(probe->output);
    return true;
}

void probe_write(Probe *probe, int rate) {
    write_comment(probe->output, "Measures the keys that the scripts shuffle on. It only reads.");
    write_comment(probe->output, "Pass what the client prints to: unskew stats import");
    size_t written = 0;
    LIST_EACH(table, probe->tables)
        if ((*table)->is_shuffled && !is_made_by_scripts(*table))
            written += write_scan(probe, *table, rate);
    if (!written)
        output_note(probe->output, "there is no table to probe");
}
