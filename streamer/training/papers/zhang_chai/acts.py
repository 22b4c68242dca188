"""Tags utterances with dialogue acts. The paper read them from Switchboard's annotation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier

from streamer.text.body import words
from streamer.training.corpora.swda import Utterance

Said = tuple[str, str]
"""Speaker and text."""


class Tagger:
    def __init__(self, conversations: Sequence[Sequence[Utterance]]) -> None:
        self._hasher = FeatureHasher(2**18, input_type="string")
        rows = (row for talk in conversations for row in _features([(speaker, text) for speaker, text, _ in talk]))
        self._model = SGDClassifier(alpha=2e-5, max_iter=5, tol=None, average=True, random_state=0)
        self._model.fit(self._hasher.transform(rows), [act for talk in conversations for _, _, act in talk])

    def tag(self, conversation: Sequence[Said]) -> list[str]:
        return [str(act) for act in self._model.predict(self._hasher.transform(_features(conversation)))]

    def accuracy(self, conversations: Sequence[Sequence[Utterance]]) -> float:
        right = [
            act == utterance.act
            for talk in conversations
            for act, utterance in zip(self.tag([(speaker, text) for speaker, text, _ in talk]), talk, strict=True)
        ]
        return sum(right) / len(right)


def _features(conversation: Sequence[Said]) -> Iterator[set[str]]:
    """An utterance's words and word pairs, and its opening joined with what came before: "yeah" after a question is
    an answer, and after a statement a backchannel."""
    for (earlier, before), (speaker, text) in pairwise([("", ""), *conversation]):
        tokens = ["<", *words(text), text.rstrip()[-1:], ">"]
        setting = f"{earlier == speaker} {before.rstrip().endswith('?')}"
        yield {
            *tokens,
            *map(" ".join, pairwise(tokens)),
            f"length {len(tokens).bit_length()}",
            f"{setting} {tokens[1]}",
            f"after {words(before)[:2]}",
        }
