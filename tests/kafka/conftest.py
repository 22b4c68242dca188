import os

import pytest

from tools import broker as brokers
from tools.rig import BRISK, Rig


@pytest.fixture(scope="session")
def java():
    if advice := brokers.missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@pytest.fixture(scope="session")
def broker(java, tmp_path_factory):
    with brokers.Broker(tmp_path_factory.mktemp("kafka"), properties=BRISK) as running:
        yield running


@pytest.fixture
def rig(broker, tmp_path):
    with Rig(broker.address, tmp_path) as made:
        yield made
    # Shown if the test has failed.
    for log in sorted(tmp_path.glob("*.log")):
        print(f"--- {log.name}\n{log.read_text()[-6000:]}")
