"""The scorecard of a match that ends. It lies on the table between the games, and after the last."""

from collections.abc import Sequence
from dataclasses import replace

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import BLACK, GREY, WHITE
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.scorecard import CLUB_GAMES, Entry, Scorecard
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.context.opponents import mood_after
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.link import hosting
from retro_crib.scenes.pieces import portraits, room
from retro_crib.scenes.pieces.match_marks import title_of, verdict_of
from retro_crib.scenes.pieces.pegs import peg_head
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page

_MIDDLE = WIDTH // 2
_FELT = Box(1, 4, COLUMNS - 2, 18)
_PAPER = Rect(92, 32, 136, 128)
_LINES = Rect(96, 50, 128, 108)  # The games are listed here.
_PLATES = (Rect(12, 32, 72, 128), Rect(236, 32, 72, 128))
_MOST_LINES = CLUB_GAMES
_ROOMY = 20  # A line that is this high has room for the tall letters.
_OUTWARD = (-1, 1)  # This is the way from the middle of the screen to each side.


def _centred(page: Page, middle: int, y: int, text: str, ink: int) -> None:
    """Write a line exactly about a pixel, where `Page.write` would move it to a cell."""
    page.lettered(middle - 4 * len(text), y, lettering.plain(page.font, text), text, ink)


def _numbers_shown(card: Scorecard) -> Sequence[int]:
    """Return the indexes of the games that get a line. Each draw adds one, and the earliest give way to the latest."""
    draws = sum(entry.winner is None for entry in card.entries)
    reached = len(card.entries) + (not card.over)
    first = max(reached - _MOST_LINES, 0)
    return range(first, card.length + draws)[:_MOST_LINES]


def _draw_paper(page: Page, card: Scorecard, seats: Seats) -> None:
    page.rect(_PAPER, WHITE, 2)
    page.write(_MIDDLE, 36, "Game", BLACK, "^")
    for seat, outward in zip(seats.sides, _OUTWARD, strict=True):
        _centred(page, _MIDDLE + 52 * outward, 36, "Pts" if card.is_club else "Won", seats[seat].colour)
    numbers = _numbers_shown(card)
    height = _LINES.height // len(numbers)
    for place, number in enumerate(numbers):
        line = _LINES._replace(y=_LINES.y + height * place, height=height)
        _draw_rule(page, line.y - 1, seats)
        is_reached = number < len(card.entries) + (not card.over)
        _centred(page, _MIDDLE, line.middle[1] - 4, str(number + 1), BLACK if is_reached else GREY)
        if number < len(card.entries):
            _draw_entry(page, line, card, card.entries[number], seats)


def _draw_rule(page: Page, y: int, seats: Seats) -> None:
    """Each side's half is in its own ink, since it shares cells with that side's figures."""
    left, right = (seats[seat].colour for seat in seats.sides)
    dots = ("#." * 28,)
    page.paint(_LINES.x, y, dots, left)
    page.paint(_MIDDLE + 9, y, (dots[0][:-1],), right)


def _draw_entry(page: Page, line: Rect, card: Scorecard, entry: Entry, seats: Seats) -> None:
    """Write both scores, and in a badge at the winner's side what the game earned."""
    y = line.middle[1]
    for seat, outward in zip(seats.sides, _OUTWARD, strict=True):
        ink = seats[seat].colour
        right = _MIDDLE + 28 * outward + 12
        if line.height >= _ROOMY:
            page.tall(right, y - 8, str(entry.scores[seat]), ink, ">")
        else:
            page.write(right, y - 4, str(entry.scores[seat]), ink, ">")
        if earned := card.earned(entry, seat):
            middle = _MIDDLE + 56 * outward
            height = min(line.height - 3, 13)
            page.rect(Rect(middle - 7, y - 1 - height // 2, 14, height), ink, 2)
            _centred(page, middle, y - 4, str(earned), WHITE)


def _draw_plate(page: Page, plate: Rect, card: Scorecard, seat: int, who: Seat) -> None:
    middle = plate.middle[0]
    column = middle // 8 - portraits.SIZE // 2
    page.rect(plate, who.colour, 5)
    if who.is_computer:
        portraits.draw_opponent(page, column, 5, who.level, mood_after(card.leader, seat))
    else:
        portraits.draw_medallion(page, column, 5, who)
    _centred(page, middle, 76, who.name, theme.TEXT)

    points = card.points[seat]
    total = lettering.display(str(points), room.GOLD.letters if seat == card.leader else (WHITE, WHITE, WHITE))
    page.paint(middle - len(total[0]) // 2, 88, total)
    page.read_as(middle - 4 * len(str(points)), 96, str(points))
    unit = "point" if card.is_club else "game"
    _centred(page, middle, 116, unit if points == 1 else f"{unit}s", theme.TEXT)

    if card.is_club:
        page.rule(plate.x + 8, 128, plate.width - 16, theme.TEXT)
        _centred(page, middle, 132, counted(card.wins[seat], "win"), theme.TEXT)
        _centred(page, middle, 132 + LINE, f"{card.spread(seat):+} net", theme.TEXT)
    else:
        _draw_track(page, middle, card.games_to_win, points, who)


def _draw_track(page: Page, middle: int, holes: int, pegs: int, who: Seat) -> None:
    """Draw a hole for each game that wins the match, with a peg in those that have been won."""
    left = middle - 8 * holes
    page.rect(Rect(left, 133, 16 * holes, 14), BLACK, 3)
    for hole in range(holes):
        x = left + 16 * hole + 4
        if hole < pegs:
            page.paint(x, 136, peg_head(who), who.ink)
        else:
            page.outline(Rect(x + 1, 137, 6, 6), GREY, 2)


def _standing(card: Scorecard, seats: Seats) -> str:
    if card.over:
        return verdict_of(card, seats)
    lead = "All square" if card.leader is None else seats[card.leader].does("lead")
    if not card.is_club:
        return f"{lead}. First to {card.games_to_win} games."
    if not card.entries:
        return "A win is 2 points, and a skunk is 3."
    return f"{lead}, with {counted(card.length - len(card.entries), 'game')} left."


class ScorecardScreen(MatchScene):
    """`next_game` is given if the table is between two games."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor, next_game: Act | None = None) -> None:
        super().__init__(context, cursor)
        self.card = cursor.scoreboard.scorecard
        self.next_game = next_game
        self.focus = "next" if self._way_on() else "close"

    def _way_on(self) -> Button | None:
        if self.card.over:
            may_begin = self.context.allows(Right.CHOOSE_MATCH)
            return Button("next", "Rematch", self._begin_rematch, "n") if may_begin else None
        if self.next_game:
            return Button("next", f"Game {len(self.card.entries) + 1}", self._go_on, "n")
        return None

    def _go_on(self) -> None:
        assert self.next_game
        self.close()
        self.next_game()

    def _begin_rematch(self) -> None:
        """Begin another match like this one, for the same players at the same screens."""
        library = self.context.library
        assert library.current
        session = library.begin(replace(library.current.settings, date="").consistent())
        session.opened.person = library.current.person
        hosting.play_again(self.context, session)

    def draw(self, page: Page) -> None:
        seats = self.seats
        room.draw_room(page, _FELT)
        title = title_of(self.card.kind)
        page.tall(_MIDDLE, 4, f"{title}: the result" if self.card.over else title, theme.HEADING, "^")
        _draw_paper(page, self.card, seats)
        for plate, seat in zip(_PLATES, seats.sides, strict=True):
            _draw_plate(page, plate, self.card, seat, seats[seat])
        page.write(_MIDDLE, 164, _standing(self.card, seats), BLACK, "^")

        statistics = Button("statistics", "Statistics", self.context.opener(Statistics, self.cursor), "i")
        page.buttons(FOOT_ROW, closing(self.close, "Table"), statistics, left=0)
        if way_on := self._way_on():
            page.buttons(FOOT_ROW, way_on, right=COLUMNS)
