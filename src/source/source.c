#include "source/source.h"

#include "base/lines.h"
#include "source/encoding.h"
#include "source/map.h"
#include "source/python.h"
#include "source/shell.h"

/* By the name's ending or, for a name without one, by the #! line. */
static Host host_of(Str name, Str text) {
    static const char *const shells[] = {"sh", "bash", "ksh", "zsh", NULL};
    size_t dot = name.size;
    while (dot && !byte_in(name.data[dot - 1], "./"))
        dot--;
    if (dot && name.data[dot - 1] == '.') {
        Str ending = str_skip(name, dot);
        return str_is(ending, "py")         ? HOST_PYTHON
               : str_is_any(ending, shells) ? HOST_SHELL
                                            : HOST_NONE;
    }
    if (!name.size || !str_starts_with_nocase(text, STR("#!")))
        return HOST_NONE;
    Str line = {text.data, line_end(text, 0)};
    return has_nocase(line, "python") ? HOST_PYTHON
           : has_nocase(line, "sh")   ? HOST_SHELL
                                      : HOST_NONE;
}

static bool calls_dbt(Str file) {
    static const char *const macros[] = {"ref", "source", "config", NULL};
    for (Str before, rest = file; str_cut(rest, '{', &before, &rest);) {
        Str inside = rest;
        if (rest.size && rest.data[0] == '{' && str_is_any(str_next_word(&inside), macros) &&
            inside.size && inside.data[0] == '(')
            return true;
    }
    return false;
}

static Fragment whole_file(Str file, UnskewDialect dialect) {
    bool is_model = calls_dbt(file);
    bool is_stored = is_model && (has_nocase(file, "'table'") || has_nocase(file, "\"table\"") ||
                                  has_nocase(file, "incremental"));
    return (Fragment){.sql = file,
                      .dialect = dialect,
                      .is_dbt_model = is_model,
                      .may_become_view = is_model && !is_stored};
}

static void scan_host(Host host, Fragments *found) {
    Scan scan = {&found->scan_arena, &found->flow_arena, &found->kept_arena, .file = found->file};
    Reader reader = reader_of_file(&scan);
    (host == HOST_SHELL ? shell_read : python_read)(&reader);
    arena_free(&found->scan_arena);
    arena_free(&found->flow_arena);
    KeptStrings strings = map_choose_strings(scan.kept);
    found->error = scan.error;
    found->strings = strings.items;
    found->count = strings.count;
    found->clock = scan.clock;
    found->has_open_quote = scan.has_open_quote;
}

void source_find(Arena *arena, UnskewInput input, UnskewDialect dialect, Fragments *found) {
    Str file = found->file = (Str){input.text, input.size};
    found->dialect = dialect;
    Host host = host_of(str_from(input.name), file);
    found->error = encoding_why_not_text(file);
    if (found->error || (host != HOST_NONE && !sniff_mentions_sql(file)))
        return;
    found->error = encoding_why_ambiguous(arena, file, host);
    if (host == HOST_NONE)
        found->count = 1;
    else if (!found->error)
        scan_host(host, found);
}

bool source_next(Arena *arena, Fragments *fragments, Fragment *fragment) {
    if (fragments->error || fragments->next == fragments->count)
        return false;
    size_t index = fragments->next++;
    if (!fragments->strings) {
        *fragment = whole_file(fragments->file, fragments->dialect);
        return true;
    }
    Scan scan = {arena, arena, arena, .file = fragments->file, .clock = fragments->clock};
    *fragment = map_fragment(&scan, fragments->strings[index], fragments->dialect);
    fragment->has_open_quote = fragments->has_open_quote;
    fragments->error = scan.error;
    return !scan.error;
}

void source_free(Fragments *fragments) {
    arena_free(&fragments->scan_arena);
    arena_free(&fragments->flow_arena);
    arena_free(&fragments->kept_arena);
}

Span source_locate(const Fragment *fragment, Span span) {
    return fragment->map ? text_locate(fragment->map->text, span) : span;
}

Str source_show(Arena *arena, const Fragment *fragment, Str text) {
    const SourceMap *map = fragment->map;
    if (!map || !map->holes.count)
        return text;
    Buffer shown = {.arena = arena};
    for (Str before; text.size;) {
        const NamedHole *hole = map_cut_at_hole(map, &text, &before);
        buffer_add(&shown, before);
        if (hole)
            buffer_add(&shown, str_slice(map->file, hole->first->file));
    }
    return buffer_str(&shown);
}
