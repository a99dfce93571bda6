"""Proof of a fair deal: a finished game's seed and all its cards, and the same cards to play again."""

from functools import partial

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.shuffle import make_pack
from retro_crib.scenes.context.context import Arrival, Context, MatchScene
from retro_crib.scenes.link import hosting
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import cut


class FairDeal(MatchScene):
    def __init__(self, context: Context, cursor: Cursor, index: int | None = None) -> None:
        super().__init__(context, cursor)
        self.index = cursor.scoreboard.finished_games - 1 if index is None else index
        self.game = cursor.scoreboard.finished_deals(self.index)
        self.number = 0  # The deal that is shown, from 0.

    def draw(self, page: Page) -> None:
        game, deal = self.game, self.game.deals[self.number]
        page.old_window(WHOLE, f"The cards of game {self.index + 1}")
        page.old_write(2, 2, "Seed", DARK_GREY)
        page.old_prose(Box(7, 2, 31, 2), cut(game.settings.seed, 62) or "none", PURPLE)
        seeded = make_pack(game.settings.seed, self.number + 1, deal.dealer, len(deal.pack.hands[0]))
        if (seeded.hands, seeded.cut) != (deal.pack.hands, deal.pack.cut):
            verdict = "These cards are the record's own."
        elif deal.has_die and seeded.die != deal.pack.die:
            verdict = f"The seed gives a die of {seeded.die}, not {deal.pack.die}."
        else:
            verdict = "✓ These cards follow from the seed."
        page.old_write(2, 4, verdict, BLACK)
        page.old_rule(2, 5, 36)
        page.old_write(2, 6, f"Deal {self.number + 1} of {len(game.deals)}: {self.seats[deal.dealer].owns} deal", BLACK)
        for y, seat in zip((8, 11), self.seats.order, strict=True):
            page.old_write(2, y, self.seats[seat].name, self.seats[seat].colour)
            cards.spelled(page, 11, y, deal.pack.hands[seat][:7])
            cards.spelled(page, 11, y + 1, deal.pack.hands[seat][7:])
        page.old_write(2, 14, "Cut", DARK_GREY)
        cards.spelled(page, 11, 14, [deal.pack.cut])
        if deal.has_die:
            page.old_write(17, 14, f"Die {deal.pack.die}", DARK_GREY)
        buttons = [closing(self.close)]
        if len(game.deals) > 1:
            buttons.append(Button("back", "Back", partial(self.turn, -1), "b"))
            buttons.append(Button("next", "Next", partial(self.turn, 1), "n"))
        page.old_buttons(23, *buttons)
        if not self.context.allows(Right.CHOOSE_MATCH):
            return
        kept = "kept" if self.cursor.keeping in ("kept", "filed") else "not saved yet"
        page.old_prose(
            Box(2, 16, 36, 3), f"Play this game again, as a new match. The present match is {kept}.", DARK_GREY
        )
        theirs = Button("swapped", f"{self.seats[self.seats.other].whose} cards", partial(self.play_again, True), "2")
        page.old_buttons(20, Button("same", "Same cards", partial(self.play_again, False), "1"), theirs)

    def turn(self, by: int) -> None:
        self.number = (self.number + by) % len(self.game.deals)

    def play_again(self, swapped: bool) -> None:
        session = self.context.library.begin_again(self.game, swapped=swapped)
        has_guest = session.settings.two_people and not self.cursor.shares_screen
        if has_guest:
            hosting.offer(self.context, session)
        else:
            hosting.sit(self.context, session, Arrival.DEALING)
