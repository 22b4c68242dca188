"""Looks for the configured hypotheses in each post."""

from collections.abc import Iterator, Sequence

from cachetools import LRUCache

from streamer.config.entailment import Entailment, Hypothesis
from streamer.entailment import echoes
from streamer.entailment.judge import Judge, Posed
from streamer.entailment.statements import Statement, statements
from streamer.threads.entries import Entry
from streamer.threads.findings import Entailed
from streamer.threads.records import digest

_MOST_JUDGED = 2
_REMEMBERED = 20_000


class Watcher:
    """An `Entailer`. It gives at most one signal for each post and hypothesis, at the unit that shows it best."""

    def __init__(self, judge: Judge, hypotheses: Sequence[Hypothesis], settings: Entailment) -> None:
        self._judge, self._threshold = judge, settings.threshold
        self._posed = {hypothesis.name: judge.pose(hypothesis.text, hypothesis.type) for hypothesis in hypotheses}
        self._queries = [judge.query(self._posed[given.name], settings.gate, given.examples) for given in hypotheses]
        self._passed: LRUCache[int, list[list[int]]] = LRUCache(_REMEMBERED)

    def __call__(self, entry: Entry, answered: Entry | None) -> Iterator[Entailed]:
        # Some feeds repeat the thread's title on every post, where it is not each author's statement.
        titled = answered is None or entry.passage.title is None or entry.passage.title != answered.passage.title
        own = self._candidates(entry, titled)
        others = self._candidates(answered, titled) if answered else [[] for _ in own]
        for (name, posed), mine, theirs in zip(self._posed.items(), own, others, strict=True):
            shown = [(self._judge.statement(said, posed), said.unit) for said in mine]
            shown += self._echoed(entry, answered, theirs, posed) if answered else []
            score, unit = max(shown, key=lambda found: found[0], default=(0.0, 0))
            if score >= self._threshold:
                yield Entailed(name, posed.label, unit, score)

    def _echoed(
        self, entry: Entry, answered: Entry, theirs: list[Statement], posed: Posed
    ) -> Iterator[tuple[float, int]]:
        judge = self._judge
        for said in theirs:
            if not said.asks and judge.statement(said, posed) < self._threshold:
                continue
            if echo := echoes.echo(judge, entry.passage, answered.passage, said, posed):
                yield echoes.answer(judge, echo, said, posed), echo.said.unit

    def _candidates(self, entry: Entry, titled: bool) -> list[list[Statement]]:
        said = statements(entry.passage, titled)
        key = digest(said)
        if key not in self._passed:
            self._passed[key] = self._judge.gate.closest(said, self._queries)
        return [[said[at] for at in places[:_MOST_JUDGED]] for places in self._passed[key]]
