import pytest

from streamer.config.entailment import Entailment
from streamer.entailment import loading
from streamer.entailment.fetching import fetch
from streamer.entailment.installation import ASKING, SIGNALS


@pytest.fixture(scope="session")
def judge():
    """The real model. The first run gets it from the hub, into the user's cache."""
    fetch(Entailment(), SIGNALS, None, print)
    return loading.judge(Entailment())


@pytest.fixture(scope="session")
def large():
    fetch(Entailment(), ASKING, None, print)
    return loading.large_judge(Entailment())
