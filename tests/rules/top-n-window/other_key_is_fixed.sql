-- options: --select top-n-window --stats stats.json
-- A key that the WHERE leaves one value spreads nothing, whichever side it is written on.
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY g, s ORDER BY id) AS rn FROM ev WHERE s = 's1') t WHERE rn = 1;
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY g, s ORDER BY id) AS rn FROM ev WHERE 's1' = s) t WHERE rn = 1;
