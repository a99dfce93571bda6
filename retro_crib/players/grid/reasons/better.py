"""Reasons for the best move."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, SLIGHT, Effect, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import Clause, card_apart_from, cards_name, names_same_line, told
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
    despite = phrases.drawback(view, mine, theirs)
    if rival is None:
        if view.grid.count(None) == 1:
            return ("it is the last cell",)
        return told(merits, despite) if merits else ("every choice is about as good",)
    if rival.move.verb == "toss":
        return told(merits or [_why_not_toss(view, rival.move)], despite)

    by_last_card = finish.last_card_reason(view, move, rival.move, for_better=True) if rival.converted else ()
    edge = _edge_now(view, move, rival.move)
    if merits and (not edge or any(names_same_line(edge, merit) for merit in merits)):
        return (*by_last_card, *told(merits, despite))
    edge = edge or _edge_later(view, move, rival.move)
    if names_same_line(edge, despite) and not theirs.points:
        despite = ()
    return (*by_last_card, *told([*merits[:1], edge], despite))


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
    rival_card = "it" if move.cards == rival.cards else card_apart_from(rival, move)

    def does_less(verb: str, whose: str, line: Effect, rival_line: Effect) -> Clause:
        elsewhere = "" if line.name == rival_line.name else f" {verb} {rival_line.name}"
        in_full = f"{verb}s {whose} {line.name} less than {rival_card} would{elsewhere}"
        return in_full, f"{verb}s {whose} side less than the next best move"

    if less_for_them > more_for_me:
        if theirs.mean < -SLIGHT or rival_theirs.mean <= 0:
            return phrases.harms_them(theirs)
        return does_less("help", "their", theirs, rival_theirs)
    if mine.mean > SLIGHT or rival_mine.mean >= 0:
        return phrases.helps_us(view, mine)
    return does_less("hurt", "your", mine, rival_mine)


def _edge_later(view: GridView, move: Move, rival: Move) -> Clause:
    """Say how one placement beats another in what it leaves: a card, or room in a line."""
    if move.cards != rival.cards:
        return (f"saves {card_apart_from(rival, move)} for a better moment",)
    mine, theirs = line_effects(view, move)
    rival_mine, rival_theirs = line_effects(view, rival)
    ours_kept = rival_mine.promise - mine.promise
    theirs_taken = theirs.promise - rival_theirs.promise
    if max(ours_kept, theirs_taken) < SLIGHT / 2:
        return phrases.leaves_cells("better", rival)
    if theirs_taken > ours_kept:
        line = theirs
        brief = f"takes a cell from their {line.name}"
    else:
        line = rival_mine
        brief = f"keeps room in your {line.name}"
    wanted = phrases.scoring_cards(view, line)
    return (f"{brief}, where {wanted} would score", brief) if wanted else (brief,)


def _why_toss(view: GridView, move: Move) -> Wordings:
    gain = own_crib_gain(view, move)
    if gain > NOTABLE:
        return (f"tossing the {cards_name(move.cards)} {phrases.crib_effect(view, gain)} on average",)
    if view.look_ahead:
        return (f"your {'rows' if view.rows else 'columns'} can spare the {cards_name(move.cards)}",)
    return (f"a new card should do more on the grid than {the_rank(move.cards[0].rank)}",)
