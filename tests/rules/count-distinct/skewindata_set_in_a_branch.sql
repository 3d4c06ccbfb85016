-- options: --skewindata --engine-version 4
{% if is_small %}
SET hive.groupby.skewindata=false;
{% endif %}
SELECT 1;
SELECT count(DISTINCT u) AS users, min(x) AS least FROM ev;
