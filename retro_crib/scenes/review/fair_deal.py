"""Proof of a fair deal: a finished game's seed and all its cards, and the same cards to play again."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.matches.store import OpenMatch
from retro_crib.record.reader import game_of
from retro_crib.record.record import Record
from retro_crib.record.same_cards import lay_by
from retro_crib.rules.shuffle import Stated, make_pack
from retro_crib.scenes.club.club import Club, MatchScene
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Button, Page, closing, cut

T = TypeVar("T")


def _swapped(pair: tuple[T, T], swap: int) -> tuple[T, T]:
    return pair[swap], pair[1 - swap]


class FairDeal(MatchScene):
    def __init__(self, club: Club, match: OpenMatch, index: int | None = None) -> None:
        super().__init__(club, match)
        self.match, self.number = self.record.match, 0
        self.index = self.match.finished - 1 if index is None else index
        self.game = game_of(self.record, self.index)

    def draw(self, page: Page) -> None:
        game, deal = self.game, self.game.deals[self.number]
        page.window(WHOLE, f"The cards of game {self.index + 1}")
        page.write(2, 2, "Seed", DARK_GREY)
        page.prose(Box(7, 2, 31, 2), cut(game.settings.seed, 62) or "none", PURPLE)
        seeded = make_pack(game.settings.seed, self.number + 1, deal.dealer, len(deal.pack.hands[0]))
        if (seeded.hands, seeded.cut) != (deal.pack.hands, deal.pack.cut):
            verdict = "These cards are the record's own."
        elif deal.has_die and seeded.die != deal.pack.die:
            verdict = f"The seed gives a die of {seeded.die}, not {deal.pack.die}."
        else:
            verdict = "✓ These cards follow from the seed."
        page.write(2, 4, verdict, BLACK)
        page.rule(2, 5, 36)
        page.write(2, 6, f"Deal {self.number + 1} of {len(game.deals)}: {self.seats[deal.dealer].owns} deal", BLACK)
        for y, seat in zip((8, 11), self.seats.order, strict=True):
            page.write(2, y, self.seats[seat].name, self.seats[seat].colour)
            cards.spelled(page, 11, y, deal.pack.hands[seat][:7])
            cards.spelled(page, 11, y + 1, deal.pack.hands[seat][7:])
        page.write(2, 14, "Cut", DARK_GREY)
        cards.spelled(page, 11, 14, [deal.pack.cut])
        if deal.has_die:
            page.write(17, 14, f"Die {deal.pack.die}", DARK_GREY)
        buttons = [closing(self.close)]
        if len(game.deals) > 1:
            buttons.append(Button("back", "Back", partial(self.turn, -1), "b"))
            buttons.append(Button("next", "Next", partial(self.turn, 1), "n"))
        page.buttons(23, *buttons)
        if self.club.leave:  # a guest begins no match
            return
        kept = "not saved yet" if self.open_match in self.club.store.at_risk() else "kept"
        page.prose(Box(2, 16, 36, 3), f"Play this game again, as a new match. The present match is {kept}.", DARK_GREY)
        theirs = Button("swapped", f"{self.seats[self.seats.other].whose} cards", partial(self.again, 1), "2")
        page.buttons(20, Button("same", "Same cards", partial(self.again, 0), "1"), theirs)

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
        packs = [
            Stated(_swapped(deal.pack.hands, swap), deal.pack.cut, deal.pack.die if deal.has_die else None)
            for deal in game.deals
        ]
        match = OpenMatch(Record.new(settings), person=self.open_match.person)
        lay_by(match.record, packs)
        self.club.deal(match, game.deals[0].pone if swap else game.deals[0].dealer)
        match.record.note_help()
        self.club.sit(match, dealt=True)
