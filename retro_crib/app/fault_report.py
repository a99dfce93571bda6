"""The report that a player sends when a stick, a mouse or an adapter misbehaves.

docs/reference/devices.md describes it.
"""

import getpass
import json
import platform
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from retro_crib import __version__
from retro_crib.controls.recording import Recording
from retro_crib.controls.replay import replay
from retro_crib.controls.serial.listing import list_ports, look_up
from retro_crib.controls.setup import Setup

FORMAT = 1
FIRST_LINES = '{\n "retro_crib_devices":'
_LINUX_DEVICES = Path("/proc/bus/input/devices")
# These lines give a device's ID, name and capabilities. The others hold serial numbers and Bluetooth addresses.
_LINUX_LINES = ("I: ", "N: ", "B: ")


class Drivers(NamedTuple):
    graphics: str
    sound: str


def _anonymous(text: str) -> str:
    """Take the home folder and the user's name out of a path, a message or a device's name."""
    with suppress(RuntimeError):  # There may be no home folder.
        home = str(Path.home())
        if len(home) > 1:
            text = text.replace(home, "~")
    with suppress(KeyError, OSError, ImportError):  # The user may have no name.
        name = getpass.getuser()
        # A short name, such as pi, is part of too many other words.
        pattern = re.escape(name) if len(name) > 3 else rf"\b{re.escape(name)}\b"
        text = re.sub(pattern, "USER", text, flags=re.IGNORECASE)
    return text


def _versions() -> dict[str, str]:
    return {
        "retro-crib": __version__ + (" (stand-alone app)" if getattr(sys, "frozen", False) else ""),
        "python": platform.python_version(),
        "pyglet": import_module("pyglet").version,
        "pyserial": import_module("serial").__version__,
        "numpy": import_module("numpy").__version__,
    }


def _system() -> str:
    name = platform.platform()
    with suppress(OSError):  # Only Linux has this.
        name += f" ({platform.freedesktop_os_release()['PRETTY_NAME']})"
    return name


def _linux_devices() -> list[str]:
    """Return every input device that Linux knows, since the fault may be that one was not taken for a stick."""
    try:
        entries = _LINUX_DEVICES.read_text("utf-8", "replace").strip().split("\n\n")
    except OSError:
        return []
    kept = ([line[3:] for line in entry.splitlines() if line.startswith(_LINUX_LINES)] for entry in entries)
    return [_anonymous("; ".join(lines)) for lines in kept if lines]


def _usb_ports() -> list[dict[str, str]]:
    """Other ports are left out, because a Bluetooth one is often named after its owner."""
    ports = [port for port in list_ports() or [] if port.usb_id]
    return [{"usb_id": port.usb_id, "description": _anonymous(port.description)} for port in ports]


def gather(recording: Recording, seconds: float, setup: Setup, faults: list[str], drivers: Drivers) -> dict[str, Any]:
    report = {
        "retro_crib_devices": FORMAT,
        "versions": _versions(),
        "system": _system(),
        "graphics": _anonymous(drivers.graphics),
        "sound": _anonymous(drivers.sound),
        "faults": [_anonymous(fault) for fault in faults],
        "setup": {
            "device": setup.device,
            "port": _anonymous(setup.port),
            "usb_id": look_up(setup.port).usb_id if setup.port else "",
            "protocol": setup.protocol,
            "pins": list(setup.pins),
            "taught": {_anonymous(name): bindings for name, bindings in setup.taught.items()},
        },
        "usb_ports": _usb_ports(),
        "linux_devices": _linux_devices(),
        "seconds": seconds,
        "actions": [],
        "sticks": [{**stick, "name": _anonymous(stick["name"])} for stick in recording.sticks],
        "serial": list(recording.serial),
    }
    report["actions"] = replay(report)
    return report


def _spell(value: object, indent: str) -> str:
    """Write JSON with a line for each thing that is short, so that the player can read what they are sending."""
    flat = json.dumps(value)
    is_words = isinstance(value, list) and all(isinstance(each, str) and len(each) < 20 for each in value)
    if len(flat) <= 100 or is_words or not isinstance(value, dict | list):
        return flat
    inner = indent + " "
    if isinstance(value, dict):
        lines = [f"{inner}{json.dumps(key)}: {_spell(each, inner)}" for key, each in value.items()]
    else:
        lines = [inner + _spell(each, inner) for each in value]
    return f"{flat[0]}\n" + ",\n".join(lines) + f"\n{indent}{flat[-1]}"


def as_bytes(report: dict[str, Any]) -> bytes:
    return (_spell(report, "") + "\n").encode()
