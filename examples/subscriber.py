"""Keeps the table of signals in SQLite until stopped: python subscriber.py BROKER TOPIC FILE"""

import json
import sqlite3
import sys

from kafka import KafkaConsumer

broker, topic, file = sys.argv[1:]
db = sqlite3.connect(file, timeout=60)
db.execute("CREATE TABLE IF NOT EXISTS signals (id TEXT PRIMARY KEY, signal TEXT)")
options = {"isolation_level": "read_committed", "auto_offset_reset": "earliest", "allow_auto_create_topics": False}
consumer = KafkaConsumer(topic, bootstrap_servers=broker, **options)
while True:
    with db:
        for record in (record for records in consumer.poll(timeout_ms=1000).values() for record in records):
            signal = json.loads(record.value)
            db.execute("DELETE FROM signals WHERE id = ?", [signal["id"]])
            if not signal["retracted"]:
                db.execute("INSERT INTO signals VALUES (?, ?)", [signal["id"], record.value.decode()])
