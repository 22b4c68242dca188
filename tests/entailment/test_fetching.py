import subprocess
import sys

import pytest
from huggingface_hub import hf_hub_download

from streamer.cli.main import main
from streamer.config.entailment import Entailment, Hypothesis
from streamer.config.settings import Settings
from streamer.entailment import fetching, installation, loading
from streamer.errors import ConfigError, StreamerError

LEAVING = Hypothesis("leaving", "{author} wants to leave")


@pytest.fixture
def settings(tmp_path):
    return Entailment(model_dir=str(tmp_path / "model"))


def test_without_hypotheses_nothing_of_the_model_is_imported():
    program = (
        "import sys; from streamer.config.settings import Settings; from streamer.entailment.loading import entailer;"
        "assert entailer(Settings(), None) is None; assert 'onnxruntime' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_missing_model_stops_the_start_and_names_the_command(settings, engine):
    with pytest.raises(StreamerError, match="streamer fetch"):
        loading.entailer(Settings(hypotheses=(LEAVING,), entailment=settings), engine.scorer)


def test_two_hypotheses_cannot_share_a_name(engine):
    with pytest.raises(ConfigError, match="named leaving"):
        loading.entailer(Settings(hypotheses=(LEAVING, LEAVING)), engine.scorer)


def test_a_folder_gives_the_same_model_as_the_hub_and_damage_is_noticed(judge, settings, tmp_path, monkeypatch):
    for source in fetching.SOURCES[:2]:
        (tmp_path / source.name).mkdir()
        for name in source.sha256:
            downloaded = hf_hub_download(f"{source.publisher}/{source.name}", name, revision=source.revision)
            (tmp_path / source.name / name).symlink_to(downloaded)
    (installation.location(settings) / installation.JUDGE).mkdir(parents=True)
    monkeypatch.setenv("STREAMER_ENTAILMENT__MODEL_DIR", settings.model_dir)
    assert main(["fetch", "--signals-only", "--source", str(tmp_path)]) == 0
    pair = "I sold my car.", "I had a car."
    assert loading.judge(settings).inference.odds(*pair) == judge.inference.odds(*pair)
    (installation.location(settings) / installation.JUDGE / installation.GRAPH).write_bytes(b"cut short")
    with pytest.raises(StreamerError, match=r"damaged.*streamer fetch"):
        loading.judge(settings)


def test_other_weights_are_refused_and_nothing_is_installed(settings, tmp_path):
    with pytest.raises(StreamerError, match=r"is missing.*hf download"):
        fetching.fetch(settings, installation.SIGNALS, tmp_path, print)
    (tmp_path / installation.EMBEDDER).mkdir()
    (tmp_path / installation.EMBEDDER / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(StreamerError, match="not the file"):
        fetching.fetch(settings, installation.SIGNALS, tmp_path, print)
    assert not [path for path in installation.location(settings).parent.iterdir() if path.is_dir()]


def test_a_folder_of_the_users_own_is_not_replaced(settings):
    notes = installation.location(settings) / "notes.txt"
    notes.parent.mkdir(parents=True)
    notes.touch()
    with pytest.raises(StreamerError, match="model_dir"):
        fetching.fetch(settings, installation.SIGNALS, None, print)
    assert notes.exists()


def test_ask_fetches_by_itself_and_says_what_to_do_without_the_hub(settings, tmp_path, monkeypatch, capsys):
    def unreachable(*_, **__):
        raise OSError("no route")

    monkeypatch.setattr(fetching, "hf_hub_download", unreachable)
    monkeypatch.setenv("STREAMER_ENTAILMENT__MODEL_DIR", settings.model_dir)
    (tmp_path / "posts").write_text('{"thread_id": 1, "post_id": 1, "author": "ana", "text": "I am leaving."}\n')
    assert main(["ask", str(tmp_path / "posts"), "ana is leaving"]) == 2
    assert "streamer fetch --source" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("premise", "expected"),
    [
        ("I am going to cancel my subscription tomorrow.", (5.34, 10.16)),
        ("The cat sat on the mat today. " * 10 + "I quit.", (3.91, 8.06)),
    ],
)
def test_the_converted_judge_gives_the_originals_odds(judge, premise, expected):
    """The expected values are those of the same weights under transformers, in 32 bits."""
    assert judge.inference.odds(premise, "I want to stop using the product.") == pytest.approx(expected, abs=0.3)
