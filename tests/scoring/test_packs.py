import json
import shutil

import numpy as np
import pytest

from streamer import assembly
from streamer.config.settings import Models, Settings
from streamer.errors import PackError
from streamer.scoring import folder
from streamer.text.markup import parse
from tests.building import OBJECTION, VIEW, post


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(folder.locate("default"), tmp_path / "mine")


def start(pack):
    return assembly.engine(Settings(models=Models(str(pack))))


def edit_manifest(pack, **changes):
    manifest = pack / folder.MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def test_a_damaged_file_is_refused_by_name(pack):
    (pack / "encoder.onnx").write_bytes(b"cut short")
    with pytest.raises(PackError, match=r"encoder\.onnx does not match its checksum"):
        start(pack)


def test_a_missing_file_is_refused_by_name(pack):
    (pack / "heads.npz").unlink()
    with pytest.raises(PackError, match=r"heads\.npz cannot be read"):
        start(pack)


def test_a_pack_with_half_of_its_encoder_is_refused_by_name(pack):
    loaded = folder.load(str(pack))
    del loaded.resources["context.onnx"]
    folder.save(loaded, pack)
    with pytest.raises(PackError, match=r"lacks context\.onnx"):
        start(pack)


def test_a_newer_format_is_refused(pack):
    edit_manifest(pack, format=2, heads="laid out another way")
    with pytest.raises(PackError, match="has format 2"):
        start(pack)


@pytest.mark.parametrize("changes", [{"thresholds": {}}, {"influence": {}}, {"heads": {"claim": ["place"]}}])
def test_a_pack_with_a_part_missing_is_refused_at_the_start(pack, changes):
    edit_manifest(pack, **changes)
    with pytest.raises(PackError, match="do not fit"):
        start(pack)


def test_heads_that_do_not_fit_their_features_are_refused_at_the_start(pack):
    loaded = folder.load(str(pack))
    loaded.heads["claim"].weights["place"] = np.zeros((3, 1), np.float32)
    folder.save(loaded, pack)
    with pytest.raises(PackError, match="do not fit"):
        start(pack)


def test_an_unknown_name_lists_the_shipped_packs():
    with pytest.raises(PackError, match="default, papers"):
        folder.load("defualt")


def test_a_packs_version_follows_its_content(pack):
    loaded = folder.load(str(pack))
    folder.save(loaded, pack)
    unchanged = folder.load(str(pack)).version
    loaded.thresholds["claim"] += 0.1
    folder.save(loaded, pack)
    assert folder.load(str(pack)).version != unchanged


def test_a_restored_post_is_bit_for_bit_the_post_that_was_read(engine):
    scorer, body = engine.scorer, parse(post(1, "ana", f"{VIEW}\n\n{OBJECTION}"))
    fresh = scorer.read(body)
    restored = scorer.restored(body, scorer.stored(fresh))
    assert restored.vectors.tobytes() == fresh.vectors.tobytes()
    assert fresh.reasons
    assert (restored.claims, restored.reasons) == (fresh.claims, fresh.reasons)
