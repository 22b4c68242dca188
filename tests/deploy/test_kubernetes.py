import json
import shutil

import kubernetes_validate
import pytest

from streamer.config.settings import Settings
from tests.deploy.reading import DEPLOY, built, dashboard, only


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    """The example, with every component."""
    example = shutil.copytree(DEPLOY, tmp_path_factory.mktemp("copy") / "deploy") / "kubernetes/example"
    file = example / "kustomization.yaml"
    file.write_text(file.read_text().replace("# - ../", "- ../"))
    return built(example)


@pytest.fixture
def pod(resources):
    return only("StatefulSet", resources)["spec"]["template"]


@pytest.mark.parametrize("version", ["1.32", "1.37"])
def test_the_built_in_kinds_follow_their_schemas(resources, version):
    built_in = [resource for resource in resources if resource["kind"] not in ("PodMonitor", "ScaledObject")]
    assert {resource["kind"] for resource in built_in} == {"StatefulSet", "Service", "PodDisruptionBudget", "ConfigMap"}
    for resource in built_in:
        kubernetes_validate.validate(resource, version, strict=True)


def test_the_service_the_budget_and_the_monitor_select_the_pods(resources, pod):
    labels = pod["metadata"]["labels"]
    assert only("Service", resources)["spec"]["selector"] == labels
    for kind in "StatefulSet", "PodDisruptionBudget", "PodMonitor":
        assert only(kind, resources)["spec"]["selector"]["matchLabels"] == labels


def test_the_monitor_scrapes_the_daemons_port_as_the_job_that_the_alerts_watch(resources, pod):
    monitor = only("PodMonitor", resources)["spec"]
    ports = {port["name"]: port["containerPort"] for port in pod["spec"]["containers"][0]["ports"]}
    assert ports[monitor["podMetricsEndpoints"][0]["port"]] == Settings().metrics.port
    assert pod["metadata"]["labels"][monitor["jobLabel"]] == "streamer"


def test_the_daemons_watchdog_comes_before_the_liveness_probe(pod):
    probe, stall = pod["spec"]["containers"][0]["livenessProbe"], Settings().kafka.stall_timeout_seconds
    assert stall / 2 + probe["periodSeconds"] * (probe["failureThreshold"] - 1) > stall


def test_the_autoscaler_owns_the_replica_count_and_stays_within_the_partitions(resources):
    assert "replicas" not in only("StatefulSet", resources)["spec"]
    scaler = only("ScaledObject", resources)["spec"]
    assert 1 <= scaler["minReplicaCount"] < scaler["maxReplicaCount"] <= Settings().topics.partitions


def test_the_model_is_fetched_by_the_daemons_image_onto_the_daemons_volume(pod):
    [fetch], [daemon] = pod["spec"]["initContainers"], pod["spec"]["containers"]
    assert fetch["image"] == daemon["image"]
    assert [mount for mount in daemon["volumeMounts"] if not mount.get("readOnly")] == fetch["volumeMounts"]


def test_grafana_gets_the_same_dashboard(resources):
    [held] = [each["data"] for each in resources if "grafana_dashboard" in each["metadata"].get("labels", {})]
    assert list(map(json.loads, held.values())) == [dashboard()]
