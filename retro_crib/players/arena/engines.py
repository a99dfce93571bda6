"""Another program as a player, through the engine protocol."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from retro_crib.players.arena.protocol import LONGEST_LINE, read_line, write_request
from retro_crib.rules.errors import CribError, quoted
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

_GRACE = 1.0  # seconds that a program is given to end by itself
_ERROR_TAIL = 1000  # A dead program's last message is looked for in so many bytes at the end of its standard error.
_LONGEST_QUOTE = 100  # So many letters of a program's own message are passed on.


class Forfeit(CribError):
    """A player could not be started, died, hung, or gave no legal move."""


class Engine:
    """A running program. Calling it with a view asks it for a move."""

    def __init__(self, command: str, level: int, timeout: float) -> None:
        if not command.strip():
            raise Forfeit("names no program")
        self._level = level
        self._timeout = timeout
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the program
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                start_new_session=True,  # so that whatever a wrapper script starts can be ended with it
            )
        except (OSError, ValueError) as error:
            self._stderr.close()
            raise Forfeit(f"cannot be started: {getattr(error, 'strerror', error)}") from None
        Thread(target=self._relay, daemon=True).start()

    def __call__(self, view: View) -> Move:
        self._requests.put(json.dumps(write_request(view, self._level)).encode() + b"\n")
        try:
            line = self._replies.get(timeout=self._timeout)
        except Empty:
            raise Forfeit(f"hung: no reply within {self._timeout:g} s") from None
        if not line:
            raise Forfeit(self._cause_of_silence())
        return _read_reply(line)

    def close(self) -> None:
        self._requests.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)
        finally:  # also if a signal cuts the wait short, or the program has left others behind it
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._stderr.close()

    def _relay(self) -> None:
        """Pipes have no portable timeout, so all that can block on one is done in this thread."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError), self._process.stdout as replies, self._process.stdin as requests:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline(LONGEST_LINE + 1))
        self._replies.put(b"")

    def _cause_of_silence(self) -> str:
        try:
            status = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its input or its output"
        size = self._stderr.seek(0, os.SEEK_END)
        self._stderr.seek(max(size - _ERROR_TAIL, 0))
        error_lines = self._stderr.read().decode(errors="replace").strip().splitlines()
        cause = f"died with exit status {status}"
        return f"{cause} ({error_lines[-1][:_LONGEST_QUOTE]})" if error_lines else cause


def _read_reply(line: bytes) -> Move:
    try:
        match read_line(line):
            case {"move": str(move)}:
                return Move.parse(move)
            case {"error": str(error)}:
                cause = f"refused a request: {error[:_LONGEST_QUOTE]}"
            case _:
                cause = f"replied with no move: {quoted(line.decode().strip())}"
    except CribError:
        cause = f"gave a reply that cannot be read: {quoted(line.decode(errors='replace').strip())}"
    raise Forfeit(cause)
