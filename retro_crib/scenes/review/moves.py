"""Going through a game's moves beside the best ones, and trying the worst again."""

from collections.abc import Sequence
from functools import partial

from retro_crib.c64.palette import DARK_GREY
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.coach import Verdict
from retro_crib.players.wording import cost
from retro_crib.rules.match import Game
from retro_crib.rules.moves import SIDE, Move
from retro_crib.scenes.context.context import Context, MatchScene, Remarks
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.menu import BAR
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Scene, Script
from retro_crib.scenes.ui.text import sentence

_WORST = 5


def worst(verdicts: Sequence[Verdict], seats: Seats) -> list[Verdict]:
    """The people's costliest moves."""
    return sorted((each for each in verdicts if seats[each.seat].is_local and each.grade), key=lambda each: -each.loss)[
        :_WORST
    ]


def chance(verdict: Verdict, seat: int) -> float:
    return 1 - verdict.win if seat else verdict.win


def told(move: Move) -> str:
    row, column = divmod(move.cell, SIDE)
    laid = cards.named(move.cards)
    return f"{laid} at {row + 1},{column + 1}" if move.verb == "place" else f"{move.verb} {laid}"


class Moves(MatchScene):
    """With `quiz`, the best move is kept back until the player has tried again."""

    backdrop = Backdrop.HIDDEN

    def __init__(
        self, context: Context, cursor: Cursor, game: Game, verdicts: Sequence[Verdict], quiz: bool = False
    ) -> None:
        super().__init__(context, cursor)
        self.game, self.verdicts, self.quiz = game, verdicts, quiz
        self.index, self.reason, self.hidden = 0, "", quiz
        self.focus = "try" if quiz else "next"
        self.turn(0)

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    def turn(self, by: int) -> None:
        self.index, self.reason, self.hidden = (self.index + by) % len(self.verdicts), "", self.quiz
        moment = self.cursor.review(self.game, self.verdict.deal, self.verdict.before, self._try_move)
        self.table = self.context.table(moment)
        self.run(self._explaining(self.verdict))

    def _explaining(self, verdict: Verdict) -> Script:
        view, mover = verdict.before.view(verdict.seat), verdict.seat == self.seats.viewer
        reason = yield from self.work(lambda: coach.reason(view, verdict.move, mover=mover))
        self.reason = sentence(reason)

    def draw(self, page: Page) -> None:
        verdict = self.verdict
        table = self.table
        focus, page.focus = page.focus, ""
        table.paint(page)
        page.controls, page.focus = {}, focus
        place = f"{self.index + 1} of {len(self.verdicts)}, deal {verdict.deal + 1}"
        page.old_label(0, 0, f" {'Mistake' if self.quiz else 'Move'} {place}", DARK_GREY, BAR.width)
        best = None if self.hidden else verdict.best
        facts = {
            "Played": told(verdict.move),
            "Best ★": told(best) if best else "?",
            "Odds as points" if verdict.converted else "Cost": f"{verdict.loss:.1f} {verdict.grade}",
            f"{self.seats[self.seats.viewer].whose} chance": f"{chance(verdict, self.seats.viewer):.0%}",
        }
        buttons = [
            Button("back", "Back", partial(self.turn, -1), "b"),
            Button("next", "Next", partial(self.turn, 1), "n"),
        ]
        if self.seats[verdict.seat].is_local:
            buttons.append(Button("try", "Try", self.retry, "t"))
        buttons.insert(0, closing(self.close))
        reason = "Can you find a better move?" if self.hidden else self.reason
        table.paint_remarks(
            page,
            Remarks(verdict.seat, verdict.before.view(verdict.seat).hand, verdict.move, best, facts, reason, buttons),
        )

    def retry(self) -> None:
        """Open a table of its own, so that what is picked up there does not show in the review."""
        self.stage.push(self.context.table(self.table.cursor))

    def _try_move(self, move: Move) -> None:
        table = self.stage.top
        table.run(self._judging(table, move))

    def _judging(self, table: Scene, move: Move) -> Script:
        view = self.verdict.before.view(self.verdict.seat)
        option, reason = yield from self.work(lambda: (option_for(move, coach.rank(view)), coach.reason(view, move)))

        def done() -> None:
            self.hidden, self.focus = False, "next"
            table.close()

        news = (
            f"That gives up {cost(option.loss, option.converted)}; in the game you gave up {self.verdict.loss:.1f}."
            if option.loss >= 0.05
            else "That is the best move!"
        )
        answers = Button("done", "Next", done, "n"), closing(nothing, "Try again")
        self.stage.push(Question(self.stage, sentence(told(move)), f"{news}\n\n{sentence(reason)}", *answers))
