"""The signals of one post, from the post and its context."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from streamer.scoring.bearings import Bearing, Found, Verdict
from streamer.signals import Signal, SignalType, Span, signal_id
from streamer.threads.context import Context
from streamer.threads.entries import Entry
from streamer.threads.records import moment

MAX_EVIDENCE = 12
_LIKELY = 0.5


class Entailed(NamedTuple):
    """A unit of a post shows that a hypothesis holds of its author."""

    hypothesis: str
    label: str
    unit: int
    score: float


Entailer = Callable[[Entry, Entry | None], Iterable[Entailed]]
"""Given a post that has an author, and the post that it answers. Its result must depend on nothing else."""


@dataclass
class Findings:
    entry: Entry
    model: str
    signals: list[Signal] = field(default_factory=list)
    addressee: Entry | None = None

    def __post_init__(self) -> None:
        self._time = moment(self.entry.post.created)

    def add(self, kind: SignalType, score: float, span: Span | None, target: Span | None = None, **rest: Any) -> None:
        entry = self.entry
        ends = (span or entry.whole, target) if target else (span or entry.whole,)
        self.signals.append(
            Signal(
                id=signal_id(kind, entry.thread_id, *ends, name=rest.get("hypothesis")),
                type=kind,
                thread_id=entry.thread_id,
                community=entry.post.community,
                post_id=entry.post_id,
                url=entry.post.url,
                author=entry.author,
                time=self._time,
                score=round(score, 4),
                model=self.model,
                span=span,
                target=target,
                **rest,
            )
        )


def find(context: Context, bearing: Bearing, model: str, entailer: Entailer | None = None) -> Findings:
    entry = context.entry
    findings = _arguments(entry, model, titled=not context.repeats_title)
    if not entry.passage.units:
        return findings
    for number, _, link in bearing.later_reasons:
        findings.add("justification", link.score, entry.span(link.source), context.window[number].span(link.target))
    if bearing.verdict:
        _answers(findings, context, bearing.relations, bearing.verdict)
    if entailer and entry.author:
        for hypothesis, label, unit, score in entailer(entry, findings.addressee):
            findings.add("entailment", score, entry.span(unit), hypothesis=hypothesis, label=label)
    return findings


def _arguments(entry: Entry, model: str, titled: bool) -> Findings:
    """The claims and reasons that need no other post."""
    findings = Findings(entry, model)
    for unit, score in entry.passage.claims.items():
        if titled or entry.span(unit).field != "title":
            findings.add("claim", score, entry.span(unit))
    for source, target, score in entry.passage.reasons:
        if titled or entry.span(target).field != "title":
            findings.add("justification", score, entry.span(source), entry.span(target))
    return findings


def _answers(findings: Findings, context: Context, relations: list[Found], verdict: Verdict) -> None:
    entry, answered = context.entry, context.answered
    likeliest, stance, score, strength, conceded = verdict
    addressee = findings.addressee = answered[likeliest]
    agrees = conceded or (stance == "agree" and score >= _LIKELY)
    for number, label, link in relations:
        # A reply that is likely on the other's side does not also attack them, unless that is likely too.
        if not (agrees and number == likeliest and label == "attack" and link.score < _LIKELY):
            findings.add(
                "relation", link.score, entry.span(link.source), answered[number].span(link.target), label=label
            )
    evidence = _case(findings.signals, bare_claims=stance != "agree")
    findings.add("stance", score, None, addressee.whole, label=stance)
    if evidence:
        findings.add("persuasion", strength, None, addressee.whole, evidence=evidence)
    if conceded:
        moved_by = _case(_arguments(addressee, findings.model, titled=False).signals, bare_claims=True)
        if addressee.post.reading and addressee.post.reading.model != findings.model:
            # Subscribers still hold what another pack found in that post.
            moved_by = [signal for signal in moved_by if signal in addressee.post.published]
        findings.add("concession", conceded[1], entry.span(conceded[0]), addressee.whole, evidence=moved_by)


def _case(signals: list[Signal], bare_claims: bool) -> list[str]:
    """Ids of the strongest attacks and reasons, each reason after its claim. Failing those, of the claims."""
    ranked = sorted(signals, key=lambda signal: -(signal.score or 0))
    claims = {signal.span: signal.id for signal in ranked if signal.type == "claim"}
    case: dict[str, None] = {}
    for signal in ranked:
        if signal.type == "justification" and signal.target in claims:
            case[claims[signal.target]] = None
        if signal.type == "justification" or signal.label == "attack":
            case[signal.id] = None
    return list(case or (claims.values() if bare_claims else ()))[:MAX_EVIDENCE]
