-- options: --dialect spark --assume-skew --select count-distinct
-- engines: spark
SELECT count(DISTINCT a.u) AS x FROM ev a JOIN ev b ON a.id = b.id GROUP BY b.x HAVING x = 1;
SELECT count(DISTINCT u) AS x FROM ev GROUP BY x HAVING x = 1;
SELECT g, GROUPING__ID, count(DISTINCT u) AS users FROM ev GROUP BY ROLLUP (g);
