"""Measures each skewed shape on real engines, and writes the tables and chart of docs/engines.md.

Usage: engines.py FOLDER [PAGE]. Measurements are kept in FOLDER under the text of their script,
so a second run repeats only what changed. ENGINES=hive4,spark measures only those.
"""

import hashlib
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import shapes
import skewed_data
from engines_report import Row, write_report
from harness import dialect_of, open_engine
from product import check

ENGINES = ["hive4", "hive2", "spark", "postgres"]
# CPU time is steady enough for one run. PostgreSQL has only wall time, so its best run counts.
REPEATS = {"hive": 1, "spark": 1, "postgres": 3}


class Trial(NamedTuple):
    shape: shapes.Shape
    is_skewed: bool
    reducers: int
    form: str
    script: str


def forms(shape, dialect, data, reducers):
    """The script for each way to run a shape."""
    settings = shapes.at_scale(dialect, reducers)
    scripts = {"original": settings + shape.sql}
    if dialect == "hive" and shape.hive_setting:
        scripts["setting"] = settings + shape.hive_setting + shape.sql
    if dialect != "postgres" or shape.rule == "count-distinct":
        scripts["textbook"] = settings + shape.textbook
    scripts["unskew"] = shapes.rewritten(shape, dialect, data, reducers)
    return scripts


def trials(name):
    """On even data the rewrite still comes from the skewed stats, as if they were stale."""
    dialect, data = dialect_of(name), skewed_data.generate()
    for shape in shapes.SHAPES:
        if dialect == "postgres" and shape.rule != "count-distinct":
            continue
        if dialect != "postgres" and shape is shapes.FEW_VALUES:
            continue
        if dialect == "hive" and shape is shapes.SIXTEEN_DISTINCTS:
            continue  # The original shuffles 16 million records, and shows nothing new.
        for form, script in forms(shape, dialect, data, shapes.REDUCERS).items():
            yield Trial(shape, True, shapes.REDUCERS, form, script)
            if form in ("original", "unskew"):
                yield Trial(shape, False, shapes.REDUCERS, form, script)
        if dialect == "hive" and shape in (shapes.FOUR_DISTINCTS, shapes.HOT_GROUP):
            for reducers in (31, 32):
                yield Trial(
                    shape, True, reducers, "unskew", forms(shape, dialect, data, reducers)["unskew"]
                )


def measure(engine, script):
    runs = [engine.run(script) for _ in range(REPEATS[engine.dialect])]
    if errors := [result.error for result in runs[0] if result.error]:
        return {"error": errors[0]}
    queries = [result for run in runs for result in run if result.names]
    best = min(queries, key=lambda result: result.cpu_seconds or result.seconds)
    content = repr((best.names, best.types, sorted(map(repr, best.rows))))
    return {
        "stages": [(max(stage), sum(stage)) for stage in best.stages],
        "seconds": best.seconds,
        "cpu_seconds": best.cpu_seconds,
        "digest": hashlib.sha256(content.encode()).hexdigest(),
    }


class Measurements:
    """One engine's measurements, on disk."""

    def __init__(self, folder, name):
        self.name = name
        self._path = folder / f"{name}.json"
        self._known = json.loads(self._path.read_text()) if self._path.exists() else {}

    @staticmethod
    def _key(trial):
        return f"{skewed_data.generate(trial.is_skewed).name}\n{trial.script}"

    def get(self, trial):
        return self._known.get(self._key(trial))

    def complete(self, wanted):
        missing = [trial for trial in wanted if not self.get(trial)]
        if not missing:
            return
        with open_engine(self.name, full_jit=True) as engine:
            for is_skewed in sorted({trial.is_skewed for trial in missing}, reverse=True):
                skewed_data.load(engine, skewed_data.generate(is_skewed))
                engine.query(shapes.at_scale(engine.dialect) + shapes.ROLLUP.sql)  # warms the JIT
                for trial in missing:
                    if trial.is_skewed == is_skewed and not self.get(trial):
                        self._add(engine, trial)

    def _add(self, engine, trial):
        print(self.name, trial.shape.name, trial.form, trial.reducers, file=sys.stderr)
        self._known[self._key(trial)] = measure(engine, trial.script)
        self._path.write_text(json.dumps(self._known, indent=1))


def prediction(trial, dialect):
    """The busiest task that `check` expects from the stats, before or after its fix."""
    if trial.form not in ("original", "unskew") or not trial.is_skewed:
        return None
    original = shapes.at_scale(dialect, trial.reducers) + trial.shape.sql
    report = check(original, *shapes.stats_options(dialect, skewed_data.generate()))
    key = "busiest_before" if trial.form == "original" else "busiest_after"
    evidence = (finding.get("evidence") or {} for finding in report["findings"])
    return max((each[key] for each in evidence if each.get(key)), default=None)


def main(folder, page=None):
    folder.mkdir(parents=True, exist_ok=True)
    chosen = os.environ.get("ENGINES", ",".join(ENGINES)).split(",")
    rows = []
    for name in ENGINES:
        measurements = Measurements(folder, name)
        wanted = list(trials(name))
        if name in chosen:
            measurements.complete(wanted)
        rows += [
            Row(name, trial, measurements.get(trial), prediction(trial, dialect_of(name)))
            for trial in wanted
            if measurements.get(trial)
        ]
    write_report(rows, folder, page)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
