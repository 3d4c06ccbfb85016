"""Each kind of rewrite, over each kind of input, in each kind of surrounding statement.

Hive plans a whole statement at once, so a form that is right alone can be wrong under a UNION.
FULL=1 runs every combination; otherwise a sample runs that has each pair of form and surrounding.
"""

import itertools

import pytest
from engine_matrix import FULL, SHUFFLE, assert_same_results, on, setup_file
from product import rewrite

_COLUMNS = "id, g, h, u, x"
INPUTS = {
    "table": "ev",
    "join": "(SELECT id, v.g, h, u, w AS x FROM ev v JOIN dim k ON v.g = k.g)",
    "groups": f"(SELECT {_COLUMNS} FROM ev GROUP BY {_COLUMNS})",
    "union": f"(SELECT {_COLUMNS} FROM ev UNION ALL SELECT {_COLUMNS} FROM ev WHERE h = 1)",
    "window": "(SELECT id, g, h, u, rank() OVER (PARTITION BY h ORDER BY id) AS x FROM ev)",
    "lateral view": "(SELECT id, g, h, u, n AS x FROM ev LATERAL VIEW explode(array(1, h)) v AS n)",
}

# Each gives two bigints, a and b.
FORMS = {
    "one key": "SELECT count(DISTINCT u) AS a, count(DISTINCT IF(x > 1, u, NULL)) AS b "
    "FROM {input} e GROUP BY g",
    "two keys": "SELECT count(DISTINCT u) AS a, count(DISTINCT x) AS b FROM {input} e GROUP BY g",
    "rollup": "SELECT count(DISTINCT u) AS a, count(DISTINCT x) + count(*) AS b "
    "FROM {input} e GROUP BY g, h WITH ROLLUP",
    "hot group": "SELECT count(*) AS a, count(u) AS b FROM {input} e GROUP BY g",
    "hot join": "SELECT e.id + 0L AS a, d.w + 0L AS b FROM {input} e LEFT JOIN dim d ON e.g = d.g",
    "copied input": "SELECT e.id + 0L AS a, d.x + 0L AS b "
    "FROM ev e LEFT JOIN {input} d ON e.g = d.g",
    "top-N": "SELECT id + 0L AS a, place + 0L AS b FROM (SELECT id, "
    "row_number() OVER (PARTITION BY g ORDER BY id) AS place FROM {input} e) r WHERE place <= 2",
    "total": "SELECT id + 0L AS a, count(x) OVER () AS b FROM {input} e",
}

_COUNTS = "SELECT count(*) AS a, count(u) AS b FROM ev"
_ROWS = "SELECT id + 0L AS a, b FROM ev"
_TABLES = "".join(
    f"DROP TABLE IF EXISTS {name}; CREATE TABLE {name} (a bigint, b bigint);\n"
    for name in ("out_1", "out_2")
)
SURROUNDINGS = {
    "alone": "{query}",
    "first in a union": f"{{query}} UNION ALL {_ROWS}",
    "last in a union": f"{_COUNTS} UNION ALL {{query}}",
    "summed union": f"SELECT a, sum(b) AS b FROM ({_COUNTS} UNION ALL {{query}}) t GROUP BY a",
    "joined": "SELECT t.a, t.b, o.u FROM ({query}) t LEFT JOIN ev o ON t.a = o.id",
    "filter": "SELECT id FROM ev o WHERE o.id IN (SELECT t.a FROM ({query}) t)",
    "CTE twice": "WITH t AS ({query}) SELECT a, b FROM t UNION ALL SELECT b, a FROM t WHERE a > 1",
    "multi-insert": f"{_TABLES}FROM ({{query}}) t INSERT OVERWRITE TABLE out_1 SELECT a, b "
    "INSERT OVERWRITE TABLE out_2 SELECT a, max(b) GROUP BY a;\n"
    "SELECT * FROM out_1; SELECT * FROM out_2",
    "view": "DROP VIEW IF EXISTS t; CREATE VIEW t AS {query};\n"
    f"{_COUNTS} UNION ALL SELECT a, b FROM t",
}

JOINS = {"shuffled": SHUFFLE, "map-side": ""}


def combinations():
    for (f, form), (s, surrounding) in itertools.product(enumerate(FORMS), enumerate(SURROUNDINGS)):
        for (i, source), (j, joins) in itertools.product(enumerate(INPUTS), enumerate(JOINS)):
            if FULL or (i == (f + s) % len(INPUTS) and j == s % len(JOINS)):
                yield form, source, surrounding, joins


@pytest.mark.parametrize("engine", on("hive"), indirect=True)
@pytest.mark.parametrize(("form", "source", "surrounding", "joins"), list(combinations()))
def test_same_results(engine, form, source, surrounding, joins):
    query = FORMS[form].format(input=INPUTS[source])
    original = SURROUNDINGS[surrounding].format(query=query)
    forced = ["--assume-skew", "--salt-buckets", 3, "--schema", setup_file("hive")]
    rewrites = {rewrite(original, *options) for options in (["--hot", "ev.g=hot"], forced)}
    # A refusal is a right answer too, but not for a form that stands alone over a table.
    assert rewrites != {original} or (source, surrounding) != ("table", "alone")
    for rewritten in sorted(rewrites - {original}):
        assert_same_results(engine, original, rewritten, JOINS[joins])
