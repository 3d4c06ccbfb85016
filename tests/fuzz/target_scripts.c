/* SQL, shell and Python scripts, through the fix loop, the probe and verify. */
#include "fuzz.h"

static void measure(Trial trial, const UnskewOptions *options, UnskewInput input) {
    static const char *const VARIABLES[] = {"day=d1", "table=ev", NULL};
    UnskewMeasureOptions how = {VARIABLES, .sample_rate = has_letter(trial, 'a') ? 0.1 : 0};
    if (has_letter(trial, 'b'))
        unskew_output_free(unskew_probe(options, &how, &input, 1));
    if (has_letter(trial, 'v'))
        unskew_output_free(unskew_verify(options, &how, input, NULL));
}

static void fuzz_script(Trial trial, const char *name) {
    UnskewOptions options = trial_options(trial);
    UnskewInput input = {name, trial.text.data, trial.text.size};
    require_sound_rewrite(&options, input);
    measure(trial, &options, input);
}

void fuzz_sql(Trial trial) {
    fuzz_script(trial, "job.sql");
}

void fuzz_hosts(Trial trial) {
    fuzz_script(trial, has_letter(trial, 'y') ? "job.py" : "job.sh");
}
