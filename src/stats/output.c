#include "stats/output.h"

#include <stdlib.h>

enum { SPILL_BYTES = 64 << 10 };

Output *output_new(const UnskewMeasureOptions *measure) {
    Output *output = checked_realloc(NULL, sizeof *output);
    *output = (Output){.measure = measure};
    return output;
}

void output_spill(Output *output) {
    const UnskewMeasureOptions *measure = output->measure;
    if (!measure->take_text || output->text.size < SPILL_BYTES)
        return;
    measure->take_text(measure->context, output->text.data, output->text.size);
    output->text.size = 0;
    output->text.data[0] = 0;
}

Str output_vformat(Output *output, const char *format, va_list arguments) {
    output->line.size = 0;
    buffer_vformat(&output->line, format, arguments);
    return buffer_str(&output->line);
}

void output_note(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str note = output_vformat(output, format, arguments);
    va_end(arguments);
    if (map_get(&output->known_notes, note))
        return;
    note = str_copy(&output->arena, note);
    map_put(&output->arena, &output->known_notes, note, output);
    LIST_ADD(&output->arena, &output->notes, note.data);
}

bool output_fail(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!output->result.error)
        output->result.error = str_vformat(&output->arena, format, arguments).data;
    va_end(arguments);
    return false;
}

UnskewOutput *output_finish(Output *output) {
    Str text = output->result.error ? STR("") : buffer_str(&output->text);
    output->result.text = text.data;
    output->result.size = text.size;
    output->result.notes = output->notes.items;
    output->result.note_count = output->notes.count;
    return &output->result;
}

void unskew_output_free(UnskewOutput *output) {
    Output *whole = (Output *)output;
    if (!whole)
        return;
    buffer_free(&whole->text);
    buffer_free(&whole->line);
    arena_free(&whole->arena);
    free(whole);
}
