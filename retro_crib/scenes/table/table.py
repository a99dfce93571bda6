"""What all tables share: the turn of play, the menus, and keeping the record."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar, cast

from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.matches.store import OpenMatch
from retro_crib.rules.cards import Card, parse_cards
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Deal
from retro_crib.rules.events import Event
from retro_crib.rules.match import Game, Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import View
from retro_crib.scenes.club.club import Club, TableScene
from retro_crib.scenes.club.place import Place
from retro_crib.scenes.menus import leaving
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import coaching, strip
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.ending import BEST_HAND, Ending, TwentyNine
from retro_crib.scenes.table.menu import menu_rows
from retro_crib.scenes.ui.menu import BAR, Menu, menu_bar
from retro_crib.scenes.ui.page import POINTER, Button, Control, Page, closing, nothing
from retro_crib.scenes.ui.stage import FRAME, Script

D = TypeVar("D", bound=Deal)

FELT = Box(0, 1, COLUMNS, 22)
_WAITS = dict.fromkeys(("crib", "cube", "look-ahead"), "deal") | dict.fromkeys(("target", "lurch"), "game")
_SAMPLE = parse_cards("AS KH QD JC")


class Tip(NamedTuple):
    """One prompt of the guided deal."""

    due: Callable[[], object]
    text: str


class Table(TableScene, Generic[D]):
    """While no script runs, the screen follows from the record, so a match that is reopened looks as it did."""

    patient = True
    spare: tuple[tuple[int, int], ...] = ((19, 22),)  # where there is room to say that the match is not saved

    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.wished = self.settings  # as they are being turned in the open menu
        self.message = ""
        self.hint: Hint | None = None
        self.doubted: Move | None = None  # while the tutor speaks of it
        self.chosen: list[Card] = []  # for the crib
        self.flight: cards.Flight | None = None
        self.undealt = False  # while the cards are on their way
        self.leisurely = self.hurried = False  # whether a press would hurry what is being shown, and whether one has
        self.unsaid = self.tips() if match.guided else []
        self.exposed = False  # whether the viewer has asked to see a hand that the other person must not
        self.awaiting = False  # whether the script waits for the other seat's move
        if self.shared:
            self.shared.revised = self._revised
        self._follow()

    def perform(self, seat: int, move: Move) -> Script:
        """Show a move, and `play` it."""
        raise NotImplementedError

    def dealing(self) -> Script:
        raise NotImplementedError

    def ready(self) -> None:
        """Put the focus where the player needs it."""
        raise NotImplementedError

    def hinted(self, hint: Hint) -> None:
        """Show a hint that has been asked for."""

    def tips(self) -> list[Tip]:
        return []

    def asks(self, seat: int) -> bool:
        """Whether the rules want something of this seat that is worth asking for."""
        return self.deal.turn == seat

    def waits(self) -> bool:
        """Whether the next step is the player's."""
        return self.deal.turn is None or self.seats[self.deal.turn].mover is None

    @property
    def aside(self) -> Box:
        """Where a word can be said without hiding the player's cards."""
        return Box(0, 1, BAR.width, 7)

    @property
    def shared(self) -> Place | None:
        return self.record if isinstance(self.record, Place) else None

    @property
    def pondering(self) -> str:
        """What the other seat is doing, while the table waits for it."""
        return "" if not self.awaiting else "away" if self.shared and self.shared.other.away else "thinking"

    @property
    def viewer(self) -> int:
        return self.seats.viewer

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def game(self) -> Game:
        assert self.match.game  # no one sits down before the deal
        return self.match.game

    @property
    def deal(self) -> D:
        return cast(D, self.match.deal)

    @property
    def view(self) -> View:
        """The only source of the cards that are drawn in a hand."""
        return self.deal.view(self.viewer)

    @property
    def settings(self) -> Settings:
        return self.match.settings

    @property
    def choosing(self) -> bool:
        return not self.script and self._has_choice and not self.hidden

    @property
    def _has_choice(self) -> bool:
        return self.deal.turn == self.viewer and not self.deal.implied

    @property
    def private(self) -> bool:
        """Whether another person at this screen must not see the viewer's cards."""
        return self.seats.two_people and not self.settings.open_cards

    @property
    def hidden(self) -> bool:
        """Whether the viewer's hand lies face down. One card that has to be played now is no secret."""
        return self.private and not self.exposed and not (self._has_choice and len(self.view.hand) == 1)

    @property
    def curtained(self) -> bool:
        return self.hidden and self._has_choice and not self.script

    def _follow(self) -> None:
        """Turn the table to the other person, if it is for them to act."""
        other = self.seats.other
        if self.seats.two_people and self.asks(other):
            self.open_match.person, self.exposed, self.chosen = other, False, []
            self.seats = self.club.seats(self.open_match)

    def expose(self) -> None:
        self.exposed = True
        self.ready()

    def paint_curtain(self, page: Page, box: Box) -> None:
        mover, other = (self.seats[seat] for seat in self.seats.order)
        cards.blank(page, box)
        text = f"{mover.whose} turn.\n{other.name}, look away!"
        page.prose(Box(box.x + 1, box.y + 1, box.width - 2, box.height - 1), text, mover.colour)
        page.fill(strip.LAST, BLACK)
        strip.ask(page, step=Button("next", "Show my cards", self.expose, "n"))

    def admits(self, source: str) -> bool:
        """A device that one person has claimed waits for their turn, unless the other's has been unplugged."""
        mine, theirs = (self.club.claims[seat] for seat in self.seats.order)
        waiting = self.seats.two_people and not self.trial and source == theirs != mine and self.asks(self.viewer)
        return not waiting or mine not in self.platform.devices.reading().sources

    def draw(self, page: Page) -> None:
        if self.leisurely:
            page.offer(Control("anywhere", FELT, self.hurry, zone=POINTER, hovers=False))
        self.paint(page)
        if self.trial:
            page.label(0, 0, " Find the better move", DARK_GREY, BAR.width)
            strip.corner(page, Button("back", "Back", self.close))
        else:
            menu_bar(page, self.menu)
            leaving.mark(page, self.spare, self.club, self.open_match)

    def paint_hint(self, page: Page) -> None:
        if self.choosing and not self.trial:
            strip.corner(page, Button("hint", "Hint", self.ask, "h"))

    def paint_backdrop(self, page: Page) -> None:
        """Behind a menu: the bare table, and a few cards to show the looks."""
        page.fill(Box(0, 0, COLUMNS), DARK_GREY)
        cards.baize(page, FELT, self.settings)
        cards.row(page, 16, _SAMPLE, 4, BAR.width)

    def menu(self, index: int = 0) -> None:
        self.wished = self.settings
        self.stage.push(Menu(self.stage, partial(menu_rows, self), self.paint_backdrop, index))

    def cancel(self) -> None:
        if self.trial:
            self.close()
        else:
            self.menu()

    def left(self) -> None:
        if not self.trial:
            self.platform.devices.share(False)
        if self.club.offer and self.shared and self.shared is self.club.place:
            self.club.offer.unseat()

    def returned(self) -> None:
        self.doubted = None
        self.platform.devices.share(self.seats.two_people)
        if self.focus.startswith("menu ") and not self.script:
            self.ready()

    def typed(self, key: str) -> bool:
        """The menus' hot keys work while they are closed."""
        rows = [] if self.trial else [row for title in ("File", "Game", "Help") for row in menu_rows(self, title)]
        row = next((row for row in rows if row.key == key.lower()), None)
        if row:
            row.press()
        elif self.leisurely:
            self.hurry()
        return row is not None

    def start(self, dealt: bool) -> None:
        self.platform.music("")
        self.platform.devices.share(self.seats.two_people)
        self.advance(self.dealing() if dealt else iter(()))
        self.keep()

    def keep(self) -> None:
        self.club.store.keep(self.open_match)

    def play(self, seat: int, move: Move) -> None:
        self.record.play(seat, move)
        self.message, self.hint = "", None
        self.chosen = [card for card in self.chosen if card in self.view.hand]
        self.keep()

    def change(self, wished: Settings) -> None:
        self.wished, before, barred = wished, self.settings, not (wished.two_people or self.deal.allows(wished.level))
        self.record.change((replace(wished, level=before.level) if barred else wished).consistent())
        names = [name for name, _ in self.settings.changes(before)]
        if barred and not names:
            self.stage.notify("No Expert in a deal with look-ahead.")
        self.message = next((f"From the next {_WAITS[name]} on." for name in names if name in _WAITS), "")
        self.seats = self.club.seats(self.open_match)
        self.club.remember(before, self.settings)
        self.keep()
        if self.shared:
            self._revised()
        elif not self.script and ({"pegging", "open-cards"} & set(names) or not self.waits()):
            self.advance(iter(()))

    def _revised(self) -> None:
        """New settings may have changed who is to be asked, and for what."""
        if self.awaiting or not self.script:
            self.awaiting = False
            self.advance(iter(()))
        self.stage.touch()

    def refuse(self, why: str) -> None:
        self.message = why
        self.platform.sound("error")

    def advance(self, first: Script) -> None:
        """Run a script, and then the game until it is the player's turn."""
        self.run(chain(first, self._others()))

    def _others(self) -> Script:
        self._follow()
        while (seat := self.deal.turn) is not None and not self.waits():
            yield from self.step(seat)
            self._follow()
        self.ready()
        self._guide_on()

    def step(self, seat: int) -> Script:
        """One step that has no choice, or one move of a seat that is not this screen's."""
        move = self.deal.implied
        if move is None or (self.shared and self.asks(seat)):  # a person says their own Go
            mover = self.seats[seat].mover
            assert mover  # the player's choices come from the controls
            thought, self.awaiting = mover(self.deal.view(seat)), True
            yield from () if self.shared else self.pause(0.45)
            yield thought
            move, self.awaiting = thought.result(), False
        yield from self.perform(seat, move)

    def next_deal(self) -> None:
        if self.shared:
            self.shared.step(partial(self.club.deal, self.open_match))
        else:
            self.club.deal(self.open_match)
        self.message, self.unsaid, self.exposed = "", [], False
        self.keep()
        self.advance(self.dealing())

    def guide(self) -> None:
        """Give the newcomer's tips, from here to the end of the deal."""
        self.unsaid = self.tips()
        if not self.script:
            self._guide_on()

    def _guide_on(self) -> None:
        if tip := next((tip for tip in self.unsaid if tip.due()), None):
            self.script = None
            self.unsaid.remove(tip)
            answers = Button("next", "Got it", self._guide_on, "n"), closing(self.unsaid.clear, "No more tips")
            self.stage.push(Aside(self.stage, self.aside, "Guide", tip.text, *answers))

    def attempt(self, move: Move) -> None:
        """Make the player's move, if the tutor lets it pass."""
        if self.trial:
            self.trial(move)
        elif self.settings.tutor and len(self.view.moves()) > 1:
            self.run(self._vetting(move))
        else:
            self.advance(self.perform(self.viewer, move))

    def _consult(self) -> View:
        """Mark the game as helped, and give what the coach may see."""
        self.record.note_help(self.viewer)
        self.keep()
        return self.view

    def _vetting(self, move: Move) -> Script:
        def play() -> None:
            self.advance(self.perform(self.viewer, move))

        if objection := (yield from coaching.objection(self, self._consult(), move)):
            self.script, self.doubted = None, move
            answers = (
                closing(nothing, "Think"),
                Button("play", "Play it", play, "p"),
                Button("hint", "Hint", self.ask, "h"),
            )
            self.stage.push(Aside(self.stage, self.aside, "Tutor", objection, *answers))
        else:
            play()

    def ask(self) -> None:
        if self.choosing:
            self.run(self._asking())
        elif not self.script:
            self.refuse("There is nothing to choose now.")

    def _asking(self) -> Script:
        hint = self.hint or (yield from coaching.hint(self, self._consult()))
        self.script, self.hint, self.message = None, hint, ""
        self.hinted(hint)

    def choose_toss(self, card: Card) -> None:
        """Pick a card for the crib, or put it back."""
        owed = self.deal.owed(self.viewer)
        self.message = ""
        if card in self.chosen:
            self.chosen.remove(card)
        elif len(self.chosen) == owed:
            self.refuse("Only two cards go to the crib.")
        else:
            self.chosen.append(card)
            if len(self.chosen) == owed and self.choosing and not self.stage.pointing:
                self.focus = "toss"

    def toss_button(self, label: str) -> Button:
        """It can be used once enough cards are chosen."""
        move = Move("toss", tuple(card for card in self.view.hand if card in self.chosen))
        enough = self.choosing and len(self.chosen) == self.deal.owed(self.viewer)
        return Button("toss", label, partial(self.attempt, move) if enough else None, "t")

    def on_turn(self, page: Page, control: Control) -> bool:
        """Offer a control that does nothing unless the player has a choice."""
        return page.offer(control if self.choosing else control._replace(press=nothing))

    def at_leisure(self, script: Script) -> Script:
        """Show something that any press hurries."""
        focus, self.focus, self.leisurely = self.focus, "faster", True
        yield from script
        self.focus, self.leisurely, self.hurried = focus, False, False

    def hurry(self) -> None:
        self.hurried = True
        if isinstance(self.waits_for, float):
            self.waits_for = 0.0

    def pause(self, seconds: float) -> Script:
        return super().pause(seconds / 12 if self.hurried else seconds)

    def frames(self, seconds: float) -> Iterator[float]:
        return super().frames(seconds / 4 if self.hurried else seconds)

    def fly(self, card: Card | None, start: Box, end: Box, seconds: float = 0.3) -> Script:
        for done in self.frames(seconds):
            eased = 1 - (1 - done) ** 2
            x, y = start.x + (end.x - start.x) * eased, start.y + (end.y - start.y) * eased
            self.flight = cards.Flight(card, 8 * x, 8 * y)
            yield FRAME
        self.flight = None

    def admire(self, count: Event) -> Script:
        """A hand of 29 stops the game."""
        if total(count.items) == BEST_HAND and not self.platform.fast:
            self.stage.push(TwentyNine(self.stage, self.seats, count))
            yield 0.0

    def ending(self, after: float) -> Script:
        """It goes on when the ending has been closed."""
        if self.platform.fast:
            self.platform.sound("win" if self.game.winner == self.viewer or self.seats.two_people else "lose")
        else:
            yield after
            self.stage.push(Ending(self.stage, self.seats, self.game))
            yield 0.0
