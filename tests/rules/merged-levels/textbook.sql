-- options: --select merged-levels --schema ../../traps/setup.sql
-- engines: hive
SELECT g, count(u) AS uv
FROM (SELECT g, u FROM ev GROUP BY g, u) t
GROUP BY g;

WITH pairs AS (SELECT upper(e.g) AS k, e.h, u, count(*) AS pv FROM ev e GROUP BY upper(e.g), e.h, u HAVING count(*) > 0)
SELECT 'all' AS scope, k, h, count(*) AS uv, sum(pv) AS pv
FROM (SELECT * FROM pairs) t
GROUP BY 'all', k, h;
