-- options: --select random-shuffle-key
-- engines: hive
SELECT id, g FROM ev DISTRIBUTE BY rand() * 10;
SELECT id, g FROM ev DISTRIBUTE BY (g, floor(rand() * 10));
SELECT id, g FROM ev DISTRIBUTE BY (rand());
