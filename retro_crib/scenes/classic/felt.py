"""What lies on classic's table: the deck, the pile, the crib, the balloons and the show."""

import re

from retro_crib.c64 import art
from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.rules.calls import calls, gathered
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.classic import ClassicDeal, Pile
from retro_crib.rules.counting import pips
from retro_crib.rules.deal import Event
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

FELT = Box(0, 10, COLUMNS, 13)
DECK = Box(1, 11, 3, 4)
CRIB = Box(35, 18, 3, 4)
THEIRS = Box(36, 11, 3, 4)
SPEECH = Box(1, 17, 38, 6)


def hand_box(index: int, raised: bool = False) -> Box:
    return Box(6 + 4 * index, 17 if raised else 18, 3, 4)


def pile_box(index: int, size: int) -> Box:
    return Box(6 + index * (4 if size <= 4 else 3 if size <= 5 else 2), 11, 3, 4)


def _fan(page: Page, laid: list[tuple[Box, Card | None]]) -> None:
    for index, (box, card) in enumerate(laid):
        if index and laid[index - 1][0].right >= box.x:
            cards.overlap(page, box)
        cards.card(page, box, card)


def draw_others(page: Page, seats: Seats, deal: ClassicDeal, theirs: int) -> None:
    """The deck, the other side's cards and the crib."""
    cards.card(page, DECK, deal.view(seats.viewer).cut)
    _fan(page, [(THEIRS._replace(x=THEIRS.x - 2 * index), None) for index in reversed(range(theirs))])
    title = f"{seats[deal.dealer].whose} crib"
    page.label(28, CRIB.y - 2, title, seats[deal.dealer].colour, 12, "^")
    if any(deal.tossed):
        cards.card(page, CRIB, None)


def draw_pile(page: Page, seats: Seats, pile: Pile, gone: int | None, room: int = 0) -> None:
    """The cards of one count, each over its owner's mark, and what each side last called."""
    said, laid = ["", ""], list[Card]()
    boxes = [pile_box(index, len(pile) + room) for index in range(len(pile))]
    _fan(page, [(box, card) for box, (_, card) in zip(boxes, pile, strict=True)])
    for box, (seat, card) in zip(boxes, pile, strict=True):
        page.label(box.x, box.bottom + 1, "▼" if seat == seats.viewer else "▲", seats[seat].colour)
        laid.append(card)
        said[seat] = str(pips(laid))
    if gone is not None:
        said[gone] = "Go"
    for seat, words in enumerate(said):
        if words:
            _balloon(page, seats, seat, words, latest=bool(pile) and seat == pile[-1][0])


def _balloon(page: Page, seats: Seats, seat: int, words: str, latest: bool) -> None:
    box = Box(24, 19 if seat == seats.viewer else 12, 4, 1)
    cards.blank(page, box)
    page.write(box.x, box.y, f"{words:^4}", seats[seat].colour if latest or words == "Go" else DARK_GREY)
    x, tail = (box.x - 1, "tail-left") if seat == seats.viewer else (box.right, "tail-right")
    cell = box.y * COLUMNS + x
    page.glyphs[cell] = (page.glyphs[cell] | art.glyph(tail)) & ~art.cells(tail, ".")[0][0]


def draw_show(page: Page, seats: Seats, count: Event, told: int | None, picked: int | None) -> None:
    """A hand beside the starter, and the first `told` phrases of its count. One combination's cards are raised."""
    items = gathered(count.items)
    raised: Cards = items[picked].cards if picked is not None else ()
    for index, card in enumerate((count.cards[-1], *sorted(count.cards[:-1]))):
        box = Box(4 + 4 * index if index else 2, 11 if card in raised else 12, 3, 4)
        cards.card(page, box, card)
    colour = seats[count.seat].colour
    page.label(26, 12, f"{seats[count.seat].whose} {count.kind}", colour, 12, "^")
    if told is None:
        page.label(26, 13, f"{count.points} point{'' if count.points == 1 else 's'}", colour, 12, "^")
    if told != 0:
        cards.blank(page, SPEECH._replace(height=spoken(calls(items) or ["No points"])[-1][1] - SPEECH.y + 1))
        for x, y, word, index in spoken(calls(items)[:told] or ["No points"]):
            page.write(x, y, word, PURPLE if index == picked else BLACK, reverse=index == picked)


def spoken(phrases: list[str]) -> list[tuple[int, int, str, int]]:
    """Each word's place in the speech box, and its phrase's number."""
    words, x, y = [], SPEECH.x, SPEECH.y
    for index, phrase in enumerate(phrases):
        text = (phrase if index else phrase.capitalize()) + ("," if index < len(phrases) - 1 else "")
        for word in re.findall(r"\S+ ?", text):
            if x + len(word.rstrip()) > SPEECH.right:
                x, y = SPEECH.x, y + 1
            words.append((x, y, word[: SPEECH.right - x], index))
            x += len(word)
        x += 1
    return words
