"""A reason written out with all that a reader needs in order to judge it."""

from retro_crib.players import coach
from retro_crib.players.advice import Option, option_for
from retro_crib.players.classic import judge
from retro_crib.players.classic.board import FINISH_LEADER_NEEDS, Board
from retro_crib.players.classic.evaluation import THEY_PEG, THEY_PEG_OUT, WE_PEG, WE_PEG_OUT
from retro_crib.players.classic.hands import COPIES
from retro_crib.players.classic.reasons.replies import Replies
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.grid.reasons.effects import crib_gain, line_effects
from retro_crib.players.wording import MARGIN, STRIP, Room, as_sentence
from retro_crib.rules.cards import RANKS, spell
from retro_crib.rules.counting import pips
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ROW_CELLS, ClassicView, GridView, View

_TASK = """Each case gives a position as the mover ("you") saw it, the move that the reason is about, the moves that it
may be compared with, and the figures behind them. The reason is given in full, and as it is cut for a small screen if
that differs. A loss is in points; "converted" means that it stands for a chance of winning. All means are estimates.
"""
INTRODUCTIONS = {
    "classic": f"""Six-card cribbage to 121. A loser short of 91 is lurched, and short of 61 doubly so.
{_TASK}A toss's hand and crib are rounded to one decimal before they are subtracted, as the screens show them.
Pegging takes up the rounding, so that the parts add up to the loss. So a part may be 0.1 out, and pegging 0.2.
"Games" is games won less games lost, from -1 to 1 when no lurch is at stake.
A ten-card is a 10, jack, queen or king.""",
    "grid": f"""+CRIB+: two players take turns to put a card in a 5 x 5 grid. One scores each row as a cribbage
hand, and the other each column. Any four or five of a suit are a flush, and the jack of the centre card's suit scores 1
(his knobs) in row 3 or column 3. A die doubles the row and the column of its number, or with a 6 the crib. With a crib,
a player may toss a card to it twice, and turns up another. With look-ahead, a player sees all their own cards.
{_TASK}"place 5H 3 1" is row 3, column 1. A line's mean is its final score if it is filled at random.""",
}
_OVER_HAND = Room(29, 3)
_CLEAR_LOSSES = {"classic": (0.2, 0.05), "grid": (0.0201,)}


def rival(view: View, move: Move) -> Option:
    """Return the move that a reason compares this one with."""
    options = coach.rank(view)
    is_best = move == options[0].move or (view.game == "grid" and option_for(move, options).loss <= 0.02)
    if not is_best:
        return options[0]
    clearly_worse = (option for least in _CLEAR_LOSSES[view.game] for option in options if option.loss >= least)
    return next(clearly_worse, options[-1])


def sheet(view: View, move: Move) -> str:
    lines = _grid_position(view) if isinstance(view, GridView) else _classic_position(view)
    for title, option in (("THE MOVE", option_for(move, coach.rank(view))), ("COMPARED WITH", rival(view, move))):
        loss = f"loss {option.loss:.2f}{' converted' if option.converted else ''}"
        lines.append(f"{title}: {option.move}; {loss}; wins {option.win:.1%}")
        figures = _grid_figures(view, option) if isinstance(view, GridView) else _classic_figures(view, option)
        lines += [f"    {line}" for line in figures]
    whole = coach.reason(view, move)
    if move == coach.rank(view)[0].move:
        room = STRIP
    else:
        room = _OVER_HAND if view.game == "classic" and move.verb == "toss" else MARGIN
    short = coach.reason(view, move, room=room)
    lines.append(f"REASON: {as_sentence(whole)}")
    if short != whole:
        lines.append(f"SHORT: {as_sentence(short)}")
    return "\n".join(lines)


def _classic_position(view: ClassicView) -> list[str]:
    role = "dealer" if view.dealer else "pone"
    lines = [f"You are {role}, with {view.scores[0]} to their {view.scores[1]}. You hold {spell(view.hand)}."]
    if view.cut:
        counts = [", ".join(f"{'you' if mine else 'they'} {card}" for mine, card in pile) for pile in view.piles]
        played = " | new count: ".join(count or "nothing yet" for count in counts)
        lines.append(f"You tossed {spell(view.tossed)}; starter {view.cut}. Played: {played}. Count {pips(view.pile)}.")
    return lines


def _classic_figures(view: ClassicView, option: Option) -> list[str]:
    index = view.moves().index(option.move)
    evaluation = judge.evaluate(view)
    figures = evaluation.figures[index].clip(0)
    lines = [
        f"you lurch them {option.lurching:.1%}, are lurched {option.lurched:.1%}; "
        f"you peg out {figures[WE_PEG_OUT]:.1%}, they peg out {figures[THEY_PEG_OUT]:.1%}"
    ]
    outcomes = evaluation.pegging
    is_close = any(0 < need <= FINISH_LEADER_NEEDS for race in Board.of(view).races for need in race.needs)
    if outcomes is None:
        hand, crib, play = Tosses.of(view).means()[index]
        lines.append(f"mean hand {hand:.2f}, crib {crib:.2f}, your pegging less theirs {play:+.2f}")
        hand_odds = Tosses.of(view).hand_odds[index].mean(0)
        return [*lines, _at_least("the hand makes", hand_odds)] if is_close else lines
    replies = Replies.to(view, option.move)
    lines.append(
        f"from here you peg {figures[WE_PEG]:.2f}, they peg {figures[THEY_PEG]:.2f}; "
        f"they hold a scoring reply {replies.risks.sum():.1%}, cannot play {replies.go_chance:.1%}"
    )
    if is_close:
        odds = outcomes.odds[index]
        lines += [_at_least("you peg", odds.sum(1)), _at_least("they peg", odds.sum(0))]
    holds = COPIES[outcomes.their_cards].T > 0
    chances = holds @ outcomes.their_chances
    games = holds @ (outcomes.their_chances * outcomes.by_hand[index])
    by_rank = [f"{name} {games[rank] / chances[rank]:+.2f}" for rank, name in enumerate(RANKS) if chances[rank] > 0]
    return [*lines, f"games if they hold a: {', '.join(by_rank) or 'they have no cards'}"]


def _at_least(what: str, odds: Array) -> str:
    chances = [(points, odds[points:].sum()) for points in range(1, FINISH_LEADER_NEEDS + 1)]
    listed = ", ".join(f"{points}: {chance:.0%}" for points, chance in chances if chance >= 0.005)
    return f"{what} at least {listed or '1: 0%'}"


def _grid_position(view: GridView) -> list[str]:
    facts = [
        f"You have the {'rows' if view.rows else 'columns'}, and {'deal' if view.dealer else 'do not deal'}.",
        f"Score {view.scores[0]}-{view.scores[1]} to {view.target}." if view.target else "A single deal.",
        f"There is a crib; you have tossed {spell(view.tossed) or 'nothing'}." if view.crib else "",
        f"The die is {view.die or 'still to be rolled'}." if view.cube != "off" else "",
        f"You hold {spell(sorted(view.hand))}.",
    ]
    rows = ["  " + " ".join(f"{view.grid[cell] or '--'!s:>3}" for cell in row) for row in ROW_CELLS]
    return [" ".join(filter(None, facts)), *rows]


def _grid_figures(view: GridView, option: Option) -> list[str]:
    if option.move.verb == "toss":
        return [f"the crib's mean changes by {crib_gain(view, option.move):+.2f} before any doubling"]
    effects = zip(("your", "their"), line_effects(view, option.move), strict=True)
    return [f"{whose} {line.name}: {line.points:+} points now, mean {line.mean:+.2f}" for whose, line in effects]
