"""Proof of a fair deal: a finished game's seed and all its cards, and the same cards to play again."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import LIGHT_GREEN
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.deal import Deal
from retro_crib.rules.shuffle import make_pack
from retro_crib.scenes.context.context import Arrival, Context, MatchScene
from retro_crib.scenes.link import hosting
from retro_crib.scenes.pieces import cards, felt
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.figures import draw_turning
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.text import cut, fitting

_FELT = Box(1, 3, 38, 13)
_HAND_COLUMNS = 29
_CUT_COLUMN = 34
_LETTERS = 36
_LONGEST_TITLE = 22


class FairDeal(MatchScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor, index: int | None = None) -> None:
        super().__init__(context, cursor)
        self.index = cursor.scoreboard.finished_games - 1 if index is None else index
        self.game = cursor.scoreboard.finished_deals(self.index)
        self.number = 0  # The deal that is shown, from 0.
        self.focus = "close"

    def draw(self, page: Page) -> None:
        deals = self.game.deals
        place = f"Game {self.index + 1}, deal {self.number + 1}"
        page.sheet(fitting(_LONGEST_TITLE, f"{place} of {len(deals)}", place))
        self._draw_cards(page, deals[self.number])
        self._draw_proof(page, deals[self.number])
        buttons = [closing(self.close)]
        if self.context.allows(Right.CHOOSE_MATCH):
            kept = "kept" if self.cursor.keeping in ("kept", "filed") else "not saved"
            page.write(16, 168, f"Play again? This match is {kept}.", theme.TEXT)
            buttons.append(Button("same", "Same cards", partial(self.play_again, False), "1"))
            buttons.append(Button("swapped", "Swapped", partial(self.play_again, True), "2"))
        page.buttons(FOOT_ROW, *buttons)
        if len(deals) > 1:
            draw_turning(page, self.turn)

    def _draw_cards(self, page: Page, deal: Deal) -> None:
        settings = replace(self.cursor.settings, shading=100)  # A weave would spoil the words on the cloth.
        ink = felt.cloth(settings).ink
        page.fill(Box(0, 2, COLUMNS, FOOT_ROW - 2), theme.FRAME)
        page.rect(Rect(0, 136, WIDTH, 44), theme.PANEL, 6)
        felt.table(page, _FELT, settings)
        for row, y, seat in zip((6, 12), (32, 80), reversed(self.seats.order), strict=True):
            who = self.seats[seat]
            page.write(16, y, who.does("deal") if seat == deal.dealer else who.name, ink)
            hand = deal.pack.hands[seat]
            size, pitch = (cards.MEDIUM, 4) if 4 * len(hand) <= _HAND_COLUMNS else (cards.SMALL, 2)
            cards.fan(page, size, [cards.Laid(card, 2 + pitch * index, row) for index, card in enumerate(hand)])
        page.write(8 * _CUT_COLUMN, 56, "Cut", ink)
        cards.card(page, cards.MEDIUM, cards.Laid(deal.pack.cut, _CUT_COLUMN, 9))
        if deal.has_die:
            page.write(8 * _CUT_COLUMN - 8, 108, f"Die {deal.pack.die}", ink)

    def _draw_proof(self, page: Page, deal: Deal) -> None:
        seed = self.game.settings.seed
        seeded = make_pack(seed, self.number + 1, deal.dealer, len(deal.pack.hands[0]))
        if (seeded.hands, seeded.cut) != (deal.pack.hands, deal.pack.cut):
            page.write(16, 140, "These cards are the record's own.", theme.TEXT)
        elif deal.has_die and seeded.die != deal.pack.die:
            page.write(16, 140, f"The seed gives a die of {seeded.die}, not {deal.pack.die}.", theme.WARNING)
        else:
            page.write(16, 140, "✓ These cards follow from the seed.", LIGHT_GREEN)
        page.write(16, 152, fitting(_LETTERS, f"Seed {seed or 'none'}", cut(seed, _LETTERS)), theme.VALUE)

    def turn(self, by: int) -> None:
        self.number = (self.number + by) % len(self.game.deals)

    def play_again(self, swapped: bool) -> None:
        session = self.context.library.begin_again(self.game, swapped=swapped)
        hosting.play_again(self.context, session, Arrival.DEALING)
