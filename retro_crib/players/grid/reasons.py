"""A few words on a move, from what it does to the means of its row, its column and the crib."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.crib import cribs
from retro_crib.players.grid.lines import Boards, Lines
from retro_crib.rules.cards import RANKS, Card, Cards
from retro_crib.rules.counting import count_line
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, GridView

LONGEST = 38
TRIFLE = 0.02  # a move that loses no more is as good as the best
_TELLING = 0.25  # points that are worth a remark
_SUITS = ("club", "diamond", "heart", "spade")


class Effect(NamedTuple):
    """What a card does to one line."""

    name: str
    held: Cards  # before it
    card: Card
    points: int
    mean: float

    @property
    def cards(self) -> Cards:
        return (*self.held, self.card)


def _effects(view: GridView, move: Move) -> tuple[Effect, Effect]:
    """On my line, and on theirs."""
    row, column = divmod(move.cell, SIDE)
    mine, theirs = (row, column) if view.rows else (column, row)
    boards, card = Boards.of(view), move.cards[0]
    now, then = Lines.of(boards), Lines.of(boards.placed(0, card, mine * SIDE + theirs))
    points, means = np.roll(then.points, SIDE) - now.points, np.roll(then.means, SIDE) - now.means

    def effect(line: int, *, across: bool) -> Effect:
        name, cells = (f"row {row + 1}", ROW_CELLS[row]) if across else (f"column {column + 1}", COLUMN_CELLS[column])
        held = tuple(other for cell in cells if (other := view.grid[cell]))
        return Effect(name, held, card, int(points[line, 0]), float(means[line, 0]))

    return effect(mine, across=view.rows), effect(SIDE + theirs, across=not view.rows)


def _ranks(cards: Cards) -> str:
    return "-".join(RANKS[card.rank - 1] for card in sorted(cards))


def _fitting(*wordings: str) -> str:
    return next((words for words in wordings if len(words) <= LONGEST), wordings[-1][:LONGEST])


def _building(line: Effect) -> str:
    cards = line.cards
    kinds = {item.kind for item in count_line(cards) if line.card in item.cards}
    suited = [card for card in cards if card.suit == line.card.suit]
    if line.points:
        names: list[str] = [kind for kind in ("run", "flush", "pair", "fifteen") if kind in kinds] or ["knobs"]
        tail = f"for {line.points} in {line.name}"
        return _fitting(f"{' and '.join(names)} {tail}", f"scores {line.points} in {line.name}")
    if len(suited) == 3 and len(cards) < SIDE:
        return f"draws to a {_SUITS[line.card.suit]} flush in {line.name}"
    if not line.held:
        return f"starts {line.name} with the {_ranks(cards)}"
    return _fitting(f"keeps {_ranks(cards)} open in {line.name}", f"keeps {line.name} open")


def _crib(view: GridView, move: Move) -> float:
    """What a toss adds to the crib's mean."""
    boards = Boards.of(view)
    cuts = np.flatnonzero(boards.unseen[0])
    if view.grid[CENTRE] is None:
        boards = boards.placed(0, cuts, CENTRE)
    tossed = np.tile(view.tossed + move.cards, (len(boards.grids), 1))
    after, before = cribs(boards, tossed)[0], cribs(boards, tossed[:, : len(view.tossed)])[0]
    return float((after - before).mean())


def _whose(view: GridView) -> str:
    return "your" if view.dealer else "their"


def in_favour(view: GridView, move: Move) -> str:
    if move.verb == "toss":
        gain, ranks = _crib(view, move), _ranks(move.cards)
        if view.dealer and gain > _TELLING:
            return f"{ranks} adds {gain:.1f} to your crib"
        if not view.dealer and gain < -_TELLING:
            return f"{ranks} takes {-gain:.1f} off their crib"
        if view.look_ahead:
            return "keeps the cards that work together"
        return f"the {ranks} fits nowhere; try the next card"
    mine, theirs = _effects(view, move)
    if mine.mean > max(-theirs.mean, _TELLING) or mine.points > max(-theirs.mean, 0):
        return _building(mine)
    if theirs.mean < -_TELLING and theirs.held:
        return _fitting(f"spoils their {_ranks(theirs.held)} in {theirs.name}", f"spoils their {theirs.name}")
    if view.look_ahead and len(view.hand) > 1:
        return "saves your better cards for later"
    if mine.mean < theirs.mean - _TELLING:
        return f"does least harm in {mine.name}"
    return "keeps the better cells for later"


def against(view: GridView, move: Move, best: Move, loss: float) -> str:
    if move.verb == "toss":
        gain, ranks = _crib(view, move) - (_crib(view, best) if best.verb == "toss" else 0), _ranks(move.cards)
        if gain * (-1 if view.dealer else 1) > loss / 2:
            return f"{ranks} gives {_whose(view)} crib {abs(gain):.1f} {'less' if view.dealer else 'more'}"
        if view.look_ahead:
            return f"your {'rows' if view.rows else 'columns'} could use the {ranks}"
        mine, theirs = _effects(view, best)
        if max(mine.mean, -theirs.mean) > loss / 2:
            return f"the {ranks} is of more use in {(mine if mine.mean > -theirs.mean else theirs).name}"
        return "save the toss for a worse card"
    mine, theirs = _effects(view, move)
    if best.verb == "toss":
        better, block = mine._replace(points=0, mean=0), theirs._replace(points=0, mean=0)
        otherwise = f"the {_ranks(move.cards)} is better in {_whose(view)} crib"
    else:
        better, block = _effects(view, best)
        otherwise = "that card is worth more later" if move.cards != best.cards else "leaves you worse cells for later"
    # The largest of the four ways in which it falls behind the best move.
    helps, spoils = theirs.mean - max(block.mean, 0), min(better.mean, 0) - mine.mean
    misses, leaves = better.mean - max(mine.mean, 0), min(theirs.mean, 0) - block.mean
    most = max(helps, spoils, misses, leaves)
    if most < min(loss / 3, _TELLING) or (best.verb == "toss" and most < loss / 2):
        return otherwise
    if most == helps:
        if theirs.points:
            return f"gives them {theirs.points} in {theirs.name}"
        return _fitting(f"gives them {_ranks(theirs.cards)} in {theirs.name}", f"helps their {theirs.name}")
    if most == spoils:
        if not mine.held:
            return f"a poor start for {mine.name}"
        return _fitting(f"spoils your {_ranks(mine.held)} in {mine.name}", f"spoils your {mine.name}")
    if most == misses:
        if better.points:
            return f"misses {better.points} {'points' if better.points > 1 else 'point'} in {better.name}"
        return _fitting(f"misses {_ranks(better.cards)} in {better.name}", f"misses a chance in {better.name}")
    if not block.held:
        return f"misses a block in {block.name}"
    return _fitting(f"leaves their {_ranks(block.held)} open in {block.name}", f"leaves their {block.name} open")
