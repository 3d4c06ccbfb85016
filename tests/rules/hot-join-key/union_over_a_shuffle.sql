-- options: --select hot-join-key --hot ev.g=hot --salt-buckets 3 --schema ../../traps/setup.sql
-- engines: hive
SELECT count(*) AS n FROM ev
UNION ALL
SELECT d.n FROM ev e LEFT JOIN (SELECT g, count(*) AS n FROM dim GROUP BY g) d ON e.g = d.g;

SELECT count(*) AS n FROM ev
UNION ALL
SELECT count(d.w) AS n FROM ev e LEFT JOIN (SELECT g, w FROM dim WHERE w > 0) d ON e.g = d.g;
