"""Bugs to plant in the rewriter. Each replaces the one place in a file that has `right`."""

from typing import NamedTuple


class Bug(NamedTuple):
    name: str
    engine: str
    path: str
    right: str
    wrong: str


_AGGREGATES = "src/rewrite/two_level_aggregates.c"
_OUTER = "src/rewrite/two_level_outer.c"

BUGS = [
    Bug("null-for-no-rows", "postgres", _AGGREGATES, '"coalesce($total, 0)"', '"$total"'),
    Bug(
        "null-key-counted",
        "postgres",
        _AGGREGATES,
        '"$x IS DISTINCT FROM NULL"',
        '"($x IS NULL OR TRUE)"',
    ),
    Bug("or-loses-brackets", "postgres", _AGGREGATES, "node->kind != NODE_OR && ", ""),
    Bug("sum-changes-type", "postgres", _AGGREGATES, '"CAST($total AS BIGINT)"', '"$total"'),
    Bug(
        "average-of-groups",
        "postgres",
        _AGGREGATES,
        '"sum($sum) / sum($count)"',
        '"avg($sum / nullif($count, 0))"',
    ),
    Bug(
        "counted-on-every-tag",
        "postgres",
        _AGGREGATES,
        "plan->is_tagged && split != SPLIT_ITSELF ? first_tag(plan) : ANY_TAG",
        "ANY_TAG",
    ),
    Bug(
        "guard-dropped",
        "postgres",
        "src/model/distinct.c",
        "&& expression_cannot_fail(block, result);",
        ";",
    ),
    Bug(
        "else-zero-ignored",
        "postgres",
        "src/model/distinct.c",
        "if (node->kind == NODE_NULL)",
        "if (node->kind == NODE_NULL || node->kind == NODE_NUMBER)",
    ),
    Bug(
        "subtotal-meets-null",
        "postgres",
        "src/rewrite/two_level_keys.c",
        '"grouping($keys)"',
        '"0 * grouping($keys)"',
    ),
    Bug("total-row-lost", "postgres", _OUTER, '"$set_id >= 0 OR count(*) = 0"', '"$set_id >= 0"'),
    Bug("column-renamed", "postgres", _OUTER, "if (name.text.size)", "if (!name.text.data)"),
    Bug(
        "name-captured",
        "postgres",
        "src/rewrite/names.c",
        "while (writer_name_is_taken(writer, name) || ",
        "while (",
    ),
    Bug(
        "copy-missing",
        "spark",
        "src/rewrite/join_salt.c",
        "explode(sequence(0, $last))",
        "explode(sequence(0, greatest($last - 1, 0)))",
    ),
    Bug(
        "hot-rows-lost-with-null",
        "spark",
        "src/rewrite/join_split.c",
        '"NOT coalesce($test, FALSE)"',
        '"NOT ($test)"',
    ),
    Bug(
        "rank-off-by-one",
        "spark",
        "src/rewrite/two_stage.c",
        '"$rank <= $bound"',
        '"$rank < $bound"',
    ),
]
