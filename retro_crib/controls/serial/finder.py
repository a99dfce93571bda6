"""Works out which protocol is spoken on the one port that the player has pointed to."""

import logging
import time
from collections.abc import Callable

from retro_crib.controls.reports import UNPLUGGED, Problem, Status, label
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.decoder import Decoder
from retro_crib.controls.serial.firmata import VERSION, Firmata
from retro_crib.controls.serial.keeper import PortKeeper
from retro_crib.controls.serial.listing import ListedPort, look_up
from retro_crib.controls.serial.mice import Microsoft, MouseSystems
from retro_crib.controls.serial.port import FAILURES, Port, explain
from retro_crib.controls.setup import Search, Setup

logger = logging.getLogger(__name__)

# Each protocol is given so many seconds, in this order. Nothing is sent during db9's, while a board may be booting.
LISTENING_SECONDS = {"db9": 3.0, "firmata": 4.0, "microsoft": 2.0, "mousesystems": 6.0}
OPENING_SECONDS = 3.0  # A port that has just appeared may be forbidden or busy for a moment.
RETRY_SECONDS = 0.25
ASKING_SECONDS = 0.5
CONVINCING_STREAK = 8
POWER_UP_NOISE = b"\x00\x7f\xff"
# At 1200 baud a board with USB of its own, such as a Leonardo, starts its boot loader. So a mouse is listened for only
# on a port that is built in, or on an RS-232 cable with a chip from ATEN, FTDI, Prolific, Silicon Labs, WCH or MosChip.
CABLE_VENDORS = ("0557", "0403", "067b", "10c4", "1a86", "9710")

SILENT = "Nothing answered on {}. Check that it is the right port, and that the adapter has its sketch."
FOREIGN = "The device on {} speaks none of the protocols that the game knows."


def _decoders(port: ListedPort) -> dict[str, Decoder]:
    decoders: dict[str, Decoder] = {"db9": Db9(mouse=False, guess=True), "firmata": Firmata(Setup().pins)}
    if not port.usb_id or port.usb_id.startswith(CABLE_VENDORS):
        decoders["microsoft"] = Microsoft()
        decoders["mousesystems"] = MouseSystems()
    return decoders


def _is_convincing(decoder: Decoder, heard: bytes) -> bool:
    if isinstance(decoder, Firmata):
        return decoder.reply != b""  # It has a set-up to send as soon as the board has told its version.
    if isinstance(decoder, Microsoft) and heard.lstrip(POWER_UP_NOISE).startswith(b"M"):
        return True  # That is its greeting, when it is given power.
    return decoder.streak >= CONVINCING_STREAK


class Finder:
    """Opens the port once, on a thread of its own, and calls `wake` whenever `search` has changed.

    `after` is a keeper that was closed a moment ago, and may still hold the port.
    """

    def __init__(self, path: str, wake: Callable[[], None], after: PortKeeper[Port] | None) -> None:
        self.search = Search(path, listens_for="db9")
        self._name = label(path)
        self._wake = wake
        self._listed = ListedPort(path)
        self._gives_up_at = time.monotonic() + OPENING_SECONDS
        self._has_heard_bytes = False
        self.keeper: PortKeeper[Port] = PortKeeper(path, self._open, self._listen, RETRY_SECONDS, self._on_news)
        self.keeper.start(after=after)

    def _open(self) -> Port:
        try:
            port = Port(self.search.port, Db9(mouse=False))
        except FAILURES as error:
            if time.monotonic() >= self._gives_up_at:
                self._fail(explain(error).about(self._name))
            raise
        self._listed = look_up(self.search.port)
        self.search = self.search._replace(adapter=self._listed.identity)
        return port

    def _on_news(self, news: Status | Problem) -> None:
        if news is Status.GONE:
            self._fail(UNPLUGGED.format(f"The adapter on {self._name}"))

    def _listen(self, port: Port) -> None:
        for protocol, decoder in _decoders(self._listed).items():
            if self.keeper.is_closed:
                return
            self._tell(self.search._replace(listens_for=protocol))
            if self._hears(port, decoder, LISTENING_SECONDS[protocol]):
                logger.info("Heard %s on %s", protocol, self._name)
                self.keeper.close()
                self._tell(self.search._replace(protocol=protocol, holds=decoder.device_kind))
                return
        self._fail((FOREIGN if self._has_heard_bytes else SILENT).format(self._name))

    def _hears(self, port: Port, decoder: Decoder, seconds: float) -> bool:
        port.change_to(decoder)
        ends_at = time.monotonic() + seconds
        asks_at = 0.0
        heard = b""
        while time.monotonic() < ends_at and not self.keeper.is_closed:
            # This one byte is all that an unknown device is ever sent.
            if isinstance(decoder, Firmata) and time.monotonic() >= asks_at:
                port.write(bytes([VERSION]))
                asks_at = time.monotonic() + ASKING_SECONDS
            data = port.read()
            decoder.feed(data)
            heard += data
            self._has_heard_bytes = self._has_heard_bytes or bool(data)
            if _is_convincing(decoder, heard):
                return True
        return False

    def _fail(self, problem: str) -> None:
        self.keeper.close()
        self._tell(self.search._replace(problem=problem))

    def _tell(self, search: Search) -> None:
        self.search = search
        self._wake()
