"""Holds the player's choice of device, and all that the screens may know about the devices."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from retro_crib.controls.reports import REST, Button, Direction

DEVICES = ("mouse", "joystick", "keyboard")
PROTOCOLS = ("db9", "firmata", "microsoft", "mousesystems")
SPEEDS = (1, 2, 3, 4, 5)


def parse_pins(text: str) -> tuple[int, ...]:
    """Read Firmata's five pins from text such as "2,3,4,5,6" or "D2 D3 D4 D5 D6". Raise ValueError for any other."""
    words = [word.removeprefix("d") for word in text.lower().replace(",", " ").split()]
    pins = tuple(int(word) for word in words if word.isdecimal() and len(word) <= 3)
    if len(words) != 5 or len(set(pins)) != 5 or min(pins) < 2 or max(pins) > 127:
        raise ValueError("five different pins from 2 to 127, such as 2,3,4,5,6")
    return pins


@dataclass(frozen=True)
class Setup:
    """Holds what is remembered about the controls."""

    device: str = "keyboard"
    port: str = ""
    protocol: str = "db9"
    pins: tuple[int, ...] = (2, 3, 4, 5, 6)  # Firmata's up, down, left, right and fire
    speed: int = 3
    capture: bool = False  # whether the system's pointer is kept in the window
    taught: dict[str, str] = field(default_factory=dict)  # the calibration of each model of stick, as text
    adapter: str = ""  # the identity of the USB device behind the port, by which it is known under any name

    def has_same_wiring(self, other: "Setup") -> bool:
        """Tell whether both set-ups read the same port in the same way."""
        is_same_port = self.adapter == other.adapter and (self.adapter != "" or self.port == other.port)
        return is_same_port and self.protocol == other.protocol and self.pins == other.pins


class Search(NamedTuple):
    """Says how far the game is in working out what is on a port. It is over once it has a protocol or a problem."""

    port: str
    adapter: str = ""  # as in `Setup`
    listens_for: str = ""  # the protocol that is being tried
    protocol: str = ""  # the one that was heard
    holds: str = ""  # "mouse" or "joystick", if that has shown
    problem: str = ""


@dataclass(frozen=True)
class Reading:
    """Says what the devices are doing at this moment."""

    sticks: tuple[str, ...] = ()  # the names of the USB sticks that are plugged in
    sources: tuple[str, ...] = ("keyboard", "mouse")  # the devices that are there, as `From` names them
    in_use: str = ""  # the name of the stick or adapter that last pressed fire
    adapter: bool = False  # whether the serial adapter is open and working
    adapter_holds: str = ""  # what is plugged into it: "mouse", "joystick", or "" until that shows
    keypad: bool = False  # whether the stick in hand is one that sends keys, which needs the joystick chosen
    fault: str = ""  # why the adapter or a stick cannot be used, and what to do about it
    direction: Direction = REST
    buttons: frozenset[Button] = frozenset()
    calibration: str = ""  # while a stick is being calibrated, what to do next: a direction, fire or back
    search: Search | None = None


class Devices(Protocol):
    """This is what the screens may ask of the devices."""

    in_hand: str  # which of `DEVICES` was used last

    @property
    def setup(self) -> Setup: ...

    def share(self, on: bool) -> None:
        """Turn sharing on while two people play. Every stick then steers, and `From` says whose each action is."""

    def configure(self, setup: Setup) -> None: ...

    def reading(self) -> Reading: ...

    def ports(self) -> list[tuple[str, str]] | None:
        """Return the path and description of each serial port, without opening any, or None if the system fails."""

    def find(self, port: str) -> None:
        """Begin to work out what is on a port, which `Reading.search` then tells. An empty name ends the search."""

    def teach(self, on: bool) -> None:
        """Begin or abandon the calibration of a stick. A finished one is in `setup.taught`."""
