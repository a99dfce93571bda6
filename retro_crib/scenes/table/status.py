"""The message that a table shows in place of its news, until the next move."""

from retro_crib.scenes.ui.platform import Platform


class Status:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self.message = ""

    def clear(self) -> None:
        self.message = ""

    def refuse(self, why: str) -> None:
        self.message = why
        self._platform.sound("error")
