"""The hint and the tutor, at any table."""

from collections.abc import Generator
from typing import NamedTuple

from retro_crib.players import coach
from retro_crib.players.advice import Option, option_for
from retro_crib.players.wording import cost
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View
from retro_crib.scenes.ui.page import sentence
from retro_crib.scenes.ui.stage import Scene, Wait


class Hint(NamedTuple):
    options: list[Option]
    reason: str


def hint(scene: Scene, view: View) -> Generator[Wait, None, Hint]:
    options = yield from scene.work(lambda: coach.rank(view))
    reason = yield from scene.work(lambda: coach.reason(view, options[0].move))
    return Hint(options, sentence(reason))


def objection(scene: Scene, view: View, move: Move) -> Generator[Wait, None, str | None]:
    """What the tutor has against a move, if it is a mistake or worse."""
    option = yield from scene.work(lambda: option_for(move, coach.rank(view)))
    if (grade := coach.grade(view, option.loss)) not in coach.GRADES[1:]:
        return None
    reason = yield from scene.work(lambda: coach.reason(view, move))
    return f"That {grade} gives up {cost(option.loss, option.converted)}.\n{sentence(reason)}."
