"""One wormhole, from its code to an open stream. Importing this module starts Twisted's reactor on a thread."""

import logging
from collections.abc import Generator
from functools import partial
from threading import Thread
from typing import Any

import wormhole
from twisted.internet import reactor as untyped_reactor
from twisted.internet.defer import Deferred, inlineCallbacks
from twisted.internet.error import DNSLookupError, NoRouteError
from twisted.internet.protocol import Factory, connectionDone
from twisted.logger import globalLogBeginner
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from wormhole import WormholeStatus, errors
from wormhole._status import ConsumedCode

from retro_crib.link.lines import Wake
from retro_crib.link.online.meeting import LONGEST_NOTE, Fault, FriendLine, Meeting, Progress, Servers
from retro_crib.link.packets import VERSION

APPLICATION = "retro-crib/friends"
_STREAM = "screen"
_LONGEST_NOTICE = 140

log = logging.getLogger(__name__)
reactor: Any = untyped_reactor

# Twisted would print the errors of wormholes that have been given up, and its messages may quote a code.
globalLogBeginner.beginLoggingTo([lambda event: None], redirectStandardIO=False)  # type: ignore[list-item]
Thread(target=partial(reactor.run, installSignalHandlers=False), name="reactor", daemon=True).start()


def _fault_of(error: BaseException) -> Fault:
    if isinstance(error, errors.WrongPasswordError):
        return Fault.WRONG_CODE
    if isinstance(error, errors.WelcomeError):
        return Fault.TURNED_AWAY
    if isinstance(error, errors.ServerError):
        # The only refusal that the server has for a code is that two sides have had it already.
        return Fault.TAKEN if "crowded" in str(error) else Fault.TURNED_AWAY
    if isinstance(error, errors.ServerConnectionError) and isinstance(error.reason, DNSLookupError | NoRouteError):
        return Fault.NO_INTERNET
    return Fault.SERVER_DOWN


class _Stream(Int32StringReceiver):
    MAX_LENGTH = LONGEST_NOTE

    def __init__(self, attempt: "Attempt") -> None:
        self.attempt = attempt
        self.line = FriendLine(partial(reactor.callFromThread, self._send), attempt.close, attempt.wake)
        self._to_acknowledge: int | None = None  # The library's number for the last message that has come.

    def _send(self, message: bytes) -> None:
        if not self.attempt.is_open:
            return
        if self._to_acknowledge is not None:
            self._acknowledge(self._to_acknowledge)
            self._to_acknowledge = None
        self.sendString(message)  # type: ignore[no-untyped-call]

    def _acknowledge_later(self, number: int) -> None:
        self._to_acknowledge = number

    def connectionMade(self) -> None:
        # A key or a frame must not wait behind another small packet, here or at the transit server. So Nagle's
        # algorithm is turned off, and the library's acknowledgements go with our next message, within a second.
        # The library has no setting for either.
        subchannel: Any = self.transport
        manager = subchannel._manager
        manager._connection.transport.setTcpNoDelay(True)
        self._acknowledge = manager.send_ack
        manager.send_ack = self._acknowledge_later
        self.attempt.opened(self.line)

    def stringReceived(self, string: bytes) -> None:
        self.line.arrive(string)

    def lengthLimitExceeded(self, length: int) -> None:
        self.line.close()
        self.attempt.wake()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.attempt.is_open = False
        self.line.fault = self.line.fault or "your friend has hung up"
        self.attempt.wake()


class Attempt:
    """Any thread may make one, and close it. All else happens on the reactor's."""

    def __init__(self, meeting: Meeting, code: str, servers: Servers, is_host: bool, wake: Wake) -> None:
        self.wake = wake
        self.is_open = False
        self._meeting = meeting
        self._servers = servers
        self._is_host = is_host
        self._wormhole: Any = None
        reactor.callFromThread(lambda: self._meet(code).addErrback(self._fail))

    def _reach(self, progress: Progress) -> None:
        self._meeting.progress = max(progress, self._meeting.progress)
        self.wake()

    def _note_status(self, status: WormholeStatus) -> None:
        """If a third side arrives along with us, the library never reports the refusal. It only gives up the code."""
        if isinstance(status.code, ConsumedCode):
            self._reach(Progress.SOMEONE_CAME)

    def _fail(self, failure: Failure) -> None:
        assert failure.value is not None
        if isinstance(failure.value, errors.WelcomeError):
            self._meeting.notice = str(failure.value)[:_LONGEST_NOTICE]
        log.info("A meeting has ended: %s", failure.value)
        self._meeting.fault = _fault_of(failure.value)
        self.wake()

    @inlineCallbacks
    def _meet(self, code: str) -> Generator[Deferred[Any], Any, None]:
        meeting = self._meeting
        ours = {"link": VERSION, "host": self._is_host}
        self._wormhole = wormhole.create(
            APPLICATION, self._servers.relay, reactor, versions=ours, dilation=True, on_status_update=self._note_status
        )
        self._wormhole.set_code(code)
        welcome = yield self._wormhole.get_welcome()
        meeting.notice = str(welcome.get("motd") or "")[:_LONGEST_NOTICE]
        self._reach(Progress.WAITING)
        yield self._wormhole.get_unverified_key()
        self._reach(Progress.SOMEONE_CAME)
        theirs = yield self._wormhole.get_versions()
        if theirs.get("link") != VERSION:
            meeting.fault = Fault.OTHER_VERSION
        elif theirs.get("host") == self._is_host:
            meeting.fault = Fault.SAME_ROLE
        if meeting.fault:
            self.wake()
            return
        meeting.bond = self._wormhole.derive_key(f"{APPLICATION}/bond", 32).hex()
        self._reach(Progress.VERIFIED)
        # All traffic goes through the transit server, so nothing listens, and neither side learns the other's address.
        dilated = self._wormhole.dilate(self._servers.transit, no_listen=True)
        factory = Factory.forProtocol(partial(_Stream, self))
        if self._is_host:
            yield dilated.listener_for(_STREAM).listen(factory)
        else:
            yield dilated.connector_for(_STREAM).connect(factory)

    def opened(self, line: FriendLine) -> None:
        if self._meeting.line is None:
            self.is_open = True
            self._meeting.line = line
            self._reach(Progress.OPEN)

    def close(self) -> None:
        reactor.callFromThread(self._close)

    def _close(self) -> None:
        self.is_open = False
        if self._wormhole:
            self._wormhole.close().addErrback(lambda failure: None)
            self._wormhole = None
