-- options: --engine-version 4
-- engines: hive4
SELECT h, count(DISTINCT h) AS n, count(DISTINCT u) AS users FROM ev GROUP BY ROLLUP (h);
SELECT h, count(DISTINCT k) AS n FROM (SELECT h, h AS k FROM ev) t GROUP BY ROLLUP (h);
SELECT h, count(DISTINCT u) AS users, (SELECT count(*) FROM dim) AS names FROM ev GROUP BY h GROUPING SETS ((h));
SELECT count(DISTINCT u) AS users, avg(CAST(1 AS decimal(10, 2))) AS one FROM ev;
SET hive.cbo.enable=false;
SELECT count(DISTINCT e.u) AS w, rank() OVER (ORDER BY d.w) AS place FROM ev e JOIN dim d ON e.g = d.g GROUP BY ROLLUP (d.w);
