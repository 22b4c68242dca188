"""Builds the entailer that the settings describe. With no hypotheses, nothing of the model is imported."""

from collections import Counter
from typing import TYPE_CHECKING

from streamer.config.entailment import Entailment
from streamer.config.settings import Settings
from streamer.errors import ConfigError

if TYPE_CHECKING:
    from streamer.entailment.inference import Inference
    from streamer.entailment.judge import Judge
    from streamer.scoring.scorer import Scorer
    from streamer.threads.findings import Entailer


def entailer(settings: Settings, scorer: "Scorer") -> "Entailer | None":
    """The same for every pack: of the scorer's work it reads only the units."""
    if not settings.hypotheses:
        return None
    name, uses = Counter(hypothesis.name for hypothesis in settings.hypotheses).most_common(1)[0]
    if uses > 1:
        raise ConfigError(f"Two hypotheses are named {name}. A signal's id holds the name, so give each its own.")
    from streamer.entailment.watching import Watcher

    return Watcher(judge(settings.entailment), settings.hypotheses, settings.entailment)


def judge(settings: Entailment) -> "Judge":
    from streamer.entailment import fitted, installation
    from streamer.entailment.judge import Judge

    return Judge(installation.verified(settings), fitted.heads(fitted.shipped()), fitted.tables(fitted.shipped()))


def large_judge(settings: Entailment) -> "Inference":
    """Too slow for signals. `streamer ask` has it read each exchange once."""
    from streamer.entailment import installation
    from streamer.entailment.inference import Inference

    return Inference(installation.verified(settings, installation.ASKING) / installation.LARGE_JUDGE)
