from types import SimpleNamespace

from streamer.kafka.pooling import pools


def test_light_partitions_share_a_step_up_to_one_steps_worth_and_the_others_go_alone():
    partitions = [SimpleNamespace(load=load) for load in (0, 1, 0.25, 0.5, 3, 0.5, 0.25)]
    assert [[each.load for each in pool] for pool in pools(partitions)] == [[0, 0.25, 0.5], [1], [3], [0.5, 0.25]]
