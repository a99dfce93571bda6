"""Stand-ins for modems. Each has as much of its maker's firmware as a call needs, and begins at its maker's speed."""

import re
from collections.abc import Callable

from tools.verify.vice import FarEnd

Connect = Callable[[str], FarEnd | None]


class Modem:
    """A Hayes modem that follows the C64's speed. It echoes until told not to, and +++ needs a second on each side."""

    baud: int | None = None
    speed_command = ""
    dial_command = r"ATDT ?(\S+:\d+)"
    new_line = b"\r\n"
    connected = "CONNECT"
    unreachable = "NO ANSWER"
    not_understood = "ERROR"

    def __init__(self, connect: Connect, baud: int | None = None) -> None:
        self.baud = baud or self.baud
        self.commands: list[str] = []
        self.call: FarEnd | None = None
        self.echoes = True
        self._connect = connect
        self._online = False
        self._typed = b""
        self._burst = b""  # All that has come since the last second of silence.
        self._heard_at = 0.0
        self._now = 0.0

    def exchange(self, data: bytes, now: float) -> bytes:
        self._now = now
        has_escaped = False
        if now >= self._heard_at + 1:
            has_escaped = self._burst == b"+++"
            self._burst = b""
        if data:
            self._heard_at = now
            self._burst = (self._burst + data)[:4]
        if not (self.call and self._online):
            *lines, self._typed = (self._typed + data).split(b"\r")
            echo = data if self.echoes else b""
            return echo + b"".join(self._hear(line.decode("latin-1")) for line in lines)
        if has_escaped:
            self._online = False
            return self._says("OK")
        answer = self.call.exchange(data, now)
        if getattr(self.call, "fault", ""):
            self.call = None
            return answer + self._says("NO CARRIER")
        return answer

    def _says(self, words: str) -> bytes:
        return self.new_line + words.encode() + self.new_line

    def _hear(self, line: str) -> bytes:
        if not line.startswith("AT"):
            return b""
        self.commands.append(line)
        return self._says(self._obey(line))

    def _obey(self, line: str) -> str:
        dialled = re.fullmatch(self.dial_command, line)
        if dialled and not self.call:
            self.call = self._connect(dialled[1])
            self._online = True
            return self.connected if self.call else self.unreachable
        if self.speed_command and line.startswith(self.speed_command):
            return self._switch(int(line.removeprefix(self.speed_command)))
        if line == "ATH":
            self.call = None
        elif line in ("ATE0", "ATE1"):
            self.echoes = line == "ATE1"
        elif line != "ATV1":
            return self.not_understood
        return "OK"

    def _switch(self, baud: int) -> str:
        self.baud = baud
        return "OK"


class Zimodem(Modem):
    """Some letters straight after ATDT are options, and not a part of the name."""

    baud = 1200
    speed_command = "ATB"
    dial_command = r"(?i)ATD[exprts]* *(\S+:\d+)"
    connected = "CONNECT 1"


class Link232(Zimodem):
    baud = 19200


class WiModem(Modem):
    baud = 300
    speed_command = "AT*B"


class EarlyWiModem(WiModem):
    baud = 2400


class SixFour(Modem):
    """It sleeps until its first RETURN. It is deaf while it then joins its network, and while it changes its speed."""

    baud = 300
    speed_command = "AT$SB="
    translates = False  # Its PETSCII translation strips the top bit of whatever the C64 sends.
    _is_awake = False
    _job: tuple[float, int] | None = None  # When it will be done, and the speed from then on.

    def exchange(self, data: bytes, now: float) -> bytes:
        if not self._is_awake:
            if b"\r" not in data:
                return b""
            self._is_awake = True
            self._job = now + 6, self.baud
            return self._says("WIFI SIXFOUR")
        if self._job is None:
            return super().exchange(bytes(byte % 128 for byte in data) if self.translates else data, now)
        due, baud = self._job
        if now < due:
            return b""
        self._job = None
        self.baud = baud
        return self._says("OK")

    def _obey(self, line: str) -> str:
        answer = super()._obey(line)
        if line.startswith("ATDT"):
            return f"DIALING {line.removeprefix('ATDT').strip()}\r\n{answer}"
        return "NO CARRIER (00:00:00)" if line == "ATH" else answer

    def _switch(self, baud: int) -> str:
        self._job = self._now + 5.4, baud
        return f"SWITCHING SERIAL PORT TO {baud} IN 5 SECONDS"


class Ultimate(Modem):
    new_line = b"\r"
    dial_command = r"ATDT *(.+)"


class EarlyUltimate(Ultimate):
    """It has words of its own, cannot stop echoing, and takes all that follows ATDT for the address."""

    dial_command = r"ATDT(.+)"
    connected = "CONNECTED"
    unreachable = "RESOLVE ERROR"
    not_understood = "?"

    def _obey(self, line: str) -> str:
        return self.not_understood if line.startswith("ATE") else super()._obey(line)
