"""`retro-crib devices`: list controllers and serial ports, or show what one sends."""

import argparse
import json
import sys
from dataclasses import replace
from typing import NamedTuple

from retro_crib.app.terminal import complain, printable
from retro_crib.controls.reports import Message, Problem, Report, Status
from retro_crib.controls.setup import DEVICES, PROTOCOLS, Setup, parse_pins
from retro_crib.rules.errors import CribError, quoted

SUMMARY = "list joysticks and serial ports, or watch what one sends"
EXAMPLE = "retro-crib devices --watch --device mouse --port /dev/ttyUSB0"


class _Event(NamedTuple):
    """Describes one change of a device, in words and as the fields of a JSON object."""

    words: str
    fields: dict[str, object]


def add_device_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", type=str.lower, choices=DEVICES, help="what you play with")
    parser.add_argument("--port", metavar="PATH", help="a serial adapter's port, such as /dev/ttyUSB0 or COM3")
    parser.add_argument("--protocol", type=str.lower, choices=PROTOCOLS, help="what the adapter speaks (default: db9)")
    parser.add_argument(
        "--pins", type=_pins, metavar="U,D,L,R,F", help="Firmata's up, down, left, right and fire (default: 2,3,4,5,6)"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="print each change, until Ctrl+C")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    add_device_arguments(parser)


def _pins(text: str) -> tuple[int, ...]:
    try:
        return parse_pins(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not {error}") from None


def chosen_setup(args: argparse.Namespace, base: Setup) -> Setup:
    """Return `base`, changed as the flags say."""
    flags = {name: getattr(args, name) for name in ("device", "port", "protocol", "pins")}
    given = {name: value for name, value in flags.items() if value is not None}
    if args.port and args.port != base.port:
        # The remembered protocol belongs to another adapter.
        given.setdefault("protocol", Setup().protocol)
    setup = replace(base, **given)
    if (args.protocol or args.pins) and not setup.port:
        raise CribError("--protocol and --pins need --port (retro-crib devices lists the ports)")
    if args.pins and setup.protocol != "firmata":
        raise CribError("--pins is only for --protocol firmata")
    return setup


def run(args: argparse.Namespace) -> int:
    if args.watch:
        _watch(args)
    elif args.port or args.protocol or args.pins:
        raise CribError("--port, --protocol and --pins need --watch")
    else:
        _list(args.json)
    return 0


def _list(as_json: bool) -> None:
    from retro_crib.controls.serial.port import list_ports
    from retro_crib.controls.watch import find_sticks

    sticks, faults = find_sticks()
    ports = list_ports()
    if as_json:
        for name in sticks:
            print(json.dumps({"kind": "joystick", "name": name}))
        for path, description in ports:
            print(json.dumps({"kind": "port", "port": path, "description": description}))
    else:
        _print_section("USB joysticks:", sticks)
        _print_section("Serial ports:", [printable(f"{path}  {description}".rstrip()) for path, description in ports])
    for fault in faults:
        complain(fault)


def _print_section(heading: str, lines: list[str]) -> None:
    print(heading)
    for line in lines or ["none found"]:
        print(f"  {line}")


def _watch(args: argparse.Namespace) -> None:
    from retro_crib.controls.watch import watch_port, watch_sticks

    setup = chosen_setup(args, Setup())
    if args.device in ("mouse", "keyboard") and not setup.port:
        raise CribError(f"a terminal cannot watch the system {args.device}: give --port, or use the game's device test")
    if not args.json and not args.port:
        print("Waiting for a joystick to move. Press Ctrl+C to stop.", file=sys.stderr)
    last_reports: dict[str, Report] = {}  # for each device that has been heard from
    messages = watch_port(setup, guess=args.device is None) if setup.port else watch_sticks(setup)
    for name, message in messages:
        if message is Status.WORKING:
            continue
        if isinstance(message, Problem):
            never_opened = not last_reports
            if args.port and never_opened:
                raise CribError(message.about(name))
            complain(message.about(name))
        # After any other message than a report, nothing is held.
        report = message if isinstance(message, Report) else Report()
        events = _changes(last_reports.get(name, Report()), report) + _connection_events(message)
        last_reports[name] = report
        for event in events:
            line = json.dumps(event.fields) if args.json else printable(f"{name}: {event.words}")
            print(line, flush=True)


def _changes(before: Report, report: Report) -> list[_Event]:
    events = []
    if report.direction != before.direction:
        x, y = report.direction
        events.append(_Event(f"direction x {x:+d} y {y:+d}", {"event": "direction", "x": x, "y": y}))
    if report.dx or report.dy:
        words = f"move dx {report.dx:+d} dy {report.dy:+d}"
        events.append(_Event(words, {"event": "move", "dx": report.dx, "dy": report.dy}))
    for button in sorted(report.buttons ^ before.buttons):
        down = button in report.buttons
        words = f"{button} down" if down else f"{button} up"
        events.append(_Event(words, {"event": "button", "button": button, "down": down}))
    return events


def _connection_events(message: Message) -> list[_Event]:
    if message is Status.OPEN:
        return [_Event("connected", {"event": "connected"})]
    if message is Status.GONE:
        return [_Event("disconnected", {"event": "disconnected"})]
    return []
