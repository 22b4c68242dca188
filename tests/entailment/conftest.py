import pytest

from streamer.config.entailment import Entailment
from streamer.entailment import loading
from streamer.entailment.fetching import fetch


@pytest.fixture(scope="session")
def judge():
    """The real model. The first run gets it from the hub, into the user's cache."""
    fetch(Entailment(), None, print)
    return loading.judge(Entailment())
