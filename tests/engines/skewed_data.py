"""A seeded web log of just over a million rows, with its stats, for any engine.

Skewed, it has 80% of its rows on site 1. One product, the placeholder device and the NULL coupon
each take half of the rows that follow a long run of unique values, as when a sale starts. That run
is what makes Hive give up map-side aggregation.
"""

import json
import random
from collections import Counter
from pathlib import Path

from harness import downloads

FILES = 4
ROWS_PER_FILE = 260_000
ROWS_BEFORE_THE_SALE = 105_000  # Hive judges map-side aggregation after 100,000 rows.
SPARK_ROWS_PER_FILE = 52_000  # It splits a skewed partition no finer than by mapper.
SESSIONS = 500_000
PRODUCT_ROWS = 200_000
SCALE = 100  # The stats overstate bytes, so that no table is small enough to join map-side.
PAGE_TYPES = ("home", "item", "item", "cart", "order")

TABLES = {
    "visits": {
        "id": "bigint",
        "site": "int",
        "channel": "string",
        "session_id": "string",
        "user_id": "bigint",
        "device_id": "string",
        "page_type": "string",
        "product_id": "string",
        "gift_id": "string",
        "amount": "int",
    },
    "products": {"product_id": "string", "category": "int"},
}


def _visit(number, is_hot, is_skewed, chance):
    session = chance.randrange(SESSIONS)
    is_big_site = is_skewed and session % 10 < 8
    product = f"p{chance.randrange(10**8)}" if number % 5 else f"p{number // 5 % PRODUCT_ROWS}"
    return (
        number,
        1 if is_big_site else 2 + session // 10 % (20 if is_skewed else 2000),
        "web" if session % 7 == 0 else "app",
        None if session % 1000 == 0 else f"{session * 0x9E3779B97F4A7C15 >> 13 & (2**48 - 1):012x}",
        session * 7919 % 300_007,
        "unknown" if is_hot() else f"d{chance.randrange(10**8)}",
        chance.choice(PAGE_TYPES),
        "p_hot" if is_hot() else product,
        None if is_hot() else f"p{chance.randrange(2 * PRODUCT_ROWS)}",
        chance.randrange(100_000),
    )


def _visit_files(is_skewed):
    chance = random.Random(1)

    def in_sale():
        return chance.random() < 0.5

    for first in range(0, FILES * ROWS_PER_FILE, ROWS_PER_FILE):
        sale = first + (ROWS_BEFORE_THE_SALE if is_skewed else ROWS_PER_FILE)
        yield [
            _visit(number, in_sale if number >= sale else bool, is_skewed, chance)
            for number in range(first, first + ROWS_PER_FILE)
        ]


def _column_stats(kind, values):
    counts = Counter(values)
    nulls = counts.pop(None, 0)
    top = [{"value": str(value), "rows": rows} for value, rows in counts.most_common(3)]
    return {"type": kind, "distinct": len(counts), "nulls": nulls, "top": top}


def _write_table(folder, columns, files):
    """Writes tab-separated files, and returns the table's stats."""
    folder.mkdir(parents=True)
    rows, size = [], 0
    for index, part in enumerate(files):
        lines = ("\t".join(r"\N" if v is None else str(v) for v in row) + "\n" for row in part)
        size += (folder / f"part-{index}").write_text("".join(lines))
        rows += part
    stats = map(_column_stats, columns.values(), zip(*rows, strict=True))
    return {
        "rows": len(rows),
        "bytes": size * SCALE,
        "columns": dict(zip(columns, stats, strict=True)),
    }


def generate(is_skewed=True):
    """The folder that holds stats.json and a folder of files for each table."""

    def write(folder):
        products = [("p_hot", 0), *((f"p{n}", n % 500) for n in range(PRODUCT_ROWS))]
        files = {"visits": _visit_files(is_skewed), "products": [products]}
        tables = {name: _write_table(folder / name, TABLES[name], files[name]) for name in TABLES}
        (folder / "stats.json").write_text(json.dumps({"version": 1, "tables": tables}, indent=1))

    name = "skewed-data" if is_skewed else "even-data"
    return downloads.cached(name, Path(__file__).read_text(), write)


def load(engine, folder):
    """Replaces the engine's tables with those of a generated folder."""
    for name, columns in TABLES.items():
        declared = ", ".join(f"{column} {kind}" for column, kind in columns.items())
        engine.query(f"DROP TABLE IF EXISTS {name}")
        if engine.dialect == "hive":
            engine.query(
                f"CREATE EXTERNAL TABLE {name} ({declared}) ROW FORMAT DELIMITED "
                f"FIELDS TERMINATED BY '\\t' LOCATION '{(folder / name).as_uri()}'"
            )
        elif engine.dialect == "spark":
            engine.query(
                f"CREATE TEMPORARY VIEW text ({declared}) USING csv "
                f"OPTIONS (path '{folder / name}', sep '\\t', nullValue '\\\\N');"
                f"SET spark.sql.files.maxRecordsPerFile={SPARK_ROWS_PER_FILE};"
                f"CREATE TABLE {name} USING parquet AS SELECT * FROM text"
            )
        else:
            engine.query(f"CREATE TABLE {name} ({declared.replace(' string', ' text')})")
            engine.copy(name, sorted((folder / name).iterdir()))
            engine.query(f"VACUUM ANALYZE {name}")
