"""Measures a streaming db9 adapter's processor time at rest, and the delay from a changed frame to its action.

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

FRAME_SECONDS = 0.004
REST_SECONDS = 10
MOVES = 500


def stream(adapter_end: int, position: "Synchronized[int]", moved_at: "Synchronized[float]") -> None:
    """Send the frames of a 1351 at `position` for ever, and note in `moved_at` when each move is first sent."""
    due = time.monotonic()
    last_sent = 0
    while True:
        due += FRAME_SECONDS
        time.sleep(max(0, due - time.monotonic()))
        current = position.value
        # The lowest bit of each reading is noise.
        x = 64 + (2 * current) % 128 + random.getrandbits(1)
        y = 128 + random.getrandbits(1)
        checksum = -(x + y) % 256
        if current != last_sent:
            last_sent = current
            moved_at.value = time.monotonic()
        os.write(adapter_end, b":00%02X%02X%02X\n" % (x, y, checksum))


def main() -> None:
    adapter_end, game_end = os.openpty()
    processes = get_context("fork")
    position = processes.Value("i", 0)
    moved_at = processes.Value("d", 0)
    processes.Process(target=stream, args=(adapter_end, position, moved_at), daemon=True).start()
    woken = Event()
    devices = DeviceManager(Setup(device="mouse", port=os.ttyname(game_end)), woken.set)
    devices.start()
    devices.poll()  # This begins the search for USB sticks, whose end wakes the window once.
    time.sleep(1)
    devices.poll()

    woken.clear()
    before = time.process_time()
    time.sleep(REST_SECONDS)
    share = (time.process_time() - before) / REST_SECONDS
    print(f"at rest: {share:.2%} of a core; window woken: {woken.is_set()}")

    delays = []
    for _ in range(MOVES):
        position.value += 2
        while not devices.poll():
            woken.wait()
            woken.clear()
        delays.append(1000 * (time.monotonic() - moved_at.value))
    percentiles = statistics.quantiles(delays, n=100)
    print(f"frame to action: median {percentiles[49]:.2f} ms, 99th percentile {percentiles[98]:.2f} ms")


if __name__ == "__main__":
    main()
