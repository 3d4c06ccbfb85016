-- options: --select count-distinct
-- engines: hive
SELECT count(*) AS a, count(*) AS b FROM ev
UNION ALL
SELECT count(DISTINCT e.id) AS a, count(DISTINCT d.w) AS b FROM ev e JOIN dim d ON e.g = d.g;

WITH counts AS (SELECT count(DISTINCT users) AS a, count(DISTINCT g) AS b FROM audience)
SELECT count(*) AS a, count(*) AS b FROM ev UNION ALL SELECT a, b FROM counts;

SELECT 0 AS h, count(*) AS a, count(*) AS b, sum(amt) AS total, count(g) AS n FROM ev
UNION ALL
SELECT e.h, count(DISTINCT e.id) AS a, count(DISTINCT d.w) AS b, sum(e.amt) AS total, count(d.g) AS n
FROM ev e JOIN dim d ON e.g = d.g
GROUP BY e.h WITH ROLLUP;
