"""Lists, watches and records the devices without the game's window, for the terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import Empty, Queue
from typing import Any

from retro_crib.controls.recording import Recording
from retro_crib.controls.reports import UNPLUGGED, Message, Problem, Status, label
from retro_crib.controls.serial.adapter import Adapter
from retro_crib.controls.setup import Setup
from retro_crib.controls.usb.sticks import Sticks

LONGEST_WAIT = 0.25  # in seconds, because Windows notices Ctrl+C only between waits


@contextmanager
def _sticks() -> Iterator[tuple[Sticks, Any]]:
    """Give the sticks, and pyglet's event loop, which reads them."""
    import pyglet

    pyglet.options["shadow_window"] = sys.platform == "win32"  # DirectInput needs a window, if only a hidden one.
    import pyglet.app

    loop = pyglet.app.platform_event_loop
    loop.start()
    try:
        with closing(Sticks(loop.notify)) as sticks:
            yield sticks, loop
    finally:
        loop.stop()


def find_sticks() -> tuple[list[str], list[str]]:
    """Return the names of the USB sticks, and the reasons why any others cannot be used."""
    with _sticks() as (sticks, loop):
        while not sticks.ready:
            loop.step(LONGEST_WAIT)
            sticks.update()
        return [pad.name for pad in sticks.pads], sticks.faults


def watch_port(setup: Setup, guess: bool) -> Iterator[tuple[str, Message]]:
    """Yield each message of the serial adapter, with its port, for ever."""
    inbox: Queue[Message] = Queue(1000)  # When this is full, the adapter waits for the terminal.
    with closing(Adapter(setup, inbox.put, guess)):
        while True:
            with suppress(Empty):
                yield setup.port, inbox.get(timeout=LONGEST_WAIT)


def watch_sticks(setup: Setup) -> Iterator[tuple[str, Message]]:
    """Yield each message of the USB sticks, with the stick's name, for ever."""
    with _sticks() as (sticks, loop):
        while True:
            loop.step(LONGEST_WAIT)
            added, removed, faults = sticks.update()
            for pad in removed:
                yield pad.name, Status.GONE
            for pad in added:
                yield pad.name, Status.OPEN
            for fault in faults:
                yield "", Problem(fault)
            for pad in sticks.pads:
                for signals in pad.take():
                    yield pad.name, pad.report(signals, setup.taught)


def record(setup: Setup, seconds: float, announce: Callable[[], None]) -> tuple[Recording, list[str]]:
    """Record the sticks and the chosen adapter until the time is up or Ctrl+C, and return that with any faults.

    `announce` is called when the recording has begun. With no device to record, it ends at once instead.
    """
    recording = Recording(time.monotonic)
    faults: list[str] = []

    def note(message: Message) -> None:
        if isinstance(message, Problem):
            faults.append(message.about(label(setup.port, 200)))
        elif message is Status.GONE:
            faults.append(UNPLUGGED.format("The adapter"))

    with _sticks() as (sticks, loop), ExitStack() as stack, suppress(KeyboardInterrupt):
        stack.callback(recording.stop)
        if setup.port:
            adapter = stack.enter_context(closing(Adapter(setup, note, guess=True)))
            adapter.overhear = recording.hear_port
        ends_at = None
        while ends_at is None or time.monotonic() < ends_at:
            loop.step(LONGEST_WAIT)
            _, removed, new_faults = sticks.update()
            faults += [*new_faults, *(UNPLUGGED.format(pad.name) for pad in removed)]
            for pad in sticks.pads:
                recording.follow(pad)
                pad.take()
            if ends_at is None and sticks.ready:
                if not (sticks.pads or setup.port):
                    break
                ends_at = time.monotonic() + seconds
                announce()
    return recording, list(dict.fromkeys(faults))
