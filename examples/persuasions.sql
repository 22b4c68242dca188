-- DuckDB, after signals.sql: who persuaded whom, of what claim, with what reason. One row for each claim and reason.
WITH cited AS (
    SELECT concession.id AS concession_id, argument.*
    FROM (SELECT id, unnest(evidence) AS argument_id FROM signals WHERE type = 'concession') concession
    JOIN signals argument ON argument.id = concession.argument_id
),
reasoned AS (
    SELECT concession_id, url, target AS claim, span AS reason FROM cited WHERE type = 'justification'
),
arguments AS (
    FROM reasoned
    UNION ALL
    -- A claim that was given no reason is kept, with a null one.
    SELECT concession_id, url, span, NULL FROM cited
    ANTI JOIN reasoned ON reasoned.concession_id = cited.concession_id AND reasoned.claim = cited.span
    WHERE type = 'claim'
)
SELECT
    concession.target.author AS persuader,
    concession.author AS persuaded,
    claim.text AS claim,
    reason.text AS reason,
    arguments.url AS link,
    concession.span.text AS concession,
    concession.url AS concession_link,
    concession.score,
    concession.thread_id
FROM signals concession
-- So is a concession for which no argument was found.
LEFT JOIN arguments ON arguments.concession_id = concession.id
WHERE concession.type = 'concession'
ORDER BY concession.thread_id, concession.time, concession.id, arguments.claim.start, arguments.reason.start;
