/* Which source a bare name belongs to, with few sources and with so many that they are indexed. */
#include "base/buffer.h"
#include "model/model.h"

#include <criterion/criterion.h>

/* The name of the source of the first select item, or "?". `@` stands for `count` more joins. */
static void expect_owner(const char *sql, const char *join, int count, const char *expected) {
    Arena arena = {0};
    Buffer text = {.arena = &arena};
    Str before, after;
    cr_assert(str_cut(str_from(sql), '@', &before, &after));
    buffer_add(&text, before);
    for (int i = 0; i < count; i++)
        buffer_format(&text, " JOIN (%s) more%d ", join, i);
    buffer_add(&text, after);

    Parser parser = {.text = buffer_str(&text), .dialect = UNSKEW_HIVE};
    Statement statement;
    cr_assert(parser_next(&parser, &arena, &statement) && statement.root, "%s", sql);
    Script script = {.options = &(UnskewOptions){0}, .dialect = UNSKEW_HIVE};
    const Block *block = model_build(&arena, &script, &statement)->blocks.items[0];
    const Source *owner = block_resolve(block, block->items->first->first).source;
    cr_expect(str_is(owner ? owner->name : STR("?"), expected), "%s with %d more", sql, count);
    arena_free(&arena);
}

Test(scope, the_number_of_sources_does_not_change_the_owner) {
    const char *closed = "SELECT other FROM t", *open = "SELECT * FROM t";
    for (int count = 4; count <= 100; count *= 5) {
        expect_owner("SELECT x FROM (SELECT y FROM t) a @ JOIN (SELECT X FROM t) b", closed, count,
                     "b");
        expect_owner("SELECT x FROM a @ JOIN (SELECT x FROM t) b", open, count, "b");
        expect_owner("SELECT x FROM (SELECT y FROM t) a @ JOIN b", closed, count, "b");
        expect_owner("SELECT x FROM a @ JOIN b", closed, count, "?");
        expect_owner("SELECT other FROM a @", closed, count, "?");
        expect_owner("SELECT x FROM a @ JOIN (SELECT * FROM (SELECT x FROM t) i) b", open, count,
                     "b");
        expect_owner("SELECT x FROM a @ LEFT SEMI JOIN (SELECT x FROM t) b", closed, count, "a");
        expect_owner("SELECT x FROM a @ LATERAL VIEW explode(xs) b AS x", open, count, "b");
    }
}
