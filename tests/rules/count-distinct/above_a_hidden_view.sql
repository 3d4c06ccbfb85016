-- engines: hive
SELECT users, count(DISTINCT sessions) AS sizes FROM audience GROUP BY users;
SELECT users, count(DISTINCT IF(g > 'a', sessions, NULL)) AS late FROM audience GROUP BY users;
SELECT sessions, count(DISTINCT IF(g <> 'hot', users, NULL)) AS sizes FROM audience GROUP BY sessions;
SELECT users, count(DISTINCT sessions) AS sizes, count(DISTINCT g) AS n FROM audience GROUP BY users;
-- unskew: hot audience.users = 1
SELECT users, sessions, count(*) AS n FROM audience GROUP BY users, sessions;
