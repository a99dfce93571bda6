import io
import json
import os
import subprocess
import sys

from retro_crib.app.cli import main
from retro_crib.players.arena import protocol
from retro_crib.players.arena.protocol import answer, write_request
from retro_crib.rules.settings import Settings
from tests.rules.table import random_record

ENGINE = [sys.executable, "-m", "retro_crib", "engine"]


def requests():
    """Every level, on moments of both games."""
    for settings in (Settings("classic", 121, seed="engine"), Settings("grid", 100, crib=True, seed="engine")):
        deal = random_record(settings).match.game.deals[0]
        moments = [moment for moment in deal.history() if moment.turn is not None and not moment.forced]
        for moment in moments[:: len(moments) // 4]:
            for level in (1, 2, 3, 4):
                yield json.dumps(write_request(moment.view(moment.turn), level)).encode() + b"\n"


def test_a_reply_depends_on_nothing_but_the_request():
    """Another process, with another hash seed, is asked in the opposite order."""
    asked = list(requests())
    replies = [answer(request) for request in asked]
    assert all("move" in reply for reply in replies)
    other = subprocess.run(
        ENGINE, input=b"".join(asked[::-1]), capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True
    )
    assert [json.loads(line) for line in other.stdout.splitlines()] == replies[::-1]
    assert not other.stderr


def test_each_reply_comes_before_the_next_request_and_an_error_is_not_the_end():
    with subprocess.Popen(ENGINE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for request, key in ((b"nonsense\r\n", "error"), (b"\xef\xbb\xbf" + next(requests()), "move")):
            engine.stdin.write(request)
            engine.stdin.flush()
            assert list(json.loads(engine.stdout.readline())) == [key]
    assert engine.returncode == 0


def test_a_fault_of_the_engines_own_is_an_error_and_not_the_end(monkeypatch, capsys):
    monkeypatch.setattr(protocol, "choose", lambda view, level: 1 / 0)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(2 * next(requests()))))
    assert main(["engine"]) == 0
    assert capsys.readouterr().out.count("the engine failed on this request") == 2


def test_a_toss_in_hand_with_one_cell_left_is_answered():
    grid = ["5D QS AD 6S 6C", "2H 4H 2S -- AH", "4C 6H 5S 7D 3D", "9D 10D 3C QH 7S", "9S JC 10H JH JD"]
    request = {"game": "grid", "level": 3, "lines": "rows", "dealer": False, "hand": ["QC", "KS"], "grid": grid}
    request |= {"target": 100, "crib": True, "look_ahead": True, "tossed": ["8S"], "their_tosses": 1}
    assert answer(json.dumps(request).encode()) in ({"move": "toss QC"}, {"move": "toss KS"})
