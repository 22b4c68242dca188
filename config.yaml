# Every setting, at its default. Keep only what you change.
# The environment overrides this file: kafka.bootstrap_servers is STREAMER_KAFKA__BOOTSTRAP_SERVERS.

kafka:
  # host:port, or several with commas between.
  bootstrap_servers: 127.0.0.1:9092
  # Daemons with one group id share the work. The internal topics are named after it.
  group_id: streamer
  # Unique to each daemon, and the same across its restarts. The default is the host name.
  # instance_id: streamer-0
  # A daemon that is back within this time keeps its partitions. After it, the others take them.
  session_timeout_seconds: 30
  # A loop that stands still for this long ends the process, for its supervisor to restart.
  stall_timeout_seconds: 120
  # Of what the daemon writes: none, gzip, snappy, lz4 or zstd. It reads them all.
  compression: lz4
  # PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL. See "Security" in docs/operations.md.
  security_protocol: PLAINTEXT
  # PEM files. Without a CA file, the system's authorities are trusted. The next three are for mutual TLS.
  ssl_cafile:
  ssl_certfile:
  ssl_keyfile:
  ssl_password_file:
  # PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
  sasl_mechanism:
  sasl_username:
  # Give the password in a file, or in the environment as STREAMER_KAFKA__SASL_PASSWORD.
  sasl_password_file:
  sasl_password:

topics:
  # Your posts, under any key or none. The daemon creates the other topics.
  posts: forum.posts
  signals: forum.signals
  # Records that cannot be read, with the reason and their origin.
  dead_letters: forum.dead-letters
  # The most daemons that can share the work. Fixed when a group first starts.
  partitions: 24
  # Unset, topics take the cluster's replication.
  replication_factor:
  # Dead letters hold posts as they were sent, and erasure does not reach them: keep this short.
  dead_letter_days: 3
  # The input pauses while more events than this are routed and not yet scored.
  max_routed_lag: 10000

state:
  # A cache of the changelog topic, one folder for each daemon. Losing it costs only a restore.
  dir: state
  # A thread with no event for this long is dropped. Signals are kept for nine tenths of it.
  expire_after_days: 30
  # Deleted text is gone from our topics and files within this time.
  erase_within_hours: 24

metrics:
  # Serves /metrics, /healthz and /readyz, without authentication. In a container, use 0.0.0.0.
  address: 127.0.0.1
  port: 9108

input:
  # events, reddit, discourse, github, stackexchange, convokit or table. See docs/formats.md.
  format: events
  # For events, table and convokit records that name none: markdown, html, bbcode or plain.
  markup: markdown
  # Of files. Kafka records are always UTF-8.
  encoding: utf-8
  # day-first or month-first. Unset, a date such as 03/04/2026 is refused.
  date_order:
  # Score Discourse's whispers, private messages and hidden posts too.
  include_private: false
  # For table: the column or dotted path of a field whose name is not a usual one, as in {text: message.body}.
  columns: {}

models:
  # default, papers, or the folder of a pack made by `streamer train`. See docs/models.md.
  pack: default

threads:
  # How many of an author's earlier entries in a thread a reason can reach back to.
  window: 3

authors:
  # Posts by these accounts count as never seen. Letter case does not matter, and a reader's prefix, as in
  # reddit:DeltaBot, may be left out.
  bots:
    - AutoModerator
    - DeltaBot
    - RemindMeBot
    - discobot
    - system
    - github-actions[bot]
    - dependabot[bot]
    - stale[bot]
    - codecov[bot]
  # The same, for people. It applies to new events: `streamer forget` removes what they wrote before.
  opted_out: []

# What to look for in each author's posts. They need a model that `streamer fetch` gets. See docs/entailment.md.
hypotheses: []
#  - name: leaving
#    text: "{author} wants to stop using the product"
#    type: desire                                # fact, belief, desire or intent; guessed if left out
#    examples: ["I am cancelling my account."]   # other ways to say it

entailment:
  # Where `streamer fetch` puts the model. Unset, the user's cache folder.
  model_dir:
  # The least score that is published.
  threshold: 0.7
  # The share of ordinary sentences that each hypothesis lets through to the slow model.
  gate: 0.003
