-- options: --skewindata --engine-version 4
SET hive.groupby.skewindata=false;
SELECT count(DISTINCT u) AS users, min(x) AS least FROM ev;
source settings.sql;
SELECT count(DISTINCT u) AS users, min(x) AS least FROM ev;
