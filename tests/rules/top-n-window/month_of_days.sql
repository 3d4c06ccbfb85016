-- options: --select top-n-window --stats month_of_days.json
-- engines: hive
-- A thirtieth of the hot value is still too much for one of a thousand reducers.
SELECT g, id
FROM (SELECT g, id, row_number() OVER (PARTITION BY g, dt ORDER BY x DESC, id) AS rn FROM ev) t
WHERE rn <= 2;
SELECT g, id
FROM (SELECT g, id, row_number() OVER (PARTITION BY g, u ORDER BY x DESC, id) AS rn FROM ev) t
WHERE rn <= 2;
