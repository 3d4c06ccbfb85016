/* What a rewrite promises, whatever the input. */
#include "base/map.h"
#include "fuzz.h"
#include "source/source.h"
#include "syntax/parser.h"

#include <string.h>

/* Other reasons for a roll-back are limits, or text that the host language cannot take. */
static const char *const FAULTY_FIXES[] = {"does not parse", "two fixes overlap", "did not settle",
                                           "would lose a comment", "parser refuses"};

typedef struct {
    StrList marks; /* comments, holes and multi-line strings, as the file spells them */
    bool is_invalid_postgres;
} Survey;

/* A host's hole is shown as its first use spells it, which may be $day or "${day}". */
static Str spelling(Arena *arena, const Fragment *fragment, Str mark) {
    if (!fragment->map)
        return mark;
    Buffer words = {.arena = arena};
    for (Str rest = source_show(arena, fragment, mark); rest.size;)
        buffer_add(&words, str_next_word(&rest));
    return buffer_str(&words);
}

static Survey survey(Arena *arena, UnskewDialect dialect, UnskewInput input) {
    Survey found = {0};
    Fragments fragments = {0};
    source_find(arena, input, dialect, &fragments);
    for (Fragment fragment; source_next(arena, &fragments, &fragment);) {
        Parser parser = {.text = fragment.sql, .dialect = fragment.dialect};
        for (Statement statement; parser_next(&parser, arena, &statement);) {
            found.is_invalid_postgres |= !syntax_engine_accepts(arena, parser.dialect, &statement);
            LIST_EACH(mark, statement.marks)
                LIST_ADD(arena, &found.marks,
                         spelling(arena, &fragment, str_slice(statement.text, mark->span)));
        }
    }
    source_free(&fragments);
    return found;
}

static void require_marks_kept(Arena *arena, StrList before, StrList after) {
    Map kept = {0};
    LIST_EACH(mark, after)
        map_put(arena, &kept, *mark, mark);
    LIST_EACH(mark, before)
        require(map_get(&kept, *mark), "no comment or hole is lost", *mark);
}

static Str apply_edits(Arena *arena, Str text, const UnskewEdit *edits, size_t count) {
    Buffer result = {.arena = arena};
    uint32_t copied = 0;
    for (const UnskewEdit *edit = edits; count--; copied = edit++->end.offset) {
        require(copied <= edit->start.offset && edit->start.offset <= edit->end.offset &&
                    edit->end.offset <= text.size,
                "edits are in order and inside the input", (Str){edit->text, edit->size});
        buffer_add(&result, str_slice(text, (Span){copied, edit->start.offset}));
        buffer_add(&result, (Str){edit->text, edit->size});
    }
    buffer_add(&result, str_skip(text, copied));
    return buffer_str(&result);
}

static void require_sound_findings(Arena *arena, const UnskewOptions *options, UnskewInput input) {
    Str text = {input.text, input.size};
    UnskewReport *report = unskew_check(options, input);
    for (size_t i = 0; i < report->finding_count; i++) {
        const UnskewFinding *finding = &report->findings[i];
        Str message = str_from(finding->message);
        require(finding->start.offset <= finding->end.offset && finding->end.offset <= text.size,
                "a finding lies inside the input", message);
        require(!finding->reason || !strstr(finding->reason, "bug in unskew"), "no fix is faulty",
                message);
        require(!finding->reason != !finding->edit_count, "a finding has edits or a reason",
                message);
        apply_edits(arena, text, finding->edits, finding->edit_count);
    }
    unskew_report_free(report);
}

static void require_no_faulty_fix(const UnskewReport *report) {
    for (size_t i = 0; i < report->note_count; i++)
        for (size_t j = 0; j < COUNT_OF(FAULTY_FIXES); j++)
            require(!strstr(report->notes[i], FAULTY_FIXES[j]), "no fix is faulty",
                    str_from(report->notes[i]));
}

static void require_final(const UnskewOptions *options, UnskewInput output,
                          const UnskewReport *first) {
    Str text = {output.text, output.size};
    UnskewReport *second = unskew_rewrite(options, output);
    require(!second->error && second->unparsed == first->unparsed &&
                second->queries == first->queries,
            "the output parses wherever the input did", text);
    require(options->first_line || str_equal(text, (Str){second->output, second->output_size}),
            "a second run changes nothing", text);
    unskew_report_free(second);
}

void require_sound_rewrite(const UnskewOptions *options, UnskewInput input) {
    Arena arena = {0};
    Str text = {input.text, input.size};
    UnskewReport *report = unskew_rewrite(options, input);
    Str output = str_copy(&arena, (Str){report->output, report->output_size});
    require(str_equal(output, apply_edits(&arena, text, report->edits, report->edit_count)),
            "the edits give the output", output);
    if (report->finding_count)
        require_sound_findings(&arena, options, input);
    if (report->edit_count || report->note_count) {
        UnskewInput rewritten = {input.name, output.data, output.size};
        Survey before = survey(&arena, options->dialect, input);
        if (!before.is_invalid_postgres)
            require_no_faulty_fix(report);
        require_final(options, rewritten, report);
        require_marks_kept(&arena, before.marks, survey(&arena, options->dialect, rewritten).marks);
    }
    unskew_report_free(report);
    arena_free(&arena);
}
