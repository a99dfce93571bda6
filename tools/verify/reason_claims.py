"""Reading a reason's words back, and testing what they claim against the rules and the judged outcomes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import mean
from typing import NamedTuple

from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.classic import judge
from retro_crib.players.classic.analysis import by_points
from retro_crib.players.classic.evaluation import THEY_PEG, WE_PEG
from retro_crib.players.classic.hands import COPIES, PIPS
from retro_crib.players.classic.inference import their_hands
from retro_crib.players.grid.reasons.effects import line_effects
from retro_crib.players.grid.reasons.phrases import SUITS
from retro_crib.players.wording import MARGIN, ONE_LINE, STRIP, choose_wording, percent, rank_list
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import LIMIT, count_hand, count_line, count_play, pips, playable, total
from retro_crib.rules.grid_lines import gains, score_line, with_card
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import COLUMN_CELLS, ROW_CELLS, ClassicView, GridView, View
from tools.verify.reason_sheets import rival

_RANK_WORDS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
_RANK = r"(?:ten-card|ace|jack|queen|king|10|[2-9])\b"
_CARDS = rf"(any card from {_RANK} to {_RANK}|any card|an? {_RANK}(?:, {_RANK})*(?: or {_RANK})?)"
_LINE = r"(?:doubled )?((?:row|column) \d)"
_MADE = r"(?:fifteen|31|a run|a pair|\w+ of a kind)"
_THREAT = rf"make ({_MADE}(?: and {_MADE})?) with {_CARDS}|them pair the|or pair the|make a pair"
_LINE_SCORES = rf"(scores|gives them|misses|would score|scoring|giving them|instead of) (\d+)(?: points?)? in {_LINE}"
_YOU_AS_OBJECT = re.compile(r"\b(gives|lets?|leaves|helps|for|to|from|than) they\b")
_ROUNDING = 0.051
_ALMOST_SURE = 0.97
_PART_ROUNDING = {"hand": 0.101, "crib": 0.101, "pegging": 0.301}  # Pegging takes up the rounding of all the rest.
_PART = r"(?P<what>\w+ hand averages|\w+ crib averages|you do) (?P<points>\d+\.\d) (?P<way>more|less|better|worse)"
_HAND_REACHES = (
    r"you need (\d+)[a-z ]*, and your hand alone makes that|your hand makes the (\d+) you need"
    r"|your hand reaches (\d+)|your hand must make (\d+), which it does"
    r"|your hand reaches the (?P<line>[a-z ]*lurch) line"
)
_SIDE_PEGS = (
    r"(you|they) peg (?:something|up to the (?P<line>[a-z ]*lurch) line"
    r"|(?:the missing|the|at least) (?:(?P<points>\d+) )?points?)"
    r"(?: \w+ need)?(?: to (?:go out|escape [a-z ]*?lurch))?"
)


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
    losing, _, gaining = found.string.partition(";")[0].partition(", but ")
    for words, sign in ((losing, 1), (gaining, -1)):
        lost |= {part: sign * float(figure) for figure, part in re.findall(r"([\d.]+) in (?:the )?(\w+)", words)}
        lost |= {part: -float(figure) for part, figure in re.findall(r"(\w+) ([+-][\d.]+)", words)}
        if in_their_crib := re.search(r"their crib ([\d.]+) (?:more|less)", words):
            lost["crib"] = sign * float(in_their_crib[1])
    at_this_score = re.search(r"in all, and it hurts (more|less)", coach.reason(case.view, case.move))
    beyond_parts = option_for(case.worse, coach.rank(case.view)).loss - sum(lost.values())
    way = "" if abs(beyond_parts) < _ROUNDING else "more" if beyond_parts > 0 else "less"
    return way == (at_this_score[1] if at_this_score else "") and all(
        abs(lost[part] - true) < _PART_ROUNDING[part] for part, true in _parts_lost(case).items()
    )


def _parts_lost(case: Case) -> dict[str, float]:
    assert isinstance(case.view, ClassicView)
    tosses = {toss.cards: toss for toss in by_points(case.view)}
    best = tosses[case.better.cards]
    made = tosses[case.worse.cards]
    crib = (best.crib - made.crib) * (1 if case.view.dealer else -1)
    return {"hand": best.hand - made.hand, "crib": crib, "pegging": best.play - made.play}


def _part_differs(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    part = next((part for part in ("hand", "crib") if part in found["what"]), "pegging")
    is_theirs = found["what"].startswith("their")
    is_gain = (found["way"] in ("more", "better")) != is_theirs
    return (
        is_theirs == (part == "crib" and not case.view.dealer)
        and is_gain == (case.move == case.better)
        and abs(float(found["points"]) - _parts_lost(case)[part]) < _PART_ROUNDING[part]
    )


def _this_and_other(case: Case) -> tuple[Move, Move]:
    return case.move, case.worse if case.move == case.better else case.better


def _chances_are(words: str, this: float, other: float) -> bool:
    """The words are what follows an event: two percentages, or which way they differ."""
    if tendency := re.match(r" (more|less) often", words):
        return (this > other) == (tendency[1] == "more")
    return re.findall(r"(?:under |over )?\d+%", words)[:2] == [percent(this), percent(other)]


def _hand_reaches(case: Case, found: re.Match[str]) -> bool:
    """Count each hand with every starter, by the rules."""
    said = next(filter(None, found.groups()))
    points = _need_for(case, said) if found["line"] else int(said)
    starters = without(DECK, case.view.hand)
    hands = [without(case.view.hand, move.cards) for move in _this_and_other(case)]
    chances = [mean(total(count_hand(hand, starter)) >= points for starter in starters) for hand in hands]
    return _chances_are(found.string[found.end() :], *chances)


def _need_for(case: Case, goal: str) -> int:
    view = case.view
    assert isinstance(view, ClassicView)
    lines = {"": view.target, "lurch": max(view.lurch), "double lurch": min(view.lurch)}
    return lines[goal] - view.scores[0]


def _need_is_so(case: Case, found: re.Match[str]) -> bool:
    return int(found[1]) == _need_for(case, found[2] or "")


def _result_is_settled(case: Case, found: re.Match[str]) -> bool:
    options = [option_for(move, coach.rank(case.view)) for move in (case.better, case.worse)]
    chances = [
        {"win": each.win, "lose": 1 - each.win, "lurch them": each.lurching, "be lurched": each.lurched}
        for each in options
    ]
    return all(chance[found[1]] > _ALMOST_SURE for chance in chances)


def _side_pegs(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    outcomes = judge.evaluate(case.view).pegging
    assert outcomes
    points = _need_for(case, found["line"]) if found["line"] else int(found["points"] or 1)
    moves = case.view.moves()
    odds = [outcomes.odds[moves.index(move)].sum(1 if found[1] == "you" else 0) for move in _this_and_other(case)]
    return _chances_are(found.string[found.end() :], *(each[points:].sum() for each in odds))


def _mean_pegging_differs(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    moves = case.view.moves()
    figures = judge.evaluate(case.view).figures
    gained = figures[moves.index(case.better)] - figures[moves.index(case.worse)]
    return bool(abs(float(found[2]) - (gained[WE_PEG] if found[1] == "peg" else -gained[THEY_PEG])) < _ROUNDING)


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
    """Every rank must make just what is said, and together they must do more harm than after the better card."""
    ranks = ranks_in(found[2]) if found[2] else [case.worse.cards[0].rank]
    piles = [_pile_after(case, case.worse, rank) for rank in ranks]
    names = {"31": "thirty-one", "a run": "run", "fifteen": "fifteen"}
    kinds = {names.get(name, "pair") for name in (found[1] or "a pair").split(" and ")}
    return (
        all(pile and kinds == {item.kind for item in count_play(pile)} for pile in piles)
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


def _next_card_pegs_out(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, ClassicView)
    theirs = their_hands(case.view)
    need = case.view.target - case.view.scores[1]

    def chance(move: Move) -> float:
        pegs_out = [_pegs(_pile_after(case, move, rank)) >= need for rank in range(1, 14)]
        return float(theirs.chances @ COPIES[theirs.left][:, pegs_out].any(1))

    return _chances_are(found.string[found.end() :], *map(chance, _this_and_other(case)))


def _trap_springs(case: Case, found: re.Match[str]) -> bool:
    points = int(re.findall(r"you peg (\d+)", found.string)[0])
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
    this, other = _this_and_other(case)
    move = this if found[1] == "it pegs" else other
    pile = case.view.pile + move.cards
    if found[2] != "nothing" and "only" not in found[0]:
        return _pegs(pile) == int(found[2])
    # To say that a card pegs no more, a go that is sure must be counted too.
    room = LIMIT - pips(pile)
    theirs = their_hands(case.view)
    can_they_play = theirs.chances @ COPIES[theirs.left][:, PIPS[:13] <= room].any(1) > 1e-6
    takes_go = room > 0 and not can_they_play and not playable(without(case.view.hand, move.cards), pile)
    return _pegs(pile) + takes_go == (0 if found[2] == "nothing" else int(found[2]))


def _line_of(move: Move, name: str) -> int | None:
    """Return the seat whose line is named, if the move is in that line."""
    row, column = divmod(move.cell, SIDE)
    return {f"row {row + 1}": 0, f"column {column + 1}": 1}.get(name) if move.verb == "place" else None


def _move_told(case: Case, found: re.Match[str], *, is_other: bool) -> Move:
    """Return the placement that a clause tells of. The other one is meant after a toss, or if it should come first."""
    this, other = _this_and_other(case)
    return other if is_other or this.verb == "toss" or "should come first" in found.string else this


def _line_scores(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    move = _move_told(case, found, is_other=found[1] not in ("scores", "gives them"))
    seat = _line_of(move, found[3])
    is_theirs = found[1] in ("gives them", "giving them", "instead of")
    if seat is None or (seat == (0 if case.view.rows else 1)) == is_theirs:
        return False
    return gains(case.view.grid, case.view.die, move.cards[0], move.cell)[seat] == int(found[2])


def _price_is_so(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    move = _move_told(case, found, is_other=False)
    return gains(case.view.grid, case.view.die, move.cards[0], move.cell)[int(case.view.rows)] == int(found[1])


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
    move = _move_told(case, found, is_other=found[1] == "set")
    held = _held_in(case.view, found[2])
    to_come = _to_come(case.view, found[3])
    is_helped = all(_adds(card, held + move.cards) > _adds(card, held) for card in to_come)
    return _line_of(move, found[2]) is not None and bool(to_come) and is_helped


def _line_holds(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    is_ours = found[3].startswith("row") == case.view.rows
    return is_ours == (found[1] == "your") and rank_list(_held_in(case.view, found[3])) == found[2]


def _line_is_left_open(case: Case, found: re.Match[str]) -> bool:
    this, other = _this_and_other(case)
    return _line_of(this, found[1]) is None and _line_of(other, found[1]) is not None


def _line_is_blocked(case: Case, found: re.Match[str]) -> bool:
    """The card must lower the line's mean, and some other cell must have been free."""
    assert isinstance(case.view, GridView)
    move = _move_told(case, found, is_other=False)
    _, theirs = line_effects(case.view, move)
    is_forced = case.view.grid.count(None) + len(_held_in(case.view, found[1])) == SIDE
    return theirs.name.endswith(found[1]) and theirs.mean <= 0 and (not is_forced or "less well" in found.string)


def _flush_is_open(case: Case, found: re.Match[str]) -> bool:
    assert isinstance(case.view, GridView)
    suits = [SUITS[card.suit] for card in _held_in(case.view, found[1])]
    return _line_of(case.worse, found[1]) is not None and suits.count(found[2]) >= 3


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
        "a part of a toss differs by so much": (_PART, _part_differs),
        "a hand makes so many so often": (_HAND_REACHES, _hand_reaches),
        "we need so many": (r"^you need (\d+)(?: to escape (?:the|a) ((?:double )?lurch))?", _need_is_so),
        "the result is settled": (r"almost surely ([a-z ]+) either way", _result_is_settled),
        "their next card pegs out so often": (r"they can peg out with their next card", _next_card_pegs_out),
        "a side pegs so many so often": (_SIDE_PEGS, _side_pegs),
        "a side pegs so much more on average": (r"(peg|give away) (\d+\.\d) (?:more|less)", _mean_pegging_differs),
        "a named reply scores more, and changes the result": (_THREAT, _replies_score_more),
        "a named reply pegs out, and changes the result": (rf"them peg out with {_CARDS}", _reply_pegs_out),
        "a trap springs, and changes the result": (rf"if they play {_CARDS}", _trap_springs),
        "a last card changes the result": (rf"if (?:their last card is|they hold) {_CARDS}", _last_card_decides),
        "a card pegs so many": (r"(it pegs|would peg|\w+ pegs) (?:only )?(\d+|nothing)(?![.\d])", _card_pegs),
    },
    "grid": {
        "a line scores so many": (
            _LINE_SCORES,
            _line_scores,
        ),
        "a move gives them so many": (r"(?:gives them|\(giving them|at a cost of) (\d+)(?=\)|$)", _price_is_so),
        "a line is set up for a card": (rf"(sets|set) up \w+ {_LINE} for {_CARDS}", _line_is_set_up),
        "a line holds these cards": (rf"(your|their) ((?:\w+-)+\w+) in {_LINE}", _line_holds),
        "a line is left open": (rf"(?:leaves|keeps) (?:your|their) [^,]*?{_LINE} open", _line_is_left_open),
        "a line is blocked": (rf"(?:blocks|hinders|in the way of) their [^,]*?{_LINE}", _line_is_blocked),
        "a flush is open": (rf"your {_LINE}, where a (\w+) flush", _flush_is_open),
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
