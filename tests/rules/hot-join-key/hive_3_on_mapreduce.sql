-- options: --hot ev.g=hot --hot ev.u=NULL --salt-buckets 3 --schema ../../traps/setup.sql
-- engines: hive hive3
SELECT e.id, a.name, b.code
FROM ev e
LEFT JOIN dim a ON e.g = a.g
LEFT JOIN dim b ON e.g = b.g;

SELECT *
FROM ev e
LEFT JOIN dim a ON e.g = a.g
LEFT JOIN dim b ON e.g = b.g;

SELECT e.id, a.id AS earlier, z.id AS later
FROM ev e
LEFT JOIN ev a ON e.u = a.u
LEFT JOIN ev z ON e.u = z.u;

SELECT e.id, a.name, b.code
FROM ev e
JOIN dim a ON e.g = a.g
JOIN dim b ON a.g = b.g;

SELECT e.id, a.id AS earlier, z.id AS later
FROM ev e
LEFT JOIN ev a ON e.u = a.u
JOIN ev z ON e.u = z.u;

SELECT d.name, shares.share
FROM (SELECT h, x / sum(x) OVER () AS share FROM ev) shares
JOIN dim d ON shares.h = d.w;
