"""Going through a game's moves beside the best ones, and trying the worst again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from retro_crib.c64.palette import DARK_GREY
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.coach import Verdict
from retro_crib.players.wording import cost
from retro_crib.record.record import Record
from retro_crib.rules.match import Game, Match
from retro_crib.rules.moves import SIDE, Move
from retro_crib.scenes.club.club import Club, MatchScene, Remarks, TableScene
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.menu import BAR
from retro_crib.scenes.ui.page import Button, Page, closing, nothing, sentence
from retro_crib.scenes.ui.stage import Script

_WORST = 5


def worst(verdicts: Sequence[Verdict], seats: Seats) -> list[Verdict]:
    """The people's costliest moves."""
    return sorted(
        (each for each in verdicts if not seats[each.seat].mover and each.grade), key=lambda each: -each.loss
    )[:_WORST]


def chance(verdict: Verdict, seat: int) -> float:
    return 1 - verdict.win if seat else verdict.win


def told(move: Move) -> str:
    row, column = divmod(move.cell, SIDE)
    laid = cards.named(move.cards)
    return f"{laid} at {row + 1},{column + 1}" if move.verb == "place" else f"{move.verb} {laid}"


class Moves(MatchScene):
    """With `quiz`, the best move is kept back until the player has tried again."""

    def __init__(
        self, club: Club, match: OpenMatch, game: Game, verdicts: Sequence[Verdict], quiz: bool = False
    ) -> None:
        super().__init__(club, match)
        self.game, self.verdicts, self.quiz = game, verdicts, quiz
        self.index, self.reason, self.hidden = 0, "", quiz
        self.focus = "try" if quiz else "next"
        self.turn(0)

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    def turn(self, by: int) -> None:
        self.index, self.reason, self.hidden = (self.index + by) % len(self.verdicts), "", self.quiz
        self.run(self._explaining(self.verdict))

    def _explaining(self, verdict: Verdict) -> Script:
        view, mover = verdict.before.view(verdict.seat), verdict.seat == self.seats.viewer
        reason = yield from self.work(lambda: coach.reason(view, verdict.move, mover=mover))
        self.reason = sentence(reason)

    def _table(self) -> TableScene:
        game = replace(self.game, deals=(*self.game.deals[: self.verdict.deal], self.verdict.before))
        return self.club.table(
            OpenMatch(
                Record(Match(replace(self.record.match.settings, open_cards=True), game), []), person=self.seats.viewer
            )
        )

    def draw(self, page: Page) -> None:
        verdict, table = self.verdict, self._table()
        focus, page.focus = page.focus, ""
        table.paint(page)
        page.controls, page.focus = {}, focus
        place = f"{self.index + 1} of {len(self.verdicts)}, deal {verdict.deal + 1}"
        page.label(0, 0, f" {'Mistake' if self.quiz else 'Move'} {place}", DARK_GREY, BAR.width)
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
        if not self.seats[verdict.seat].mover:
            buttons.append(Button("try", "Try", self.retry, "t"))
        buttons.insert(0, closing(self.close))
        reason = "Can you find a better move?" if self.hidden else self.reason
        table.paint_remarks(page, Remarks(verdict, best, facts, reason, buttons))

    def retry(self) -> None:
        table = self._table()
        table.trial = lambda move: table.run(self._judging(table, move))
        self.stage.push(table)

    def _judging(self, table: TableScene, move: Move) -> Script:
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
