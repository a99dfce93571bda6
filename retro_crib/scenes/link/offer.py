"""A screen on offer: the second seat's, or the player's own."""

from collections.abc import Callable
from functools import partial
from math import inf

from retro_crib.controls.actions import Action
from retro_crib.link.caller import Caller
from retro_crib.link.door import Door, fresh_code, is_code
from retro_crib.link.lines import Listener
from retro_crib.link.network import Address
from retro_crib.matches.store import OpenMatch
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.club.place import Place
from retro_crib.scenes.link import afar
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.link.invitation import Invitation, Lobby
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Act, Button, closing, nothing
from retro_crib.scenes.ui.stage import Stage


class Offer:
    """With `own`, the guest gets this club's stage. Otherwise it gets a stage and a club of its own."""

    def __init__(self, club: Club, listener: Listener, code: str, *, own: bool = False) -> None:
        self.club, self.door, self.platform = club, Door(listener, code), club.stage.platform
        self.tell: Callable[[str], object] = lambda news: None  # for whoever has no window
        self.far = club
        if own:
            self.platform.devices, self.platform.afar = afar.FarDevices(), True
        else:
            self.far = Club(afar.far_stage(self.platform), club.catalogue, club.store, today=club.today, seed=club.seed)
            self.far.stage.push(Lobby(self.far))
            self.far.leave = self._dismiss
        self.far.stage.platform.sound = self.far.stage.platform.music = self._sound
        self._prompts: dict[Caller, Stage] = {}
        self._present: bool | None = None  # as the host was last told
        club.offer = self
        club.stage.links.append(self)

    def _sound(self, name: str) -> None:
        if self.door.guest and (self.far.stage.platform.preferences.sound or not name):
            self.door.guest.sound(name)

    def _dismiss(self) -> None:
        if self.door.guest:
            self.door.guest.close(goodbye=True)

    def seat(self, match: OpenMatch, dealt: bool) -> None:
        """The host is about to sit down to this match."""
        if self.far is self.club:
            return
        if not match.record.match.settings.two_people:
            self.end()
            return
        self.club.place = Place(match, 0)
        self.far.place = Place(match, 1, self.club.place)
        self.far.stage.show(table := self.far.table(match))
        table.start(dealt)
        self._present = None
        self.club.stage.prefer(offered=f"{self.door.listener.again} {self.door.code}")

    def unseat(self) -> None:
        self.club.place = self.far.place = None
        self.far.stage.home()
        self.far.stage.touch()

    def end(self) -> None:
        """A match goes on at this screen alone."""
        self.hang_up(goodbye=True)
        if place := self.club.place:
            self.club.place = None
            self.club.sit(place.opened)

    def hang_up(self, goodbye: bool = False) -> None:
        """Without a goodbye, the guest goes on calling."""
        self.door.close(goodbye or self.far is self.club)
        self.club.stage.links.remove(self)
        self.club.offer = None

    @property
    def deadline(self) -> float:
        due = None if self.far is self.club else self.far.stage.deadline()
        return min(self.door.deadline, inf if due is None else due)

    def exchange(self) -> None:
        done = self.door.hear(self.platform.now())
        afar.act(self.far.stage, done.get(self.door.guest, ()) if self.door.guest else ())
        self._question(done)
        self._announce()
        if self.door.guest:
            afar.show(self.far.stage, self.door.guest)

    def _question(self, done: dict[Caller, list[tuple[str, Action]]]) -> None:
        door = self.door
        self._prompts = {caller: self._prompts.get(caller) or self._prompt(caller) for caller in door.strangers}
        for caller, stage in self._prompts.items():
            afar.act(stage, done.get(caller, ()))
        if wrong := door.judge(self.platform.now()):
            self._say(wrong, "That is not the code.", clear=True)
            self.tell(news := f"Someone has tried a wrong code: {door.wrong} so far.")
            if not isinstance(self.club.stage.top, Invitation):
                self.club.stage.notify(news)
            self.club.stage.touch()
        for caller in door.strangers:
            if caller.code:
                self._say(caller, "The seat is taken. Waiting…" if door.present else "One moment…")
            afar.show(self._prompts[caller], caller)

    def _prompt(self, caller: Caller) -> Stage:
        stage = afar.far_stage(self.platform)
        stage.push(CodeEntry(stage, partial(setattr, caller, "code"), leave=partial(caller.close, goodbye=True)))
        return stage

    def _say(self, caller: Caller, text: str, clear: bool = False) -> None:
        prompt = self._prompts[caller].top
        if isinstance(prompt, CodeEntry) and (clear or prompt.fault != text):
            prompt.fault, prompt.digits = text, "" if clear else prompt.digits
            prompt.stage.touch()

    def _announce(self) -> None:
        """Tell the host when the guest comes or goes."""
        stage, before, present = self.club.stage, self._present, self.door.present is not None
        if present == before:
            return
        self._present, who = present, "Your guest"
        if place := self.far.place:
            place.away, who = not present, self.club.seats(place.opened)[place.seat].name
        invitations = [scene for scene in stage.scenes if isinstance(scene, Invitation)]
        for scene in invitations:
            scene.close()
        if not present:
            stage.push(Invitation(self.club, f"{who} has dropped out") if before else Invitation(self.club))
        elif invitations:  # the table coming into view says enough
            self.platform.sound("count")
        elif before is not None and self.far is not self.club:
            stage.notify(f"{who} is here.")
        if before is not None:
            self.tell(f"{who} is here." if present else f"{who} has dropped out.")
        stage.touch()


def last_offer(club: Club) -> tuple[str, str]:
    """The address and the code, if the match that was last on the table was at two screens."""
    address, _, code = club.stage.platform.preferences.offered.rpartition(" ")
    return (address, code) if is_code(code) else ("", "")


def offer_seat(club: Club, then: Act, address: str = "", code: str = "") -> None:
    """Begin to listen, and then sit down."""
    host = club.stage.platform
    address = address or host.preferences.listen
    try:
        if not club.offer:
            Offer(club, host.network.listen(Address.parse(address), host.wake), code or fresh_code())
    except (OSError, ValueError) as error:
        text = f"Nothing can listen on {address}: {getattr(error, 'strerror', None) or error}."
        answers = closing(nothing, "Cancel"), Button("alone", "Share this screen", then)
        club.stage.push(Question(club.stage, "Cannot offer a game", text, *answers))
    else:
        then()
