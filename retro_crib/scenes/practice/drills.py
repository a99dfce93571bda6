"""The drills. Each is one script, which opens its questions over it in turn."""

from collections.abc import Callable, Generator
from datetime import date
from functools import partial

from retro_crib.c64.geometry import WIDTH
from retro_crib.matches.practice import Recalled
from retro_crib.players import coach
from retro_crib.players.coach import Miscount
from retro_crib.players.wording import MARGIN, as_sentence
from retro_crib.practice import counting, mistakes, tosses
from retro_crib.practice.counting import Hand, Round
from retro_crib.practice.mistakes import Mistake
from retro_crib.practice.progress import Standing
from retro_crib.practice.results import Counted, DaysHand, Retried, Tossed
from retro_crib.rules.cards import without
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView, View
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.practice.count import CountAnswer, CountQuestion
from retro_crib.scenes.practice.judgement import Judgement
from retro_crib.scenes.practice.outcome import Outcome, RoundSummary
from retro_crib.scenes.practice.sheet import Sheet
from retro_crib.scenes.practice.table_answer import TableAnswer
from retro_crib.scenes.practice.toss import TossQuestion
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Script, Wait

ROUND = 5  # A round of tosses, or of mistakes, has this many.
Asking = Generator[Wait, None, bool]  # A part of a script, which says whether the player goes on.
_LOOK_OUT = {
    "nobs": "Look for the starter's jack.",
    "flush": "Look at the suits, too.",
    "fifteen": "Look for every way to make fifteen.",
    "run": "Look for each run that a pair makes.",
    "pair": "Look for the pairs in a double run.",
}


class Drill(Sheet):
    """It shows only while it waits for the disk or the coach."""

    title = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.practice = context.library.practice
        self.journal = self.practice.journal
        self.run(self._running())

    def _running(self) -> Script:
        while (yield from self.round()):
            pass
        self.close()

    def round(self) -> Asking:
        """Go through one round, and say whether the player wants another."""
        raise NotImplementedError

    def show(self, sheet: Sheet) -> Asking:
        self.stage.push(sheet)
        yield 0.0  # Only the top scene has time, so this waits until the sheet has closed.
        return sheet.goes_on

    def draw(self, page: Page) -> None:
        self.draw_sheet(page, self.title, 16)
        page.write(WIDTH // 2, 148, "One moment…", theme.TEXT, "^")
        page.buttons(FOOT_ROW, self.close_button(), left=0)


class DaysHandDrill(Drill):
    """Once the day's hand has been answered, it shows that answer."""

    title = "Today's hand"

    def round(self) -> Asking:
        day = self.practice.today()
        view = tosses.hand_of_the_day(day)
        question = TossQuestion(self.context, f"The hand for {day.day} {day:%B}", view, partial(self._keep, day))
        answer = self.journal.progress.hands.get(day)
        if answer and not without(answer.toss, view.hand):
            question.toss(answer.toss)
        yield from self.show(question)
        return False

    def _keep(self, day: date, judgement: Judgement) -> None:
        if day not in self.journal.progress.hands:
            made = judgement.made
            self.journal.add(DaysHand(day, judgement.is_right, _kept_loss(judgement), made.move.cards))


def _kept_loss(judgement: Judgement) -> float:
    return 0.0 if judgement.is_best else round(float(judgement.made.loss), 2)


class TossDrill(Drill):
    title = "Tosses"

    def round(self) -> Asking:
        judgements: list[Judgement] = []

        def keep(judgement: Judgement) -> None:
            judgements.append(judgement)
            self.journal.add(Tossed(self.practice.today(), judgement.is_right, _kept_loss(judgement)))

        for number in range(1, ROUND + 1):
            view = tosses.toss_question(self.practice.fresh_seed())
            if not (yield from self.show(TossQuestion(self.context, f"Toss {number} of {ROUND}", view, keep))):
                return False
        good = sum(judgement.is_right for judgement in judgements)
        lost = sum(map(_kept_loss, judgements))
        summary = RoundSummary(
            sign="WELL DONE!" if good == ROUND else "TOSSES",
            caption=f"{good} of {ROUND} were good.",
            advice=f"They lost {lost:.1f} points in all." if lost else "Expert would toss no better.",
            figures={"Good": good, "The best": sum(judgement.is_best for judgement in judgements)},
            is_triumph=good == ROUND,
        )
        return (yield from self.show(Outcome(self.context, summary)))


class CountingDrill(Drill):
    title = "Counting"

    def round(self) -> Asking:
        progress = self.journal.progress
        round = Round()
        hands = counting.hands(self.practice.fresh_seed(), progress.weaknesses)
        while round.seconds_left:
            if not (yield from self._ask(round, next(hands))):
                return False
        if round.right or round.wrong:
            self.journal.add(Counted(self.practice.today(), round.right, round.wrong, round.missed))
        is_best = round.right > progress.best_round
        summary = RoundSummary(
            sign="NEW BEST!" if is_best else "TIME IS UP",
            caption=f"{counted(round.right, 'hand')} right, {round.wrong} wrong.",
            advice=_advice_after(round),
            figures={"This time": round.right, "Your best": self.journal.progress.best_round},
            is_triumph=is_best,
        )
        return (yield from self.show(Outcome(self.context, summary)))

    def _ask(self, round: Round, hand: Hand) -> Asking:
        claims: list[int] = []
        title = "Count the crib" if hand.is_crib else "Count the hand"
        if not (yield from self.show(CountQuestion(self.context, title, hand, claims.append, round))):
            return False
        if not claims:
            return True
        round.answer(hand, claims[0])
        if claims[0] == hand.points:
            self.platform.sound("peg")
            return True
        remark = f"It costs {counting.PENALTY} seconds. The clock waits while you look."
        return (yield from self.show(CountAnswer(self.context, hand, claims[0], remark)))


def _advice_after(round: Round) -> str:
    if round.missed:
        return _LOOK_OUT[max(round.missed, key=round.missed.count)]
    if round.wrong or not round.right:
        return "Fifteens first, then pairs and runs."
    return "Not a point for muggins."


class MistakesDrill(Drill):
    title = "Your mistakes"

    def _waiting(self) -> list[Mistake]:
        return mistakes.waiting(self.practice.mistakes.found, self.journal.progress, self.practice.today())

    def round(self) -> Asking:
        asked = self._waiting()[:ROUND]
        answers: list[bool] = []

        def keep(mistake: Mistake, is_right: bool) -> None:
            answers.append(is_right)
            self.journal.add(Retried(self.practice.today(), mistake.key, is_right))

        for number, mistake in enumerate(asked, 1):
            recalled = yield from self.work(partial(self.practice.recall, mistake))
            if recalled is None:
                self.stage.notify("That mistake's match has changed, or is gone.")
                return False
            if not (yield from self._ask(f"Mistake {number} of {len(asked)}", recalled, partial(keep, mistake))):
                return False
        return (yield from self.show(Outcome(self.context, self._summary(asked, answers))))

    def _summary(self, asked: list[Mistake], answers: list[bool]) -> RoundSummary:
        progress = self.journal.progress
        standings = {progress.standing(mistake.key, self.practice.today()) for mistake in asked}
        if not all(answers):
            advice = "The others will come back."
        elif Standing.RESTING in standings:
            advice = "I will ask again on another day."
        else:
            advice = "Those are mended for good."
        waiting = len(self._waiting())
        return RoundSummary(
            sign="WELL DONE!" if all(answers) else "MISTAKES",
            caption=f"{sum(answers)} of {len(answers)} right this time.",
            advice=advice,
            figures={"Mended": progress.mended, "Waiting": waiting},
            is_triumph=all(answers),
            onward="More" if waiting else "",
        )

    def _ask(self, title: str, recalled: Recalled, keep: Callable[[bool], None]) -> Asking:
        moment = recalled.moment
        if isinstance(moment, Miscount):
            return (yield from self._ask_count(title, moment, keep))
        view = coach.view_to_judge(moment.before, moment.seat)
        if isinstance(view, ClassicView) and view.cut is None:
            question = TossQuestion(self.context, title, view, lambda judgement: keep(judgement.is_right))
            return (yield from self.show(question))
        return (yield from self._ask_at_table(recalled, view, moment.move, keep))

    def _ask_count(self, title: str, miscount: Miscount, keep: Callable[[bool], None]) -> Asking:
        assert miscount.before.due
        starter = miscount.before.pack.cut
        hand = Hand(without(miscount.before.due.cards, (starter,)), starter, miscount.kind == "crib")
        claims: list[int] = []
        if not (yield from self.show(CountQuestion(self.context, title, hand, claims.append))):
            return False
        keep(claims[0] == hand.points)
        remark = f"In the game you claimed {miscount.claimed}."
        return (yield from self.show(CountAnswer(self.context, hand, claims[0], remark)))

    def _ask_at_table(self, recalled: Recalled, view: View, in_game: Move, keep: Callable[[bool], None]) -> Asking:
        answers: list[tuple[Judgement, str]] = []

        def judge(move: Move) -> tuple[Judgement, str]:
            return Judgement.of(view, move), as_sentence(coach.reason(view, move, room=MARGIN))

        def judging(move: Move) -> Script:
            answers.append((yield from self.work(partial(judge, move))))
            table.close()

        table = self.context.table(recalled.cursor(lambda move: table.run(judging(move))))
        self.stage.push(table)
        yield 0.0
        if not answers:
            return False
        judgement, reason = answers[0]
        keep(judgement.is_right)
        picture = self.context.table(table.cursor)  # What was picked up at the other table does not show on this.
        return (yield from self.show(TableAnswer(self.context, picture, judgement, reason, in_game)))
