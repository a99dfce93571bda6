"""The screen "Your record". It opens at once, and fills in from a worker."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from retro_crib.c64.geometry import WIDTH
from retro_crib.matches.career import CareerIndex, Findings, Stopped
from retro_crib.matches.career_summary import CareerSummary, only_helped_games_show
from retro_crib.rules.games import GAMES
from retro_crib.scenes.career.pages import RATING, CareerPage, pages_of
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.figures import counted, draw_turning
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage
from retro_crib.scenes.ui.text import cut, fitting

if TYPE_CHECKING:
    from retro_crib.matches.practice import Practice

PRACTICE = "Practice"
# The wait between looks at what the worker has found grows from the first of these seconds to the second.
_SHORTEST_WAIT = 0.02
_LONGEST_WAIT = 0.25
_LAST_PAGE = 10**6  # It stays the last, though pages are added while the matches are read.
_LONGEST_TITLE = 16
_NEWS_WIDTH = 38
_BUTTON_WIDTH = 13
_LABEL_WIDTH = _BUTTON_WIDTH - 4  # A button also holds its key, a space and two arrows.


def _damage(findings: Findings) -> str:
    """Say how many matches are not wholly in the record."""
    skipped = findings.skipped
    in_part = findings.counted_in_part
    if skipped and in_part:
        return fitting(
            _NEWS_WIDTH,
            f"{counted(skipped, 'match', 'matches')} left out, {in_part:,} counted in part",
            f"{counted(skipped, 'match', 'matches')} left out, {in_part:,} cut short",
            f"{skipped:,} left out, {in_part:,} cut short",
        )
    if skipped:
        return f"{counted(skipped, 'unreadable match', 'unreadable matches')} left out"
    if in_part:
        return f"{counted(in_part, 'damaged match', 'damaged matches')} counted in part"
    return ""


class Career(Scene):
    backdrop = Backdrop.HIDDEN

    def __init__(
        self,
        stage: Stage,
        index: CareerIndex,
        games: Sequence[str],
        game: str | None = None,
        practice: "Practice | None" = None,
    ) -> None:
        super().__init__(stage)
        self.index = index
        self.practice = practice
        self.games = list(games)
        self.game = game  # Until one is chosen, the screen shows the game that was played last.
        self.helped: bool | None = None  # Until the player chooses, it shows helped games if only they have results.
        self.page_number = 0
        self.focus = "next"
        self._stop_worker = Event()
        self.summary = self._summarise()
        self.run(self._filling())

    def _summarise(self) -> CareerSummary:
        findings = self.index.findings or Findings()
        latest_first = (each.game for each in reversed(findings.games) if each.game in self.games)
        game = self.game or next(latest_first, self.games[0])
        helped = only_helped_games_show(findings, game) if self.helped is None else self.helped
        return CareerSummary(findings, game, helped)

    def _filling(self) -> Script:
        self._stop_worker.set()
        stop = Event()
        self._stop_worker = stop

        def stopped() -> bool:
            return stop.is_set() or self.platform.closing

        yield from self._watching(self._scan, stopped)
        if self.summary.finished and not stopped():
            yield from self._watching(self._rate, stopped)

    def _scan(self, stopped: Stopped) -> None:
        if self.practice:
            self.practice.journal.load()
        self.index.scan(stopped)

    def _rate(self, stopped: Stopped) -> None:
        self.index.rate(self.summary.unrated(), stopped)

    def _watching(self, job: Callable[[Stopped], object], stopped: Stopped) -> Script:
        """Give the worker a job, and show its findings as they come."""
        future = self.platform.work(partial(job, stopped))
        wait = _SHORTEST_WAIT
        while True:
            done = future.done()
            if self.index.findings is not self.summary.findings:
                self.summary = self._summarise()
            if done:
                break
            yield wait
            wait = min(1.2 * wait, _LONGEST_WAIT)
        if not stopped():
            future.result()

    def left(self) -> None:
        self._stop_worker.set()

    def show(self, game: str, helped: bool | None) -> None:
        self.game = game
        self.helped = helped
        self.summary = self._summarise()
        self.run(self._filling())

    def pages(self) -> list[CareerPage]:
        """Practice has a page once the player has done any, or has asked for that page."""
        from retro_crib.scenes.career.practice_page import draw_practice  # It would slow the launch.

        pages = pages_of(self.summary)
        if self.practice and (self.practice.journal.progress.days or self.page_number == _LAST_PAGE):
            draw = partial(draw_practice, self.practice.journal.progress, self.practice.today())
            pages.append(CareerPage(PRACTICE, draw))
        return pages

    def turn_to_practice(self) -> None:
        self.page_number = _LAST_PAGE
        self.focus = "close"

    def turn(self, by: int) -> None:
        count = len(self.pages())
        self.game = self.summary.game
        self.page_number = (min(self.page_number, count - 1) + by) % count

    def draw(self, page: Page) -> None:
        pages = self.pages()
        number = min(self.page_number, len(pages) - 1)
        shown = pages[number]
        page.sheet(shown.title)
        page.write(WIDTH - 16, 24, f"{number + 1} of {len(pages)}", theme.NOTE, ">")
        if shown.title == PRACTICE:
            shown.draw(page)
            page.button(0, FOOT_ROW, closing(self.close))
            draw_turning(page, self.turn)
            return
        self._draw_subheading(page, shown)
        findings = self.summary.findings
        if self.index.findings and (findings.games or not findings.unread):
            shown.draw(page)
        page.write(WIDTH // 2, 168, self._news(shown) or shown.note, theme.VALUE if self.script else theme.NOTE, "^")
        self._draw_buttons(page, shown)

    def _draw_subheading(self, page: Page, shown: CareerPage) -> None:
        name = cut(GAMES[self.summary.game].title, _LONGEST_TITLE)
        page.write(16, 24, name)
        if self.summary.helped and not shown.between_people:
            page.write(24 + 8 * len(name), 24, "with help", theme.HEADING)

    def _draw_buttons(self, page: Page, shown: CareerPage) -> None:
        summary = self.summary
        next_game = self.games[(self.games.index(summary.game) + 1) % len(self.games)]
        label = cut(GAMES[next_game].title, _LABEL_WIDTH)
        page.button(0, FOOT_ROW, closing(self.close))
        page.button(12, FOOT_ROW, Button("game", label, partial(self.show, next_game, self.helped), "g"), _BUTTON_WIDTH)

        label = "Unhelped" if summary.helped else "Helped"
        swap = None if shown.between_people else partial(self.show, summary.game, not summary.helped)
        page.button(26, FOOT_ROW, Button("helped", label, swap, "h"), _BUTTON_WIDTH + 1)
        draw_turning(page, self.turn)

    def _news(self, shown: CareerPage) -> str:
        findings = self.summary.findings
        if self.script:
            if findings.unread:
                return f"Reading your matches: {findings.unread:,} to go"
            if not self.index.findings:
                return "Reading your matches…"
            if shown.title == RATING and (waiting := self.summary.unrated()):
                return f"Rating your games: {len(waiting)} to go"
        return _damage(findings) if self.page_number == 0 else ""
