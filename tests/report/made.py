"""Signals built by hand, so that no test here depends on a pack's scores."""

from msgspec.structs import replace

from streamer.report.lines import line
from streamer.signals import Signal, Span, signal_id
from tests.building import at

BAN = "We should ban cars."
DANGER = "They injured forty people."
SHOPS = "The shops would close."
VILLAGES = "No bus runs from the villages."
YIELD = "Fair point, I was wrong."
HOSTILE = "</script><!--<script><img src=x onerror=window.hacked=1>\x1b]0;title\x07\x1b[2J\x9b31m\r\u202e $style"


def span(post, author, text, start=0, field="text"):
    return Span(str(post), author, field, start, start + len(text), text)


def whole(end):
    return Span(end.post_id, end.author)


def signal(kind, score, source, target=None, thread="t", **fields):
    fields.setdefault("url", f"https://forum.example/{source.post_id}")
    fields.setdefault("community", "town")
    return Signal(
        id=signal_id(kind, thread, source, *([target] if target else [])),
        type=kind,
        thread_id=thread,
        post_id=source.post_id,
        author=source.author,
        time=at(int(source.post_id)),
        score=score,
        model="made-1",
        span=source if source.text else None,
        target=target,
        **fields,
    )


def influence(author, score, evidence=(), thread="t", community="town", **parts):
    return Signal(
        id=signal_id("influence", thread, name=author),
        type="influence",
        thread_id=thread,
        community=community,
        author=author,
        score=score,
        model="made-1",
        parts={"arguments": 0.0, "agreement": 0.0, "concessions": 0.0, "uptake": 0.0, "unanswered": 0.0} | parts,
        evidence=[each.id for each in evidence],
    )


def retraction(row):
    return Signal(id=row.id, type=row.type, thread_id=row.thread_id, post_id=row.post_id, retracted=True)


def erasure(author=None, post=None, thread=None):
    key = signal_id("erasure", thread, name=author or post)
    return Signal(id=key, type="erasure", thread_id=thread, post_id=post, author=author)


def rescored(row, score):
    return replace(row, score=score)


def quarrel(thread="t"):
    """ana makes a case, ben attacks it with one of his own, and ana gives ground. The rows, by name."""
    ban, danger = span(1, "ana", BAN), span(1, "ana", DANGER, 20)
    shops, villages = span(2, "ben", SHOPS), span(2, "ben", VILLAGES, 23)
    rows = {
        "ban": signal("claim", 0.9, ban, thread=thread),
        "danger": signal("justification", 0.6, danger, ban, thread),
        "shops": signal("claim", 0.8, shops, thread=thread),
        "villages": signal("justification", 0.7, villages, shops, thread),
        "attack": signal("relation", 0.3, shops, ban, thread, label="attack"),
        "disagrees": signal("stance", 0.4, whole(shops), whole(ban), thread, label="disagree"),
    }
    case = [rows["shops"].id, rows["villages"].id]
    yields = span(3, "ana", YIELD)
    rows["argues"] = signal("persuasion", 0.55, whole(shops), whole(ban), thread, evidence=case)
    rows["agrees"] = signal("stance", 0.85, whole(yields), whole(shops), thread, label="agree")
    rows["yields"] = signal("concession", 0.95, yields, whole(shops), thread, evidence=case)
    rows["ana"] = influence("ana", 0.2, [rows["danger"]], thread, arguments=0.6, uptake=0.3)
    rows["ben"] = influence("ben", 0.65, [rows["yields"]], thread, arguments=0.7, agreement=0.85, concessions=0.95)
    return rows


def hostile():
    """Every type of signal, with markup and escape codes in every string that a user can choose."""
    one, two = span(1, HOSTILE, HOSTILE, field="title"), span(2, HOSTILE + "2", HOSTILE)
    fields = {"thread": HOSTILE, "community": HOSTILE, "url": "javascript:window.hacked=1"}
    claim = signal("claim", 0.9, one, **fields)
    return [
        claim,
        signal("justification", 0.9, span(1, HOSTILE, HOSTILE), one, **fields),
        signal("relation", 0.9, two, one, label="attack", **fields),
        signal("stance", 0.9, whole(two), whole(one), label="disagree", **fields),
        signal("persuasion", 0.9, whole(two), whole(one), evidence=[claim.id], **fields),
        signal("concession", 0.9, two, whole(one), evidence=[claim.id], **fields),
        signal("entailment", 0.9, two, hypothesis=HOSTILE, label="belief", **fields),
        influence(HOSTILE, 0.9, [claim], HOSTILE, HOSTILE, arguments=0.9),
        erasure(HOSTILE + "3"),
    ]


def write(path, signals):
    path.write_bytes(b"".join(map(line, signals)))
    return str(path)
