"""Reasons against a move that is not the best."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.reasons import finish, phrases
from retro_crib.players.grid.reasons.effects import NOTABLE, SLIGHT, Effect, line_effects, own_crib_gain
from retro_crib.players.grid.reasons.phrases import Clause, card_apart_from, cards_name, line_names, told
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView


def why_worse(view: GridView, option: Option, best: Option) -> Wordings:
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
        (max(theirs.mean, 0) - max(best_theirs.mean, 0), phrases.helps_them(view, theirs)),
        (min(best_mine.mean, 0) - min(mine.mean, 0), phrases.harms_us(mine)),
        (max(best_mine.mean, 0) - max(mine.mean, 0), _misses_gain(view, mine, best_mine, best_card)),
        (min(theirs.mean, 0) - min(best_theirs.mean, 0), _misses_block(theirs, best_theirs, best_card)),
    ]
    faults.sort(reverse=True)
    largest, _ = faults[0]
    in_all = sum(size for size, _ in faults)
    clauses = [clause for size, clause in faults if size >= max(SLIGHT, largest / 3)]
    despite = _merit_over(view, (mine, theirs), (best_mine, best_theirs))

    by_last_card = finish.last_card_reason(view, best.move, move, for_better=False) if option.converted else ()
    if clauses and in_all >= option.loss / 2:
        return (*by_last_card, *told(clauses, despite))
    later = _costs_later(view, move, best.move)
    if clauses and in_all >= option.loss / 4:
        both = [clauses[0]] if phrases.names_same_line(clauses[0], later) else [clauses[0], later]
        return (*by_last_card, *told(both, despite))
    return (*by_last_card, *finish.chance_reason(option, best), *told([later], despite))


def _merit_over(view: GridView, effects: tuple[Effect, Effect], best_effects: tuple[Effect, Effect]) -> Clause:
    """Return what the worse move does better than the best, if that is plain to see."""
    mine, theirs = effects
    best_mine, best_theirs = best_effects
    if mine.mean > max(best_mine.mean, 0) + NOTABLE:
        return phrases.helps_us(view, mine)
    if theirs.mean < min(best_theirs.mean, 0) - NOTABLE:
        return phrases.harms_them(theirs)
    return ()


def _misses_gain(view: GridView, mine: Effect, best: Effect, best_card: str) -> Clause:
    with_card = f" with {best_card}" if best_card else ""
    if best.points > mine.points:
        misses = f"misses {phrases.points(best.points)}{with_card} in {best.name}"
        if mine.points:
            instead = f"{best_card or 'it'} would score {best.points} in {best.name}"
            return (f"scores only {mine.points} here, while {instead}", misses)
        return (misses,)
    if best_card:
        return (f"does less good than {best_card} would in your {best.name}",)
    if not best.held:
        return (f"would do more good in your {best.name}",)
    better_there = tuple(f"would fit better with {name}" for name in line_names("your", best))
    draw = phrases.draws_to(view, best)
    return (f"fails to set up your {best.name} for {draw}", better_there[-1]) if draw else better_there


def _misses_block(theirs: Effect, best: Effect, best_card: str) -> Clause:
    if theirs.name == best.name:
        return (f"hinders their {best.name} less than {best_card} would",)
    if not best.held:
        return (
            f"misses the chance to give their {best.name} a poor start",
            f"fails to hinder their {best.name}",
        )
    return tuple(f"fails to block {name}" for name in line_names("their", best))


def _costs_later(view: GridView, move: Move, best: Move) -> Clause:
    """Compare what two placements leave: a card, or room in a line.

    An empty cell is worth more than its mean, since whoever fills it picks the card that goes there.
    """
    if move.cards != best.cards:
        return (f"spends {card_apart_from(move, best)}, which is worth more later",)
    mine, theirs = line_effects(view, move)
    best_mine, best_theirs = line_effects(view, best)
    ours_used = mine.promise - best_mine.promise
    theirs_left = best_theirs.promise - theirs.promise
    if max(ours_used, theirs_left) < SLIGHT / 2:
        return phrases.leaves_cells("worse", best)
    if theirs_left > ours_used:
        line = best_theirs
        brief = f"leaves them more room in {line.name}"
    else:
        line = mine
        brief = f"uses up a cell of your {line.name}"
    wanted = phrases.scoring_cards(view, line)
    return (f"{brief}, where {wanted} would score", brief) if wanted else (brief,)


def _should_be_tossed(view: GridView, option: Option, best: Option) -> Wordings:
    gain = own_crib_gain(view, best.move)
    the_card = the_rank(option.move.cards[0].rank)
    drawback = phrases.drawback(view, *line_effects(view, option.move))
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
    on_grid = [f"on the grid {the_card} {length}" for length in merits[0]]
    if not in_crib:
        return (f"it is wasted in the crib, since {on_grid[0]}", *on_grid)
    return (f"{in_crib}, while {on_grid[0]}", *([in_crib] if -gain > option.loss / 2 else on_grid))


def _worse_toss(view: GridView, option: Option, best: Option) -> Wordings:
    """Before the cut, a toss's loss is what it loses in the crib, and the rest is what its cards would do in lines."""
    lines = f"your {'rows' if view.rows else 'columns'}"
    in_crib = round(own_crib_gain(view, best.move) - own_crib_gain(view, option.move), 1)
    in_lines = round(round(option.loss, 1) - in_crib, 1)
    if not option.converted and min(in_crib, in_lines) > 0:
        return (f"it loses {in_crib:.1f} in the crib, and {in_lines:.1f} in {lines}",)
    if not option.converted and in_lines > 0 > in_crib:
        return (f"it gains {-in_crib:.1f} in the crib, but loses {in_lines:.1f} in {lines}",)
    if not option.converted and in_crib > 0 > in_lines:
        return (f"it gains {-in_lines:.1f} in {lines}, but loses {in_crib:.1f} in the crib",)
    if in_crib > 0:
        return (*finish.chance_reason(option, best), f"it loses {in_crib:.1f} in the crib")
    return (*finish.chance_reason(option, best), f"{lines} could use the {cards_name(option.move.cards)}")
