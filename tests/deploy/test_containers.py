import sys
import tomllib

from streamer.config.settings import Settings
from tests.deploy.reading import COMPOSE, ROOT, instructions, loaded, output


def test_the_compose_file_follows_the_specification():
    output(sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", COMPOSE)


def test_compose_publishes_ports_on_loopback_alone():
    ports = [port for service in loaded(COMPOSE)["services"].values() for port in service.get("ports", [])]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}


def test_each_file_that_compose_mounts_is_there():
    volumes = [volume for service in loaded(COMPOSE)["services"].values() for volume in service["volumes"]]
    found = {volume: (COMPOSE.parent / volume.split(":")[0]).is_file() for volume in volumes if volume[0] == "."}
    assert set(found.values()) == {True}, found


def test_prometheus_scrapes_the_port_that_the_image_serves():
    [job] = loaded(COMPOSE.with_name("prometheus.yaml"))["scrape_configs"]
    port = Settings().metrics.port
    assert (instructions("EXPOSE"), job["static_configs"]) == ([str(port)], [{"targets": [f"streamer:{port}"]}])


def test_the_build_context_is_what_the_wheel_needs_and_no_more():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    patterns = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    assert patterns[0] == "*"
    let_in = {pattern[1:] for pattern in patterns if pattern.startswith("!")}
    assert let_in == {"pyproject.toml", project["project"]["readme"], *wheel["only-include"]}
