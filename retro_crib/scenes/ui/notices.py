"""The messages that lie over any scene for a while."""

from math import inf

NOTICE_LEAST = 1.5  # After this many seconds, any press takes a notice away.
NOTICE_MOST = 12.0  # After this many, it goes by itself.
_EARLIER = 2  # So many stay in view with a new one.


class Notices:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._shown_at = 0.0

    @property
    def expiry(self) -> float:
        return self._shown_at + NOTICE_MOST if self.texts else inf

    def add(self, text: str, now: float) -> None:
        earlier = [each for each in self.texts[-_EARLIER:] if each != text]
        self.texts = [*earlier, text]
        self._shown_at = now

    def clear(self) -> None:
        self.texts = []

    def dismiss(self, now: float) -> None:
        """Clear them, unless there has not yet been time to read them."""
        if now >= self._shown_at + NOTICE_LEAST:
            self.clear()
