"""The player's choice of device, and what the screens may know about the devices."""

from dataclasses import dataclass, field
from typing import Protocol

from retro_crib.controls.reports import REST, Button, Direction

DEVICES = ("mouse", "joystick", "keyboard")
PROTOCOLS = ("db9", "firmata", "microsoft", "mousesystems")
SPEEDS = (1, 2, 3, 4, 5)


def parse_pins(text: str) -> tuple[int, ...]:
    words = [word.removeprefix("d") for word in text.lower().replace(",", " ").split()]
    pins = tuple(int(word) for word in words if word.isdecimal() and len(word) <= 3)
    if len(words) != 5 or len(set(pins)) != 5 or min(pins) < 2 or max(pins) > 127:
        raise ValueError("five different pins from 2 to 127, such as 2,3,4,5,6")
    return pins


@dataclass(frozen=True)
class Setup:
    """What is remembered about the controls."""

    device: str = "keyboard"
    port: str = ""
    protocol: str = "db9"
    pins: tuple[int, ...] = (2, 3, 4, 5, 6)  # Firmata's up, down, left, right and fire
    speed: int = 3
    capture: bool = False
    taught: dict[str, str] = field(default_factory=dict)  # a stick's name, and what it was taught, as text


@dataclass(frozen=True)
class Reading:
    """What the devices are doing at this moment."""

    sticks: tuple[str, ...] = ()  # the names of the USB sticks that are plugged in
    sources: tuple[str, ...] = ("keyboard", "mouse")  # the devices that are there, as `From` names them
    in_use: str = ""  # the name of the stick or adapter that last pressed fire
    adapter: bool = False  # whether the serial adapter is open and speaking
    adapter_holds: str = ""  # what is plugged into it: "mouse", "joystick", or "" until that shows
    keypad: bool = False  # whether the stick in hand is one that sends keys, which needs the joystick chosen
    fault: str = ""  # why the adapter or a stick cannot be used, and the cure
    direction: Direction = REST
    buttons: frozenset[Button] = frozenset()
    lesson: str = ""  # while a stick is being calibrated, what to do next: up, down, left, right or fire


class Devices(Protocol):
    """The devices, as the set-up screens see them."""

    in_hand: str  # which of `DEVICES` was used last

    @property
    def setup(self) -> Setup: ...

    def share(self, on: bool) -> None:
        """While two people play, every stick steers, and `From` says whose each action is."""

    def configure(self, setup: Setup) -> None: ...

    def reading(self) -> Reading: ...

    def ports(self) -> list[tuple[str, str]]:
        """The path and description of each serial port. None is opened."""

    def teach(self, on: bool) -> None:
        """Begin or abandon the calibration of a stick. A finished one is in `setup.taught`."""
