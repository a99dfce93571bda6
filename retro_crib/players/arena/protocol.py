"""The engine protocol: a view as one line of JSON, and a move in reply. docs/reference/engine.md describes it."""

import json
from collections.abc import Iterator
from typing import IO

from retro_crib.players import choose
from retro_crib.players.catalogue import requests_of
from retro_crib.players.request import Request
from retro_crib.rules.errors import CribError, Unreadable
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import EXPERT
from retro_crib.rules.views import View

LONGEST_LINE = 1 << 20


def write_request(view: View, level: int) -> dict[str, object]:
    own_keys = requests_of(view.game).write(view)
    return {
        "game": view.game,
        "level": level,
        "dealer": view.dealer,
        "hand": [str(card) for card in view.hand],
        "scores": list(view.scores),
        "target": view.target or "single",
        "tossed": [str(card) for card in view.tossed],
        **own_keys,
    }


def read_request(parsed: object) -> tuple[View, int]:
    """Return the view and the level that a request states. A position that has no move is refused."""
    if not isinstance(parsed, dict):
        raise Unreadable("a request must be a JSON object")
    request = Request({key: value for key, value in parsed.items() if value is not None})
    game = request.word("game", GAMES)
    level = request.number("level", 1, EXPERT, default=EXPERT)
    return requests_of(game).read(request), level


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
        return {"move": str(choose(view, level))}
    except CribError as error:
        return {"error": str(error)}


def lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield each line of a stream. A line that is too long is cut just past the limit, so that it is still refused."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE + 1)
        yield line
