"""Games, which are made of deals, and matches, which are made of games."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import OPEN
from retro_crib.rules.moves import Move, parse_starred_scores
from retro_crib.rules.scorecard import Entry, Scorecard
from retro_crib.rules.settings import HIGHEST_SCORE, Settings
from retro_crib.rules.shuffle import UNSTATED, Stated, first_dealer, fresh_seed, make_pack

# The statistics keep four figures for each seat and deal. In classic cribbage they are the play, the hand, the crib and
# muggins. In the grid game the first is the lines, the second is the crib with his knees, and the others stay at 0.
FIRST, SECOND, CRIB, MUGGINS = range(4)
_FIRST_FIGURE = ("heels", "play", "go", "row", "column")

Figures = tuple[int, ...]
DealFigures = tuple[Figures, Figures]  # They are by seat.


def _figure_of(deal: Deal, kind: str) -> int:
    if kind in _FIRST_FIGURE:
        return FIRST
    if kind == "crib" and isinstance(deal, ClassicDeal):
        return CRIB
    return MUGGINS if kind == "muggins" else SECOND


def _figures(deal: Deal) -> DealFigures:
    """Points that would take a peg past the game hole are left out, so that the figures add up to the score."""
    figures = [0] * 4, [0] * 4
    for event in deal.events:
        left = deal.scores[event.seat] - deal.start[event.seat] - sum(figures[event.seat])
        figures[event.seat][_figure_of(deal, event.kind)] += min(event.points, left)
    return tuple(figures[0]), tuple(figures[1])


def _is_whole(deal: Deal) -> bool:
    """A classic game stops at the game hole, so its last deal loses some counts or some points."""
    is_cut_short = isinstance(deal, ClassicDeal) and deal.won
    return deal.turn is None and not is_cut_short


class Result(NamedTuple):
    """What a match keeps of a game."""

    scores: tuple[int, int]
    winner: int | None
    worth: int  # The win counts as this many games.
    start: tuple[int, int]
    whole_deals: tuple[DealFigures, ...]
    part_deal: DealFigures | None  # That of a deal which is still in play, or which the game's end cut short.
    helped: bool

    @property
    def deals(self) -> tuple[DealFigures, ...]:
        return (*self.whole_deals, self.part_deal) if self.part_deal else self.whole_deals


@dataclass(frozen=True)
class Game:
    settings: Settings  # These are the settings at its first deal.
    deals: tuple[Deal, ...]
    helped: bool = False
    helped_seats: frozenset[int] = frozenset()  # Where two people play, these seats asked for help.

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    @property
    def over(self) -> bool:
        return self.deal.ends_game

    @property
    def winner(self) -> int | None:
        first, second = self.deal.scores
        if not self.over or first == second:
            return None
        return 0 if first > second else 1

    @property
    def worth(self) -> int:
        """How many games the win counts as: one, and one more for each lurch."""
        return 0 if self.winner is None else 1 + self.deal.lurches

    def result(self) -> Result:
        whole_deals = tuple(_figures(deal) for deal in self.deals if _is_whole(deal))
        part_deal = None if _is_whole(self.deal) else _figures(self.deal)
        start = self.deals[0].start
        return Result(self.deal.scores, self.winner, self.worth, start, whole_deals, part_deal, self.helped)

    def at(self, deal: Deal) -> "Game":
        """Return this game with its last deal at another moment."""
        return Game(self.settings, (*self.deals[:-1], deal), self.helped, self.helped_seats)


@dataclass(frozen=True)
class Match:
    settings: Settings  # These are the latest, though some of them wait for the next deal or game.
    game: Game | None = None
    past: tuple[Result, ...] = ()  # These are the games before `game`.
    helped_first: bool = False  # Help was noted before the first deal, and counts for the first game.
    starred_dealer: int | None = None  # This seat has a star on its start score, so it must deal first.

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
        if self.game and self.game.over:
            return len(self.past) + 1
        return len(self.past)

    @property
    def scorecard(self) -> Scorecard:
        """How the match stands after its finished games."""
        entries = [Entry(result.scores, result.winner, result.worth) for result in self.past]
        if self.game and self.game.over:
            entries.append(Entry(self.game.deal.scores, self.game.winner, self.game.worth))
        return Scorecard(self.settings.match, tuple(entries))

    @property
    def over(self) -> bool:
        """Whether the match has ended, which an open one never does."""
        return self.settings.match != OPEN and self.scorecard.over

    @property
    def has_coach(self) -> bool:
        """Whether the hint, the tutor and the adviser may be used. A guest at another screen must agree to them."""
        if self.open_game and not self.open_game.settings.coach:
            return False
        return self.settings.coach and (self.settings.coach_2 or not self.settings.has_guest)

    @property
    def bars_help(self) -> bool:
        """Whether a game is in play without the coach, so that nothing away from its table may help with it either."""
        return self.open_game is not None and not self.has_coach

    @property
    def scores(self) -> tuple[int, int]:
        return self.deal.scores if self.game else self.settings.start

    def results(self) -> tuple[Result, ...]:
        """Return the result of each game so far, the open one included."""
        return (*self.past, self.game.result()) if self.game else self.past

    def tally(self, *, natural: bool = False) -> tuple[int, int]:
        """Return the games that each seat has won. A lurch counts extra, unless `natural` is true."""
        won = [0, 0]
        games: tuple[Result | Game, ...] = (*self.past, self.game) if self.game else self.past
        for game in games:
            if game.winner is not None:
                won[game.winner] += 1 if natural else game.worth
        return won[0], won[1]

    def next_dealer(self) -> int:
        if self.starred_dealer is not None:
            return self.starred_dealer
        if self.game is None:
            return first_dealer(self.settings.seed or fresh_seed())
        if self.game.winner is not None and self.settings.first_deal == "loser":
            return 1 - self.game.winner
        return self.deal.pone

    def next_settings(self) -> Settings:
        """Return the settings of the next deal. A game that is under way keeps its length, lurch marks and seed."""
        game = self.open_game
        if game is None or game.settings.target is None:
            return self.settings
        return replace(self.settings, target=game.settings.target, lurch=game.settings.lurch, seed=game.settings.seed)

    def check(self) -> None:
        """Refuse settings that contradict each other, now or at the next deal."""
        self.settings.check_club_card()
        self.next_settings().check()
        self._check_level()

    def check_not_over(self) -> None:
        if self.over:
            raise Illegal(
                f"this {self.settings.match} match ended with game {self.finished}, "
                "so another game needs a record of its own"
            )

    def _check_level(self) -> None:
        if self.game and not self.game.deal.allows(self.settings.level) and not self.settings.two_people:
            raise Illegal("look-ahead is not offered at level 4, and this deal is played with it")

    def set(self, name: str, text: str) -> "Match":
        """Return the match with one setting changed, given as a record spells it."""
        if self.game is None and name == "start":
            scores, dealer = parse_starred_scores(text, HIGHEST_SCORE, name)
            return replace(self, settings=replace(self.settings, start=scores), starred_dealer=dealer)
        if self.game is None:
            return replace(self, settings=self.settings.set(name, text))
        if name == "match" and self.settings.set(name, text) != self.settings:
            raise Illegal(f"this match began as {self.settings.match}, and 'match' cannot change after the first deal")
        if name in ("game", "start", "opponent"):
            raise Illegal(f"'{name}' may stand only before the first deal")
        settings = self.settings.set(name, text)
        settings.check_club_card()
        if name == "target":
            # Lurch marks that do not fit a shorter game go back to their defaults.
            settings = replace(settings, lurch=settings.consistent().lurch)
        game = self.game
        if name == "coach" and not settings.coach and not game.over:
            # Once it is off, it stays off until the game ends.
            game = replace(game, settings=replace(game.settings, coach=False))
        return replace(self, settings=settings, game=game).at(self.deal.under(settings))

    def dealt(self, dealer: int, stated: Stated = UNSTATED) -> "Match":
        """Return the match with a new deal. After a finished game, that begins the next."""
        if self.game and self.deal.turn is not None:
            raise OutOfTurn("the deal before is not finished")
        self.check_not_over()
        if self.starred_dealer not in (None, dealer):
            raise Illegal(f"the star on the start scores says that seat {self.next_dealer() + 1} deals first")
        settings = self.next_settings()
        game = self.open_game
        if game is None:
            deal = self._begin_deal(settings, 1, dealer, stated, settings.start)
            game = Game(settings, (deal,), self.helped_first)
            # A seed and start scores serve one game only.
            return Match(replace(settings, seed="", start=(0, 0)), game, self.results())
        if dealer != self.deal.pone:
            raise Illegal(f"the deal alternates, so seat {self.deal.pone + 1} must deal")
        deal = self._begin_deal(settings, len(game.deals) + 1, dealer, stated, game.deal.scores)
        return replace(self, game=replace(game, deals=(*game.deals, deal)))

    def _begin_deal(
        self, settings: Settings, number: int, dealer: int, stated: Stated, scores: tuple[int, int]
    ) -> Deal:
        settings.check()
        if settings.cube == "off":
            # No record states this die, so it is fixed. Otherwise two replays of one record would differ.
            stated = stated._replace(die=1)
        pack = make_pack(settings.seed or fresh_seed(), number, dealer, settings.hand_size, stated)
        deal = GAMES[settings.game].begin(pack, dealer, settings, scores)
        # An open match may hold thousands of games, and its stakes never change, so its scorecard is not drawn up.
        return deal if settings.match == OPEN else deal.played_for(self.scorecard.stakes(0))

    def play(self, seat: int, move: Move) -> "Match":
        self._check_level()
        return self.at(self.deal.play(seat, move))

    def at(self, deal: Deal) -> "Match":
        """Return the match with its last deal at another moment."""
        game = self.game.at(deal) if self.game else None
        return Match(self.settings, game, self.past)

    def helped(self, helped: bool = True, seat: int | None = None) -> "Match":
        """Return the match with a note of whether the coach helped in this game, and which seat asked."""
        if self.game is None:
            return replace(self, helped_first=helped)
        seats = self.game.helped_seats
        if not helped:
            seats = frozenset()
        elif seat is not None:
            seats |= {seat}
        return replace(self, game=replace(self.game, helped=helped, helped_seats=seats))
