"""Who earns what from a post, and how an author's credits add up to their standing in the thread."""

from collections.abc import Iterator, Mapping
from math import expm1, log1p

from streamer.signals import Signal, signal_id
from streamer.text.body import words
from streamer.threads.context import Context
from streamer.threads.findings import Findings
from streamer.threads.ledger import Ledger
from streamer.threads.records import Credit, Post, digest, moment

PARTS = ("arguments", "agreement", "concessions", "uptake", "unanswered")
_COUNTED = 100
_EVIDENCE = 5
_REPEAT = 0.6
# Each holds a name, so this bounds the size of a post's record.
_MOST_CREDITS = 40


def credits(context: Context, findings: Findings) -> list[Credit]:
    """Answering oneself earns nobody anything. Nor does saying the same again, but for conceding to someone else."""
    earned = [] if context.continues else list(_earned(findings))
    if earned and _repeats(context):
        earned = [credit for credit in earned if credit.part == "concessions"]
    best: dict[tuple[str, str, int], Credit] = {}
    for credit in sorted(earned, key=lambda credit: -credit.value):
        best.setdefault(credit[:3], credit)
    # A mark that an attack is answered is worth nothing, yet must stay. There is one for each post answered.
    return [credit for number, credit in enumerate(best.values()) if number < _MOST_CREDITS or credit.signal is None]


def _repeats(context: Context) -> bool:
    entry = context.entry
    return any(len(entry.phrases & earlier.phrases) >= _REPEAT * len(entry.phrases) for earlier in context.window)


def _earned(findings: Findings) -> Iterator[Credit]:
    """An author's own claim counts once however often it is made, and each other person once for each part.

    All anonymous posts together count as much as one person: anyone can write fifty.
    """
    entry = findings.entry
    author, place = entry.author, entry.post.place
    giver = digest(author)
    for signal in findings.signals:
        target, score = signal.target, signal.score or 0.0
        if target is None or target.author is None:
            continue
        if signal.type == "justification":
            claim = [word for word in words(target.text or "") if not word.isdigit()]
            yield _by_value(target.author, "arguments", digest(claim), score, signal.id)
        elif signal.type == "concession":
            yield _by_value(target.author, "concessions", giver, score, signal.id)
        elif signal.label in ("support", "agree"):
            yield _by_value(target.author, "agreement", giver, score, signal.id)
        if signal.type == "relation":
            yield _by_value(target.author, "uptake", giver, score, signal.id)
        # Between two people the last word counts: an attack, until the other's next reply cancels it.
        if signal.label == "attack" and author:
            yield Credit(author, "unanswered", digest(target.author), place, score, signal.id)
        if signal.type in ("stance", "relation"):
            yield Credit(target.author, "unanswered", giver, place, 0.0, None)


def _by_value(author: str, part: str, key: int, value: float, signal: str) -> Credit:
    return Credit(author, part, key, round(value * 10_000).to_bytes(2), value, signal)


def score(parts: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """0 with no credit at all. More of any part never lowers it, and each has diminishing returns."""
    return -expm1(-sum(weights[part] * log1p(parts[part]) for part in PARTS))


def standing(
    thread_id: str, author: str, latest: Post, ledger: Ledger, weights: Mapping[str, float], model: str
) -> Signal:
    counted = ledger.strongest(thread_id, author, _COUNTED)
    parts = dict.fromkeys(PARTS, 0.0)
    for part, value, _ in counted:
        parts[part] += value
    counted.sort(key=lambda credit: -weights[credit[0]] * credit[1])
    return Signal(
        id=signal_id("influence", thread_id, name=author),
        type="influence",
        thread_id=thread_id,
        community=latest.community,
        author=author,
        time=moment(latest.created),
        score=round(score(parts, weights), 4),
        model=model,
        parts={part: round(value, 4) for part, value in parts.items()},
        evidence=list(dict.fromkeys(signal for _, _, signal in counted if signal))[:_EVIDENCE],
    )
