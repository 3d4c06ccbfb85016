-- options: --dialect postgres --stats postgres_repeats.json
SELECT site, count(DISTINCT visit_id) AS n FROM visits GROUP BY site;
SELECT count(DISTINCT user_id) AS n FROM visits;
SELECT site, count(DISTINCT user_id) AS n FROM visits GROUP BY site;
SELECT count(DISTINCT page) AS n FROM visits;
