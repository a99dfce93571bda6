"""What playing a friend costs, through the library's own servers on 127.0.0.1. It needs Linux and a display.

xvfb-run -s "-screen 0 1920x1080x24" python -m tools.bench.friend [times traffic]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from retro_crib.link.network import Network
from retro_crib.link.online.meeting import FriendLine
from retro_crib.scenes.ui.stage import FRAME
from tools.bench.costs import probe
from tools.verify.friend_servers import FriendServers
from tools.verify.two_friends import TwoFriends

THINKING = 2.0  # Each player takes this many seconds over a move.


def times(folder: Path) -> None:
    """Two real windows. With this seed the guest has the first move, so each arrow key changes its picture."""
    offer = "--game", "grid", "--seed", "1", "--fast", "--opponent", "person", "--invite"
    for delay in 0.0, 0.15:
        environment = {**os.environ, "RETRO_CRIB_HOME": tempfile.mkdtemp(dir=folder)}
        with FriendServers(Path(tempfile.mkdtemp(dir=folder)), delay) as servers:
            command = [sys.executable, "-m", "retro_crib", *offer, *servers.flags]
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as host:
                code = host.stdout.readline().split()[-1]
                try:
                    found = probe("game", "seated", "join", code, *servers.flags)
                finally:
                    host.terminate()
        print(
            f"{1000 * delay:3.0f} ms each way: seated in {found['seated']:.0f} ms, key to frame {found['p99']:.0f} ms"
        )


class _CountedNetwork(Network):
    """It knows whether a message is on its way, so that the game's clock can stand still meanwhile."""

    def __init__(self) -> None:
        self._lines: list[FriendLine] = []
        self._sent = 0

    def watch(self, line: FriendLine) -> None:
        send = line._send

        def counted(message: bytes) -> None:
            self._sent += 1
            send(message)

        self._sent += line.arrivals
        self._lines.append(line)
        line._send = counted

    @property
    def busy(self) -> bool:
        while sum(line.arrivals for line in self._lines) < self._sent:
            time.sleep(0.0005)
        return any(line._packets or line._notes for line in self._lines)


def _seated(folder: Path, servers: FriendServers, game: str) -> TwoFriends:
    def wait_for(is_so: Callable[[], object]) -> None:
        while not is_so():
            pair.wait(0)
            time.sleep(0.01)

    pair = TwoFriends(folder)
    network = pair.network = _CountedNetwork()
    pair.host.library.defaults.by_game = {}
    for rig in pair.host, pair.guest:
        rig.platform.network = network
        rig.platform.fast = False
        rig.stage.prefer(**servers.servers._asdict())
    pair.invite(game)
    wait_for(lambda: pair.host.server.rendezvous.is_waiting)
    pair.enter()
    wait_for(lambda: pair.is_seated)
    settled = time.monotonic() + 1
    wait_for(lambda: time.monotonic() > settled)
    network.watch(pair.host.server.rendezvous.line)
    network.watch(pair.guest.stage.top.rendezvous.line)
    return pair


def traffic(folder: Path) -> None:
    """A game of each kind with the usual options, at the real pace and with all its animation."""
    for game in "grid", "classic":
        home = Path(tempfile.mkdtemp(dir=folder))
        with FriendServers(home) as servers:
            pair = _seated(home, servers, game)
            while not pair.host.record.match.finished:
                made = len(pair.host.record.lines)
                for seat in 0, 1:
                    pair.play(seat)
                pair.wait(THINKING if len(pair.host.record.lines) > made else 10 * FRAME, FRAME)
            size = len(servers.to_transit.seen) + len(servers.to_mailbox.seen)
            print(f"{game}: {size / 1000:.0f} kB from both players, in {pair.host.time / 60:.0f} minutes of play")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ("times", "traffic"):
            {"times": times, "traffic": traffic}[name](Path(scratch))
