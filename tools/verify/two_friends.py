"""Two rigs that meet by a code, over meetings in memory."""

from pathlib import Path

from tools.verify.fake_meetings import has_unread
from tools.verify.pair import Pair
from tools.verify.rig import Rig, settings_of


class TwoFriends(Pair):
    def __init__(self, folder: Path) -> None:
        super().__init__(Rig(folder / "host", writes=True), Rig(folder / "guest", writes=True))
        self.folder = folder
        self.host.stage.prefer(first_name="Ann")
        self.guest.stage.prefer(first_name="Jo")
        self.host.library.defaults.by_game = {"classic": settings_of("classic", target=31, pace="brisk")}

    def invite(self, game: str = "classic", coach: bool = False) -> Pair:
        self.host.press("screens", "invite", game, "play", *["coach"] * coach, "play")
        return self.wait(0.2)

    def enter(self, code: str = "") -> Pair:
        self.guest.press("screens", "code", *(code or self.host.server.rendezvous.code), "ok")
        return self.wait(1.5)

    def restart(self, who: str) -> Rig:
        """Kill one side, and start it again with the settings that it had saved."""
        old = getattr(self, who)
        for peer in old.stage.peers:
            self.network.meetings.kill(peer.rendezvous)
        new = Rig(self.folder / who, writes=True, network=self.network)
        new.platform.preferences = old.platform.preferences
        new.time = old.time
        setattr(self, who, new)
        return new

    def settle(self) -> None:
        """Let each side work only while a message has come for it or its deadline is due, as a real window does."""

        def is_awake(rig: Rig) -> bool:
            due = rig.stage.deadline()
            lines = [peer.rendezvous.line for peer in rig.stage.peers if peer.rendezvous.line]
            return any(map(has_unread, lines)) or (due is not None and due <= rig.time)

        while awake := [rig for rig in (self.guest, self.host) if is_awake(rig)]:
            for rig in awake:
                rig.stage.tick()
                rig.stage.exchange()

    def finish_game(self) -> Pair:
        finished = self.host.record.match.finished
        for _ in range(500):
            if self.host.record.match.finished > finished:
                return self.wait(0.5)
            for seat in 0, 1:
                if self.host.record.match.finished == finished:
                    self.play(seat)
            self.wait(0.1)
        raise AssertionError(self.far.page().text())

    @property
    def copies(self) -> list[Path]:
        return sorted(self.guest.folders.matches.glob("*.crib"))

    @property
    def is_seated(self) -> bool:
        return self.host.server.admission.has_guest and self.guest.stage.top.guest.picture is not None

    def menu(self, seat: int, title: str, row: str) -> None:
        next(each for each in self.tables[seat].menus.rows(title) if each.id == row).press()
        self.wait(0.1)
