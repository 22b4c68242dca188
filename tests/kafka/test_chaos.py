from tests.building import BARE_CLAIM, LATER_REASON, debate, post
from tools import faults
from tools.chaos import Chaos

THREADS = [debate(), [post(1, "ana", BARE_CLAIM), post(2, "ana", LATER_REASON), *debate()[2:]]]
FAULTS = [
    *(f"kill -9 when {step}" for step in faults.STEPS),
    "kill -9 at random",
    "frozen when scored",
    "frozen when offsets-sent",
    "disk full when committed",
    "state deleted",
    "state corrupted",
    "leave and join",
    "broker restarted",
]


def test_after_each_fault_a_subscriber_has_lost_nothing_and_has_nothing_twice(rig, broker, engine):
    chaos = Chaos(rig, broker, engine, THREADS, seed=1)
    for fault in FAULTS:
        print(fault)
        chaos.suffer(fault)
    chaos.finish()
    assert len({row.thread_id for row in rig.table.values()}) > len(FAULTS)
