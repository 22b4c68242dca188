import os
import random
import re
import sqlite3
import time
from contextlib import closing

import pytest

from streamer.errors import StateError
from streamer.kafka.cache import Cache
from streamer.kafka.topics import Topic
from streamer.threads.records import FORMAT, Chore, Key, Post
from streamer.threads.store import Store

KEY = Key("post", "t", "1")


def cache_of(folder, topic_id="first"):
    return Cache(folder, Topic("changelog", topic_id, [], frozenset(), {}))


def fill(cache, number=0):
    with closing(cache.open(number, 0)) as store:
        store.put(KEY, Post(1))
        store.drain()
        store.commit(10)


def offset(cache, end=10):
    with closing(cache.open(0, end)) as store:
        return store.changelog_offset


def test_a_cache_that_the_changelog_cannot_bring_up_to_date_is_not_used(tmp_path):
    cache = cache_of(tmp_path)
    fill(cache)
    assert offset(cache) == 10
    assert offset(cache_of(tmp_path, "made anew")) is None
    assert offset(cache, end=9) is None
    fill(cache)
    for file in tmp_path.iterdir():
        os.utime(file, (0, time.time() - 2 * 86_400))
    assert offset(cache) is None


def test_files_of_partitions_that_went_elsewhere_are_deleted_after_a_grace(tmp_path):
    cache = cache_of(tmp_path)
    for number in 1, 11:
        fill(cache, number)
    cache.sweep([1], grace=3600)
    assert len(list(tmp_path.iterdir())) == 2
    cache.sweep([1], grace=0)
    assert [file.name for file in tmp_path.iterdir()] == ["partition-1-first.db"]


def test_a_full_disk_is_named_and_the_cache_kept(tmp_path):
    cache = cache_of(tmp_path)
    fill(cache)
    with closing(cache.open(0, 10)) as store, pytest.raises(StateError, match="disk is full"), cache.guarding(0):
        store._db.execute("PRAGMA max_page_count = 1")
        store.put(KEY, Post(2, url="x" * 100_000))
        store.drain()
    assert offset(cache) == 10


def test_a_rollback_undoes_records_and_chores(tmp_path):
    with closing(Store(tmp_path / "state.db")) as store:
        store.put(KEY, Post(1))
        store.drain()
        store.put(Key("chore", "", "c"), Chore("replies", "t", "1"))
        store.rollback()
        assert (store.get(KEY, Post), store.chores, store.drain()) == (None, {}, [])


def test_a_scrub_leaves_no_scrap_of_a_replaced_record(tmp_path):
    chance, live = random.Random(1), {}

    def on_disk():
        return {int(mark) for file in tmp_path.iterdir() for mark in re.findall(rb"<(\d{5})>", file.read_bytes())}

    with closing(Store(tmp_path / "state.db")) as store:
        for mark in range(10_000, 13_000):
            live[name := str(chance.randrange(300))] = mark
            store.put(Key("post", "t", name), Post(1, url=f"<{mark}>" * chance.randrange(3, 900)))
            store.drain()
        store.commit(1)
        assert on_disk() > set(live.values())
        store.scrub()
        assert on_disk() == set(live.values())
        assert store.changelog_offset == 1


def test_a_cache_with_another_releases_tables_is_emptied_when_it_is_opened(tmp_path):
    cache = cache_of(tmp_path)
    with closing(sqlite3.connect(tmp_path / "partition-0-first.db")) as db:
        db.executescript(f"""
            PRAGMA user_version = {FORMAT};
            CREATE TABLE progress (id INTEGER PRIMARY KEY, changelog_offset INTEGER);
            INSERT INTO progress VALUES (0, 10);
            CREATE TABLE credits (thread TEXT);
            CREATE INDEX strongest ON credits (thread);
        """)
    with closing(cache.open(0, 10)) as store:
        assert (store.changelog_offset, store.ledger.strongest("t", "ana", 1)) == (None, [])
        store.commit(10)
        store.scrub()
    assert offset(cache) == 10
