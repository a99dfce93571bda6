"""The record of all the player's matches. It opens at once, and fills in from a worker."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.palette import BLUE, DARK_GREY, ORANGE, PURPLE
from retro_crib.c64.screen import COLUMNS, WHOLE, Box
from retro_crib.matches.career import CareerIndex, Findings, Stopped
from retro_crib.rules.games import GAMES
from retro_crib.scenes.career.book import Book
from retro_crib.scenes.career.leaves import leaves
from retro_crib.scenes.ui.page import Button, Page, closing
from retro_crib.scenes.ui.stage import Scene, Script, Stage

_GLANCE = 0.02  # seconds between looks at what the worker has found, at first
_LOOK = 0.25  # and later


class Career(Scene):
    def __init__(self, stage: Stage, index: CareerIndex, games: Sequence[str], game: str | None = None) -> None:
        super().__init__(stage)
        self.index = index
        self.games = games
        self.game, self.helped = game, False  # with no game, it shows the one that was played last
        self.leaf, self.focus = 0, "next"
        self.errand = object()  # the worker goes on only while this is the one that it was given
        self.book = self._book()
        self.run(self._filling())

    def _book(self) -> Book:
        findings = self.index.findings or Findings()
        latest = findings.games[-1].game if findings.games else next(iter(self.games))
        return Book(findings, self.game or latest, self.helped)

    def _filling(self) -> Script:
        self.errand = errand = object()

        def stopped() -> bool:
            return self.errand is not errand or self.platform.closing

        yield from self._watching(self.index.scan, stopped)
        if not stopped() and (games := self.book.unrated()):
            yield from self._watching(partial(self.index.rate, games), stopped)

    def _watching(self, job: Callable[[Stopped], object], stopped: Stopped) -> Script:
        future, wait = self.platform.work(partial(job, stopped)), _GLANCE
        while True:
            done = future.done()
            if self.index.findings is not self.book.findings:
                self.book = self._book()
            if done:
                break
            yield wait
            wait = min(1.2 * wait, _LOOK)
        if not stopped():
            future.result()

    def left(self) -> None:
        self.errand = object()

    def show(self, game: str, helped: bool) -> None:
        self.game, self.helped = game, helped
        self.book = self._book()
        self.run(self._filling())

    def turn(self, by: int) -> None:
        count = len(leaves(self.book))
        self.game, self.leaf = self.book.game, (min(self.leaf, count - 1) + by) % count

    def draw(self, page: Page) -> None:
        book, pages = self.book, leaves(self.book)
        number = min(self.leaf, len(pages) - 1)
        leaf = pages[number]
        helped = self.helped and not leaf.people
        page.window(WHOLE)
        page.fill(Box(0, 0, COLUMNS, 2), colour := ORANGE if helped else BLUE)
        page.tall(2, 0, leaf.title, colour)
        name = GAMES[book.game].title + (", helped" if helped else "")
        page.tall(COLUMNS - 2 - len(name), 0, name, colour)
        if self.index.findings and (book.findings.games or not book.findings.unread):
            leaf.draw(page)
        page.centre(19, self._news(leaf.title), PURPLE if self.script else DARK_GREY)
        games = list(self.games)
        other = games[(games.index(book.game) + 1) % len(games)]
        page.button(2, 21, Button("game", f"See {GAMES[other].title}", partial(self.show, other, self.helped), "g"), 17)
        apart = None if leaf.people else partial(self.show, book.game, not self.helped)
        page.button(21, 21, Button("helped", "See unhelped" if self.helped else "See helped", apart, "h"), 17)
        back, forth = partial(self.turn, -1), partial(self.turn, 1)
        turns = Button("back", "Back", back, "b"), Button("next", "Next", forth, "n")
        page.buttons(23, closing(self.close), *turns, x=2)
        page.write(32, 23, f"{f'{number + 1}/{len(pages)}':>6}", DARK_GREY)

    def _news(self, title: str) -> str:
        _, unread, skipped = self.book.findings
        if self.script and (unread or not self.index.findings):
            return f"Reading your matches: {unread:,} to go" if unread else "Reading your matches…"
        if self.script and title == "Rating" and (waiting := len(self.book.unrated())):
            return f"Rating your games: {waiting} to go"
        if skipped and not self.leaf:
            return f"{skipped:,} unreadable {'match' if skipped == 1 else 'matches'} left out"
        return ""
