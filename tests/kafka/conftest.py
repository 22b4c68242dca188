import os
from functools import cache

import pytest

from tools import broker as brokers
from tools.rig import BRISK, Rig

missing = cache(brokers.missing)


def pytest_runtest_setup(item):
    """A skip from here is reported in one line for all tests, and one from a fixture in a line for each."""
    if {"broker", "secured"}.intersection(item.fixturenames) and missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing())


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    with brokers.Broker(tmp_path_factory.mktemp("kafka"), properties=BRISK) as running:
        yield running


@pytest.fixture
def rig(broker, tmp_path):
    with Rig(broker.address, tmp_path) as made:
        yield made
    # Shown if the test has failed.
    for log in sorted(tmp_path.glob("*.log")):
        print(f"--- {log.name}\n{log.read_text()[-6000:]}")
