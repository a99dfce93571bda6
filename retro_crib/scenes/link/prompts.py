"""The screen that asks for the code. It is all that a stranger is ever sent."""

from collections.abc import Mapping, Sequence

from retro_crib.controls.actions import Action
from retro_crib.link.admission import Admission
from retro_crib.link.connection import Connection
from retro_crib.link.greeting import Farewell
from retro_crib.scenes.link import remote
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.ui.platform import Platform


class CodePrompts:
    def __init__(self, platform: Platform, admission: Admission) -> None:
        self._platform = platform
        self._admission = admission
        self.entries: dict[Connection, CodeEntry] = {}

    def _entry(self, connection: Connection) -> CodeEntry:
        def give(code: str) -> None:
            connection.code = code

        if connection not in self.entries:
            stage = remote.remote_stage(self._platform)
            self.entries[connection] = CodeEntry(stage, give, leave=lambda: connection.close(Farewell.ENDED))
            stage.push(self.entries[connection])
        return self.entries[connection]

    def act(self, done: Mapping[Connection, Sequence[tuple[str, Action]]]) -> None:
        # A prompt lasts for one session, so that the next one on that line does not find digits in it.
        self.entries = {
            connection: entry
            for connection, entry in self.entries.items()
            if connection in self._admission.strangers and connection not in self._admission.greeted
        }
        for connection in self._admission.strangers:
            remote.act(self._entry(connection).stage, connection, done.get(connection, ()))

    def refuse(self, connection: Connection) -> None:
        self._entry(connection).clear("That is not the code.")

    def show(self) -> None:
        for connection in self._admission.strangers:
            entry = self._entry(connection)
            entry.explain(self._state(connection))
            remote.show(entry.stage, connection)

    def _state(self, connection: Connection) -> str:
        if connection is self._admission.applicant:
            return "The host is being asked…"
        if connection.code:
            return "The seat is taken. Waiting…" if self._admission.has_guest else "One moment…"
        if connection.secret:
            return "Your game is not on offer now."
        return ""
