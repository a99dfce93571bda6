"""Serving one invitation on one line: letting its guest in, and sending that guest a screen."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from math import inf

from retro_crib.link.admission import Admission, Lock
from retro_crib.link.connection import Connection
from retro_crib.link.greeting import Farewell
from retro_crib.link.lines import Listener
from retro_crib.link.packets import VERSION
from retro_crib.matches.cursor import PlayCursor
from retro_crib.matches.invitation import Invitation, Invitations
from retro_crib.matches.news import Deed
from retro_crib.matches.seats import GUEST_SEAT, HOST_SEAT
from retro_crib.matches.session import MatchSession
from retro_crib.scenes.context.context import Arrival, Context
from retro_crib.scenes.context.seats import player_name
from retro_crib.scenes.link import remote
from retro_crib.scenes.link.dialogs import InvitationDialog, SeatRequest
from retro_crib.scenes.link.prompts import CodePrompts
from retro_crib.scenes.link.screens import GuestScreen, OwnScreen, ServedScreen
from retro_crib.scenes.ui.controls import Act

log = logging.getLogger(__name__)


def _lock_of(invitation: Invitation) -> Lock:
    if invitation.route.is_online:
        return Lock(invitation.code, trusts_line=True)
    # No hand is at stake between the player's own screens, and there may be no window in which to ask.
    return Lock(invitation.code, invitation.secret, invitation.former_secret, invitation.is_for_own_screen)


class Server:
    """Until it is given a match, a guest who is let in waits in the lobby."""

    def __init__(self, context: Context, listener: Listener, invitation: Invitation, stop: Act) -> None:
        self.context = context
        self.stage = context.stage
        self.invitation = invitation
        self.admission = Admission(listener, _lock_of(invitation))
        self.prompts = CodePrompts(self.stage.platform, self.admission)
        self.session: MatchSession | None = None  # The match that the invitation is for, once it has one.
        self.tell: Callable[[str], object] = lambda news: None  # It gives the news to someone who has no window.
        self.has_window = True
        self._invitations: Invitations = context.library.invitations
        self._stop = stop  # Asks the host whether to withdraw the invitation.
        self._host_cursor: PlayCursor | None = None
        self._was_present: bool | None = None  # What the host was last told of the guest.
        self.screen = self._make_screen()
        if invitation.is_for_own_screen:
            self._invitations.keep(invitation)
        self.stage.peers.append(self)

    def _make_screen(self) -> ServedScreen:
        if self.invitation.is_for_own_screen:
            return OwnScreen(self.context, self._sound)
        return GuestScreen(self.context, self._sound, self._let_guest_go)

    def _sound(self, name: str) -> None:
        # An empty name ends a tune, which must get through even with the sound off.
        if self.admission.guest and (self.screen.stage.platform.preferences.sound or not name):
            self.admission.guest.sound(name)

    def _let_guest_go(self) -> None:
        if self.admission.guest:
            self.admission.guest.close(Farewell.ENDED)

    def let_player_exit(self) -> bool:
        """Send the player's own screen back to its prompt, if it has no window. Say whether we should go on waiting."""
        guest = self.admission.guest
        if not (self.invitation.is_for_own_screen and guest and guest.present and not guest.has_window):
            return False
        guest.close(Farewell.EXITED)
        return not self.has_window

    @property
    def awaits_match(self) -> bool:
        """Whether its invitation is for a seat, and has not been tied to a match yet."""
        return self.session is None and not self.invitation.is_for_own_screen

    @property
    def guest_name(self) -> str:
        return player_name(self.session.settings.names, GUEST_SEAT) if self.session else "Your guest"

    def change_invitation(self, invitation: Invitation, *, with_guest: bool = False) -> None:
        """Serve another invitation on this line. The present guest gets its seat only if the host has said so."""
        guest = self.admission.guest if self.admission.has_guest else None
        if guest and self.awaits_match:
            guest.code = self.invitation.code  # It has just given this code, and need not type it again.
        self.screen.close()
        self.invitation = invitation
        self.session = None
        self.admission.change_lock(_lock_of(invitation))
        self.screen = self._make_screen()
        if guest and with_guest:
            self.admission.admit(guest)

    def give_up_own_screen(self, name: str) -> None:
        """Stop serving the player's own screen, since the match with this invitation is coming to the table.

        A guest who knew the own screen's code must not be shown the hand that they play against.
        """
        invitation = self._invitations.find(name)
        if not (invitation and invitation.shares_line_with(self.invitation)):
            self.close(Farewell.ENDED)
            return
        # The line stays open, because a serial port cannot be opened again at once.
        self._let_guest_go()
        self.change_invitation(invitation)

    def seat_guest(self, session: MatchSession, host_cursor: PlayCursor, arrival: Arrival) -> None:
        """Tie the invitation to its match, and lay the guest's table. That stands still until the guest comes."""
        assert isinstance(self.screen, GuestScreen)
        assert session.settings.guest == self.invitation.name
        self.session = session
        self._host_cursor = host_cursor
        self._was_present = None
        self._invitations.keep(self.invitation)
        self.screen.sit(session, arrival)

    def open_dialog(self, title: str = "A game is on offer") -> None:
        stop = None if self.invitation.is_for_own_screen else self._stop
        self.stage.push(InvitationDialog(self.stage, self.admission, stop, title))

    def close(self, farewell: Farewell | None) -> None:
        """Stop listening. The invitation stands, and without a farewell the guest goes on calling."""
        log.info("No longer listening at %s.", self.admission.listener.where)
        self.admission.close(farewell)
        self.screen.close()
        self._close_all(InvitationDialog, SeatRequest)
        self.stage.peers.remove(self)
        if self.session:
            self.session.guest_is_present = False

    def hang_up(self) -> None:
        """The program is ending. A guest with a seat will want to come back, and so gets no farewell."""
        self.close(Farewell.ENDED if self.invitation.is_for_own_screen else None)

    @property
    def deadline(self) -> float:
        return min(self.admission.deadline, self._guests_deadline())

    def _guests_deadline(self) -> float:
        stage = self.screen.stage
        if not self.admission.has_guest or stage is self.stage:
            return inf
        # The host's table may have made a step since the last exchange, and nothing else would wake us for that.
        waits_for = stage.top.waits_for
        if stage.top.script and isinstance(waits_for, Future) and waits_for.done():
            return 0
        due = stage.deadline()
        return inf if due is None else due

    def exchange(self) -> None:
        now = self.stage.platform.now()
        if self._host_cursor and not self._host_cursor.is_open:
            self._host_cursor = None
            self.screen.close()
        done = self.admission.hear(now)
        acting_guest = self.admission.guest
        self.prompts.act(done)
        self._report_other_versions()
        if self.admission.is_judging(now) and not self._invitation_stands():
            self.close(Farewell.ENDED)
            self.stage.home()
            self.stage.notify("Another copy of the game has withdrawn this invitation.")
            return
        if wrong := self.admission.judge(now):
            self._report_wrong_code(wrong)
        self._keep_secret()
        guest = self.admission.guest
        if guest and guest.present:
            # What a caller pressed at the code's prompt must not reach the table.
            remote.act(self.screen.stage, guest, done.get(guest, ()) if guest is acting_guest else ())
        if self not in self.stage.peers:
            return
        self._exchange_notes()
        self._announce_guest()
        self._ask_about_applicant()
        self.prompts.show()
        if self.admission.guest:
            remote.show(self.screen.stage, self.admission.guest)

    def _exchange_notes(self) -> None:
        """Pass whatever a line carries besides pictures, before the next picture is made. A plain line has nothing."""

    def _invitation_stands(self) -> bool:
        """Read the stored invitation again, since another copy of the game may have withdrawn it or filled its seat."""
        if self.session is None:
            return True
        stored = self._invitations.find(self.invitation.name)
        if stored and _lock_of(stored) != _lock_of(self.invitation):
            self.invitation = replace(stored, route=self.invitation.route)
            self.admission.change_lock(_lock_of(stored))
        return stored is not None

    def _keep_secret(self) -> None:
        lock = self.admission.lock
        if lock != _lock_of(self.invitation):
            self.invitation = replace(self.invitation, secret=lock.secret, former_secret=lock.former_secret)
            if not self.awaits_match:
                self._invitations.keep(self.invitation)

    def _report_wrong_code(self, connection: Connection) -> None:
        news = f"Someone has tried a wrong code: {self.admission.wrong_codes} so far."
        self.prompts.refuse(connection)
        self.tell(news)
        if not isinstance(self.stage.top, InvitationDialog):
            self.stage.notify(news)
        self.stage.touch()

    def _report_other_versions(self) -> None:
        for version in {each.other_version for each in self.admission.greeted if each.other_version is not None}:
            if version < VERSION:
                news = "A caller has an older version. They must update, or write their C64's disk again."
            else:
                news = "A caller has a newer version. Update this game to play with them."
            self.tell(news)
            self.stage.notify(news)

    def _close_all(self, *kinds: type) -> bool:
        """Close the host's dialogs of these kinds, and say whether there were any."""
        scenes = [scene for scene in self.stage.scenes if isinstance(scene, kinds)]
        for scene in scenes:
            scene.close()
        return bool(scenes)

    def _announce_guest(self) -> None:
        """Tell the host when the guest comes or goes."""
        present = self.admission.has_guest
        was_present = self._was_present
        if present == was_present:
            return
        self._was_present = present
        if self.session:
            self.session.guest_is_present = present
            if present and self.session.settings.coach and not self.session.settings.coach_2:
                self.session.tell(HOST_SEAT, Deed.WANTS_COACH)
        news = f"{self.guest_name} is here" if present else f"{self.guest_name} has dropped out"
        if was_present is not None:
            self.tell(f"{news}.")
        was_waiting = self._close_all(InvitationDialog)
        if not present and was_present:
            self.open_dialog(news)
        elif not present:
            self.open_dialog()
        elif was_waiting:
            # The table coming into view says enough.
            self.stage.platform.sound("count")
        elif was_present is not None and not self.invitation.is_for_own_screen:
            self.stage.notify(f"{news}.")
        self.stage.touch()

    def _ask_about_applicant(self) -> None:
        applicant = self.admission.applicant
        is_asking = any(isinstance(scene, SeatRequest) for scene in self.stage.scenes)

        def admit() -> None:
            if applicant and applicant is self.admission.applicant:
                self.admission.admit(applicant)

        if applicant and not is_asking:
            self.stage.push(SeatRequest(self.stage, self.guest_name, admit, self.admission.turn_applicant_away))
        elif is_asking and not applicant:
            self._close_all(SeatRequest)
