"""Rewrites a case, runs both scripts, and judges the results."""

import hashlib
import json
import re
import shlex
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine_matrix import CBO_OFF
from harness import Result, script_difference
from product import UNSKEW

from .cases import Case, make_case
from .tables import REWRITER_NAMES, database

SAME = "same"
NOT_REWRITTEN = "not rewritten"
INVALID = "the original is refused"
UNSTABLE = "the engine contradicts itself"
CLASH = "refused for a name that only --schema would show"
SIGNED_ZERO = "the same but for -0.0, on which the engine contradicts itself"
FAILED = "FAILED"

# Other ways to run an original, none of which should change its result.
_OTHER_PLANS = {
    "hive": [
        "SET hive.vectorized.execution.enabled=false;\n",
        "SET hive.cbo.enable=false;\nSET hive.vectorized.execution.enabled=false;\n",
        "SET hive.cbo.enable=true;\nSET hive.vectorized.execution.enabled=false;\n",
        "SET hive.optimize.reducededuplication=false;\nSET mapreduce.job.reduces=1;\n",
        "SET hive.auto.convert.join=true;\n",
        "SET hive.optimize.ppd=false;\nSET hive.optimize.constant.propagation=false;\n",
    ],
    "spark": ["SET spark.sql.codegen.factoryMode=CODEGEN_ONLY;\n"],
}


class Verdict(NamedTuple):
    case: Case
    outcome: str
    rewritten: str = ""
    problem: str = ""

    def __str__(self):
        case = self.case
        return (
            f"-- {case.engine}, seed {case.seed}: {self.outcome}\n-- {self.problem}\n"
            f"-- unskew rewrite {shlex.join(case.options)}\n{case.database.use}{case.settings}"
            f"{case.sql}-- became\n{self.rewritten}"
        )


class RewriterError(Exception):
    pass


def run_rewriter(case, *arguments, sql=None, program=UNSKEW):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in case.files.items():
            Path(folder, name).write_text(text)
        done = subprocess.run(
            [program, *arguments, *case.options],
            input=(sql or case.sql).encode(),
            capture_output=True,
            cwd=folder,
            timeout=300,
        )
    if done.returncode not in (0, arguments[0] == "check"):
        raise RewriterError(f"status {done.returncode}: {done.stderr.decode()}")
    return done.stdout.decode()


def _without_padding(result):
    """PostgreSQL holds 1.0 and 1.00 to be equal, and either may stand for both."""
    if "numeric" not in result.types:
        return result
    rows = [
        tuple(
            value.rstrip("0").rstrip(".") if kind == "numeric" and "." in (value or "") else value
            for value, kind in zip(row, result.types, strict=True)
        )
        for row in result.rows
    ]
    return replace(result, rows=rows)


class Court:
    """Judges cases on one engine. With a folder, it keeps each script's results there."""

    def __init__(self, engine, folder=None):
        self.engine = engine
        self._folder = folder
        self._loaded = set()

    def _run_afresh(self, case, script):
        if case.database.name not in self._loaded:
            self.engine.query(case.database.setup)
            self._loaded.add(case.database.name)
        results = self.engine.run(script)
        return [_without_padding(result) for result in results if result.names or result.error]

    def run(self, case, sql, plan=""):
        """The database is named after its contents, so the script's text is the whole key."""
        script = case.database.use + case.settings + plan + sql
        if not self._folder:
            return self._run_afresh(case, script)
        path = self._folder / self.engine.name / hashlib.sha256(script.encode()).hexdigest()
        if not path.exists():
            results = self._run_afresh(case, script)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps([vars(result) for result in results]))
        stored = json.loads(path.read_text())
        return [Result(**each | {"rows": list(map(tuple, each["rows"]))}) for each in stored]

    def _is_unstable(self, verdict):
        """Whether the original itself gives the rewrite's result under another plan."""
        case = verdict.case
        actual = self.run(case, verdict.rewritten)
        expected = self.run(case, case.sql)
        # Hive 3's type for an avg depends on whether its optimizer happens to give up.
        if verdict.problem.startswith("types") and actual[-1].cbo and not expected[-1].cbo:
            return not script_difference(expected, self.run(case, verdict.rewritten, CBO_OFF))
        return any(
            not script_difference(self.run(case, case.sql, plan), actual, case.is_ordered)
            for plan in _OTHER_PLANS.get(self.engine.dialect, [])
        )

    def _is_unforeseeable_clash(self, verdict, program):
        """Whether the engine refuses a new name because a `*` hides a column that has it."""
        case = verdict.case
        hidden = {column.name for table in case.database.tables for column in table.columns}
        hidden = hidden.intersection(REWRITER_NAMES) - set(re.findall(r"\w+", case.sql.lower()))
        named = hidden.intersection(re.findall(r"\w+", verdict.problem.lower()))
        if not named or not verdict.problem.startswith("error") or "--schema" in case.options:
            return False
        informed = case._replace(
            options=[*case.options, "--schema", "schema.sql"],
            files=case.files | {"schema.sql": case.database.schema},
        )
        return self._compare(informed, program).outcome in (SAME, NOT_REWRITTEN)

    def _is_about_signed_zero(self, case, program):
        """Hive takes 0.0 and -0.0 for one value only if they happen to meet in a task."""
        if self.engine.dialect != "hive":
            return False
        twin = database(case.engine, case.database.number, has_negative_zero=False)
        sql = re.sub(case.database.name, twin.name, case.sql, flags=re.IGNORECASE)
        return self._compare(case._replace(database=twin, sql=sql), program).outcome == SAME

    def judge(self, case, program=UNSKEW):
        verdict = self._compare(case, program)
        if verdict.problem.startswith(("rows", "types", "names")) and self._is_unstable(verdict):
            return verdict._replace(outcome=UNSTABLE)
        if verdict.outcome == FAILED and self._is_unforeseeable_clash(verdict, program):
            return verdict._replace(outcome=CLASH)
        if verdict.problem.startswith("rows") and self._is_about_signed_zero(case, program):
            return verdict._replace(outcome=SIGNED_ZERO)
        return verdict

    def _compare(self, case, program):
        try:
            rewritten = run_rewriter(case, "rewrite", program=program)
            if rewritten == case.sql:
                return Verdict(case, NOT_REWRITTEN)
            again = run_rewriter(case, "rewrite", sql=rewritten, program=program)
        except RewriterError as error:
            return Verdict(case, FAILED, "", f"crash: {error}")
        expected = self.run(case, case.sql)
        if errors := [result.error for result in expected if result.error]:
            return Verdict(case, INVALID, rewritten, errors[0])
        if again != rewritten:
            return Verdict(case, FAILED, rewritten, f"second run: it gave\n{again}")
        actual = self.run(case, rewritten)
        problem = script_difference(expected, actual, case.is_ordered)
        if not problem:
            return Verdict(case, SAME, rewritten)
        return Verdict(case, FAILED, rewritten, problem.split("\nin: ")[0])

    def shrink(self, verdict, program=UNSKEW):
        """Takes back random choices, whole branches first, while the same kind of fault stays."""

        def symptom(each):
            return each.outcome != INVALID and each.problem.split(":")[0]

        def size(case):
            return len(case.sql) + len(case.settings) + len(str(case.options))

        muted, tried = frozenset(), set()
        while True:
            case = verdict.case
            branches = {path[:n] for path in case.rolled for n in range(1, len(path) + 1)} - tried
            if not branches:
                return verdict
            branch = min(branches, key=lambda path: (len(path), path))
            tried.add(branch)
            simpler = make_case(case.engine, case.seed, muted | {branch})
            if size(simpler) < size(case):
                attempt = self._compare(simpler, program)
                if symptom(attempt) == symptom(verdict):
                    verdict, muted = attempt, muted | {branch}
