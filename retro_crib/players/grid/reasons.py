"""A few words on a move, from what it does to the means of its row, its column and the crib."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.crib import cribs
from retro_crib.players.grid.lines import Boards, Lines
from retro_crib.players.wording import Wordings, a, name, ranks
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, GridView

TRIFLE = 0.02  # a move that loses no more is as good as the best
_TELLING = 0.25  # points that are worth a remark
_SLIGHT = 0.08  # and that can decide between two quiet moves
_SUITS = ("club", "diamond", "heart", "spade")
_SETS = {3: "three of a kind", 4: "four of a kind"}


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


def _called(cards: Cards) -> str:
    return name(cards[0].rank) if len(cards) == 1 else ranks(cards)


def _apart(move: Move, other: Move) -> str:
    """A move's card, with its suit if the other's has the same rank."""
    card = move.cards[0]
    return f"the {card if card.rank == other.cards[0].rank else name(card.rank)}"


def _scoring(view: GridView, line: Effect) -> Wordings:
    kinds = [item.kind for item in count_line(line.cards, view.grid[CENTRE]) if line.card in item.cards]
    alike = sum(card.rank == line.card.rank for card in line.cards)
    called = {"pair": _SETS.get(alike, "pair"), "fifteen": "fifteens" if kinds.count("fifteen") > 1 else "fifteen"}
    names = [called.get(kind, kind) for kind in ("run", "flush", "pair", "fifteen", "knobs") if kind in kinds]
    return f"{' and '.join(names)} for {line.points} in {line.name}", f"scores {line.points} in {line.name}"


def _draw(view: GridView, line: Effect) -> str:
    """The cards to come that would score more in a line for this card's being there, if they are worth naming."""
    cards, gone = line.cards, (*filter(None, view.grid), *view.tossed, line.card)
    if len(cards) == SIDE:
        return ""
    if sum(card.suit == line.card.suit for card in cards) == 3:
        return f"a {_SUITS[line.card.suit]} flush"
    gains = np.zeros(14)
    for card in without(DECK, gone):
        with_it, without_it = (
            total(count_line((*held, card))) - total(count_line(held)) for held in (cards, line.held)
        )
        gains[card.rank] += (with_it - without_it) * (card.rank != line.card.rank)  # any card draws to a pair
    if gains[10:].min() > 0 and gains[10:].sum() >= gains[:10].max():
        return "any ten"
    best = sorted(rank for rank in np.argsort(-gains, kind="stable")[:2].tolist() if gains[rank] > 0.7 * gains.max())
    return " or ".join([a(best[0]), *map(name, best[1:])]) if best and line.held else ""


def _building(view: GridView, line: Effect) -> Wordings:
    if line.points:
        return _scoring(view, line)
    if draw := _draw(view, line):
        return f"the {_called(line.cards)} in {line.name} draws to {draw}", f"{line.name} draws to {draw}"
    return ()


def _spoiling(whose: str, line: Effect) -> Wordings:
    verb = "spoils" if len(line.held) > 1 else "does not fit"
    return f"{verb} {whose} {_called(line.held)} in {line.name}", f"spoils {whose} {line.name}"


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


def _good_toss(view: GridView, move: Move) -> str:
    gain, tossed = _crib(view, move), _called(move.cards)
    if view.dealer and gain > _TELLING:
        return f"the {tossed} adds {gain:.1f} to your crib"
    if not view.dealer and gain < -_TELLING:
        return f"the {tossed} takes {-gain:.1f} off their crib"
    if view.look_ahead:
        return "keeps the cards that work together"
    return f"a new card should beat the {name(move.cards[0].rank)}"


def in_favour(view: GridView, move: Move, rival: Move | None) -> Wordings:
    """What the move does; or where that is little, how it beats the next best."""
    if move.verb == "toss":
        return (_good_toss(view, move),)
    mine, theirs = _effects(view, move)
    card = f"the {name(move.cards[0].rank)}"
    gains = mine.mean > max(-theirs.mean, _TELLING) or mine.points > max(-theirs.mean, 0)
    if gains and (words := _building(view, mine)):
        return words
    if theirs.mean < -_TELLING:
        if theirs.held:
            return _spoiling("their", theirs)
        return f"{card} is a poor start for their {theirs.name}", f"a poor start for their {theirs.name}"
    if rival is None:
        return ("the last cell" if view.grid.count(None) == 1 else "any cell is as good here",)
    if rival.verb == "toss":
        if _crib(view, rival) * (1 if view.dealer else -1) < -_TELLING:
            return (f"{card} would {'spoil' if view.dealer else 'help'} {_whose(view)} crib",)
        return ("saves the toss for a worse card",)
    if rival.cards != move.cards:
        return (f"saves {_apart(rival, move)} for a better moment",)
    other, block = _effects(view, rival)
    if max(mine.mean - other.mean, block.mean - theirs.mean) < _SLIGHT:
        if len(theirs.held) > len(block.held):
            return f"crowds their {_called(theirs.held)} in {theirs.name}", f"crowds their {theirs.name}"
        if len(other.held) > len(mine.held):
            return (f"keeps room in your {other.name}",)
        row, column = divmod(rival.cell, SIDE)
        return (f"saves row {row + 1}, column {column + 1} for later",)
    if block.mean - theirs.mean > mine.mean - other.mean:
        return (
            f"helps their {theirs.name} less than {block.name}"
            if block.mean > 0
            else f"is of least use to their {theirs.name}",
        )
    if mine.mean > 0:
        return (mine.points and _scoring(view, mine)) or (
            f"does more for {mine.name} than for {other.name}",
            f"does most for {mine.name}",
        )
    return (f"harms your {mine.name} less than {other.name}",)


def _bad_toss(view: GridView, move: Move, best: Move, loss: float) -> Wordings:
    gain, tossed = _crib(view, move) - (_crib(view, best) if best.verb == "toss" else 0), _called(move.cards)
    if gain * (-1 if view.dealer else 1) > max(loss / 2, _SLIGHT):
        return (f"the {tossed} gives {_whose(view)} crib {abs(gain):.1f} {'less' if view.dealer else 'more'}",)
    if view.look_ahead:
        return (f"your {'rows' if view.rows else 'columns'} could use the {tossed}",)
    (mine, theirs), card = _effects(view, best), f"the {name(move.cards[0].rank)}"
    if max(mine.mean, -theirs.mean) <= loss / 2:
        return ("the toss is worth more on a later card",)
    if max(mine.mean, mine.points) <= -theirs.mean:
        return (f"{card} would spoil their {theirs.name}",)
    return (
        f"{card} would score {mine.points} in {mine.name}" if mine.points else f"{card} is of more use in {mine.name}",
    )


def _missed_toss(view: GridView, best: Move, loss: float) -> str:
    gain = _crib(view, best) * (1 if view.dealer else -1)
    if gain < max(_TELLING, loss / 2):
        return "a toss and a new card would do more"
    return f"tossing it {f'adds {gain:.1f} to your' if view.dealer else f'takes {gain:.1f} off their'} crib"


def _left_open(line: Effect) -> Wordings:
    if not line.held:
        return (f"misses a block in {line.name}",)
    if len(line.held) == 1:
        return f"misses a block on their {_called(line.held)} in {line.name}", f"misses a block in {line.name}"
    return f"leaves their {_called(line.held)} open in {line.name}", f"leaves their {line.name} open"


def against(view: GridView, move: Move, best: Move, loss: float) -> Wordings:
    if move.verb == "toss":
        return _bad_toss(view, move, best, loss)
    (mine, theirs), card = _effects(view, move), f"the {name(move.cards[0].rank)}"
    if best.verb == "toss":
        better, block = mine._replace(points=0, mean=0), theirs._replace(points=0, mean=0)
        otherwise: Wordings = (_missed_toss(view, best, loss),)
    else:
        better, block = _effects(view, best)
        # A line that is well begun is worth more than its mean, since its owner picks the cards that go in it.
        if move.cards != best.cards and better.points > mine.points:
            otherwise = (f"{better.points} can be had now in {better.name}",)
        elif move.cards != best.cards:
            otherwise = (f"{_apart(move, best)} is worth more later",)
        elif len(block.held) > len(theirs.held):
            otherwise = _left_open(block)
        elif len(mine.held) > len(better.held):
            otherwise = (
                f"wastes a cell of your {_called(mine.held)} in {mine.name}",
                f"wastes a cell of your {mine.name}",
            )
        elif len(better.held) > len(mine.held) and better.mean > mine.mean:
            otherwise = (
                f"goes better with your {_called(better.held)} in {better.name}",
                f"goes better in {better.name}",
            )
        else:
            otherwise = ("fills a cell that is worth saving",)
    # The largest of the four ways in which it falls behind the best move.
    helps, spoils = max(theirs.mean, 0) - max(block.mean, 0), min(better.mean, 0) - min(mine.mean, 0)
    misses, leaves = max(better.mean, 0) - max(mine.mean, 0), min(theirs.mean, 0) - min(block.mean, 0)
    most = max(helps, spoils, misses, leaves)
    if most < max(min(loss / 3, _TELLING), _SLIGHT) or (best.verb == "toss" and most < loss / 2):
        return otherwise
    if most == helps:
        if theirs.points:
            return (f"gives them {theirs.points} in {theirs.name}",)
        draw = _draw(view, theirs)
        return (*([f"their {theirs.name} draws to {draw}"] if draw else []), f"helps their {theirs.name}")
    if most == spoils:
        if not mine.held:
            return f"{card} is a poor start for {mine.name}", f"a poor start for {mine.name}"
        return _spoiling("your", mine)
    if most == misses:
        if better.points > mine.points:
            return (f"misses {better.points} {'points' if better.points > 1 else 'point'} in {better.name}",)
        draw = _draw(view, better)
        return (*([f"misses a draw to {draw} in {better.name}"] if draw else []), f"does more good in {better.name}")
    return _left_open(block)
