"""Runs a deployment's own command line, environment and files, with a scratch folder as the root."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

from tests.deploy.reading import COMPOSE, ROOT, UNIT, directives, instructions, loaded, only
from tools.broker import HOST
from tools.rig import PATIENCE

CREDENTIALS = "/run/credentials/streamer.service"


@dataclass
class Launch:
    command: list[str]
    environment: dict[str, str]
    files: dict[str, str]
    directory: str


def of_unit(files, *drop_ins):
    """`files` are the operator's. A credential is moved, as the service's user cannot read the original."""
    files = dict(files)
    for name, path in (each.split(":") for each in directives("LoadCredential", UNIT, *drop_ins)):
        files[f"{CREDENTIALS}/{name}"] = files.pop(path)
    environment = _pairs(each.replace("%d", CREDENTIALS) for each in directives("Environment", UNIT, *drop_ins))
    return Launch(shlex.split(directives("ExecStart", UNIT)[0]), environment, files, "/")


def of_compose():
    service = loaded(COMPOSE)["services"]["streamer"]
    mounts = (volume.split(":") for volume in service["volumes"] if volume.startswith("."))
    files = {target: (COMPOSE.parent / source).read_text() for source, target, _ in mounts}
    return _of_image(service.get("command"), service["environment"], files)


def of_pod(resources, name):
    pod = only("StatefulSet", resources)["spec"]["template"]["spec"]
    [container] = pod["containers"]
    maps = {each["metadata"]["name"]: each["data"] for each in resources if each["kind"] == "ConfigMap"}
    held = {volume["name"]: maps[volume["configMap"]["name"]] for volume in pod["volumes"] if "configMap" in volume}
    files = {
        f"{mount['mountPath']}/{file}": text
        for mount in container["volumeMounts"]
        for file, text in held.get(mount["name"], {}).items()
    }
    fields = {"metadata.name": name}
    environment = {
        each["name"]: each.get("value") or fields[each["valueFrom"]["fieldRef"]["fieldPath"]]
        for each in container["env"]
    }
    return _of_image(container.get("args"), environment, files)


def _of_image(arguments, environment, files):
    [entrypoint], [default], [directory] = map(instructions, ("ENTRYPOINT", "CMD", "WORKDIR"))
    command = json.loads(entrypoint) + (arguments or json.loads(default))
    return Launch(command, _pairs(instructions("ENV")) | environment, files, directory)


def _pairs(assignments):
    return dict(assignment.split("=", 1) for assignment in assignments)


@contextmanager
def launched(launch, root, overrides):
    def rooted(text):
        return re.sub(r"^/", f"{root}/", text)

    for path, text in launch.files.items():
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (root / path[1:]).write_text(text)
    executable, *arguments = launch.command
    assert executable.rpartition("/")[2] == "streamer"
    environment = {name: rooted(value) for name, value in launch.environment.items()}
    environment |= {"PYTHONPATH": str(ROOT), "PATH": os.defpath, "HOME": str(root), **overrides}
    command = [sys.executable, "-m", "streamer", *map(rooted, arguments)]
    with running(command, root / "streamer.log", env=environment, cwd=rooted(launch.directory)) as process:
        yield process


@contextmanager
def running(command, log, **options):
    with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def get(port, path):
    """The status and the body, or no status while nothing listens."""
    with closing(HTTPConnection(HOST, port, timeout=PATIENCE)) as connection:
        try:
            connection.request("GET", path)
        except ConnectionRefusedError:
            return None, ""
        response = connection.getresponse()
        return response.status, response.read().decode()
