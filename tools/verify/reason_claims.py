"""Reading a reason's words back, and testing what they claim against the rules and the judged outcomes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.classic import judge
from retro_crib.players.classic.analysis import by_points
from retro_crib.players.classic.hands import COPIES
from retro_crib.players.wording import MARGIN, ONE_LINE, STRIP, choose_wording
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import count_line, count_play, playable, total
from retro_crib.rules.grid_lines import gains, score_line, with_card
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import COLUMN_CELLS, ROW_CELLS, ClassicView, GridView, View
from tools.verify.reason_sheets import rival

_RANK_WORDS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
_RANK = r"(?:ten-card|ace|jack|queen|king|10|[2-9])\b"
_CARDS = rf"(any card from {_RANK} to {_RANK}|any card|an? {_RANK}(?:, {_RANK})*(?: or {_RANK})?)"
_LINE = r"(?:doubled )?((?:row|column) \d)"
_PARTS = r"(^|still, )it loses \d|^(hand|crib|pegging) [+-]"
_THREAT = rf"make (fifteen|31|a run|\w+ of a kind) with {_CARDS}|them pair the|or pair the|make a pair"
_LINE_SCORES = rf"(scores|gives them|misses|would score) (\d+)(?: points?)? in {_LINE}"
_YOU_AS_OBJECT = re.compile(r"\b(gives|lets?|leaves|helps|for|to|from|than) they\b")
_ROUNDING = 0.051


class Case(NamedTuple):
    view: View
    move: Move  # the one that the reason is about
    better: Move
    worse: Move


def ranks_in(words: str) -> list[int]:
    """Read ranks, from 1, out of words such as "a 5, 8 or ten-card"."""
    if words == "any card":
        return list(range(1, 14))
    ranks = []
    for word in re.findall(_RANK, words):
        ranks += [10, 11, 12, 13] if word == "ten-card" else [_RANK_WORDS.index(word) + 1]
    return list(range(ranks[0], ranks[1] + 1)) if words.startswith("any") else ranks


def _toss_parts_add_up(case: Case, found: re.Match[str]) -> bool:
    """The parts must be true. They must add up to the loss, unless the whole reason says what the score makes of it."""
    assert isinstance(case.view, ClassicView)
    lost = dict.fromkeys(("hand", "crib", "pegging"), 0.0)
    losing, _, gaining = found.string.partition(", but ")
    for words, sign in ((losing, 1), (gaining, -1)):
        lost |= {part: sign * float(figure) for figure, part in re.findall(r"([\d.]+) in (?:the )?(\w+)", words)}
        lost |= {part: -float(figure) for part, figure in re.findall(r"(\w+) ([+-][\d.]+)", words)}
        if in_their_crib := re.search(r"their crib ([\d.]+) (?:more|less)", words):
            lost["crib"] = sign * float(in_their_crib[1])
    at_this_score = re.search(r"that is like losing ([\d.]+)", coach.reason(case.view, case.move))
    in_all = float(at_this_score[1]) if at_this_score else sum(lost.values())
    tosses = {toss.cards: toss for toss in by_points(case.view)}
    best = tosses[case.better.cards]
    made = tosses[case.worse.cards]
    crib = (best.crib - made.crib) * (1 if case.view.dealer else -1)
    return (
        abs(in_all - option_for(case.worse, coach.rank(case.view)).loss) < _ROUNDING
        and abs(lost["hand"] - (best.hand - made.hand)) < _ROUNDING
        and abs(lost["crib"] - crib) < _ROUNDING + 0.1
        and abs(lost["pegging"] - (best.play - made.play)) < _ROUNDING + 0.1
    )


def _games_gained(case: Case, *ranks: int) -> float:
    """Return what the better card gains when they hold any of these ranks."""
    assert isinstance(case.view, ClassicView)
    outcomes = judge.evaluate(case.view).pegging
    assert outcomes
    moves = case.view.moves()
    gained = outcomes.by_hand[moves.index(case.better)] - outcomes.by_hand[moves.index(case.worse)]
    chances = outcomes.their_chances * COPIES[outcomes.their_cards][:, [rank - 1 for rank in ranks]].any(1)
    return float(gained @ chances / chances.sum()) if chances.any() else 0


def _pile_after(case: Case, move: Move, rank: int) -> Cards:
    """Return the pile with our card and their reply, or no cards if the reply does not fit."""
    assert isinstance(case.view, ClassicView)
    pile = case.view.pile + move.cards
    reply = playable(without([card for card in DECK if card.rank == rank], pile + case.view.hand), pile)[:1]
    return pile + reply if reply else ()


def _pegs(pile: Cards) -> int:
    return total(count_play(pile)) if pile else 0


def _replies_score_more(case: Case, found: re.Match[str]) -> bool:
    """Every rank must make what is said, and together they must do more harm than after the better card."""
    ranks = ranks_in(found[2]) if found[2] else [case.worse.cards[0].rank]
    piles = [_pile_after(case, case.worse, rank) for rank in ranks]
    kind = {"31": "thirty-one", "a run": "run", "fifteen": "fifteen"}.get(found[1], "pair")
    return (
        all(pile and kind in [item.kind for item in count_play(pile)] for pile in piles)
        and any(_pegs(pile) > _pegs(_pile_after(case, case.better, pile[-1].rank)) for pile in piles)
        and _games_gained(case, *ranks) > 0
    )


def _reply_pegs_out(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    need = case.view.target - case.view.scores[1]
    return all(
        _pegs(_pile_after(case, case.worse, rank)) >= need > _pegs(_pile_after(case, case.better, rank))
        and _games_gained(case, rank) > 0
        for rank in ranks_in(found[1])
    )


def _trap_springs(case: Case, found: re.Match[str]) -> bool:
    points = int(re.findall(r"you (?:could )?peg (\d+)", found.string)[0])
    hand = without(case.view.hand, case.better.cards)

    def springs(rank: int) -> bool:
        pile = _pile_after(case, case.better, rank)
        answers = [_pegs((*pile, card)) for card in playable(hand, pile)]
        return max(answers, default=0) == points > _pegs(pile)

    return all(map(springs, ranks_in(found[1]))) and _games_gained(case, *ranks_in(found[1])) > 0


def _last_card_decides(case: Case, found: re.Match[str]) -> bool:
    least = 1.9 if re.search(r"you (win|lose) with|only .* wins", found.string) else 0.005
    return all(_games_gained(case, rank) > least for rank in ranks_in(found[1]))


def _card_pegs(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    other = case.worse if case.move == case.better else case.better
    move = case.move if found[1] == "it pegs" else other
    return _pegs(case.view.pile + move.cards) == int(found[2])


def _line_of(move: Move, name: str) -> int | None:
    """Return the seat whose line is named, if the move is in that line."""
    row, column = divmod(move.cell, SIDE)
    return {f"row {row + 1}": 0, f"column {column + 1}": 1}.get(name) if move.verb == "place" else None


def _line_scores(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    move = case.better if found[1] in ("misses", "would score") or case.move.verb == "toss" else case.move
    seat = _line_of(move, found[3])
    if seat is None or (seat == (0 if case.view.rows else 1)) == (found[1] == "gives them"):
        return False
    return gains(case.view.grid, case.view.die, move.cards[0], move.cell)[seat] == int(found[2])


def _held_in(view: GridView, name: str) -> Cards:
    cells = (ROW_CELLS if name.startswith("row") else COLUMN_CELLS)[int(name[-1]) - 1]
    return tuple(filter(None, (view.grid[cell] for cell in cells)))


def _to_come(view: GridView, words: str) -> list[Card]:
    unseen = without(DECK, (*filter(None, view.grid), *view.hand, *view.tossed))
    return [card for card in unseen if card.rank in ranks_in(words)]


def _adds(card: Card, held: Cards) -> int:
    return total(count_line((*held, card))) - total(count_line(held))


def _line_is_set_up(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    move = case.better if found[1] == "set" or case.move.verb == "toss" else case.move
    held = _held_in(case.view, found[2])
    to_come = _to_come(case.view, found[3])
    is_helped = all(_adds(card, held + move.cards) > _adds(card, held) for card in to_come)
    return _line_of(move, found[2]) is not None and bool(to_come) and is_helped


def _card_would_score(case: Case, found: re.Match[str]) -> bool:
    """The line must also be one that only one of the two moves fills."""
    assert isinstance(case.view, GridView)
    differs = (_line_of(case.better, found[1]) is None) != (_line_of(case.worse, found[1]) is None)
    to_come = _to_come(case.view, found[2])
    return differs and bool(to_come) and all(_adds(card, _held_in(case.view, found[1])) > 0 for card in to_come)


def _last_cell_decides(case: Case, found: re.Match[str]) -> bool:
    view = case.view
    assert isinstance(view, GridView)

    def lead(move: Move, last: Card) -> int:
        grid = with_card(view.grid, move.cards[0], move.cell)
        grid = with_card(grid, last, grid.index(None))
        rows, columns = (sum(score_line(grid, view.die, seat, line).points for line in range(SIDE)) for seat in (0, 1))
        knees = 2 * (grid[12].rank == 11) * (1 if view.dealer else -1)
        return (rows - columns if view.rows else columns - rows) + knees + view.scores[0] - view.scores[1]

    return all(lead(case.better, card) > 0 >= lead(case.worse, card) for card in _to_come(view, found[1]))


_Check = Callable[[Case, re.Match[str]], bool]
_CLAIMS: dict[str, dict[str, tuple[str, _Check]]] = {
    "classic": {
        "a toss's parts add up to its loss": (
            r"(^|; )it (loses \d|gives their crib [\d.]+ more)|^(hand|crib|pegging|play|board) [+-]",
            _toss_parts_add_up,
        ),
        "a named reply scores more, and changes the result": (_THREAT, _replies_score_more),
        "a named reply pegs out, and changes the result": (rf"them peg out with {_CARDS}", _reply_pegs_out),
        "a trap springs, and changes the result": (rf"if they play {_CARDS}", _trap_springs),
        "a last card changes the result": (rf"if (?:their last card is|they hold) {_CARDS}", _last_card_decides),
        "a card pegs so many": (r"(it pegs|would peg) (?:only )?(\d+)(?![.\d])", _card_pegs),
    },
    "grid": {
        "a line scores so many": (
            _LINE_SCORES,
            _line_scores,
        ),
        "a line is set up for a card": (rf"(sets|set) up \w+ {_LINE} for {_CARDS}", _line_is_set_up),
        "a card would score in a line": (rf"room in (?:your )?{_LINE} for {_CARDS}", _card_would_score),
        "a last card changes the result": (rf"if their last card is {_CARDS}", _last_cell_decides),
    },
}


def faults(view: View, move: Move, checked: Counter[str]) -> Iterator[str]:
    """Yield what is wrong with any wording of a move's reason, and count the reasons that make each kind of claim."""
    this = option_for(move, coach.rank(view))
    other = rival(view, move)
    is_better = coach.rank(view).index(this) < coach.rank(view).index(other)
    case = Case(view, move, *((move, other.move) if is_better else (other.move, move)))
    wordings = coach.wordings(view, move)
    checked["reasons"] += 1
    rooms = [STRIP, MARGIN, *([ONE_LINE] if view.game == "classic" and move.verb == "toss" else [])]
    for mover in (True, False):
        for room in rooms:
            if not room.holds(choose_wording(wordings, mover=mover, room=room)):
                yield f"no wording fits {room}"
    for wording in wordings:
        if _YOU_AS_OBJECT.search(choose_wording((wording,), mover=False)):
            yield f"it cannot be turned for the other seat: {wording}"
    for kind, (pattern, holds) in _CLAIMS[view.game].items():
        claims = [found for wording in wordings for found in re.finditer(pattern, wording)]
        checked[kind] += bool(claims)
        for found in claims:
            if not holds(case, found):
                yield f"it is not so that {kind}: {found.string}"
