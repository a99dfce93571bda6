"""The walk of test_invitations.py, over the line to a friend: codes of nine digits, and coming back with none."""

from itertools import count
from unittest.mock import patch

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from retro_crib.controls.actions import Command
from retro_crib.matches.invitation import NEW_FRIEND, Invitation, Invitee
from retro_crib.scenes.link import hosting, visit
from retro_crib.scenes.link.friend_server import FriendServer
from retro_crib.scenes.ui.dialogs import Question
from tests.scenes.link import test_invitations as plain
from tests.scenes.link.test_invitations import EXAMPLES, search, search_for_planted_leak, which


class FriendInvitations(plain.Invitations):
    """Whoever first enters the code on the host's screen has that seat. So does a friend whom the host invites."""

    @initialize()
    def begin(self):
        self.set_up()
        codes = (f"{number}246810" for number in count(100))
        self.stack.enter_context(patch("retro_crib.link.online.rendezvous.fresh_code", codes.__next__))
        self.old_codes = ["999999999"]
        self.friendships = []  # Each is a visitor, and what they and the host know each other by.
        self.start(False, "new", True, False, 0)
        self.call(0, "right", 0)

    def note_offer(self, rig):
        if rig.server and rig.server.session:
            self.model_of(rig.server.session).at_two_screens = True

    def give_seat(self, session, visitor):
        match = self.model_of(session)
        if match.holder is None:
            match.holder = visitor
            self.people[visitor].seats.add(match)

    def may_see(self, visitor, person, match, seat):
        return seat == 1 and match in person.seats

    @rule(
        second_copy=st.booleans(),
        what=st.sampled_from(["title", "title", "new", "file", "alone"]),
        listens=st.booleans(),
        favourite=st.just(False),
        index=which,
    )
    def start(self, second_copy, what, listens, favourite, index):
        invites = listens and what in ("new", "file")
        if rig := self.start_copy(second_copy, what, index, ["--invite"] if invites else []):
            self.note_offer(rig)
            self.place.wait(1.5)

    @precondition(lambda self: self.place.copies)
    @rule(index=which, new_match=st.booleans(), friend=st.none() | which)
    def offer(self, index, new_match, friend):
        rig = self.copy(index)
        session = rig.library.current
        if new_match or not (session and session.settings.two_people and not session.settings.has_guest):
            session = rig.library.begin(rig.library.defaults.of("classic").set("opponent", "person"))
        if friend is None or not self.friendships:
            hosting.offer(rig.context, session, NEW_FRIEND)
        else:
            visitor, known = self.friendships[friend % len(self.friendships)]
            hosting.offer(rig.context, session, Invitee(True, known.id))
            if rig.library.friends.find(known.id):
                self.give_seat(session, visitor)
        self.note_offer(rig)
        self.place.wait(1.5)

    def caller_on(self, connection):
        for rig in self.place.copies:
            if connection and rig.server and rig.server.admission.guest is connection:
                callers = {each.window.rendezvous.bond: each for each in self.place.visitors if each.window}
                return callers.get(rig.server.rendezvous.bond)
        return None

    @precondition(lambda self: any(isinstance(rig.stage.top, Question) for rig in self.place.copies))
    @rule(agrees=st.booleans())
    def answer(self, agrees):
        rig = next(rig for rig in self.place.copies if isinstance(rig.stage.top, Question))
        if agrees and rig.offers("offer"):
            rig.press("offer", "online")
            self.note_withdrawal(rig.server.session)
            self.note_offer(rig)
        else:
            rig.act(Command.FIRE)
        self.place.wait(1.5)

    @precondition(lambda self: any(rig.server and rig.server.invitation.friend for rig in self.place.copies))
    @rule()
    def make_a_new_code(self):
        rig = next(rig for rig in self.place.copies if rig.server and rig.server.invitation.friend)
        session = rig.server.session
        rig.server.open_dialog()
        rig.press("renew", "offer")
        self.note_withdrawal(session)
        self.place.wait(1.5)

    @precondition(lambda self: self.place.copies and self.friendships)
    @rule(index=which, friend=which)
    def forget(self, index, friend):
        _, known = self.friendships[friend % len(self.friendships)]
        self.copy(index).library.friends.forget(known.id)

    @rule(index=which, kind=st.sampled_from(["right", "right", "old", "wrong"]), age=which)
    def call(self, index, kind, age):
        visitor = self.person(index)
        standing = {rig.server.rendezvous.code: rig.server.session for rig in self.place.copies if rig.server}
        standing.pop("", None)
        old = self.old_codes[-1 - age % len(self.old_codes)]
        right = list(standing)[age % len(standing)] if standing else old
        code = {"right": right, "old": old, "wrong": f"{right[:3]}000000"}[kind]
        self.old_codes.append(right)
        if code in standing:
            self.give_seat(standing[code], visitor)
        self.wake(visitor)
        visit.join_by_code(visitor.rig.context, code)
        window = visitor.window
        self.place.wait(1.5)
        if window.friend:
            self.friendships.append((visitor, window.friend))

    @precondition(lambda self: self.friendships)
    @rule(friend=which, is_killed=st.booleans())
    def come_back(self, friend, is_killed):
        visitor, known = self.friendships[friend % len(self.friendships)]
        if is_killed and visitor.window:
            self.place.network.meetings.kill(visitor.window.rendezvous)
        self.wake(visitor)
        visit.join_friend(visitor.rig.context, known)
        self.place.wait(6)

    def wake(self, visitor):
        self.place.silent.discard(visitor)
        visitor.rig.time = self.place.time
        visitor.leave()


def test_no_friend_is_sent_a_card_that_they_may_not_see():
    search(FriendInvitations, EXAMPLES // 2)


def test_it_catches_a_match_that_goes_to_whichever_friend_is_on_the_line(monkeypatch):
    monkeypatch.setattr(Invitation, "shares_line_with", lambda self, other: True)
    monkeypatch.setattr(FriendServer, "_invitation_stands", lambda self: True)
    with pytest.raises(AssertionError, match="shown cards that are not theirs"):
        search_for_planted_leak(FriendInvitations)
