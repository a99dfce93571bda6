"""Reasons against a move that is not the best."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, PLAIN, SLIGHT, Effect, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import Clause, card_apart_from, cards_name, cell_name, line_names, told
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import GridView

_NEXT_TO_NOTHING = 0.15  # in points
_ALMOST_AS_GOOD = ("it is almost as good as the best",)


def why_worse(view: GridView, option: Option, best: Option) -> Wordings:
    if option.loss < _NEXT_TO_NOTHING:
        return _ALMOST_AS_GOOD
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
    is_last_choice = view.grid.count(None) == 2
    gift, no_block = _split(theirs, best_theirs, is_last_choice=is_last_choice)
    no_gain, harm = _split(best_mine, mine, is_last_choice=is_last_choice)
    if view.look_ahead and len(mine.held) <= 1:
        harm = min(harm, 0)  # A mean supposes cards at random, but the rest of this line will come from our hand.
    in_all = gift + no_block + no_gain + harm
    is_gift = theirs.points > best_theirs.points and gift > 0
    misses_points = best_mine.points > mine.points and no_gain + harm > no_block / 3
    if len(best_theirs.held) <= 1 and (is_gift or misses_points):
        # Plain points come before the blocking of an empty line or a lone card.
        gift += no_block if is_gift else 0
        no_block = 0
    gives = _helps_them_more(view, theirs, best_theirs)
    faults = [
        (gift, gives),
        (harm, _harms_us_more(mine, best_mine, best_card)),
        (no_gain, _misses_gain(view, mine, best_mine, best_card)),
        (no_block, _misses_block(theirs, best_theirs, best_card)),
    ]
    faults.sort(reverse=True)
    (largest, first), (next_largest, second), *_ = faults
    if is_gift and first != gives and next_largest < max(PLAIN, largest / 4):
        second = gives
    despite = _merit_over(view, (mine, theirs), (best_mine, best_theirs))

    by_last_card = finish.last_card_reason(view, best.move, move, for_better=False) if option.converted else ()
    # A converted loss is not on the scale of these points.
    if largest >= SLIGHT and in_all >= (SLIGHT if option.converted else option.loss / 3):
        is_one_line_twice = phrases.names_same_line(first, second)
        is_plain = next_largest >= max(PLAIN, largest / 4) or (is_gift and second == gives)
        is_second_told = is_plain and not is_one_line_twice
        return (*by_last_card, *(told([first, second]) if is_second_told else told([first], despite)))
    if best_card:
        return _can_wait(view, move, best.move, option.loss)
    if option.loss < PLAIN:
        return by_last_card or _ALMOST_AS_GOOD
    room = told([_takes_room(view, move, best.move)], despite)
    chances = finish.chance_reason(option, best)
    return (*by_last_card, *(f"{room[-1]}, and {wording}" for wording in chances[:1]), *room)


def _split(line: Effect, other: Effect, *, is_last_choice: bool) -> tuple[float, float]:
    """Split what one card does for its line, beyond what another does, into help that it gives and harm that it spares.

    Once nobody can choose a card for the cell that is left, the points that are made now are the plainer cause.
    """
    in_all = line.mean - other.mean
    if is_last_choice and line.points - other.points >= in_all / 2 > 0:
        return in_all, 0
    helps = max(line.mean, 0) - max(other.mean, 0)
    return helps, in_all - helps


def _can_wait(view: GridView, move: Move, best: Move, loss: float) -> Wordings:
    the_card = card_apart_from(move, best)
    best_card = card_apart_from(best, move)
    brief = f"{the_card} is better kept for later"
    if move.cell == best.cell:
        return f"{best_card} will do for this cell, and {brief}", brief
    # What the best move does to a line is no reason if this move is in that line too.
    own_lines = (cell_name(move),)
    best_mine, best_theirs = line_effects(view, best)
    merits = phrases.merits(view, best_mine, best_theirs)
    merits = [merit for merit in merits if not phrases.names_same_line(merit, own_lines)]
    if not merits and loss < PLAIN:
        return _ALMOST_AS_GOOD
    if not merits:
        return f"it is better to play {best_card} first, and keep {the_card} for later", brief
    first = [f"{best_card} should come first: it {length}" for length in phrases.with_price(merits[0], best_theirs)]
    return f"{the_card} can wait, and {first[0]}", *first, brief


def _helps_them_more(view: GridView, theirs: Effect, best: Effect) -> Clause:
    if theirs.points > best.points > 0:
        return phrases.gives_instead(theirs, best)
    is_no_dearer = 0 < theirs.points <= best.points
    if is_no_dearer and len(theirs.cards) == SIDE:
        return phrases.leaves_open("their", best)
    if is_no_dearer:
        return (f"gives them more to build on in {theirs.name}",)
    return phrases.helps_them(view, theirs)


def _harms_us_more(mine: Effect, best: Effect, best_card: str) -> Clause:
    if best.points > mine.points and mine.if_open <= best.if_open:
        return _misses_points(mine, best, best_card)
    names = line_names("your", mine)
    if not best_card and mine.points == best.points > 0:
        takes = [f"takes a cell from {name}" for name in names]
        return f"{takes[0]}, when {best.name} offers the same {best.points}", takes[-1]
    if not best_card and best.mean < -NOTABLE and mine.held and not mine.points:
        return tuple(f"hurts {name} more than it would hurt {best.name}" for name in names) + (f"hurts {names[-1]}",)
    return phrases.harms_us(mine)


def _merit_over(view: GridView, effects: tuple[Effect, Effect], best_effects: tuple[Effect, Effect]) -> Clause:
    """Return what the worse move does better than the best, if that is plain to see."""
    mine, theirs = effects
    best_mine, best_theirs = best_effects
    if best_theirs.points > theirs.points and best_theirs.mean > theirs.mean + PLAIN:
        return (f"avoids giving them {best_theirs.points} in {best_theirs.name}",)
    if mine.mean > max(best_mine.mean, 0) + NOTABLE and mine.points >= best_mine.points:
        return phrases.helps_us(view, mine)
    if theirs.mean < min(best_theirs.mean, 0) - NOTABLE:
        return phrases.harms_them(theirs)
    return ()


def _misses_gain(view: GridView, mine: Effect, best: Effect, best_card: str) -> Clause:
    if best.points > mine.points:
        return _misses_points(mine, best, best_card)
    if best_card:
        return f"passes up {best_card}, which would help your {best.name} more", f"neglects your {best.name}"
    if not best.held:
        return f"misses a chance to start your {best.name} well", f"neglects your {best.name}"
    draw = phrases.draws_to(view, best, is_ours=True)
    chance = f"set up your {best.name} for {draw}" if draw else f"help {line_names('your', best)[0]}"
    return f"misses a chance to {chance}", f"neglects your {best.name}"


def _misses_points(mine: Effect, best: Effect, best_card: str) -> Clause:
    if best_card and (mine.name != best.name or len(mine.cards) < SIDE):
        # That card is still in the hand, so its points are not lost yet.
        puts_off = f"puts off scoring {best.points} in {best.name}"
        return f"{puts_off} with {best_card}", puts_off
    if mine.points:
        with_card = f"{best_card} would score {best.points} in {best.name}"
        offer = with_card if best_card else f"{best.name} offers {best.points}"
        return f"scores {mine.points} when {offer}", f"scores only {mine.points} of a possible {best.points}"
    points = phrases.points(best.points)
    brief = f"misses {points} in {best.name}"
    return (f"misses the {points} that {best_card} would score in {best.name}", brief) if best_card else (brief,)


def _misses_block(theirs: Effect, best: Effect, best_card: str) -> Clause:
    if theirs.name == best.name and theirs.mean > 0:
        return f"helps their {best.name}, which {best_card} would block", f"helps their {best.name}"
    if theirs.name == best.name:
        return (f"blocks their {best.name} less well than {best_card} would",)
    leaves_open = phrases.leaves_open("their", best)
    if not best.held:
        return f"misses a chance to give their {best.name} a poor start", leaves_open[-1]
    if len(best.held) == 1:
        return f"does nothing to hinder {line_names('their', best)[0]}", leaves_open[-1]
    return leaves_open


def _takes_room(view: GridView, move: Move, best: Move) -> Clause:
    """Compare the room that two cells for one card leave in the lines.

    An empty cell is worth more than its mean, since whoever fills it picks the card that goes there.
    """
    mine, theirs = line_effects(view, move)
    best_mine, best_theirs = line_effects(view, best)
    ours_used = mine.promise - best_mine.promise
    theirs_left = best_theirs.promise - theirs.promise
    if max(ours_used, theirs_left) < SLIGHT:
        return phrases.for_the_cells_left("worse", best)
    if theirs_left > ours_used:
        return phrases.leaves_open("their", best_theirs)
    takes = [f"takes a cell from {name}" for name in line_names("your", mine)]
    return f"{takes[0]}, which has better chances than {best_mine.name}", *takes


def _should_be_tossed(view: GridView, option: Option, best: Option) -> Wordings:
    gain = own_crib_gain(view, best.move)
    the_card = the_rank(option.move.cards[0].rank)
    mine, theirs = line_effects(view, option.move)
    drawback = phrases.drawback(view, (mine, theirs)) if theirs.mean > mine.mean or theirs.points else ()
    scores = f"scores {mine.points}"
    if mine.points:
        gift = phrases.helps_them(view, theirs) if theirs.points else ()
        drawback = tuple(f"{scores} but {length}" for length in gift)
    if gain >= NOTABLE:
        tossing = f"tossing {the_card} {phrases.crib_effect(view, gain)} on average"
        whole = f"it {drawback[0]}, while {tossing}" if drawback else f"{tossing}, and gets a new card"
    else:
        tossing = f"it is better to toss {the_card} and turn up another"
        whole = f"it {drawback[0]}, so {tossing}" if drawback else tossing
    if not mine.points:
        return whole, tossing
    if drawback:
        return whole, f"it {drawback[-1]}, so a toss is better", tossing
    return f"it {scores}, but {whole}", f"it {scores}, but a toss does more"


def _should_be_placed(view: GridView, option: Option, best: Option) -> Wordings:
    gain = own_crib_gain(view, option.move)
    the_card = the_rank(option.move.cards[0].rank)
    mine, theirs = line_effects(view, best.move)
    merits = phrases.merits(view, mine, theirs)
    in_crib = f"it {phrases.crib_effect(view, gain)} on average" if gain <= -NOTABLE else ""
    if not merits:
        spent = "uses a toss that is better kept for a later card"
        return (f"{in_crib}, and {spent}", in_crib) if in_crib else (f"it {spent}",)
    on_grid = [f"placing {the_card} {length}" for length in (*phrases.with_price(merits[0], theirs), merits[0][-1])]
    if not in_crib:
        return (f"it is wasted in the crib, since {on_grid[0]}", *on_grid)
    return (f"{in_crib}, while {on_grid[0]}", *([in_crib] if -gain > option.loss / 2 else on_grid))


def _loses(points: float, place: str) -> str:
    if place == "their crib":
        return f"gives their crib {abs(points):.1f} {'more' if points > 0 else 'less'}"
    return f"{'loses' if points > 0 else 'gains'} {abs(points):.1f} in {place}"


def _worse_toss(view: GridView, option: Option, best: Option) -> Wordings:
    """Before the cut, a toss's loss is what it loses in the crib, and the rest is what its cards would do in lines."""
    lines = f"your {'rows' if view.rows else 'columns'}"
    crib = "your crib" if view.dealer else "their crib"
    in_crib = round(own_crib_gain(view, best.move) - own_crib_gain(view, option.move), 1)
    in_lines = round(round(option.loss, 1) - in_crib, 1)
    if option.converted:
        worse_crib = "it does less for your crib" if view.dealer else "it gives their crib more"
        cause = worse_crib if in_crib > 0 else f"{lines} could use the {cards_name(option.move.cards)}"
        return (*finish.chance_reason(option, best), cause)
    (larger, first), (smaller, second) = sorted([(in_crib, crib), (in_lines, lines)], reverse=True)
    parts = f"it {_loses(larger, first)}"
    if smaller:
        parts += f"{' and' if smaller > 0 else ', but'} {_loses(smaller, second)}"
    if cards_name(best.move.cards) == cards_name(option.move.cards):
        return (parts,)
    return f"compared with tossing {cards_name(best.move.cards)}, {parts}", parts
