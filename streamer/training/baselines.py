"""What position alone gives, with no model."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from streamer.signals import Span
from streamer.threads.entries import Entry
from streamer.training.labels import Label
from streamer.training.measures import overlap
from streamer.training.preparation import Prepared


def sentences(entry: Entry) -> list[Span]:
    found = []
    for _, numbers in groupby(range(len(entry.passage)), lambda unit: entry.passage.units[unit].sentence):
        first, *rest = (entry.span(number) for number in numbers)
        found.append(Span(first.post_id, first.author, first.field, first.start, (rest or [first])[-1].end))
    return found


def by_position(post: Prepared) -> Iterator[Label]:
    """Every sentence is a claim, justified by the next. A reply disagrees, and its first sentence attacks, and
    supports, the first of the post that it answers."""
    entry, own = post.entry, sentences(post.entry)
    yield from (Label("claim", sentence) for sentence in own)
    yield from (Label("justification", reason, claim) for claim, reason in pairwise(own))
    for answered in post.context.answered[:1]:
        yield Label("attack", own[0], sentences(answered)[0])
        yield Label("support", own[0], sentences(answered)[0])
        yield Label("stance", entry.whole, answered.whole, "disagree")


def by_paragraph(post: Prepared) -> Iterator[Label]:
    """Each sentence justifies its paragraph's first: far stronger than the next-sentence baseline on long posts."""
    blocks = {unit.sentence: unit.block for unit in post.entry.passage.units}
    for _, paragraph in groupby(zip(sentences(post.entry), blocks.values(), strict=True), lambda pair: pair[1]):
        first, *rest = (sentence for sentence, _ in paragraph)
        yield from (Label("justification", sentence, first) for sentence in rest)


def nearest_claim(post: Prepared) -> Iterator[Label]:
    """With the claims given: each other sentence justifies the nearest claim before it."""
    claims = [label.span for label in post.labels if label.task == "claim"]
    last = None
    for sentence in sentences(post.entry):
        if own := [claim for claim in claims if overlap(sentence, claim)]:
            last = own[-1]
        elif last:
            yield Label("justification", sentence, last)
