"""Reads a serial adapter on a thread of its own, decodes what it sends, and says what is wrong with it."""

import errno
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from retro_crib.controls.reports import Message, Problem, Status, label
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.decoder import Decoder
from retro_crib.controls.serial.firmata import Firmata
from retro_crib.controls.serial.keeper import PortKeeper
from retro_crib.controls.serial.listing import locate
from retro_crib.controls.serial.mice import Microsoft, MouseSystems
from retro_crib.controls.serial.port import Port
from retro_crib.controls.setup import Setup

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
GREETING_SECONDS = 1.0
BOOT_SECONDS = 3.0  # Opening the port resets a Mega, and any byte in its first second holds it in its boot loader.
# Noise is a fault once it has lasted this long and has cost this many bytes.
NOISE_SECONDS = 2.0
NOISE_BYTES = 30


def decoder_for(setup: Setup, guess: bool = False) -> Decoder:
    if setup.protocol == "firmata":
        return Firmata(setup.pins)
    if setup.protocol == "microsoft":
        return Microsoft()
    if setup.protocol == "mousesystems":
        return MouseSystems()
    return Db9(mouse=setup.device == "mouse", guess=guess)


class Receiver:
    """Posts the reports from one opening of the port while they make sense, and a problem, once, when they do not."""

    def __init__(self, setup: Setup, decoder: Decoder, post: Callable[[Message], None], now: float) -> None:
        self.state: Status | Problem = Status.OPEN
        self._setup = setup
        self._decoder = decoder
        self._post = post
        self._silent = Problem("{} is silent. " + decoder.silence_advice)
        self._garbled = Problem(
            "{} is not sending "
            f"{setup.protocol} at {decoder.baud} baud. Check its baud rate, or choose another protocol."
        )
        self._last_packet_at = now
        self._has_bytes_since_packet = False
        self._is_noisy = False
        self._noise_began_at = inf
        self._dropped_before_noise = 0
        self._logged: set[Status | Problem] = set()

    def receive(self, data: bytes, now: float) -> None:
        """Decode some bytes. No bytes means that a read has timed out."""
        packets_before = self._decoder.packets
        dropped_before = self._decoder.dropped
        reports = self._decoder.feed(data)
        self._measure_noise(dropped_before, now)
        if self._is_noisy:
            # Without a checksum some noise looks like clicks, so the reports are thrown away.
            self._enter(self._garbled)
        elif self._decoder.packets > packets_before:
            self._last_packet_at = now
            self._has_bytes_since_packet = False
            self._enter(Status.WORKING)
            for report in reports:
                self._post(report)
        else:
            if data:
                self._has_bytes_since_packet = True
            self._check_silence(now)

    def _measure_noise(self, dropped_before: int, now: float) -> None:
        decoder = self._decoder
        if decoder.streak >= decoder.convincing_streak:
            self._is_noisy = False
            self._noise_began_at = inf
        elif decoder.dropped > dropped_before:
            if self._noise_began_at == inf:
                self._noise_began_at = now
                self._dropped_before_noise = dropped_before
            seconds = now - self._noise_began_at
            lost_bytes = decoder.dropped - self._dropped_before_noise
            if seconds >= NOISE_SECONDS and lost_bytes >= NOISE_BYTES:
                self._is_noisy = True

    def _check_silence(self, now: float) -> None:
        decoder = self._decoder
        may_be_at_rest = decoder.packets > 0 and not decoder.sends_at_rest
        if may_be_at_rest or now - self._last_packet_at < decoder.longest_silence:
            return
        if self._has_bytes_since_packet and decoder.dropped:
            self._enter(self._garbled)
        else:
            self._enter(self._silent)

    def _enter(self, state: Status | Problem) -> None:
        if isinstance(state, Problem):
            self._decoder.release_all()
        if state != self.state:
            self.state = state
            self._log(state)
            self._post(state)

    def _log(self, state: Status | Problem) -> None:
        # A loose wire can make an adapter come and go without end, so each state is logged once for each opening.
        if state in self._logged:
            return
        self._logged.add(state)
        port = label(self._setup.port, 200)
        if isinstance(state, Problem):
            logger.warning("%s", state.about(port))
        else:
            logger.info("Found a %s adapter on %s", self._setup.protocol, port)


class Adapter:
    """Reads the chosen adapter, and opens no other port, until it is closed. It calls `post` on the port's own thread.

    `guess` is as for `Db9`. `after` is a keeper that was closed a moment ago, and may still hold the port.
    """

    def __init__(
        self, setup: Setup, post: Callable[[Message], None], guess: bool, after: PortKeeper[Port] | None = None
    ) -> None:
        self.path = setup.port  # It changes when the adapter comes back under another name.
        self.overhear: Callable[[bytes], None] | None = None  # It is given all that arrives, on the port's thread.
        self._setup = setup
        self._post = post
        self._guess = guess
        self._decoder = decoder_for(setup, guess)
        self.keeper: PortKeeper[Port] = PortKeeper(setup.port, self._open, self._read, RETRY_SECONDS, post)
        self.keeper.start(after=after)

    @property
    def device_kind(self) -> str:
        return self._decoder.device_kind

    def can_change_to(self, setup: Setup) -> bool:
        """Tell whether this set-up can be applied without opening the port again."""
        return not self.keeper.is_closed and setup.has_same_wiring(self._setup)

    def change_to(self, setup: Setup) -> None:
        self._setup = setup
        if isinstance(self._decoder, Db9):
            self._decoder.mouse = setup.device == "mouse"

    def close(self) -> None:
        """Return at once. The port closes within a moment."""
        self.keeper.close()

    def _open(self) -> Port:
        path = locate(self._setup.adapter, self.path) if self._setup.adapter else self.path
        if path is None:
            raise FileNotFoundError(errno.ENOENT, "The adapter is not plugged in")
        if path != self.path:
            logger.info("The adapter on %s is now on %s", label(self.path, 200), label(path, 200))
            self.path = path
        self._decoder = decoder_for(self._setup, self._guess)
        return Port(path, self._decoder)

    def _read(self, port: Port) -> None:
        decoder = self._decoder
        receiver = Receiver(replace(self._setup, port=self.path), decoder, self._post, time.monotonic())
        greet_at = time.monotonic() + BOOT_SECONDS
        while not self.keeper.is_closed:
            if receiver.state is not Status.WORKING and time.monotonic() >= greet_at:
                decoder.reply += decoder.greeting
                greet_at = time.monotonic() + GREETING_SECONDS
            if decoder.reply:
                port.write(decoder.reply)
                decoder.reply = b""
            data = port.read()
            overhear = self.overhear
            if overhear and data:
                overhear(data)
            receiver.receive(data, time.monotonic())
