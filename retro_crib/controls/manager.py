"""Gives the window one object for all the devices. The window feeds it events, and takes actions out."""

import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from retro_crib.controls import keys, layouts
from retro_crib.controls.action_queue import ActionQueue
from retro_crib.controls.actions import Action
from retro_crib.controls.keyboard import Keyboard
from retro_crib.controls.pointer import Pointer
from retro_crib.controls.recording import Recording
from retro_crib.controls.reports import REST
from retro_crib.controls.router import Router
from retro_crib.controls.serial.input import SerialInput
from retro_crib.controls.setup import Reading, Setup
from retro_crib.controls.usb.input import UsbInput


class DeviceManager:
    """Call its methods on the window's thread only. It calls `wake` from any thread, and that must lead to a `poll`."""

    def __init__(self, setup: Setup, wake: Callable[[], None], now: Callable[[], float] = time.monotonic) -> None:
        self.setup = setup
        self.ask_to_close: Callable[[], object] = lambda: None
        self._wake = wake
        self._now = now
        self._started = False
        self._queue = ActionQueue()
        self._keyboard = Keyboard(self._queue.emitter("keyboard"), lambda: self.ask_to_close())
        self._pointer = Pointer(self._queue.emitter("mouse"))
        self._router = Router(self._queue, self._pointer, now, in_hand=setup.device)
        self._serial = SerialInput(self._router, self._queue.notify, wake, now)
        self._usb = UsbInput(self._router, self._queue.notify, wake, now)
        self._recording: Recording | None = None
        self._apply(setup)

    @property
    def typing(self) -> bool:
        """While this is set, the keys that stand for a stick are text, and held keys repeat."""
        return self._keyboard.in_text_field

    @typing.setter
    def typing(self, typing: bool) -> None:
        self._keyboard.in_text_field = typing

    @property
    def in_hand(self) -> str:
        """The kind of device that was used last."""
        return self._router.in_hand

    @in_hand.setter
    def in_hand(self, kind: str) -> None:
        self._router.in_hand = kind

    def start(self) -> None:
        """Begin to read the devices. Call it after the window has been made."""
        self._started = True
        layouts.install()
        self._usb.start()
        self._serial.connect(self.setup)

    def close(self) -> None:
        self._started = False
        self._usb.close()
        self._serial.close()

    def poll(self) -> list[Action]:
        """Return the actions since the last call."""
        self._serial.poll()
        if self._serial.path not in ("", self.setup.port):
            self.setup = replace(self.setup, port=self._serial.path)
        now = self._now()
        oldest_unread = self._serial.oldest_unread
        if oldest_unread < inf:
            self._wake()
        taught = self._usb.poll(now, self.setup.taught)
        if taught is not self.setup.taught:
            self.setup = replace(self.setup, taught=taught)
        self._feed_recording()
        self._keyboard.tick(now)
        # An unread message may be a release, so the time of the adapter's switches must not run ahead of it.
        read_until = min(now, oldest_unread)
        self._pointer.tick(read_until)
        self._router.tick(read_until)
        return self._queue.take()

    def deadline(self) -> float | None:
        """Return the time at which `poll` must next be called, if nothing happens before."""
        soonest = min(self._keyboard.deadline, self._pointer.deadline, self._router.deadline, self._usb.deadline)
        return None if soonest == inf else soonest

    def record(self, recording: Recording | None) -> None:
        """Give a recording all that the sticks and the adapter send from now on, or stop doing so."""
        if self._recording:
            self._recording.stop()
        self._recording = recording
        self._serial.overhear(recording.hear_port if recording else None)
        self._feed_recording()

    def _feed_recording(self) -> None:
        if self._recording:
            for pad in self._usb.pads:
                self._recording.follow(pad)

    # The window passes its events to these methods.

    def key(self, symbol: int | None, modifiers: int, down: bool) -> None:
        symbol = keys.usual_symbol(symbol)
        if down:
            self._keyboard.down(symbol, modifiers, self._now())
            if symbol not in keys.MODIFIER_KEYS:
                self.in_hand = "joystick" if self._keyboard.steering else "keyboard"
        else:
            self._keyboard.up(symbol, self._now())
        self._wake()

    def text(self, text: str) -> None:
        self._keyboard.text(text)
        self._wake()

    def mouse_at(self, x: float, y: float) -> None:
        self._pointer.move_to(x, y)
        self.in_hand = "mouse"
        self._wake()

    def mouse_by(self, dx: float, dy: float) -> None:
        self._pointer.move_by(dx, dy)
        self.in_hand = "mouse"
        self._wake()

    def mouse_button(self, name: str, down: bool) -> None:
        self._keyboard.flush()  # A key that is still waiting for its text came before this click.
        self._pointer.press(name, down, self._now())
        if down:
            self.in_hand = "mouse"
        self._wake()

    def focus(self, has_focus: bool) -> None:
        self._router.focused = has_focus
        if not has_focus:
            self._keyboard.release_all()
            self._pointer.release_all(self._now())
            self._router.cancel_all()
        self._wake()

    # The screens use these methods, which `setup.Devices` describes.

    def configure(self, setup: Setup) -> None:
        self._apply(setup)
        if self._started:
            self._serial.configure(setup)
        self._wake()

    def share(self, on: bool) -> None:
        self._router.all_steer = on
        self._queue.name_sources(on)

    def reading(self) -> Reading:
        held = [self._keyboard.report]
        if self._router.focused:
            held += [source.held for source in self._router.sources]
        directions = [report.direction for report in held if report.direction != REST]
        in_use = self._router.in_use
        return Reading(
            sources=self._source_ids(),
            sticks=tuple(source.name for source in self._usb.sources),
            in_use=in_use.name if in_use else "",
            adapter=self._serial.working,
            adapter_holds=self._serial.device_kind,
            keypad=self._keyboard.steering and self._keyboard.joystick_chosen and self.in_hand == "joystick",
            fault=self._serial.fault or self._usb.fault,
            direction=directions[0] if directions else REST,
            buttons=self._pointer.held.union(*(report.buttons for report in held)),
            calibration=self._usb.calibration_prompt,
            search=self._serial.search,
        )

    def ports(self) -> list[tuple[str, str]] | None:
        from retro_crib.controls.serial.listing import list_ports  # Importing pyserial would slow every launch.

        ports = list_ports()
        return None if ports is None else [(port.path, port.description) for port in ports]

    def find(self, port: str) -> None:
        if self._started:
            self._serial.find(port, self.setup)

    def teach(self, on: bool) -> None:
        self._usb.calibrate(on)

    def _apply(self, setup: Setup) -> None:
        self.setup = setup
        self._keyboard.joystick_chosen = setup.device == "joystick"
        self._pointer.speed = setup.speed

    def _source_ids(self) -> tuple[str, ...]:
        ids = ["keyboard"]
        if self._serial.working:
            ids.append("adapter")
        # The mouse may be the one on the adapter, so it counts as missing while a chosen adapter does not work.
        if self._serial.working or not self.setup.port:
            ids.append("mouse")
        ids += [source.id for source in self._usb.sources]
        return tuple(ids)
