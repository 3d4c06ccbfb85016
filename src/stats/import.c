#include "stats/import.h"

#include "base/allowance.h"
#include "base/lines.h"
#include "stats/cells.h"
#include "stats/file.h"

/* A value with less than one row in this many cannot overload a reducer. */
enum { RAREST_TOP_VALUE = 1000 };
enum { MOST_READING_MB = 128 };

int64_t import_round(double estimate) {
    return estimate < 0x1p62 ? (int64_t)(estimate + 0.5) : INT64_C(1) << 62;
}

void import_top_value(Import *import, const Table *table, Column *column, TopValue value) {
    if (value.rows != COUNT_UNKNOWN && value.rows < table->rows / RAREST_TOP_VALUE)
        return;
    if (is_utf8(value.text) && !str_has(value.text, 0))
        catalog_add_top(&import->counted, column, value);
    else
        output_note(import->output, "%s.%s: a frequent value is not UTF-8 text, and was left out",
                    table->name.data, column->name.data);
}

/* beeline breaks a long line that it echoes with a space and a CR, and may add colours. */
static Str mend_line(Arena *arena, Str line) {
    line.size -= line.size && line.data[line.size - 1] == '\r';
    if (!str_has(line, '\r') && !str_has(line, '\x1b'))
        return line;
    Buffer mended = {.arena = arena};
    bool is_in_colour = false;
    for (size_t i = 0; i < line.size; i++) {
        char c = line.data[i];
        is_in_colour |= c == '\x1b';
        if (!is_in_colour && c != '\r' && !str_starts_with_nocase(str_skip(line, i), STR(" \r")))
            buffer_add_byte(&mended, c);
        is_in_colour &= c != 'm';
    }
    return buffer_str(&mended);
}

/* What stands in square brackets is a SKEWED BY value, which may really have a no-break space. */
static Str with_plain_spaces(Arena *arena, Str line) {
    Buffer plain = {.arena = arena};
    bool is_in_value = false;
    size_t copied = 0;
    for (size_t i = 0; i < line.size; i++) {
        is_in_value = line.data[i] == '[' || (is_in_value && line.data[i] != ']');
        size_t size =
            is_in_value || !(line.data[i] & 0x80) ? 0 : no_break_space_size(str_skip(line, i));
        if (!size)
            continue;
        buffer_add(&plain, (Str){line.data + copied, i - copied});
        buffer_add_byte(&plain, ' ');
        copied = i + size;
    }
    if (!copied)
        return line;
    buffer_add(&plain, str_skip(line, copied));
    return buffer_str(&plain);
}

/* Only a file with no LF at all ends its lines with CR: a client prints CR inside lines. */
static Str with_line_feeds(Arena *arena, Str text) {
    if (str_has(text, '\n'))
        return text;
    Buffer lines = {.arena = arena};
    for (size_t i = 0; i < text.size; i++)
        buffer_add_byte(&lines, (char)(text.data[i] == '\r' ? '\n' : text.data[i]));
    return buffer_str(&lines);
}

static void read_printed(Import *import, UnskewInput input) {
    Str rest = {input.text, input.size}, line;
    import->file = input.name ? input.name : "the input";
    import->line = 0;
    if (input.size > UNSKEW_MAX_INPUT_BYTES)
        output_fail(import->output, "%s: is larger than the limit of %zu MB", import->file,
                    UNSKEW_MAX_INPUT_BYTES >> 20);
    if (str_starts_with_nocase(rest, STR("\xFF\xFE")) ||
        str_starts_with_nocase(rest, STR("\xFE\xFF")))
        output_fail(import->output, "%s: is UTF-16; save it as UTF-8", import->file);
    if (str_starts_with_nocase(rest, UTF8_BOM))
        rest = str_skip(rest, UTF8_BOM.size);
    rest = with_line_feeds(import->arena, rest);
    while (rest.size && !import->output->result.error) {
        str_cut(rest, '\n', &line, &rest);
        import->line++;
        /* Rows come first: a progress bar may share their line, up to a CR. */
        if (!import_record(import, line) && !import_pg_stats(import, line, &rest))
            describe_line(import, with_plain_spaces(import->arena, mend_line(import->arena, line)));
    }
    describe_end(import, STR(""));
    import->open_table = NULL;
}

static void note_silent_tables(const Import *import) {
    LIST_EACH(table, import->probed)
        if (!map_get(&import->counted.by_name, (*table)->name))
            output_note(import->output,
                        "%s: the probe counted no rows. Did its query fail, or does its filter "
                        "hold a variable that was not set?",
                        (*table)->name.data);
}

static cJSON *read_stored(Output *output, UnskewCatalog *catalog, const UnskewInput *stats) {
    static const char EMPTY[] = "{\"version\": 1, \"tables\": {}}";
    UnskewError error;
    cJSON *root =
        stats_read(catalog, stats ? *stats : (UnskewInput){NULL, EMPTY, sizeof EMPTY - 1}, &error);
    if (!root)
        output_fail(output, "%s", error.message);
    return root;
}

typedef struct {
    Import *import;
    const UnskewInput *printed;
    size_t count;
} Reading;

static void read_all_printed(void *data) {
    const Reading *reading = data;
    Import *import = reading->import;
    for (size_t i = 0; i < reading->count && !import->output->result.error; i++) {
        import->fact_count = 0;
        read_printed(import, reading->printed[i]);
        if (!import->fact_count)
            output_fail(import->output,
                        "%s: holds no statistics. Expected what a SQL client prints for the script "
                        "from `unskew stats probe`, for DESCRIBE FORMATTED or EXTENDED, or for "
                        "pg_stats with a header",
                        import->file);
    }
}

UnskewOutput *unskew_import(const UnskewMeasureOptions *measure, const UnskewInput *printed,
                            size_t count, const UnskewInput *stats, const char *table) {
    Output *output = output_new(measure);
    UnskewCatalog stored = {0};
    Import import = {.output = output,
                     .arena = &output->arena,
                     .table_option = str_from(table),
                     .stored = &stored};
    cJSON *root = read_stored(output, &stored, stats);
    Arena *const arenas[] = {import.arena, &import.counted.arena, &import.described.arena, NULL};
    if (!allowance_run((size_t)MOST_READING_MB << 20, arenas, read_all_printed,
                       &(Reading){&import, printed, count}))
        output_fail(output, "%s: needs more than the limit of %d MB of memory; import it in parts",
                    import.file, MOST_READING_MB);
    if (!output->result.error) {
        note_silent_tables(&import);
        import_merge(&import, &stored, root);
    }
    cJSON_Delete(root);
    arena_free(&stored.arena);
    arena_free(&import.counted.arena);
    arena_free(&import.described.arena);
    return output_finish(output);
}

Table *import_table(Import *import, UnskewCatalog *catalog, Str name) {
    import->fact_count++;
    return catalog_table(catalog, name);
}
