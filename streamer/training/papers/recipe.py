"""The pack `papers`: the plain recipe, with the justification and relation heads of the first two papers."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from streamer.training import plain, rows
from streamer.training.papers import subtasks
from streamer.training.papers.biran_rambow import mining
from streamer.training.papers.naive_bayes import NaiveBayes
from streamer.training.recipe import Plan, Recipe, logistic

_UNIT = ("place", "ngrams", "connectives", "previous:connectives", "following:connectives")
_ENDS = ("source:place", "target:place", "source:head:claim", "target:head:claim", "shared_words")
_REASON = ("source:head:argumentative", "source:sentence_length", "source:chance:function", "target:head:supported")
_CONTEXT = ("head:attachment", "choice:attachment", "subtasks", "macro", "flow", "source:head:function")

PLANS = (
    Plan("claim", rows.claims, _UNIT, by_people=True),
    Plan("argumentative", subtasks.justifying, ("indicators", "word_pairs:sides:ordered"), NaiveBayes),
    Plan("function", subtasks.function, _UNIT),
    Plan("role", subtasks.role, _UNIT),
    Plan("attacked", subtasks.attacked, _UNIT),
    Plan("supported", subtasks.supported, _UNIT),
    # Nearly all that `function` calls support is within one author, which reads nothing like agreement.
    Plan("agreeing", partial(rows.starting, "support"), _UNIT, logistic(3)),
    Plan(
        "justification", rows.justifications, (*_ENDS, *_REASON, "offset", "claims_between", "steering"), by_people=True
    ),
    Plan("later_justification", rows.later_justifications, (*_ENDS, *_REASON, "quoting", "source:ngrams")),
    Plan("attachment", subtasks.attachment, (*_ENDS, "quoting", "source:head:function", "target:head:attacked")),
    Plan("attack", partial(subtasks.relation, "attack"), _CONTEXT, by_people=True),
    Plan("support", partial(subtasks.relation, "support"), (*_CONTEXT, "source:head:agreeing"), by_people=True),
)


def recipe(corpora: Path) -> Recipe:
    base = plain.recipe(corpora)
    replaced = {plan.name for plan in PLANS}
    return replace(
        base,
        name="papers",
        resources=base.resources | mining.mine(corpora, ["sides"]).resources(),
        plans=[*PLANS, *(plan for plan in base.plans if plan.name not in replaced)],
    )
