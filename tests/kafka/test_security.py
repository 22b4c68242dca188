import shlex
import subprocess

import pytest
from kafka.admin import (
    ACL,
    ACLOperation,
    ACLPermissionType,
    ACLResourcePatternType,
    ResourcePattern,
    ResourceType,
    ScramMechanism,
    UserScramCredentialUpsertion,
)

from streamer.kafka import topics
from tests.building import debate
from tests.kafka.expecting import command, converges, dead_letters
from tools.broker import Broker
from tools.rig import BRISK, Rig, until

PASSWORD = "correct-horse"
SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
PLAIN = f'org.apache.kafka.common.security.plain.PlainLoginModule required user_admin="{PASSWORD}";'


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """Self-signed certificates for the broker and a client, whose key is encrypted."""
    folder = tmp_path_factory.mktemp("keys")
    (folder / "password").write_text(f"{PASSWORD}\n")
    for name, protection in ("broker", "-nodes"), ("admin", "-passout file:password"):
        line = (
            f"openssl req -x509 -newkey rsa:2048 -days 2 {protection} -subj /CN={name} -keyout {name}.key "
            f"-out {name}.crt -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(line.split(), cwd=folder, check=True, capture_output=True)
    (folder / "broker.pem").write_text((folder / "broker.key").read_text() + (folder / "broker.crt").read_text())
    return folder


@pytest.fixture(scope="module")
def secured(keys, tmp_path_factory):
    properties = {
        **BRISK,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS;User:admin;User:CN=admin",
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": keys / "broker.pem",
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": keys / "admin.crt",
        "listener.name.mutual.ssl.client.auth": "required",
        "listener.name.sasl.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
        "listener.name.sasl.plain.sasl.jaas.config": PLAIN,
        "listener.name.sasl.scram-sha-256.sasl.jaas.config": SCRAM,
        "listener.name.sasl.scram-sha-512.sasl.jaas.config": SCRAM,
    }
    listeners = {"TLS": "SSL", "MUTUAL": "SSL", "SASL": "SASL_SSL"}
    folder = tmp_path_factory.mktemp("secured")
    with Broker(folder, properties=properties, listeners=listeners) as broker, Rig(broker.address, folder) as rig:
        for user, mechanism in ("admin", "SCRAM_SHA_256"), ("admin", "SCRAM_SHA_512"), ("least", "SCRAM_SHA_512"):
            credential = UserScramCredentialUpsertion(user, ScramMechanism[mechanism], PASSWORD)
            rig.admin.alter_user_scram_credentials([credential])
        yield broker


@pytest.fixture
def rig(secured, tmp_path):
    with Rig(secured.address, tmp_path) as made:
        made.create_input()
        yield made


@pytest.fixture
def ways(secured, keys):
    """Kafka settings for each way in."""

    def through(listener, protocol="SSL", **more):
        address, authority = secured.addresses[listener], str(keys / "broker.crt")
        return {"bootstrap_servers": address, "security_protocol": protocol, "ssl_cafile": authority, **more}

    password = str(keys / "password")
    client = {"ssl_certfile": str(keys / "admin.crt"), "ssl_keyfile": str(keys / "admin.key")}
    return {
        "TLS": through("TLS"),
        "mutual TLS": through("MUTUAL", **client, ssl_password_file=password),
        **{
            name: through("SASL", "SASL_SSL", sasl_mechanism=name, sasl_username="admin", sasl_password_file=password)
            for name in ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")
        },
    }


@pytest.mark.parametrize("way", ["TLS", "mutual TLS", "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])
def test_the_daemon_runs_over(rig, engine, ways, way):
    rig.send(debate())
    daemon = rig.start(kafka=ways[way])
    converges(rig, debate(), engine)
    assert PASSWORD not in daemon.log


WRONG_PASSWORD = {"sasl_password_file": None, "sasl_password": "wrong-pony"}
NO_CERTIFICATE = dict.fromkeys(("ssl_certfile", "ssl_keyfile", "ssl_password_file"))


@pytest.mark.parametrize(
    ("way", "mistake", "remedy"),
    [
        ("PLAIN", WRONG_PASSWORD, "refused the user name or password"),
        ("SCRAM-SHA-512", WRONG_PASSWORD, "refused the user name or password"),
        ("PLAIN", {"sasl_password_file": "wrong-pony"}, "kafka.sasl_password_file cannot be read"),
        ("TLS", {"ssl_cafile": None}, "Point kafka.ssl_cafile at its authority"),
        ("TLS", {"security_protocol": "PLAINTEXT", "ssl_cafile": None}, "kafka.security_protocol"),
        ("mutual TLS", NO_CERTIFICATE, "kafka.ssl_certfile"),
        ("mutual TLS", {"ssl_password_file": None}, "kafka.ssl_password_file if the key is encrypted"),
    ],
)
def test_check_names_a_mistake_in_the_credentials_and_shows_no_secret(rig, ways, capsys, caplog, way, mistake, remedy):
    assert command(rig, "check", kafka=ways[way] | mistake) == 1
    said = "".join(capsys.readouterr())
    assert remedy in said
    assert "wrong-pony" not in said + caplog.text


def printed(text, tool):
    """The options of each line that calls one of Kafka's scripts, as pairs."""
    lines = (shlex.split(line) for line in text.splitlines() if line.strip().startswith(f"kafka-{tool}.sh"))
    words = ([word for word in line[1:] if word not in ("--add", "--create")] for line in lines)
    return [list(zip(line[::2], line[1::2], strict=True)) for line in words]


def test_the_commands_that_check_prints_are_all_that_an_unprivileged_daemon_needs(rig, engine, ways, capsys):
    least = ways["SCRAM-SHA-512"] | {"sasl_username": "least"}
    rig.configure(state={"erase_within_hours": 8 / 3600})
    daemon = rig.start(kafka=least)
    assert daemon.exit_status() == 2
    assert "kafka-topics.sh" in daemon.log
    assert command(rig, "check", kafka=least) == 1
    said = capsys.readouterr().out
    for options in printed(said, "topics"):
        config = dict(value.split("=") for name, value in options if name == "--config")
        plan = topics.Plan(dict(options)["--topic"], int(dict(options)["--partitions"]), config)
        topics.create(rig.admin, rig.settings, [plan])
    daemon.start()
    assert daemon.exit_status() == 2
    operations = {operation.name.replace("_", ""): operation for operation in ACLOperation}
    for options in printed(said, "acls"):
        given = dict(options)
        (kind,) = given.keys() & {"--topic", "--group", "--transactional-id"}
        pattern = ACLResourcePatternType[given.get("--resource-pattern-type", "literal").upper()]
        resource = ResourcePattern(ResourceType[kind[2:].replace("-", "_").upper()], given[kind], pattern)
        granted = [operations[value.upper()] for name, value in options if name == "--operation"]
        principal = given["--allow-principal"]
        rig.admin.create_acls([ACL(principal, "*", each, ACLPermissionType.ALLOW, resource) for each in granted])
    assert until(lambda: command(rig, "check", kafka=least) == 0, 20), capsys.readouterr().out
    rig.send([*debate(), b"unreadable"])
    daemon.start()
    converges(rig, debate(), engine)
    dead_letters(rig, 1)
    assert until(lambda: daemon.metric("stage_seconds_count", stage="scrub") >= 2 and not rig.dump(rig.names.routed))
    assert daemon.stop() == 0
    assert '"level": "error"' not in daemon.log
    assert "Starting again" not in daemon.log
