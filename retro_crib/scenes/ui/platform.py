"""What any screen needs from outside: time, sound, the devices and a second thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from retro_crib.c64.font import Font
from retro_crib.controls.setup import Devices
from retro_crib.link.network import ANYWHERE, Address, Network


@dataclass(frozen=True)
class Preferences:
    """What is remembered from one run to the next, apart from the matches and the devices."""

    palette: str = "colodore"
    letters: str = "round"
    four_colours: bool = False
    scanlines: bool = False
    full_screen: bool = False
    sound: bool = True
    music: bool = True
    first_name: str = ""  # of the two people who last played
    second_name: str = ""
    guided: str = ""  # the games whose guide has been offered
    folder: str = ""  # where a file was last opened or saved
    listen: str = str(Address(ANYWHERE))  # where the title screen offers a game
    offered: str = ""  # Only an old settings file holds this. It says that the last match was at two screens.
    joined: str = ""  # the address and the code of the game that was last joined
    joined_secret: str = ""  # That game's host gave this, to let the player come back.
    visiting: str = ""  # The id of the friend at whose table the player last sat, until they sit at another.
    relay: str = ""  # With these two, friends meet through other servers than the public ones.
    transit: str = ""
    stretch: bool = False  # Whether a full screen is filled to its edges, and not by a whole scale.
    device_asked: bool = False  # Whether the player has said what they play with.


class Reporter(Protocol):
    """Records the devices for a fault report."""

    def begin(self) -> None: ...

    def stop(self) -> None: ...

    def finish(self) -> Callable[[], Path]:
        """Stop, and return the slow job that writes the report. That returns its path, or raises OSError."""


def at_once(job: Callable[[], Any]) -> "Future[Any]":
    future: Future[Any] = Future()
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    return future


@dataclass
class Platform:
    """The defaults need no window. The window watches `preferences` and `closing`."""

    devices: Devices
    preferences: Preferences = Preferences()
    charset: Font | None = None  # the player's own letters
    fast: bool = False
    now: Callable[[], float] = time.monotonic
    sound: Callable[[str], None] = lambda name: None
    music: Callable[[str], None] = lambda name: None  # It ends the tune that was playing. "" is silence.
    work: Callable[[Callable[[], Any]], "Future[Any]"] = at_once
    # Any thread may call these two. The first has a job done on the window's thread, and the second wakes that thread.
    later: Callable[[Callable[[], object]], object] = lambda job: job()
    wake: Callable[[], object] = lambda: None
    closing: bool = False
    network: Network = Network()
    animated: bool = True  # It is false for a screen at the end of a slow line.
    reporter: Reporter | None = None  # Only a window has one.
    is_c64: bool = False  # Whether the player's keyboard is a C64's, which has other keys.

    @property
    def skips_animation(self) -> bool:
        return self.fast or not self.animated
