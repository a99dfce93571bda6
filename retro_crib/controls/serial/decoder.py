"""What the four serial protocols have in common."""

from abc import ABC, abstractmethod

from retro_crib.controls.reports import Report


class Decoder(ABC):
    """Bytes in, however they are split; a report out for each change."""

    baud: int
    data_bits = 8
    cure: str  # for silence
    patience = 5.0  # seconds of silence that are no fault
    holds = ""  # the kind of device, once that is known
    streams = False  # whether the device speaks while nothing changes
    powered_by_port = False
    proof = 8  # this many good packets in a row are not chance
    greeting = b""  # sent again and again, until the device speaks

    def __init__(self) -> None:
        self.packets = 0
        self.streak = 0  # good packets since the last byte that was dropped
        self.dropped = 0
        self.reply = b""  # what is waiting to be sent to the device
        self._pending = bytearray()  # a packet that is not yet whole
        self._held = Report()
        self._reports: list[Report] = []

    def feed(self, data: bytes) -> list[Report]:
        """Decode some bytes. No bytes means that the line has gone quiet."""
        self._decode(data)
        reports, self._reports = self._reports, []
        return reports

    def forget(self) -> None:
        """Take it that nothing is held, because the device has stopped making sense."""
        self._held = Report()

    @abstractmethod
    def _decode(self, data: bytes) -> None: ...

    def _accept(self, report: Report | None = None) -> None:
        self.packets += 1
        self.streak += 1
        if report is not None and report != self._held:
            self._reports.append(report)
            self._held = Report(report.direction, report.buttons)

    def _drop(self, count: int) -> None:
        if count:
            self.dropped += count
            self.streak = 0
