-- options: --select hot-join-key --hot ev.g=hot --join-strategy split --salt-buckets 3 --schema ../../traps/setup.sql
-- engines: hive4
SELECT count(*) AS n FROM ev e JOIN dim d ON e.g = d.g WHERE NOT e.u <=> 'u1' GROUP BY d.w ORDER BY d.w;
