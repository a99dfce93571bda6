"""Plays a fault report's raw events through the game's own decoders, and tells what the game would have done."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, cast

from retro_crib.controls.action_queue import ActionQueue
from retro_crib.controls.actions import Action, Click, Command, Nudge, Step
from retro_crib.controls.pointer import Pointer
from retro_crib.controls.reports import Report
from retro_crib.controls.router import Router
from retro_crib.controls.serial.adapter import decoder_for
from retro_crib.controls.serial.port import READ_SECONDS
from retro_crib.controls.setup import Setup
from retro_crib.controls.usb.pad import Pad

PACKET_SECONDS = 0.002  # A stick's events that come closer together than this were sent as one.
_SIDEWAYS = {-1: "left", 0: "", 1: "right"}
_UPRIGHT = {-1: "up", 0: "", 1: "down"}

TimedReports = Iterator[tuple[float, Report]]


def _control(description: dict[str, Any]) -> Any:  # noqa: ANN401
    from pyglet.input import AbsoluteAxis, Button

    control: Any
    if description["kind"] == "button":
        control = Button("")
        control.event_code = description["code"]
        control.value = description["value"]
    else:
        control = AbsoluteAxis(description["name"], description["min"], description["max"])
        control.value = description["first"]
    return control


def _stick_reports(stick: dict[str, Any], setup: Setup) -> TimedReports:
    controls = [_control(description) for description in stick["controls"]]
    device = SimpleNamespace(name=stick["name"], get_controls=lambda: controls)
    pad = Pad(cast(Any, device), lambda: None)
    # The axes may have moved between the stick's being found and the start of the recording.
    earlier = [(0.0, index, description["value"]) for index, description in enumerate(stick["controls"])]
    packet_began_at = 0.0
    for time, index, value in [*earlier, *stick["events"]]:
        if time - packet_began_at > PACKET_SECONDS:
            yield from ((packet_began_at, pad.report(signals, setup.taught)) for signals in pad.take())
            packet_began_at = time
        controls[index].value = value
    yield from ((packet_began_at, pad.report(signals, setup.taught)) for signals in pad.take())


def _serial_reports(reads: list[tuple[float, str]], setup: Setup) -> TimedReports:
    decoder = decoder_for(setup, guess=True)
    for index, (time, data) in enumerate(reads):
        yield from ((time, report) for report in decoder.feed(bytes.fromhex(data)))
        is_last = index == len(reads) - 1
        if is_last or reads[index + 1][0] - time >= READ_SECONDS:
            yield from ((time + READ_SECONDS, report) for report in decoder.feed(b""))


def _actions(reports: TimedReports, seconds: float) -> list[Action]:
    queue = ActionQueue()
    pointer = Pointer(queue.emitter(""))
    router = Router(queue, pointer, lambda: 0.0, in_hand="")
    source = router.add("", "")

    def pass_time(until: float) -> None:
        while (due := min(router.deadline, pointer.deadline)) <= until:
            router.tick(due)
            pointer.tick(due)

    for time, report in reports:
        pass_time(time)
        router.route(source, report, time)
    pass_time(seconds)
    return queue.take()


def _in_words(action: Action) -> str:
    match action:
        case Step(dx, dy):
            return f"{_UPRIGHT[dy]} {_SIDEWAYS[dx]}".strip()
        case Nudge(dx, dy):
            return f"move {dx:g} {dy:g}"
        case Click(down):
            return "press" if down else "release"
    assert isinstance(action, Command)
    return action.value


def replay(report: dict[str, Any]) -> list[list[str]]:
    """Return the actions of each stick in a report, and last those of its serial adapter, if it has one."""
    stored = report["setup"]
    setup = Setup(stored["device"], protocol=stored["protocol"], pins=tuple(stored["pins"]), taught=stored["taught"])
    devices = [_stick_reports(stick, setup) for stick in report["sticks"]]
    if stored["port"]:
        devices.append(_serial_reports(report["serial"], setup))
    return [[_in_words(action) for action in _actions(reports, report["seconds"])] for reports in devices]
