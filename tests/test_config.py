from typing import Annotated, Literal

import pytest
from msgspec import Meta, field

from streamer.config.checking import checked
from streamer.config.loading import load
from streamer.config.section import Section
from streamer.config.settings import Settings
from streamer.config.sources import from_yaml
from streamer.errors import ConfigError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text="", overrides=None, encoding="utf-8", **environment):
        (tmp_path / "config.yaml").write_bytes(text.encode(encoding))
        return load(None, environment, overrides)

    return read


def test_an_empty_file_and_empty_sections_give_the_defaults(read):
    assert read() == read("kafka:\ntopics:\nhypotheses:\n") == Settings()


def test_the_environment_beats_the_file_and_an_option_beats_both(read):
    settings = read(
        "topics: {posts: a, signals: b, partitions: 3}\nmodels: {pack: x}",
        {"models.pack": "z"},
        STREAMER_TOPICS__POSTS="c",
        STREAMER_TOPICS__PARTITIONS="8",
        STREAMER_MODELS__PACK="y",
        STREAMER_INPUT__COLUMNS__TEXT="message.body",
    )
    assert (settings.topics.posts, settings.topics.signals, settings.topics.partitions) == ("c", "b", 8)
    assert (settings.models.pack, settings.input.columns.text) == ("z", "message.body")


def test_lists_come_from_the_environment_with_commas_or_brackets(read):
    settings = read(STREAMER_AUTHORS__BOTS="a, b[bot]", STREAMER_HYPOTHESES='[{"name": "n", "text": "They left."}]')
    assert settings.authors.bots == ("a", "b[bot]")
    assert settings.hypotheses[0].text == "They left."
    assert read(STREAMER_AUTHORS__BOTS="").authors.bots == ()


def test_the_variables_that_kubernetes_injects_are_not_ours(read):
    link = "tcp://127.0.0.1:9108"
    assert read(STREAMER_PORT=link, STREAMER_SERVICE_HOST="127.0.0.1", STREAMER_METRICS_PORT=link) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(read, encoding):
    saved = read('Topics:\r\n  Partitions: 8.0\r\nINPUT:\r\n  format: "Reddit"\r\n', encoding=encoding)
    assert saved == read("topics: {partitions: 8}\ninput: {format: reddit}")


@pytest.mark.parametrize("name", ["0123", "no", "1.10", "2026-01-01"])
def test_a_name_that_looks_like_another_type_stays_as_written(read, name):
    assert read(f"kafka:\n  group_id: {name}").kafka.group_id == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "kafka:\n  bootstrap_server: a",
            "config.yaml:2: kafka.bootstrap_server is not a setting. Did you mean kafka.bootstrap_servers?",
        ),
        ("group_id: a", "Did you mean kafka.group_id?"),
        ("kafka.group_id: a", "indented under its section"),
        ("topics:\n  partitions: many", "config.yaml:2: topics.partitions must be a whole number, at least 1"),
        ("topics:\n  posts:", "config.yaml:2: topics.posts is empty"),
        ("input: {format: redit}", "Did you mean reddit?"),
        ("input: {encoding: utf-9}", "input: encoding names no text encoding"),
        ("hypotheses:\n- name: a", "config.yaml:2: hypotheses[0].text is missing"),
        ("hypotheses:\n- {name: a, txt: b}", "Did you mean hypotheses[0].text?"),
        ("state: {dir: a}\nstate: {dir: b}", "config.yaml:2: state is given twice"),
        ("state:\n\tdir: a", "config.yaml:2: not valid YAML"),
        ("- a", "the file must be a section"),
    ],
)
def test_a_mistake_in_the_file_names_itself(read, text, message):
    with pytest.raises(ConfigError) as error:
        read(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ("STREAMER_KAFKA__GROUPID", "Did you mean kafka.group_id (STREAMER_KAFKA__GROUP_ID)?"),
        ("STREAMER_KAFAK__GROUP_ID", "Did you mean kafka (STREAMER_KAFKA__GROUP_ID)?"),
        ("STREAMER_KAFKA_GROUP_ID", "Did you mean STREAMER_KAFKA__GROUP_ID?"),
        ("STREAMER_METRICS__PORT", "metrics.port must be a whole number"),
    ],
)
def test_a_mistake_in_the_environment_names_its_variable(read, variable, message):
    with pytest.raises(ConfigError) as error:
        read(**{variable: "x"})
    assert str(error.value).startswith(variable)
    assert message in str(error.value)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.yaml: No such file"):
        load(tmp_path / "absent.yaml", {})


class Login(Section):
    mechanism: Literal["PLAIN", "SCRAM"] = "PLAIN"
    password: Annotated[str, Meta(max_length=12)] = ""
    extra: dict[str, str | int | bool] = field(default_factory=dict)

    def __post_init__(self):
        if self.password.endswith("?"):
            raise ValueError(f"{self.password} is too weak")


class Root(Section):
    login: Login | None = None


def test_a_new_section_needs_no_change_to_the_loader():
    given = from_yaml("login: {mechanism: scram, password: 007, extra: {a: 5, b: yes, c: '5'}}", "file")
    assert checked(given, Root).login == Login("SCRAM", "007", {"a": 5, "b": True, "c": "5"})


@pytest.mark.parametrize(
    "line",
    [
        "pasword: hunter2",
        "password: hunter2hunter2",
        "password: hunter2?",
        "password: *hunter2",
        "password: !hunter2",
        "password: 'hunter2",
        "password: hunter2: x",
        "password: {hunter2}",
        "password:hunter2",
        "{password:hunter2}",
        "mechanism: hunter2",
    ],
)
def test_no_message_repeats_a_secret(line):
    with pytest.raises(ConfigError) as error:
        checked(from_yaml(f"login:\n  {line}", "file"), Root)
    assert "hunter2" not in str(error.value)
