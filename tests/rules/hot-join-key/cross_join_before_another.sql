-- options: --hot ev.g=hot --schema ../../traps/setup.sql
SELECT e.id FROM ev e CROSS JOIN clash c LEFT JOIN dim d ON e.g = d.g WHERE c.tag = e.h;
