"""`stats import`, on what the real clients printed (tests/engines/capture_clients.py)."""

import json
import re

import jsonschema
import pytest
from product import ROOT
from stats.measuring import CAPTURES, imported, printed, refusal

from stats import planted

DIALECTS = {"beeline": "hive", "hive4": "hive", "spark": "spark", "psql": "postgres"}


def captured(name):
    return (CAPTURES / f"{name}.txt").read_bytes()


def names(pattern):
    return sorted(path.stem for path in CAPTURES.glob(f"{pattern}.txt"))


def value_row(column="k", rate=1_000_000, counts="1000:0:10:0", value="~61", rows=600, table="t"):
    return f"unskew:1:value:{table}:{column}:{rate}:{counts}:{value}:{rows}:end\n"


def merged(folder, stored, client_output):
    (folder / "old.json").write_text(json.dumps({"version": 1} | stored))
    options = ["--stats", folder / "old.json"]
    return json.loads(printed("stats", "import", *options, stdin=client_output)[0])


# ---- The probe's rows ----


@pytest.mark.parametrize("name", [name for name in names("*-probe*") if "tutorial" not in name])
def test_the_planted_keys_come_through(name):
    planted.assert_found(imported(captured(name)), DIALECTS[name.split("-")[0]])


def test_the_result_fits_the_schema_and_can_be_merged_into_itself(tmp_path):
    text, notes = printed("stats", "import", CAPTURES / "beeline-probe.txt")
    schema = json.loads((ROOT / "docs/schemas/stats.schema.json").read_text())
    jsonschema.validate(json.loads(text), schema)
    assert notes == ""
    assert merged(tmp_path, json.loads(text), captured("beeline-probe")) == json.loads(text)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
@pytest.mark.parametrize("name", ["spark-sql-probe", "psql-pg_stats-text"])
def test_as_other_systems_save_it(name, line_end):
    output = captured(name)
    assert imported(b"\xef\xbb\xbf" + output.replace(b"\n", line_end)) == imported(output)


PASTES = {
    "padding": lambda text: re.sub(" {2,}", lambda run: "\xa0" * len(run[0]), text),
    "every other": lambda text: text.replace("  ", "\xa0 "),
    "narrow": lambda text: text.replace("  ", " \u202f"),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("name", names("*-formatted") + names("*-probe") + names("*-column"))
def test_as_pasted_from_a_web_page(name, paste):
    def run(text):
        return printed("stats", "import", "--table", "t", stdin=text)

    output = captured(name).decode()
    assert run(PASTES[paste](output)) == run(output)


def test_no_break_spaces_are_spaces_except_in_a_value():
    lines = [
        "k | string |",
        "# Detailed Table Information | |",
        "Table: | t |",
        "Skewed Columns: | [k] |",
        "Skewed Values: | [[a b]] |",
    ]
    described = "\n".join(lines)
    measured = " tablename | attname | null_frac | most_common_vals | most_common_freqs \n"
    measured += " t | k | 0 | {a b} | {0.5} \n"
    for text in described, measured:
        column = imported(text.replace(" ", "\xa0"))["t"]["columns"]["k"]
        assert column["top"] == [{"value": "a\xa0b"}]


@pytest.mark.parametrize("name", ["hive4-cli-formatted", "spark-sql-formatted"])
def test_as_a_spreadsheet_saves_it_with_semicolons(name):
    output = captured(name)
    assert imported(output.replace(b"\t", b";")) == imported(output)


def test_a_sample_is_scaled_up_and_its_chance_values_are_left_out():
    rows = [
        value_row(rate=10_000, counts="1000:100:300:298", value=value, rows=count)
        for value, count in (("~61", 600), ("~62", 2))
    ]
    assert imported("".join(rows))["t"] == {
        "rows": 100_000,
        "columns": {
            "k": {"distinct": 446, "nulls": 10_000, "top": [{"value": "a", "rows": 60_000}]}
        },
    }


def test_a_later_run_replaces_an_earlier_one():
    later = value_row(counts="10:0:2:0", value="~62", rows=8)
    columns = imported(value_row() + value_row(column="j") + later)["t"]["columns"]
    assert columns == {"k": {"distinct": 2, "nulls": 0, "top": [{"value": "b", "rows": 8}]}}


def test_names_may_be_in_hex_and_a_table_may_have_no_key():
    tables = imported(f"unskew:1:rows:~{b't_${x}'.hex()}:1000000:7:end")
    assert tables == {"t_${x}": {"rows": 7}}


def test_what_was_not_imported_is_said():
    output = "unskew:1:table:quiet:all:end\n" + value_row(value="~C8C8") + value_row(value="~6100")
    text, notes = printed("stats", "import", stdin=output)
    assert "top" not in text
    assert "t.k: a frequent value is not UTF-8" in notes
    assert "quiet: the probe counted no rows" in notes


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("", "holds no statistics. Expected"),
        ("OK\nTime taken: 1 seconds\nunskew: a.sql: a note\nid\tname\n", "holds no statistics"),
        ("unskew:1:table:t:all:end\nFAILED: SemanticException\n", "holds no statistics"),
        ("\n| " + value_row()[:-9] + " |", "<stdin>:2: this row of the probe is cut short"),
        (value_row(value="~6"), "cut short or changed"),
        (value_row(rows=1001), "cut short or changed"),
        (value_row(rate=0), "cut short or changed"),
        ("unskew:1:other:t:end", "cut short or changed"),
        (value_row().replace(":1:", ":2:"), "newer probe"),
        (value_row().encode("utf-16"), "UTF-16"),
    ],
)
def test_unusable_input_is_refused(output, message):
    assert message in refusal("stats", "import", stdin=output)


# ---- DESCRIBE ----


@pytest.mark.parametrize("name", names("*-formatted*") + names("*-extended*"))
def test_described_tables(name):
    tables = imported(captured(name))
    assert list(tables) == ["web.clicks", "web.products"]
    assert tables["web.clicks"]["columns"] == {
        "product_id": {"type": "string"},
        "user_id": {"type": "bigint"},
        "price": {"type": "decimal(10,2)"},
        "tags": {"type": "map<string,array<int>>"},
        "location": {"type": "string"},
        "dt": {"type": "string", "partition": True},
    }
    products = tables["web.products"]
    assert products["rows"] == 3
    assert products["columns"]["name"] == {"type": "varchar(20)"}
    if name.startswith("spark"):
        assert products["bytes"] > 0
    else:
        assert products["bytes"] == len("a b\nc d\n\\N e\n")
        assert products["columns"]["product_id"]["top"] == [{"value": "b"}, {"value": "p_hot"}]


@pytest.mark.parametrize("name", names("*-column"))
def test_a_described_column(name):
    options = [] if name.startswith("beeline") else ["--table", "web.products"]
    column = {"type": "string", "distinct": 2, "nulls": 1}
    assert imported(captured(name), *options) == {
        "web.products": {"columns": {"product_id": column}}
    }


@pytest.mark.parametrize("name", names("*-partition"))
def test_one_partition_does_not_size_its_table(name):
    assert list(imported(captured(name))["web.clicks"]) == ["columns"]


def test_a_table_is_not_named_after_a_folder_outside_the_warehouse():
    output = captured("hive4-cli-formatted").replace(b"web.db/products", b"data/v2")
    assert "give --table NAME" in refusal("stats", "import", stdin=output)


def test_titles_colours_and_a_prompt_with_several_hosts():
    plain = captured("beeline-formatted")
    dressed = plain.replace(b"| ", b"\x1b[32m| \x1b[m").replace(b".db/", b"/")
    dressed = dressed.replace(b"hive2://>", b"hive2://a:2181,b:2181/;servic>")
    assert imported(dressed) == imported(plain)
    spark = captured("spark-sql-formatted")
    assert imported(b"# Our tables\n" + spark) == imported(spark)


def test_a_row_count_that_hive_does_not_vouch_for_is_left_out():
    output = captured("hive4-cli-formatted").replace(b"COLUMN_STATS_ACCURATE", b"other")
    assert list(imported(output)["web.products"]) == ["bytes", "columns"]


# ---- pg_stats ----


@pytest.mark.parametrize("form", ["csv", "text", "unaligned"])
def test_pg_stats(form):
    orders = imported(captured(f"psql-pg_stats-{form}"))["shop.orders"]
    product = orders["columns"]["product"]
    assert (orders["rows"], product["nulls"]) == (planted.ROWS, 12_000)
    assert product["distinct"] == 43_213
    assert planted.top_values(product) == {"p_hot": 36_000} | dict.fromkeys(planted.AWKWARD, 2_400)


def test_aligned_pg_stats_are_read_unless_a_value_broke_the_line():
    output = captured("psql-pg_stats-aligned")
    assert "export them with psql --csv" in refusal("stats", "import", stdin=output)
    header, rule, *rows = output.splitlines(keepends=True)
    whole = [row for row in rows if b"2024" in row or row.startswith(b"(")]
    dt = imported(b"".join([header, rule, *whole]))["shop.orders"]["columns"]["dt"]
    assert dt["top"] == [{"value": "2024-01-01", "rows": planted.ROWS}]


def test_a_pg_stats_cell_that_is_no_number_is_refused():
    export = "TABLENAME,ATTNAME,NULL_FRAC,N_DISTINCT\nt,a,0,1\nt,b,0,(0.5)\n"
    assert ":3: n_distinct: expected a number" in refusal("stats", "import", stdin=export)


def test_pg_stats_without_row_counts(tmp_path):
    export = (
        "schemaname,tablename,attname,null_frac,n_distinct,most_common_vals,most_common_freqs\n"
        'public,t,k,0.1,-0.5,"{a,b}","{0.4,0.01}"\npg_catalog,pg_class,oid,0,-1,,\n'
    )
    text, notes = printed("stats", "import", stdin=export)
    assert json.loads(text)["tables"] == {"public.t": {"columns": {"k": {"top": [{"value": "a"}]}}}}
    assert "without a reltuples column" in notes
    column = merged(tmp_path, {"tables": {"t": {"rows": 100}}}, export)["tables"]["t"]["columns"][
        "k"
    ]
    assert (column["nulls"], column["distinct"]) == (10, 50)
    assert planted.top_values(column) == {"a": 40, "b": 1}


# ---- Merging ----


def test_merging_keeps_what_it_does_not_measure(tmp_path):
    stored = {
        "owner": "data team",
        "tables": {
            "other": {"rows": 5},
            "DB.T": {
                "rows": 100,
                "note": [1],
                "columns": {
                    "K": {"type": "int", "why": "x", "top": [{"value": "old", "rows": 90}]},
                    "j": {"nulls": 20, "distinct": 7, "top": [{"value": "kept", "rows": 30}]},
                },
            },
        },
    }
    result = merged(tmp_path, stored, value_row())
    table = stored["tables"]["DB.T"]
    table["rows"] = 1000
    table["columns"]["K"] |= {"distinct": 10, "nulls": 0, "top": [{"value": "a", "rows": 600}]}
    table["columns"]["j"] |= {"nulls": 200, "top": [{"value": "kept", "rows": 300}]}
    assert result == {"version": 1} | stored


def test_tables_of_one_name_in_two_databases_stay_apart(tmp_path):
    output = value_row(table="a.t") + value_row(table="b.t")
    assert list(merged(tmp_path, {"tables": {"t": {}}}, output)["tables"]) == ["t", "a.t", "b.t"]


def test_the_stats_file_of_a_config_is_not_read(tmp_path):
    (tmp_path / "unskew.json").write_text('{"version": 1, "stats": "stats.json"}')
    assert '"t"' in printed("stats", "import", stdin=value_row(), cwd=tmp_path)[0]
    job = "SELECT k FROM t GROUP BY k"
    assert "FROM t" in printed("stats", "probe", "-", stdin=job, cwd=tmp_path)[0]


def test_bad_calls(tmp_path):
    (tmp_path / "bad.json").write_text("{")
    call = ["stats", "import", "--stats", "bad.json"]
    assert "bad.json:1:" in refusal(*call, stdin=value_row(), cwd=tmp_path)
    assert "one --stats file" in refusal(*call, "--stats", "b.json", cwd=tmp_path)
    assert "gone.txt" in refusal("stats", "import", "gone.txt", cwd=tmp_path)
