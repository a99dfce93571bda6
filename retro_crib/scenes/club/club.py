"""The club: the games on offer, the store of matches, and sitting down to one."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from retro_crib import players
from retro_crib.c64.palette import BLUE, RED
from retro_crib.link.door import Door
from retro_crib.matches.career import CareerIndex, Standing, standing
from retro_crib.matches.store import OpenMatch, Store
from retro_crib.players.coach import Verdict
from retro_crib.record.record import Record
from retro_crib.record.same_cards import next_pack
from retro_crib.rules.errors import CribError
from retro_crib.rules.moves import Move
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import Settings, parse_name
from retro_crib.rules.shuffle import fresh_seed
from retro_crib.rules.views import View
from retro_crib.scenes.club.place import Place
from retro_crib.scenes.club.seats import YOU, Seat, Seats, drawn
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Act, Button, Page, nothing
from retro_crib.scenes.ui.platform import changed
from retro_crib.scenes.ui.stage import Scene, Stage

_SALVAGE = "What can be read can be played on, as a match of its own. The file stays as it is."


class Entry(NamedTuple):
    """A game in the catalogue."""

    invitation: str  # its line on the title screen
    table: Callable[["Club", OpenMatch], "TableScene"]
    options: tuple[str, ...]  # the settings on its options screen
    looks: tuple[str, ...] = ()  # those of them that the Table menu holds
    figures: tuple[str, str] = ("Play", "Show")  # what the statistics call a deal's two figures
    demo: Callable[["Club"], Scene] | None = None  # what the title shows when it is left alone
    choose: Callable[[View, int], Move] = players.choose


class SecondScreen(Protocol):
    door: Door

    def seat(self, match: OpenMatch, dealt: bool) -> None: ...

    def unseat(self) -> None: ...

    def end(self) -> None: ...


@dataclass
class Club:
    stage: Stage
    catalogue: Mapping[str, Entry]
    store: Store
    usual: Mapping[str, Settings] = field(default_factory=dict)  # what each game was last played with
    today: Callable[[], date] = date.today
    seed: Callable[[], str] = fresh_seed
    ledger: CareerIndex = field(default_factory=CareerIndex)
    saving: set[Path] = field(default_factory=set)  # the files that Save is still writing
    claims: tuple[str, str] = ("", "")  # the device of each of two people; none means any
    offer: SecondScreen | None = None
    place: Place | None = None  # in the match on the table, if that is at two screens
    leave: Act | None = None  # only a guest's club has it: the way out

    def record(self, match: OpenMatch) -> Record:
        """As far as this screen has seen it."""
        return self.place if self.place and self.place.opened is match else match.record

    def opener(self, scene: Callable[..., Scene], *details: object) -> Act:
        return lambda: self.stage.push(scene(self, *details))

    def settings(self, game: str) -> Settings:
        return self.usual.get(game) or Settings.of(game)

    def remember(self, before: Settings, after: Settings) -> None:
        """Offer what has changed for the next match of this game, too."""
        settings = replace(self.settings(after.game), **changed(before, after)).consistent()
        self.usual = {**self.usual, after.game: settings}

    def standing(self, game: str, names: tuple[str, str]) -> Standing:
        """Two people's wins against each other. It reads the disk, so call it through `Scene.work`."""
        return standing(self.ledger.scan(lambda: self.stage.platform.closing).games, game, names)

    def seats(self, match: OpenMatch) -> Seats:
        def think(view: View) -> "Future[Move]":
            settings = match.record.match.settings
            return self.stage.platform.work(partial(self.catalogue[settings.game].choose, view, settings.level))

        settings = match.record.match.settings
        if settings.two_people:
            first, second = (drawn(name, f"Player {seat}") for seat, name in enumerate(settings.names, 1))
            both = Seat(first, BLUE), Seat(second, RED)
            if not isinstance(place := self.record(match), Place):
                return Seats(both, match.person)
            mine = both[place.seat]._replace(name=drawn(settings.names[place.seat], YOU))
            theirs = both[place.other.seat]._replace(mover=place.their_move)
            return Seats(replace_at((theirs, theirs), place.seat, mine), place.seat)
        name = settings.names[1 - match.person]
        computer = Seat(drawn(name, "C64"), RED, think, "" if name else f"level-{settings.level}")
        return Seats(
            replace_at((computer, computer), match.person, Seat(drawn(settings.names[match.person], YOU), BLUE)),
            match.person,
        )

    @property
    def names(self) -> tuple[str, str]:
        """Of the two people who last played."""
        preferences = self.stage.platform.preferences
        try:
            return parse_name(preferences.first_name), parse_name(preferences.second_name)
        except CribError:  # the settings file has been edited
            return "", ""

    def table(self, match: OpenMatch) -> "TableScene":
        return self.catalogue[match.record.match.settings.game].table(self, match)

    def deal(self, match: OpenMatch, dealer: int | None = None) -> None:
        """Deal the next cards. A new game gets its seed and its date."""
        record, before = match.record, match.record.match
        if before.open_game is None:
            settings = before.settings.consistent()
            day = settings.date if settings.date and not before.game else self.today().isoformat()
            record.change(replace(settings, seed=settings.seed or self.seed(), date=day))
        record.deal(dealer, next_pack(record))

    def prepare(self, match: OpenMatch) -> None:
        """Bring a record to the point where there is something to see."""
        if match.record.match.game:
            match.record.resume()
        else:
            self.deal(match)

    def begin(self, settings: Settings, *, guided: bool = False) -> None:
        self.sit(OpenMatch(Record.new(settings), guided=guided))

    def sit(self, match: OpenMatch, *, dealt: bool = False) -> None:
        """Play on from wherever the record ends."""
        if match.damage:
            text = f"{match.damage}\n\n{_SALVAGE}"
            play = Button("play", "Play on", partial(self.sit, replace(match, damage="", file=None)), "p")
            self.stage.push(Question(self.stage, "Damaged file", text, Button("cancel", "Cancel", nothing), play))
            return
        if match.record.unknown:
            text = (
                f"Some of seat 2's cards are unknown in the deal at line {match.record.unknown[0] + 1}, "
                "and the game will not make them up.\n\nThe commands replay and review can read this record."
            )
            self.stage.push(Question(self.stage, "Cannot play on", text))
            return
        if match.record.unstated:
            self.stage.notify("Missing cards were dealt at random.")
        dealt = dealt or match.record.match.game is None
        self.prepare(match)
        self.stage.prefer(offered="")
        if self.offer:
            self.place = None
            self.offer.seat(match, dealt)
        table = self.table(match)
        self.stage.show(table)
        table.start(dealt)


class ClubScene(Scene):
    def __init__(self, club: Club) -> None:
        super().__init__(club.stage)
        self.club = club


class MatchScene(ClubScene):
    """A scene about one match."""

    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club)
        self.open_match, self.record, self.seats = match, club.record(match), club.seats(match)


class Remarks(NamedTuple):
    """What a review says of one move, for the table to lay out."""

    verdict: Verdict
    best: Move | None  # None while it is kept back
    facts: dict[str, str]
    reason: str
    buttons: Sequence[Button]


class TableScene(MatchScene):
    """What the club and the review ask of any game's table."""

    trial: Callable[[Move], object] | None = None  # set, it gets the player's move, and nothing is played

    def start(self, dealt: bool) -> None:
        raise NotImplementedError

    def paint(self, page: Page) -> None:
        """The table, without its menu bar."""
        raise NotImplementedError

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        raise NotImplementedError
