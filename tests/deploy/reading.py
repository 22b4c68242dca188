"""What the files under deploy/ say, and the programs that read them."""

import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import yaml

from tools.broker import HOST

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
MONITORING = DEPLOY / "monitoring"
UNIT = DEPLOY / "systemd/streamer.service"
COMPOSE = DEPLOY / "compose/compose.yaml"


def program(name, package):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing: install {package}")
    return path


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def loaded(path):
    return yaml.safe_load(path.read_text())


def directives(name, *units):
    lines = (line.partition("=") for unit in units for line in unit.read_text().splitlines())
    return [value for key, _, value in lines if key == name]


def instructions(name):
    """Of the Dockerfile's last stage."""
    stage = (DEPLOY / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    return [rest for key, _, rest in (line.partition(" ") for line in stage.splitlines()) if key == name]


def built(folder=DEPLOY / "kubernetes/example"):
    """What kustomize makes of a folder."""
    kubectl = program("kubectl", "kubectl 1.21 or later")
    # Some builds ask the current cluster for its version before any command. Give them a port that refuses.
    with socket.socket() as held:
        held.bind((HOST, 0))
        no_cluster = f"--kubeconfig={os.devnull}", f"--server=http://{HOST}:{held.getsockname()[1]}"
        return list(yaml.safe_load_all(output(kubectl, "kustomize", folder, *no_cluster)))


def only(kind, resources):
    [found] = [resource for resource in resources if resource["kind"] == kind]
    return found


def alerts():
    return [rule for rule in rules() if "alert" in rule]


def rules():
    return [rule for group in loaded(MONITORING / "alerts.yaml")["groups"] for rule in group["rules"]]


def dashboard():
    return json.loads((MONITORING / "dashboard.json").read_text())
