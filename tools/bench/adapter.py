"""What a streaming db9 adapter costs: processor time at rest, and the delay from a changed frame to its action.

Run it as `python -m tools.bench.adapter`. A child process plays a 1351 on a pseudo-terminal.
"""

import os
import random
import statistics
import time
from multiprocessing import get_context
from multiprocessing.sharedctypes import Synchronized
from threading import Event

from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup

PERIOD = 0.004
REST = 10  # seconds
MOVES = 500


def stream(line: int, position: "Synchronized[int]", moved_at: "Synchronized[float]") -> None:
    due, last = time.monotonic(), 0
    while True:
        due += PERIOD
        time.sleep(max(0, due - time.monotonic()))
        now = position.value
        x, y = 64 + 2 * now % 128 + random.getrandbits(1), 128 + random.getrandbits(1)
        if now != last:
            last, moved_at.value = now, time.monotonic()
        os.write(line, b":00%02X%02X%02X\n" % (x, y, -(x + y) % 256))


def main() -> None:
    line, port = os.openpty()
    processes = get_context("fork")
    position, moved_at = processes.Value("i", 0), processes.Value("d", 0)
    processes.Process(target=stream, args=(line, position, moved_at), daemon=True).start()
    woken = Event()
    devices = DeviceManager(Setup(device="mouse", port=os.ttyname(port)), woken.set)
    devices.start()
    time.sleep(1)
    devices.poll()

    woken.clear()
    before = time.process_time()
    time.sleep(REST)
    print(f"at rest: {(time.process_time() - before) / REST:.2%} of a core; window woken: {woken.is_set()}")

    delays = []
    for _ in range(MOVES):
        position.value += 2
        while not devices.poll():
            woken.wait()
            woken.clear()
        delays.append(1000 * (time.monotonic() - moved_at.value))
    marks = statistics.quantiles(delays, n=100)
    print(f"frame to action: median {marks[49]:.2f} ms, 99th percentile {marks[98]:.2f} ms")


if __name__ == "__main__":
    main()
