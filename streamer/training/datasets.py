"""Which threads packs are fitted on. No thread that any figure is tested on is among them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from zlib import crc32

from msgspec import structs

from streamer.text.body import words
from streamer.training.corpora import (
    aif,
    argulens,
    cdcp,
    cmv_branches,
    cmv_chains,
    cmv_modes,
    cmv_pairs,
    cmv_whole,
    debagreement,
    model_labelled,
)
from streamer.training.corpora.deltas import unmarked
from streamer.training.followups import decoy, followups
from streamer.training.labels import LabelledThread


def bucket(group: str, buckets: int) -> int:
    """The one map from a thread to its fold, across all corpora."""
    return crc32(group.encode()) % buckets


def names(thread: LabelledThread) -> set[str]:
    """The Change My View corpora share threads, some by id and some only by title."""
    title = "".join(words(thread.events[0].title or ""))
    return {thread.group, title} - {""}


def without(threads: list[LabelledThread], tested: list[LabelledThread]) -> list[LabelledThread]:
    held = {name for thread in tested for name in names(thread)}
    return [thread for thread in threads if not names(thread) & held]


def _debagreement(corpora: Path) -> list[LabelledThread]:
    """Its two files share hundreds of submissions, so they are joined and split again."""
    return debagreement.read(corpora, "dev") + debagreement.read(corpora, "test")


def stance_test(corpora: Path) -> list[LabelledThread]:
    return [thread for thread in _debagreement(corpora) if bucket(thread.group, 5) == 0]


def crossvalidated(corpora: Path) -> dict[str, list[LabelledThread]]:
    """The forums whose human labels the heads are fitted on. The encoder sees neither."""
    return {"cmv-modes": cmv_modes.read(corpora), "regulation-room": aif.regulation_room(corpora)}


def held_out(corpora: Path) -> dict[str, list[LabelledThread]]:
    """The test part of each other corpus with human labels, by the name that its threads' ids begin with."""
    labelled = {thread.group for thread in model_labelled.read(corpora)}
    return {
        "debagreement": stance_test(corpora),
        "cdcp": cdcp.read(corpora, "test"),
        "qt30": [thread for thread in aif.qt30(corpora) if _is_spoken_test(thread)],
        "argulens": [thread for thread in argulens.read(corpora) if thread.group not in labelled],
    }


def spoken(corpora: Path) -> list[LabelledThread]:
    return [thread for thread in aif.qt30(corpora) if not _is_spoken_test(thread)]


def _is_spoken_test(thread: LabelledThread) -> bool:
    return bucket(thread.group, 5) < 2


@cache
def _tested(corpora: Path) -> list[LabelledThread]:
    return cmv_modes.read(corpora) + cmv_whole.read(corpora) + stance_test(corpora)


def pairs(corpora: Path) -> list[LabelledThread]:
    """Pairs have no ids and most branches no titles, so those that share a thread are known by their text."""
    elsewhere = {opening for thread in cmv_branches.read(corpora) for opening in _openings(thread)}
    return [pair for pair in without(cmv_pairs.read(corpora), _tested(corpora)) if not _openings(pair) & elsewhere]


def _openings(thread: LabelledThread) -> set[tuple[str, ...]]:
    lines = (words(line[:200]) for event in thread.events for line in event.text.splitlines())
    return {tuple(line[:12]) for line in lines if len(line) >= 12}


def untested(threads: list[LabelledThread], corpora: Path) -> list[LabelledThread]:
    return without(threads, _tested(corpora) + cmv_pairs.read(corpora))


def model_labelled_threads(corpora: Path, weight: float = 1.0) -> list[LabelledThread]:
    return [replace(thread, weight=weight) for thread in untested(model_labelled.read(corpora), corpora)]


def stances(corpora: Path) -> list[LabelledThread]:
    return untested(_debagreement(corpora), corpora)


def branches(corpora: Path) -> list[LabelledThread]:
    """Those in which nobody speaks of a delta, so that their replies are examples of not giving ground."""
    return [
        replace(
            thread,
            events=[structs.replace(event, text=unmarked(event.text)) for event in thread.events],
            tasks=("concession",),
        )
        for thread in untested(cmv_branches.read(corpora), corpora)
        if not any(mark in event.text.lower() for event in thread.events for mark in ("delta", "∆", "δ", "#8710"))
    ]


def chains(corpora: Path) -> list[LabelledThread]:
    return untested(cmv_chains.read(corpora), corpora)


def concessions(corpora: Path) -> list[LabelledThread]:
    """The chains have no authors. So that a head does not learn that only the person answered can give ground, a
    quarter of the givers are made bystanders."""
    found = chains(corpora)
    for thread in found:
        if bucket(thread.events[0].thread_id, 4) == 0:
            thread.events[-1] = structs.replace(thread.events[-1], author="bystander")
    return found + branches(corpora)


def for_heads(threads: list[LabelledThread]) -> list[LabelledThread]:
    """The eighth that the encoder never sees, so that the heads above it learn how far to trust it on new posts."""
    return [thread for thread in threads if bucket("enc" + thread.group, 8) == 0]


def for_encoder(threads: list[LabelledThread]) -> list[LabelledThread]:
    return without(threads, for_heads(threads))


def cut_in_two(threads: list[LabelledThread], share: float, stay: int = 0) -> list[LabelledThread]:
    made = [followup for thread in threads for followup in followups(thread, stay)]
    kept = [thread for thread in made if bucket(thread.events[0].thread_id, 100) < 100 * share]
    return kept + [decoy(thread, kept[at - len(kept) // 2], claim=at % 3 > 0) for at, thread in enumerate(kept)]
