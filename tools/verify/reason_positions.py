"""Positions to try the coach's reasons on, from every stage of a game and with every option."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from retro_crib.players import choose, coach
from retro_crib.record.record import Record
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import View

_GRID_SETTINGS = (
    Settings("grid"),
    Settings("grid", 300),
    Settings("grid", 300, crib=True, cube="pre"),
    Settings("grid", 100, start=(84, 88), cube="post"),
    Settings("grid", 300, look_ahead=True),
    Settings("grid", 300, crib=True, look_ahead=True),
)
# These are the scores that each side may begin a deal of classic with.
_MID_GAME = range(100), range(100)
_FINISH = range(106, 120), range(100, 120)
_LURCH_LINE = range(108, 119), range(76, 90)
_SHARE_TAKEN = {"classic": 0.4, "grid": 0.2}
_SAME = 0.05  # Little is said of a move that loses less.
_NEAR_BEST = 6  # Half of the other moves are drawn from this many next best, where reasons are hardest to find.


def _classic_settings(random: Random) -> Settings:
    leader, trailer = random.choice([_MID_GAME, _MID_GAME, _FINISH, _FINISH, _LURCH_LINE])
    scores = [random.choice(leader), random.choice(trailer)]
    random.shuffle(scores)
    return replace(Settings.of("classic"), start=(scores[0], scores[1]))


def _views(game: str, seed: str) -> Iterator[View]:
    for number in count():
        random = Random(f"{seed}-{number}")
        settings = _classic_settings(random) if game == "classic" else _GRID_SETTINGS[number % len(_GRID_SETTINGS)]
        record = Record.new(replace(settings, seed=f"{seed}-{number}"))
        record.deal()
        while (seat := record.match.deal.turn) is not None:
            view = record.match.deal.view(seat)
            is_rare = view.grid.count(None) in (2, 25) if view.game == "grid" else view.cut is None
            if len(view.moves()) > 1 and (is_rare or random.random() < _SHARE_TAKEN[game]):
                yield view
            record.play(seat, choose(view, 2))
            record.settle()


def cases(game: str, seed: str, positions: int) -> Iterator[tuple[View, list[Move]]]:
    """Yield each position with its best move and one other."""
    random = Random(seed)
    for view in islice(_views(game, seed), positions):
        best, *others = coach.rank(view)
        others = [option for option in others if option.loss >= _SAME] or others
        other = random.choice(others[:_NEAR_BEST] if random.random() < 0.5 else others)
        yield view, [best.move, other.move]
