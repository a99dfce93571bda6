"""Going through a game's moves beside the best ones, and trying the mistakes again."""

from collections.abc import Sequence
from functools import partial

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.players.advice import Option, option_for
from retro_crib.players.coach import Verdict
from retro_crib.players.wording import MARGIN, Room, as_sentence, cost
from retro_crib.rules.match import Game
from retro_crib.rules.moves import SIDE, Move
from retro_crib.scenes.context.context import Context, MatchScene, Remarks
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Script
from retro_crib.scenes.ui.text import fitting, sentence

_OVER_HAND = Room(29, 3)  # the room for the reason for a toss of classic
_IN_DIALOG = Room(30, 4)
_AS_GOOD = 0.05  # A move that gives up less than this is as good as the best.


def told(move: Move) -> str:
    laid = cards.named(move.cards)
    if move.verb != "place":
        return f"{move.verb} {laid}"
    row, column = divmod(move.cell, SIDE)
    return f"{laid} at {row + 1},{column + 1}"


class Moves(MatchScene):
    """With `quiz`, the best move is kept back until the player has tried again."""

    backdrop = Backdrop.HIDDEN

    def __init__(
        self, context: Context, cursor: Cursor, game: Game, verdicts: Sequence[Verdict], quiz: bool = False
    ) -> None:
        super().__init__(context, cursor)
        self.game = game
        self.verdicts = verdicts
        self.quiz = quiz
        self.index = 0
        self.focus = "try" if quiz else "next"
        self.turn(0)

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.verdicts)
        self.reason = ""
        self.hidden = self.quiz
        moment = self.cursor.review(self.game, self.verdict.deal, self.verdict.before, self._try_move)
        self.table = self.context.table(moment)
        self.run(self._explaining(self.verdict))

    def _explaining(self, verdict: Verdict) -> Script:
        is_mover = verdict.seat == self.seats.viewer
        room = _OVER_HAND if verdict.view.game == "classic" and verdict.move.verb == "toss" else MARGIN
        reason = yield from self.work(lambda: coach.reason(verdict.view, verdict.move, mover=is_mover, room=room))
        self.reason = as_sentence(reason)

    def draw(self, page: Page) -> None:
        verdict = self.verdict
        # The table is only a picture here, so none of its controls is lit or kept.
        focus = page.focus
        page.focus = ""
        self.table.paint(page)
        page.controls = {}
        page.focus = focus

        page.fill(Box(0, 0, COLUMNS), theme.FRAME)
        place = f"{'Retry' if self.quiz else 'Move'} {self.index + 1} of {len(self.verdicts)}, deal {verdict.deal + 1}"
        page.write(0, 0, place, theme.HEADING)
        page.write(WIDTH, 0, self._chance(COLUMNS - len(place) - 1), theme.TEXT, ">")
        best = None if self.hidden else verdict.best
        reason = "Can you find a better move?" if self.hidden else self.reason
        remarks = Remarks(
            verdict.seat, verdict.view.hand, verdict.move, best, self._facts(best), reason, self._buttons()
        )
        self.table.paint_remarks(page, remarks)

    def _facts(self, best: Move | None) -> dict[str, str]:
        verdict = self.verdict
        return {
            "Played": told(verdict.move),
            "Best ★": told(best) if best else "?",
            "Like losing" if verdict.converted else "Points lost": f"{verdict.loss:.1f} {verdict.grade}".rstrip(),
        }

    def _chance(self, letters: int) -> str:
        viewer = self.seats[self.seats.viewer]
        chance = self.verdict.chances[self.seats.viewer]
        if chance is None:
            return ""
        labels = (f"{viewer.whose} chance", viewer.does("win"), viewer.name, "Chance")
        return fitting(letters, *(f"{label} {chance:.0%}" for label in labels), f"{chance:.0%}")

    def _buttons(self) -> list[Button]:
        buttons = [
            closing(self.close),
            Button("back", "Back", partial(self.turn, -1), "b"),
            Button("next", "Next", partial(self.turn, 1), "n"),
        ]
        if self.seats[self.verdict.seat].is_local:
            buttons.append(Button("try", "Try", self.retry, "t"))
        return buttons

    def retry(self) -> None:
        """Open a table of its own, so that what is picked up there does not show in the review."""
        self.stage.push(self.context.table(self.table.cursor))

    def _try_move(self, move: Move) -> None:
        table = self.stage.top
        table.run(self._judging(table, move))

    def _judging(self, table: Scene, move: Move) -> Script:
        view = self.verdict.view

        def judge() -> tuple[Option, str]:
            return option_for(move, coach.rank(view)), coach.reason(view, move, room=_IN_DIALOG)

        def done() -> None:
            self.hidden = False
            self.focus = "next"
            table.close()

        option, reason = yield from self.work(judge)
        news = "That is the best move!"
        if option.loss >= _AS_GOOD:
            news = (
                f"That gives up {cost(option.loss, option.converted)}; in the game you gave up {self.verdict.loss:.1f}."
            )
        answers = Button("done", "Next", done, "n"), closing(nothing, "Try again")
        self.stage.push(Question(self.stage, sentence(told(move)), f"{news}\n\n{as_sentence(reason)}", *answers))
