"""The hypotheses to look for, and the model that judges them."""

from typing import Annotated, Literal

from msgspec import Meta

from streamer.config.section import Name, Section

AUTHOR = "{author}"
MAX_HYPOTHESIS = 400

HypothesisType = Literal["fact", "belief", "desire", "intent"]
_Text = Annotated[str, Meta(min_length=1, max_length=MAX_HYPOTHESIS)]


class Hypothesis(Section, frozen=True):
    name: _Text
    text: _Text
    """About `{author}`. Without it, a statement that the author is taken to make."""
    type: HypothesisType | None = None
    examples: tuple[_Text, ...] = ()
    """Other ways in which people say it. A sentence that is close to one passes the gate."""

    def __post_init__(self) -> None:
        if problem := fault(self.text):
            raise ValueError(f"The hypothesis {self.name} {problem}")


class Entailment(Section, frozen=True):
    model_dir: Name | None = None
    threshold: Annotated[float, Meta(gt=0, lt=1)] = 0.7
    gate: Annotated[float, Meta(gt=0, le=1)] = 0.003
    """The share of ordinary forum sentences that each hypothesis lets through to the judge."""


def fault(text: str) -> str | None:
    """What keeps a text from being judged, worded to follow "The hypothesis"."""
    rest = text.replace(AUTHOR, "")
    if len(text) > MAX_HYPOTHESIS:
        return f"is longer than {MAX_HYPOTHESIS} characters. Say one thing in one sentence."
    if "{" in rest or "}" in rest:
        return f"has braces that are not {AUTHOR}, the only placeholder."
    if not any(map(str.isalpha, rest)):
        return f'says nothing. Write a sentence such as "{AUTHOR} wants a refund".'
    return None
