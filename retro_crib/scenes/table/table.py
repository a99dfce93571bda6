"""What the two games' tables share: the turn of play, the coach, and keeping the record."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar, cast

from retro_crib.c64.palette import BLACK
from retro_crib.c64.screen import COLUMNS
from retro_crib.players import coach
from retro_crib.players.advice import Option, loss_of
from retro_crib.rules.cards import Card
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game, Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import View
from retro_crib.scenes.club.club import Club, TableScene
from retro_crib.scenes.club.open_match import OpenMatch
from retro_crib.scenes.pieces.cards import Flight
from retro_crib.scenes.table.menu import menu_rows
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.menu import Menu, menu_bar
from retro_crib.scenes.ui.page import Button, Control, Page, nothing, sentence
from retro_crib.scenes.ui.stage import FRAME, Script

D = TypeVar("D", bound=Deal)
Spot = tuple[float, float]  # in cells

_WAITS = dict.fromkeys(("crib", "cube", "look-ahead"), "deal") | dict.fromkeys(("target", "lurch"), "game")


class Hint(NamedTuple):
    options: list[Option]
    reason: str


class Table(TableScene, Generic[D]):
    """While no script runs, the screen follows from the record, so a match that is reopened looks as it did."""

    patient = True

    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.viewer = self.seats.viewer
        self.wished = self.settings  # as they are being turned in the open menu
        self.message = ""
        self.hint: Hint | None = None
        self.chosen: list[Card] = []  # for the crib
        self.flight: Flight | None = None
        self.undealt = False  # while the cards are on their way

    def waits(self) -> bool:
        """Whether the next step is the player's."""
        return self.deal.turn is None or self.seats[self.deal.turn].mover is None

    def perform(self, seat: int, move: Move) -> Script:
        """Show a move, and `play` it."""
        raise NotImplementedError

    def dealing(self) -> Script:
        raise NotImplementedError

    def ready(self) -> None:
        """Put the focus where the player needs it."""
        raise NotImplementedError

    def hinted(self, hint: Hint) -> None:
        raise NotImplementedError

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
        return not self.script and self.deal.turn == self.viewer and not self.deal.implied

    def draw(self, page: Page) -> None:
        self.paint(page)
        if self.trial:
            page.label(0, 0, " Find the better move", BLACK, COLUMNS)
            page.button(31, 0, Button("back", "Back", self.close))
        else:
            menu_bar(page, self.menu)

    def menu(self, index: int = 0) -> None:
        self.wished = self.settings
        self.stage.push(Menu(self.stage, partial(menu_rows, self), index))

    def cancel(self) -> None:
        if self.trial:
            self.close()
        else:
            self.menu()

    def returned(self) -> None:
        if self.focus.startswith("menu ") and not self.script:
            self.ready()

    def typed(self, key: str) -> bool:
        """The menus' hot keys work while they are closed."""
        rows = [] if self.trial else [row for title in ("File", "Game", "Help") for row in menu_rows(self, title)]
        row = next((row for row in rows if row.key == key.lower()), None)
        if row:
            row.press()
        return row is not None

    def start(self, dealt: bool) -> None:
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
        self.wished, before, barred = wished, self.settings, not self.deal.allows(wished.level)
        self.record.change((replace(wished, level=before.level) if barred else wished).consistent())
        names = [name for name, _ in self.settings.changes(before)]
        waits = next((f"From the next {_WAITS[name]} on." for name in names if name in _WAITS), "")
        self.message = "No Expert in a deal with look-ahead." if barred and not names else waits
        self.club.remember(before, self.settings)
        self.keep()
        if not self.script and ("pegging" in names or not self.waits()):
            self.advance(iter(()))

    def refuse(self, why: str) -> None:
        self.message = why
        self.host.sound("error")

    def advance(self, first: Script) -> None:
        """Run a script, and then the game until it is the player's turn."""
        self.run(chain(first, self._others()))

    def _others(self) -> Script:
        while (seat := self.deal.turn) is not None and not self.waits():
            yield from self.step(seat)
        self.ready()

    def step(self, seat: int) -> Script:
        """One step that has no choice, or one move of a seat that is not this screen's."""
        move = self.deal.implied
        if move is None:
            mover = self.seats[seat].mover
            assert mover  # the player's choices come from the controls
            thought = mover(self.deal.view(seat))
            yield from self.pause(0.45)
            yield thought
            move = thought.result()
        yield from self.perform(seat, move)

    def next_deal(self) -> None:
        self.club.deal(self.open_match)
        self.message = ""
        self.keep()
        self.advance(self.dealing())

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
        self.record.note_help()
        self.keep()
        return self.view

    def _vetting(self, move: Move) -> Script:
        view = self._consult()
        loss = yield from self.work(lambda: loss_of(move, coach.rank(view)))
        if (grade := coach.grade(view, loss)) not in coach.GRADES[1:]:
            self.advance(self.perform(self.viewer, move))
            return
        reason = yield from self.work(lambda: coach.reason(view, move))
        self.script = None
        answers = (
            Button("think", "Think", nothing, "t"),
            Button("hint", "Hint", self.ask, "h"),
            Button("play", "Play anyway", lambda: self.advance(self.perform(self.viewer, move)), "p"),
        )
        text = f"That is a {grade}: it gives up {loss:.1f} points. Think again?\n\n{sentence(reason)}"
        self.stage.push(Question(self.stage, "Tutor", text, *answers))

    def ask(self) -> None:
        if self.choosing:
            self.run(self._asking())
        elif not self.script:
            self.refuse("There is nothing to choose now.")

    def _asking(self) -> Script:
        if (hint := self.hint) is None:
            view = self._consult()
            hint = yield from self.work(lambda: Hint(options := coach.rank(view), coach.reason(view, options[0].move)))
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
            if len(self.chosen) == owed and not self.stage.pointing:
                self.focus = "toss"

    def toss_chosen(self) -> None:
        if len(self.chosen) != self.deal.owed(self.viewer):
            self.refuse("Choose two cards first.")
        else:
            self.attempt(Move("toss", tuple(card for card in self.view.hand if card in self.chosen)))

    def on_turn(self, page: Page, control: Control) -> bool:
        """Offer a control that does nothing unless the player has a choice."""
        return page.offer(control if self.choosing else control._replace(press=nothing))

    def fly(self, card: Card | None, start: Spot, end: Spot, seconds: float = 0.3) -> Script:
        for done in self.frames(seconds):
            eased = 1 - (1 - done) ** 2
            self.flight = Flight(card, *(8 * (a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
            yield FRAME
        self.flight = None

    def fanfare(self) -> None:
        if self.game.over:
            self.host.sound("win" if self.game.winner == self.viewer else "lose")
