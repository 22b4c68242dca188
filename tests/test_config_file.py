import re
from pathlib import Path

from streamer.config.loading import load
from streamer.config.section import Section
from streamer.config.settings import Settings

SHIPPED = Path(__file__).parents[1] / "config.yaml"


def test_the_shipped_file_holds_the_defaults():
    assert load(SHIPPED, {}) == Settings()


def test_the_shipped_file_shows_every_setting():
    sections = [getattr(Settings(), name) for name in Settings.__struct_fields__]
    names = {name for section in sections if isinstance(section, Section) for name in section.__struct_fields__}
    assert names | set(Settings.__struct_fields__) <= set(re.findall(r"(?m)^[# ]*(\w+):", SHIPPED.read_text()))
