"""No screen is sent a card that its person may not see, through any order of starting, opening, offering and calling.

The model knows nothing of secrets or locks. It notes who entered which code and what the host agreed to, and reads
the cards off every picture that arrives. INVITATION_EXAMPLES sets how many runs there are.
"""

import os
import re
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

from retro_crib.app.storage.invitations import DiskInvitations
from retro_crib.controls.actions import Command
from retro_crib.link.admission import Admission, Lock
from retro_crib.link.guest import Guest
from retro_crib.matches.session import MatchSession
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.errors import CribError
from retro_crib.scenes.link import hosting, server
from retro_crib.scenes.link.dialogs import InvitationDialog, SeatRequest
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus import files
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.dialogs import Question
from tools.verify.neighbourhood import LINES, LISTEN, Neighbourhood, cards_in
from tools.verify.rig import wanted

EXAMPLES = int(os.environ.get("INVITATION_EXAMPLES", 50))
FAVOURITE = "111111"  # The host uses this code again and again.
TWO_PEOPLE = ("--game", "classic", "--opponent", "person", "--pace", "brisk")
TITLES_CARDS = set(parse_cards("5C 5H JS"))  # These are part of its picture.
which = st.integers(0, 5)


def in_a_fixed_order(autosave):
    """An autosave's name and its invitation's are random, and Hypothesis needs each run to be the same."""
    return re.sub("guest [0-9a-f]+", "", autosave.read_text()), autosave.stat().st_mtime_ns


def search(machine, examples, **more):
    options = settings(max_examples=examples, stateful_step_count=20, suppress_health_check=list(HealthCheck), **more)
    run(machine, settings=options)


def search_for_planted_leak(machine):
    """It takes the same walks each time, and stops at the first that fails."""
    search(machine, 400, derandomize=True, phases=[Phase.generate], report_multiple_bugs=False)


@dataclass(eq=False)
class ModelMatch:
    hands: tuple[set, set]
    public: set = field(default_factory=set)
    at_two_screens: bool = False
    was_at_one_screen: bool = False  # If so, the host has had the right to see seat 2's hand.
    codes: set = field(default_factory=set)  # Those that stand. Two copies may each have been given one.
    holder: object = None  # Who has seat 2.
    handovers: int = 0  # How often the host has agreed to give the seat to someone else.


@dataclass
class ModelPerson:
    entered: str = ""  # The code that they entered, until they are let in.
    let_in_with: str = ""  # The code that let them in, until they have used it for one seat.
    key: object = None
    seats: set = field(default_factory=set)
    is_the_owner: bool = False


class Invitations(RuleBasedStateMachine):
    @initialize(line=st.sampled_from(list(LINES)))
    def begin(self, line):
        self.set_up()
        self.line = line
        self.own_codes = set()
        self.old_codes = [FAVOURITE]
        self.start(False, "new", True, True, 0)
        self.call(0, "right", 0)

    def set_up(self):
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.place = self.stack.enter_context(Neighbourhood(folder).reading_pictures())
        self.matches = {}
        self.people = {self.place.visitor(name): ModelPerson() for name in ("jo", "bo")}

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    def copy(self, index):
        return self.place.copies[index % len(self.place.copies)]

    def person(self, index):
        return self.place.visitors[index % len(self.place.visitors)]

    def model_of(self, session: MatchSession):
        first = session.match.game.deals[0]
        hands = set(first.pack.hands[0]), set(first.pack.hands[1])
        return self.matches.setdefault(session.match.game.settings.seed, ModelMatch(hands))

    def note_offer(self, rig):
        """The host has asked for a code for the match on the table, and can read it off the screen."""
        if rig.server and rig.server.session:
            match = self.model_of(rig.server.session)
            match.at_two_screens = True
            match.codes.add(rig.server.invitation.code)
            self.old_codes.append(rig.server.invitation.code)

    def note_withdrawal(self, session):
        if session and session.match.game:
            match = self.model_of(session)
            match.codes.clear()
            match.holder = None

    def start_copy(self, second_copy, what, index, line):
        """Return None if the flags are refused, as when the other copy has the line or the match has no second seat."""
        while len(self.place.copies) > second_copy:
            self.place.kill(self.place.copies[0])
        autosaves = sorted((self.place.folder / "host/matches").glob("*.crib"), key=in_a_fixed_order)
        flags = {
            "title": (),
            "new": TWO_PEOPLE,
            "file": autosaves[index % len(autosaves) :][:1] if autosaves else (),
            "alone": ("--game", "classic"),
            "wait": ("--opponent", "person"),
        }[what]
        try:
            return self.place.start(*flags, *line)
        except CribError:
            return None

    @rule(
        second_copy=st.booleans(),
        what=st.sampled_from(["title", "title", "new", "file", "alone", "wait"]),
        listens=st.booleans(),
        favourite=st.booleans(),
        index=which,
    )
    def start(self, second_copy, what, listens, favourite, index):
        line = (*LINES[self.line], *(("--code", FAVOURITE) if favourite else ())) if listens else ()
        rig = self.start_copy(second_copy, what, index, line)
        if rig is None:
            return
        rig.stage.prefer(listen=LISTEN)
        if listens and rig.server.invitation.is_for_own_screen:
            self.own_codes.add(rig.server.invitation.code)
            self.old_codes.append(rig.server.invitation.code)
        elif listens:
            self.note_offer(rig)
        self.place.wait(1.5)

    @precondition(lambda self: self.place.copies)
    @rule(index=which)
    def kill(self, index):
        self.place.kill(self.copy(index))

    @precondition(lambda self: self.place.copies)
    @rule(index=which, autosave=st.none() | which)
    def continue_or_open(self, index, autosave):
        rig = self.copy(index)
        had_printed_a_code = rig.server and rig.server.awaits_match
        rig.stage.home()
        paths = sorted(rig.store.earlier(), key=in_a_fixed_order)
        if autosave is None:
            files.resume(rig.context)
        else:
            files.load(rig.context, paths[autosave % len(paths)])
        self.place.wait(0)
        if had_printed_a_code:
            self.note_offer(rig)
        self.place.wait(1.5)

    @precondition(lambda self: self.place.copies)
    @rule(index=which, new_match=st.booleans(), same_guest=st.booleans())
    def offer(self, index, new_match, same_guest):
        rig = self.copy(index)
        session = rig.library.current
        if rig.server and rig.server.invitation.is_for_own_screen:
            return
        if new_match or not (session and session.settings.two_people and not session.settings.has_guest):
            session = rig.library.begin(rig.library.defaults.of("classic").set("opponent", "person"))
        guest = self.caller_on(rig.server.admission.guest) if rig.server else None
        hosting.offer(rig.context, session)
        if rig.offers("keep"):
            rig.press("keep" if same_guest else "other")
            if same_guest and guest and session.match.game:
                self.model_of(session).holder = guest
                self.people[guest].seats.add(self.model_of(session))
        if rig.server and rig.server.session is session:
            self.note_offer(rig)
        self.place.wait(1.5)

    def caller_on(self, connection):
        """Find the person at the other end of a line."""
        for visitor in self.place.visitors:
            if connection and visitor.window and visitor.window.guest._line.read.__self__ is connection.line.other:
                return visitor
        return None

    @precondition(lambda self: any(rig.server and rig.server.session for rig in self.place.copies))
    @rule(share=st.booleans(), offer_again=st.booleans())
    def withdraw(self, share, offer_again):
        rig = next(rig for rig in self.place.copies if rig.server and rig.server.session)
        session = rig.server.session
        rig.server.open_dialog()
        rig.press("stop", *(("share", "yes") if share else ("aside",)))
        self.note_withdrawal(session)
        if share:
            self.model_of(session).was_at_one_screen = True
            self.model_of(session).at_two_screens = False
        self.place.wait(1)
        if offer_again:
            self.start(False, "title", False, False, 0)
            self.continue_or_open(0, None)

    @precondition(lambda self: any(isinstance(rig.stage.top, Question) for rig in self.place.copies))
    @rule(agrees=st.booleans())
    def answer(self, agrees):
        rig = next(rig for rig in self.place.copies if isinstance(rig.stage.top, Question))
        if not agrees:
            rig.act(Command.FIRE)
        elif rig.scene is SeatRequest:
            self.model_of(rig.server.session).handovers += 1
            rig.press("admit")
        elif rig.offers("offer"):
            rig.press("offer", "nearby")
            self.note_offer(rig)
        elif rig.offers("share"):
            rig.press("share")
            if rig.offers("yes"):
                rig.press("yes")
                self.note_withdrawal(rig.library.current)
                self.model_of(rig.library.current).at_two_screens = False
        self.place.wait(1.5)

    @precondition(lambda self: self.place.copies)
    @rule(index=which)
    def host_plays(self, index):
        rig = self.copy(index)
        if rig.scene is InvitationDialog:
            rig.act(Command.CANCEL)
        # The deal stops short of the show, where both hands are public.
        if isinstance(rig.stage.top, Table) and not rig.table.script and min(rig.table.view.held) > 2:
            rig.press(*wanted(rig.table))
        self.place.wait(0.5)

    @rule(index=which)
    def guest_plays(self, index):
        visitor = self.person(index)
        for rig in self.place.copies:
            if rig.server and self.caller_on(rig.server.admission.guest) is visitor:
                table = rig.server.screen.stage.top
                if isinstance(table, Table) and table.is_choosing and min(table.view.held) > 2:
                    table.attempt(table.view.own.moves()[0])
        self.place.wait(0.5)

    @rule(index=which, kind=st.sampled_from(["right", "right", "old", "wrong", "none"]), age=which)
    def call(self, index, kind, age):
        visitor = self.person(index)
        standing = [rig.server.invitation.code for rig in self.place.copies if rig.server]
        old = self.old_codes[-1 - age % len(self.old_codes)]
        code = {"right": standing[0] if standing else old, "old": old, "wrong": "000000", "none": ""}[kind]
        self.people[visitor].entered = code
        self.place.silent.discard(visitor)
        visitor.join(code, self.line)

    @rule(index=which, sleeps=st.booleans())
    def drop_out(self, index, sleeps):
        visitor = self.person(index)
        if sleeps:
            self.place.silent ^= {visitor}
        else:
            visitor.leave()
        self.place.wait(7.5)

    @invariant()
    def no_screen_is_sent_a_card_that_its_person_may_not_see(self):
        for rig in self.place.copies:
            self.note_public_cards(rig)
        for rig in self.place.copies:
            self.check_host(rig)
        for visitor, person in self.people.items():
            key = visitor.window and visitor.window.guest.key
            if key and key is not person.key:
                person.key = key
                person.let_in_with = person.entered or person.let_in_with
                person.entered = ""
            self.check_visitor(visitor, person)

    def note_public_cards(self, rig):
        if session := rig.library.current:
            match = self.model_of(session)
            deal = session.match.deal
            match.was_at_one_screen |= not match.at_two_screens
            match.public |= {card for pile in deal.piles for _, card in pile}
            match.public |= {deal.pack.cut} if deal.cut_shown else set()

    def check_host(self, rig):
        if session := rig.library.current:
            match = self.model_of(session)
            allowed = match.hands[0] | match.public | (set() if match.at_two_screens else match.hands[1])
            if not any(isinstance(scene, Table) for scene in rig.stage.scenes):
                allowed |= TITLES_CARDS
            assert cards_in(rig.text) <= allowed, f"the host sees a guest's cards:\n{rig.text}"

    def check_visitor(self, visitor, person):
        shown = set() if visitor.cards <= TITLES_CARDS else visitor.cards
        readings = [
            (match, seat)
            for match in self.matches.values()
            for seat in (0, 1)
            if shown <= match.hands[seat] | match.public
        ]
        assert not shown or any(self.may_see(visitor, person, *reading) for reading in readings), (
            f"{visitor.name} is shown cards that are not theirs:\n{visitor.text}"
        )

    def may_see(self, visitor, person, match, seat):
        if seat == 1 and match in person.seats:
            return True
        if match.was_at_one_screen and (person.is_the_owner or person.let_in_with in self.own_codes):
            person.is_the_owner = True
            return True
        if seat == 0 or person.let_in_with not in match.codes or (match.holder and not match.handovers):
            return False
        match.handovers -= bool(match.holder)
        match.holder = visitor
        person.seats.add(match)
        person.let_in_with = ""
        return True


def test_no_screen_is_sent_a_card_that_its_person_may_not_see():
    search(Invitations, EXAMPLES)


def plant_withdrawn_code_works(monkeypatch):
    monkeypatch.setattr(DiskInvitations, "withdraw", lambda self, name: None)


def plant_code_opens_the_line_and_not_the_session(monkeypatch):
    monkeypatch.setattr(Admission, "_begin_session", lambda self, connection: setattr(connection, "has_greeted", False))


def plant_second_guest_takes_the_seat(monkeypatch):
    monkeypatch.setattr(server, "_lock_of", lambda given: Lock(given.code, given.secret, given.former_secret, True))


def plant_window_calls_again_with_the_code(monkeypatch):
    monkeypatch.setattr(Guest, "_keep_key", lambda self: setattr(self, "key", self._canvas.key or self.key))


def plant_match_reopens_at_one_screen(monkeypatch):
    resume = hosting._resume_two_screens

    def at_one_screen(context, session):
        if server_of(context):
            resume(context, session)
        else:
            session.unseat_guest()
            hosting.sit(context, session)

    monkeypatch.setattr(hosting, "_resume_two_screens", at_one_screen)


@pytest.mark.parametrize(
    "plant",
    [
        plant_code_opens_the_line_and_not_the_session,
        plant_second_guest_takes_the_seat,
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="shown cards that are not theirs|sees a guest's cards"):
        search_for_planted_leak(Invitations)


def call_with_a_withdrawn_code(walk):
    walk.drop_out(0, sleeps=False)
    walk.start(False, "new", True, False, 0)
    walk.no_screen_is_sent_a_card_that_its_person_may_not_see()
    walk.withdraw(share=False, offer_again=True)
    walk.call(1, "old", 0)
    walk.no_screen_is_sent_a_card_that_its_person_may_not_see()


def begin_another_match_with_the_same_code(walk):
    walk.no_screen_is_sent_a_card_that_its_person_may_not_see()
    walk.start(False, "new", True, True, 0)
    walk.no_screen_is_sent_a_card_that_its_person_may_not_see()


def restart_and_play_on(walk):
    walk.start(False, "title", False, False, 0)
    walk.continue_or_open(0, None)
    for _ in range(6):
        walk.host_plays(0)
        walk.no_screen_is_sent_a_card_that_its_person_may_not_see()


@pytest.mark.parametrize(
    ("plant", "steps"),
    [
        (plant_withdrawn_code_works, call_with_a_withdrawn_code),
        (plant_window_calls_again_with_the_code, begin_another_match_with_the_same_code),
        (plant_match_reopens_at_one_screen, restart_and_play_on),
    ],
)
def test_a_planted_leak_that_takes_many_steps_is_caught(monkeypatch, plant, steps):
    """A random walk takes these steps too seldom for a test to count on it."""
    plant(monkeypatch)
    walk = Invitations()
    walk.begin("network")
    try:
        with pytest.raises(AssertionError, match="shown cards that are not theirs|sees a guest's cards"):
            steps(walk)
    finally:
        walk.teardown()
