"""unskew.json, and the stats and schemas that it names."""

import json
import re

import jsonschema
import pytest
from cli.support import (
    BROKEN,
    GROUPED,
    HOT,
    SKEWED,
    config,
    found,
    refusal,
    stats,
    write,
)
from product import ROOT, rewrite, unskew

SCHEMA = json.loads((ROOT / "docs/schemas/config.schema.json").read_text())
SKEWED_BY = "CREATE TABLE clicks (product_id string, id int) SKEWED BY (product_id) ON ('p_hot');"
POSTGRES_ONLY = "SELECT a::int FROM t WHERE b ~* 'x';\n"
SETTING = "hive.groupby.skewindata"


def test_the_nearest_config_holds_for_each_file():
    config(ignore=["count-distinct"])
    config("Team", ignore="syntax")
    for folder in ("team/deep", "Team/deep"):
        write(f"{folder}/a.sql", SKEWED + BROKEN)
    assert found(key="rule") == ["count-distinct", "syntax"]
    assert found() == ["Team/deep/a.sql", "team/deep/a.sql"]
    assert found("../../Team/./deep/a.sql", key="rule", cwd="team/deep") == ["count-distinct"]
    assert found("--config", "Team/unskew.json", key="rule") == ["count-distinct"] * 2
    assert found("--stdin-filename", "Team/new/b.sql", stdin=SKEWED + BROKEN) == ["Team/new/b.sql"]


def test_paths_are_relative_to_the_config():
    config("repo", stats="data/stats.json")
    write("repo/data/stats.json", stats(clicks=10**9))
    write("repo/jobs/a.sql", GROUPED)
    for folder in (".", "repo", "repo/jobs"):
        assert found(key="rule", cwd=folder) == ["hot-group-key"]


def test_the_command_line_wins():
    config(skewindata=True, format="gcc", ignore=["syntax"], stats="missing.json")
    other_stats = ["--stats", write("stats.json", stats())]
    assert SETTING in rewrite(SKEWED, *other_stats)
    assert SETTING not in rewrite(SKEWED, "--no-skewindata", *other_stats)
    assert unskew("check", *other_stats, "-", stdin=SKEWED).stdout.startswith(b"<stdin>:1:14: ")
    selected = found("--select", "syntax", *other_stats, "-", stdin=SKEWED + BROKEN, key="rule")
    assert selected == ["syntax"]


def test_keys_do_what_their_options_do():
    sql = GROUPED + SKEWED.replace("AS sessions", "AS sessions, my_sum(my_abs(x)) AS s")
    plain = rewrite(sql)
    options = "--assume-skew --salt-buckets 53 --engine-version 2.3 --join-strategy split"
    options += " --aggregate-functions my_sum,other --scalar-functions my_abs"
    by_options = rewrite(sql, *options.split())
    config(
        assume_skew=True,
        salt_buckets=53,
        engine_version=2.3,
        join_strategy="split",
        aggregate_functions=["my_sum", "other"],
        scalar_functions=["my_abs"],
        stats=None,
    )
    assert rewrite(sql) == by_options != plain
    assert "53" in by_options


def test_dialects_by_path():
    config(dialects={"pg/": "postgres", "pg/**/hive_*.sql": "hive"})
    for name in ("a.sql", "pg/deep/a.sql", "pg/hive_a.sql"):
        write(name, POSTGRES_ONLY)
    assert found() == ["a.sql", "pg/hive_a.sql"]
    assert len(found("--dialect", "hive")) == 3


def test_hot_values_add_up():
    config(hot=[HOT])
    sql = GROUPED + GROUPED.replace("clicks", "a") + GROUPED.replace("clicks", "b")
    options = ["--hot", "a.product_id=1", "--hot", "b.product_id=2"]
    assert found(*options, "-", stdin=sql, key="line") == [3, 6, 9]


def test_schemas_from_files_and_folders():
    write("ddl/deep/clicks.ddl", SKEWED_BY)
    write("ddl/README.md", "not DDL")
    write("other.txt", SKEWED_BY.replace("clicks", "other"))
    sql = GROUPED + GROUPED.replace("clicks", "other")
    assert found("-", stdin=sql) == []
    assert len(found("--schema", "ddl", "-", stdin=sql)) == 1
    assert len(found("--schema", "ddl", "--schema", "other.txt", "-", stdin=sql)) == 2
    assert "nowhere: cannot read" in refusal("check", "--schema", "nowhere", "-")
    write("empty/README.md", "")
    assert "empty: holds no" in refusal("check", "--schema", "empty", "-")


def test_a_hot_key_is_followed_into_another_file():
    write("a_reads.sql", GROUPED.replace("clicks", "staged"))
    write("b_writes.sql", "CREATE TABLE staged AS SELECT product_id, id FROM clicks;")
    assert found("--hot", HOT, "a_reads.sql") == []
    assert found("--hot", HOT) == ["a_reads.sql"]


def test_files_saved_on_windows():
    def save(name, content):
        write(name, "\ufeff" + json.dumps(content, indent=2).replace("\n", "\r\n"))

    save("unskew.json", {"version": 1, "stats": "stats.json"})
    save("stats.json", stats(clicks=10**9))
    assert found("-", stdin=GROUPED, key="rule") == ["hot-group-key"]


BAD_KEYS = [
    ({"version": 2}, "version: 2 is newer"),
    ({"version": "1"}, "version: expected the number 1"),
    ({"dailect": "hive"}, "dailect: unknown key; did you mean `dialect`?"),
    ({"assume_skew": True}, "did you mean `assume-skew`?"),
    ({"qqqqqq": 1}, "qqqqqq: unknown key"),
    ({"dialect": "sprak"}, "dialect: expected hive|spark|postgres|maxcompute, found `sprak`"),
    ({"dialect": 3}, "dialect: expected a string"),
    ({"skewindata": "yes"}, "skewindata: expected true or false"),
    ({"salt-buckets": 2.5}, "salt-buckets: expected a whole number"),
    ({"jobs": []}, "jobs: expected a number"),
    ({"exclude": [1]}, "exclude: expected a string or an array of strings"),
    ({"exclude": [""]}, "exclude: expected a pattern"),
    ({"dialects": ["spark"]}, "dialects: expected an object"),
    ({"dialects": {"pg/": "pg"}}, "dialects: pg/: expected hive"),
    ({"write-baseline": True}, "only for the command line"),
    ({"hot": ["x"]}, "hot: expected TABLE.COLUMN=VALUE"),
    ([], "expected an object"),
]
BAD_TEXTS = [
    ('{"jobs": 1, "jobs": 2}', "jobs: is given twice"),
    ('{\n "jobs": 1,\n}', "remove the comma"),
    ('{\n // why\n "jobs": 1}', "JSON has no comments"),
    ('```json\n{"jobs": 1}\n```', "lines of Markdown"),
    ('{"stats": "data\\stats.json"}', "backslash"),
    ("{“jobs”: 1}", "straight double quotes"),
    ("{}\n{}", "unskew.json:2:1: is not valid JSON"),
    ("", "is empty"),
    ("{}".encode("utf-16"), "UTF-16"),
]


@pytest.mark.parametrize(("content", "message"), BAD_KEYS + BAD_TEXTS)
def test_a_bad_config_is_named_and_nothing_changes(content, message):
    first = write("a/a.sql", SKEWED)
    write("b/b.sql", SKEWED)
    write("b/unskew.json", content)
    said = refusal("fix", ".")
    assert said.startswith("unskew: b/unskew.json:")
    assert message in said
    assert first.read_text() == SKEWED


def test_bad_stats_change_nothing():
    script = write("a.sql", SKEWED)
    write("stats.json", {"version": 1, "tables": {"t": {"rows": "many"}}})
    assert "stats.json: tables.t.rows: " in refusal("fix", "--stats", "stats.json", script)
    assert "no.json: cannot read" in refusal("fix", "--stats", "no.json", script)
    assert "no.json: cannot read" in refusal("fix", "--config", "no.json", script)
    assert script.read_text() == SKEWED


def test_the_schema_refuses_what_the_program_does():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    assert [content for content, _ in BAD_KEYS if validator.is_valid(content)] == []


def test_the_schema_and_the_docs_have_every_option():
    options = set(re.findall(r"^  --([\w-]+)", unskew("--help").stdout.decode(), re.M))
    manual = (ROOT / "docs/cli.md").read_text()
    assert [name for name in options if f"--{name}" not in manual] == []
    keys = set(SCHEMA["properties"]) - {"$schema", "version", "dialects"}
    assert keys <= options
    for name in options - keys - {"version"}:
        write("unskew.json", {name: True})
        assert "only for the command line" in refusal("check")


def test_the_documented_config_is_valid():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/configuration.md").read_text(), re.S)
    jsonschema.validate(json.loads(example[1]), SCHEMA)
    write("unskew.json", example[1])
    write("stats.json", stats())
    write("ddl/clicks.sql", SKEWED_BY)
    write("jobs/a.sql", SKEWED)
    assert found() == ["jobs/a.sql"]
