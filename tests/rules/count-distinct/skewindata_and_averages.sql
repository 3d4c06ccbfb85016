-- options: --skewindata
-- engines: hive
SELECT g, count(DISTINCT u) AS users, avg(DISTINCT x) AS mean FROM ev GROUP BY g;
