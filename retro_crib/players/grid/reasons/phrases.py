"""The phrases that reasons for and against a move share.

A "clause" says one thing that a move does, such as "scores 2 in row 1". It comes in a few lengths, the longest first.
"""

import re
from collections import Counter
from collections.abc import Sequence

from retro_crib.players.grid.reasons.effects import NOTABLE, PLAIN, Effect
from retro_crib.players.wording import Wordings, any_of, listed, rank_list, rank_name, the_rank
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, GridView

Clause = tuple[str, ...]

SUITS = ("club", "diamond", "heart", "spade")
_SET_NAMES = {3: "a third", 4: "a fourth"}  # by how many of the rank a line then holds
_COUNTS = {2: "two", 3: "three", 4: "four"}
_NEARLY_AS_GOOD = 0.7  # A rank is named beside the best if it gains more than this share as much.


def told(clauses: Sequence[Clause], despite: Clause = (), chief: int = 0) -> Wordings:
    """Make sentences of one or two clauses, and of what speaks the other way. The shortest keep the chief clause."""
    clauses = clauses[:2]
    in_full = f"it {', and '.join(clause[0] for clause in clauses)}"
    in_brief = f"it {' and '.join(clause[-1] for clause in clauses)}"
    wordings = [f"{in_full}, though it {despite[0]}"] if despite else []
    if despite and despite[-1].startswith("gives them"):
        wordings.append(f"it {clauses[chief][-1]}, though it {despite[-1].partition(' in ')[0]}")
    wordings.append(in_full)
    if len(clauses) > 1:
        wordings.append(in_brief)
    return (*wordings, *(f"it {length}" for length in clauses[chief]))


def cards_name(cards: Cards) -> str:
    return rank_name(cards[0].rank) if len(cards) == 1 else rank_list(cards)


def card_apart_from(move: Move, other: Move) -> str:
    """Name a move's card, with its suit if the other move's card has the same rank."""
    card = move.cards[0]
    suit = f" of {SUITS[card.suit]}s" if card.rank == other.cards[0].rank else ""
    return the_rank(card.rank) + suit


def cell_name(move: Move) -> str:
    row, column = divmod(move.cell, SIDE)
    return f"row {row + 1}, column {column + 1}"


def points(number: int) -> str:
    return "1 point" if number == 1 else f"{number} points"


def line_names(whose: str, line: Effect) -> Clause:
    """Name a line by what it holds, and then by its number alone."""
    if not line.held:
        return (f"{whose} {line.name}",)
    held = cards_name(line.held)
    suit, count = Counter(card.suit for card in line.held).most_common(1)[0]
    is_about_flush = whose == "their" or len(line.cards) == SIDE
    if is_about_flush and count == 3 and suit != line.card.suit and not count_line(line.held):
        held = f"three {SUITS[suit]}s"
    return f"{whose} {held} in {line.name}", f"{whose} {line.name}"


def unseen_cards(view: GridView) -> Cards:
    return without(DECK, (*filter(None, view.grid), *view.tossed, *view.hand))


def _points_for(card: Card, held: Cards) -> int:
    return total(count_line((*held, card))) - total(count_line(held))


def _best_ranks(gains: dict[Card, int]) -> str:
    """Name the ranks that gain, whatever their suit. If they are many, name those that gain most."""
    by_rank: dict[int, int] = {}
    for card, gain in gains.items():
        by_rank[card.rank] = min(gain, by_rank.get(card.rank, gain))
    most = max(by_rank.values(), default=0)
    if most <= 0:
        return ""
    all_of_them = any_of(rank for rank, gain in by_rank.items() if gain > 0)
    is_short_list = all_of_them.count(",") <= 1
    if is_short_list:
        return all_of_them
    return any_of(rank for rank, gain in by_rank.items() if gain > _NEARLY_AS_GOOD * most)


def draws_to(view: GridView, line: Effect, *, is_ours: bool) -> str:
    """Name the cards to come that would score more in a line because this card is there, if any are worth naming."""
    if len(line.cards) == SIDE or not line.held:
        return ""
    # With look-ahead we know every card that we can add, and the other side will not help our line.
    possible = [card for card in view.hand if card != line.card] if is_ours and view.look_ahead else unseen_cards(view)
    has_the_suit = any(card.suit == line.card.suit for card in possible)
    if has_the_suit and sum(card.suit == line.card.suit for card in line.cards) == 3:
        return f"a {SUITS[line.card.suit]} flush"
    # Any card draws to a pair, so that is not worth naming.
    to_come = [card for card in possible if card.rank != line.card.rank]
    return _best_ranks({card: _points_for(card, line.cards) - _points_for(card, line.held) for card in to_come})


def _several(count: int, thing: str) -> str:
    return f"a {thing}" if count <= 1 else f"{_COUNTS.get(count, 'many')} {thing}s"


def _longest(kind: str, cards: Cards) -> int:
    return max((len(item.cards) for item in count_line(cards) if item.kind == kind), default=0)


def _new_or_longer(kind: str, line: Effect) -> str:
    return f"longer {kind}" if 0 < _longest(kind, line.held) < _longest(kind, line.cards) else kind


def _made(view: GridView, line: Effect) -> str:
    kinds = [item.kind for item in count_line(line.cards, view.grid[CENTRE]) if line.card in item.cards]
    of_its_rank = sum(card.rank == line.card.rank for card in line.cards)
    names = {
        "fifteen": _several(kinds.count("fifteen"), "fifteen"),
        "pair": f"{_SET_NAMES[of_its_rank]} {rank_name(line.card.rank)}" if of_its_rank > 2 else "a pair",
        "run": _several(kinds.count("run"), _new_or_longer("run", line)),
        "flush": f"a {_new_or_longer('flush', line)}",
        "knobs": "his knobs",
    }
    return listed([name for kind, name in names.items() if kind in kinds])


def _builds(view: GridView, whose: str, line: Effect) -> Clause:
    if not line.held:
        return (f"gives {whose} {line.name} a {'good' if line.mean > PLAIN else 'fair'} start",)
    helps = tuple(f"helps {name}" for name in line_names(whose, line))
    draw = draws_to(view, line, is_ours=whose == "your")
    return (f"sets up {whose} {line.name} for {draw}", helps[-1]) if draw else helps


def helps_us(view: GridView, line: Effect) -> Clause:
    if line.points:
        return f"scores {line.points} in {line.name} with {_made(view, line)}", f"scores {line.points} in {line.name}"
    return _builds(view, "your", line)


def helps_them(view: GridView, line: Effect) -> Clause:
    if line.points:
        return f"gives them {points(line.points)} in {line.name}", f"gives them {line.points} in {line.name}"
    return _builds(view, "their", line)


def with_price(merit: Clause, theirs: Effect) -> Clause:
    """Add to the merit of a placement the points that it gives the other side, unless it names them already."""
    if not theirs.points or theirs.name in merit[0]:
        return merit
    return tuple(f"{length}, though it gives them {theirs.points}" for length in merit)


def gives_instead(line: Effect, other: Effect) -> Clause:
    """Compare what two moves give the other side."""
    gives = f"gives them {line.points}"
    brief = f"{gives} instead of {other.points}"
    return f"{gives} in {line.name} instead of {other.points} in {other.name}", brief


def harms_us(line: Effect) -> Clause:
    if not line.held:
        return (f"gives your {line.name} a poor start",)
    if line.points:
        return (f"adds only {points(line.points)} to your {line.name}",)
    if len(line.held) == 1:
        return f"does not go with the {cards_name(line.held)} in your {line.name}", f"does not suit your {line.name}"
    verb = "spoils" if line.mean < -2 * PLAIN else "does little for"
    return tuple(f"{verb} {name}" for name in line_names("your", line))


def harms_them(line: Effect) -> Clause:
    if not line.held:
        return (f"gives their {line.name} a poor start",)
    if len(line.held) == 1:
        return f"gets in the way of {line_names('their', line)[0]}", f"hinders their {line.name}"
    price = f" (giving them {line.points})" if line.points else ""
    return tuple(f"blocks {name}{price}" for name in line_names("their", line))


def merits(view: GridView, mine: Effect, theirs: Effect) -> list[Clause]:
    """Return what a placement does that is plainly good, the weightiest first."""
    found = []
    if mine.mean > (NOTABLE if mine.held else PLAIN) or (mine.points and mine.mean > -NOTABLE):
        found.append((max(mine.mean, mine.points), helps_us(view, mine)))
    # If every empty cell is in their line, any move would block it.
    is_forced = view.grid.count(None) == SIDE - len(theirs.held)
    is_weak = len(theirs.held) <= 1 and found and (mine.points or theirs.mean > -2 * PLAIN)
    if theirs.mean < -NOTABLE and not is_weak and not is_forced:
        found.append((-theirs.mean, harms_them(theirs)))
    found.sort(reverse=True)
    return [clause for size, clause in found if size >= min(PLAIN, found[0][0])]


def drawback(view: GridView, effects: tuple[Effect, Effect], rival: tuple[Effect, Effect] | None = None) -> Clause:
    """Return the worst that a placement plainly does, if anything, unless its rival does as badly."""
    mine, theirs = effects
    helps = theirs.mean - (max(rival[1].mean, 0) if rival else 0)
    harms = (min(rival[0].mean, 0) if rival else 0) - mine.mean
    is_gift = theirs.points > (rival[1].points if rival else 0) and theirs.mean > 0
    if is_gift or helps > max(NOTABLE if theirs.points else PLAIN, harms):
        return helps_them(view, theirs)
    # Points that are scored are no drawback of the best move, however few they are.
    return harms_us(mine) if mine.held and harms > PLAIN and not (rival and mine.points) else ()


def names_same_line(first: Clause, second: Clause) -> bool:
    lines = [set(re.findall(r"(?:row|column) \d", clause[0])) for clause in (first, second) if clause]
    return len(lines) == 2 and not lines[0].isdisjoint(lines[1])


def leaves_open(whose: str, line: Effect) -> Clause:
    verb = "keeps" if whose == "your" else "leaves"
    return tuple(f"{verb} {name} open" for name in line_names(whose, line))


def for_the_cells_left(better_or_worse: str, other: Move) -> Clause:
    """Compare the cells that two moves leave open. This is the last resort, when no one line tells them apart."""
    return (f"leaves {better_or_worse} cells open than {cell_name(other)} would",)


def crib_effect(view: GridView, gain: float) -> str:
    """Say what a toss does to the crib, given what that gains the mover."""
    whose = "your" if view.dealer else "their"
    if (gain > 0) == view.dealer:
        return f"adds {abs(gain):.1f} to {whose} crib"
    return f"takes {abs(gain):.1f} off {whose} crib"
