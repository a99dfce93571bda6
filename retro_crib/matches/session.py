"""The one writer of a match's record. It plays, deals, changes settings and autosaves."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple, Protocol

from retro_crib.matches.defaults import Defaults
from retro_crib.matches.news import News
from retro_crib.matches.seats import GUEST_SEAT, HOST_SEAT
from retro_crib.matches.store import Keeping, OpenMatch, Store
from retro_crib.record.record import Record
from retro_crib.record.same_cards import next_pack, note_packs
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import NO_GUEST, Settings
from retro_crib.rules.shuffle import Stated, fresh_seed
from retro_crib.rules.taste import Taste


@dataclass
class Services:
    """What a session needs from outside. Tests put their own in."""

    work: Callable[[Callable[[], Any]], "Future[Any]"]  # Does a slow job on another thread.
    store: Store | None = None  # Without one, nothing is saved.
    defaults: Defaults = field(default_factory=Defaults)
    today: Callable[[], date] = date.today
    seed: Callable[[], str] = fresh_seed
    first_seed: str = ""  # This is the seed of `--seed`, until a game has been dealt from it.

    def seed_for_game(self) -> str:
        seed = self.first_seed or self.seed()
        self.first_seed = ""
        return seed


class Step(NamedTuple):
    """A move, or a new deal, with the match as it stood before."""

    before: Match
    seat: int = 0
    move: Move | None = None  # It is None for a new deal.


class Follower(Protocol):
    def on_step(self, step: Step) -> None: ...

    def on_settings(self) -> None: ...

    def on_news(self, seat: int, news: News) -> None: ...


class MatchSession:
    def __init__(self, opened: OpenMatch, services: Services) -> None:
        self.opened = opened
        self.services = services
        self.followers: list[Follower] = []
        self.guest_is_present = False
        self.guest_looks: dict[str, Any] = {}  # The fields of the settings in which the guest's screen differs.
        self.losses: dict[tuple[int, int], float | None] = {}  # The coach's mean loss, by finished game and seat.
        self._started = False

    @property
    def record(self) -> Record:
        return self.opened.record

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def settings(self) -> Settings:
        return self.match.settings

    @property
    def person(self) -> int:
        """The seat of this computer's player. Whoever invites a guest has the host's seat, wherever they sat before."""
        return HOST_SEAT if self.settings.has_guest else self.opened.person

    @property
    def keeping(self) -> Keeping:
        store = self.services.store
        return store.keeping(self.opened) if store else "kept"

    @property
    def obstacle(self) -> str:
        """Why the match cannot be played on, if it cannot."""
        try:
            self.record.check_known()
        except CribError as error:
            return str(error)
        return ""

    def start(self) -> None:
        """Bring the record to the point where there is something to see. From here on every change is saved."""
        if self._started:
            return
        if self.match.game:
            self.record.resume()
        else:
            self.deal()
        self._started = True
        self._save()

    def play(self, seat: int, move: Move) -> None:
        before = self.match
        self.record.play(seat, move)
        self._announce(Step(before, seat, move))

    def deal(self, dealer: int | None = None) -> None:
        """Deal the next cards. A new game first gets its seed and its date."""
        before = self.match
        if before.open_game is None:
            before.check_not_over()
            settings = before.settings.consistent()
            is_dated = settings.date and not before.game
            day = settings.date if is_dated else self.services.today().isoformat()
            seed = settings.seed or self.services.seed_for_game()
            self.record.change(replace(settings, seed=seed, date=day))
        self.record.deal(dealer, next_pack(self.record))
        self._announce(Step(before))

    def deal_known_cards(self, packs: list[Stated], dealer: int) -> None:
        """Begin with cards that the player has seen before, which counts as help."""
        note_packs(self.record, packs)
        self.deal(dealer)
        self.record.note_help()

    def change(self, settings: Settings) -> None:
        self.record.change(settings)
        self._save()
        for follower in self.followers:
            follower.on_settings()

    def seat_guest(self, invitation: str) -> None:
        """Give seat 2 to a person at another screen. They do not inherit the taste of anyone here."""
        settings = self.settings
        if not settings.has_guest:
            settings = settings.with_taste(GUEST_SEAT, Taste())
        self.change(replace(settings, guest=invitation, coach_2=False))

    def unseat_guest(self) -> None:
        """Bring seat 2, and so its cards, to this computer's screen."""
        self.change(replace(self.settings, guest=NO_GUEST))

    def tell(self, seat: int, news: News) -> None:
        for follower in self.followers:
            follower.on_news(seat, news)

    def note_help(self, seat: int) -> None:
        self.record.note_help(seat)
        self._save()

    def _announce(self, step: Step) -> None:
        self._save()
        for follower in self.followers:
            follower.on_step(step)

    def _save(self) -> None:
        if self._started and self.services.store:
            self.services.store.keep(self.opened)
