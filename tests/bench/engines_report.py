"""Turns the engine measurements into Markdown tables and an SVG chart."""

from itertools import groupby
from typing import NamedTuple

import shapes
from page import write_into

TITLES = {
    "hive4": "Hive 4.0.1 on Tez",
    "hive2": "Hive 2.3.10 on MapReduce",
    "spark": "Spark 4.1.2",
    "postgres": "PostgreSQL",
}
FORMS = {
    "original": ("original", "#8c959f"),
    "setting": ("Hive's setting", "#d4a72c"),
    "textbook": ("textbook", "#cf6679"),
    "unskew": ("unskew", "#0969da"),
}


class Row(NamedTuple):
    engine: str
    trial: NamedTuple
    measured: dict
    predicted: int | None

    @property
    def busiest(self):
        return max(busiest for busiest, _ in self.measured["stages"])

    @property
    def imbalance(self):
        largest = max(total for _, total in self.measured["stages"])
        return self.busiest * self.trial.reducers / largest

    @property
    def time(self):
        return self.measured["cpu_seconds"] or self.measured["seconds"]


def table(heads, lines):
    rule = ["---" if head in ("query", "form", "engine") else "--:" for head in heads]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in [heads, rule, *lines]) + "\n"


def by_shape(rows, engine, is_skewed=True):
    """For each measured shape, its rows at the usual reducer count, by form."""
    chosen = (
        row
        for row in rows
        if (row.engine, row.trial.is_skewed) == (engine, is_skewed)
        and row.trial.reducers == shapes.REDUCERS
    )
    for name, group in groupby(chosen, lambda row: row.trial.shape.name):
        forms = {row.trial.form: row for row in group}
        if {"original", "unskew"} <= forms.keys():  # A run may have been cut short.
            yield name, forms


def is_untouched(forms):
    return forms["unskew"].trial.script == forms["original"].trial.script


def cells(row, forms):
    label = FORMS[row.trial.form][0]
    width = 1 if row.engine == "postgres" else 5
    if "error" in row.measured:
        return [f"{label}: refused", *[""] * width]
    if row.trial.form == "unskew" and is_untouched(forms):
        return [f"{label}: left alone", *[""] * width]
    if row.measured["digest"] != forms["original"].measured["digest"]:
        label += ": **other result**"
    if row.engine == "postgres":
        return [label, f"{row.time:.2f}"]
    stages = row.measured["stages"]
    load = [f"{row.busiest:,}", f"{row.imbalance:.2f}", f"{sum(total for _, total in stages):,}"]
    return [label, *load, len(stages), f"{row.time:.1f}"]


def skewed_table(rows, engine):
    heads = ["busiest task", "× even", "shuffled", "shuffles", "CPU s"]
    lines = [
        [name if form == "original" else "", *cells(row, forms)]
        for name, forms in by_shape(rows, engine)
        for form, row in forms.items()
    ]
    return table(["query", "form", *(["wall s"] if engine == "postgres" else heads)], lines)


def even_table(rows):
    costs = {}
    for engine in TITLES:
        for name, forms in by_shape(rows, engine, is_skewed=False):
            before, after = forms["original"], forms["unskew"]
            cost = "left alone" if is_untouched(forms) else f"{after.time / before.time:.1f}"
            if after.measured["digest"] != before.measured["digest"]:
                cost += " **other result**"
            costs.setdefault(name, {})[engine] = cost
    lines = [[name, *(cost.get(engine, "") for engine in TITLES)] for name, cost in costs.items()]
    return table(["query", *TITLES.values()], lines)


def reducers_table(rows):
    found = {}
    for row in rows:
        if row.trial.form == "unskew" and row.trial.is_skewed and row.measured.get("stages"):
            key = (TITLES[row.engine], row.trial.shape.name)
            found.setdefault(key, {})[row.trial.reducers] = f"{row.imbalance:.2f}"
    lines = [[*key, *map(by.get, (31, 32, 37))] for key, by in found.items() if 31 in by]
    return table(["engine", "query", "31", "32", "37"], lines)


def prediction_table(rows):
    lines = []
    on_hive2 = dict(by_shape(rows, "hive2"))
    for name, on_4 in by_shape(rows, "hive4"):
        if not (on_2 := on_hive2.get(name)):
            continue
        line = [name]
        for form in ("original", "unskew"):
            figures = (on_4[form].predicted, on_4[form].busiest, on_2[form].busiest)
            line += [f"{figure:,}" if figure else "" for figure in figures]
        lines.append(line)
    measured = ["Hive 4", "Hive 2"]
    return table(["query", "predicted before", *measured, "predicted after", *measured], lines)


def chart(rows):
    """Bars of the busiest reducer on Hive 4, a group for each shape."""
    groups = list(by_shape(rows, "hive4"))
    busiest = [
        row.busiest for _, forms in groups for row in forms.values() if "stages" in row.measured
    ]
    scale = 480 / max(busiest, default=1)
    title = f"Records into the busiest of {shapes.REDUCERS} reducers, {TITLES['hive4']}"
    parts = [f'<text x="12" y="22" font-size="14" font-weight="bold">{title}</text>']
    for index, (label, colour) in enumerate(FORMS.values()):
        x = 160 + 120 * index
        parts.append(f'<rect x="{x}" y="35" width="10" height="10" fill="{colour}"/>')
        parts.append(f'<text x="{x + 15}" y="44">{label}</text>')
    y = 60
    for name, forms in groups:
        parts.append(f'<text x="150" y="{y + 10}" text-anchor="end">{name}</text>')
        for form, row in forms.items():
            is_refused = "error" in row.measured
            width = 0 if is_refused else row.busiest * scale
            label = "Hive's setting: refused" if is_refused else f"{row.busiest:,}"
            parts.append(
                f'<rect x="160" y="{y}" width="{width:.1f}" height="11" fill="{FORMS[form][1]}"/>'
            )
            parts.append(f'<text x="{164 + width:.1f}" y="{y + 10}" font-size="11">{label}</text>')
            y += 13
        y += 12
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y}" font-size="12" '
        'font-family="sans-serif" fill="#1f2328">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def write_report(rows, folder, page):
    sections = {
        f"{title}, skewed data": skewed_table(rows, name)
        for name, title in TITLES.items()
        if any(by_shape(rows, name))
    }
    sections["Even data: time of the rewrite over time of the original"] = even_table(rows)
    sections["Other reducer counts: the rewrite's busiest reducer, × even"] = reducers_table(rows)
    sections["The busiest reducer that `check` predicts, and the measured one"] = prediction_table(
        rows
    )
    report = "\n".join(f"### {title}\n\n{body}" for title, body in sections.items())
    (folder / "tables.md").write_text(report)
    (folder / "engines.svg").write_text(chart(rows))
    if page:
        write_into(page, "engines", report)
        page.with_suffix(".svg").write_text(chart(rows))
    print(f"{report}\nThe tables and the chart are in {folder}")
