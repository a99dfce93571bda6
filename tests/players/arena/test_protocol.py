import io
import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from retro_crib.players.arena.protocol import LONGEST_LINE, answer, lines, read_request, write_request
from retro_crib.rules.cards import DECK
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from tests.rules.table import random_record

EMPTY_ROW = "-- -- -- -- --"
GRID = {
    "game": "grid",
    "level": 1,
    "lines": "rows",
    "dealer": False,
    "hand": ["5H"],
    "grid": [EMPTY_ROW, EMPTY_ROW, "-- -- KD -- --", EMPTY_ROW, EMPTY_ROW],
}
TOSS = {"game": "classic", "level": 4, "dealer": True, "hand": ["7C", "8D", "8S", "7H", "3D", "QC"]}
PLAY = TOSS | {"hand": ["7C", "8D", "8S", "7H"], "tossed": ["3D", "QC"], "cut": "JD", "piles": [[["them", "8H"]]]}


def ask(request):
    return answer(json.dumps(request).encode())


@pytest.mark.parametrize(
    "settings",
    [
        Settings("classic", 61),
        Settings("grid"),
        Settings("grid", 100, crib=True, cube="pre"),
        Settings("grid", 100, crib=True, cube="post", look_ahead=True),
    ],
)
def test_a_request_carries_the_whole_view_and_no_hidden_card(settings):
    for deal in random_record(replace(settings, seed="protocol")).match.game.deals:
        for moment in deal.history():
            if moment.turn is not None and not moment.forced:
                view = moment.view(moment.turn)
                text = json.dumps(write_request(view, 3))
                assert read_request(json.loads(text)) == (view, 3)
                hidden = {*moment.hands[1 - moment.turn], *moment.tossed[1 - moment.turn]}
                assert not hidden & {card for card in DECK if str(card) in text}


def test_the_documented_requests_get_sound_replies():
    assert ask(TOSS) == {"move": "toss 3D QC"}
    assert ask(PLAY)["move"] in ("play 7C", "play 8D")
    assert Move.parse(ask(GRID)["move"]) in read_request(GRID)[0].moves()


def test_case_signs_nulls_and_unknown_keys_change_nothing():
    typed = {"game": "Classic", "hand": ["7♣", "8d", "8♠", "7h", "3d", "q♣"], "cut": None, "mood": {"calm": 1}}
    assert ask(TOSS | typed) == ask(TOSS)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ([], "must be a JSON object"),
        ({}, "has no game"),
        (TOSS | {"game": "whist"}, "game must be one of"),
        (TOSS | {"level": 5}, "level must be a whole number from 1 to 4"),
        (TOSS | {"level": True}, "level must be a whole number"),
        (TOSS | {"dealer": "yes"}, "dealer must be true or false"),
        (TOSS | {"hand": ["7C"] * 6}, "7C appears twice"),
        (TOSS | {"hand": ["7C", "1Z"]}, "is not a card"),
        (TOSS | {"hand": ["7C"]}, "must hold 6 cards"),
        (TOSS | {"target": 30}, "from 31 to 361"),
        (TOSS | {"scores": [121, 0]}, "the game is over"),
        (TOSS | {"scores": [1]}, "a list of two"),
        (PLAY | {"cut": None}, "there is no cut"),
        (PLAY | {"cut": "8H"}, "8H appears twice"),
        (PLAY | {"piles": [[["you", "8H"]]]}, "one of me, them"),
        (PLAY | {"piles": [[], []]}, "only the last count"),
        (PLAY | {"piles": [[["them", card] for card in ("KH", "KS", "KC", "KD")]]}, "passes 31"),
        (GRID | {"grid": [EMPTY_ROW] * 4}, "five rows of five"),
        (GRID | {"grid": [EMPTY_ROW] * 5}, "the centre is empty"),
        (GRID | {"hand": ["KD"]}, "KD appears twice"),
        (GRID | {"tossed": ["2C"]}, "no crib"),
        (GRID | {"die": 3}, "the cube is off"),
        (GRID | {"look_ahead": True}, "must hold 12 cards"),
    ],
)
def test_a_bad_request_is_told_why(request_, cause):
    assert cause in ask(request_)["error"]


@pytest.mark.parametrize("line", [b"\n", b"{", b"\xff\xfe", b"[" * 100_000, b"9" * 5000], ids=range(5))
def test_a_line_that_is_no_request_gets_an_error(line):
    assert list(answer(line)) == ["error"]


def test_a_value_of_the_wrong_kind_never_raises():
    for request in (GRID, TOSS | {"level": 1}, PLAY | {"level": 2}):
        for key in write_request(*read_request(request)):
            for value in (None, True, -1, 1.5, "x", [], [[]], [None, 1], [[[1, 2]]], {}):
                assert list(ask(request | {key: value})) in (["move"], ["error"])


def test_a_history_that_no_game_could_have_still_gets_a_legal_move_or_an_error():
    random, moves = Random(3), 0
    for _ in range(150):
        cards = list(map(str, random.sample(DECK[: random.choice([16, 32, 52])], 11)))
        mine, theirs, piles = random.randrange(5), random.randrange(5), [[]]
        plays = [["me", card] for card in cards[:mine]] + [["them", card] for card in cards[4 : 4 + theirs]]
        for play in random.sample(plays, len(plays)):
            piles[-1].append(play)
            piles += [[]] * (random.random() < 0.2)
        position = {"hand": cards[mine:4], "tossed": cards[8 : random.randint(8, 10)], "cut": cards[10], "piles": piles}
        request = (
            PLAY
            | position
            | {
                "dealer": random.random() < 0.5,
                "scores": random.choices([0, 88, 110, 120], k=2),
                "lurch": random.choices([0, 61, 91, 361], k=2),
            }
        )
        if "move" in (reply := ask(request)):
            moves += 1
            assert Move.parse(reply["move"]) in read_request(request)[0].moves()
    assert moves > 100


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_grid_that_no_game_could_have_still_gets_a_legal_move(level):
    """Such as one with tosses still owed after the cut, or with the last cell for the wrong seat."""
    random = Random(level)
    for empty, ahead, tossed in product((1, 2, 3, 4, 5, 8), (False, True), range(3)):
        cards = list(map(str, random.sample(DECK, 40)))
        gaps = random.sample([cell for cell in range(25) if cell != 12], empty)
        cells = ["--" if cell in gaps else cards[cell] for cell in range(25)]
        request = GRID | {
            "level": level,
            "grid": [" ".join(cells[start : start + 5]) for start in range(0, 25, 5)],
            "hand": cards[25:][: (empty + 1) // 2 + 2 - tossed if ahead else 1],
            "tossed": cards[38:][:tossed],
            "their_tosses": random.randrange(3),
            "crib": True,
            "look_ahead": ahead,
            "cube": random.choice(["off", "pre", "post"]),
            "target": random.choice(["single", 1, 100, 9999]),
            "scores": random.choices([0, 99, 9999], k=2),
        }
        assert Move.parse(ask(request)["move"]) in read_request(request)[0].moves()


def test_an_overlong_line_is_one_error_and_the_next_line_is_read():
    stream = io.BytesIO(b"x" * (3 * LONGEST_LINE) + b"\n" + json.dumps(TOSS).encode())
    long, short = map(answer, lines(stream))
    assert "longer than" in long["error"]
    assert short == ask(TOSS)
