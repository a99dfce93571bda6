"""Copies of the game on one computer, and people who call them, over a fake network or a fake cable.

The copies use the real store and the real command line's logic. What each screen is sent can be read back as cards.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from retro_crib.app.cli import build_parser
from retro_crib.app.commands import play
from retro_crib.controls.actions import Command, Key
from retro_crib.link.network import Address
from retro_crib.link.picture import Frame, paint
from retro_crib.rules.cards import Card
from retro_crib.scenes.link.friend_server import FriendServer
from retro_crib.scenes.link.hosts_picture import HostsPicture
from retro_crib.scenes.link.joined import Joined
from tools.verify.fake_network import End, FakeNetwork
from tools.verify.rig import Rig

LISTEN = "127.0.0.1:6464"
LINES = {"network": ("--listen", LISTEN), "cable": ("--link-port", "/dev/fake")}
_CARD = re.compile("(10|[2-9ATJQK])([♣♦♥♠])")


def cards_in(text: str) -> set[Card]:
    return {Card.parse(rank + suit) for rank, suit in _CARD.findall(text)}


class Visitor:
    """A person with a computer of their own."""

    def __init__(self, place: "Neighbourhood", name: str) -> None:
        self.place = place
        self.name = name
        self.rig = Rig(place.folder / name, network=place.network)

    @property
    def window(self) -> HostsPicture | None:
        return next((scene for scene in self.rig.stage.scenes if isinstance(scene, HostsPicture)), None)

    @property
    def text(self) -> str:
        """The text of the picture that the host has sent."""
        picture = self.window.guest.picture if self.window else None
        return self.place.texts[picture] if picture else ""

    @property
    def cards(self) -> set[Card]:
        return cards_in(self.text)

    def join(self, code: str, line: str = "network") -> "Visitor":
        self.leave()
        network = self.place.network
        if line == "cable":
            plug = _Plug(network.plug_in())
            network = SimpleNamespace(dial=lambda address, wake: plug)
        self.rig.platform.network = network
        self.rig.time = self.place.time
        self.rig.stage.push(Joined(self.rig.stage, Address.parse(LISTEN), code))
        self.place.wait(1.5)
        return self

    def type_code(self, code: str) -> None:
        for action in (*map(Key, code), Command.FIRE):
            self.rig.act(action)
            self.place.wait(0)
        self.place.wait(1.5)

    def leave(self) -> None:
        self.rig.stage.home()


class _Plug:
    """A machine's own end of the cable, which stays plugged in however often it calls again."""

    fault = peer = ""
    is_reliable = False

    def __init__(self, end: End) -> None:
        self.read = end.read
        self.write = end.write

    def close(self) -> None:
        pass


class Neighbourhood:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.network = FakeNetwork()
        self.time = 0.0
        self.copies: list[Rig] = []
        self.visitors: list[Visitor] = []
        self.silent: set[Visitor] = set()  # Their computers are asleep.
        self.texts: dict[bytes, str] = {}
        self.printed = ""  # What the last copy printed on starting.
        self._seeds = map("seed{}".format, count())

    @contextmanager
    def reading_pictures(self) -> Iterator["Neighbourhood"]:
        def paint_and_note(frame: Frame) -> bytes:
            picture = paint(frame)
            self.texts[picture] = frame.screen.text()
            return picture

        with patch("retro_crib.link.picture.paint", paint_and_note):
            yield self

    def visitor(self, name: str) -> Visitor:
        self.visitors.append(Visitor(self, name))
        return self.visitors[-1]

    def start(self, *flags: object) -> Rig:
        """Run `retro-crib play` with these flags, as far as its window's loop."""
        rig = Rig(self.folder / "host", writes=True, network=self.network)
        rig.time = self.time
        rig.library.services.seed = lambda: next(self._seeds)
        args = build_parser(["play"]).parse_args(["play", *map(str, flags)])
        with redirect_stdout(StringIO()) as output:
            play.sit_down(args, rig.context, play.first_match(args, rig.context))
        if rig.server:
            rig.server.tell = lambda news: None
        self.printed = output.getvalue()
        self.copies.append(rig)
        self.wait(0)
        return rig

    def kill(self, rig: Rig) -> None:
        """The system closes a dead program's lines, and nothing else happens."""
        self.copies.remove(rig)
        if isinstance(rig.server, FriendServer):
            self.network.meetings.kill(rig.server.rendezvous)
        elif rig.server:
            rig.server.admission.close(None)

    def wait(self, seconds: float) -> None:
        rigs = [*(visitor.rig for visitor in self.visitors if visitor not in self.silent), *self.copies]
        for passed in [0.0] + [0.5] * round(2 * seconds):
            self.time += passed
            # Each round carries one packet each way, and a whole picture takes a few.
            for _ in range(6):
                for rig in rigs:
                    rig.time = self.time
                    rig.stage.tick()
                    rig.stage.exchange()
