"""Makes examples of a reason given in a later entry, which the labels have very few of, by cutting posts in two."""

from collections.abc import Iterator

from msgspec.structs import replace

from streamer.signals import Span
from streamer.training.labels import Label, LabelledThread

_MOST_GAP = 8
_MOST_REASONS = 2


def followups(thread: LabelledThread, stay: int) -> Iterator[LabelledThread]:
    """For each claim whose reasons follow it at once: the post up to the claim, then reasons as the next entry.

    The first `stay` reasons stay with the claim.
    """
    links = sorted(
        (label.target.post_id, label.target.end or 0, label.span.start or 0, label.span.end or 0, number)
        for number, label in enumerate(thread.labels)
        if label.task == "justification" and label.target and label.target.field == "text"
        if label.span.post_id == label.target.post_id
    )
    for event in thread.events:
        for cut in sorted({end for post_id, end, *_ in links if post_id == event.post_id}):
            after = [link[2:] for link in links if link[:2] == (event.post_id, cut) and link[2] >= cut][:_MOST_REASONS]
            if not after or after[0][0] - cut > _MOST_GAP or not event.author:
                continue
            after = after if after[-1][0] - after[0][1] <= _MOST_GAP else after[:1]
            if len(after) <= stay:
                continue
            end, after = after[stay - 1][1] if stay else cut, after[stay:]
            start, thread_id = after[0][0], f"{event.thread_id}/{event.post_id}/{cut}"
            opens = event.text.rfind("\n\n", 0, max(cut - 400, 0)) + 1
            first = replace(event, thread_id=thread_id, title=None, text=event.text[opens:end])
            second = replace(first, post_id="later", parent_id=event.post_id, text=event.text[start : after[-1][1]])
            labels = []
            for left, right, number in after:
                claim = thread.labels[number].target or thread.labels[number].span
                reason = Span("later", event.author, "text", left - start, right - start)
                labels.append(
                    Label("justification", reason, replace(claim, start=(claim.start or 0) - opens, end=cut - opens))
                )
            yield LabelledThread(thread.group, [first, second], labels, ("later_justification",), thread.weight)


def decoy(made: LabelledThread, other: LabelledThread, claim: bool) -> LabelledThread:
    """A follow-up that justifies nothing: another thread's reason, or its claim. Else any short next entry would do."""
    first, second = made.events
    target = other.labels[0].target
    text = target.text if claim and target and target.text else other.events[1].text
    return LabelledThread(made.group, [first, replace(second, text=text)], [], made.tasks, made.weight)
