import pytest

from streamer.config.daemon import Kafka, Topics

SASL = {"security_protocol": "SASL_SSL", "sasl_mechanism": "PLAIN", "sasl_username": "u"}


@pytest.mark.parametrize(
    ("section", "given", "named"),
    [
        (Kafka, {"bootstrap_servers": "PLAINTEXT://broker:9092"}, "kafka.bootstrap_servers"),
        (Kafka, {"bootstrap_servers": ()}, "kafka.bootstrap_servers"),
        (Kafka, {"group_id": "../elsewhere"}, "kafka.group_id"),
        (Kafka, {"ssl_cafile": "ca.pem"}, "kafka.security_protocol"),
        (Kafka, {"sasl_password": "secret"}, "kafka.security_protocol"),
        (Kafka, SASL, "kafka.sasl_password_file"),
        (Topics, {"signals": "forum.posts"}, "three different topics"),
    ],
)
def test_a_setting_that_cannot_work_names_itself(section, given, named):
    with pytest.raises(ValueError, match=named):
        section(**given)


def test_servers_may_be_a_list_or_have_commas_between():
    assert Kafka("a:1, [::1]:2").servers == Kafka(("a:1", "[::1]:2")).servers == ["a:1", "[::1]:2"]


def test_printed_settings_hold_no_password():
    assert "secret" not in repr(Kafka(**SASL, sasl_password="secret"))
