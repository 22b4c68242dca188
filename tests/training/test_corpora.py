from collections import Counter

import pytest

from streamer.scoring.bearings import STANCES
from streamer.training import datasets, evaluation
from streamer.training.corpora import aif, cmv_modes, cmv_whole
from streamer.training.encoder import curriculum
from streamer.training.measures import total


@pytest.fixture(scope="module")
def corpora(shared):
    return shared / "corpora"


def test_cmv_modes_gives_its_published_counts(corpora):
    threads = cmv_modes.read(corpora)
    counts = Counter(label.task for thread in threads for label in thread.labels)
    assert (len(threads), len({thread.group for thread in threads}), counts["attack"]) == (81, 27, 553)
    assert counts["justification"] == pytest.approx(1343, rel=0.01)


def test_the_whole_threads_have_their_21_deltas_and_no_sign_of_them(corpora):
    threads = cmv_whole.read(corpora)
    assert sum(len(thread.labels) for thread in threads) == 21
    assert not any(
        mark in event.text.lower() for t in threads for event in t.events for mark in ("delta", "∆", "&#8710")
    )


def test_the_argument_maps_become_flat_threads_whose_labels_point_at_their_words(corpora):
    comments, spoken = aif.regulation_room(corpora), aif.qt30(corpora)
    assert sum(label.task == "attack" for thread in comments for label in thread.labels) == 97
    assert len(spoken) > 1400
    for thread in comments + spoken:
        posts = {event.post_id: event for event in thread.events}
        assert not any(event.parent_id for event in thread.events)
        for label in thread.labels:
            assert all(posts[end.post_id].text[end.start : end.end] == end.text for end in (label.span, label.target))
            assert label.task == "attack" or (label.task == "justification") == (
                label.span.author == label.target.author
            )


def test_no_tested_thread_reaches_the_encoder_or_its_teacher(corpora):
    tested = cmv_whole.read(corpora) + datasets.pairs(corpora)
    for threads in (datasets.crossvalidated(corpora) | datasets.held_out(corpora)).values():
        tested += threads
    taught = curriculum.threads(corpora) + curriculum.unlabelled(corpora)
    assert len(taught) > 15000
    assert datasets.without(taught, tested) == taught


def test_the_shipped_pack_reads_stance_better_than_always_guessing_one(corpora, engine):
    results = evaluation.evaluate(datasets.stance_test(corpora)[::5], engine.scorer)
    ours, plain = (
        sum(total(found[stance].values()).f1 for stance in STANCES) / 3
        for found in (results.tallies, results.baselines)
    )
    assert ours > 0.45 > plain
