"""The docs and the rules' own examples say what the product does."""

import re
import subprocess

import pytest
from product import ROOT, check, rewrite, unskew

RULES_PAGE = unskew("explain", "--markdown").stdout.decode()
RULES = re.findall(r"^## `?([\w-]+)`?\n(.*?)(?=^## |\Z)", RULES_PAGE, re.MULTILINE | re.DOTALL)
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def sql_blocks(text):
    return re.findall(r"^```sql\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_rules_page_is_current():
    assert (ROOT / "docs/rules.md").read_text() == RULES_PAGE, "run `make rules-page`"


def test_every_rule_is_on_the_page_and_has_fixtures():
    folders = {path.parent.name for path in (ROOT / "tests/rules").glob("*/*.sql")}
    assert {name for name, _ in RULES} == folders


@pytest.mark.parametrize(("name", "text"), RULES, ids=[name for name, _ in RULES])
def test_rule_example(name, text):
    before, *after = sql_blocks(text)
    assert name in {finding["rule"] for finding in check(before)["findings"]}
    assert rewrite(before) == (after[0] if after else before)


def test_each_form_of_rewrite_is_shown_as_it_is_written():
    blocks = sql_blocks((ROOT / "docs/rewrites.md").read_text())
    assert blocks
    for before, after in zip(blocks[::2], blocks[1::2], strict=True):
        assert rewrite(before) == after


@pytest.mark.parametrize("readme", ["README.md", "README.zh-CN.md"])
def test_readme_shows_real_output(readme):
    text = (ROOT / readme).read_text()
    shown = re.findall(r"^```console\n\$ unskew (.*)\n((?:(?!```).*\n)*)", text, re.MULTILINE)
    assert shown
    for command, output in shown:
        assert unskew(*command.split(), cwd=ROOT).stdout.decode() == output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_rule_compiles():
    page = (ROOT / "docs/adding-a-rule.md").read_text()
    rule, fix = re.findall(r"^```c\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    with_fix, count = re.subn(r"finding->reason = .*", fix, rule)
    assert count == 1
    command = ["cc", "-std=c11", "-Wall", "-Werror", "-Isrc", "-I.", "-fsyntax-only", "-xc", "-"]
    for source in (rule, with_fix):
        subprocess.run(command, input=source, text=True, cwd=ROOT, check=True)
