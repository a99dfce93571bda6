"""`retro-crib devices`: list controllers and serial ports, or show what one sends."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace

from retro_crib.app.terminal import complain, printable
from retro_crib.controls.reports import Problem, Report, Status
from retro_crib.controls.setup import DEVICES, PROTOCOLS, Setup, parse_pins
from retro_crib.rules.errors import CribError, quoted

SUMMARY = "list joysticks and serial ports, or watch what one sends"
EXAMPLE = "retro-crib devices --watch --device mouse --port /dev/ttyUSB0"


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
    """`base`, with whatever the flags say."""
    flags = {name: getattr(args, name) for name in ("device", "port", "protocol", "pins")}
    given = {name: value for name, value in flags.items() if value is not None}
    if args.port and args.port != base.port:  # the remembered protocol was another adapter's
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

    (sticks, faults), ports = find_sticks(), list_ports()
    if as_json:
        for name in sticks:
            print(json.dumps({"kind": "joystick", "name": name}))
        for path, description in ports:
            print(json.dumps({"kind": "port", "port": path, "description": description}))
    else:
        described = [printable(f"{path}  {description}".rstrip()) for path, description in ports]
        for heading, names in ("USB joysticks:", sticks), ("Serial ports:", described):
            print(heading, *names or ["none found"], sep="\n  ")
    for fault in faults:
        complain(fault)


def _watch(args: argparse.Namespace) -> None:
    from retro_crib.controls.watch import watch_port, watch_sticks

    setup = chosen_setup(args, Setup())
    if args.device in ("mouse", "keyboard") and not setup.port:
        raise CribError(f"a terminal cannot watch the system {args.device}: give --port, or use the game's device test")
    if not args.json and not args.port:
        print("Waiting for a joystick to move. Press Ctrl+C to stop.", file=sys.stderr)
    held: dict[str, Report] = {}
    messages = watch_port(setup, guess=args.device is None) if setup.port else watch_sticks(setup)
    for name, message in messages:
        if message is Status.SPEAKING:
            continue
        if isinstance(message, Problem):
            if args.port and not held:
                raise CribError(message.about(name))
            complain(message.about(name))
        report = message if isinstance(message, Report) else Report()
        lines = list(_changes(held.get(name, Report()), report))
        if isinstance(message, Status):
            event = "connected" if message is Status.OPEN else "disconnected"
            lines.append((event, {"event": event}))
        for words, fields in lines:
            print(json.dumps(fields) if args.json else printable(f"{name}: {words}"), flush=True)
        held[name] = report


def _changes(before: Report, report: Report) -> Iterator[tuple[str, dict[str, object]]]:
    """Each change in words, and for JSON."""
    if report.direction != before.direction:
        x, y = report.direction
        yield f"direction x {x:+d} y {y:+d}", {"event": "direction", "x": x, "y": y}
    if report.dx or report.dy:
        yield f"move dx {report.dx:+d} dy {report.dy:+d}", {"event": "move", "dx": report.dx, "dy": report.dy}
    for button in sorted(report.buttons ^ before.buttons):
        down = button in report.buttons
        yield f"{button} {'down' if down else 'up'}", {"event": "button", "button": button, "down": down}
