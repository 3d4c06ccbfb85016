/* Stats files, what SQL clients print, and --hot. Whatever they accept then steers a rewrite, so
 * that names and values reach the SQL. */
#include "fuzz.h"

static const char SCRIPT[] =
    "SELECT g, h, count(*) AS n FROM ev GROUP BY g, h;\n"
    "SELECT e.id FROM ev e LEFT JOIN dim d ON e.g = d.g;\n"
    "SELECT c.id FROM clicks c JOIN products p ON c.product_id = p.product_id;\n";

static void add_imported(UnskewCatalog *catalog, Trial trial, UnskewInput printed) {
    const char *table = has_letter(trial, 'n') ? "ev" : NULL;
    UnskewOutput *first = unskew_import(&(UnskewMeasureOptions){0}, &printed, 1, NULL, table);
    if (!first->error) {
        UnskewInput stats = {"stats.json", first->text, first->size};
        UnskewError error = {{0}};
        bool is_read = unskew_catalog_add_stats(catalog, stats, &error);
        require(is_read, "an imported stats file can be read", str_from(error.message));
        UnskewOutput *merged =
            unskew_import(&(UnskewMeasureOptions){0}, &printed, 1, &stats, table);
        require(!merged->error, "an import merges into its own result", str_from(merged->error));
        unskew_output_free(merged);
    }
    unskew_output_free(first);
}

void fuzz_stats(Trial trial) {
    UnskewInput input = {"input", trial.text.data, trial.text.size};
    UnskewCatalog *catalog = unskew_catalog_new();
    UnskewError error;
    bool is_accepted = true;
    if (has_letter(trial, 'i'))
        add_imported(catalog, trial, input);
    else if (has_letter(trial, 'h'))
        is_accepted = unskew_catalog_add_hot(catalog, input.text, &error);
    else
        is_accepted = unskew_catalog_add_stats(catalog, input, &error);
    if (is_accepted) {
        UnskewOptions options = trial_options(trial);
        options.catalog = catalog;
        require_sound_rewrite(&options, (UnskewInput){NULL, SCRIPT, sizeof SCRIPT - 1});
    }
    unskew_catalog_free(catalog);
}
