"""The generated inputs of the speed benchmark. Each function's text grows in step with `n`."""

import json


def each(n, template, separator=""):
    return separator.join(template.format(i=i, next=i + 1) for i in range(n))


REWRITTEN = """\
-- Visits to each site, report {i}.
INSERT OVERWRITE TABLE site_daily_{i} PARTITION (dt = '2024-01-01')
SELECT
    site,
    count(DISTINCT session_id) AS visits,
    count(DISTINCT CASE WHEN page_type = 'order' THEN session_id END) AS orders,
    sum(amount) AS revenue
FROM page_views
WHERE dt BETWEEN '2023-12-01' AND '2024-01-01' AND channel <> 'test_{i}'
GROUP BY site;
"""

QUIET = """\
-- Revenue of each category and region, report {i}.
WITH paid AS (
    SELECT o.order_id, o.customer_id, o.item_id, o.price * o.quantity - o.discount AS amount
    FROM orders o
    WHERE o.dt >= '2024-01-01' AND o.status IN ('paid', 'shipped', 'closed_{i}')
)
SELECT i.category, c.region, sum(p.amount) AS revenue, max(p.amount) AS largest,
       sum(CASE WHEN c.age < 30 THEN p.amount ELSE 0 END) AS young_revenue
FROM paid p
JOIN items i ON p.item_id = i.item_id
LEFT JOIN customers c ON p.customer_id = c.customer_id
GROUP BY i.category, c.region
HAVING sum(p.amount) > {i};
"""

DISTINCT_QUERY = """\
SELECT channel, count(DISTINCT user_id) AS users, count(*) AS views
FROM page_views
WHERE dt = '2024-01-01' AND site = 'site_{i}'
GROUP BY channel;
"""


def rewritten(n):
    """Ten lines for each statement, and every one is rewritten."""
    return each(n, REWRITTEN)


def ordinary(n):
    """Queries that every compared tool parses. One in ten has a finding."""
    return "".join((QUIET if i % 10 else DISTINCT_QUERY).format(i=i) for i in range(n))


def shell(n):
    step = f'echo "step {{i}}"\nhive -e "\n{REWRITTEN}" || exit 1\n'
    return "#!/bin/bash\nday=$1\n" + each(n, step.replace("2024-01-01", "$day"))


def python(n):
    step = f'def step_{{i}}(spark, day):\n    run_hive(f"""\n{REWRITTEN}""")\n\n\n'
    return each(n, step.replace("2024-01-01", "{{day}}"))


def stats(n):
    """`n` tables. Those that the scripts read come first; their keys have a hot value."""
    key = {"type": "string", "distinct": 10**6, "nulls": 0}
    hot = key | {"top": [{"value": "main", "rows": 4 * 10**8}]}
    columns = {"site": hot, "user_id": key, "amount": {"type": "double"}}
    names = ["page_views", "sites", *(f"table_{i}" for i in range(n - 2))]
    table = {"rows": 10**9, "bytes": 10**11, "columns": columns}
    return json.dumps({"version": 1, "tables": {f"web.{name}": table for name in names}})


def probe_output(n):
    """What a client prints for a probe of `n` tables."""
    rows = [
        "table:web.table_{i}:all",
        "rows:web.table_{i}:1000000:200000",
        "value:web.table_{i}:site:1000000:200000:0:5000:100:main:60000",
    ]
    return each(n, "".join(f"| unskew:1:{row}:end  |\n" for row in rows))


def select_items(n):
    items = each(n, "    sum(amount_{i}) AS total_{i},\n")
    return (
        f"SELECT site,\n{items}    count(DISTINCT user_id) AS n\nFROM page_views GROUP BY site;\n"
    )


def group_keys(n):
    keys = each(n, "key_{i}", ",\n    ")
    return f"SELECT {keys},\n    count(DISTINCT user_id) AS n\nFROM page_views GROUP BY {keys};\n"


def positional_keys(n):
    keys, positions = each(n, "key_{i}", ",\n    "), each(n, "{next}", ", ")
    return (
        f"SELECT {keys},\n    count(DISTINCT user_id) AS n, count(DISTINCT page) AS m\n"
        f"FROM page_views GROUP BY {positions} ORDER BY {positions};\n"
    )


def random_keys(n):
    salts = each(n, ",\n    floor(rand({i}) * 8)")
    return (
        "SELECT site, sum(n) AS views\n"
        f"FROM (SELECT site, count(*) AS n FROM page_views GROUP BY site{salts}) salted\n"
        "GROUP BY site;\n"
    )


def distincts(n):
    items = each(n, ",\n    count(DISTINCT id_{i}) AS ids_{i}")
    return f"SELECT site{items}\nFROM page_views GROUP BY site;\n"


def conditional_distincts(n):
    items = each(n, ",\n    count(DISTINCT CASE WHEN kind = {i} THEN user_id END) AS users_{i}")
    return f"SELECT site{items}\nFROM page_views GROUP BY site;\n"


def joins(n):
    items = each(n, ", s{i}.user_id AS user_{i}")
    joined = each(n, "LEFT JOIN sites s{i} ON v.site = s{i}.site\n")
    return f"SELECT v.user_id{items}\nFROM page_views v\n{joined};\n"


def bare_columns(n):
    """No column says which of the sources it is from."""
    keys = each(n, ", tag_{i}")
    views = each(n, "LATERAL VIEW explode(tags_{i}) t{i} AS tag_{i}\n")
    return (
        f"SELECT site{keys}, count(DISTINCT user_id) AS users\n"
        f"FROM page_views\n{views}GROUP BY site{keys};\n"
    )


def self_joined_ctes(n):
    step = ",\nc{next} AS (SELECT a.* FROM c{i} a LEFT JOIN c{i} b ON a.site = b.site)"
    return (
        f"WITH c0 AS (SELECT site, user_id FROM page_views){each(n, step)}\n"
        f"SELECT site, count(DISTINCT user_id) AS users FROM c{n} GROUP BY site;\n"
    )


def chained_ctes(n):
    """Each reads the one before twice, so there are 2**n ways down to the table."""
    step = (
        ",\nc{next} AS (SELECT site, user_id FROM c{i} WHERE site > 'a'\n"
        "    UNION ALL SELECT site, user_id FROM c{i})"
    )
    return (
        f"WITH c0 AS (SELECT site, user_id FROM page_views){each(n, step)}\n"
        f"SELECT site, count(DISTINCT user_id) AS users FROM c{n} GROUP BY site;\n"
    )


def joined_ctes(n):
    step = (
        ",\nc{next} AS (SELECT a.site, count(DISTINCT b.user_id) AS user_id\n"
        "    FROM c{i} a JOIN c0 b ON a.site = b.site GROUP BY a.site)"
    )
    return (
        f"WITH c0 AS (SELECT site, user_id FROM page_views){each(n, step)}\nSELECT * FROM c{n};\n"
    )


def union_branches(n):
    branch = "SELECT site, count(DISTINCT user_id) AS n FROM page_views WHERE k = {i} GROUP BY site"
    return each(n, branch, "\nUNION ALL\n") + ";\n"


def in_list(n):
    values = each(n, "'site_{i}'", ", ")
    return (
        "SELECT site, count(DISTINCT user_id) AS users FROM page_views\n"
        f"WHERE site IN ({values}, 'main') GROUP BY site;\n"
    )


def one_line(n):
    return each(n, "SELECT count(DISTINCT user_{i}) AS users FROM page_views; ") + "\n"


# Each axis with its usual size.
AXES = {
    "statements": (rewritten, 100),
    "select items": (select_items, 30),
    "group keys": (group_keys, 5),
    "group keys by position": (positional_keys, 30),
    "random keys": (random_keys, 10),
    "distincts": (distincts, 5),
    "conditional distincts": (conditional_distincts, 10),
    "joins": (joins, 5),
    "sources of unqualified columns": (bare_columns, 10),
    "CTEs, each joined with itself": (self_joined_ctes, 4),
    "CTEs, each read twice": (chained_ctes, 10),
    "CTEs, each with a finding": (joined_ctes, 10),
    "UNION branches": (union_branches, 10),
    "IN list": (in_list, 100),
    "findings on one line": (one_line, 100),
}
