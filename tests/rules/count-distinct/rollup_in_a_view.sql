-- engines: hive
DROP VIEW IF EXISTS subtotals;
CREATE VIEW subtotals AS SELECT g, h, count(DISTINCT u) AS users FROM ev GROUP BY g, h WITH ROLLUP;
SELECT g, h, users FROM subtotals;
