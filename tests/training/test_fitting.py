from dataclasses import replace

import numpy as np
import pytest

from streamer.scoring.head import sigmoid
from streamer.scoring.scorer import Scorer
from streamer.scoring.tables import Units
from streamer.signals import Span
from streamer.training import rows
from streamer.training.fitting import fit_head
from streamer.training.labels import Label, LabelledThread
from streamer.training.preparation import prepare
from streamer.training.recipe import Plan
from tests.building import BARE_CLAIM, post


@pytest.mark.parametrize(("by_people", "rate"), [(True, 0.2), (False, 0.5)])
def test_a_head_can_follow_peoples_rate_of_labelling_and_not_the_models(engine, by_people, rate):
    """People call the one sentence a claim once in five times, and the model four times."""
    claim = Label("claim", Span("1", "ana", "text", 0, len(BARE_CLAIM)))
    threads = [
        LabelledThread(
            str(number), [post(1, "ana", BARE_CLAIM)], [claim] * (number % 5 < marked), ("claim",), by_model=by_model
        )
        for by_model, marked in ((False, 1), (True, 4))
        for number in range(300)
    ]
    pack = replace(engine.scorer.pack, heads={}, thresholds={})
    posts = prepare(threads, Scorer(pack))
    fit_head(pack, Plan("claim", rows.claims, ("place",), by_people=by_people), posts)
    assert np.mean(sigmoid(pack.logits("claim", Units([posts[0].entry.passage])))) == pytest.approx(rate, abs=0.03)
    # Publishing everything is the best that can be done, and the threshold is half of its F1.
    assert pack.thresholds["claim"] == pytest.approx(rate / (1 + rate), abs=0.02)
