#include "source/source.h"

#include <criterion/criterion.h>
#include <string.h>

static Arena arena;
static Fragments found;

static void free_arena(void) {
    source_free(&found);
    arena_free(&arena);
}

TestSuite(source, .fini = free_arena);

/* It lasts until the next call. */
static Fragment only(const char *name, const char *text) {
    source_free(&found);
    found = (Fragments){0};
    source_find(&arena, (UnskewInput){name, text, strlen(text)}, UNSKEW_HIVE, &found);
    cr_assert_null(found.error, "%s", found.error);
    cr_assert_eq(found.count, 1, "%zu fragments in %s", found.count, text);
    Fragment fragment;
    cr_assert(source_next(&arena, &found, &fragment));
    return fragment;
}

static const char *applied(Str text, Edits edits) {
    Buffer out = {.arena = &arena};
    edits_apply(&out, text, (Span){0, (uint32_t)text.size}, edits);
    return buffer_str(&out).data;
}

/* The file once `old` is replaced in its SQL, or the refusal. An empty `old` appends. */
static const char *changed(const char *name, const char *text, const char *old, const char *sql) {
    Fragment fragment = only(name, text);
    const char *at = *old ? strstr(fragment.sql.data, old) : fragment.sql.data + fragment.sql.size;
    cr_assert_not_null(at, "%s is not in %s", old, fragment.sql.data);
    uint32_t start = (uint32_t)(at - fragment.sql.data);
    Edit edit = {{start, start + (uint32_t)strlen(old)}, str_from(sql)};
    Edits in_file;
    const char *refusal = source_translate(&arena, &fragment, (Edits){&edit, 1, 1}, &in_file);
    return refusal ? refusal : applied(str_from(text), in_file);
}

Test(source, fragment_is_what_the_engine_receives) {
    static const char *const cases[][3] = {
        {"a.sh", "hive -e \"select $a, ${a}, $A, \\${b}, $1x\"",
         "select ${a__1}, ${a__1}, ${A__2}, ${b}, ${value__1}x"},
        {"a.sh", "hive -e \"select `d`, `d`, ${a:-'}'} $[1]\"",
         "select ${d__1}, ${d__2}, ${a__1} ${value__1}"},
        {"a.sh", "hive -e 'select '\\''a'\\'\\ $'\\x41\\t'", "select 'a' A\t"},
        {"a.sh", "\xEF\xBB\xBFhive <<E\r\nselect \"\\$a\"\r\nE\r\n", "select \"$a\""},
        {"a.py", "run('select \\101\\d\\u00e9\\N{DASH}' \\\n r'\\'')",
         "select A\\d${u00e9__1}${NDASH__1}\\'"},
        {"a.py", "run('select %%, %(a)5d' % v + ' {0.b!r:>{1}}{{'.format(*v))",
         "select %, ${a5d__1} ${br1__1}{"},
        {"a.py", "run('select ' + a * 2 + ('' + b) + \"\")", "select ${a2__1}${b__1}"},
        {"a.py", "run('select a like \"5%\", {x}')", "select a like \"5%\", {x}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(only(cases[i][0], cases[i][1]).sql.data, cases[i][2]);
}

Test(source, query_inside_a_hole_of_another_is_left_to_move_with_it) {
    Fragment outer = only("a.sh", "hive -e \"select '$(hive -e \"select 1\")'\"");
    cr_expect_str_eq(source_show(&arena, &outer, outer.sql).data,
                     "select '$(hive -e \"select 1\")'");
}

/* Whatever is accepted must read back as the SQL that was asked for. */
static size_t round_trips(const char *name, const char *text, Edit edit) {
    Fragment fragment = only(name, text);
    Edits edits = {&edit, 1, 1};
    Edits in_file;
    if (source_translate(&arena, &fragment, edits, &in_file))
        return 0;
    const char *after = applied(str_from(text), in_file);
    cr_assert_str_eq(only(name, after).sql.data, applied(fragment.sql, edits), "in %s", after);
    return 1;
}

Test(source, any_text_reads_back_at_any_place) {
    static const char *const hosts[][2] = {
        {"a.sh", "hive -e \"select '$x' \\\\ \\`\"'\"'$x\" $\"$'\\''"},
        {"a.sh", "hive <<E\nselect '$x' \\$\n\"\nE\n"},
        {"a.sh", "n=`hive -e \"select '$x' \\\\\\`\"`"},
        {"a.py", "s.sql('''select \\'''' + x + \"' \" '\\n' \"\"\"\"\" \"\"\" + x)"},
        {"a.py", "s.sql(f'select {x}{{' # note\n r'\\d \"' f\"{x}\")"},
        {"a.py", "s.sql(('select %(x)s' + ' %% \\'') % v)"},
        {"a.py", "s.sql('''select {x} }}'''.strip().format(x=1))"},
    };
    static const char *const texts[] = {"",
                                        "a",
                                        "'",
                                        "''' ",
                                        "\"",
                                        "\"\"\"",
                                        "`id`",
                                        "\\",
                                        "\\\\n",
                                        "$",
                                        "${hiveconf:a}",
                                        "$(id)",
                                        "%",
                                        "{",
                                        "}",
                                        "\n",
                                        "'\t'",
                                        "\1",
                                        "${x__1}",
                                        "'${x__1}_a'"};
    size_t tried = 0;
    size_t accepted = 0;
    for (size_t h = 0; h < COUNT_OF(hosts); h++) {
        uint32_t size = (uint32_t)only(hosts[h][0], hosts[h][1]).sql.size;
        for (uint32_t start = sizeof "select"; start <= size; start++) {
            for (uint32_t end = start; end <= size; end += 1 + (end - start) * 3)
                for (size_t t = 0; t < COUNT_OF(texts); t++, tried++)
                    accepted += round_trips(hosts[h][0], hosts[h][1],
                                            (Edit){{start, end}, str_from(texts[t])});
            arena_reset(&arena);
        }
    }
    cr_expect_gt(accepted, tried / 5);
}

Test(source, new_text_is_spelled_as_the_host_needs) {
    static const char *const cases[][5] = {
        {"a.sh", "hive -e \"select a\"", "a", "`b`, '$.c', '\\t', ${d}",
         "hive -e \"select \\`b\\`, '$.c', '\\t', \\${d}\""},
        {"a.sh", "hive -e \"select $x, a\"", "a", "${x__1}_b", "hive -e \"select $x, ${x}_b\""},
        {"a.sh", "hive -e 'select a from '$x", "", " t", "hive -e 'select a from '$x\" t\""},
        {"a.py", "s.sql('select a from ' + x)", "", " t", "s.sql('select a from ' + x + \" t\")"},
        {"a.py", "s.sql('select f(' + x + ') a')", "f(${x__1})", "${x__1}",
         "s.sql('select ' + x + ' a')"},
        {"a.py", "s.sql('select a ' f'{x}')", "a", "${x__1}", "s.sql('select ' f'{x}' ' ' f'{x}')"},
        {"a.py", "s.sql('select a ' # why\n 'b')", "a b", "c", "s.sql('select c' # why\n '')"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(changed(cases[i][0], cases[i][1], cases[i][2], cases[i][3]), cases[i][4]);
}

Test(source, unsafe_change_is_refused) {
    static const char *const cases[][5] = {
        {"a.sh", "hive <<END\nselect case b END\nEND", " END", "\nEND", "delimiter"},
        {"a.sh", "q='select b'; hive -e $q", "b", "b -- why\n", "line ends"},
        {"a.sh", "q='select b'; hive -e $q", "b", "b * 2", "split into words"},
        {"a.sh", "q='select b'; eval \"hive -e \\\"$q\\\"\"", "b", "`b`", "second shell"},
        {"a.sh", "q='select b'; ssh h \"hive -e '$q'\"", "b", "'b'", "second shell"},
        {"a.sh", "q='select b'; ssh h hive -e \"$q\"", "b", "\nb", "line end"},
        {"a.sh", "printf 'select b' | hive", "b", "'5%'", "formatted later"},
        {"a.sh", "hive -e \"select $x\"", "${x__1}", "1", "lost"},
        {"a.sh", "hive -e \"select $x\"", "x__", "", "cut into"},
        {"a.py", "os.system('hive -e \"%s\"' % 'select b')", "b", "${hiveconf:b}", "second shell"},
        {"a.py", "run('select b')", "b", "`b`", "may quote"},
        {"a.py", "q = 'select b'\nc = ['hive', '-e', '\"' + q + '\"']", "b", "`b`", "may quote"},
        {"a.py", "run(\"%s '%s'\" % (client, 'select b'))", "b", "'b'", "may quote"},
        {"a.sh", "nohup job $hive_db 'select b'", "b", "`b`", "may quote"},
        {"a.sh", "bash -c 'hive -e \"select b\"'", "b", "`b`", "second shell"},
        {"a.py", "HiveOperator(hql='select b')", "b", "'{{'", "formatted later"},
        {"a.py", "s.sql(r'select b')", "b", "'b'", "raw or bytes"},
        {"a.py", "s.sql('select b, ' + '{x}'.format(x=1))", "b", "${x__1}",
         "formatted differently"},
        {"a.py", "s.sql('select %s, %s' % v)", "${s__1}, ${s__2}", "${s__2}, ${s__1}",
         "positional"},
        {"a.py", "q = 'select b'\ns.sql(head + q)", "select", "with c as (select 1) select",
         "WITH"},
        {"a.sql", "select %s, %s", "%s, %s", "(%s), %s", "positional"},
        {"a.sql", "select ?", "?", "1", "positional"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *result = changed(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        cr_expect_not_null(strstr(result, cases[i][4]), "%s gave %s", cases[i][1], result);
    }
}

Test(source, positional_placeholder_moves_but_not_past_another) {
    Fragment fragment = only("a.sql", "select f(%s), b from %s;");
    Edit edits[] = {{{7, 12}, STR("a")}, {{15, 15}, STR(", f(%s)")}};
    Edits in_file;
    cr_expect_null(source_translate(&arena, &fragment, (Edits){edits, 2, 2}, &in_file));
    edits[1].span = (Span){23, 23};
    cr_expect_not_null(source_translate(&arena, &fragment, (Edits){edits, 2, 2}, &in_file));
}
