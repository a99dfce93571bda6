"""What lies on classic's table: the plates, the starter, the pile, the crib, the balloon and the show."""

from collections.abc import Sequence

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.events import Event
from retro_crib.rules.table_views import Pile
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.pieces.count import title
from retro_crib.scenes.table import old_strip as strip
from retro_crib.scenes.ui.page import Page

FELT = Box(0, 3, 30, 17)
PLATES = (Box(0, 20, 30, 2), Box(0, 1, 30, 2))  # the viewer's and the other's
CRIBS = (Box(25, 16, 4, 3), Box(25, 4, 4, 3))
DECK = Box(3, 9, 3, 4)
BALLOON = Box(25, 10, 4, 2)
HELP = Box(24, 14, 5)
CURTAIN = Box(1, 15, 23, 4)
SPEECH = Box(1, 15, 28, 4)
_PORTRAIT = Box(0, 1, 5, 4)
_STARTER = Box(1, 7, 7)
_PILE = 9  # its first column


def hand_box(index: int, size: int, raised: bool = False) -> Box:
    return Box((1 if size > 4 else 9) + 4 * index, 14 if raised else 15, 3, 4)


def their_box(index: int, size: int) -> Box:
    return Box((7 if size > 4 else 10) + 3 * index, 4, 2, 3)


def cut_box(is_viewers: bool) -> Box:
    return Box(14, 13 if is_viewers else 6, 3, 4)


def pile_box(index: int, size: int) -> Box:
    """In a long count the early ones show only their corners."""
    narrow = max(2 * size - 8, 0)
    x = _PILE + 2 * min(index, narrow) + 4 * max(index - narrow, 0)
    return Box(x, 9, 1 if index < narrow else 3, 4)


def caption(page: Page, box: Box, text: str) -> None:
    page.old_lettered(box, lettering.plain(page.font, text), text, page.old_colour_at(box.x, box.y))


def draw_plates(page: Page, seats: Seats, game: Scoreboard, scores: Sequence[int], *, settled: bool) -> None:
    games = game.tally(with_this_game=settled)
    natural = game.tally(natural=True, with_this_game=settled)
    winner = game.winner if settled else None
    for box, seat in zip(PLATES, seats.order, strict=True):
        who = seats[seat]
        page.old_fill(box, who.colour)
        if who.face:
            page.old_fill(_PORTRAIT, who.colour)
            cards.portrait(page, _PORTRAIT.x + 1, _PORTRAIT.y, who)
        left = 5 if who.face else 1
        page.old_tall(left, box.y, who.name, who.colour)
        if seat == winner:
            page.old_tall(left + len(who.name) + 1, box.y, "★", who.colour)
        if games == natural:
            caption(page, Box(13, box.y, 9, 2), f"Games {games[seat]}")
        else:  # a lurch has counted for more than one
            for y, (name, won) in enumerate((("Games", games[seat]), ("Natural", natural[seat])), box.y):
                page.old_label(12, y, f"{name:<7} {won}", who.colour)
        page.old_figure(Box(24, box.y, 5, 2), scores[seat], who.colour)


def draw_news(page: Page, text: str) -> None:
    """Midway between the plate and the buttons, if it fits beside the board."""
    fits = 0 < len(text) < FELT.width - 1
    page.old_fill(Box(0, PLATES[0].bottom, FELT.width), BLACK)
    strip.clear(page, "" if fits else text)
    if fits:
        page.old_stencil(Box(1, PLATES[0].bottom, len(text), 2), lettering.plain(page.font, text), BLACK, reverse=True)
        page.old_read_as(1, strip.STRIP.y, text)


def draw_deck(page: Page, starter: Card | None, *, covered: bool = False) -> None:
    """Where the coach has `covered` the top of the table, the starter is named below."""
    if starter:
        caption(page, _STARTER._replace(y=DECK.bottom + 1) if covered else _STARTER, "Starter")
    cards.card(page, DECK, starter)


def draw_crib(page: Page, seats: Seats, dealer: int, filled: bool) -> None:
    box = CRIBS[0 if dealer == seats.viewer else 1]
    if filled:
        cards.card(page, box, None)
        page.old_write(box.x, box.y + 1, "Crib", seats[dealer].colour)
    else:
        cards.slot(page, box, page.old_colour_at(box.x, box.y))
        caption(page, Box(box.x, box.y + 1, box.width), "Crib")


def draw_pile(page: Page, seats: Seats, pile: Pile, room: int = 0) -> None:
    """The cards of one count, each with a tab in its owner's colour, on its owner's side."""
    boxes = [pile_box(index, len(pile) + room) for index in range(len(pile))]
    for box, (seat, _) in zip(boxes, pile, strict=True):
        page.old_fill(Box(box.x, box.bottom if seat == seats.viewer else box.y - 1, box.width), seats[seat].colour)
    for box, (_, card) in zip(boxes, pile, strict=True):
        cards.card(page, box, card)


def draw_balloon(page: Page, seats: Seats, caller: int | None, value: int, what: str) -> None:
    """The one count, pointing to who called it."""
    caption(page, Box(BALLOON.x - 1, BALLOON.y - 2, 6), what)
    cards.blank(page, BALLOON)
    page.old_figure(BALLOON, value, DARK_GREY if caller is None else seats[caller].colour, reverse=False, align="^")
    if caller is not None:
        y, tail = (BALLOON.bottom, "tail-down") if caller == seats.viewer else (BALLOON.y - 1, "tail-up")
        for x, white in enumerate(art.cells(tail, ".")[0], BALLOON.x + 1):
            page.old_punch(x, y, white)


def draw_show(page: Page, seats: Seats, count: Event, raised: Cards) -> None:
    """A hand beside the starter, with some of its cards raised."""
    page.old_label(_PILE, DECK.y - 3, title(seats, count), seats[count.seat].colour, 15, "^")
    if count.cards[-1] not in raised:
        caption(page, _STARTER, "Starter")
    places = [DECK, *(pile_box(index, 4) for index in range(4))]
    for box, card in zip(places, (count.cards[-1], *sorted(count.cards[:-1])), strict=True):
        cards.card(page, box._replace(y=box.y - 1) if card in raised else box, card)


def draw_speech(page: Page, phrases: Sequence[str], lit: int | None = None) -> None:
    """If it is too long for the box, its last lines."""
    words = spoken(phrases)
    gone = max(words[-1][1] - SPEECH.height + 1, 0)
    cards.blank(page, SPEECH)
    top = SPEECH.y + (1 if words[-1][1] < 2 else 0)
    for x, y, word, index in words:
        if y >= gone:
            page.old_write(SPEECH.x + 1 + x, top + y - gone, word, PURPLE if index == lit else BLACK)


def spoken(phrases: Sequence[str]) -> list[tuple[int, int, str, int]]:
    """Each word's place in the speech box, and its phrase's number."""
    words, x, y = [], 0, 0
    for index, phrase in enumerate(phrases):
        text = (phrase if index else phrase[0].upper() + phrase[1:]) + ("," if index < len(phrases) - 1 else ".")
        for word in text.split():
            if x + len(word) > SPEECH.width - 2:
                x, y = 0, y + 1
            words.append((x, y, word, index))
            x += len(word) + 1
    return words
