"""Lists the serial ports without opening any, and knows a USB adapter again under another port's name."""

import os
from typing import NamedTuple

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from retro_crib.controls.reports import label


class ListedPort(NamedTuple):
    path: str
    description: str = ""
    usb_id: str = ""  # its vendor and product, such as 2341:0043
    identity: str = ""  # what tells it from all other USB devices, if anything does


def _describe(port: ListPortInfo) -> ListedPort:
    description = label(port.description.removeprefix("n/a"), 60)
    if port.vid is None or port.pid is None:
        return ListedPort(port.device, description)
    usb_id = f"{port.vid:04x}:{port.pid:04x}"
    identity = ""
    if port.serial_number:
        identity = f"{usb_id} number {label(port.serial_number, 60)}"
    elif port.location:
        # A cheap Nano has the same chip as a cheap 3D printer, and no number. Only the socket tells them apart.
        identity = f"{usb_id} socket {label(port.location, 60)}"
    return ListedPort(port.device, description, usb_id, identity)


def list_ports() -> list[ListedPort] | None:
    """Return the ports, USB first, or None if the system cannot list them just now."""
    try:
        found = sorted(comports(), key=lambda port: (port.vid is None, port))
    except (OSError, ValueError, TypeError):  # A device was pulled out while its description was being read.
        return None
    return [_describe(port) for port in found]


def look_up(path: str) -> ListedPort:
    """Return what the system says of a port, which may be named by a symbolic link."""
    names = (path, os.path.realpath(path))
    return next((port for port in list_ports() or [] if port.path in names), ListedPort(path))


def locate(identity: str, last_path: str) -> str | None:
    """Return the port that a USB device has now. Its last one may be another device's, and must not be opened then."""
    paths = [port.path for port in list_ports() or [] if port.identity == identity]
    if last_path in paths or os.path.realpath(last_path) in paths:
        return last_path
    # Copied chips can share a number, and then there is no telling which is the adapter.
    return paths[0] if len(paths) == 1 else None
