"""Puts measured tables into a page of the docs, between `<!-- NAME -->` and `<!-- end -->`."""


def write_into(page, name, text):
    before, start, rest = page.read_text().partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    assert start and end, f"{page} has no place for the {name} table"
    page.write_text(f"{before}{start}\n{text}\n{end}{after}")
