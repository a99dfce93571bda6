"""Whole games between two real windows, through the library's own servers. Each of the four is killed on the way."""

import re
import subprocess
import sys

import pytest

from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.folders import Folders
from tests.app.window.test_two_windows import OPTIONS, keys_for
from tests.app.window.test_window import Desktop, desktop, until  # noqa: F401 - a fixture
from tools.verify.friend_servers import FriendServers


class Evening:
    def __init__(self, host, guest, servers):
        self.desks = host, guest
        self.servers = servers

    def launch(self, seat, *words):
        desk = self.desks[seat]
        desk.environment["RETRO_CRIB_HOME"] = str(desk.folder / "home")
        command = [sys.executable, "-m", "retro_crib", *words, *self.servers.flags, "--scale", "2"]
        desk.game = subprocess.Popen(
            command, env=desk.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        desk.find()

    def kill_and_continue(self, seat):
        desk = self.desks[seat]
        desk.game.kill()
        assert desk.game.communicate()[1] == ""
        self.launch(seat, "--fast")
        desk.xdotool("key", "c")

    def stored(self, seat):
        matches = Folders.under(self.desks[seat].folder / "home").matches
        (path,) = until(lambda: [*matches.glob("*.crib")], lambda: f"seat {seat + 1} has stored no match")
        return read_record(path)

    def moves(self):
        return [line for line in self.stored(0).lines if re.match("[12] (place|play|toss)", line)]

    def play_until_the_guest_has_moved(self):
        """The keys are pressed again and again, since the line may still be down."""
        before = self.moves()

        def step():
            match = self.stored(0).match
            if match.finished or any(move.startswith("2") for move in self.moves()[len(before) :]):
                return True
            for seat, desk in enumerate(self.desks):
                keys = keys_for(match.deal) if seat == match.deal.turn else ["n"]
                desk.xdotool("key", *keys, "g", "sleep", 0.2)
            return False

        until(step, lambda: self.stored(0).text())
        assert self.moves()[: len(before)] == before

    def place_with_one_press_of_each_key(self):
        """A lost or doubled digit would put the card in another cell, or in none."""
        deal = self.stored(0).match.deal
        made = len(self.moves())
        cell = len(deal.grid) - 1 - deal.grid[::-1].index(None)
        self.desks[deal.turn].xdotool("key", *(part + 1 for part in divmod(cell, 5)))
        until(lambda: len(self.moves()) > made, lambda: self.stored(0).text())
        assert len(self.moves()) == made + 1
        assert self.stored(0).match.deal.grid[cell] is not None


@pytest.mark.parametrize(("game", "delay"), [("grid", 0.15), ("classic", 0)])
def test_a_game_in_which_each_side_and_each_server_is_killed(desktop, tmp_path, game, delay):  # noqa: F811
    (tmp_path / "guest").mkdir()
    guest = Desktop(tmp_path / "guest")
    try:
        with FriendServers(tmp_path, delay) as servers:
            evening = Evening(desktop, guest, servers)
            offer = "--opponent", "person", "--invite", "--names", "Wilhelmina", "Guest"
            evening.launch(0, "--game", game, "--seed", "1", "--fast", *OPTIONS[game], *offer)
            code = re.search(r"(\d{9})$", desktop.game.stdout.readline())[1]
            evening.launch(1, "join", code, "--name", "Bartholomew")
            evening.play_until_the_guest_has_moved()
            for mishap in (
                lambda: evening.kill_and_continue(1),
                servers.transit.restart,
                lambda: (servers.mailbox.restart(), evening.kill_and_continue(0)),
            ):
                assert not evening.stored(0).match.finished
                mishap()
                evening.play_until_the_guest_has_moved()
            while not evening.stored(0).match.finished:
                if game == "grid":
                    evening.place_with_one_press_of_each_key()
                else:
                    evening.play_until_the_guest_has_moved()
            copy = evening.stored(1).match
            assert copy.game.deals == evening.stored(0).match.game.deals
            assert copy.settings.names == ("Wilhelmina", "Bartholomew")
            for secret in (code[3:], "Wilhelmina", "Bartholomew", "retro-crib 1"):
                assert secret.encode() not in servers.to_transit.seen
    finally:
        guest.close()
