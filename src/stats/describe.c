/* DESCRIBE FORMATTED and EXTENDED, of a table or a column, from Hive and Spark. */
#include "stats/cells.h"
#include "stats/import.h"

typedef enum {
    IN_COLUMNS,
    IN_PARTITION_COLUMNS,
    IN_OTHER_COLUMNS, /* lists of what are not the table's own columns */
    IN_DETAILS,
    IN_COLUMN_FACTS, /* of one column, a fact on each line */
    IN_COLUMN_ROW,   /* the same on one line, as Hive 2 prints them */
} Section;

struct Description {
    Section section;
    Str probed_name, echoed_name, database, table, location;
    Str skewed_columns, skewed_values;
    int64_t rows, bytes;
    bool is_managed, has_fresh_rows, is_of_partition;
    LIST(Column) columns;
    size_t nulls_cell, distinct_cell;
};

static Description *current(Import *import) {
    if (!import->description)
        import->description = NEW(import->arena, Description);
    return import->description;
}

/* ---- Storing ---- */

/* Hive does not print the table's name, but a warehouse has it as the last part of the path. */
static Str name_in_location(Arena *arena, const Description *description) {
    Str folder = STR(""), name = STR(""), rest = description->location;
    while (rest.size) {
        folder = name;
        str_cut(rest, '/', &name, &rest);
    }
    Str database_folder = str_format(arena, "%.*s.db", STR_ARG(description->database));
    bool is_in_warehouse = str_equal_nocase(folder, database_folder) ||
                           (str_is(description->database, "default") &&
                            (description->is_managed || str_is(folder, "warehouse")));
    return is_in_warehouse ? name : STR("");
}

static Str table_name(const Import *import, const Description *description) {
    if (description->probed_name.size)
        return description->probed_name;
    Str name = description->table.size ? description->table : description->echoed_name;
    if (!name.size)
        name = import->table_option;
    if (!name.size)
        name = name_in_location(import->arena, description);
    if (!name.size || str_has(name, '.') || !description->database.size)
        return name;
    return str_format(import->arena, "%.*s.%.*s", STR_ARG(description->database), STR_ARG(name));
}

/* Reads `[key]` and `[[a], [b]]`. Values that are skewed only together say nothing of one key. */
static void store_skewed_values(Import *import, const Description *description, Table *table) {
    Str name, rest, value;
    if (!str_after(description->skewed_columns, STR("["), &rest) ||
        !str_cut(rest, ']', &name, &rest) || !name.size || str_has(name, ',') ||
        !str_after(description->skewed_values, STR("["), &rest))
        return;
    Column *column = catalog_column(&import->described, table, name);
    while (str_after(rest, STR("["), &rest) && str_cut(rest, ']', &value, &rest)) {
        import_top_value(import, table, column, (TopValue){.text = value, .rows = COUNT_UNKNOWN});
        if (!rest.size || rest.data[0] != ',')
            break;
    }
}

static void store(Import *import, const Description *description, Table *table) {
    LIST_EACH(seen, description->columns) {
        Column *column = catalog_column(&import->described, table, seen->name);
        column->type = seen->type;
        column->is_partition |= seen->is_partition;
        if (seen->distinct != COUNT_UNKNOWN)
            column->distinct = seen->distinct;
        if (seen->nulls != COUNT_UNKNOWN)
            column->nulls = seen->nulls;
    }
    store_skewed_values(import, description, table);
    if (description->is_of_partition) {
        output_note(import->output, "%s: one partition's size is not the table's, and was left out",
                    table->name.data);
        return;
    }
    /* Hive says 0 for a table that was never analysed. */
    if (description->rows > 0 && description->has_fresh_rows)
        table->rows = description->rows;
    if (description->bytes > 0)
        table->bytes = description->bytes;
}

void describe_end(Import *import, Str next_table) {
    const Description *description = current(import);
    bool is_described = description->section >= IN_DETAILS;
    Str name = table_name(import, description);
    if (name.size && (is_described || description->columns.count))
        store(import, description, import_table(import, &import->described, name));
    else if (is_described)
        output_fail(import->output,
                    "%s:%zu: the DESCRIBE output that ends here does not name its table; give "
                    "--table NAME, or use DESCRIBE EXTENDED",
                    import->file, import->line);
    *import->description = (Description){.probed_name = next_table};
}

/* Ends a DESCRIBE that has begun, but keeps the name of one that is yet to come. */
static Description *start_anew(Import *import) {
    Description *description = current(import);
    if (description->columns.count || description->section != IN_COLUMNS)
        describe_end(import, STR(""));
    return description;
}

/* ---- Reading ---- */

static Str leading_word(Str text) {
    size_t size = 0;
    while (size < text.size && ascii_is_word(text.data[size]))
        size++;
    return (Str){text.data, size};
}

/* COUNT_UNKNOWN if the text does not start with digits. */
static int64_t leading_count(Str text) {
    int64_t count;
    return str_to_int(leading_word(text), &count) ? count : COUNT_UNKNOWN;
}

static bool is_type(Str text) {
    static const char *const TYPES[] = {
        "string",    "bigint",  "int",       "double",        "decimal",
        "date",      "boolean", "timestamp", "timestamp_ntz", "timestamp_ltz",
        "smallint",  "tinyint", "float",     "varchar",       "char",
        "binary",    "array",   "map",       "struct",        "variant",
        "uniontype", "void",    "interval",  "time",          NULL};
    return str_is_any(leading_word(text), TYPES);
}

static Column *add_column(Import *import, Str name, Str type) {
    Description *description = current(import);
    Column column = {.name = name, .type = type, .distinct = COUNT_UNKNOWN, .nulls = COUNT_UNKNOWN};
    column.is_partition = description->section == IN_PARTITION_COLUMNS;
    LIST_ADD(import->arena, &description->columns, column);
    return &description->columns.items[description->columns.count - 1];
}

/* What follows `key` in a text, or nothing. */
static Str value_after(Str text, const char *key) {
    Str value;
    return str_after(text, str_from(key), &value) ? value : STR("");
}

/* Hive's DESCRIBE EXTENDED prints all details as one value: Table(tableName:t, dbName:d, ...). */
static void read_extended(Description *description, Str line) {
    description->table = leading_word(value_after(line, "tableName:"));
    description->database = leading_word(value_after(line, "dbName:"));
    description->skewed_columns = value_after(line, "skewedColNames:");
    description->skewed_values = value_after(line, "skewedColValues:");
    Str parameters = value_after(line, "partitionKeys:");
    description->rows = leading_count(value_after(parameters, "numRows="));
    description->bytes = leading_count(value_after(parameters, "totalSize="));
    description->has_fresh_rows = value_after(parameters, "BASIC_STATS").size ||
                                  value_after(parameters, "COLUMN_STATS_ACCURATE=true").size;
}

/* Hive's parameters have their key in the second cell. */
static void read_parameter(Description *description, Str key, Str value) {
    if (str_is(key, "numrows"))
        description->rows = leading_count(value);
    else if (str_is(key, "totalsize"))
        description->bytes = leading_count(value);
    else if (str_is(key, "column_stats_accurate"))
        description->has_fresh_rows = str_is(value, "true") || value_after(value, "BASIC").size;
}

/* Returns false for a line that is not a detail, and so may be the next table's first column. */
static bool read_detail(Description *description, Str key, Str value) {
    static const char *const IGNORED[] = {"comment", "owner", "provider", "catalog", NULL};
    bool has_colon = key.data[key.size - 1] == ':';
    key.size -= has_colon;
    if (str_is(key, "database")) {
        description->database = value;
    } else if (str_is(key, "table") || (str_is(key, "name") && str_has(value, '.'))) {
        /* Constraints name tables too, further down. */
        description->table = description->location.size ? description->table : value;
    } else if (str_is(key, "location") && !is_type(value)) {
        description->location = value;
    } else if (str_is(key, "table type")) {
        description->is_managed = str_is(value, "managed_table");
    } else if (str_is(key, "skewed columns")) {
        description->skewed_columns = value;
    } else if (str_is(key, "skewed values")) {
        description->skewed_values = value;
    } else if (str_is(key, "statistics")) {
        description->bytes = leading_count(value);
        description->rows = leading_count(value_after(value, "bytes, "));
        description->has_fresh_rows = true;
    } else {
        return has_colon || str_has(key, ' ') || (key.data[0] < 'a' && str_is_any(key, IGNORED));
    }
    return true;
}

static bool read_column_fact(Description *description, Str key, Str value) {
    static const char *const IGNORED[] = {"min", "max", "comment", NULL};
    Column *column = description->columns.items;
    if (str_is(key, "data_type"))
        column->type = value;
    else if (str_is(key, "num_nulls"))
        column->nulls = leading_count(value);
    else if (str_is(key, "distinct_count"))
        column->distinct = leading_count(value);
    else
        return str_is_any(key, IGNORED);
    return true;
}

static void read_column_header(Import *import, StrList cells) {
    Description *description = current(import);
    bool is_list = str_is(cell_at(cells, 1), "data_type");
    bool is_subheading = cells.items[0].data[0] == '#' && description->section != IN_DETAILS &&
                         description->section != IN_COLUMN_FACTS &&
                         (description->section != IN_COLUMN_ROW || !description->columns.count);
    if (!is_subheading)
        start_anew(import);
    if (!is_list) {
        description->section = IN_COLUMN_FACTS;
        add_column(import, cell_at(cells, 1), STR(""));
    } else if (cells_find(cells, "num_nulls") != SIZE_MAX) {
        description->section = IN_COLUMN_ROW;
        description->nulls_cell = cells_find(cells, "num_nulls");
        description->distinct_cell = cells_find(cells, "distinct_count");
    }
}

static void read_heading(Description *description, Str heading, Str line) {
    if (value_after(heading, "Detailed ").size) {
        description->section = IN_DETAILS;
        description->is_of_partition = value_after(heading, "Partition").size;
        if (heading.data[0] != '#')
            read_extended(description, line);
    } else if (description->section < IN_DETAILS && description->columns.count) {
        bool is_partitions = str_is(heading, "# partition information");
        description->section = is_partitions ? IN_PARTITION_COLUMNS : IN_OTHER_COLUMNS;
    }
}

static void read_column(Import *import, StrList cells) {
    Description *description = current(import);
    bool has_facts = description->section == IN_COLUMN_ROW && !description->columns.count;
    if (description->section >= IN_DETAILS && !has_facts)
        start_anew(import);
    Column *column = add_column(import, cells.items[0], cells.items[1]);
    if (has_facts) {
        column->nulls = leading_count(cell_at(cells, description->nulls_cell));
        column->distinct = leading_count(cell_at(cells, description->distinct_cell));
    }
}

static void read_row(Import *import, StrList cells, Str line) {
    Description *description = current(import);
    Str key = cell_at(cells, 0), value = cell_at(cells, 1);
    Section section = description->section;
    if (!key.size) {
        if (section == IN_DETAILS)
            read_parameter(description, value, cell_at(cells, 2));
    } else if ((str_is(key, "col_name") || str_is(key, "# col_name")) && value.size &&
               !is_type(value)) {
        read_column_header(import, cells);
    } else if (str_starts_with_nocase(key, STR("# ")) ||
               str_is(key, "detailed table information") ||
               str_is(key, "detailed partition information")) {
        read_heading(description, key, line);
    } else if (!(section == IN_DETAILS && read_detail(description, key, value)) &&
               !(section == IN_COLUMN_FACTS && read_column_fact(description, key, value)) &&
               section != IN_OTHER_COLUMNS && !str_has(key, ' ') && is_type(value)) {
        read_column(import, cells);
    }
}

/* ---- Lines that are not rows ---- */

static Str take_word(Str *rest) {
    Str word;
    str_cut(str_trim(*rest), ' ', &word, rest);
    return word;
}

/* A command that the client echoes, after its prompt if it has one. */
static bool read_echo(Import *import, Str line) {
    Str command = line, unused;
    while (str_after(command, STR("> "), &command))
        continue;
    str_cut(command, ';', &command, &unused);
    Str verb = take_word(&command), name = take_word(&command);
    if (!name.size || (!str_is(verb, "describe") && !str_is(verb, "desc")))
        return false;
    while (str_is(name, "table") || str_is(name, "formatted") || str_is(name, "extended"))
        name = take_word(&command);
    Buffer unquoted = {.arena = import->arena};
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] != '`')
            buffer_add_byte(&unquoted, name.data[i]);
    start_anew(import)->echoed_name = buffer_str(&unquoted);
    return true;
}

/* Spark's EXPLAIN COST knows the size of the files even if the table was never analysed. */
static bool read_plan_size(Import *import, Str line) {
    static const char *const UNITS[] = {"b", "kib", "mib", "gib", "tib", "pib"};
    Str size = value_after(line, "Statistics(sizeInBytes="), tenths;
    if (!size.size || !import->open_table)
        return false;
    str_cut(size, '.', &size, &tenths);
    double bytes = (double)leading_count(size) + (double)leading_count(tenths) / 10;
    Str unit = leading_word(value_after(tenths, " "));
    for (size_t i = 0; i < COUNT_OF(UNITS) && bytes > 0; i++, bytes *= 1024)
        if (str_is(unit, UNITS[i]))
            import->open_table->planned_bytes = import_round(bytes);
    return true;
}

void describe_line(Import *import, Str line) {
    char delimiter = cells_delimiter(line);
    bool is_row = str_has(line, delimiter);
    /* A command ends with a semicolon, a prompt may list several hosts, and a column may be called
     * desc. */
    bool may_be_echo = !is_row || delimiter == ';' || value_after(line, "jdbc:").size;
    if (read_plan_size(import, line) || (may_be_echo && read_echo(import, line)))
        return;
    if (str_starts_with_nocase(line, STR("Time taken: ")) ||
        value_after(line, " selected (").size) {
        start_anew(import);
    } else if (is_row || str_starts_with_nocase(line, STR("# "))) {
        Str rest = line;
        read_row(import, cells_take(import->arena, &rest, delimiter), line);
    }
}
