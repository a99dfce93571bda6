"""The base of the decoders for the four serial protocols."""

from abc import ABC, abstractmethod

from retro_crib.controls.reports import Report


class Decoder(ABC):
    """Takes bytes, however they are split, and gives a report for each change."""

    baud: int
    data_bits = 8
    powered_by_port = False
    sends_at_rest = False  # whether the device sends packets while nothing changes
    longest_silence = 5.0  # in seconds, before that is a fault
    silence_advice: str  # what the player should then do
    convincing_streak = 8  # So many good packets in a row cannot be chance.
    greeting = b""  # This is sent again and again, until the device answers.
    device_kind = ""  # "mouse" or "joystick", once that is known

    def __init__(self) -> None:
        self.packets = 0  # the count of good packets
        self.dropped = 0  # the count of bytes that belonged to no good packet
        self.streak = 0  # the count of good packets since the last byte that was dropped
        self.reply = b""  # what is waiting to be sent to the device
        self._pending = bytearray()  # a packet that is not yet whole
        self._held = Report()
        self._reports: list[Report] = []

    def feed(self, data: bytes) -> list[Report]:
        """Decode some bytes. No bytes means that the port has gone quiet."""
        self._decode(data)
        reports = self._reports
        self._reports = []
        return reports

    def release_all(self) -> None:
        """Assume that nothing is held, because the device has stopped making sense."""
        self._held = Report()

    @abstractmethod
    def _decode(self, data: bytes) -> None:
        """Call `_accept` for each good packet in these bytes, and `_drop` for the bytes that belong to none."""

    def _accept(self, report: Report | None = None) -> None:
        self.packets += 1
        self.streak += 1
        if report is not None and report != self._held:
            self._reports.append(report)
            self._held = report.without_motion()

    def _drop(self, count: int) -> None:
        if count:
            self.dropped += count
            self.streak = 0
