"""Whole games between two real windows, each on a display of its own, and each killed on the way."""

import re
import socket
import subprocess
import sys

import pytest

from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.folders import Folders
from retro_crib.matches.store import OpenMatch
from retro_crib.rules.counting import playable
from tests.app.window.test_window import Desktop, desktop, until  # noqa: F401 - a fixture
from tools.verify.pair import Pair

OPTIONS = {"grid": (), "classic": ("--target", "31", "--pace", "brisk")}


def launch(desk, *words):
    desk.environment["RETRO_CRIB_HOME"] = str(desk.folder / "home")
    command = [sys.executable, "-m", "retro_crib", *words, "--scale", "2"]
    desk.game = subprocess.Popen(command, env=desk.environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    desk.find()


def kill(desk):
    desk.game.kill()
    assert desk.game.communicate()[1] == b""


def keys_for(deal):
    """Keys that do no harm if they come too early, or twice."""
    if hasattr(deal, "grid"):
        return [str(part + 1) for part in divmod(deal.grid.index(None), 5)]
    hand = sorted(deal.view(deal.turn).hand) if deal.turn is not None else []
    if deal.phase == "play" and (cards := playable(hand, deal.pile)):
        return ["n", str(hand.index(cards[0]) + 1)]
    # A digit picks a card or puts it back, so the toss is tried after each: the first may have come before the link.
    return ["n", "1", "t", "2", "t"] if deal.phase == "toss" else ["n"]


@pytest.mark.parametrize("game", OPTIONS)
def test_a_game_in_which_each_side_is_killed(desktop, tmp_path, game):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = "{}:{}".format(*free.getsockname())
    (tmp_path / "guest").mkdir()
    host, guest = desks = desktop, Desktop(tmp_path / "guest")
    matches, join = Folders.under(host.folder / "home").matches, ("join", address, "--code", "123456")

    def record():
        return read_record(until(lambda: next(matches.glob("*.crib"), None), lambda: "no autosave"))

    def moves():
        return [line for line in record().lines if re.match("[12] (place|play|toss)", line)]

    def play(enough):
        def step():
            if not (done := enough()):
                deal = record().match.deal
                for seat, desk in enumerate(desks):
                    desk.xdotool("key", *(keys_for(deal) if seat == deal.turn else ["n"]), "g", "sleep", 0.05)
            return done

        until(step, lambda: record().text())

    try:
        offer = "--opponent", "person", "--listen", address, "--code", "123456"
        launch(host, "--game", game, "--seed", "1", "--fast", *OPTIONS[game], *offer)
        launch(guest, *join)
        play(lambda: len(moves()) >= 3)
        kill(guest)
        launch(guest, *join)
        play(lambda: len(moves()) >= 6)
        kill(host)
        before, twin = moves(), Pair.under(tmp_path / "twins").offer()
        twin.host.sit(OpenMatch(record()))
        guest.twin = twin.join().guest
        launch(host, "--fast")
        host.xdotool("key", "c")
        guest.agree()
        while not record().match.finished:
            play(lambda made=len(moves()): len(moves()) > made or record().match.finished)  # noqa: B008
        assert moves()[: len(before)] == before and len([*matches.glob("*.crib")]) == 1
    finally:
        guest.close()
