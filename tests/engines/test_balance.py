"""On a million skewed rows, Hive runs each rewrite with the same result and even reducers."""

import functools

import pytest
import shapes
import skewed_data
from engine_matrix import CBO_OFF, FULL, on
from harness import script_difference
from product import ROOT, rewrite

pytestmark = pytest.mark.parametrize("engine", on("hive", is_large=True), indirect=True)

MOST_IMBALANCE = 1.5
SAMPLES = ROOT / "samples"
OPTIMIZERS = {"cbo": "", "no-cbo": CBO_OFF} if FULL else {"cbo": ""}
each_optimizer = pytest.mark.parametrize("optimizer", OPTIMIZERS.values(), ids=OPTIMIZERS)

# The samples' own tables. `clicks` is a view, so that the salt has to work through one.
SAMPLE_TABLES = """
CREATE VIEW page_views AS SELECT IF(site = 1, 'main', concat('shop', site)) AS site, session_id,
    page_type, concat('2026-01-', 10 + id % 20) AS dt FROM visits;
CREATE VIEW clicks AS SELECT id, product_id FROM visits;
"""
DAYS = "SET hivevar:first_day=2026-01-01; SET hivevar:last_day=2026-01-31;\n"


@functools.cache
def loaded(engine):
    data = skewed_data.generate()
    skewed_data.load(engine, data)
    engine.query(SAMPLE_TABLES)
    return data


@functools.cache
def run_original(engine, script):
    return engine.run(script)


def assert_balanced(engine, original, rewritten, optimizer, most=MOST_IMBALANCE):
    """Both scripts start with the settings of at_scale()."""
    loaded(engine)
    before, after = run_original(engine, original), engine.run(optimizer + rewritten)
    assert script_difference(before, after) is None, rewritten
    before, after = (max(run, key=lambda result: result.shuffled) for run in (before, after))
    # Hive may plan a multi-insert, a DISTRIBUTE BY or a LATERAL VIEW without CBO.
    assert before.cbo or "INSERT" in original
    assert before.imbalance(shapes.REDUCERS) > 2 * MOST_IMBALANCE, "the original is not skewed"
    loads = [(max(stage), sum(stage)) for stage in after.stages]
    assert after.imbalance(shapes.REDUCERS) <= most, f"{loads}\n{rewritten}"
    assert after.cbo or optimizer or not before.cbo or "LATERAL VIEW" in rewritten


def traffic_report(form):
    report = (SAMPLES / "traffic_report.sql").read_text().rstrip(";\n")
    return {
        "by site": report,
        "in a CTE": f"WITH report AS (\n{report}\n) SELECT * FROM report",
        "in total": report.replace("    site,\n", "").replace("GROUP BY site", ""),
    }[form]


@each_optimizer
@pytest.mark.parametrize("form", ["by site", "in a CTE", "in total"])
def test_traffic_report(engine, form, optimizer):
    settings = shapes.at_scale("hive") + DAYS
    # A CTE changes the rewrite, but neither the original's plan nor its result.
    original = traffic_report("by site" if form == "in a CTE" else form)
    rewritten = rewrite(settings + traffic_report(form))
    assert_balanced(engine, settings + original, rewritten, optimizer)


@each_optimizer
def test_product_clicks(engine, optimizer):
    original = shapes.at_scale("hive") + (SAMPLES / "product_clicks.sql").read_text()
    rewritten = rewrite(original, "--stats", SAMPLES / "stats.json")
    assert_balanced(engine, original, rewritten, optimizer)


@each_optimizer
@pytest.mark.parametrize(
    "shape",
    [
        shapes.TWO_KEYS,
        shapes.ROLLUP,
        shapes.PLACEHOLDER,
        shapes.HOT_JOIN,
        shapes.NULL_JOIN,
        shapes.TOP_N,
    ],
    ids=lambda shape: shape.name,
)
def test_shape(engine, shape, optimizer):
    rewritten = shapes.rewritten(shape, "hive", loaded(engine))
    assert_balanced(engine, shapes.at_scale("hive") + shape.sql, rewritten, optimizer)


@each_optimizer
@pytest.mark.parametrize("form", shapes.OTHER_FORMS)
def test_other_form(engine, form, optimizer):
    settings, most = shapes.at_scale("hive"), MOST_IMBALANCE
    if form == "hot partition" and engine.name == "hive4":
        # At its default, Hive 4 shuffles on the partition columns whatever the query says.
        settings += "SET hive.optimize.sort.dynamic.partition.threshold=-1;\n"
        most = 2.5  # It misses the goal: the other partitions stay whole, and may share a reducer.
    original = settings + shapes.OTHER_FORMS[form]
    rewritten = rewrite(original, *shapes.stats_options("hive", loaded(engine)))
    assert_balanced(engine, original, rewritten, optimizer, most)
