"""Reasons against a move that is not the best."""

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
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView


def why_worse(view: GridView, move: Move, best: Move, loss: float) -> Wordings:
    """Name the largest of the four ways in which a placement can fall behind the best move."""
    if move.verb == "toss":
        return _why_not_toss(view, move, best, loss)
    mine, theirs = line_effects(view, move)
    if best.verb == "toss":
        best_mine = mine._replace(points=0, mean=0)
        best_theirs = theirs._replace(points=0, mean=0)
    else:
        best_mine, best_theirs = line_effects(view, best)

    help_given = max(theirs.mean, 0) - max(best_theirs.mean, 0)
    harm_done = min(best_mine.mean, 0) - min(mine.mean, 0)
    gain_missed = max(best_mine.mean, 0) - max(mine.mean, 0)
    block_missed = min(theirs.mean, 0) - min(best_theirs.mean, 0)
    largest = max(help_given, harm_done, gain_missed, block_missed)
    least_to_name = max(min(loss / 3, NOTABLE), SLIGHT)
    if best.verb == "toss" and largest < max(least_to_name, loss / 2):
        return (_missed_toss(view, best, loss),)
    if largest < least_to_name:
        return _beyond_the_means(view, move, best)

    if largest == help_given:
        return _helps_them(view, theirs)
    if largest == harm_done:
        if mine.held:
            return spoils("your", mine)
        return f"{the_rank(mine.card.rank)} is a poor start for {mine.name}", f"a poor start for {mine.name}"
    if largest == gain_missed:
        return _misses_gain(view, mine, best_mine)
    return _misses_block(best_theirs)


def _helps_them(view: GridView, line: Effect) -> Wordings:
    if line.points:
        return (f"gives them {line.points} in {line.name}",)
    general = f"helps their {line.name}"
    draw = draws_to(view, line)
    return (f"their {line.name} draws to {draw}", general) if draw else (general,)


def _misses_gain(view: GridView, mine: Effect, best: Effect) -> Wordings:
    if best.points > mine.points:
        return (f"misses {best.points} {'points' if best.points > 1 else 'point'} in {best.name}",)
    general = f"does more good in {best.name}"
    draw = draws_to(view, best)
    return (f"misses a draw to {draw} in {best.name}", general) if draw else (general,)


def _misses_block(line: Effect) -> Wordings:
    if not line.held:
        return (f"misses a block in {line.name}",)
    if len(line.held) == 1:
        return f"misses a block on their {cards_name(line.held)} in {line.name}", f"misses a block in {line.name}"
    return f"leaves their {cards_name(line.held)} open in {line.name}", f"leaves their {line.name} open"


def _beyond_the_means(view: GridView, move: Move, best: Move) -> Wordings:
    """Compare two placements that do much the same to the means.

    A line that is well begun is worth more than its mean, since its owner picks the cards that go in it.
    """
    mine, theirs = line_effects(view, move)
    best_mine, best_theirs = line_effects(view, best)
    if move.cards != best.cards:
        if best_mine.points > mine.points:
            return (f"{best_mine.points} can be had now in {best_mine.name}",)
        return (f"{card_apart_from(move, best)} is worth more later",)
    if len(best_theirs.held) > len(theirs.held):
        return _misses_block(best_theirs)
    if len(mine.held) > len(best_mine.held):
        return f"wastes a cell of your {cards_name(mine.held)} in {mine.name}", f"wastes a cell of your {mine.name}"
    if len(best_mine.held) > len(mine.held) and best_mine.mean > mine.mean:
        company = cards_name(best_mine.held)
        return f"goes better with your {company} in {best_mine.name}", f"goes better in {best_mine.name}"
    return ("fills a cell that is worth saving",)


def _missed_toss(view: GridView, best: Move, loss: float) -> str:
    gain = own_crib_gain(view, best)
    if gain < max(NOTABLE, loss / 2):
        return "a toss and a new card would do more"
    if view.dealer:
        return f"tossing it adds {gain:.1f} to your crib"
    return f"tossing it takes {gain:.1f} off their crib"


def _why_not_toss(view: GridView, move: Move, best: Move, loss: float) -> Wordings:
    tossed = cards_name(move.cards)
    best_gain = own_crib_gain(view, best) if best.verb == "toss" else 0
    lost_in_crib = best_gain - own_crib_gain(view, move)
    if lost_in_crib > max(loss / 2, SLIGHT):
        effect = f"your crib {lost_in_crib:.1f} less" if view.dealer else f"their crib {lost_in_crib:.1f} more"
        return (f"the {tossed} gives {effect}",)
    if view.look_ahead:
        return (f"your {'rows' if view.rows else 'columns'} could use the {tossed}",)

    mine, theirs = line_effects(view, best)
    the_card = the_rank(move.cards[0].rank)
    if max(mine.mean, -theirs.mean) <= loss / 2:
        return ("the toss is worth more on a later card",)
    if max(mine.mean, mine.points) <= -theirs.mean:
        return (f"{the_card} would spoil their {theirs.name}",)
    if mine.points:
        return (f"{the_card} would score {mine.points} in {mine.name}",)
    return (f"{the_card} is of more use in {mine.name}",)
