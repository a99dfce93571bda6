"""Reasons for the best move."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, PLAIN, SLIGHT, Effect, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import (
    Clause,
    card_apart_from,
    cards_name,
    line_names,
    names_same_line,
    told,
)
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import GridView


def why_better(view: GridView, option: Option, rival: Option | None) -> Wordings:
    """Say what the move does, and what puts it ahead of the next best."""
    move = option.move
    if move.verb == "toss":
        return _why_toss(view, move, rival)
    mine, theirs = line_effects(view, move)
    merits = phrases.merits(view, mine, theirs)
    rival_effects = line_effects(view, rival.move) if rival and rival.move.verb == "place" else None
    despite = phrases.drawback(view, (mine, theirs), rival_effects)
    if rival is None:
        if view.grid.count(None) == 1:
            return ("it is the last cell",)
        return told(merits, despite) if merits else ("every choice is about as good",)
    if rival.move.verb == "toss":
        return told(merits or [_why_not_toss(view, rival.move)], despite)

    by_last_card = finish.last_card_reason(view, move, rival.move, for_better=True) if rival.converted else ()
    edges = _edges_now(view, move, rival.move)
    rival_mine, rival_theirs = line_effects(view, rival.move)
    gifts_differ = theirs.points != rival_theirs.points or (theirs.points > 0 and theirs.name != rival_theirs.name)
    is_slight = rival.loss < (NOTABLE if gifts_differ else PLAIN)
    if merits and (not edges or is_slight or any(names_same_line(edges[0], merit) for merit in merits)):
        return (*by_last_card, *told(merits, despite))
    edges = edges or [_edge_later(view, move, rival.move, rival.loss)]
    if merits:
        # The edge is what decides, so the shortest wording keeps it, unless the move scores more than that is worth.
        # Points that either move would score must not hide the ones that this move gives away.
        is_edge_chief = mine.points <= rival.loss or (theirs.points > 0 and mine.points <= rival_mine.points)
        return (*by_last_card, *told([merits[0], edges[0]], chief=int(is_edge_chief)))
    is_despite_told = any(names_same_line(edge, despite) for edge in edges)
    return (*by_last_card, *told(edges, () if is_despite_told else despite))


def _why_not_toss(view: GridView, toss: Move) -> Clause:
    if own_crib_gain(view, toss) >= -NOTABLE:
        return ("saves the toss for a later card",)
    return ("keeps a poor card out of your crib" if view.dealer else "keeps a useful card out of their crib",)


def _edges_now(view: GridView, move: Move, rival: Move) -> list[Clause]:
    """Say how one placement beats another in what it does to the lines, if it does. The larger edge comes first."""
    mine, theirs = line_effects(view, move)
    rival_mine, rival_theirs = line_effects(view, rival)
    more_for_me = mine.mean - rival_mine.mean
    less_for_them = rival_theirs.mean - theirs.mean
    if more_for_me + less_for_them < SLIGHT:
        return []
    rival_card = card_apart_from(rival, move) if move.cards != rival.cards else the_rank(rival.cards[0].rank)
    edges = [
        (more_for_me, _does_more_for_us(view, mine, rival_mine, rival_card)),
        (less_for_them, _does_less_for_them(theirs, rival_theirs, rival_card)),
    ]
    (larger, first), (smaller, second) = sorted(edges, reverse=True)
    return [first, second] if smaller >= max(PLAIN, larger / 3) else [first]


def _does_more_for_us(view: GridView, mine: Effect, rival: Effect, rival_card: str) -> Clause:
    if mine.mean > max(-rival.mean, 0) or mine.points - rival.points > abs(mine.mean - rival.mean) / 2:
        return phrases.helps_us(view, mine)
    if mine.name == rival.name:
        return (f"suits your {mine.name} better than {rival_card} would",)
    keeps_open = phrases.leaves_open("your", rival)
    if len(rival.held) == 1:
        return f"keeps {rival_card} away from {line_names('your', rival)[0]}", f"keeps {rival_card} out of {rival.name}"
    return f"{keeps_open[0]} for a better card", keeps_open[-1]


def _does_less_for_them(theirs: Effect, rival: Effect, rival_card: str) -> Clause:
    if rival.points > theirs.points > 0:
        return phrases.gives_instead(theirs, rival)
    if rival.points > theirs.points and (rival.mean > -theirs.mean or rival.if_open >= theirs.if_open):
        avoids = f"avoids giving them {rival.points}"
        return f"{avoids} in {rival.name}", avoids
    if -theirs.mean >= max(rival.mean, 0):
        return phrases.harms_them(theirs)
    fills = f"fills their {theirs.name} (giving them {theirs.points})"
    if theirs.points == rival.points > 0 and len(theirs.cards) == SIDE:
        threat = f"fills their {theirs.name}, a bigger threat than {rival.name} (either gives them {theirs.points})"
        return threat, fills
    if theirs.points > rival.points and len(theirs.cards) == SIDE:
        return (fills,)
    if theirs.points > rival.points:
        keeps_away = f"keeps {rival_card} out of their {rival.name}"
        return (f"{keeps_away} at a cost of {theirs.points}",)
    return tuple(f"keeps {rival_card} away from {name}" for name in line_names("their", rival))


def _edge_later(view: GridView, move: Move, rival: Move, gain: float) -> Clause:
    """Say how one placement beats another in what it leaves: a card, or room in a line."""
    if move.cards != rival.cards:
        return (f"saves {card_apart_from(rival, move)} for later",)
    mine, theirs = line_effects(view, move)
    rival_mine, rival_theirs = line_effects(view, rival)
    ours_kept = rival_mine.promise - mine.promise
    theirs_taken = theirs.promise - rival_theirs.promise
    if gain < PLAIN:
        return (f"is about as good as {phrases.cell_name(rival)}",)
    if max(ours_kept, theirs_taken) < SLIGHT:
        return phrases.for_the_cells_left("better", rival)
    if theirs_taken > ours_kept:
        return tuple(f"takes a cell from {name}" for name in line_names("their", theirs))
    return phrases.leaves_open("your", rival_mine)


def _why_toss(view: GridView, move: Move, rival: Option | None) -> Wordings:
    gain = own_crib_gain(view, move)
    tossed = cards_name(move.cards) if view.look_ahead else the_rank(move.cards[0].rank)
    if rival and rival.move.verb == "place" and not view.look_ahead:
        mine, theirs = line_effects(view, rival.move)
        drawback = phrases.drawback(view, (mine, theirs))
        if drawback and theirs.mean - mine.mean > max(gain, 0):
            return *(f"even in its best cell, {tossed} {length}" for length in drawback), f"{tossed} has no good cell"
    if gain > NOTABLE:
        return (f"tossing {tossed} {phrases.crib_effect(view, gain)} on average",)
    if view.look_ahead:
        return (f"your {'rows' if view.rows else 'columns'} can spare {tossed}",)
    return (f"a new card should do more on the grid than {tossed}",)
