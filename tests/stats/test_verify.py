"""The shape of what `verify` prints. tests/engines runs it."""

import re

import pytest
from product import ROOT, check
from stats.measuring import CAPTURES, printed, refusal, verify
from stats.verify_cases import CASES, RIGHT_USERS, USERS

from stats import tutorial

WRITES = re.compile(r"\b(INSERT|CREATE|DROP|INTO|UPDATE|DELETE|MERGE)\b")


def code_of(sql):
    return re.sub(r"(?m)^--.*\n", "", sql)


def comments_of(sql):
    return " ".join(re.findall(r"(?m)^-- (.*)", sql))


@pytest.mark.parametrize("dialect", ["hive", "spark", "postgres"])
def test_every_case_parses_only_reads_and_has_its_verdicts(tmp_path, dialect):
    cases = [case for case in CASES.values() if dialect in case.dialects]
    original, rewritten = (";\n".join(case[side] + "\n" for case in cases) for side in (0, 1))
    sql = verify(tmp_path, original, rewritten, "--dialect", dialect)
    assert not WRITES.search(code_of(sql))
    assert not re.search("['\";]", comments_of(sql))
    assert sql.count("AS verdict") == sum(len(case.verdicts) for case in cases)
    assert check(sql, "--dialect", dialect)["summary"]["unparsed"] == 0


def test_the_rewrite_is_unskews_own_without_its_settings():
    options = ["--skewindata", "--stats", ROOT / "samples/stats.json"]
    sql, _ = printed("verify", *options, ROOT / "samples/product_clicks.sql")
    assert "'p_hot'" in sql
    assert "skewindata" not in sql


def test_lines_that_set_up_the_session_are_kept_in_order(tmp_path):
    kept = ["USE db", "SET a.b=1", "ADD JAR x.jar", "CREATE  TEMPORARY FUNCTION f AS 'F'", "RESET"]
    before = ";\n".join([*kept, "CREATE FUNCTION g AS 'G'", "dfs -rm x", "SELECT 1", ""])
    sql = verify(tmp_path, f"{before}{USERS}; USE late", f"{before}{RIGHT_USERS}; USE late")
    assert code_of(sql).split(";\n")[:-2] == kept
    assert "Queries rewritten: 1 of 2" in sql


@pytest.mark.parametrize(
    ("query", "caveat"),
    [
        ("SELECT rand() FROM t", "random numbers"),
        ("SELECT k FROM t TABLESAMPLE (1 PERCENT)", "or a sample"),
        ("SELECT k FROM (SELECT k FROM t LIMIT 3) s", "an inner LIMIT"),
        ("SELECT row_number() OVER (ORDER BY k) FROM t", "such as row_number"),
        ("SELECT percentile_approx(k, 0.5) FROM t", "the order of its rows"),
        ("SELECT * FROM t ORDER BY k LIMIT 3", "whole rows are compared"),
        ("SELECT k FROM t SORT BY k LIMIT 3", "LIMIT is left out"),
        ("INSERT INTO t SELECT 1; SELECT k FROM t", "t is read as it is now"),
        ("CREATE VIEW t AS SELECT 1 k; SELECT k FROM t", "that makes t stands in for it"),
        ("USE a; CREATE TABLE t AS SELECT 1 k; USE b; SELECT k FROM a.t", "a.t is read as it is"),
    ],
)
def test_caveats(tmp_path, query, caveat):
    assert caveat in comments_of(verify(tmp_path, query, query.replace("FROM", " FROM")))


@pytest.mark.parametrize(
    ("dialect", "query", "reason"),
    [
        ("hive", "SELECT k FROM FROM", "it was not understood"),
        ("hive", "DELETE FROM t WHERE k IN (SELECT k FROM u)", "cannot run apart"),
        ("hive", "SELECT k FROM t {% if x %} WHERE k = 1 {% endif %}", "a template block"),
        ("hive", "SELECT k FROM t WHERE k = {{ f(1) }}", "it needs --var for f(1)"),
        ("hive", "CREATE TABLE t (k int); SELECT k FROM t; DROP TABLE t", "while the script runs"),
        ("hive", "USE {{ a.b }}; SELECT k FROM t", "line 1 needs --var for a.b"),
        ("postgres", "SELECT nextval('s') FROM t", "it changes a sequence"),
        ("postgres", "SELECT k FROM t FOR UPDATE", "it locks rows"),
        ("postgres", "WITH d AS (DELETE FROM t RETURNING k) SELECT k FROM d", "WITH clause writes"),
    ],
)
def test_what_cannot_be_compared_says_so(tmp_path, dialect, query, reason):
    sql = verify(tmp_path, query, query.replace("FROM", " FROM"), "--dialect", dialect)
    assert reason in comments_of(sql)
    assert code_of(sql).strip() == "SELECT 'job.sql:1' AS statement, 'NOT COMPARED' AS verdict;"


def test_variables_are_filled_and_text_that_looks_like_one_is_not(tmp_path):
    query = "SELECT '$a {b} \\\\d{4}' FROM ${db}.t WHERE dt = '{{ ds }}' AND k = '$k'"
    sql = verify(tmp_path, query, query + " AND true", "--var", "k=7")
    assert "'$a {b} \\\\d{4}' AS unskew_column_1 FROM ${db}.t WHERE dt = '${ds}' AND k = '7'" in sql


def test_each_session_of_a_shell_script_starts_afresh(tmp_path):
    job = (
        f'hive -e "USE db; {USERS}"\nhive -e "SELECT count(DISTINCT u) FROM ev WHERE x = $least"\n'
    )
    (tmp_path / "job.sh").write_text(job)
    sql, notes = printed("verify", "job.sh", cwd=tmp_path)
    found = re.findall(r"USE \w+|'job.sh:\d'", sql)
    assert found == ["USE db", "'job.sh:1'", "USE default", "'job.sh:2'"]
    assert "x = ${least}" in sql
    assert "--var least=VALUE" in notes


def test_notes_and_bad_calls(tmp_path):
    assert "nothing to compare" in printed("verify", stdin="SELECT 1")[1]
    (tmp_path / "new.sql").write_text("SELECT 1 AS b")
    compare = ["verify", "-", "new.sql"]
    assert "column 1, a, has another name" in printed(*compare, stdin="SELECT 1 a", cwd=tmp_path)[1]
    assert "cannot be paired" in refusal(*compare, stdin="SELECT 1; SELECT 2", cwd=tmp_path)
    assert "a file and its rewrite" in refusal("verify", "a", "b", "c")
    assert "gone.sql" in refusal("verify", "new.sql", "gone.sql", cwd=tmp_path)


def test_the_tutorial_with_what_beeline_printed(tmp_path):
    tutorial.follow(tmp_path, lambda name, _: (CAPTURES / f"tutorial-{name}.txt").read_bytes())
