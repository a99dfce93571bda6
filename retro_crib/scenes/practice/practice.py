"""The screen "Practice": Hoot at the table, the five things to practise, and a peg for each day of it."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import NamedTuple

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import BLACK, LIGHT_GREEN, WHITE
from retro_crib.practice import counting, mistakes
from retro_crib.rules.cards import Card
from retro_crib.rules.house_rules import EXPERT
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.pieces import cards, room
from retro_crib.scenes.pieces.day_board import draw_day_board
from retro_crib.scenes.practice.days_deal import DaysDealDrill
from retro_crib.scenes.practice.drills import CountingDrill, DaysHandDrill, Drill, MistakesDrill, TossDrill
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, Control, closing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page
from retro_crib.scenes.ui.stage import Script

_FELT = Box(1, 8, COLUMNS - 2, 14)
_LIST = Box(9, 8, 29, 10)
_BALLOON = Rect(80, 28, 240, 26)
_TAIL = ("-------#", "-----###", "---#####", "########", "--######", "-----###")
_CARDS = (cards.Laid(Card.parse("7D"), 2, 10), cards.Laid(Card.parse("8S"), 4, 11))
_LOOK_EVERY = 0.25  # While the mistakes are searched for, their number is drawn again this often.
_DONE = "✓ "


class _Entry(NamedTuple):
    id: str
    label: str
    state: str
    remark: str  # What Hoot says of it.
    drill: Callable[[Context], Drill] | None


class Practice(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.practice = context.library.practice
        self.journal = self.practice.journal
        self.is_loaded = False
        self._stop_search = Event()
        self.platform.music("")
        self.run(self._loading())

    def _loading(self) -> Script:
        yield from self.work(self.journal.load)
        self.is_loaded = True
        self._suggest()
        if self.journal.trouble:
            self.stage.push(Question(self.stage, "Your progress", self.journal.trouble, picture="icon-warning"))
            return
        yield from self._searching()

    def _searching(self) -> Script:
        stop = Event()
        self._stop_search = stop
        search = partial(self.practice.mistakes.search, self.journal.progress, self.practice.today())
        future = self.platform.work(partial(search, lambda: stop.is_set() or self.platform.closing))
        while not future.done():
            yield _LOOK_EVERY
        future.result()

    def _suggest(self) -> None:
        """Put the focus on the first of the day's two questions that is still open."""
        today = self.practice.today()
        progress = self.journal.progress
        if self.focus not in ("", "hand", "deal"):
            return
        if today not in progress.hands:
            self.focus = "hand"
        elif today not in progress.deals:
            self.focus = "deal"
        else:
            self.focus = "counting"

    def returned(self) -> None:
        self._stop_search.set()
        if self.is_loaded:
            self._suggest()
            self.run(self._searching())

    def left(self) -> None:
        self._stop_search.set()

    def begin(self, entry: _Entry) -> None:
        if entry.drill is None or not self.is_loaded:
            self.platform.sound("error")
            return
        self._stop_search.set()  # It would make the clock and the cards stutter.
        self.stage.push(entry.drill(self.context))

    def open_record(self) -> None:
        library = self.context.library
        career = Career(self.stage, library.career, list(self.context.catalogue), practice=self.practice)
        career.turn_to_practice()
        self.stage.push(career)

    def entries(self) -> list[_Entry]:
        progress = self.journal.progress
        best = f"Best {progress.best_round}" if progress.rounds else ""
        clock = f"How many hands can you count in {counting.SECONDS} seconds?"
        share = progress.share_of_good_tosses
        good = "" if share is None else f"{share:.0%} good"
        return [
            self._days_hand(),
            self._days_deal(),
            _Entry("counting", "Counting", best, clock, CountingDrill),
            _Entry("tosses", "Tosses", good, "Five close tosses. I will say what each is worth.", TossDrill),
            self._mistakes(),
        ]

    def _days_hand(self) -> _Entry:
        entry = _Entry("hand", "Today's hand", "New", "One toss, the same for everyone. What is yours?", DaysHandDrill)
        answer = self.journal.progress.hands.get(self.practice.today())
        if answer is None:
            return entry
        state = f"Lost {answer.loss:.1f}" if answer.loss else "The best"
        return entry._replace(state=_DONE + state, remark="I will have a new hand for you tomorrow.")

    def _days_deal(self) -> _Entry:
        today = self.practice.today()
        progress = self.journal.progress
        state = "Under way" if today in progress.begun else "New"
        entry = _Entry("deal", "Today's deal", state, "We each play Rusty with the same +CRIB+ cards.", DaysDealDrill)
        if today not in progress.deals:
            return entry
        ahead = progress.deals[today].against_expert
        state = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "Level"
        return entry._replace(state=_DONE + state, remark="See your grid beside mine. There is another tomorrow.")

    def _mistakes(self) -> _Entry:
        found = self.practice.mistakes.found
        waiting = len(mistakes.waiting(found, self.journal.progress, self.practice.today()))
        entry = _Entry("mistakes", "Your mistakes", "", "Finish a game, and I will bring its mistakes here.", None)
        if waiting:
            remark = "They come back until you get them right."
            return entry._replace(state=f"{waiting} waiting", remark=remark, drill=MistakesDrill)
        if self.script:
            return entry._replace(state="Looking…", remark="I am going over your finished games.")
        if found:
            return entry._replace(state=_DONE + "All done", remark="None is left for today. Go and make some more!")
        return entry

    def draw(self, page: Page) -> None:
        today = self.practice.today()
        progress = self.journal.progress
        entries = self.entries()
        room.draw_room(page, _FELT)
        is_done = today in progress.hands and today in progress.deals
        page.paint(16, 0, room.seated(EXPERT, Mood.PLEASED if is_done else Mood.CALM))
        page.paint(104, 0, lettering.display("PRACTICE", room.GOLD.letters))
        page.read_as(168, 8, "Practice")
        cards.fan(page, cards.LARGE, _CARDS)
        page.rect(_LIST.rect, theme.PANEL, 5)
        for index, entry in enumerate(entries):
            self._draw_entry(page, index, entry)
        draw_day_board(page, 2, 19, progress.days, today)
        remarks = {entry.id: entry.remark for entry in entries}
        _draw_balloon(page, remarks.get(self.focus, "The board has a peg for each day that you practise."))
        page.foot(closing(self.close), Button("record", "Record", self.open_record, "r"))
        streak = progress.streak(today)
        if self.journal.is_unsaved:
            page.write(WIDTH // 2 + 4, 8 * FOOT_ROW + 4, "Not saved", theme.WARNING, "^")
        elif streak > 1:
            page.write(WIDTH // 2 + 4, 8 * FOOT_ROW + 4, f"{streak} days running", theme.VALUE, "^")

    def _draw_entry(self, page: Page, index: int, entry: _Entry) -> None:
        box = Box(_LIST.x, _LIST.y + 2 * index, _LIST.width, 2)
        key = str(index + 1)
        has_focus = page.offer(Control(entry.id, box, partial(self.begin, entry), key, label=entry.label))
        ink = page.bar(box, has_focus)
        x = box.rect.x + 8
        y = box.rect.y + 4
        if page.device != "joystick":
            page.write(x, y, key, theme.KEY_IN_FOCUS if has_focus else theme.KEY)
        page.write(x + 16, y, entry.label, ink if entry.drill else theme.DISABLED)
        if self.is_loaded:
            state_ink = LIGHT_GREEN if entry.state.startswith(_DONE) else theme.VALUE
            page.write(box.rect.right - 8, y, entry.state, ink if has_focus else state_ink, ">")


def _draw_balloon(page: Page, text: str) -> None:
    page.rect(_BALLOON, WHITE, 5)
    page.paint(_BALLOON.x - 8, _BALLOON.y + 8, _TAIL, WHITE)
    page.prose(_BALLOON.grown(-8, -4)._replace(height=2 * LINE), text, BLACK, "^")
