"""Commands, options, exit statuses and terminal manners."""

import os
import re
import signal
import subprocess
import time

import pytest
from cli.support import (
    BROKEN,
    CLEAN,
    HINTED,
    SKEWED,
    found,
    on_terminal,
    read_screen,
    refusal,
    report,
    terminal_process,
    write,
)
from product import UNSKEW, unskew


@pytest.mark.parametrize(("sql", "status"), [(CLEAN, 0), ("", 0), (SKEWED, 1), (BROKEN, 1)])
def test_exit_status(sql, status):
    assert unskew("check", write("a.sql", sql)).returncode == status


def test_a_hint_never_fails_a_run():
    assert found("-", stdin=HINTED, key="severity") == ["hint"]
    assert unskew("check", "-", stdin=HINTED).returncode == 0


def test_unreadable_files_fail_the_run_but_not_the_other_files():
    write("wide.sql", SKEWED.encode("utf-16"))
    done = unskew("check", "missing.sql", "wide.sql", write("a.sql", SKEWED))
    assert done.returncode == 2
    assert b"missing.sql: cannot read: No such file" in done.stderr
    assert re.search(rb"wide.sql: .*UTF-16", done.stderr)
    assert b"a.sql:1:14" in done.stdout
    assert b"Could not read 2 files" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chekc", "did you mean `check`?"),
        ("a.sql", "did you mean `unskew check a.sql`?"),
        ("frobnicate", "lists the commands"),
        ("check --dailect spark", "did you mean --dialect?"),
        ("check --assume_skew", "did you mean --assume-skew?"),
        ("check -dialect", "did you mean --dialect?"),
        ("check --fix", "did you mean `unskew fix`?"),
        ("check --zzz=1", "unknown option --zzz;"),
        ("check --dialect postgresql", "did you mean `postgres`?"),
        ("check --dialect oracle", "expected hive|spark|postgres|maxcompute, found `oracle`"),
        ("check --dialect", "--dialect: expected hive"),
        ("check --skewindata=yes", "takes no value"),
        ("check --select syntax,count-distnct", "did you mean `count-distinct`?"),
        ("check --ignore zzzzzz", "lists the rules"),
        ("check --salt-buckets 1", "--salt-buckets: expected a whole number from 2"),
        ("check --jobs 99999999999999999999", "--jobs: expected a whole number"),
        ("check --engine-version three", "expected a version"),
        ("check --range 5-2", "--range: expected lines"),
        ("check --encoding GBK//IGNORE", "--encoding: expected"),
        ("check --encoding klingon", "--encoding: expected"),
        ("check --stats=", "expected a path"),
        ("check --exclude ../x", "inside its own folder"),
        ("check --hot nonsense -", "--hot: expected TABLE.COLUMN=VALUE"),
        ("check --diff", "not an option of `check`"),
        ("fix", "fix needs a PATH"),
        ("fix -", "use `unskew rewrite`"),
        ("rewrite a.sql b.sql", "rewrite takes one file"),
        ("explain count_distinct", "did you mean `count-distinct`?"),
        ("", "Usage: unskew COMMAND"),
    ],
)
def test_bad_call(arguments, message):
    assert message in refusal(*arguments.split())


def test_help_and_version():
    everything = unskew("--help").stdout.decode()
    assert unskew("-h").stdout.decode() == unskew("help").stdout.decode() == everything
    assert all(word in everything for word in ("rewrite [FILE]", "--diff", "--baseline FILE"))
    assert max(map(len, everything.splitlines())) <= 100
    for_fix = unskew("fix", "--help").stdout.decode()
    assert "--diff" in for_fix
    assert "--baseline" not in for_fix
    assert re.fullmatch(rb"unskew \d+\.\d+\.\d+\n", unskew("--version").stdout)


def test_options_go_anywhere_and_two_dashes_end_them():
    write("--odd.sql", SKEWED)
    done = unskew("--format=GCC", "check", "--engine-version", "2.3.10", "--", "--odd.sql")
    assert done.stdout.startswith(b"--odd.sql:1:14: warning")


def test_select_ignore_and_range():
    sql = SKEWED + BROKEN
    assert found("-", stdin=sql, key="rule") == ["count-distinct", "syntax"]
    assert found("--select", "syntax", "-", stdin=sql, key="rule") == ["syntax"]
    assert found("--ignore", " Syntax ,", "-", stdin=sql, key="rule") == ["count-distinct"]
    assert found("--range", "4", "-", stdin=sql, key="rule") == ["syntax"]


def test_explain():
    text = unskew("explain", "count-distinct").stdout.decode()
    assert text.startswith("count-distinct: ")
    assert "\nBefore:\n" in text
    assert "\nAfter:\n" in text
    assert text in unskew("explain").stdout.decode()
    section = unskew("explain", "--markdown", "count-distinct").stdout.decode()
    page = unskew("explain", "--markdown").stdout.decode()
    assert section.count("```sql") == 2
    assert section in page
    assert re.findall(r"^## (.+)", page, re.M) == re.findall(r"^\| \[`(.+)`\]", page, re.M)


def test_colour_only_on_a_terminal():
    write("a.sql", SKEWED)
    assert "\033[" in on_terminal("check")
    assert "\033" not in on_terminal("check", env={"NO_COLOR": "1"})
    assert "\033" not in on_terminal("check", env={"TERM": "dumb"})
    assert "\033" not in on_terminal("check", "--color", "never")
    plain = unskew("check").stdout
    coloured = unskew("check", "--color", "always").stdout
    assert plain != coloured
    assert re.sub(rb"\033\[[\d;]*m", b"", coloured) == plain


def test_paragraphs_fit_the_terminal():
    shown = on_terminal("explain", "syntax", "--color", "never", columns=50)
    assert max(map(len, shown.splitlines())) <= 50
    assert shown.split() == unskew("explain", "syntax").stdout.decode().split()


def test_progress_shows_on_a_long_run_and_is_wiped():
    os.mkfifo("slow.sql")
    write("a.sql", CLEAN)
    with terminal_process("check", "slow.sql", "a.sql", streams=["stderr"]) as (process, screen):
        with open("slow.sql", "w"):
            time.sleep(0.8)
        shown = read_screen(screen)
        process.wait()
    assert shown == b"\runskew: 1 of 2 files\033[K\r\033[K"


@pytest.mark.parametrize("is_ignored", [False, True])
def test_a_closed_pipe_ends_it_quietly(is_ignored):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [UNSKEW, "check", write("a.sql", SKEWED)],
        stdout=writer,
        stderr=subprocess.PIPE,
        restore_signals=not is_ignored,
    )
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode == (128 + signal.SIGPIPE if is_ignored else -signal.SIGPIPE)


def test_lost_output_is_a_failure():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [UNSKEW, "rewrite", write("a.sql", SKEWED)], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert b"No space left" in done.stderr


def test_a_non_blocking_pipe_loses_nothing():
    sql = b"-- a comment\n" * 50_000
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([UNSKEW, "rewrite", write("a.sql", sql)], stdout=writer):
        os.close(writer)
        with open(reader, "rb", buffering=0) as pipe:
            assert b"".join(iter(lambda: pipe.read(100), b"")) == sql


def test_threads_keep_the_order():
    for number in range(150):
        write(f"d{number % 7}/{number}.sql", SKEWED * (1 if number % 40 else 30) + BROKEN)
    write("d3/large.sql", f"-- {'x' * 3_000_000}\n{SKEWED}")
    alone = report("--jobs", "1")
    assert alone["summary"]["files"] == 151
    assert report("--jobs", "8") == alone
    names = [finding["file"] for finding in alone["findings"]]
    assert names == sorted(names)


def test_an_oversized_file_is_refused_unread():
    with open("huge.sql", "w") as file:
        file.truncate(1 << 40)
    assert "huge.sql: is larger than the limit of 64 MB" in refusal("check", "huge.sql")


def test_an_endless_stream_is_refused():
    assert "larger than the limit" in refusal("check", "/dev/zero")


def test_an_option_of_other_commands_names_them():
    assert b"but of: stats probe, verify" in unskew("check", "--var", "a=b", "-").stderr


def test_an_ignore_comment_without_a_rule_asks_for_one():
    assert b"name the rules to ignore" in unskew("check", "-", stdin="-- unskew: ignore\n").stdout
