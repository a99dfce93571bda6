"""Reasons against a move that is not the best."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, PLAIN, SLIGHT, Effect, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import Clause, card_apart_from, cards_name, cell_name, line_names, told
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import GridView

_NEXT_TO_NOTHING = 0.15  # in points


def why_worse(view: GridView, option: Option, best: Option) -> Wordings:
    if option.loss < _NEXT_TO_NOTHING:
        return ("it is almost as good as the best",)
    if option.move.verb == "toss" and best.move.verb == "toss":
        return _worse_toss(view, option, best)
    if option.move.verb == "toss":
        return _should_be_placed(view, option, best)
    if best.move.verb == "toss":
        return _should_be_tossed(view, option, best)
    return _worse_cell(view, option, best)


def _worse_cell(view: GridView, option: Option, best: Option) -> Wordings:
    """Name the largest of the four ways in which a placement can fall behind another, if they do explain it."""
    move = option.move
    mine, theirs = line_effects(view, move)
    best_mine, best_theirs = line_effects(view, best.move)
    best_card = "" if move.cards == best.move.cards else card_apart_from(best.move, move)
    faults = [
        (max(theirs.mean, 0) - max(best_theirs.mean, 0), _helps_them_more(view, theirs, best_theirs)),
        (min(best_mine.mean, 0) - min(mine.mean, 0), _harms_us_more(mine, best_mine, best_card)),
        (max(best_mine.mean, 0) - max(mine.mean, 0), _misses_gain(view, mine, best_mine, best_card)),
        (min(theirs.mean, 0) - min(best_theirs.mean, 0), _misses_block(theirs, best_theirs, best_card)),
    ]
    faults.sort(reverse=True)
    (largest, first), (next_largest, second), *_ = faults
    in_all = sum(size for size, _ in faults)
    despite = _merit_over(view, (mine, theirs), (best_mine, best_theirs))

    by_last_card = finish.last_card_reason(view, best.move, move, for_better=False) if option.converted else ()
    if largest >= SLIGHT and in_all >= option.loss / 3:
        is_one_line_twice = best_card and phrases.names_same_line(first, second)
        is_second_told = next_largest >= max(PLAIN, largest / 3) and not is_one_line_twice and first != second
        return (*by_last_card, *(told([first, second]) if is_second_told else told([first], despite)))
    if best_card:
        later = _can_wait(move, best.move, mine, best_mine)
    else:
        later = told([_takes_room(view, move, best.move, option.loss)], despite)
    return (*by_last_card, *finish.chance_reason(option, best), *later)


def _can_wait(move: Move, best: Move, mine: Effect, best_mine: Effect) -> Wordings:
    the_card = card_apart_from(move, best)
    best_card = card_apart_from(best, move)
    brief = f"{the_card} is better kept for later"
    if best_mine.points > mine.points:
        return f"{the_card} can wait; first score {best_mine.points} in {best_mine.name} with {best_card}", brief
    if move.cell == best.cell:
        return f"{best_card} will do for this cell, and {brief}", brief
    return f"{brief}, and {best_card} should go to {cell_name(best)} now", brief


def _helps_them_more(view: GridView, theirs: Effect, best: Effect) -> Clause:
    if theirs.points > best.points > 0:
        return phrases.gives_instead(theirs, best)
    is_no_dearer = 0 < theirs.points <= best.points
    if is_no_dearer and len(theirs.cards) == SIDE:
        return tuple(f"leaves {name} open" for name in line_names("their", best))
    if is_no_dearer:
        return (f"gives them more to build on in {theirs.name}",)
    return phrases.helps_them(view, theirs)


def _harms_us_more(mine: Effect, best: Effect, best_card: str) -> Clause:
    # What a cell was worth while open is what the card scores there, less what it changes the line's mean by.
    uses_better_cell = mine.points - mine.mean > best.points - best.mean
    if not uses_better_cell and best.points > mine.points:
        return _misses_points(mine, best, best_card)
    if not best_card and (best.mean < -NOTABLE or mine.points == best.points > 0):
        uses = f"uses a cell of your {mine.name}"
        return f"{uses}, a better one to leave open than {best.name}", f"wastes a cell of your {mine.name}"
    return phrases.harms_us(mine)


def _merit_over(view: GridView, effects: tuple[Effect, Effect], best_effects: tuple[Effect, Effect]) -> Clause:
    """Return what the worse move does better than the best, if that is plain to see."""
    mine, theirs = effects
    best_mine, best_theirs = best_effects
    if best_theirs.points > theirs.points and best_theirs.mean > theirs.mean + PLAIN:
        return (f"avoids giving them {best_theirs.points} in {best_theirs.name}",)
    if mine.mean > max(best_mine.mean, 0) + NOTABLE:
        return phrases.helps_us(view, mine)
    if theirs.mean < min(best_theirs.mean, 0) - NOTABLE:
        return phrases.harms_them(theirs)
    return ()


def _misses_gain(view: GridView, mine: Effect, best: Effect, best_card: str) -> Clause:
    if best.points > mine.points:
        return _misses_points(mine, best, best_card)
    if best_card:
        return (f"does less good than {best_card} would in your {best.name}",)
    if not best.held:
        return (f"would do more good in your {best.name}",)
    better_there = tuple(f"would fit better with {name}" for name in line_names("your", best))
    draw = phrases.draws_to(view, best, is_ours=True)
    return (f"misses a chance to set up your {best.name} for {draw}", better_there[-1]) if draw else better_there


def _misses_points(mine: Effect, best: Effect, best_card: str) -> Clause:
    if mine.points:
        with_card = f"{best_card} would score {best.points} in {best.name}"
        offer = with_card if best_card else f"{best.name} offers {best.points}"
        return f"scores {mine.points} when {offer}", f"scores only {mine.points} of a possible {best.points}"
    points = phrases.points(best.points)
    brief = f"misses {points} in {best.name}"
    return (f"misses the {points} that {best_card} would score in {best.name}", brief) if best_card else (brief,)


def _misses_block(theirs: Effect, best: Effect, best_card: str) -> Clause:
    if theirs.name == best.name:
        return (f"blocks their {best.name} less well than {best_card} would",)
    leaves_open = tuple(f"leaves {name} open" for name in line_names("their", best))
    if not best.held:
        return f"misses a chance to give their {best.name} a poor start", leaves_open[-1]
    if len(best.held) == 1 and not best_card:
        return f"belongs in {best.name}, where it gets in the way of their {cards_name(best.held)}", leaves_open[-1]
    return leaves_open


def _takes_room(view: GridView, move: Move, best: Move, loss: float) -> Clause:
    """Compare the room that two cells for one card leave in the lines.

    An empty cell is worth more than its mean, since whoever fills it picks the card that goes there.
    """
    mine, theirs = line_effects(view, move)
    best_mine, best_theirs = line_effects(view, best)
    ours_used = mine.promise - best_mine.promise
    theirs_left = best_theirs.promise - theirs.promise
    if max(ours_used, theirs_left) < SLIGHT:
        return phrases.for_the_cells_left("worse", best, loss)
    if theirs_left > ours_used:
        room = "room" if len(best_theirs.cards) == SIDE else "more room"
        return phrases.with_cards_wanted(view, f"leaves them {room} in {best_theirs.name}", best_theirs)
    return phrases.with_cards_wanted(view, f"leaves {phrases.room_left(mine)} in your {mine.name}", mine)


def _should_be_tossed(view: GridView, option: Option, best: Option) -> Wordings:
    gain = own_crib_gain(view, best.move)
    the_card = the_rank(option.move.cards[0].rank)
    drawback = phrases.drawback(view, line_effects(view, option.move))
    if gain >= NOTABLE:
        tossing = f"tossing {the_card} {phrases.crib_effect(view, gain)} on average"
        whole = f"it {drawback[0]}, while {tossing}" if drawback else f"{tossing}, and gets a new card"
        return whole, tossing
    better = f"it is better to toss {the_card} and turn up another"
    return (f"it {drawback[0]}, so {better}", better) if drawback else (better,)


def _should_be_placed(view: GridView, option: Option, best: Option) -> Wordings:
    gain = own_crib_gain(view, option.move)
    the_card = the_rank(option.move.cards[0].rank)
    merits = phrases.merits(view, *line_effects(view, best.move))
    in_crib = f"it {phrases.crib_effect(view, gain)} on average" if gain <= -NOTABLE else ""
    if not merits:
        spent = "uses a toss that is better kept for a later card"
        return (f"{in_crib}, and {spent}", in_crib) if in_crib else (f"it {spent}",)
    on_grid = [f"placing {the_card} {length}" for length in merits[0]]
    if not in_crib:
        return (f"it is wasted in the crib, since {on_grid[0]}", *on_grid)
    return (f"{in_crib}, while {on_grid[0]}", *([in_crib] if -gain > option.loss / 2 else on_grid))


def _worse_toss(view: GridView, option: Option, best: Option) -> Wordings:
    """Before the cut, a toss's loss is what it loses in the crib, and the rest is what its cards would do in lines."""
    lines = f"your {'rows' if view.rows else 'columns'}"
    crib = "your crib" if view.dealer else "their crib"
    in_crib = round(own_crib_gain(view, best.move) - own_crib_gain(view, option.move), 1)
    in_lines = round(round(option.loss, 1) - in_crib, 1)
    if option.converted:
        cause = f"it does worse in {crib}" if in_crib > 0 else f"{lines} could use the {cards_name(option.move.cards)}"
        return (*finish.chance_reason(option, best), cause)
    (larger, first), (smaller, second) = sorted([(in_crib, crib), (in_lines, lines)], reverse=True)
    parts = f"it loses {larger:.1f} in {first}"
    if smaller:
        parts += f" and {smaller:.1f} in {second}" if smaller > 0 else f", but gains {-smaller:.1f} in {second}"
    if cards_name(best.move.cards) == cards_name(option.move.cards):
        return (parts,)
    return f"compared with tossing {cards_name(best.move.cards)}, {parts}", parts
