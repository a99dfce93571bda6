"""The engine protocol: a view as one line of JSON, and a move in reply. docs/engine.md describes it."""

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
    """The view and the level that a request states, once it is known to have a move."""
    if not isinstance(parsed, dict):
        raise Unreadable("a request must be a JSON object")
    request = Request({key: value for key, value in parsed.items() if value is not None})
    game, level = request.word("game", GAMES), request.number("level", 1, EXPERT, default=EXPERT)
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
        return {"move": str(choose(*read_request(read_line(line))))}
    except CribError as error:
        return {"error": str(error)}


def lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line of a stream. Of one that is too long, only enough is kept to tell."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE + 1)
        yield line
