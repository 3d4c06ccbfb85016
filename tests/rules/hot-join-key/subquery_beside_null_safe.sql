-- options: --select hot-join-key --hot ev.g=hot --schema ../../traps/setup.sql
SELECT d.w FROM ev e JOIN dim d ON e.g <=> d.g GROUP BY d.w HAVING count(*) < (SELECT count(*) FROM clash);
