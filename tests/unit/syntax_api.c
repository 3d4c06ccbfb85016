/* Spans, marks, limits and the small functions of parser.h. */
#include "tests/unit/syntax_cases.h"

#include "syntax/reserved.def"

static Arena arena;

static void free_arena(void) {
    arena_free(&arena);
}

TestSuite(syntax_api, .fini = free_arena);

static Statement first_statement(UnskewDialect dialect, const char *sql) {
    Parser parser = {.text = str_from(sql), .dialect = dialect};
    Statement statement;
    cr_assert(parser_next(&parser, &arena, &statement));
    return statement;
}

static void expect_text(const Statement *statement, Span span, const char *text) {
    cr_expect_str_eq(str_copy(&arena, str_slice(statement->text, span)).data, text);
}

static const Node *find(const Node *root, NodeKind kind) {
    const Node *node = root;
    while (node && node->kind != kind)
        node = node_step(root, node);
    cr_assert(node);
    return node;
}

Test(syntax_api, spans_take_in_keywords_and_brackets) {
    Statement s = first_statement(
        SPARK, " select distinct f(a) filter (where b) over (order by c desc) as d from t u "
               "left join v on e group by g with rollup ; use x");
    expect_text(&s, find(s.root, NODE_SELECT_LIST)->span,
                "f(a) filter (where b) over (order by c desc) as d");
    expect_text(&s, find(s.root, NODE_FILTER)->span, "filter (where b)");
    expect_text(&s, find(s.root, NODE_WINDOW)->span, "over (order by c desc)");
    expect_text(&s, find(s.root, NODE_ALIAS)->span, "as d");
    expect_text(&s, find(s.root, NODE_TABLE)->span, "t u");
    expect_text(&s, find(s.root, NODE_JOIN)->span, "left join v on e");
    expect_text(&s, find(s.root, NODE_GROUP_BY)->span, "group by g with rollup");
    expect_text(&s, (Span){s.span.end, s.extent.end}, " ;");
    cr_expect(s.has_semicolon && s.holds_query && s.span.start == 1);
    cr_expect_null(find(s.root, NODE_SELECT)->model);
}

Test(syntax_api, marks_are_in_order) {
    static const struct {
        MarkKind kind;
        const char *text;
    } EXPECTED[] = {
        {MARK_LINE_COMMENT, "-- a"},     {MARK_HOLE, "${b}"},
        {MARK_BLOCK_COMMENT, "/*+c*/"},  {MARK_MULTILINE, "'${d}\n'"},
        {MARK_CONTROL, "{% if e %}"},    {MARK_CONTROL, "{% else %}${f}{% endif %}"},
        {MARK_BLOCK_COMMENT, "{# g #}"},
    };
    Statement s = first_statement(HIVE, "-- a\r\nselect /*+ hint */ x${b} /*+c*/, '${d}\n' "
                                        "{% if e %}{% else %}${f}{% endif %}{# g #}; -- h");
    cr_assert_eq(s.marks.count, COUNT_OF(EXPECTED));
    for (size_t i = 0; i < s.marks.count; i++) {
        cr_expect_eq(s.marks.items[i].kind, EXPECTED[i].kind);
        expect_text(&s, s.marks.items[i].span, EXPECTED[i].text);
    }
}

Test(syntax_api, the_end_is_a_statement_only_with_comments) {
    cr_expect_str_eq(describe(&arena, HIVE, STR("use d; -- c")), "(use d); opaque");
    cr_expect_str_eq(describe(&arena, HIVE, STR("use d;\n")), "(use d)");
    cr_expect(strstr(describe(&arena, HIVE, STR("select 1 \0 x; use d")), "error at"));
}

Test(syntax_api, a_definition_that_does_not_parse_still_changes_its_table) {
    Statement s = first_statement(HIVE, "create or replace view d.v (a) as select (");
    cr_assert(s.error && s.side_effect && s.side_effect->flags == FLAG_CHANGES_COLUMNS);
    cr_expect(str_is(s.side_effect->first->name, "d.v") && !s.side_effect->first->next);
    cr_expect_null(first_statement(HIVE, "explain create view v as select (").side_effect);
}

static Str repeat(const char *head, const char *part, size_t count, const char *middle,
                  const char *closer) {
    Buffer sql = {.arena = &arena};
    buffer_add_text(&sql, head);
    for (size_t i = 0; i < count; i++)
        buffer_add_text(&sql, part);
    buffer_add_text(&sql, middle);
    for (size_t i = 0; i < count; i++)
        buffer_add_text(&sql, closer);
    return buffer_str(&sql);
}

Test(syntax_api, long_lists_are_flat) {
    static const char *const LISTS[][3] = {
        {"select ", "a and ", "a"},
        {"select ", "a or ", "a"},
        {"", "select 1 union all ", "select 1"},
        {"select a in (", "1, ", "1)"},
        {"select 1 from t", " join u on a", ""},
        {"select case", " when a then b", " end"},
    };
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        Statement s =
            first_statement(HIVE, repeat(LISTS[i][0], LISTS[i][1], 3000, LISTS[i][2], "").data);
        cr_expect(s.root && s.root->height < 10, "%s", LISTS[i][1]);
    }
}

Test(syntax_api, deep_nesting_is_refused) {
    static const char *const NESTS[][2] = {
        {"(", ")"},  {"not ", ""},      {"1 + ", ""},
        {"f(", ")"}, {"(select ", ")"}, {"case when ", " then 1 end"},
    };
    for (UnskewDialect dialect = HIVE; dialect <= POSTGRES; dialect++) {
        for (size_t i = 0; i < COUNT_OF(NESTS); i++) {
            cr_expect(
                first_statement(dialect, repeat("select ", NESTS[i][0], 150, "1", NESTS[i][1]).data)
                    .root);
            Statement s = first_statement(
                dialect, repeat("select ", NESTS[i][0], 20000, "1", NESTS[i][1]).data);
            cr_expect(s.error && strstr(s.error, "1000 levels"), "%s: %s", NESTS[i][0], s.error);
        }
    }
}

Test(syntax_api, string_values) {
    static const Case STRINGS[] = {
        {HIVE, "select 'it''s'", "its"},
        {SPARK, "select 'it''s' \"!\"", "it's!"},
        {POSTGRES, "select 'it''s\\n'", "it's\\n"},
        {HIVE, "select 'a\\'\\t\\101\\u4e2d\\%\\q\\;'", "a'\tA中\\%q;"},
        {SPARK, "select '\\uD83D\\uDE00' r'\\n'", "😀\\n"},
        {POSTGRES, "select E'\\x41\\7\\f'", "A\a\f"},
        {POSTGRES, "select $a$'$a$", "'"},
    };
    for (const Case *each = STRINGS; each < STRINGS + COUNT_OF(STRINGS); each++) {
        const Node *string = find(first_statement(each->dialect, each->sql).root, NODE_STRING);
        cr_expect_str_eq(syntax_string_value(&arena, each->dialect, string).data, each->part);
    }
}

static uint64_t fingerprint(const char *sql) {
    return syntax_fingerprint(HASH_SEED, HIVE, str_from(sql), (Span){0, (uint32_t)strlen(sql)});
}

Test(syntax_api, fingerprints_follow_the_tokens) {
    cr_expect_eq(fingerprint("count(a)"), fingerprint("COUNT /* c */ (\r\n A )"));
    cr_expect_neq(fingerprint("a b"), fingerprint("ab"));
    cr_expect_eq(fingerprint("a"), str_hash_nocase(HASH_SEED, STR("a ")), "baselines store these");
}

Test(syntax_api, reserved_words) {
    cr_expect(syntax_is_reserved(HIVE, STR("Date")) && syntax_is_reserved(POSTGRES, STR("user")));
    cr_expect(!syntax_is_reserved(POSTGRES, STR("date")) && !syntax_is_reserved(HIVE, STR("sel")));
    cr_expect(syntax_is_reserved(HIVE, STR("application")), "Hive 4 alone refuses it");
    cr_expect(!syntax_is_reserved(HIVE, STR("")) && !syntax_is_reserved(HIVE, STR("all and")));
}

static bool is_accepted(UnskewDialect dialect, const char *sql) {
    Statement statement = first_statement(dialect, sql);
    cr_assert(statement.root);
    return syntax_engine_accepts(&arena, dialect, &statement);
}

Test(syntax_api, postgres_has_the_last_word) {
    cr_expect(is_accepted(POSTGRES, "select\xC2\xA0'\xD6\xD0' {# c #} from (select 1) t"));
    cr_expect(!is_accepted(POSTGRES, "select 1 < 2 < 3"));
    cr_expect(is_accepted(POSTGRES, "select 1 < 2 < ${x}"));
    cr_expect(is_accepted(HIVE, "select 1 < 2 < 3"));
}

static void expect_reserved(UnskewDialect dialect, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        cr_expect(syntax_is_reserved(dialect, str_from(words[i])), "%s", words[i]);
}

/* A word out of order would be missed by the binary search. */
Test(syntax_api, every_listed_word_is_reserved) {
    expect_reserved(HIVE, RESERVED_EVERYWHERE, COUNT_OF(RESERVED_EVERYWHERE));
    expect_reserved(HIVE, RESERVED_IN_HIVE_FAMILY, COUNT_OF(RESERVED_IN_HIVE_FAMILY));
    expect_reserved(POSTGRES, RESERVED_IN_POSTGRES, COUNT_OF(RESERVED_IN_POSTGRES));
}
