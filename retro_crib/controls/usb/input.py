"""The USB sticks, as the game uses them."""

import logging
from collections.abc import Callable
from math import inf

from retro_crib.controls.reports import UNPLUGGED
from retro_crib.controls.router import Router, Source
from retro_crib.controls.usb.calibration import Calibration
from retro_crib.controls.usb.pad import Pad, Signals, format_bindings
from retro_crib.controls.usb.sticks import Sticks

logger = logging.getLogger(__name__)

Taught = dict[str, str]  # as in `Setup.taught`


class UsbInput:
    """Passes the sticks' reports to the router or to a calibration, and tells the player as sticks come and go."""

    def __init__(
        self, router: Router, notify: Callable[[str], None], wake: Callable[[], None], clock: Callable[[], float]
    ) -> None:
        self._router = router
        self._notify = notify
        self._wake = wake
        self._clock = clock
        self._sticks: Sticks | None = None
        self._sources: dict[Pad, Source] = {}
        self._last_signals: dict[Pad, Signals] = {}
        self._calibration: Calibration | None = None

    @property
    def ready(self) -> bool:
        """Whether the first search for sticks is over."""
        return self._sticks is not None and self._sticks.ready

    @property
    def sources(self) -> list[Source]:
        return list(self._sources.values())

    @property
    def pads(self) -> list[Pad]:
        return list(self._sources)

    @property
    def fault(self) -> str:
        return self._sticks.faults[0] if self._sticks and self._sticks.faults else ""

    @property
    def calibration_prompt(self) -> str:
        return self._calibration.prompt if self._calibration else ""

    @property
    def deadline(self) -> float:
        return self._calibration.deadline if self._calibration else inf

    def start(self) -> None:
        self._sticks = Sticks(self._wake)

    def close(self) -> None:
        if self._sticks:
            self._sticks.close()
            self._sticks = None

    def calibrate(self, on: bool) -> None:
        """Begin or end a calibration. Whatever the sticks hold at that moment does nothing."""
        self._calibration = Calibration(self._clock()) if on else None
        for source in self._sources.values():
            source.stick.cancel(self._clock())
        self._wake()

    def poll(self, now: float, taught: Taught) -> Taught:
        """Read the sticks. Return `taught` itself, or a new table if a calibration has just finished."""
        if self._sticks:
            self._update_list(self._sticks, now)
        for pad in self._sources:
            for signals in pad.take():
                taught = self._on_signals(pad, signals, now, taught)
        if self._calibration and now >= self._calibration.deadline:
            if self._calibration.prompt == "back":  # A stick can do without that.
                return self._finish(self._calibration, taught)
            self.calibrate(False)
            self._notify("The calibration ended, because no USB joystick moved. Nothing was changed.")
        return taught

    def _update_list(self, sticks: Sticks, now: float) -> None:
        is_launch = not sticks.ready
        added, removed, faults = sticks.update()
        for pad in removed:
            self._router.remove(self._sources.pop(pad), now)
            del self._last_signals[pad]
            self._notify(UNPLUGGED.format(pad.name))
            if self._calibration and self._calibration.pad is pad:
                self.calibrate(False)
        for pad in added:
            self._sources[pad] = self._router.add(pad.name, self._free_id(pad))
            self._last_signals[pad] = frozenset()
            if not is_launch:
                self._notify(f"{pad.name} is plugged in.")
        for fault in faults:
            self._notify(fault)

    def _free_id(self, pad: Pad) -> str:
        """Return the lowest id that is free, so that a stick which comes back gets the one that it had."""
        taken = {source.id for source in self._sources.values()}
        number = 1
        while f"{pad.name} {number}" in taken:
            number += 1
        return f"{pad.name} {number}"

    def _on_signals(self, pad: Pad, signals: Signals, now: float, taught: Taught) -> Taught:
        before = self._last_signals[pad]
        self._last_signals[pad] = signals
        calibration = self._calibration
        is_calibrating = calibration is not None and calibration.listens_to(pad)
        self._router.route(self._sources[pad], pad.report(signals, taught), now, muted=is_calibrating, kind="joystick")
        if calibration is None or not self._router.focused:
            return taught
        calibration.watch(pad, before, signals, now)
        return taught if calibration.prompt else self._finish(calibration, taught)

    def _finish(self, calibration: Calibration, taught: Taught) -> Taught:
        pad = calibration.pad
        assert pad
        bindings = format_bindings(calibration.bindings)
        logger.info("Calibrated the USB stick %r: %s", pad.name, bindings)
        self._router.in_use = self._sources[pad]
        self.calibrate(False)
        return {**taught, pad.model: bindings}
