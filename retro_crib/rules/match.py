"""Games, which are made of deals, and matches, which are made of games."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn
from retro_crib.rules.games import GAMES
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import UNSTATED, Stated, first_dealer, fresh_seed, make_pack

# The statistics keep two figures a deal: the play and the show, or in the grid game the lines and the rest.
_FIRST_FIGURE = ("heels", "play", "go", "row", "column")


class Result(NamedTuple):
    """What a match keeps of a game."""

    scores: tuple[int, int]
    winner: int | None
    worth: int  # games, with lurches
    deals: tuple[tuple[int, int, int, int], ...]  # seat 0's two figures, then seat 1's
    helped: bool


@dataclass(frozen=True)
class Game:
    settings: Settings  # as they stood at its first deal
    deals: tuple[Deal, ...]
    helped: bool = False
    helped_seats: frozenset[int] = frozenset()  # those that asked, where two people play

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    @property
    def over(self) -> bool:
        return self.deal.ends_game

    @property
    def winner(self) -> int | None:
        first, second = self.deal.scores
        return int(second > first) if self.over and first != second else None

    @property
    def worth(self) -> int:
        return 0 if self.winner is None else 1 + self.deal.lurches

    def result(self) -> Result:
        deals = []
        for deal in self.deals:
            figures = [0, 0, 0, 0]
            for event in deal.events:
                figure = 0 if event.kind in _FIRST_FIGURE else 1
                figures[2 * event.seat + figure] += event.points
            deals.append((figures[0], figures[1], figures[2], figures[3]))
        return Result(self.deal.scores, self.winner, self.worth, tuple(deals), self.helped)

    def at(self, deal: Deal) -> "Game":
        """This game with its last deal at another moment."""
        return Game(self.settings, (*self.deals[:-1], deal), self.helped, self.helped_seats)


@dataclass(frozen=True)
class Match:
    settings: Settings  # the latest, though some wait for the next deal or game
    game: Game | None = None
    past: tuple[Result, ...] = ()  # the games before it
    helped_first: bool = False  # noted before the first deal, for the first game

    @property
    def deal(self) -> Deal:
        if self.game is None:
            raise OutOfTurn("no cards have been dealt; a 'deal' line must come first")
        return self.game.deal

    @property
    def open_game(self) -> Game | None:
        return self.game if self.game and not self.game.over else None

    @property
    def finished(self) -> int:
        """How many games are over."""
        return len(self.past) + 1 if self.game and self.game.over else len(self.past)

    @property
    def scores(self) -> tuple[int, int]:
        return self.deal.scores if self.game else self.settings.start

    def results(self) -> tuple[Result, ...]:
        """Each game so far, the open one included."""
        return (*self.past, self.game.result()) if self.game else self.past

    def tally(self, *, natural: bool = False) -> tuple[int, int]:
        won = [0, 0]
        games: tuple[Result | Game, ...] = (*self.past, self.game) if self.game else self.past
        for game in games:
            if game.winner is not None:
                won[game.winner] += 1 if natural else game.worth
        return won[0], won[1]

    def next_dealer(self) -> int:
        if self.game is None:
            return first_dealer(self.settings.seed or fresh_seed())
        if self.game.winner is not None and self.settings.first_deal == "loser":
            return 1 - self.game.winner
        return self.deal.pone

    def next_settings(self) -> Settings:
        """The settings of the next deal."""
        if (game := self.open_game) is None or game.settings.target is None:
            return self.settings
        return replace(self.settings, target=game.settings.target, lurch=game.settings.lurch, seed=game.settings.seed)

    def check(self) -> None:
        """Refuse settings that contradict each other, now or at the next deal."""
        self.next_settings().check()
        self._check_level()

    def _check_level(self) -> None:
        if self.game and not self.settings.two_people and not self.deal.allows(self.settings.level):
            raise Illegal("look-ahead is not offered at level 4, and this deal is played with it")

    def set(self, name: str, text: str) -> "Match":
        if self.game and name in ("game", "start", "opponent"):
            raise Illegal(f"'{name}' may stand only before the first deal")
        settings = self.settings.set(name, text)
        if self.game and name == "target":  # marks that a shorter game cannot hold go back to following it
            settings = replace(settings, lurch=settings.consistent().lurch)
        match = replace(self, settings=settings)
        return match.at(self.deal.under(settings)) if self.game else match

    def dealt(self, dealer: int, stated: Stated = UNSTATED) -> "Match":
        """The match with a new deal, which after a finished game begins the next."""
        if self.game and self.deal.turn is not None:
            raise OutOfTurn("the deal before is not finished")
        game, settings = self.open_game, self.next_settings()
        if game and dealer != self.deal.pone:
            raise Illegal(f"the deal alternates, so seat {self.deal.pone + 1} must deal")
        settings.check()
        number = len(game.deals) + 1 if game else 1
        if settings.cube == "off":  # no record states this die, so it must not differ from one replay to the next
            stated = stated._replace(die=1)
        pack = make_pack(settings.seed or fresh_seed(), number, dealer, settings.hand_size, stated)
        deal = GAMES[settings.game].begin(pack, dealer, settings, game.deal.scores if game else settings.start)
        if game:
            return replace(self, game=replace(game, deals=(*game.deals, deal)))
        return Match(
            replace(settings, seed="", start=(0, 0)), Game(settings, (deal,), self.helped_first), self.results()
        )

    def play(self, seat: int, move: Move) -> "Match":
        self._check_level()
        return self.at(self.deal.play(seat, move))

    def at(self, deal: Deal) -> "Match":
        return Match(self.settings, self.game and self.game.at(deal), self.past)

    def helped(self, helped: bool = True, seat: int | None = None) -> "Match":
        if self.game is None:
            return replace(self, helped_first=helped)
        seats = self.game.helped_seats if seat is None else self.game.helped_seats | {seat}
        return replace(self, game=replace(self.game, helped=helped, helped_seats=seats if helped else frozenset()))
