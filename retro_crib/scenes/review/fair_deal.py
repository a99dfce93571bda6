"""Proof of a fair deal: a finished game's seed and all its cards, and the same cards to play again."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.reader import game_of
from retro_crib.rules.record import Record
from retro_crib.rules.shuffle import Stated, make_pack
from retro_crib.scenes.club import club as games
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.host import OpenMatch
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage

T = TypeVar("T")


def _swapped(pair: tuple[T, T], swap: int) -> tuple[T, T]:
    return pair[swap], pair[1 - swap]


class FairDeal(Scene):
    def __init__(self, stage: Stage, sitting: OpenMatch, index: int | None = None) -> None:
        super().__init__(stage)
        self.match, self.number = sitting.record.match, 0
        self.index = len(self.match.past) - (self.match.open_game is not None) if index is None else index
        self.game = game_of(sitting.record, self.index)

    def draw(self, page: Page) -> None:
        game, deal = self.game, self.game.deals[self.number]
        page.window(WHOLE, f"The cards of game {self.index + 1}")
        page.write(2, 2, "Seed", DARK_GREY)
        page.prose(Box(7, 2, 31, 2), game.settings.seed or "none", PURPLE)
        seeded = make_pack(game.settings.seed, self.number + 1, deal.dealer, len(deal.pack.hands[0]))
        fair = seeded[:2] == deal.pack[:2]
        page.write(2, 4, "✓ These cards follow from the seed." if fair else "These cards are the record's own.", BLACK)
        page.label(
            1,
            6,
            f" Deal {self.number + 1} of {len(game.deals)}: {cards.whose(deal.dealer, 'your')} deal",
            DARK_GREY,
            38,
        )
        for seat, hand in enumerate(deal.pack.hands):
            page.write(2, 8 + 3 * seat, cards.NAMES[seat], cards.SEAT_COLOURS[seat])
            cards.spelled(page, 7, 8 + 3 * seat, hand[:7])
            cards.spelled(page, 7, 9 + 3 * seat, hand[7:])
        page.write(2, 14, "Cut", DARK_GREY)
        cards.spelled(page, 7, 14, [deal.pack.cut])
        if isinstance(deal, GridDeal) and deal.die:
            page.write(13, 14, f"Die {deal.die}", DARK_GREY)
        page.prose(Box(2, 16, 36, 3), "Play this game again, as a new match. The present match is kept.", DARK_GREY)
        turns = [("Back", partial(self.turn, -1), "b"), ("Next deal", partial(self.turn, 1), "n")]
        page.buttons(23, ("Close", self.close, "q"), *turns * (len(game.deals) > 1))
        page.buttons(20, ("Same cards", partial(self.again, 0), "1"), ("C64's cards", partial(self.again, 1), "2"))

    def turn(self, by: int) -> None:
        self.number = (self.number + by) % len(self.game.deals)

    def again(self, swap: int) -> None:
        """The seed would do, but for a record that states cards of its own."""
        game = self.game
        rules = {
            name: getattr(game.settings, name) for name in ("target", "lurch", "crib", "cube", "look_ahead", "seed")
        }
        settings = replace(
            self.match.settings, date="", start=_swapped(game.settings.start, swap), **rules
        ).consistent()
        packs = [Stated(_swapped(deal.pack.hands, swap), deal.pack.cut, deal.pack.die) for deal in game.deals]
        sitting = OpenMatch(Record.new(settings), packs=packs)
        games.deal(self.host, sitting, game.deals[0].dealer ^ swap)
        sitting.record.note_help()
        games.sit(self.stage, sitting, dealt=True)
