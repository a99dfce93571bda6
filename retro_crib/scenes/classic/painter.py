"""Draws classic's table as it stands at one moment. It decides nothing about the game."""

from typing import cast

from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.calls import calls, gathered, short_calls
from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import pips
from retro_crib.rules.events import Event
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic import felt, layout, plates, show
from retro_crib.scenes.classic.motion import Motion
from retro_crib.scenes.context.seats import seats_at
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import LARGE, Flight, Laid
from retro_crib.scenes.pieces.count import title
from retro_crib.scenes.pieces.felt import cloth
from retro_crib.scenes.ui.page import Page


def count_has_ended(view: ClassicTableView) -> bool:
    """Whether the last count is over, and no one has led to the next."""
    return len(view.piles) > 1 and not view.pile


class Painter:
    """It serves for one page. Call `begin`, then what the moment needs, and then `finish`."""

    def __init__(self, page: Page, cursor: Cursor, motion: Motion, flight: Flight | None) -> None:
        self._page = page
        self._cursor = cursor
        self._motion = motion
        self._flight = flight
        self._view = cast(ClassicTableView, cursor.view)
        self._seats = seats_at(cursor)
        self._cloth = cloth(cursor.settings)

    def _side(self, seat: int) -> int:
        return self._seats.order.index(seat)

    def _is_clear(self, area: Box) -> bool:
        """Words are left out while a card flies over them, since a cell has no colours for both."""
        return self._flight is None or not felt.flight_box(self._flight).grown(1).rect.overlaps(area.rect)

    def begin(self) -> None:
        felt.draw_cloth(self._page, self._cursor.settings)

    def finish(self) -> None:
        page = self._page
        if self._flight:
            box = felt.flight_box(self._flight)
            cards.card(page, LARGE, Laid(self._flight.card, box.x, box.y))
        for seat, (_, front) in enumerate(self._motion.pegs()):
            plates.draw_plate(page, self._cursor, seat, min(front, self._view.target), self._motion.events_pegged)

    def dealing(self) -> None:
        page = self._page
        view = self._view
        size = self._cursor.settings.hand_size
        dealt = self._motion.dealt
        felt.draw_deck(page, self._cloth, None)
        if self._motion.cuts is not None and self._is_clear(layout.MIDDLE):
            felt.draw_middle(page, self._cloth, "Cut for deal", "The lower card deals")
        for seat, card in (self._motion.cuts or {}).items():
            box = layout.CUTS[self._side(seat)]
            cards.card(page, LARGE, Laid(card, box.x, box.y))
        felt.draw_other_hand(page, layout.other_columns(size)[: dealt[view.other]])
        own_columns = layout.fan_columns(size, layout.hand_room(has_crib=view.dealer == view.seat))
        self.backs(own_columns[: dealt[view.seat]])

    def backs(self, columns: range) -> None:
        """Draw the viewer's own cards face down."""
        cards.fan(self._page, LARGE, [Laid(None, column, layout.HAND_ROWS[0]) for column in columns])

    def surroundings(self, *, with_deck_and_crib: bool) -> None:
        """Draw the deck, the crib and the other hand."""
        page = self._page
        view = self._view
        side = self._side(view.dealer)
        if with_deck_and_crib:
            felt.draw_crib(page, self._cloth, side, is_filled=any(view.tosses))
            felt.draw_deck(page, self._cloth, view.cut)
        open_cards = self._cursor.other_hand
        if open_cards is not None:
            felt.draw_open_hand(page, [card for card in sorted(open_cards) if card not in self._motion.away])
        else:
            held = view.held[view.other]
            leaving = sum(card not in view.hand for card in self._motion.away)
            felt.draw_other_hand(page, layout.other_columns(held)[: held - leaving])

    def middle(self, text: str) -> None:
        """Say whose crib it is, over a line of text."""
        if self._is_clear(layout.MIDDLE):
            felt.draw_middle(self._page, self._cloth, f"{self._seats[self._view.dealer].whose} crib", text)

    def pile(self) -> None:
        """Draw the count and its cards. A count that has ended stays until the next lead."""
        page = self._page
        view = self._view
        is_landing = bool(self._motion.away)
        has_ended = count_has_ended(view) and not is_landing
        pile = view.piles[-2 if has_ended else -1] if view.piles else ()
        places = len(pile) + 1 if is_landing else len(pile)
        columns = layout.pile_columns(max(places, 1))
        room = columns[0] - 1
        count = pips(card for _, card in pile)
        felt.draw_pile(page, self._seats, pile, columns, cards.UNUSABLE if has_ended else cards.PLAIN)
        if has_ended:
            felt.draw_balloon(page, self._seats, None, 0, room)
            felt.draw_ended_count(page, self._cloth, count, room)
        else:
            felt.draw_balloon(page, self._seats, pile[-1][0] if pile else None, count, room)

    def claim(self, count: Event, news: str) -> None:
        """Draw a hand of the show that its owner is to count, with nothing that gives the count away."""
        show.draw_cards(self._page, self._cloth, count, ())
        show.draw_speech(self._page, self._side(count.seat), [f"count your {count.kind}"])
        self._caption(count, self._view.pegged or None, news)

    def counted(self, count: Event, long_count_at: int | None, news: str) -> None:
        """Draw a hand of the show with what has been called so far. The last call's cards are raised."""
        said = self._motion.phrases_said
        phrases = short_calls(count.items)[:said] if long_count_at is None else _long_calls(count)[: long_count_at + 1]
        texts = [text for text, _ in phrases] or ["no points"]
        raised: Cards = ()
        ink = None
        if long_count_at is not None or said:
            _, raised = phrases[-1]
            ink = self._seats[count.seat].colour
        show.draw_cards(self._page, self._cloth, count, raised)
        if said != 0:
            show.draw_speech(self._page, self._side(count.seat), texts, ink)
        self._caption(count, count.points if said is None else None, news)

    def _caption(self, count: Event, points: int | None, news: str) -> None:
        side = 1 - self._side(count.seat)
        show.draw_caption(self._page, self._cloth, side, title(self._seats, count), points, news)


def _long_calls(count: Event) -> list[tuple[str, Cards]]:
    items = gathered(count.items)
    return [(phrase, item.cards) for phrase, item in zip(calls(items), items, strict=True)]
