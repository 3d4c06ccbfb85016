#include "base/buffer.h"
#include "unskew.h"

#include <criterion/criterion.h>
#include <string.h>

static const char SCRIPT[] = "SELECT 1;\nSELECT g, count(DISTINCT u) FROM t GROUP BY g;\n"
                             "SELECT count(DISTINCT v) FROM t;\n";

static UnskewInput input_of(const char *text) {
    return (UnskewInput){.text = text, .size = strlen(text)};
}

static Buffer with_edits(const char *text, const UnskewEdit *edits, size_t count) {
    Buffer out = {0};
    uint32_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_add(&out, (Str){text + copied, edits[i].start.offset - copied});
        buffer_add(&out, (Str){edits[i].text, edits[i].size});
        copied = edits[i].end.offset;
    }
    buffer_add_text(&out, text + copied);
    return out;
}

Test(library, a_rewrites_edits_give_its_output) {
    UnskewReport *report = unskew_rewrite(&(UnskewOptions){0}, input_of(SCRIPT));
    cr_assert_eq(report->statements, 3);
    cr_assert_eq(report->rewritten_statements, 2);
    Buffer edited = with_edits(SCRIPT, report->edits, report->edit_count);
    cr_assert(str_equal(buffer_str(&edited), (Str){report->output, report->output_size}));
    buffer_free(&edited);
    unskew_report_free(report);
}

Test(library, a_findings_edits_fix_that_finding_alone) {
    UnskewReport *before = unskew_check(&(UnskewOptions){0}, input_of(SCRIPT));
    cr_assert_eq(before->finding_count, 2);
    const UnskewFinding *first = &before->findings[0];
    cr_assert(first->start.line == 2 && first->start.column == 11 && first->end.column == 28);

    Buffer edited = with_edits(SCRIPT, first->edits, first->edit_count);
    UnskewReport *after = unskew_check(&(UnskewOptions){0}, input_of(edited.data));
    cr_assert_eq(after->finding_count, 1);
    cr_assert_eq(after->findings[0].fingerprint, before->findings[1].fingerprint);
    unskew_report_free(after);
    buffer_free(&edited);
    unskew_report_free(before);
}

static void add_finding(void *buffer, const UnskewFinding *finding) {
    buffer_format(buffer, "%u:%u %zu %s %s\n", finding->start.line, finding->start.column,
                  finding->edit_count, finding->reason ? "left" : "fixable", finding->message);
}

Test(library, findings_that_are_taken_equal_those_that_are_kept) {
    Buffer kept = {0}, taken = {0};
    UnskewReport *keeping = unskew_check(&(UnskewOptions){0}, input_of(SCRIPT));
    for (size_t i = 0; i < keeping->finding_count; i++)
        add_finding(&kept, &keeping->findings[i]);
    UnskewOptions options = {.take_finding = add_finding, .context = &taken};
    UnskewReport *taking = unskew_check(&options, input_of(SCRIPT));
    cr_assert_eq(taking->finding_count, 0);
    cr_assert_str_eq(taken.data, kept.data);
    unskew_report_free(taking);
    unskew_report_free(keeping);
    buffer_free(&taken);
    buffer_free(&kept);
}

Test(library, a_finding_without_its_edits_is_still_fixable) {
    UnskewReport *report = unskew_check(&(UnskewOptions){.omits_edits = true}, input_of(SCRIPT));
    cr_assert_eq(report->findings[0].edit_count, 0);
    cr_assert_null(report->findings[0].reason);
    unskew_report_free(report);
}

static void add_text(void *buffer, const char *text, size_t size) {
    cr_assert_eq(text[size - 1], '\n');
    buffer_add(buffer, (Str){text, size});
}

static UnskewOutput *measure(int command, const UnskewMeasureOptions *how, UnskewInput input) {
    if (command == 0)
        return unskew_verify(&(UnskewOptions){0}, how, input, NULL);
    return command == 1 ? unskew_probe(&(UnskewOptions){0}, how, &input, 1)
                        : unskew_import(how, &input, 1, NULL, NULL);
}

Test(library, text_that_is_taken_equals_that_which_is_kept) {
    /* A script, whose comments are also what a client prints for a probe. */
    Buffer input = {0};
    for (int i = 0; i < 600; i++)
        buffer_format(&input,
                      "-- unskew:1:value:t%d:k:1000000:90:0:9:0:hot:50:end\n"
                      "SELECT count(DISTINCT u) FROM t%d;\n",
                      i, i);
    for (int command = 0; command < 3; command++) {
        Buffer taken = {0};
        UnskewMeasureOptions how = {.take_text = add_text, .context = &taken};
        UnskewOutput *kept = measure(command, &(UnskewMeasureOptions){0}, input_of(input.data));
        UnskewOutput *rest = measure(command, &how, input_of(input.data));
        cr_assert_gt(taken.size, 0);
        buffer_add_text(&taken, rest->text);
        cr_assert(str_equal(buffer_str(&taken), (Str){kept->text, kept->size}));
        unskew_output_free(rest);
        unskew_output_free(kept);
        buffer_free(&taken);
    }
    buffer_free(&input);
}

Test(library, an_oversized_input_is_refused_unread) {
    UnskewInput huge = {.text = "", .size = UNSKEW_MAX_INPUT_BYTES + 1};
    UnskewReport *report = unskew_check(&(UnskewOptions){0}, huge);
    cr_assert_not_null(strstr(report->error, "limit"));
    unskew_report_free(report);
}
