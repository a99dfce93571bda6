"""What a game provides in order to have computer players, a coach and the engine protocol."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from retro_crib.players.advice import BoardPosition, Option
from retro_crib.players.request import Request
from retro_crib.players.wording import Wordings
from retro_crib.rules.deal import Deal
from retro_crib.rules.moves import Move

GameView = TypeVar("GameView")
GameDeal = TypeVar("GameDeal", bound=Deal)


class Thresholds(NamedTuple):
    """The least loss, in points, that earns each grade."""

    doubtful: float
    mistake: float
    blunder: float


@dataclass(frozen=True)
class Judge(Generic[GameView, GameDeal]):
    """A game's opinion of its moves, from which the coach makes hints, grades and reviews."""

    rank: Callable[[GameView], Sequence[Option]]  # every legal move, best first
    reason: Callable[[GameView, Move], Wordings]  # why the best move is good, or why another is worse
    thresholds: Callable[[GameView], Thresholds]
    half_marks: float  # the mean loss that is rated 50 out of 100
    luck: Callable[[GameDeal], float]  # what the cards of a deal were worth to seat 0, in points
    # What they added to its chance of winning, and to its games with lurches. Only the arena asks.
    luck_in_games: Callable[[GameDeal], tuple[float, float]] | None = None
    loss: Callable[[GameView, Move], float] | None = None  # one move's, if that is quicker than `rank`
    position: Callable[[GameView], BoardPosition] | None = None  # for a game that is raced on a board


@dataclass(frozen=True)
class Requests(Generic[GameView]):
    """A game's part of the engine protocol."""

    read: Callable[[Request], GameView]
    write: Callable[[GameView], dict[str, object]]  # only the keys that are the game's own


@dataclass(frozen=True)
class GamePlayers(Generic[GameView, GameDeal]):
    """One game's players. Without a judge it has no coach, and without requests the engine does not play it."""

    levels: Mapping[str, Callable[[GameView], Move]]  # "1" to "4", and any baselines for the arena
    judge: Judge[GameView, GameDeal] | None = None
    requests: Requests[GameView] | None = None
