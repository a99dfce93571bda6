"""What the coach makes of an answer."""

from typing import NamedTuple

from retro_crib.players import coach
from retro_crib.players.advice import Option, option_for
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View
from retro_crib.scenes.context.opponents import Mood

_AS_GOOD = 0.05  # A move that gives up less than this is as good as the best.


class Judgement(NamedTuple):
    made: Option
    best: Option
    grade: str

    @staticmethod
    def of(view: View, move: Move) -> "Judgement":
        options = coach.rank(view)
        made = option_for(move, options)
        return Judgement(made, options[0], coach.grade(view, made.loss))

    @property
    def is_right(self) -> bool:
        """An answer is right if a review would find no fault with it."""
        return not self.grade

    @property
    def is_best(self) -> bool:
        return self.made.loss < _AS_GOOD

    @property
    def sound(self) -> str:
        return "count" if self.is_right else "error"

    @property
    def mood(self) -> Mood:
        """In practice, Hoot is on the player's side."""
        if self.is_right:
            return Mood.PLEASED
        return Mood.SORE if self.grade == coach.GRADES[-1] else Mood.CALM

    def headline(self, noun: str) -> str:
        if self.is_best:
            return f"The best {noun}!"
        verdict = {"": "Good enough", "doubtful": "Doubtful"}.get(self.grade, f"A {self.grade}")
        cost = "like losing" if self.made.converted else "it loses"
        return f"{verdict}: {cost} {self.made.loss:.1f} points"
