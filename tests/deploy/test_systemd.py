import shutil
import sys

from streamer.config.settings import Settings
from tests.deploy.reading import UNIT, directives, output, program


def test_systemd_has_no_complaint_about_the_unit_or_its_drop_in(tmp_path):
    unit = tmp_path / UNIT.name
    # verify insists that the executable exists.
    unit.write_text(UNIT.read_text().replace("/opt/streamer/bin/streamer", sys.executable))
    (drop_ins := tmp_path / f"{UNIT.name}.d").mkdir()
    shutil.copy(UNIT.with_name("sasl.conf"), drop_ins)
    # Without --recursive-errors, a mistyped directive is only a warning.
    output(program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", unit)


def test_the_unit_is_rated_as_little_exposed():
    output(program("systemd-analyze", "systemd"), "security", "--offline=true", "--threshold=15", UNIT)


def test_the_daemons_watchdog_comes_before_systemds():
    assert int(directives("WatchdogSec", UNIT)[0]) > Settings().kafka.stall_timeout_seconds
