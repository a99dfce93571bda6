"""This computer's matches, as one screen may use them. Each way in checks the screen's role."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from retro_crib.matches.access import Right, Role
from retro_crib.matches.career import CareerIndex
from retro_crib.matches.cursor import PlayCursor
from retro_crib.matches.defaults import Defaults
from retro_crib.matches.friends import Friends
from retro_crib.matches.invitation import Invitations
from retro_crib.matches.session import MatchSession, Services
from retro_crib.matches.store import Autosaves, Folders, OpenMatch, Store
from retro_crib.record.record import Record
from retro_crib.rules.house_rules import OPEN
from retro_crib.rules.match import Game
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated

if TYPE_CHECKING:
    from retro_crib.matches.practice import Practice

T = TypeVar("T")

_RULES_OF_A_GAME = ("target", "lurch", "crib", "cube", "look_ahead", "seed")


class Library:
    def __init__(
        self,
        services: Services,
        career: CareerIndex | None = None,
        invitations: Invitations | None = None,
        friends: Friends | None = None,
        role: Role = Role.LOCAL,
    ) -> None:
        self.role = role
        self.services = services
        self.current: MatchSession | None = None  # The match that was last put on this screen's table.
        self.saving: set[Path] = set()  # The files that Save is still writing.
        self._career = career
        self._invitations = invitations
        self._friends = friends

    def for_guest(self) -> "Library":
        return self.without_files(Role.GUEST)

    def without_files(self, role: Role) -> "Library":
        """Return a library with no store, career or invitations behind it, so that even a mistake cannot reach one."""
        services = Services(self.services.work, defaults=Defaults(self.services.defaults.by_game))
        return Library(services, role=role)

    def _store(self, right: Right) -> Store:
        self.role.require(right)
        assert self.services.store
        return self.services.store

    @property
    def defaults(self) -> Defaults:
        return self.services.defaults

    @property
    def autosaves(self) -> Autosaves:
        return self._store(Right.CHOOSE_MATCH)

    @property
    def folders(self) -> Folders:
        return self._store(Right.NAME_FILES)

    @property
    def career(self) -> CareerIndex:
        self.role.require(Right.SEE_CAREER)
        assert self._career
        return self._career

    @property
    def practice(self) -> "Practice":
        from retro_crib.matches.practice import Practice  # It would slow the launch.

        store = self._store(Right.PRACTISE)
        return Practice(self.services, store.journal, store.mistakes)

    @property
    def invitations(self) -> Invitations:
        self.role.require(Right.INVITE)
        assert self._invitations
        return self._invitations

    @property
    def friends(self) -> Friends:
        self.role.require(Right.INVITE)
        assert self._friends
        return self._friends

    def session_of(self, opened: OpenMatch) -> MatchSession:
        self.role.require(Right.CHOOSE_MATCH)
        return MatchSession(opened, self.services)

    def begin(self, settings: Settings) -> MatchSession:
        return self.session_of(OpenMatch(Record.new(settings.without_seats())))

    def resume(self) -> MatchSession:
        """Open the match that was last on the table. It reads the disk."""
        return self.session_of(self._store(Right.CHOOSE_MATCH).resume())

    def open(self, path: Path) -> MatchSession:
        """Open an autosave, or any file if this screen may name one. It reads the disk."""
        store = self._store(Right.CHOOSE_MATCH)
        if not self.role.allows(Right.NAME_FILES) and path not in (*store.earlier(), *store.rescued()):
            self.role.require(Right.NAME_FILES)
        return self.session_of(store.open(path))

    def sit_down(self, session: MatchSession) -> PlayCursor:
        """Start a match, and return this screen's cursor on it."""
        self.role.require(Right.CHOOSE_MATCH)
        session.start()
        self.current = session
        return PlayCursor(session, self.role)

    def saver(self, opened: OpenMatch, path: Path, *, overwrite: bool) -> Callable[[], None]:
        """Return the slow job that writes the match as it stands now."""
        snapshot = replace(opened.record, lines=list(opened.record.lines))
        return partial(self._store(Right.NAME_FILES).save, opened, path, replace=overwrite, record=snapshot)

    def begin_again(self, game: Game, *, swapped: bool) -> MatchSession:
        """Begin a new match with the cards of a finished game of the current one, each seat's own or the other's."""
        assert self.current

        def by_seat(pair: tuple[T, T]) -> tuple[T, T]:
            return (pair[1], pair[0]) if swapped else pair

        rules = {name: getattr(game.settings, name) for name in _RULES_OF_A_GAME}
        settings = replace(self.current.settings, match=OPEN, date="", start=by_seat(game.settings.start), **rules)
        session = self.begin(settings.consistent())
        session.opened.person = self.current.person
        # The seed alone would not do for a record that states cards of its own.
        packs = [
            Stated(by_seat(deal.pack.hands), deal.pack.cut, deal.pack.die if deal.has_die else None)
            for deal in game.deals
        ]
        first = game.deals[0]
        session.deal_known_cards(packs, first.pone if swapped else first.dealer)
        return session

    def demonstration(self, settings: Settings, dealer: int) -> PlayCursor:
        """Return a cursor on a match that is nobody's, and is never saved."""
        session = MatchSession(OpenMatch(Record.new(settings)), Services(self.services.work))
        session.deal(dealer)
        return PlayCursor(session, self.role)
