"""Each deployment's own command line and settings. Only addresses, the root of paths and the topics' names differ."""

import json
import math
import re
import shutil
import socket
import sys
from contextlib import contextmanager
from subprocess import run
from urllib.parse import urlencode

import pytest
import yaml
from msgspec.structs import replace

from streamer.cli.options import files
from streamer.config.settings import Settings
from streamer.config.sources import variable_for
from tests.deploy import launching, reading
from tests.deploy.launching import get
from tests.deploy.reading import COMPOSE, UNIT, loaded, only
from tests.kafka.expecting import converges
from tools.broker import HOST, Broker, free_ports
from tools.rig import PATIENCE, until

PASSWORD = "open-sesame"
_LOGIN = f'org.apache.kafka.common.security.plain.PlainLoginModule required user_streamer="{PASSWORD}";'


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    """With the compose file's properties, and one more listener for SASL."""
    variables = loaded(COMPOSE)["services"]["kafka"]["environment"]
    given = {name.removeprefix("KAFKA_").lower().replace("_", "."): value for name, value in variables.items()}
    del given["log.dirs"]
    ports = dict(zip(("9092", "19092", "9093", "9094"), free_ports(4), strict=True))
    for key in "listeners", "advertised.listeners":
        given[key] += ",SASL://:9094"
    given["listener.security.protocol.map"] += ",SASL:SASL_PLAINTEXT"
    moved = {key: re.sub(r"[\w.]*:(\d+)", lambda at: f"{HOST}:{ports[at[1]]}", text) for key, text in given.items()}
    moved |= {"sasl.enabled.mechanisms": "PLAIN", "listener.name.sasl.plain.sasl.jaas.config": _LOGIN}
    with Broker(tmp_path_factory.mktemp("kafka"), ports["9092"], moved) as running:
        running.addresses |= {"INTERNAL": f"{HOST}:{ports['19092']}", "SASL": f"{HOST}:{ports['9094']}"}
        yield running


@pytest.fixture
def posts():
    return list(files([str(reading.ROOT / "examples/thread.jsonl")], Settings()))


@contextmanager
def deployed(launch, rig, address, **environment):
    """Yields the metrics port of a ready daemon. At the end, SIGTERM must stop it cleanly."""
    [port], names = free_ports(1), rig.names
    settings = {"kafka.bootstrap_servers": address, "kafka.group_id": rig.settings.kafka.group_id}
    settings |= {f"topics.{role}": getattr(names, role) for role in ("posts", "signals", "dead_letters")}
    settings |= {"metrics.address": HOST, "metrics.port": port}
    environment |= {variable_for(key): str(value) for key, value in settings.items()}
    rig.create_input()
    with launching.launched(launch, rig.folder, environment) as process:
        until(lambda: get(port, "/readyz")[0] == 200 or process.poll() is not None)
        assert process.poll() is None
        yield port
        process.terminate()
        assert process.wait(PATIENCE) == 0
    assert list(rig.folder.glob("var/lib/streamer/state/*/lock"))
    assert not list(rig.folder.rglob(".onnxruntime")), "ONNX Runtime has kept telemetry to send"


@contextmanager
def scraping(port, folder):
    """Compose's Prometheus, at a quicker pace. Yields a function that calls its API."""
    config, [own] = loaded(COMPOSE.with_name("prometheus.yaml")), free_ports(1)
    config["global"] = {"scrape_interval": "500ms", "evaluation_interval": "500ms"}
    config["scrape_configs"][0]["static_configs"] = [{"targets": [f"{HOST}:{port}"]}]
    (folder / "prometheus.yaml").write_text(yaml.safe_dump(config))
    shutil.copy(reading.MONITORING / "alerts.yaml", folder)

    def api(path, **parameters):
        status, body = get(own, f"/api/v1/{path}?{urlencode(parameters)}")
        assert status == 200, body
        return json.loads(body)["data"]

    command = ["prometheus", "--config.file=prometheus.yaml", f"--web.listen-address={HOST}:{own}"]
    with launching.running([*command, "--storage.tsdb.path=series"], folder / "prometheus.out", cwd=folder):
        assert until(lambda: get(own, "/-/ready")[0] == 200)
        yield api


def test_the_unit_logs_in_with_its_credential_tells_systemd_and_scores(broker, rig, engine, posts):
    config = "kafka: {security_protocol: SASL_PLAINTEXT, sasl_mechanism: PLAIN, sasl_username: streamer}"
    operators = {"/etc/streamer/config.yaml": config, "/etc/streamer/kafka-password": f"{PASSWORD}\n"}
    launch = launching.of_unit(operators, UNIT.with_name("sasl.conf"))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(rig.folder / "notify"))
        systemd.settimeout(PATIENCE)
        with deployed(launch, rig, broker.addresses["SASL"], NOTIFY_SOCKET=address):
            for awaited in b"READY=1", b"WATCHDOG=1":
                assert until(lambda line=awaited: line in systemd.recv(1000).split())
            systemd.close()
            rig.send(posts)
            converges(rig, posts, engine)


def test_a_pod_joins_under_its_own_name_passes_its_probes_and_scores(broker, rig, engine, posts):
    resources = reading.built()
    [container] = only("StatefulSet", resources)["spec"]["template"]["spec"]["containers"]
    with deployed(launching.of_pod(resources, "streamer-3"), rig, broker.address) as port:
        for kind in "startup", "liveness", "readiness":
            assert get(port, container[f"{kind}Probe"]["httpGet"]["path"])[0] == 200
        rig.send(posts)
        converges(rig, posts, engine)
    assert " as streamer-3 of " in (rig.folder / "streamer.log").read_text()


def test_under_compose_every_query_has_data_and_a_bad_feed_fires_its_alert(broker, rig, engine, posts):
    reading.program("prometheus", "prometheus")
    scaler = loaded(reading.DEPLOY / "kubernetes/autoscaling/scaled-object.yaml")["spec"]["triggers"][0]["metadata"]
    targets = [target for panel in reading.dashboard()["panels"] for target in panel.get("targets", [])]
    queries = [re.sub(r"\$__\w+", "5m", target["expr"]).replace("$job", "streamer") for target in targets]
    named = re.findall(r"\b(?:streamer|process)_\w+\b(?!:)", " ".join(rule["expr"] for rule in reading.rules()))
    with (
        deployed(launching.of_compose(), rig, broker.addresses["INTERNAL"]) as port,
        scraping(port, rig.folder) as api,
    ):

        def has_data(query):
            return any(math.isfinite(float(each["value"][1])) for each in api("query", query=query)["result"])

        def firing():
            return [alert["labels"]["alertname"] for alert in api("alerts")["alerts"] if alert["state"] == "firing"]

        rig.send(posts)
        converges(rig, posts, engine)
        assert until(lambda: has_data("streamer_signal_score_count > 0"))
        assert firing() == []
        rig.send([*(replace(post, thread_id="another") for post in posts), b"not JSON", b"nor this"])
        assert until(firing) == ["StreamerUnreadableInput"]
        everything = [*queries, scaler["query"], *named]
        until(lambda: all(map(has_data, everything)), 20)
        assert [query for query in everything if not has_data(query)] == []
        [variable] = [each for each in reading.dashboard()["templating"]["list"] if each["type"] == "query"]
        series, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable["query"]).groups()
        assert api(f"label/{label}/values", **{"match[]": series}) == ["streamer"]
        assert {rule["health"] for group in api("rules")["groups"] for rule in group["rules"]} == {"ok"}
        assert healthcheck(port) == 0
    assert healthcheck(port) == 1


def healthcheck(port):
    """The exit status of the image's."""
    _, *arguments = json.loads(reading.instructions("HEALTHCHECK")[0].partition("CMD")[2])
    moved = [argument.replace(str(Settings().metrics.port), str(port)) for argument in arguments]
    return run([sys.executable, *moved], capture_output=True).returncode
