"""The hint and the tutor, at any table."""

from collections.abc import Callable
from typing import NamedTuple

from retro_crib.matches.cursor import Cursor
from retro_crib.matches.news import Deed
from retro_crib.players import coach
from retro_crib.players.advice import BoardPosition, Option, option_for
from retro_crib.players.wording import STRIP, Room, as_sentence, cost
from retro_crib.rules.cards import spell
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View
from retro_crib.scenes.table.aside import ShowAside
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.stage import Scene, Script
from retro_crib.scenes.ui.text import wrapped

# The tutor's note has at least this much room under its title.
_NOTE_OVER_HAND = Room(19, 7)
_NOTE_AT_SIDE = Room(14, 10)
# Classic's table repeats a hint in one of these.
_NOTE_AT_THE_TOSS = Room(22, 4)
_NOTE_IN_THE_PLAY = Room(19, 4)


class Hint(NamedTuple):
    options: list[Option]
    reason: str
    position: BoardPosition | None = None


def _for_hint(view: View, best: Move) -> str:
    """Return the fullest reason that fits the strip, and classic's note too, where it follows the move's name."""
    wordings = coach.wordings(view, best)
    note = _NOTE_AT_THE_TOSS if best.verb == "toss" else _NOTE_IN_THE_PLAY
    for wording in wordings:
        fits_note = view.game != "classic" or note.holds(f"Best is {spell(best.cards)}. {wording}")
        if fits_note and STRIP.holds(wording):
            return wording
    return wordings[-1]


class Coaching:
    def __init__(self, scene: Scene, cursor: Cursor, show_aside: ShowAside) -> None:
        self._scene = scene
        self._cursor = cursor
        self._show_aside = show_aside
        self.hint: Hint | None = None  # It lasts until the next move.
        self.questioned_move: Move | None = None  # It is set while the tutor speaks of it.

    @property
    def is_available(self) -> bool:
        return self._cursor.has_coach and coach.covers(self._cursor.settings.game)

    @property
    def is_tutoring(self) -> bool:
        """Whether the tutor wants to look at the player's next move."""
        return self.is_available and self._cursor.taste.tutor and len(self._cursor.view.own.moves()) > 1

    def find_hint(self, show: Callable[[Hint], object]) -> Script:
        if self.hint is None:
            view = self._cursor.consult_coach()
            self._cursor.tell(Deed.HINT)
            options = yield from self._scene.work(lambda: coach.rank(view))
            reason = yield from self._scene.work(lambda: _for_hint(view, options[0].move))
            position = yield from self._scene.work(lambda: coach.position(view))
            self.hint = Hint(options, as_sentence(reason), position)
        self._scene.stop_script()
        show(self.hint)

    def vet(self, move: Move, play: Act, ask_for_hint: Act) -> Script:
        """Play a move, unless it is a mistake or worse. In that case say why, and let the player choose."""
        view = self._cursor.consult_coach()
        option = yield from self._scene.work(lambda: option_for(move, coach.rank(view)))
        grade = coach.grade(view, option.loss)
        if grade not in coach.GRADES[1:]:
            play()
            return
        verdict = f"That {grade} gives up {cost(option.loss, option.converted)}."
        is_classic_toss = view.game == "classic" and move.verb == "toss"
        columns, lines = _NOTE_OVER_HAND if is_classic_toss else _NOTE_AT_SIDE
        room = Room(columns, lines - len(wrapped(verdict, columns)))
        reason = yield from self._scene.work(lambda: coach.reason(view, move, room=room))
        self.questioned_move = move
        self._cursor.tell(Deed.TUTOR)
        text = f"{verdict}\n{as_sentence(reason)}"
        answers = [
            closing(nothing, "Think"),
            Button("play", "Play it", play, "p"),
            Button("hint", "Hint", ask_for_hint, "h"),
        ]
        self._show_aside("Tutor", text, answers)
