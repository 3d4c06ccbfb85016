-- options: --hot ev.g=hot --hot ev.u=NULL --salt-buckets 3 --schema ../../traps/setup.sql
-- engines: hive
SELECT e.id, a.name, b.code
FROM ev e
LEFT JOIN dim a ON e.g = a.g
LEFT JOIN dim b ON e.g = b.g;

SELECT *
FROM ev e
LEFT JOIN dim a ON e.g = a.g
LEFT JOIN dim b ON e.g = b.g;

SELECT e.id, a.id AS first, b.id AS second
FROM ev e
LEFT JOIN ev a ON e.u = a.u
LEFT JOIN ev b ON e.u = b.u;

SELECT e.id, a.name, b.code
FROM ev e
JOIN dim a ON e.g = a.g
JOIN dim b ON a.g = b.g;

SELECT e.id, a.id AS first, b.id AS second
FROM ev e
LEFT JOIN ev a ON e.u = a.u
JOIN ev b ON e.u = b.u;

SELECT d.name, shares.share
FROM (SELECT h, x / sum(x) OVER () AS share FROM ev) shares
JOIN dim d ON shares.h = d.w;
