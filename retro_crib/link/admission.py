"""Who gets in. There is one guest at a time, and each new session proves itself with the code or with the secret."""

import logging
from collections import Counter
from hmac import compare_digest
from math import inf
from typing import NamedTuple

from retro_crib.controls.actions import Action
from retro_crib.link.connection import Connection
from retro_crib.link.greeting import Farewell, Key, fresh_secret
from retro_crib.link.lines import Listener

PAUSE = 1.0  # After a wrong code, no other is looked at for this many seconds.
CROWD = 16  # At most this many lines wait at the code.
_TIME_TO_GREET = 0.5  # A new line has this many seconds to say hello, before it counts as rubbish.
_REMEMBERED_PEERS = 1000

log = logging.getLogger(__name__)


class Lock(NamedTuple):
    """What lets a guest in."""

    code: str
    secret: str = ""  # It is empty until a guest has been let in.
    former_secret: str = ""
    code_suffices: bool = False  # Whether the code lets anyone in even after a guest has been given the secret.
    trusts_line: bool = False  # Whether the line itself has proved who is at its other end.


def _matches(given: str, wanted: str) -> bool:
    return bool(wanted) and compare_digest(given.encode(), wanted.encode())


class Admission:
    def __init__(self, listener: Listener, lock: Lock) -> None:
        self.listener = listener
        self.lock = lock
        self.guest: Connection | None = None
        self.strangers: list[Connection] = []
        self.applicant: Connection | None = None  # It gave the right code for a seat that is someone else's.
        self.greeted: list[Connection] = []  # Those that began a new session in the last `hear`.
        self.wrong_codes = 0
        self._secret_on_its_way = ""
        self._unjudged_secrets: list[Connection] = []
        self._queue: list[Connection] = []  # Those who have given a code, in the order in which they gave it.
        self._wrong_by_peer = Counter[str]()
        self._next_code_at = -inf

    @property
    def has_guest(self) -> bool:
        """Whether a guest has been let in, and has not dropped out."""
        return self.guest is not None and self.guest.present

    @property
    def connections(self) -> list[Connection]:
        return [self.guest, *self.strangers] if self.guest else self.strangers

    @property
    def deadline(self) -> float:
        times = [connection.deadline for connection in self.connections]
        if self._has_code_to_judge():
            times.append(self._next_code_at)
        if self._unjudged_secrets:
            times.append(0)
        return min(times, default=inf)

    def change_lock(self, lock: Lock) -> None:
        """Let in by another lock. Whoever was in must prove themselves again."""
        self.lock = lock
        self.applicant = None
        self._secret_on_its_way = ""
        self._turn_guest_out()
        self._unjudged_secrets = [stranger for stranger in self.strangers if stranger.secret or lock.trusts_line]

    def _turn_guest_out(self) -> None:
        if self.guest:
            self.guest.change_stage()
            self.strangers.append(self.guest)
            self.guest = None

    def hear(self, now: float) -> dict[Connection, list[tuple[str, Action]]]:
        """Take new lines, and return what has been done at each."""
        while line := self.listener.take():
            if len(self.strangers) >= CROWD:
                self._make_room(now)
            log.info("A line has opened from %s.", line.peer or "the serial port")
            self.strangers.append(Connection(line, now))
        done = {connection: connection.hear(now) for connection in self.connections}
        self.greeted = [connection for connection in self.connections if connection.has_greeted]
        for connection in self.greeted:
            self._begin_session(connection)
            done[connection] = []
        self._forget_closed()
        if self.guest and self._secret_on_its_way and self.guest.has_taken_key:
            self._confirm_secret()
        return done

    def _begin_session(self, connection: Connection) -> None:
        """Someone else may be at the end of the line now, so nothing that it proved before still counts."""
        connection.has_greeted = False
        if connection is self.guest:
            self._turn_guest_out()
        if connection is self.applicant:
            self.applicant = None
        if connection.secret or self.lock.trusts_line:
            self._unjudged_secrets.append(connection)

    def _make_room(self, now: float) -> None:
        """Close the oldest line that has made no sense, or else the oldest from the address that has the most."""
        lines_by_peer = Counter(stranger.line.peer for stranger in self.strangers)

        def claim_to_stay(stranger: Connection) -> tuple[bool, int]:
            makes_sense = stranger.present or now < stranger.opened_at + _TIME_TO_GREET
            return makes_sense, -lines_by_peer[stranger.line.peer]

        min(self.strangers, key=claim_to_stay).close()
        self._forget_closed()

    def _forget_closed(self) -> None:
        self.strangers = [stranger for stranger in self.strangers if not stranger.closed]
        if self.guest and self.guest.closed:
            self.guest = None
        if self.applicant and not self.applicant.present:
            self.applicant = None

    def is_judging(self, now: float) -> bool:
        """Whether `judge` would look at a secret or a code now."""
        return bool(self._unjudged_secrets) or (self._has_code_to_judge() and now >= self._next_code_at)

    def _has_code_to_judge(self) -> bool:
        if self.has_guest or self.applicant:
            return False
        return any(stranger.code and stranger.present for stranger in self.strangers)

    def judge(self, now: float) -> Connection | None:
        """Look at every secret, and then at the next code. Return a connection whose code was wrong."""
        while self._unjudged_secrets:
            self._judge_secret(self._unjudged_secrets.pop(0))
        in_order = dict.fromkeys([*self._queue, *self.strangers])
        self._queue = [each for each in in_order if each.code and each.present]
        if not self.is_judging(now):
            return None
        # An address that keeps guessing waits behind every other.
        connection = min(self._queue, key=lambda each: self._wrong_by_peer[each.line.peer])
        code = connection.code
        connection.code = ""
        if not _matches(code, self.lock.code):
            self._note_wrong_code(connection, now)
            return connection
        if self.lock.secret and not self.lock.code_suffices:
            log.info("Someone has the code, and asks for a seat that is taken.")
            self.applicant = connection
        else:
            self.admit(connection)
        return None

    def _note_wrong_code(self, connection: Connection, now: float) -> None:
        log.info("A wrong code came from %s.", connection.line.peer or "the serial port")
        if len(self._wrong_by_peer) >= _REMEMBERED_PEERS:
            self._wrong_by_peer.clear()
        self._wrong_by_peer[connection.line.peer] += 1
        self.wrong_codes += 1
        self._next_code_at = now + PAUSE

    def _judge_secret(self, connection: Connection) -> None:
        if connection not in self.strangers or not connection.present:
            return
        if self.lock.trusts_line:
            self._seat(connection, Farewell.OTHER_WINDOW)
            return
        if _matches(connection.secret, self._secret_on_its_way):
            self._confirm_secret()
        if _matches(connection.secret, self.lock.secret):
            log.info("The guest has come back with its secret.")
            self._seat(connection, Farewell.OTHER_WINDOW)
            # A guest that called with the code as well stops sending it once it has the key.
            connection.give_key(Key(self.lock.code, self.lock.secret))
        elif _matches(connection.secret, self.lock.former_secret) and not connection.code:
            connection.close(Farewell.SEAT_GIVEN_AWAY)
            self._forget_closed()

    def admit(self, connection: Connection) -> None:
        """Give the seat to this connection, with a new secret. Any earlier guest's secret stops working."""
        log.info("A guest has been let in.")
        self._seat(connection, Farewell.SEAT_GIVEN_AWAY)
        if self.lock.secret:
            self.lock = self.lock._replace(secret=fresh_secret(), former_secret=self.lock.secret)
        # The seat counts as taken only once the secret has arrived. Until then the guest has been shown nothing.
        self._secret_on_its_way = fresh_secret()
        connection.secret = self._secret_on_its_way
        connection.give_key(Key(self.lock.code, self._secret_on_its_way))

    def _confirm_secret(self) -> None:
        self.lock = self.lock._replace(secret=self._secret_on_its_way)
        self._secret_on_its_way = ""

    def _seat(self, connection: Connection, farewell: Farewell) -> None:
        if self.guest:
            self.guest.close(farewell)
        self.strangers.remove(connection)
        self.guest = connection
        self.applicant = None
        connection.code = ""
        connection.change_stage()

    def turn_applicant_away(self) -> None:
        if self.applicant:
            self.applicant.close(Farewell.NOT_LET_IN)
            self._forget_closed()

    def close(self, farewell: Farewell | None) -> None:
        """Stop listening, and give the guest this farewell. A stranger who waits for its own match goes on calling."""
        if self.guest:
            self.guest.close(farewell)
        for stranger in self.strangers:
            stranger.close(None if farewell is None or stranger.secret else Farewell.ENDED)
        self.listener.close()
