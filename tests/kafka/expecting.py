"""What the tests of the daemon all ask."""

import msgspec

from streamer.cli.main import main
from tests.building import table
from tools.rig import until


def converges(rig, events, engine):
    """The subscriber comes to hold replay's table, and is told nothing twice."""
    expected = table(events, engine)
    assert expected
    until(lambda: rig.table == expected)
    assert rig.table == expected
    assert rig.repeats() == []


def dead_letters(rig, count):
    """Each with its headers as a dict."""
    until(lambda: len(rig.read(rig.names.dead_letters)) >= count)
    letters = rig.read(rig.names.dead_letters)
    assert len(letters) == count
    return [letter._replace(headers=dict(letter.headers)) for letter in letters]


def config_file(rig, **sections):
    path = rig.folder / "command.yaml"
    path.write_bytes(msgspec.json.encode(rig.settings_of(**sections)))
    return str(path)


def command(rig, name, *arguments, **sections):
    return main([name, "--config", config_file(rig, **sections), *arguments])
