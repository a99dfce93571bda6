"""The grid game's part of a request to the engine."""

from retro_crib.players.request import HIGHEST_SCORE, Request, check_hand, one_of, typed
from retro_crib.rules.cards import Card, check_distinct, plain
from retro_crib.rules.errors import Illegal, Unreadable
from retro_crib.rules.moves import SIDE
from retro_crib.rules.settings import CHOICES
from retro_crib.rules.views import CENTRE, ROW_CELLS, TOSSES, GridView

_EMPTY = "--"


def write(view: GridView) -> dict[str, object]:
    request: dict[str, object] = {
        "lines": "rows" if view.rows else "columns",
        "grid": [" ".join(str(view.grid[cell] or _EMPTY) for cell in row) for row in ROW_CELLS],
        "crib": view.crib,
        "their_tosses": view.their_tosses,
        "look_ahead": view.look_ahead,
        "cube": view.cube,
    }
    if view.die:
        request["die"] = view.die
    return request


def read(request: Request) -> GridView:
    target = request.value("target", "single")
    if isinstance(target, str):
        one_of(target, "a target that is not a number", ("single",))
    view = GridView(
        rows=request.word("lines", ("rows", "columns")) == "rows",
        dealer=request.flag("dealer"),
        hand=request.cards("hand"),
        grid=_read_grid(request.value("grid")),
        target=None if isinstance(target, str) else request.number("target", 1, HIGHEST_SCORE),
        scores=request.pair("scores", (0, 0), HIGHEST_SCORE),
        crib=request.flag("crib", False),
        tossed=request.tossed(),
        their_tosses=request.number("their_tosses", 0, TOSSES, default=0),
        look_ahead=request.flag("look_ahead", False),
        cube=request.word("cube", CHOICES["cube"], "off"),
        die=request.number("die", 1, 6) if "die" in request else None,
    )
    _check(view)
    return view


def _read_grid(value: object) -> tuple[Card | None, ...]:
    rows = [typed(row, "each row of grid", str) for row in typed(value, "grid", list)]
    cells = [plain(row).replace(",", " ").split() for row in rows]
    if [len(row) for row in cells] != [SIDE] * SIDE:
        raise Unreadable(f"grid must be five rows of five cells, each a card or {_EMPTY}")
    return tuple(None if word == _EMPTY else Card.parse(word) for row in cells for word in row)


def _check(view: GridView) -> None:
    placed = [card for card in view.grid if card]
    check_distinct((*view.hand, *view.tossed, *placed))
    if len(placed) == len(view.grid):
        raise Illegal("the grid is full")
    if (view.tossed or view.their_tosses) and not view.crib:
        raise Illegal("there are tosses, but no crib")
    if view.die and view.cube == "off":
        raise Illegal("there is a die, but the cube is off")
    tosses_before_cut = view.crib and view.look_ahead and not placed and len(view.tossed) < TOSSES
    if view.grid[CENTRE] is None and not tosses_before_cut:
        raise Illegal("the centre is empty only while tosses are owed, with a crib and look-ahead")
    cells_to_fill = len(view.grid) - max(len(placed), 1)  # the cut fills one
    to_place = (cells_to_fill + 1) // 2
    to_toss = TOSSES - len(view.tossed) if view.crib else 0
    check_hand(view.hand, to_place + to_toss if view.look_ahead else 1)
