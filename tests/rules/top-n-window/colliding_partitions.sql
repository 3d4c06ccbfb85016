-- options: --select top-n-window --engine-version 2.3 --assume-skew --salt-buckets 3
-- engines: hive
-- NULL and 0 have the same hash.
SELECT id FROM (SELECT id, dense_rank() OVER (PARTITION BY IF(h = 1, NULL, h - 2) ORDER BY id) AS place FROM ev) t WHERE place = 2;
SELECT id FROM (SELECT id, rank() OVER (PARTITION BY h ORDER BY id) AS place FROM ev) t WHERE place = 2;
