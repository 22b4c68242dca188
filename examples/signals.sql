-- DuckDB: folds signals.jsonl, as `streamer replay` or `streamer tail` wrote it, into the table `signals`.
CREATE OR REPLACE TEMP TABLE arrivals AS
SELECT row_number() OVER () AS arrival, *
FROM read_json('signals.jsonl', format = 'newline_delimited', columns = {
    id: 'VARCHAR', type: 'VARCHAR', thread_id: 'VARCHAR', community: 'VARCHAR', post_id: 'VARCHAR', url: 'VARCHAR',
    author: 'VARCHAR', time: 'TIMESTAMP', score: 'DOUBLE', model: 'VARCHAR', retracted: 'BOOLEAN',
    span: 'STRUCT(post_id VARCHAR, author VARCHAR, field VARCHAR, start INTEGER, "end" INTEGER, text VARCHAR)',
    target: 'STRUCT(post_id VARCHAR, author VARCHAR, field VARCHAR, start INTEGER, "end" INTEGER, text VARCHAR)',
    label: 'VARCHAR', hypothesis: 'VARCHAR', evidence: 'VARCHAR[]', parts: 'MAP(VARCHAR, DOUBLE)'
});

-- The last record of each id stands, unless it is a retraction or a later erasure names either of its ends.
-- An author is forgotten up to the erasure's time.
CREATE OR REPLACE TABLE signals AS
WITH erasures AS (FROM arrivals WHERE type = 'erasure'),
latest AS (FROM arrivals QUALIFY arrival = max(arrival) OVER (PARTITION BY id))
SELECT s.* EXCLUDE (arrival, retracted)
FROM latest s
ANTI JOIN erasures a ON a.arrival > s.arrival AND a.author = s.author AND coalesce(s.time <= a.time, true)
ANTI JOIN erasures b ON b.arrival > s.arrival AND b.author = s.target.author AND coalesce(s.time <= b.time, true)
ANTI JOIN erasures c ON c.arrival > s.arrival AND c.thread_id = s.thread_id AND c.post_id = s.post_id
ANTI JOIN erasures d ON d.arrival > s.arrival AND d.thread_id = s.thread_id AND d.post_id = s.target.post_id
WHERE NOT s.retracted AND s.type <> 'erasure';
