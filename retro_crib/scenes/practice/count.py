"""A hand to count, and then what a wrong count missed."""

from collections.abc import Callable
from functools import partial
from math import ceil

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import WIDTH, Box, Rect
from retro_crib.c64.palette import LIGHT_GREEN, LIGHT_GREY
from retro_crib.controls.actions import Step
from retro_crib.practice import counting
from retro_crib.practice.counting import Hand, Round
from retro_crib.rules import calls
from retro_crib.rules.counting import Item, Items
from retro_crib.rules.house_rules import EXPERT
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.pieces import cards, portraits
from retro_crib.scenes.practice.sheet import Sheet, draw_hoot
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import Control
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page
from retro_crib.scenes.ui.stage import Script

_KEYS = Box(8, 16, 30, 6)
_KEYS_ACROSS = 10
_CLOCK = Rect(72, 104, 184, 8)
_JUST_AFTER = 0.001  # The clock is read this long after its figure is due to change, so that it surely has.
_HURRY = 10  # The clock changes colour for this many last seconds.
_LINES = 5  # A hand with more combinations than this takes two columns.
_LIST_TOP = 72


class CountQuestion(Sheet):
    """The keys 0 to 29 serve every device, and typed figures move the focus to one. A `round` puts it on the clock."""

    typing = True

    def __init__(
        self, context: Context, title: str, hand: Hand, answered: Callable[[int], object], round: Round | None = None
    ) -> None:
        super().__init__(context)
        self.title = title
        self.hand = hand
        self.answered = answered
        self.round = round
        self.digits = ""
        self.focus = "0"
        self.clock_read_at = self.platform.now()
        if round:
            self.run(self._ticking(round))

    def _ticking(self, round: Round) -> Script:
        while round.seconds_left:
            yield (round.seconds_left % 1 or 1.0) + _JUST_AFTER
            self._read_clock(round)
        self.go_on()

    def _read_clock(self, round: Round) -> None:
        now = self.platform.now()
        round.spend(now - self.clock_read_at)
        self.clock_read_at = now

    def returned(self) -> None:
        """The clock stands still under a dialog."""
        self.clock_read_at = self.platform.now()

    def typed(self, key: str) -> bool:
        if key == "backspace":
            self.digits = self.digits[:-1]
        elif key.isascii() and key.isdecimal():
            longer = str(int(self.digits + key))
            self.digits = longer if int(longer) <= counting.HIGHEST else key
        else:
            return False
        self.focus = self.digits or "0"
        return True

    def stepped(self, step: Step) -> bool:
        self.digits = ""
        return False

    def claim(self, points: int) -> None:
        if self.round:
            self._read_clock(self.round)
        self.answered(points)
        self.go_on()

    def draw(self, page: Page) -> None:
        self.draw_sheet(page, self.title, 12)
        cards.row(page, cards.LARGE, 4, self.hand.cards, 13)
        cards.card(page, cards.LARGE, cards.Laid(self.hand.starter, 31, 4))
        page.write(108, 80, "The crib" if self.hand.is_crib else "The hand", self.cloth.ink, "^")
        page.write(268, 80, "Starter", self.cloth.ink, "^")
        if self.round:
            _draw_clock(page, self.round)
        else:
            page.write(WIDTH // 2, 108, "You miscounted this one in a game.", theme.TEXT, "^")
        portraits.draw_opponent(page, 2, _KEYS.y + 1, EXPERT)
        self._draw_keys(page)
        page.button(0, FOOT_ROW, self.close_button())
        how = page.to_device(
            keyboard="Type the count, and Return", joystick="Choose its count", mouse="Click its count"
        )
        page.write(WIDTH, 8 * FOOT_ROW + 4, how, theme.TEXT, ">")

    def _draw_keys(self, page: Page) -> None:
        page.rect(_KEYS.rect.grown(3, 0), theme.WELL, 4)
        for points in range(counting.HIGHEST + 1):
            down, across = divmod(points, _KEYS_ACROSS)
            box = Box(_KEYS.x + 3 * across, _KEYS.y + 2 * down, 3, 2)
            label = str(points)
            has_focus = page.offer(Control(label, box, partial(self.claim, points), label=label))
            key = box.rect
            page.rect(key.grown(-1), theme.FOCUS if has_focus else LIGHT_GREY, 3)
            page.lettered(
                key.middle[0] - 4 * len(label), key.y + 4, lettering.plain(page.font, label), label, theme.WELL
            )


def _draw_clock(page: Page, round: Round) -> None:
    seconds = ceil(round.seconds_left)
    ink = theme.WARNING if seconds <= _HURRY else theme.VALUE
    page.write(16, _CLOCK.y + 4, "✓", LIGHT_GREEN)
    page.figure(32, _CLOCK.y + 1, round.right, LIGHT_GREEN, "<")
    graphs.well(page, Rect(_CLOCK.x - 4, _CLOCK.y, _CLOCK.width + 8, 16))
    page.rect(Rect(_CLOCK.x, _CLOCK.y + 4, _CLOCK.width * seconds // counting.SECONDS, _CLOCK.height), ink)
    page.figure(WIDTH - 24, _CLOCK.y + 1, seconds, ink)
    page.write(WIDTH - 24, _CLOCK.y + 8, "s", ink)


class CountAnswer(Sheet):
    """Every combination of a hand, with those marked that would make up a shortfall."""

    def __init__(self, context: Context, hand: Hand, claimed: int, remark: str) -> None:
        super().__init__(context)
        self.hand = hand
        self.claimed = claimed
        self.remark = remark
        self.missed = counting.likely_missed(hand, claimed)
        self.focus = "next"
        self.platform.sound("count" if claimed == hand.points else "error")

    def draw(self, page: Page) -> None:
        hand = self.hand
        is_right = self.claimed == hand.points
        title = f"Yes, it is {hand.points}!" if is_right else f"It is {hand.points}, and you said {self.claimed}"
        self.draw_sheet(page, title, 8)
        self._draw_cards(page)
        graphs.well(page, Rect(4, _LIST_TOP - 4, WIDTH - 8, LINE * _LINES + 4))
        _draw_items(page, hand.items, self.missed)
        draw_hoot(page, Mood.PLEASED if is_right else Mood.CALM, f"{self._lesson()}\n{self.remark}")
        page.foot(self.close_button(), self.next_button())

    def _draw_cards(self, page: Page) -> None:
        """The cards that play no part in what was missed are shaded."""
        hand = self.hand
        in_missed = {card for item in self.missed for card in item.cards}
        for card, column in zip((*hand.cards, hand.starter), (6, 11, 16, 21, 35), strict=True):
            paper = cards.UNUSABLE if in_missed and card not in in_missed else cards.PLAIN
            cards.card(page, cards.MEDIUM, cards.Laid(card, column, 4, paper))
        page.write(8, 40, "Crib" if hand.is_crib else "Hand", self.cloth.ink)
        page.write(216, 40, "Starter", self.cloth.ink)

    def _lesson(self) -> str:
        hand = self.hand
        if self.claimed == hand.points:
            return "Nothing missed."
        if self.claimed > hand.points and hand.has_false_flush:
            return "A crib's flush needs all five."
        if self.claimed > hand.points:
            return f"That is {self.claimed - hand.points} too many."
        if len(self.missed) == 1:
            return f"Did you miss {_name(self.missed[0])}?"
        return "Did you miss those marked?" if self.missed else f"That is {hand.points - self.claimed} too few."


def _name(item: Item) -> str:
    return {"fifteen": "a fifteen", "nobs": "his nobs"}.get(item.kind, f"the {item.kind}")


def _draw_items(page: Page, items: Items, missed: Items) -> None:
    if not items:
        page.write(WIDTH // 2, _LIST_TOP + 2 * LINE, "Nothing scores", theme.NOTE, "^")
    is_narrow = len(items) > _LINES
    for index, item in enumerate(items):
        across, down = divmod(index, _LINES)
        x = 8 + 152 * across
        y = _LIST_TOP + LINE * down
        ink = theme.HEADING if item in missed else theme.TEXT
        if item in missed:
            page.write(x, y, "▸", ink)
        if is_narrow:
            label = "15" if item.kind == "fifteen" else item.kind.capitalize()
        else:
            label = calls.name(item).removeprefix("a ").capitalize()
        page.write(x + 8, y, label, ink)
        right = x + 144 if is_narrow else WIDTH - 16
        pitch = 16 if is_narrow else 24
        for place, card in enumerate(reversed(item.cards), 1):
            cards.spelled(page, right - pitch * (place + 1), y, [card], ink if item in missed else None)
        page.write(right, y, str(item.points), ink, ">")
