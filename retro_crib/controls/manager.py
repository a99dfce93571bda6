"""Every device in one place: the window feeds it events, and takes actions out."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from math import inf
from typing import TYPE_CHECKING

from retro_crib.controls.actions import Action, From, Notice, Nudge, Point
from retro_crib.controls.debounce import Stick
from retro_crib.controls.keyboard import MODIFIER_KEYS, Keyboard
from retro_crib.controls.pointer import Pointer
from retro_crib.controls.reports import REST, Message, Problem, Report, Status, label
from retro_crib.controls.serial.inbox import Inbox
from retro_crib.controls.setup import Reading, Setup
from retro_crib.controls.usb.calibration import Calibration
from retro_crib.controls.usb.pad import Pad, Signals, spell_bindings
from retro_crib.controls.usb.sticks import Sticks

if TYPE_CHECKING:
    from retro_crib.controls.serial.link import Link

UNPLUGGED = "was unplugged. Plug it in again to go on with it; the keyboard still works."


@dataclass(eq=False)
class _Source:
    """A USB stick or the serial adapter."""

    name: str
    id: str
    stick: Stick
    held: Report = Report()
    signals: Signals = frozenset()


class DeviceManager:
    """Call it on the window's thread only. `wake` may be called from any thread, and must lead to a `poll`."""

    def __init__(self, setup: Setup, wake: Callable[[], None], now: Callable[[], float] = time.monotonic) -> None:
        self.setup, self._wake, self._now = setup, wake, now
        self._actions: list[Action] = []
        self.ask_to_close: Callable[[], object] = lambda: None
        self._keyboard, self._pointer = (
            Keyboard(partial(self._emit_from, "keyboard"), lambda: self.ask_to_close()),
            Pointer(partial(self._emit_from, "mouse")),
        )
        self._keyboard.joystick = setup.device == "joystick"
        self.in_hand = setup.device
        self._shared, self._last_source = False, ""
        self._focused = True
        self._in_use: _Source | None = None
        self._calibration: Calibration | None = None
        self._usb: Sticks | None = None
        self._pads: dict[Pad, _Source] = {}
        self._link: Link | None = None
        self._inbox = Inbox()
        self._adapter = self._source("", "adapter")
        self._speaking, self._fault = False, ""
        self._announce_adapter = False  # one that simply works at launch is no news

    @property
    def typing(self) -> bool:
        """While this is set, the keys that stand for a stick are text, and held keys repeat."""
        return self._keyboard.typing

    @typing.setter
    def typing(self, typing: bool) -> None:
        self._keyboard.typing = typing

    def start(self) -> None:
        self._usb = Sticks(self._wake)
        self._connect()

    def close(self) -> None:
        if self._usb:
            self._usb.close()
            self._usb = None
        if self._link:
            self._link.close()

    def poll(self) -> list[Action]:
        """The actions since the last call."""
        for message, arrived_at in self._inbox.take():
            self._on_adapter(message, arrived_at)
        now, unread_since = self._now(), self._inbox.next_time
        if unread_since < inf:
            self._wake()
        if self._usb:
            self._read_usb(self._usb, now)
        for part in self._timed():
            part.tick(now if part is self._keyboard else min(now, unread_since))  # a release may be waiting
        if self._calibration and now >= self._calibration.deadline:
            self.teach(False)
            self._emit(Notice("The lesson ended, because no USB joystick moved. Nothing was changed."))
        actions = self._actions.copy()
        self._actions.clear()
        return actions

    def deadline(self) -> float | None:
        """When `poll` must next be called, if nothing happens before."""
        soonest = min(part.deadline for part in [*self._timed(), self._calibration] if part)
        return None if soonest == inf else soonest

    def key(self, symbol: int | None, modifiers: int, down: bool) -> None:
        symbol = symbol or 0  # on macOS, keys such as é and § have none
        if down:
            self._keyboard.down(symbol, modifiers, self._now())
            if symbol not in MODIFIER_KEYS:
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
        self._pointer.move_by(dx, dy, self.setup.speed)
        self.in_hand = "mouse"
        self._wake()

    def mouse_button(self, name: str, down: bool) -> None:
        self._keyboard.flush()  # a key that still waits for its text came first
        self._pointer.press(name, down, self._now())
        if down:
            self.in_hand = "mouse"
        self._wake()

    def focus(self, has_focus: bool) -> None:
        self._focused = has_focus
        if not has_focus:
            self._keyboard.let_go()
            self._pointer.let_go(self._now())
            for source in self._sources():
                source.stick.hush(self._now())
        self._wake()

    def configure(self, setup: Setup) -> None:
        before, self.setup = self.setup, setup
        self._keyboard.joystick = setup.device == "joystick"
        if self._usb and not (before.port and self._link and self._link.adapt(setup)):
            self._announce_adapter = True
            self._connect()
        self._wake()

    def share(self, on: bool) -> None:
        self._shared, self._last_source = on, ""

    def reading(self) -> Reading:
        held = [self._keyboard.report, *(source.held for source in self._sources() if self._focused)]
        usb_fault = self._usb.faults[0] if self._usb and self._usb.faults else ""
        serial = ("adapter", "mouse") if self._speaking else () if self.setup.port else ("mouse",)
        return Reading(
            sources=("keyboard", *serial, *(source.id for source in self._pads.values())),
            sticks=tuple(source.name for source in self._pads.values()),
            in_use=self._in_use.name if self._in_use else "",
            adapter=self._speaking,
            adapter_holds=self._link.holds if self._link and self._speaking else "",
            keypad=self._keyboard.steering and self.in_hand == self.setup.device == "joystick",
            fault=self._fault or usb_fault,
            direction=next((report.direction for report in held if report.direction != REST), REST),
            buttons=self._pointer.held.union(*(report.buttons for report in held)),
            lesson=self._calibration.prompt if self._calibration else "",
        )

    def ports(self) -> list[tuple[str, str]]:
        from retro_crib.controls.serial.port import list_ports

        ports = list_ports()
        if self.setup.port and self.setup.port not in dict(ports):  # such as a link, or one that is unplugged
            ports.insert(0, (self.setup.port, ""))
        return ports

    def teach(self, on: bool) -> None:
        self._calibration = Calibration(self._now()) if on else None
        for source in self._pads.values():
            source.stick.hush(self._now())
        self._wake()

    def _emit(self, action: Action) -> None:
        """Moves in a row become one, since each action costs a page and a mouse can send thousands a second."""
        match self._actions[-1:], action:
            case [Point()], Point():
                self._actions[-1] = action
            case [Nudge() as last], Nudge(dx, dy):
                self._actions[-1] = Nudge(last.dx + dx, last.dy + dy)
            case _:
                self._actions.append(action)

    def _emit_from(self, source: str, action: Action) -> None:
        if self._shared and source != self._last_source:
            self._last_source = source
            self._emit(From(source))
        self._emit(action)

    def _source(self, name: str, id: str) -> _Source:
        return _Source(name, id, Stick(partial(self._emit_from, id)))

    def _sources(self) -> list[_Source]:
        return [self._adapter, *self._pads.values()]

    def _timed(self) -> list[Keyboard | Pointer | Stick]:
        return [self._keyboard, self._pointer, *(source.stick for source in self._sources())]

    def _connect(self) -> None:
        if self._link:
            self._link.close()
        self._drop(self._adapter, self._now())
        self._speaking, self._fault = False, ""
        self._adapter = self._source(label(self.setup.port), "adapter")
        inbox = self._inbox = Inbox()  # the old adapter's last words stay in the old one

        def post(message: Message) -> None:
            inbox.put(message, self._now())
            self._wake()

        if self.setup.port:
            from retro_crib.controls.serial.link import Link

            self._link = Link(self.setup, post, guess=True, after=self._link)

    def _on_adapter(self, message: Message, now: float) -> None:
        name = self._adapter.name
        if isinstance(message, Report):
            self._on_report(self._adapter, message, now)
        elif message is Status.OPEN:
            self._fault = ""
        elif message is Status.SPEAKING:
            self._speaking, self._fault = True, ""
            if self._announce_adapter:
                self._emit(Notice(f"The adapter on {name} is ready."))
        else:
            self._drop(self._adapter, now)
            self._fault = message.about(name) if isinstance(message, Problem) else f"The adapter on {name} {UNPLUGGED}"
            self._speaking, self._announce_adapter = False, True
            self._emit(Notice(self._fault))

    def _read_usb(self, usb: Sticks, now: float) -> None:
        launching = not usb.ready
        come, gone, faults = usb.update()
        for pad in gone:
            self._drop(self._pads.pop(pad), now)
            self._emit(Notice(f"{pad.name} {UNPLUGGED}"))
            if self._calibration and self._calibration.pad is pad:
                self.teach(False)
        for pad in come:
            taken = [source.id for source in self._pads.values()]  # a stick that comes back gets its old id
            free = next(id for number in count(1) if (id := f"{pad.name} {number}") not in taken)
            self._pads[pad] = self._source(pad.name, free)
            if not launching:
                self._emit(Notice(f"{pad.name} is plugged in."))
        self._actions += map(Notice, faults)
        for pad, source in self._pads.items():
            for signals in pad.take():
                calibrating = self._calibration is not None and self._calibration.pad in (None, pad)
                self._on_report(source, pad.report(signals, self.setup.taught), now, muted=calibrating)
                if self._calibration and self._focused:
                    self._calibration.watch(pad, source.signals, signals, now)
                    if not self._calibration.prompt:
                        self._keep_calibration(pad, self._calibration)
                source.signals = signals

    def _keep_calibration(self, pad: Pad, calibration: Calibration) -> None:
        taught = {**self.setup.taught, pad.model: spell_bindings(calibration.bindings)}
        self.setup = replace(self.setup, taught=taught)
        self._in_use = self._pads[pad]
        self.teach(False)

    def _on_report(self, source: _Source, report: Report, now: float, muted: bool = False) -> None:
        """The last stick to press fire is the one in use, and the others do not steer."""
        before, source.held = source.held, report
        muted = muted or not self._focused
        if not muted:
            if "fire" in report.buttons - before.buttons and self._in_use is not source:
                self._in_use = source
                for other in self._sources():
                    if other is not source and not self._shared:
                        other.stick.hush(self._now())
            new = report.buttons - before.buttons
            if report.direction not in (REST, before.direction) or "fire" in new:
                self.in_hand = "joystick"
            elif report.dx or report.dy or "left" in new:
                self.in_hand = "mouse"
            elif new:  # the right button, which some sticks have too
                self.in_hand = self.reading().adapter_holds or self.in_hand
            self._pointer.move_by(report.dx, report.dy, self.setup.speed)
            for name in sorted(report.buttons ^ before.buttons):
                self._pointer.press(name, name in report.buttons, now)
        source.stick.set(
            report.direction,
            "fire" in report.buttons,
            now,
            muted or not (self._shared or self._in_use in (None, source)),
        )

    def _drop(self, source: _Source, now: float) -> None:
        """Release whatever a lost device held, without that counting as a press of fire."""
        source.stick.hush(now)
        self._on_report(source, Report(), now)
        if self._in_use is source:
            self._in_use = None
