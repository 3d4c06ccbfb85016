-- options: --assume-skew --salt-buckets 3 --select top-n-window
-- engines: hive
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY (g) ORDER BY (id)) AS rn FROM ev) t WHERE rn <= 2;
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY (g, h) ORDER BY x, id) AS rn FROM ev) t WHERE rn <= 2;
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY (h + 1)
    ORDER BY id) AS rn FROM ev) t WHERE rn <= 2;
