import os
from pathlib import Path

import pytest

from streamer import assembly
from streamer.config.settings import Settings


@pytest.fixture(scope="session")
def engine():
    return assembly.engine(Settings())


@pytest.fixture(scope="session")
def shared():
    """The corpora and sample payloads, which are kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared, with the corpora and payloads, is not here")
    return folder
