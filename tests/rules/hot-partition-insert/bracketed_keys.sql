-- options: --select hot-partition-insert --hot ev.g=hot
-- engines: hive
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.stats.column.autogather=false;
DROP TABLE IF EXISTS by_group;
CREATE TABLE by_group (id int) PARTITIONED BY (g string);
INSERT OVERWRITE TABLE by_group PARTITION (g) SELECT id, g FROM ev DISTRIBUTE BY (g);
INSERT INTO TABLE by_group PARTITION (g) SELECT id, g FROM ev CLUSTER BY (g);
SELECT id, g FROM by_group;
