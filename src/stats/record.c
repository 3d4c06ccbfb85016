#include "stats/record.h"

#include "stats/import.h"

/* In a sample, a value seen less often than this may be there by chance. */
enum { LEAST_SAMPLED_ROWS = 10 };

Str record_encode(Arena *arena, Str text) {
    bool is_plain = text.size;
    for (size_t i = 0; i < text.size; i++)
        is_plain &= ascii_is_word(text.data[i]) || text.data[i] == '.';
    if (is_plain)
        return text;
    Buffer hex = {.arena = arena};
    buffer_add_byte(&hex, '~');
    for (size_t i = 0; i < text.size; i++)
        buffer_format(&hex, "%02X", (unsigned char)text.data[i]);
    return buffer_str(&hex);
}

typedef struct {
    Arena *arena;
    Str rest;
    bool is_broken;
} Fields;

static Str next_field(Fields *fields) {
    Str field;
    fields->is_broken |= !str_cut(fields->rest, ':', &field, &fields->rest) || !field.size;
    return field;
}

static int64_t next_count(Fields *fields) {
    int64_t count = 0;
    fields->is_broken |= !str_to_int(next_field(fields), &count) || count < 0;
    return count;
}

static int hex_digit(char c) {
    c = ascii_lower(c);
    return ascii_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static Str decode(Fields *fields, Str field) {
    if (!field.size || field.data[0] != '~')
        return field;
    Buffer text = {.arena = fields->arena};
    for (size_t i = 1; i < field.size; i += 2) {
        int high = hex_digit(field.data[i]);
        int low = i + 1 < field.size ? hex_digit(field.data[i + 1]) : -1;
        fields->is_broken |= high < 0 || low < 0;
        buffer_add_byte(&text, (char)(high * 16 + low));
    }
    return buffer_str(&text);
}

static Str next_text(Fields *fields) {
    return decode(fields, next_field(fields));
}

/* What a count in the sample is multiplied by. */
static double next_scale(Fields *fields) {
    int64_t rate = next_count(fields);
    fields->is_broken |= rate == 0 || rate > RECORD_FULL_RATE;
    return fields->is_broken ? 1 : (double)RECORD_FULL_RATE / (double)rate;
}

static bool is_whole(const Fields *fields) {
    return !fields->is_broken && str_starts_with_nocase(fields->rest, STR("end"));
}

static bool read_table(Import *import, Str name, Fields *fields) {
    bool is_filtered = str_is(next_field(fields), "filtered");
    if (!is_whole(fields))
        return false;
    describe_end(import, name);
    Probed *table = map_get(&import->probed_by_name, name);
    if (!table) {
        table = NEW(import->arena, Probed);
        *table = (Probed){str_copy(import->arena, name), .planned_bytes = COUNT_UNKNOWN};
        LIST_ADD(import->arena, &import->probed, table);
        map_put(import->arena, &import->probed_by_name, table->name, table);
    }
    table->is_filtered = is_filtered;
    import->open_table = table;
    return true;
}

/* Counts from an earlier run do not fit a new number of rows. */
static Table *counted_table(Import *import, Str name, int64_t rows) {
    Table *table = import_table(import, &import->counted, name);
    if (table->rows != rows) {
        table->columns.count = 0;
        table->columns_by_name = (Map){0};
    }
    table->rows = rows;
    return table;
}

static bool read_rows(Import *import, Str name, Fields *fields) {
    double scale = next_scale(fields);
    int64_t rows = next_count(fields);
    if (!is_whole(fields))
        return false;
    if (rows)
        counted_table(import, name, import_round((double)rows * scale));
    return true;
}

/* Haas and Stokes's estimator, which PostgreSQL's ANALYZE uses too. */
static double estimate_distinct(double rows, double distinct, double singles, double scale) {
    return rows > 0 ? rows * distinct / (rows - singles + singles / scale) : 0;
}

static bool read_value(Import *import, Str name, Fields *fields) {
    Str column_name = next_text(fields);
    double scale = next_scale(fields);
    int64_t rows = next_count(fields), nulls = next_count(fields);
    int64_t distinct = next_count(fields), singles = next_count(fields);
    Str encoded = next_field(fields), value = decode(fields, encoded);
    int64_t value_rows = next_count(fields);
    if (!is_whole(fields) || nulls > rows || value_rows > rows || distinct > rows - nulls ||
        singles > distinct)
        return false;

    Table *table = counted_table(import, name, import_round((double)rows * scale));
    Column *column = catalog_column(&import->counted, table, column_name);
    column->nulls = import_round((double)nulls * scale);
    column->distinct = import_round(
        estimate_distinct((double)(rows - nulls), (double)distinct, (double)singles, scale));
    if (!str_is(encoded, "-") && (scale == 1 || value_rows >= LEAST_SAMPLED_ROWS)) {
        TopValue top = {.text = value, .rows = import_round((double)value_rows * scale)};
        import_top_value(import, table, column, top);
    }
    return true;
}

static bool read_type(Import *import, Str name, Fields *fields) {
    Str column = next_text(fields), type = next_text(fields);
    if (!is_whole(fields))
        return false;
    UnskewCatalog *catalog = &import->described;
    catalog_column(catalog, import_table(import, catalog, name), column)->type = type;
    return true;
}

static bool read_size(Import *import, Str name, Fields *fields) {
    int64_t rows = next_count(fields), bytes = next_count(fields);
    if (!is_whole(fields))
        return false;
    Table *table = import_table(import, &import->described, name);
    table->rows = rows ? rows : COUNT_UNKNOWN;
    table->bytes = bytes ? bytes : COUNT_UNKNOWN;
    return true;
}

static bool read_record(Import *import, Fields *fields) {
    static const struct {
        const char *kind;
        bool (*read)(Import *, Str, Fields *);
    } READERS[] = {{"table", read_table},
                   {"rows", read_rows},
                   {"value", read_value},
                   {"type", read_type},
                   {"size", read_size}};
    Str kind = next_field(fields), table = next_text(fields);
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        if (str_is(kind, READERS[i].kind))
            return READERS[i].read(import, table, fields);
    return false;
}

bool import_record(Import *import, Str line) {
    /* The probe builds its rows from pieces, so an echo of its SQL never has the mark. */
    Fields fields = {.arena = import->arena, .rest = line};
    do {
        if (!str_after(fields.rest, STR(RECORD_MARK ":"), &fields.rest))
            return false;
    } while (fields.rest.size < 2 || !ascii_is_digit(fields.rest.data[0]) ||
             fields.rest.data[1] != ':');
    if (!str_is(next_field(&fields), RECORD_VERSION))
        output_fail(import->output, "%s:%zu: this row is from a newer probe; upgrade unskew",
                    import->file, import->line);
    else if (!read_record(import, &fields))
        output_fail(import->output,
                    "%s:%zu: this row of the probe is cut short or changed; have the client print "
                    "whole lines, as beeline does with --outputformat=tsv2",
                    import->file, import->line);
    return true;
}
