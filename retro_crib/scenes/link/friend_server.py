"""Serving a seat to a friend over the internet. Besides pictures, the friend is sent a copy of each finished game."""

from dataclasses import replace

from retro_crib.link.online.meeting import FriendLine
from retro_crib.link.online.rendezvous import FriendListener, Rendezvous
from retro_crib.matches.friends import Friend, copy_of_games, friend_id
from retro_crib.matches.invitation import Invitation
from retro_crib.matches.seats import GUEST_SEAT, HOST_SEAT
from retro_crib.matches.session import MatchSession
from retro_crib.rules.pairs import replace_at
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link.friend_dialogs import FriendInvitation
from retro_crib.scenes.link.profile import Profile, decode_note, encode_note
from retro_crib.scenes.link.screens import GuestScreen
from retro_crib.scenes.link.server import Server
from retro_crib.scenes.ui.controls import Act

_GAMES_SENT_AGAIN = 20  # A friend who comes back is sent this many of the last games, in case they missed any.


class FriendServer(Server):
    def __init__(self, context: Context, rendezvous: Rendezvous, invitation: Invitation, stop: Act, renew: Act) -> None:
        super().__init__(context, FriendListener(rendezvous), invitation, stop)
        self.rendezvous = rendezvous
        self._renew = renew  # Asks the host whether to make a new code.
        self._friends = context.library.friends
        self._shown: object = None  # What the host's dialog last showed.
        self._told_code = ""
        self._told_wrong_codes = 0
        self._greeted_line: FriendLine | None = None
        self._greeted_session: MatchSession | None = None
        self._profile: Profile | None = None
        self._profile_sent: Profile | None = None  # The friend's own settings, as their computer last knew them.
        self._games_sent = 0

    @property
    def deadline(self) -> float:
        return min(super().deadline, self.rendezvous.deadline)

    def open_dialog(self, title: str = "Play a friend") -> None:
        renew = self._renew if self.invitation.friend else None
        self.stage.push(
            FriendInvitation(self.stage, self.admission, self.rendezvous, self.guest_name, self._stop, renew)
        )

    def exchange(self) -> None:
        rendezvous = self.rendezvous
        rendezvous.poll(self.stage.platform.now())
        if rendezvous.bond and not self.invitation.friend:
            self._befriend()
        self._report()
        super().exchange()

    def _befriend(self) -> None:
        """Someone has come by the code. The seat is theirs, unless another copy of the game has filled it meanwhile."""
        stored = self._invitations.find(self.invitation.name)
        if self.session and (stored is None or stored.friend):
            return
        route = self.invitation.route
        self._friends.keep(Friend(self.rendezvous.bond, "", route.address, route.transit))
        self.invitation = replace(self.invitation, friend=friend_id(self.rendezvous.bond))
        if self.session:
            self._invitations.keep(self.invitation)

    def _invitation_stands(self) -> bool:
        friend = friend_id(self.rendezvous.bond)
        stored = self._invitations.find(self.invitation.name) if self.session else self.invitation
        return stored is not None and stored.friend == friend and self._friends.find(friend) is not None

    def _report(self) -> None:
        rendezvous = self.rendezvous
        shown = rendezvous.code, rendezvous.is_waiting, rendezvous.fault, rendezvous.notice
        if shown == self._shown:
            return
        self._shown = shown
        self.stage.touch()
        if rendezvous.wrong_codes > self._told_wrong_codes:
            self._told_wrong_codes = rendezvous.wrong_codes
            news = "Someone has tried a wrong code, so there is a new one."
            self.tell(news)
            if not isinstance(self.stage.top, FriendInvitation):
                self.stage.notify(news)
        if rendezvous.code and rendezvous.is_waiting and rendezvous.code != self._told_code:
            self._told_code = rendezvous.code
            self.tell(f"Your friend can join with the code {rendezvous.code}")

    def _exchange_notes(self) -> None:
        line = self.rendezvous.line
        session = self.session
        if not (line and session and self.invitation.friend):
            return
        if line is not self._greeted_line or session is not self._greeted_session:
            self._greet(line, session)
        note = line.read_note()
        if note and self._profile is None:
            self._profile = Profile.from_note(decode_note(note))
        # The friend is let in only once the stored invitation has been found to stand.
        if not self.admission.has_guest:
            return
        self._exchange_profile(line, session)
        self._send_copies(line, session)

    def _greet(self, line: FriendLine, session: MatchSession) -> None:
        """Begin afresh, for a new line or another match. The friend sends their profile once on each line."""
        if line is not self._greeted_line:
            self._profile = None
        self._greeted_line = line
        self._greeted_session = session
        self._profile_sent = None
        self._games_sent = max(self.invitation.first_game, session.match.finished - _GAMES_SENT_AGAIN)
        line.write_note(encode_note({"host": session.settings.names[HOST_SEAT]}))

    def _send_copies(self, line: FriendLine, session: MatchSession) -> None:
        """A match that ends is sent whole, so that its result counts, unless the friend came in after a game."""
        unsent = range(self._games_sent, session.match.finished)
        if not unsent:
            return
        if session.match.scorecard.has_end and self.invitation.first_game == 0:
            copies = [copy_of_games(session.record, 0, unsent[-1])]
        else:
            copies = [copy_of_games(session.record, game, game) for game in unsent]
        for copy in copies:
            line.write_note(encode_note({"game": copy}))
        self._games_sent = session.match.finished

    def _exchange_profile(self, line: FriendLine, session: MatchSession) -> None:
        """Give the guest's table their own settings, and send back whatever they change there."""
        assert isinstance(self.screen, GuestScreen)
        cursor = self.screen.cursor
        platform = self.screen.stage.platform
        profile = self._profile
        if profile is None or cursor is None:
            return
        if self._profile_sent is None:
            self._take_name(profile.name, session)
            platform.preferences = profile.applied_to_preferences(platform.preferences)
            cursor.change(profile.applied_to_settings(cursor.settings))
            self.screen.stage.touch()
        present = Profile.of(profile.name, platform.preferences, cursor.settings)
        if self._profile_sent not in (None, present):
            line.write_note(encode_note(present.as_note()))
            self._profile = present._replace(games=profile.games | present.games)
        self._profile_sent = present

    def _take_name(self, name: str, session: MatchSession) -> None:
        friend = self._friends.find(self.invitation.friend)
        if name and friend:
            self._friends.keep(replace(friend, name=name))
            session.change(replace(session.settings, names=replace_at(session.settings.names, GUEST_SEAT, name)))
            self.stage.touch()
