"""Meetings through magic-wormhole, on a thread of their own.

Its packages take a second to import, so that is done on another thread, and only when a player asks for a meeting.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from retro_crib.link.lines import Wake
from retro_crib.link.online.meeting import Fault, Meeting, Servers

if TYPE_CHECKING:
    from retro_crib.link.online.attempt import Attempt

log = logging.getLogger(__name__)

# It has one thread, so a meeting is always begun before it is closed.
_helper = ThreadPoolExecutor(1, "online")


def meet(code: str, servers: Servers, is_host: bool, wake: Wake) -> Meeting:
    """Begin a meeting, and return at once."""
    meeting = Meeting()

    def begin() -> "Attempt":
        from retro_crib.link.online.attempt import Attempt

        return Attempt(meeting, code, servers, is_host, wake)

    def report_failure(attempt: "Future[Attempt]") -> None:
        if error := attempt.exception():
            log.error("The packages for playing a friend could not be loaded: %r", error)
            meeting.fault = Fault.BROKEN
            wake()

    attempt: Future[Attempt] = _helper.submit(begin)
    attempt.add_done_callback(report_failure)
    meeting.close = lambda: _helper.submit(lambda: attempt.result().close())
    return meeting
