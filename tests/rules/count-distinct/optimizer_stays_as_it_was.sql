-- options: --select count-distinct
-- engines: hive hive3
SELECT d.w, count(DISTINCT e.id) AS n, max(d.w) OVER () AS most FROM ev e, dim d WHERE d.w = coalesce(e.h, 1) GROUP BY d.w;
SELECT d.w, count(DISTINCT e.id) AS n, count(DISTINCT e.u) AS users, max(d.w) OVER () AS most FROM ev e, dim d WHERE d.w = coalesce(e.h, 1) GROUP BY d.w;
SELECT d.w, count(DISTINCT e.id) AS n, count(DISTINCT e.u) AS users FROM ev e, dim d WHERE d.w = coalesce(e.h, 1) GROUP BY d.w;
SELECT count(DISTINCT e.id) AS n, count(DISTINCT e.u) AS users FROM ev e LEFT JOIN dim d ON d.w = coalesce(e.h, 1) WHERE d.name > '';
SELECT g, count(DISTINCT u) AS users, avg(amt) AS mean, rank() OVER (ORDER BY g) AS place FROM ev GROUP BY g;
SELECT g, count(DISTINCT u) AS users, count(DISTINCT s) AS sessions, CAST(1 AS decimal(10, 2)) AS one FROM ev GROUP BY g;
SELECT count(DISTINCT u) AS users, count(DISTINCT s) AS sessions FROM ev e WHERE EXISTS (SELECT 1 FROM dim d WHERE d.w = e.b);
SELECT count(DISTINCT u) AS users, count(DISTINCT s) AS sessions FROM ev e JOIN odd o ON e.id = o.id AND o.day = DATE '2024-01-01';
SELECT count(DISTINCT u) AS users, Max(h) OVER () FROM ev GROUP BY h;
SELECT n, rank() OVER (ORDER BY mean) AS place FROM (SELECT count(DISTINCT u) AS n, avg(amt) AS mean FROM ev) t;
