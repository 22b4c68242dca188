"""Replays made-up threads of one extreme shape, and prints the cost of a post and the peak memory as it goes."""

import argparse
import resource
import time
from collections.abc import Callable, Iterator

from streamer import assembly
from streamer.config.settings import Settings
from streamer.events import Event
from streamer.replay import replay
from tools.bench.posts import saying

# By name: the number of posts, and for post n its thread and the post that it answers.
SHAPES: dict[str, tuple[int, Callable[[int], tuple[int, int]]]] = {
    "many-threads": (1_000_000, lambda n: (n % 100_000, n - 100_000)),
    "one-thread": (100_000, lambda n: (0, n // 3 if n else -1)),
    "chain": (10_000, lambda n: (0, n - 1)),
}


def events(shape: str) -> Iterator[Event]:
    count, place = SHAPES[shape]
    since = time.process_time()
    for number in range(count):
        thread, parent = place(number)
        yield Event(
            thread_id=str(thread),
            post_id=str(number),
            parent_id=str(parent) if parent >= 0 else None,
            author=f"author {number % 997}",
            text=saying(number),
        )
        if (number + 1) % (count // 10) == 0:
            cost, since = (time.process_time() - since) / (count // 10), time.process_time()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{number + 1:9} posts {1000 * cost:6.2f} ms of CPU a post, peak {peak:4.0f} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.memory", description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    print(sum(1 for _ in replay(events(parser.parse_args().shape), assembly.engine(Settings()))), "signals")


if __name__ == "__main__":
    main()
