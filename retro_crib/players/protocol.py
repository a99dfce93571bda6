"""The engine protocol: a view as one line of JSON, and a move in reply. docs/engine.md describes it."""

import json
from collections.abc import Iterator, Sequence
from typing import IO, Any, TypeVar

from retro_crib.players import choose
from retro_crib.rules.cards import Card, Cards, check_distinct, plain
from retro_crib.rules.counting import LIMIT, pips
from retro_crib.rules.errors import CribError, Illegal, Unreadable, quoted
from retro_crib.rules.moves import SIDE
from retro_crib.rules.settings import LONGEST, SHORTEST, Settings
from retro_crib.rules.views import CENTRE, ROW_CELLS, ClassicView, GridView, View

T = TypeVar("T")
Request = dict[str, Any]

LONGEST_LINE = 1 << 20
EMPTY = "--"
_HIGHEST_SCORE = 9999
_KINDS = {bool: "true or false", list: "a list", str: "a string"}


def write_request(view: View, level: int) -> Request:
    shared = {
        "level": level,
        "dealer": view.dealer,
        "hand": _names(view.hand),
        "scores": list(view.scores),
        "target": view.target or "single",
        "tossed": _names(view.tossed),
    }
    if isinstance(view, ClassicView):
        piles = [[["me" if mine else "them", str(card)] for mine, card in pile] for pile in view.piles]
        play = {"cut": str(view.cut), "piles": piles} if view.cut else {}
        return {"game": "classic", **shared, "lurch": list(view.lurch), **play}
    return {
        "game": "grid",
        **shared,
        "lines": "rows" if view.rows else "columns",
        "grid": [" ".join(str(view.grid[cell] or EMPTY) for cell in row) for row in ROW_CELLS],
        "crib": view.crib,
        "their_tosses": view.their_tosses,
        "look_ahead": view.look_ahead,
        "cube": view.cube,
        **({"die": view.die} if view.die else {}),
    }


def read_request(request: object) -> tuple[View, int]:
    """The view and the level that a request states, once it is known to have a move."""
    if not isinstance(request, dict):
        raise Unreadable("a request must be a JSON object")
    game = _word(request, "game", ("grid", "classic"))
    level = _number(_get(request, "level", 4), "level", 1, 4)
    return (_grid_view if game == "grid" else _classic_view)(request), level


def read_line(line: bytes) -> object:
    if len(line) > LONGEST_LINE:
        raise Unreadable(f"the line is longer than {LONGEST_LINE} bytes")
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Unreadable("the line is not UTF-8") from None
    except RecursionError:
        raise Unreadable("the line is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"the line is not JSON: {error}") from None


def answer(line: bytes) -> dict[str, str]:
    try:
        view, level = read_request(read_line(line))
    except CribError as error:
        return {"error": str(error)}
    return {"move": str(choose(view, level))}


def lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line of a stream. Of one that is too long, only enough is kept to tell."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE + 1)
        yield line


def _names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def _get(request: Request, key: str, default: object = None) -> object:
    value = default if request.get(key) is None else request[key]
    if value is None:
        raise Unreadable(f"the request has no {key}")
    return value


def _typed(value: object, what: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise Unreadable(f"{what} must be {_KINDS[kind]}")
    return value


def _flag(request: Request, key: str, default: bool | None = None) -> bool:
    return _typed(_get(request, key, default), key, bool)


def _word(request: Request, key: str, words: Sequence[str], default: str | None = None) -> str:
    return _one_of(_get(request, key, default), key, words)


def _one_of(value: object, what: str, words: Sequence[str]) -> str:
    word = _typed(value, what, str)
    if word.lower() not in words:
        raise Unreadable(f"{what} must be one of {', '.join(words)}, not {quoted(word)}")
    return word.lower()


def _number(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Unreadable(f"{what} must be a whole number from {low} to {high}")
    return value


def _two(value: object, what: str) -> tuple[object, object]:
    if not isinstance(value, list) or len(value) != 2:
        raise Unreadable(f"{what} must be a list of two")
    return value[0], value[1]


def _pair(request: Request, key: str, default: tuple[int, int], high: int) -> tuple[int, int]:
    first, second = (_number(value, f"each of {key}", 0, high) for value in _two(_get(request, key, [*default]), key))
    return first, second


def _card(value: object, what: str) -> Card:
    return Card.parse(_typed(value, what, str))


def _cards(request: Request, key: str, default: list[str] | None = None) -> Cards:
    return tuple(_card(name, f"each card of {key}") for name in _typed(_get(request, key, default), key, list))


def _tossed(request: Request) -> Cards:
    tossed = _cards(request, "tossed", [])
    if len(tossed) > 2:
        raise Illegal(f"a seat tosses two cards at most, not {len(tossed)}")
    return tossed


def _check_hand(hand: Cards, size: int) -> None:
    if len(hand) != size:
        raise Illegal(f"in this position hand must hold {size} card{'s' * (size != 1)}, not {len(hand)}")


def _grid(request: Request) -> tuple[Card | None, ...]:
    rows = [_typed(row, "each row of grid", str) for row in _typed(_get(request, "grid"), "grid", list)]
    cells = [plain(row).replace(",", " ").split() for row in rows]
    if [len(row) for row in cells] != [SIDE] * SIDE:
        raise Unreadable(f"grid must be five rows of five cells, each a card or {EMPTY}")
    return tuple(None if word == EMPTY else Card.parse(word) for row in cells for word in row)


def _grid_view(request: Request) -> GridView:
    target = _get(request, "target", "single")
    if isinstance(target, str):
        _one_of(target, "a target that is not a number", ("single",))
    view = GridView(
        rows=_word(request, "lines", ("rows", "columns")) == "rows",
        dealer=_flag(request, "dealer"),
        hand=_cards(request, "hand"),
        grid=_grid(request),
        target=None if isinstance(target, str) else _number(target, "target", 1, _HIGHEST_SCORE),
        scores=_pair(request, "scores", (0, 0), _HIGHEST_SCORE),
        crib=_flag(request, "crib", False),
        tossed=_tossed(request),
        their_tosses=_number(_get(request, "their_tosses", 0), "their_tosses", 0, 2),
        look_ahead=_flag(request, "look_ahead", False),
        cube=_word(request, "cube", ("off", "pre", "post"), "off"),
        die=None if request.get("die") is None else _number(request["die"], "die", 1, 6),
    )
    _check_grid(view)
    return view


def _check_grid(view: GridView) -> None:
    placed = [card for card in view.grid if card]
    check_distinct((*view.hand, *view.tossed, *placed))
    if len(placed) == len(view.grid):
        raise Illegal("the grid is full")
    if (view.tossed or view.their_tosses) and not view.crib:
        raise Illegal("there are tosses, but no crib")
    if view.die and view.cube == "off":
        raise Illegal("there is a die, but the cube is off")
    if view.grid[CENTRE] is None and (placed or not (view.crib and view.look_ahead) or len(view.tossed) == 2):
        raise Illegal("the centre is empty only while tosses are owed, with a crib and look-ahead")
    to_place = (len(view.grid) - max(len(placed), 1) + 1) // 2
    _check_hand(view.hand, to_place + (2 - len(view.tossed)) * view.crib if view.look_ahead else 1)


def _pile(pile: object) -> tuple[tuple[bool, Card], ...]:
    plays = (_two(play, "each play in piles") for play in _typed(pile, "each count in piles", list))
    return tuple(
        (_one_of(who, "who played a card", ("me", "them")) == "me", _card(card, "each card in piles"))
        for who, card in plays
    )


def _classic_view(request: Request) -> ClassicView:
    target = _number(_get(request, "target", 121), "target", SHORTEST, LONGEST)
    cut = None if request.get("cut") is None else _card(request["cut"], "cut")
    piles = tuple(_pile(pile) for pile in _typed(_get(request, "piles", []), "piles", list))
    if any(piles) and not cut:
        raise Illegal("cards have been played, but there is no cut")
    view = ClassicView(
        dealer=_flag(request, "dealer"),
        hand=_cards(request, "hand"),
        scores=_pair(request, "scores", (0, 0), _HIGHEST_SCORE),
        target=target,
        lurch=_pair(request, "lurch", Settings("classic", target).marks, LONGEST),
        tossed=_tossed(request),
        cut=cut,
        piles=(piles or ((),)) if cut else (),
    )
    _check_classic(view)
    return view


def _check_classic(view: ClassicView) -> None:
    plays = [play for pile in view.piles for play in pile]
    check_distinct((*view.hand, *view.tossed, *(card for _, card in plays), *([view.cut] if view.cut else [])))
    if max(view.scores) >= view.target:
        raise Illegal("the game is over: a score has reached the target")
    if not view.cut:
        if len(view.tossed) == 2:
            raise Illegal("both cards are tossed, but there is no cut")
        _check_hand(view.hand, 6 - len(view.tossed))
        return
    mine = sum(me for me, _ in plays)
    if max(mine, len(plays) - mine) > 4:
        raise Illegal("a seat has played more than four cards")
    _check_hand(view.hand, 4 - mine)
    if not all(view.piles[:-1]):
        raise Illegal("only the last count in piles may be empty")
    if any(pips(card for _, card in pile) > LIMIT for pile in view.piles):
        raise Illegal(f"a count in piles passes {LIMIT}")
