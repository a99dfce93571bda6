"""`retro-crib devices`: list controllers and serial ports, show what one sends, or report a fault."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.terminal import complain, printable
from retro_crib.controls.reports import Message, Problem, Report, Status
from retro_crib.controls.setup import DEVICES, PROTOCOLS, Setup, parse_pins
from retro_crib.rules.errors import CribError, quoted

SUMMARY = "list joysticks and serial ports, watch what one sends, or write a fault report"
EXAMPLE = "retro-crib devices --watch --device mouse --port /dev/ttyUSB0"
REPORT_SECONDS = 10
LONGEST_REPORT = 60  # seconds


class _Event(NamedTuple):
    """Describes one change of a device, in words and as the fields of a JSON object."""

    words: str
    fields: dict[str, object]


def add_device_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", type=str.lower, choices=DEVICES, help="what you play with")
    parser.add_argument("--port", metavar="PATH", help="a serial adapter's port, such as /dev/ttyUSB0 or COM3")
    parser.add_argument(
        "--protocol",
        type=str.lower,
        choices=PROTOCOLS,
        help="how the adapter talks (default: db9, as our Arduino adapter does)",
    )
    parser.add_argument(
        "--pins",
        type=_pins,
        metavar="U,D,L,R,F",
        help="a Firmata board's pins for up, down, left, right and fire (default: 2,3,4,5,6)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="print each push, press and move, until you press Ctrl+C")
    parser.add_argument(
        "--report",
        metavar="FILE",
        type=Path,
        help="record what the devices send, and write a fault report to this file",
    )
    parser.add_argument(
        "--seconds", metavar="N", type=float, help=f"how long --report records (default: {REPORT_SECONDS})"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with one object on each line")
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
    if args.port is not None:
        # The port that is named is the one to open, whatever is on it.
        given["adapter"] = ""
    setup = replace(base, **given)
    if (args.protocol or args.pins) and not setup.port:
        raise CribError("--protocol and --pins need --port (retro-crib devices lists the ports)")
    if args.pins and setup.protocol != "firmata":
        raise CribError("--pins is only for --protocol firmata")
    return setup


def run(args: argparse.Namespace) -> int:
    if args.report and (args.watch or args.json):
        raise CribError("--report cannot go with --watch or --json")
    if args.seconds is not None and not args.report:
        raise CribError("--seconds needs --report")
    if args.report:
        _report(args)
    elif args.watch:
        _watch(args)
    elif args.port or args.protocol or args.pins:
        raise CribError("--port, --protocol and --pins need --watch or --report")
    else:
        _list(args.json)
    return 0


def _list(as_json: bool) -> None:
    from retro_crib.controls.serial.listing import list_ports
    from retro_crib.controls.watch import find_sticks

    sticks, faults = find_sticks()
    ports = [(port.path, port.description) for port in list_ports() or []]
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


def _check_report_file(path: Path, first_lines: str) -> None:
    """Refuse before the recording, and not after the player has waggled the stick for it."""
    if not path.absolute().parent.is_dir():
        raise CribError(f"{path}: its folder does not exist")
    if not path.exists():
        return
    if not path.is_file():
        raise CribError(f"{path} is not a file")
    with path.open("rb") as file:
        if file.read(len(first_lines)) not in (b"", first_lines.encode()):
            raise CribError(f"{path} exists already, and is not an earlier report")


def _report(args: argparse.Namespace) -> None:
    from retro_crib.app import fault_report
    from retro_crib.app.storage import settings_file
    from retro_crib.app.storage.files import write_whole
    from retro_crib.app.storage.folders import folders
    from retro_crib.controls.watch import record

    seconds = REPORT_SECONDS if args.seconds is None else args.seconds
    if not 0 <= seconds <= LONGEST_REPORT:
        raise CribError(f"--seconds must be from 0 to {LONGEST_REPORT}, not {seconds:g}")
    _check_report_file(args.report, fault_report.FIRST_LINES)
    remembered, _ = settings_file.load(folders().settings)
    setup = chosen_setup(args, remembered.setup)
    advice = "Push up, down, left and right, or move the mouse that way, and press each button."
    announcement = f"Recording for {seconds:g} seconds. {advice}"
    recording, faults = record(setup, seconds, lambda: print(announcement, file=sys.stderr, flush=True))
    recorded_seconds = recording.seconds

    # The recording sets pyglet's options, which must be done before these import it.
    from retro_crib.app.window.speaker import describe_sound
    from retro_crib.app.window.window import describe_graphics

    drivers = fault_report.Drivers(describe_graphics(), describe_sound())
    report = fault_report.gather(recording, recorded_seconds, setup, faults, drivers)
    write_whole(args.report, fault_report.as_bytes(report))
    for fault in faults:
        complain(fault)
    if not (recording.sticks or setup.port):
        complain("no USB joystick was found and no --port was given, so the report has no events")
    print(printable(f"Wrote {args.report}. It holds no keystroke, user name or home folder."))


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
