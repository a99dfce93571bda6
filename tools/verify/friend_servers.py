"""magic-wormhole's own two servers on 127.0.0.1, each behind a proxy that can add delay and keeps all that passes."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from retro_crib.link.online.meeting import Servers

HERE = "127.0.0.1"
_TWIST = "from twisted.application.twist._twist import Twist; Twist.main()"


def free_port() -> int:
    with socket.create_server((HERE, 0)) as probe:
        return int(probe.getsockname()[1])


class Service:
    def __init__(self, folder: Path, plugin: str, *flags: str) -> None:
        self.port = free_port()
        self._command = [sys.executable, "-c", _TWIST, plugin, f"--port=tcp:{self.port}:interface={HERE}", *flags]
        self._folder = folder
        self.start()

    def start(self) -> None:
        self._process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.DEVNULL)

    def wait_until_up(self) -> None:
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection((HERE, self.port)):
                return
            time.sleep(0.05)
        raise RuntimeError(f"{self._command[3]} did not start")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()
        self.wait_until_up()


class Proxy:
    """It holds back each byte for `delay` seconds, on its way to the server and on its way from it."""

    def __init__(self, service: Service, delay: float) -> None:
        self.seen = bytearray()  # All that the server was sent.
        self._service = service
        self._delay = delay
        self._socket = socket.create_server((HERE, 0))
        self.port = self._socket.getsockname()[1]
        Thread(target=self._keep_accepting, daemon=True).start()

    def _keep_accepting(self) -> None:
        with suppress(OSError):
            while True:
                caller, _ = self._socket.accept()
                try:
                    server = socket.create_connection((HERE, self._service.port))
                except OSError:
                    caller.close()
                    continue
                Thread(target=self._carry, args=[caller, server, self.seen], daemon=True).start()
                Thread(target=self._carry, args=[server, caller, bytearray()], daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket, seen: bytearray) -> None:
        held: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        Thread(target=self._deliver, args=[held, sink], daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                seen += data
                held.put((time.monotonic() + self._delay, data))
        held.put((time.monotonic() + self._delay, b""))

    def _deliver(self, held: "SimpleQueue[tuple[float, bytes]]", sink: socket.socket) -> None:
        with sink, suppress(OSError):
            while True:
                due, data = held.get()
                time.sleep(max(due - time.monotonic(), 0))
                if not data:
                    sink.shutdown(socket.SHUT_RDWR)
                    return
                sink.sendall(data)

    def close(self) -> None:
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


class FriendServers:
    """`delay` is the time from one player to the other. Half of it lies on each side of a server."""

    def __init__(self, folder: Path, delay: float = 0.0, mailbox_flags: tuple[str, ...] = ()) -> None:
        self.mailbox = Service(folder, "wormhole-mailbox", *mailbox_flags)
        self.transit = Service(folder, "transitrelay")
        self.to_mailbox = Proxy(self.mailbox, delay / 2)
        self.to_transit = Proxy(self.transit, delay / 2)
        self.servers = Servers(f"ws://{HERE}:{self.to_mailbox.port}/v1", f"tcp:{HERE}:{self.to_transit.port}")
        self.flags = ("--relay", self.servers.relay, "--transit", self.servers.transit)

    def __enter__(self) -> "FriendServers":
        self.mailbox.wait_until_up()
        self.transit.wait_until_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.mailbox.kill()
        self.transit.kill()
        self.to_mailbox.close()
        self.to_transit.close()
