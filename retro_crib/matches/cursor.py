"""How far one screen has followed a match. A table knows the match through its cursor alone."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, NamedTuple

from retro_crib import players
from retro_crib.matches.access import Refused, Right, Role
from retro_crib.matches.defaults import differences
from retro_crib.matches.news import Deed, News
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.matches.seats import GUEST_SEAT, Occupant, Occupants, occupants
from retro_crib.matches.session import MatchSession, Step
from retro_crib.matches.store import Keeping
from retro_crib.rules.cards import Cards
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game, Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.table_views import SeenMove, TableView
from retro_crib.rules.taste import LOOKS, TASTES, Taste
from retro_crib.rules.views import View


class _CachedView(NamedTuple):
    match: Match
    seat: int
    view: TableView
    scoreboard: Scoreboard


class _CachedSettings(NamedTuple):
    latest: Settings
    seat: int
    guest_looks: object
    own: Settings


class Cursor(ABC):
    """It gives one seat's view and the public events, and never the deal."""

    def __init__(self, session: MatchSession, role: Role, seats: Occupants, seat: int) -> None:
        self._session = session
        self.role = role
        self.occupants = seats
        self.seat = seat  # The seat whose cards the screen may show.
        self.when_settings_change: Callable[[], object] = lambda: None
        self.when_told: Callable[[int, News], object] = lambda seat, news: None
        # A frame asks for these many times, so they are kept until what they were made from changes.
        self._cached_view: _CachedView | None = None
        self._cached_settings: _CachedSettings | None = None

    @property
    @abstractmethod
    def _match(self) -> Match:
        """The match as far as this screen has followed it."""

    @abstractmethod
    def submit(self, move: Move) -> None:
        """Make a move for this screen's player. It is then `coming`, like any other."""

    @property
    def coming(self) -> SeenMove | None:
        """The next move that has been made and that this screen has not yet shown."""
        return None

    def follow(self) -> None:
        """Move on past the coming step."""
        self.role.require(Right.MOVE)

    def bring_step(self) -> Iterator["Future[Any]"]:
        """Make, or wait for, the next step that is not this screen's choice. It yields each future to wait for."""
        self.role.require(Right.MOVE)
        yield from ()

    def next_deal(self) -> None:
        self.role.require(Right.MOVE)

    def close(self) -> None:  # noqa: B027 - only a cursor that follows the play has anything to close
        """The screen has left the table."""

    @property
    def view(self) -> TableView:
        return self._look().view

    @property
    def scoreboard(self) -> Scoreboard:
        return self._look().scoreboard

    def _look(self) -> _CachedView:
        match = self._match
        cached = self._cached_view
        if cached and cached.match is match and cached.seat == self.seat:
            return cached
        scoreboard = Scoreboard(match, self._session.record)
        self._cached_view = _CachedView(match, self.seat, match.deal.table_view(self.seat), scoreboard)
        return self._cached_view

    @property
    def settings(self) -> Settings:
        """The match's latest settings, with what is this screen's own, and without the next game's seed."""
        latest = self._session.settings
        looks = self._session.guest_looks
        cached = self._cached_settings
        if cached and cached.latest is latest and cached.seat == self.seat and cached.guest_looks is looks:
            return cached.own
        own = replace(latest.without_seats(), seed="", **latest.taste(self.seat)._asdict())
        if self._is_guest:
            own = replace(own, coach=latest.coach_2, **looks)
        self._cached_settings = _CachedSettings(latest, self.seat, looks, own)
        return own

    @property
    def _is_guest(self) -> bool:
        return self.seat == GUEST_SEAT and self._session.settings.has_guest

    @property
    def has_coach(self) -> bool:
        return self.role.allows(Right.USE_COACH) and self._session.match.has_coach

    @property
    def coach_waits_for_next_game(self) -> bool:
        game = self._session.match.open_game
        return game is not None and not game.settings.coach

    @property
    def has_other_screen(self) -> bool:
        return Occupant.REMOTE in self.occupants

    @property
    def taste(self) -> Taste:
        return self._session.settings.taste(self.seat)

    @property
    def shares_screen(self) -> bool:
        """Whether two people take turns at this screen."""
        return self.occupants == (Occupant.LOCAL, Occupant.LOCAL)

    @property
    def has_open_cards(self) -> bool:
        return self.shares_screen and self.settings.open_cards

    @property
    def other_hand(self) -> Cards | None:
        """The other seat's cards, if the two people at this screen play with open cards."""
        return self._match.deal.view(1 - self.seat).hand if self.has_open_cards else None

    @property
    def guest_is_away(self) -> bool:
        return self.occupants[GUEST_SEAT] is Occupant.REMOTE and not self._session.guest_is_present

    @property
    def keeping(self) -> Keeping:
        return self._session.keeping

    @property
    def losses(self) -> dict[tuple[int, int], float | None]:
        """The coach's findings for finished games, which outlast the screen that asked for them."""
        return self._session.losses

    @property
    def is_asked(self) -> bool:
        """Whether the next step waits for this screen's player."""
        return self._asks(self.seat)

    def _asks(self, seat: int) -> bool:
        deal = self._match.deal
        if deal.turn != seat or not deal.is_personal or self.coming:
            return False
        return not (deal.is_formality and self._session.settings.taste(seat).brisk)

    def turn_to_mover(self) -> bool:
        """At a shared screen, turn to the other person if the next step waits for them. Say whether it turned."""
        if self.shares_screen and self._asks(1 - self.seat):
            self.seat = 1 - self.seat
            return True
        return False

    def allows_level(self, level: int) -> bool:
        """Whether the computer may play on at this level in the present deal."""
        return self.settings.two_people or self._match.deal.allows(level)

    def may_change(self, name: str) -> bool:
        """Whether this screen may change a setting, named as in a record."""
        is_own = name in (*TASTES, *LOOKS, "coach")
        return self.role.allows(Right.CHANGE_TASTE if is_own else Right.CHANGE_MATCH)

    def change(self, settings: Settings) -> None:
        """Apply whatever differs from `self.settings`. A taste changes for this seat alone, as a guest's looks do."""
        session = self._session
        changes = differences(self.settings, settings)
        if not all(self.may_change(field.replace("_", "-")) for field in changes):
            raise Refused("This screen may not change the match's settings.")
        wants_coach = changes.get("coach")
        tastes = {name: changes.pop(name) for name in Taste._fields if name in changes}
        if self._is_guest:
            if "coach" in changes:
                changes["coach_2"] = changes.pop("coach")
            looks = {name: changes.pop(name) for name in list(changes) if name.replace("_", "-") in LOOKS}
            session.guest_looks = {**session.guest_looks, **looks}
        before = session.settings
        after = replace(before, **changes)
        if tastes:
            after = after.with_taste(self.seat, self.taste._replace(**tastes))
        session.change(after)
        # Whether two people want the coach says nothing of the next match against the computer.
        remembered = replace(after, coach=before.coach) if after.two_people else after
        session.services.defaults.remember(before, remembered)
        if wants_coach is not None:
            self._tell_of_coach(wants_coach)

    def _tell_of_coach(self, is_wanted: bool) -> None:
        settings = self._session.settings
        if not is_wanted:
            self.tell(Deed.REFUSES_COACH)
        elif settings.coach and settings.coach_2:
            self.tell(Deed.AGREES_TO_COACH)
        else:
            self.tell(Deed.WANTS_COACH)

    def tell(self, news: News) -> None:
        self.role.require(Right.SPEAK)
        if self.has_other_screen:
            self._session.tell(self.seat, news)

    def consult_coach(self) -> View:
        """Mark this seat as helped, and return what the coach may see."""
        if not self.has_coach:
            raise Refused("This screen may not ask the coach.")
        self._session.note_help(self.seat)
        return self.view.own

    def review(self, game: Game, deal_index: int, moment: Deal, on_move: Callable[[Move], object]) -> "Cursor":
        """Return a read-only cursor that stands at one moment of a game from `Scoreboard.finished_deals`."""
        self.role.require(Right.LOOK_BACK)
        until_then = replace(game, deals=(*game.deals[:deal_index], moment))
        seats = (Occupant.LOCAL, Occupant.LOCAL) if self.settings.two_people else self.occupants
        cursor = ReviewCursor(self._session, seats, self.seat, until_then, on_move)
        cursor.turn_to_mover()
        return cursor


class PlayCursor(Cursor):
    """It follows the match at its own pace, since each player looks at a count for as long as they like.

    Whichever screen comes to a step first has the session make it, and the other finds it waiting.
    """

    def __init__(self, session: MatchSession, role: Role) -> None:
        seat = GUEST_SEAT if role is Role.GUEST else session.person
        super().__init__(session, role, occupants(session.settings, seat), seat)
        self._unseen: deque[Step] = deque()
        self._next_change: Future[None] = Future()
        self._told_settings = self.settings, self.has_coach
        session.followers.append(self)

    @property
    def is_open(self) -> bool:
        return self in self._session.followers

    def close(self) -> None:
        if self.is_open:
            self._session.followers.remove(self)

    @property
    def _match(self) -> Match:
        return self._unseen[0].before if self._unseen else self._session.match

    @property
    def coming(self) -> SeenMove | None:
        if self._unseen and (move := self._unseen[0].move):
            return SeenMove.by(self.seat, self._unseen[0].seat, move)
        return None

    def on_step(self, step: Step) -> None:
        self._unseen.append(step)
        self._wake()

    def on_settings(self) -> None:
        self._wake()
        if (self.settings, self.has_coach) != self._told_settings:
            self._told_settings = self.settings, self.has_coach
            self.when_settings_change()

    def on_news(self, seat: int, news: News) -> None:
        self.when_told(seat, news)

    def _wake(self) -> None:
        if not self._next_change.done():
            self._next_change.set_result(None)

    def submit(self, move: Move) -> None:
        self.role.require(Right.MOVE)
        if not self._unseen:
            self._session.play(self.seat, move)

    def follow(self) -> None:
        self._unseen.popleft()

    def next_deal(self) -> None:
        self.role.require(Right.MOVE)
        if not self._unseen:
            self._session.deal()
        self.follow()

    def bring_step(self) -> Iterator["Future[Any]"]:
        self.role.require(Right.MOVE)
        while not self._unseen:
            deal = self._session.match.deal
            assert deal.turn is not None
            occupant = self.occupants[deal.turn]
            is_theirs_to_make = occupant is Occupant.REMOTE and deal.is_personal
            if deal.implied and not is_theirs_to_make:
                self._session.play(deal.turn, deal.implied)
            elif occupant is Occupant.COMPUTER:
                yield from self._let_computer_move(deal.turn, deal.view(deal.turn))
            else:
                self._next_change = Future()
                yield self._next_change

    def _let_computer_move(self, seat: int, view: View) -> Iterator["Future[Any]"]:
        level = self.settings.level
        # The move is kept out of the future, which the table holds, because it may be a toss.
        chosen: list[Move] = []
        thinking = self._session.services.work(lambda: chosen.append(players.choose(view, level)))
        yield thinking
        thinking.result()
        self._session.play(seat, chosen[0])


class ReviewCursor(Cursor):
    """It stands at one moment of a finished deal. A move that is tried there is judged, and never played."""

    def __init__(
        self, session: MatchSession, seats: Occupants, seat: int, game: Game, on_move: Callable[[Move], object]
    ) -> None:
        super().__init__(session, Role.REVIEW, seats, seat)
        self._moment = Match(session.settings, game)
        self._on_move = on_move

    @property
    def _match(self) -> Match:
        return self._moment

    @property
    def has_open_cards(self) -> bool:
        return self.shares_screen

    def submit(self, move: Move) -> None:
        self._on_move(move)
