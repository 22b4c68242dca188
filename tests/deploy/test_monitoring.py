import re

import yaml

from tests.deploy.reading import DEPLOY, MONITORING, ROOT, alerts, loaded, output, program


def test_the_alerts_pass_their_unit_tests():
    output(program("promtool", "prometheus"), "test", "rules", MONITORING / "alerts.test.yaml")


def test_each_alert_is_tested_both_firing_and_quiet():
    checks = [check for case in loaded(MONITORING / "alerts.test.yaml")["tests"] for check in case["alert_rule_test"]]
    tested = {(check["alertname"], bool(check["exp_alerts"])) for check in checks}
    assert tested == {(rule["alert"], fires) for rule in alerts() for fires in (True, False)}


def test_each_alert_points_at_its_runbook():
    page = "docs/deployment.md"
    headings = re.findall(r"^### (Streamer\w+)$", (ROOT / page).read_text(), re.MULTILINE)
    pointers = {rule["alert"]: rule["annotations"]["runbook"] for rule in alerts()}
    assert pointers == {heading: f"{page}#{heading.lower()}" for heading in headings}


def test_the_prometheus_operator_gets_the_same_rules():
    resource = yaml.safe_load(output(DEPLOY / "monitoring/prometheus-rule.sh"))
    assert (resource["kind"], resource["spec"]) == ("PrometheusRule", loaded(MONITORING / "alerts.yaml"))
