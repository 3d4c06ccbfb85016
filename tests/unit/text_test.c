#include "base/buffer.h"
#include "base/lines.h"
#include "base/map.h"

#include <criterion/criterion.h>

Test(text, integers_stop_at_64_bits) {
    int64_t value = 0;
    cr_assert(str_to_int(STR("-9223372036854775808"), &value));
    cr_assert_eq(value, INT64_MIN);
    cr_assert_not(str_to_int(STR("9223372036854775808"), &value));
    cr_assert_not(str_to_int(STR("-"), &value));
    cr_assert_not(str_to_int(STR("1.0"), &value));
}

Test(text, columns_count_characters_after_the_bom) {
    Str text = STR("\xEF\xBB\xBF\xE4\xB8\xAD\xFFx");
    UnskewPosition at = position_advance(text, position_first(text), 7);
    cr_assert_eq(at.line, 1);
    cr_assert_eq(at.column, 3);
}

Test(text, each_kind_of_line_end_counts_once) {
    Str text = STR("a\r\nb\rc\nd");
    UnskewPosition at = position_advance(text, position_first(text), 7);
    cr_assert_eq(at.line, 4);
    cr_assert_eq(at.column, 1);
    cr_assert(str_equal(str_slice(text, lines_span(text, 2, 3)), STR("b\rc\n")));
    cr_assert(str_equal(first_line_end(text, (Span){0, 2}), STR("\r\n")));
    cr_assert(str_equal(first_line_end(text, (Span){3, 8}), STR("\r")));
}

Test(text, a_map_finds_names_in_any_case_after_growing) {
    Arena arena = {0};
    Map map = {0};
    int values[100];
    for (int i = 0; i < 100; i++)
        map_put(&arena, &map, str_format(&arena, "name%d", i), &values[i]);
    for (int i = 0; i < 100; i++)
        cr_assert_eq(map_get(&map, str_format(&arena, "NAME%d", i)), &values[i]);
    cr_assert_null(map_get(&map, STR("name100")));
    arena_free(&arena);
}

Test(text, lines_are_counted_alike_in_long_and_short_steps) {
    static const char *const ENDS[] = {"\n", "\r\n", "\r", "\n\n\r"};
    Buffer text = {0};
    for (int i = 0; i < 400; i++)
        buffer_format(&text, "%*s%s", i % 50 ? i % 7 : 300, "\xC3\xA9", ENDS[i % 4]);
    Str all = buffer_str(&text);
    UnskewPosition near = position_first(all);
    for (uint32_t at = 0; at < all.size; at = line_end(all, at + 1)) {
        near = position_advance(all, near, at);
        UnskewPosition far = position_advance(all, position_first(all), at);
        cr_assert(far.line == near.line && far.column == near.column, "at %u", at);
    }
    cr_assert_eq(position_advance(all, position_first(all), (uint32_t)all.size).line, 601);
    buffer_free(&text);
}

Test(text, numbered_names_spread_over_the_slots_of_a_map) {
    enum { SLOTS = 1024 };
    static const char *const STEMS[] = {"k", "key_", "column_", "a_much_longer_name_"};
    for (size_t stem = 0; stem < COUNT_OF(STEMS); stem++) {
        Arena arena = {0};
        int in_slot[SLOTS] = {0};
        for (int i = 0; i < SLOTS; i++) {
            Str name = str_format(&arena, "%s%d", STEMS[stem], i);
            cr_assert_lt(in_slot[str_quick_hash_nocase(HASH_SEED, name) % SLOTS]++, 10, "%s",
                         name.data);
        }
        arena_free(&arena);
    }
}
