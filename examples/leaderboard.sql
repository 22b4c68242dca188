-- DuckDB, after signals.sql: the ten authors of each community with the most influence, summed over threads.
SELECT
    community,
    rank() OVER (PARTITION BY community ORDER BY sum(score) DESC) AS place,
    author,
    round(sum(score), 2) AS influence,
    count(*) AS threads,
    round(sum(parts['concessions']), 2) AS concessions
FROM signals
WHERE type = 'influence'
GROUP BY community, author
QUALIFY place <= 10
ORDER BY community, place, author;
