-- engines: hive hive3
SELECT g, count(DISTINCT a) AS arrays FROM bags GROUP BY g;
SELECT count(DISTINCT m) AS maps FROM bags;
SELECT g, count(DISTINCT s) AS structs, count(DISTINCT IF(id > 2, s, NULL)) AS late FROM bags GROUP BY g;
SELECT g, count(DISTINCT IF(id > 2, a, NULL)) AS late, count(DISTINCT IF(id > 5, NULL, a)) AS early FROM bags GROUP BY g;
SELECT g, count(DISTINCT d) AS doubles, count(DISTINCT IF(id > 2, d, NULL)) AS late FROM bags GROUP BY g;
SELECT g, count(DISTINCT a, s) AS pairs FROM bags GROUP BY g;
SELECT g, count(DISTINCT a) AS arrays FROM bags GROUP BY g WITH ROLLUP;
SELECT g, count(DISTINCT a) AS arrays, count(DISTINCT u) AS users, count(array(id)) AS n FROM bags GROUP BY g ORDER BY 1;
SELECT g, count(DISTINCT concat(u, g)) AS texts FROM bags GROUP BY g;
DROP TABLE IF EXISTS columnar_bags;
CREATE TABLE columnar_bags STORED AS ORC AS SELECT * FROM bags;
DROP VIEW IF EXISTS bag_counts;
CREATE VIEW bag_counts AS SELECT g, count(DISTINCT IF(id > 2, d, NULL)) AS late FROM columnar_bags GROUP BY g;
SELECT g, late FROM bag_counts;
SELECT count(DISTINCT IF(id > 5, NULL, d)) AS early FROM columnar_bags;
