"""Makes a fault report from within the game, with the drivers that the window is really using."""

import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from retro_crib.app.storage.files import write_whole
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.recording import Recording


class WindowReporter:
    """`graphics` is called on the window's thread, and `sound`, which may be slow, on another."""

    def __init__(
        self, devices: DeviceManager, folder: Path, graphics: Callable[[], str], sound: Callable[[], str]
    ) -> None:
        self._devices = devices
        self._folder = folder
        self._graphics = graphics
        self._sound = sound
        self._recording = Recording(time.monotonic)

    def begin(self) -> None:
        self._recording = Recording(time.monotonic)
        self._devices.record(self._recording)

    def stop(self) -> None:
        self._devices.record(None)

    def finish(self) -> Callable[[], Path]:
        self.stop()
        recording = self._recording
        seconds = recording.seconds
        setup = self._devices.setup
        fault = self._devices.reading().fault
        graphics = self._graphics()

        def write() -> Path:
            from retro_crib.app import fault_report  # It imports pyserial, which would slow every launch.

            drivers = fault_report.Drivers(graphics, self._sound())
            report = fault_report.gather(recording, seconds, setup, [fault] if fault else [], drivers)
            self._folder.mkdir(parents=True, exist_ok=True)
            names = (self._folder / f"crib-devices-{number}.json" for number in count(1))
            path = next(name for name in names if not name.exists())
            write_whole(path, fault_report.as_bytes(report))
            return path

        return write
