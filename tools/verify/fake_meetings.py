"""The meeting server in memory. It behaves as the real one does in tests/link/online/test_meetings.py."""

from dataclasses import dataclass

from retro_crib.link.lines import Wake
from retro_crib.link.online.meeting import Fault, FriendLine, Meeting, Progress, Servers
from retro_crib.link.online.rendezvous import Rendezvous


@dataclass(eq=False)
class _Side:
    meeting: Meeting
    secret: str
    is_host: bool
    is_dead: bool = False


def has_unread(line: FriendLine) -> bool:
    return bool(line._packets or line._notes)


class FakeMeetings:
    def __init__(self) -> None:
        self.fault: Fault | None = None  # With this, every meeting fails.
        self.notice = ""
        self.calls: list[Servers] = []
        self.lines: list[FriendLine] = []
        self._places: dict[str, list[_Side]] = {}
        self._bonds = 0

    @property
    def busy(self) -> bool:
        self.lines = [line for line in self.lines if not line.fault]
        return any(map(has_unread, self.lines))

    def meet(self, code: str, servers: Servers, is_host: bool, wake: Wake) -> Meeting:
        self.calls.append(servers)
        meeting = Meeting()
        meeting.notice = self.notice
        name, _, secret = code.partition("-")
        sides = self._places.setdefault(name, [])
        meeting.fault = self.fault or (Fault.TAKEN if len(sides) > 1 else None)
        if meeting.fault:
            return meeting
        side = _Side(meeting, secret, is_host)
        sides.append(side)
        meeting.progress = Progress.WAITING
        meeting.close = lambda: self._leave(sides, side)
        if len(sides) == 2:
            self._introduce(*sides)
            if not any(each.is_dead for each in sides):
                del self._places[name]
        return meeting

    def _leave(self, sides: list[_Side], side: _Side) -> None:
        # The server remembers both sides of a place for as long as one of them holds it.
        if sides == [side] and not side.is_dead:
            sides.clear()
        if side.meeting.line:
            side.meeting.line.close()

    def _introduce(self, first: _Side, second: _Side) -> None:
        first.meeting.progress = second.meeting.progress = Progress.SOMEONE_CAME
        if first.is_dead:
            return
        if first.secret != second.secret:
            first.meeting.fault = second.meeting.fault = Fault.WRONG_CODE
        elif first.is_host == second.is_host:
            first.meeting.fault = second.meeting.fault = Fault.SAME_ROLE
        else:
            self._bonds += 1
            for side, line in zip((first, second), self._pair_of_lines(), strict=True):
                side.meeting.bond = f"{self._bonds:064x}"
                side.meeting.line = line
                side.meeting.progress = Progress.OPEN

    def _pair_of_lines(self) -> list[FriendLine]:
        def close() -> None:
            for line in lines:
                line.fault = line.fault or "your friend has hung up"

        def send(to: int, message: bytes) -> None:
            if not lines[to].fault:
                lines[to].arrive(message)

        lines = [FriendLine(lambda message, to=to: send(to, message), close, lambda: None) for to in (1, 0)]
        self.lines += lines
        return lines

    def kill(self, rendezvous: Rendezvous) -> None:
        """The program is gone. Its line closes, but a place at which it waited stays taken."""
        for sides in self._places.values():
            for side in sides:
                side.is_dead |= side.meeting is rendezvous._meeting
        rendezvous.close()
