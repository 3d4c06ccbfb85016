"""Which engines the tests run on, and how a script is compared with its rewrite there.

FULL=1 adds engines and settings; ENGINES=hive4,spark keeps only those.
"""

import functools
import os
from typing import NamedTuple

import pytest
from harness import ENGINES, dialect_of, script_difference
from product import ROOT

FULL = os.environ.get("FULL") == "1"
TRAPS = ROOT / "tests/traps"
_DEFAULT = ",".join(ENGINES) if FULL else "hive4,hive2,spark,postgres"
CHOSEN = os.environ.get("ENGINES", _DEFAULT).split(",")
_ALLOWED = CHOSEN if "ENGINES" in os.environ else list(ENGINES)

ANSI_OFF = "SET spark.sql.ansi.enabled=false;\n"
ANSI_ON = "SET spark.sql.ansi.enabled=true;\n"
CBO_OFF = "SET hive.cbo.enable=false;\n"
# Left alone, Hive would give tiny tables one reducer and join them map-side.
SHUFFLE = "SET mapreduce.job.reduces=2;\nSET hive.auto.convert.join=false;\n"
_ONE_REDUCER = "SET mapreduce.job.reduces=1;\n"


class Target(NamedTuple):
    """The parameter of the `engine` fixture. A large one is for millions of rows, and is empty."""

    name: str
    is_large: bool = False


def targets(*dialects, is_large=False):
    """The chosen engines that speak one of these dialects, and any that has one of these names."""
    return [
        Target(name, is_large)
        for name in _ALLOWED
        if name in dialects or (name in CHOSEN and dialect_of(name) in dialects)
    ]


def on(*dialects, is_large=False):
    """The same as parameters for pytest."""
    return [pytest.param(each, id=each.name) for each in targets(*dialects, is_large=is_large)]


def setup_file(dialect):
    return TRAPS / ("setup_postgres.sql" if dialect == "postgres" else "setup.sql")


def modes(engine):
    """The SET lines to run a small script under, one string for each run."""
    if engine.dialect == "hive":
        return [SHUFFLE, CBO_OFF + SHUFFLE, ""] if FULL else [SHUFFLE]
    if engine.dialect == "spark":
        return [ANSI_ON, ANSI_OFF] if FULL else [ANSI_ON]
    return [""]


@functools.cache
def run_once(engine, script):
    """Many options give the same rewrite, and all share one original."""
    return engine.run(script)


def assert_same_results(engine, original, rewritten, settings, compare=script_difference):
    expected = run_once(engine, settings + original)
    if engine.name == "hive3" and "JOIN" in original.upper():
        # With two reducers it loses rows in some joins by itself, which leaves nothing to match.
        alone = run_once(engine, settings + _ONE_REDUCER + original)
        if compare(alone, expected):
            expected, settings = alone, settings + _ONE_REDUCER
    problem = compare(expected, run_once(engine, settings + rewritten))
    assert problem is None, f"{problem}\n\n{settings}{rewritten}"
