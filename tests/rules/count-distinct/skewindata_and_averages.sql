-- options: --skewindata
-- engines: hive
SELECT count(DISTINCT u) AS users, avg(DISTINCT x) AS mean FROM ev GROUP BY g ORDER BY g;
