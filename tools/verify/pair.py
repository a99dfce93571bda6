"""Two rigs on one network and one clock: a host, and a guest that joins it."""

from pathlib import Path
from typing import Any

from retro_crib.controls.actions import Action, Command
from retro_crib.link.network import Address
from retro_crib.matches.invitation import OWN_SCREEN, Invitation, Route, fresh_name
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.joined import Joined
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.stage import Stage
from tools.verify.rig import Rig, routes, wanted

ADDRESS, CODE = Address("127.0.0.1"), "135790"


class Pair:
    def __init__(self, host: Rig, guest: Rig) -> None:
        self.host, self.guest = host, guest
        self.network = guest.platform.network = host.platform.network

    @staticmethod
    def under(folder: Path, **options: bool) -> "Pair":
        return Pair(Rig(folder / "host", **options), Rig(folder / "guest", **options))

    def offer(self, *, own: bool = False) -> "Pair":
        """Listen as `play --listen` does."""
        hosting.listen(self.host.context, Invitation(OWN_SCREEN if own else fresh_name(), Route(str(ADDRESS)), CODE))
        return self

    def join(self, code: str = CODE) -> "Pair":
        self.guest.stage.push(Joined(self.guest.stage, ADDRESS, code))
        return self.wait(0)

    def begin(self, game: str, **named: object) -> "Pair":
        self.offer().host.begin(game, opponent="person", **named)
        return self.join()

    def agree_to_coach(self) -> "Pair":
        """The guest wants the coach too."""
        cursor = self.tables[1].cursor
        cursor.change(cursor.settings.set("coach", "on"))
        return self.wait(0)

    @property
    def far(self) -> Stage:
        """The stage that the host keeps for its guest."""
        return self.host.server.screen.stage

    @property
    def tables(self) -> list[Table[Any]]:
        return [self.host.table, next(scene for scene in self.far.scenes if isinstance(scene, Table))]

    def wait(self, seconds: float, step: float = 0.1) -> "Pair":
        for passed in [0.0] + [step] * round(seconds / step):
            self.host.time = self.guest.time = self.host.time + passed
            self._exchange()
            # A line that no one reads yet stays busy.
            for _ in range(200):
                if not self.network.busy:
                    break
                self._exchange()
        return self

    def _exchange(self) -> None:
        for rig in self.guest, self.host:
            rig.stage.tick()
            rig.stage.exchange()

    def act(self, *actions: Action) -> None:
        """At the guest's screen."""
        for action in actions:
            if self.host.server:
                self.far.last_press = None
            self.guest.act(action)
            self.wait(0)

    def press(self, *names: str) -> None:
        """At the guest's screen, by stick."""
        self.guest.platform.devices.in_hand = "joystick"
        for name in names:
            self.act(*routes(self.far)[name], Command.FIRE)

    def play(self, seat: int) -> bool:
        """One turn of a fair player, if this seat's screen waits for one."""
        table = self.tables[seat]
        if table.script and table.stage.top is table:
            return False
        (self.host.press, self.press)[seat](*wanted(table))
        self.wait(0)
        return True
