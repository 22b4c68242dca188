import pytest

from tests.kafka.expecting import command
from tools.broker import Broker


@pytest.fixture
def broker(tmp_path):
    """One of its own, which has never been asked for a group's coordinator."""
    with Broker(tmp_path / "kafka") as running:
        yield running


def test_check_passes_on_a_cluster_where_no_group_has_run(rig, capsys):
    rig.create_input()
    assert "__consumer_offsets" not in rig.admin.list_topics()
    assert command(rig, "check") == 0
    assert "none is missing" in capsys.readouterr().out
