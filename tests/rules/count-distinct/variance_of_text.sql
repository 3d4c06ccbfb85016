-- engines: hive hive3
SELECT g, count(DISTINCT id) AS n, var_pop(junk) AS spread FROM odd GROUP BY g;
