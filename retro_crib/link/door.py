"""Who gets in: one guest at a time, and only with the code."""

from hmac import compare_digest
from math import inf
from secrets import randbelow

from retro_crib.controls.actions import Action
from retro_crib.link.caller import Caller
from retro_crib.link.lines import Listener

DIGITS = 6
PAUSE = 1.0  # seconds after a wrong code, before any other is looked at
CROWD = 16  # lines


def fresh_code() -> str:
    return f"{randbelow(10**DIGITS):0{DIGITS}}"


def is_code(text: str) -> bool:
    return len(text) == DIGITS and text.isascii() and text.isdecimal()


class Door:
    def __init__(self, listener: Listener, code: str) -> None:
        self.listener, self.code = listener, code
        self.guest: Caller | None = None
        self.strangers: list[Caller] = []
        self.wrong = 0  # codes so far
        self._queue: list[Caller] = []  # of those who have given a code, so that no one can push in
        self._open_at = -inf

    @property
    def present(self) -> Caller | None:
        """The guest, unless it has dropped out."""
        return self.guest if self.guest and self.guest.present else None

    @property
    def callers(self) -> list[Caller]:
        return [self.guest, *self.strangers] if self.guest else self.strangers

    @property
    def deadline(self) -> float:
        judging = self._open_at if self._queue and not self.present else inf
        return min([judging, *(caller.deadline for caller in self.callers)])

    def hear(self, now: float) -> dict[Caller, list[tuple[str, Action]]]:
        """What each caller has done."""
        while line := self.listener.take():
            if len(self.strangers) == CROWD:  # the oldest goes, and first of those who have made no sense
                min(self.strangers, key=lambda caller: caller.present).close()
                self._forget_closed()
            self.strangers.append(Caller(line))
        done = {caller: caller.hear(now) for caller in self.callers}
        self._forget_closed()
        return done

    def _forget_closed(self) -> None:
        self.strangers = [caller for caller in self.strangers if not caller.closed]
        self.guest = None if self.guest and self.guest.closed else self.guest

    def judge(self, now: float) -> Caller | None:
        """Look at the next code, if the seat is free. Gives a caller whose code was wrong."""
        self._queue = [each for each in dict.fromkeys([*self._queue, *self.strangers]) if each.code and not each.closed]
        if self.present or not self._queue or now < self._open_at:
            return None
        caller = self._queue.pop(0)
        code, caller.code = caller.code, ""
        if not compare_digest(code.encode(), self.code.encode()):
            self.wrong, self._open_at = self.wrong + 1, now + PAUSE
            return caller
        if self.guest:
            self.guest.close()
        self.strangers.remove(caller)
        self.guest = caller
        caller.turn_over()
        return None

    def close(self, goodbye: bool) -> None:
        for caller in self.callers:
            caller.close(goodbye)
        self.listener.close()
