"""The skewed queries whose balance is tested and benchmarked, on the tables of skewed_data."""

from typing import NamedTuple

from product import rewrite

REDUCERS = 37
SKEWINDATA = "SET hive.groupby.skewindata=true;"
SKEWJOIN = "SET hive.optimize.skewjoin=true;"

# A scale model of a cluster: a mapper for each file, no table small enough to join map-side, and
# room for 50,000 groups instead of a million in Hive 4's vectorised map-side aggregation.
_HIVE_AT_SCALE = """
SET hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SET mapreduce.input.fileinputformat.split.minsize=100000000;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=20000000;
SET mapreduce.task.io.sort.mb=64;
SET tez.runtime.io.sort.mb=64;
SET hive.auto.convert.join=false;
SET hive.vectorized.groupby.maxentries=50000;
SET mapreduce.job.reduces={reducers};
"""
# The same for Spark, whose adaptive execution would merge partitions this small into one or two.
_SPARK_AT_SCALE = """
SET spark.sql.files.openCostInBytes=134217728;
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.adaptive.coalescePartitions.enabled=false;
SET spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes=500k;
SET spark.sql.adaptive.advisoryPartitionSizeInBytes=250k;
SET spark.sql.shuffle.partitions={reducers};
"""


class Shape(NamedTuple):
    name: str
    sql: str
    rule: str
    hive_setting: str | None  # the best that Hive offers without a rewrite
    textbook: str  # the hand rewrite that tuning guides give


def at_scale(dialect, reducers=REDUCERS):
    """The SET lines to put before a shape."""
    settings = {"hive": _HIVE_AT_SCALE, "spark": _SPARK_AT_SCALE}.get(dialect, "")
    return settings.format(reducers=reducers)


def stats_options(dialect, data):
    return ["--dialect", dialect, "--stats", data / "stats.json"]


def rewritten(shape, dialect, data, reducers=REDUCERS):
    """The shape as a user with stats would get it, after the SET lines of at_scale()."""
    return rewrite(at_scale(dialect, reducers) + shape.sql, *stats_options(dialect, data))


def _conditional_distincts(name, conditions):
    counts = ", ".join(
        f"count(DISTINCT CASE WHEN {condition} THEN session_id END) AS n{index}"
        for index, condition in enumerate(conditions)
    )
    flags = ", ".join(
        f"max(CASE WHEN {condition} THEN 1 ELSE 0 END) AS f{index}"
        for index, condition in enumerate(conditions)
    )
    sums = ", ".join(f"sum(f{index}) AS n{index}" for index in range(len(conditions)))
    return Shape(
        name,
        f"SELECT site, count(DISTINCT session_id) AS n, {counts} FROM visits GROUP BY site",
        "count-distinct",
        SKEWINDATA,
        f"SELECT site, count(*) AS n, {sums} FROM (SELECT site, session_id, {flags} FROM visits "
        "WHERE session_id IS NOT NULL GROUP BY site, session_id) t GROUP BY site",
    )


def _one_distinct(name, column):
    return Shape(
        name,
        f"SELECT site, count(DISTINCT {column}) AS n FROM visits GROUP BY site",
        "count-distinct",
        SKEWINDATA,
        f"SELECT site, count({column}) AS n "
        f"FROM (SELECT site, {column} FROM visits GROUP BY site, {column}) t GROUP BY site",
    )


_JOIN_TOTALS = "SELECT count(*) AS n, count(p.category) AS matched, sum(v.id * p.category) AS total"

FOUR_DISTINCTS = _conditional_distincts(
    "four distincts", [f"page_type = '{page}'" for page in ("order", "item", "cart")]
)
SIXTEEN_DISTINCTS = _conditional_distincts(
    "sixteen distincts", [f"amount % 15 = {remainder}" for remainder in range(15)]
)
ONE_DISTINCT = _one_distinct("one distinct", "session_id")
FEW_VALUES = _one_distinct("one distinct, ten rows a value", "amount")
PLACEHOLDER = _one_distinct("placeholder key", "device_id")
HOT_GROUP = Shape(
    "hot group key",
    "SELECT product_id, count(*) AS n FROM visits GROUP BY product_id",
    "hot-group-key",
    SKEWINDATA,
    "SELECT product_id, sum(n) AS n FROM (SELECT product_id, count(*) AS n FROM "
    "(SELECT product_id, floor(rand() * 100) AS salt FROM visits) v GROUP BY product_id, salt) t "
    "GROUP BY product_id",
)
TWO_KEYS = Shape(
    "two keys",
    "SELECT site, count(DISTINCT session_id) AS sessions, count(DISTINCT user_id) AS users "
    "FROM visits GROUP BY site",
    "count-distinct",
    SKEWINDATA,
    "SELECT site, count(session_id) AS sessions, count(user_id) AS users FROM ("
    "SELECT site, session_id, cast(NULL AS bigint) AS user_id FROM visits "
    "GROUP BY site, session_id "
    "UNION ALL SELECT site, NULL AS session_id, user_id FROM visits GROUP BY site, user_id"
    ") t GROUP BY site",
)
ROLLUP = Shape(
    "rollup",
    "SELECT site, count(DISTINCT session_id) AS n FROM visits GROUP BY ROLLUP (site)",
    "count-distinct",
    SKEWINDATA,
    f"{ONE_DISTINCT.textbook} UNION ALL SELECT NULL AS site, count(session_id) AS n "
    "FROM (SELECT session_id FROM visits GROUP BY session_id) t",
)
HOT_JOIN = Shape(
    "hot LEFT JOIN",
    f"{_JOIN_TOTALS} FROM visits v LEFT JOIN products p ON v.product_id = p.product_id",
    "hot-join-key",
    SKEWJOIN,
    f"{_JOIN_TOTALS} FROM (SELECT id, product_id, cast(rand() * 10 AS int) AS salt FROM visits) v "
    "LEFT JOIN (SELECT product_id, category, salt FROM products "
    "LATERAL VIEW explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) s AS salt) p "
    "ON v.product_id = p.product_id AND v.salt = p.salt",
)
NULL_JOIN = Shape(
    "NULL-heavy LEFT JOIN",
    f"{_JOIN_TOTALS} FROM visits v LEFT JOIN products p ON v.gift_id = p.product_id",
    "null-join-key",
    SKEWJOIN,
    f"{_JOIN_TOTALS} FROM (SELECT id, coalesce(gift_id, concat('null', rand())) AS gift_id "
    "FROM visits) v LEFT JOIN products p ON v.gift_id = p.product_id",
)
TOP_N = Shape(
    "top-N",
    "SELECT site, id, place FROM (SELECT site, id, row_number() OVER "
    "(PARTITION BY site ORDER BY amount DESC, id) AS place FROM visits) t WHERE place <= 3",
    "top-n-window",
    None,
    "SELECT site, id, place FROM (SELECT site, id, row_number() OVER "
    "(PARTITION BY site ORDER BY amount DESC, id) AS place FROM (SELECT site, id, amount, "
    "row_number() OVER (PARTITION BY site, id % 100 ORDER BY amount DESC, id) AS early "
    "FROM visits) s WHERE early <= 3) t WHERE place <= 3",
)

# Forms whose balance is tested, and that have no textbook rewrite to compare with.
_TWO_COUNTS = "count(DISTINCT session_id) AS sessions, count(DISTINCT user_id) AS users"
_FRESH_TABLES = """
DROP TABLE IF EXISTS by_site; CREATE TABLE by_site (site int, n bigint);
DROP TABLE IF EXISTS by_channel; CREATE TABLE by_channel (channel string, n bigint);
DROP TABLE IF EXISTS split; CREATE TABLE split (id bigint) PARTITIONED BY (site int);
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.stats.column.autogather=false;
"""
OTHER_FORMS = {
    "an aggregate on tag 0": "SELECT site, count(DISTINCT session_id) AS n, "
    "percentile(amount % 100, 0.5) AS median FROM visits GROUP BY site",
    "rows copied with inline()": f"SELECT site, {_TWO_COUNTS} FROM visits GROUP BY site ORDER BY 1",
    "multi-insert": _FRESH_TABLES
    + """FROM visits
INSERT OVERWRITE TABLE by_site SELECT site, count(DISTINCT session_id) GROUP BY site
INSERT OVERWRITE TABLE by_channel SELECT channel, count(DISTINCT user_id) GROUP BY channel;
SELECT * FROM by_site; SELECT * FROM by_channel""",
    "hot partition": _FRESH_TABLES
    + """
INSERT OVERWRITE TABLE split PARTITION (site) SELECT id, site FROM visits DISTRIBUTE BY site;
SELECT site, count(*) AS n, sum(id) AS total FROM split GROUP BY site""",
}

AGGREGATES = [
    FOUR_DISTINCTS,
    SIXTEEN_DISTINCTS,
    ONE_DISTINCT,
    FEW_VALUES,
    TWO_KEYS,
    ROLLUP,
    PLACEHOLDER,
    HOT_GROUP,
]
SHAPES = [*AGGREGATES, HOT_JOIN, NULL_JOIN, TOP_N]
