"""Reasons for the best move."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, SLIGHT, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import (
    Clause,
    card_apart_from,
    cards_name,
    line_names,
    names_same_line,
    told,
)
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView


def why_better(view: GridView, option: Option, rival: Option | None) -> Wordings:
    """Say what the move does, and what puts it ahead of the next best."""
    move = option.move
    if move.verb == "toss":
        return _why_toss(view, move)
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
    edge = _edge_now(view, move, rival.move)
    if merits and (not edge or rival.loss < NOTABLE or any(names_same_line(edge, merit) for merit in merits)):
        return (*by_last_card, *told(merits, despite))
    edge = edge or _edge_later(view, move, rival.move, rival.loss)
    return (*by_last_card, *told([*merits[:1], edge], () if merits else despite))


def _why_not_toss(view: GridView, toss: Move) -> Clause:
    if own_crib_gain(view, toss) >= -NOTABLE:
        return ("saves the toss for a later card",)
    return ("keeps a poor card out of your crib" if view.dealer else "keeps a useful card out of their crib",)


def _edge_now(view: GridView, move: Move, rival: Move) -> Clause:
    """Say how one placement beats another in what it does to the lines, if it does."""
    mine, theirs = line_effects(view, move)
    rival_mine, rival_theirs = line_effects(view, rival)
    more_for_me = mine.mean - rival_mine.mean
    less_for_them = rival_theirs.mean - theirs.mean
    if more_for_me + less_for_them < SLIGHT:
        return ()
    rival_card = card_apart_from(rival, move) if move.cards != rival.cards else the_rank(rival.cards[0].rank)
    if less_for_them <= more_for_me:
        if mine.mean > max(-rival_mine.mean, 0):
            return phrases.helps_us(view, mine)
        if mine.name == rival_mine.name:
            return (f"suits your {mine.name} better than {rival_card} would",)
        return (f"leaves your {rival_mine.name} open for a better card",)
    if rival_theirs.points > theirs.points > 0:
        return phrases.gives_instead(theirs, rival_theirs)
    if -theirs.mean >= max(rival_theirs.mean, 0):
        return phrases.harms_them(theirs)
    return tuple(f"keeps {rival_card} away from {name}" for name in line_names("their", rival_theirs))


def _edge_later(view: GridView, move: Move, rival: Move, gain: float) -> Clause:
    """Say how one placement beats another in what it leaves: a card, or room in a line."""
    if move.cards != rival.cards:
        return (f"saves {card_apart_from(rival, move)} for later",)
    mine, theirs = line_effects(view, move)
    rival_mine, rival_theirs = line_effects(view, rival)
    ours_kept = rival_mine.promise - mine.promise
    theirs_taken = theirs.promise - rival_theirs.promise
    if max(ours_kept, theirs_taken) < SLIGHT:
        return phrases.for_the_cells_left("better", rival, gain)
    if theirs_taken > ours_kept:
        return phrases.with_cards_wanted(view, f"leaves them {phrases.room_left(theirs)} in {theirs.name}", theirs)
    return phrases.with_cards_wanted(view, f"keeps room in your {rival_mine.name}", rival_mine)


def _why_toss(view: GridView, move: Move) -> Wordings:
    gain = own_crib_gain(view, move)
    tossed = cards_name(move.cards) if view.look_ahead else the_rank(move.cards[0].rank)
    if gain > NOTABLE:
        return (f"tossing {tossed} {phrases.crib_effect(view, gain)} on average",)
    if view.look_ahead:
        return (f"your {'rows' if view.rows else 'columns'} can spare {tossed}",)
    return (f"a new card should do more on the grid than {tossed}",)
