import numpy as np
import pytest

from streamer.scoring import folder
from streamer.scoring.bearings import Wanted
from streamer.scoring.examples import Reply
from streamer.scoring.head import Head, product
from streamer.scoring.scorer import Scorer
from streamer.text.markup import parse
from streamer.training.corpora import iac


def test_a_heads_row_is_the_same_bits_in_a_table_of_any_size():
    random = np.random.default_rng(0)
    rows, weights, output = (random.normal(size=shape).astype(np.float32) for shape in ((300, 200), (200, 50), (51, 2)))
    head = Head({"group": weights}, np.zeros(50, np.float32), output)
    terms = []

    def logits(chosen):
        return head.logits(lambda _, rounded: terms.append(product(chosen, rounded)) or terms[-1])

    whole = logits(rows)
    assert whole == pytest.approx(np.maximum(rows @ weights, 0) @ output[:-1] + output[-1], abs=2e-3)
    for size in (1, 2, 7, 33):
        assert logits(rows[:size]).tobytes() == whole[:size].tobytes()
        # Before float32 can hide a difference.
        assert terms[-1].tobytes() == terms[0][:size].tobytes()


@pytest.mark.parametrize("pack", ["default", "papers"])
def test_real_posts_score_the_same_bits_together_as_alone(shared, pack):
    scorer = Scorer(folder.load(pack))
    bodies = [parse(event) for event in iac.read(shared / "corpora")[3].events[:60]]

    def asked(passages):
        read = [passage for passage in passages if passage.units]
        return [
            Wanted(own, [first], [Reply(own, second), Reply(own, first)], guessed=True)
            for first, second, own in zip(read, read[1:], read[2:], strict=False)
        ]

    together, alone = scorer.read_all(bodies), [scorer.read(body) for body in bodies]
    assert list(map(scorer.stored, together)) == list(map(scorer.stored, alone))
    found = scorer.bearings(asked(together))
    assert any(bearing.relations for bearing in found)
    assert found == [scorer.bearings([wanted])[0] for wanted in asked(alone)]
