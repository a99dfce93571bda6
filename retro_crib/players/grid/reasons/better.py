"""Reasons for the best move."""

from retro_crib.players.grid.reasons.effects import (
    NOTABLE,
    SLIGHT,
    Effect,
    card_apart_from,
    cards_name,
    draws_to,
    line_effects,
    own_crib_gain,
    spoils,
)
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.counting import count_line
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, GridView

_SET_NAMES = {3: "three of a kind", 4: "four of a kind"}


def why_better(view: GridView, move: Move, rival: Move | None) -> Wordings:
    """Say what the move does or, where that is little, how it beats the next best."""
    if move.verb == "toss":
        return (_why_toss(view, move),)
    mine, theirs = line_effects(view, move)
    the_card = the_rank(move.cards[0].rank)
    harm_to_them = -theirs.mean
    if mine.mean > max(harm_to_them, NOTABLE) or mine.points > max(harm_to_them, 0):
        if mine.points:
            return _what_it_scores(view, mine)
        if draw := draws_to(view, mine):
            return f"the {cards_name(mine.cards)} in {mine.name} draws to {draw}", f"{mine.name} draws to {draw}"
    if harm_to_them > NOTABLE:
        if theirs.held:
            return spoils("their", theirs)
        return f"{the_card} is a poor start for their {theirs.name}", f"a poor start for their {theirs.name}"
    if rival is None:
        return ("the last cell" if view.grid.count(None) == 1 else "any cell is as good here",)
    if rival.verb == "toss":
        if own_crib_gain(view, rival) < -NOTABLE:
            return (f"{the_card} would spoil your crib" if view.dealer else f"{the_card} would help their crib",)
        return ("saves the toss for a worse card",)
    if rival.cards != move.cards:
        return (f"saves {card_apart_from(rival, move)} for a better moment",)
    return _why_this_cell(view, mine, theirs, rival)


def _why_this_cell(view: GridView, mine: Effect, theirs: Effect, rival: Move) -> Wordings:
    """Compare a quiet placement with another cell for the same card."""
    rival_mine, rival_theirs = line_effects(view, rival)
    more_for_me = mine.mean - rival_mine.mean
    less_for_them = rival_theirs.mean - theirs.mean
    if max(more_for_me, less_for_them) < SLIGHT:
        if len(theirs.held) > len(rival_theirs.held):
            return f"crowds their {cards_name(theirs.held)} in {theirs.name}", f"crowds their {theirs.name}"
        if len(rival_mine.held) > len(mine.held):
            return (f"keeps room in your {rival_mine.name}",)
        row, column = divmod(rival.cell, SIDE)
        return (f"saves row {row + 1}, column {column + 1} for later",)
    if less_for_them > more_for_me:
        if rival_theirs.mean > 0:
            return (f"helps their {theirs.name} less than {rival_theirs.name}",)
        return (f"is of least use to their {theirs.name}",)
    if mine.mean <= 0:
        return (f"harms your {mine.name} less than {rival_mine.name}",)
    if mine.points:
        return _what_it_scores(view, mine)
    return f"does more for {mine.name} than for {rival_mine.name}", f"does most for {mine.name}"


def _what_it_scores(view: GridView, line: Effect) -> Wordings:
    kinds = [item.kind for item in count_line(line.cards, view.grid[CENTRE]) if line.card in item.cards]
    of_its_rank = sum(card.rank == line.card.rank for card in line.cards)
    names = {
        "run": "run",
        "flush": "flush",
        "pair": _SET_NAMES.get(of_its_rank, "pair"),
        "fifteen": "fifteens" if kinds.count("fifteen") > 1 else "fifteen",
        "knobs": "knobs",
    }
    made = " and ".join(name for kind, name in names.items() if kind in kinds)
    return f"{made} for {line.points} in {line.name}", f"scores {line.points} in {line.name}"


def _why_toss(view: GridView, move: Move) -> str:
    gain = own_crib_gain(view, move)
    if gain > NOTABLE:
        effect = f"adds {gain:.1f} to your crib" if view.dealer else f"takes {gain:.1f} off their crib"
        return f"the {cards_name(move.cards)} {effect}"
    if view.look_ahead:
        return "keeps the cards that work together"
    return f"a new card should beat {the_rank(move.cards[0].rank)}"
