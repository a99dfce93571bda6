"""Finding one friend, again and again: first by nine digits, and ever after by the key that the two then share."""

import logging
from collections.abc import Callable
from hashlib import sha256
from math import inf
from secrets import randbelow

from retro_crib.link.lines import Line
from retro_crib.link.online.meeting import Fault, FriendLine, Meeting, Progress

DIGITS = 9
_NAME_DIGITS = 3  # The server sees these. The rest are the secret.

# Each of these is in seconds.
_RETRY = 5.0  # After a fault of a server.
_SILENCE = 8.0  # Both ends speak every second, so a line that is silent for this long has dropped.
_PATIENCE = {Progress.CALLING_SERVER: 15.0, Progress.SOMEONE_CAME: 4.0, Progress.VERIFIED: 10.0, Progress.OPEN: inf}
_WAIT_FOR_HOST = 10.0  # A host is there before their code is read out, so a guest need not wait long.
_WAIT_FOR_FRIEND = 30.0  # Then the search begins again at the first place, in case that has become free.
_MOST_PLACES = 20

log = logging.getLogger(__name__)


def fresh_code() -> str:
    return str(10 ** (DIGITS - 1) + randbelow(9 * 10 ** (DIGITS - 1)))


def is_code(text: str) -> bool:
    return len(text) == DIGITS and text.isascii() and text.isdecimal()


def _meeting_place(bond: str, number: int) -> str:
    """Return a wormhole code that only the two friends can work out.

    The server keeps the place of a program that was killed while it waited, for many minutes, and lets no third side
    in. So friends have a row of places, and each goes along it to the first that works.
    """
    name = int(sha256(f"{bond} place {number}".encode()).hexdigest(), 16) % 10**30
    return f"{10**30 + name}-{sha256(f'{bond} secret {number}'.encode()).hexdigest()}"


class Rendezvous:
    """Call `poll` after each wake, and at its `deadline`. A host with neither a code nor a bond is given a code."""

    def __init__(self, meet: Callable[[str], Meeting], *, is_host: bool, code: str = "", bond: str = "") -> None:
        self.is_host = is_host
        self.bond = bond
        self.code = "" if bond else code or fresh_code()
        self.fault: Fault | None = None  # Why the last attempt failed.
        self.has_given_up = False
        self.notice = ""
        self.wrong_codes = 0
        self.line: FriendLine | None = None
        self._meet = meet
        self._meeting: Meeting | None = None
        self._place = 0
        self._progress = Progress.CALLING_SERVER
        self._arrivals = 0
        self._untaken: FriendLine | None = None
        self.deadline = 0.0

    @property
    def is_waiting(self) -> bool:
        """Whether the server has answered, so that the code is good to use."""
        return self._meeting is not None and self._meeting.progress >= Progress.WAITING

    @property
    def is_cut_off(self) -> bool:
        """Whether the meeting server could not be used at the last attempt."""
        return self.fault in (Fault.BROKEN, Fault.NO_INTERNET, Fault.SERVER_DOWN, Fault.TURNED_AWAY)

    def take(self) -> Line | None:
        """Return a line that has newly opened, if there is one."""
        line = self._untaken
        self._untaken = None
        return line

    def poll(self, now: float) -> None:
        if self._meeting is None and now >= self.deadline:
            self._begin(now)
        meeting = self._meeting
        if meeting is None:
            return
        self.notice = meeting.notice or self.notice
        if meeting.bond and not self.bond:
            self.bond = meeting.bond
            self.code = ""
        if meeting.line:
            self._watch(meeting.line, now)
        elif meeting.fault:
            self._fail(meeting.fault, now)
        elif meeting.progress != self._progress:
            self._advance(meeting.progress, now)
        elif now >= self.deadline:
            self._time_out(now)

    def _begin(self, now: float) -> None:
        if self.bond:
            code = _meeting_place(self.bond, self._place)
        else:
            code = f"{self.code[:_NAME_DIGITS]}-{self.code[_NAME_DIGITS:]}"
        self._meeting = self._meet(code)
        self._advance(Progress.CALLING_SERVER, now)

    def _advance(self, progress: Progress, now: float) -> None:
        self._progress = progress
        if progress is not Progress.WAITING:
            self.deadline = now + _PATIENCE[progress]
            return
        if self.is_cut_off:
            self.fault = None
        if self.bond:
            self.deadline = now + _WAIT_FOR_FRIEND
        else:
            self.deadline = inf if self.is_host else now + _WAIT_FOR_HOST

    def _watch(self, line: FriendLine, now: float) -> None:
        if line is not self.line:
            log.info("The line to a friend is open.")
            self.line = line
            self._untaken = line
            self.fault = None
            self._arrivals = -1
        if line.arrivals != self._arrivals:
            self._arrivals = line.arrivals
            self.deadline = now + _SILENCE
        if line.fault or now >= self.deadline:
            log.info("The line to a friend has dropped.")
            self._try_again(now, place=0)

    def _time_out(self, now: float) -> None:
        if self._progress is Progress.CALLING_SERVER:
            self._fail(Fault.SERVER_DOWN, now)
        elif self._progress is Progress.SOMEONE_CAME:
            # They were killed there, or they have had their one guess.
            self._fail(Fault.TAKEN, now)
        elif self._progress is Progress.VERIFIED:
            self._fail(Fault.TRANSIT_DOWN, now)
        elif self.bond:
            self._try_again(now, place=0)
        else:
            self._fail(Fault.NO_ONE, now)

    def _fail(self, fault: Fault, now: float) -> None:
        log.info("No meeting: %s", fault.name)
        is_code_spent = self._progress >= Progress.SOMEONE_CAME or fault in (Fault.TAKEN, Fault.WRONG_CODE)
        if self.bond and fault is Fault.TAKEN and self._place < _MOST_PLACES:
            self._try_again(now, self._place + 1)
            return
        self.fault = fault
        if self.bond or (self.is_cut_off and not is_code_spent):
            self._try_again(now + _RETRY, place=0)
        elif self.is_host:
            self.code = fresh_code()
            if fault is Fault.WRONG_CODE:
                self.wrong_codes += 1
                self._try_again(now, place=0)
            else:
                self._try_again(now + 1, place=0)
        else:
            self.has_given_up = True
            self.close()

    def _try_again(self, when: float, place: int) -> None:
        self.close()
        self._place = place
        self.deadline = when

    def close(self) -> None:
        if self.line:
            self.line.close()
        if self._meeting:
            self._meeting.close()
        self._meeting = None
        self.line = self._untaken = None
        self.deadline = inf


class FriendListener:
    """A host's rendezvous, in the shape in which the link's admission takes its lines."""

    where = "a friend anywhere"
    again = ""

    def __init__(self, rendezvous: Rendezvous) -> None:
        self.rendezvous = rendezvous
        self.take = rendezvous.take
        self.close = rendezvous.close


class FriendCall:
    """A guest's call. The search outlasts it, so a guest who hangs up and calls again loses no time."""

    peer = "a friend"
    is_reliable = True

    def __init__(self, rendezvous: Rendezvous) -> None:
        self._rendezvous = rendezvous
        self._line: Line | None = None
        self._hello = b""
        self.fault = ""

    def read(self) -> bytes:
        if self._line is None:
            self._line = self._rendezvous.take()
            if self._line and self._hello:
                self._line.write(self._hello)
        if self._line is None:
            return b""
        self.fault = self._line.fault
        return self._line.read()

    def write(self, data: bytes) -> None:
        """Until the line opens only the latest hello is kept, and that goes out the moment it does."""
        if self._line:
            self._line.write(data)
        else:
            self._hello = data

    def close(self) -> None:
        if self._line:
            self._line.close()
