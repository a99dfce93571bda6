"""The thread that keeps a serial adapter open, decodes it and says what is wrong with it."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from math import inf
from threading import Event, Thread

from retro_crib.controls.reports import Message, Problem, Status
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.decoder import Decoder
from retro_crib.controls.serial.firmata import Firmata
from retro_crib.controls.serial.mice import Microsoft, MouseSystems
from retro_crib.controls.serial.port import FAILURES, MISSING, Port, explain
from retro_crib.controls.setup import Setup

RETRY = 0.5  # seconds
GREET = 1.0
BOOT = 3.0  # opening the port resets a Mega, and any byte in its first second holds it in its boot loader
NOISE_LASTS = 2.0
NOISE_BYTES = 30
RATE_CURE = "Check its baud rate, or choose another protocol."


def decoder_for(setup: Setup, guess: bool = False) -> Decoder:
    if setup.protocol == "firmata":
        return Firmata(setup.pins)
    if setup.protocol == "microsoft":
        return Microsoft()
    if setup.protocol == "mousesystems":
        return MouseSystems()
    return Db9(mouse=setup.device == "mouse", guess=guess)


class Listener:
    """Passes on one connection's reports while they make sense, and a problem, once, when they do not."""

    def __init__(self, setup: Setup, decoder: Decoder, post: Callable[[Message], None], now: float) -> None:
        self._silent = Problem(f"{{}} is silent. {decoder.cure}")
        self._garbled = Problem(f"{{}} is not sending {setup.protocol} at {decoder.baud} baud. {RATE_CURE}")
        self._decoder, self._post = decoder, post
        self.state: Status | Problem = Status.OPEN
        self._heard_at, self._packets = now, 0
        self._unread = False  # whether bytes have come since the last good packet
        self._noisy = False
        self._noise_since, self._dropped_before = inf, 0

    def hear(self, data: bytes, now: float) -> None:
        decoder = self._decoder
        dropped = decoder.dropped
        reports = decoder.feed(data)
        if decoder.streak >= decoder.proof:
            self._noisy, self._noise_since = False, inf
        elif decoder.dropped > dropped:
            if self._noise_since == inf:
                self._noise_since, self._dropped_before = now, dropped
            lasting = now - self._noise_since >= NOISE_LASTS
            if lasting and decoder.dropped - self._dropped_before >= NOISE_BYTES:
                self._noisy = True

        if self._noisy:  # without a checksum some noise looks like clicks
            self._enter(self._garbled)
        elif decoder.packets > self._packets:
            self._heard_at, self._unread = now, False
            self._enter(Status.SPEAKING)
            for report in reports:
                self._post(report)
        else:
            self._unread = self._unread or bool(data)
            if now - self._heard_at >= decoder.patience and (decoder.streams or not decoder.packets):
                self._enter(self._garbled if self._unread and decoder.dropped else self._silent)
        self._packets = decoder.packets

    def _enter(self, state: Status | Problem) -> None:
        if isinstance(state, Problem):
            self._decoder.forget()
        if state != self.state:
            self.state = state
            self._post(state)


class Link:
    """Opens the chosen port, and only that one, again whenever it is lost. `post` is called on the link's thread."""

    def __init__(self, setup: Setup, post: Callable[[Message], None], guess: bool, after: "Link | None" = None) -> None:
        self._setup, self._post, self._guess = setup, post, guess
        self._decoder = decoder_for(setup, guess)
        self._closing = Event()
        self._thread = Thread(target=self._run, args=[after], name="serial adapter", daemon=True)
        self._thread.start()

    @property
    def holds(self) -> str:
        return self._decoder.holds

    def adapt(self, setup: Setup) -> bool:
        """Take a new set-up if the port can stay open, since opening it resets an Arduino."""
        old = self._setup
        if (setup.port, setup.protocol, setup.pins) != (old.port, old.protocol, old.pins):
            return False
        self._setup = setup
        if isinstance(self._decoder, Db9):
            self._decoder.mouse = setup.device == "mouse"
        return True

    def close(self) -> None:
        """Returns at once; the port closes within a moment."""
        self._closing.set()

    def _run(self, after: "Link | None") -> None:
        if after:  # or the port would be busy with ourselves
            after._thread.join(2)
        complaints: set[Problem] = set()
        while not self._closing.is_set():
            try:
                port = Port(self._setup.port, self._decoder)
            except FAILURES as error:
                problem = explain(error)
                if problem not in complaints:
                    complaints.add(problem)
                    self._post(problem)
            else:
                self._post(Status.OPEN)
                with closing(port), suppress(*FAILURES):
                    self._listen(port)
                    return
                self._post(Status.GONE)
                complaints = {MISSING}  # that is no news after unplugging
            self._closing.wait(RETRY)
            self._decoder = decoder_for(self._setup, self._guess)

    def _listen(self, port: Port) -> None:
        decoder = self._decoder
        listener = Listener(self._setup, decoder, self._post, time.monotonic())
        greet_at = time.monotonic() + BOOT
        while not self._closing.is_set():
            if listener.state is not Status.SPEAKING and time.monotonic() >= greet_at:
                decoder.reply += decoder.greeting
                greet_at = time.monotonic() + GREET
            if decoder.reply:
                port.write(decoder.reply)
                decoder.reply = b""
            listener.hear(port.read(), time.monotonic())
