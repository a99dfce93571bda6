"""The options of a new match."""

from functools import partial

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLUE, RED
from retro_crib.matches.access import Right
from retro_crib.matches.invitation import Invitee
from retro_crib.matches.seats import Occupant
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.context import Arrival, Context, ContextScene
from retro_crib.scenes.context.opponents import OPPONENTS
from retro_crib.scenes.context.seats import YOU, Seat
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus import choices, device_choice
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.menus.two_people import Players
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, Form, Question, draw_note, type_into
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Pager, Row

_SIDES = Box(1, 3, 6, 14)
_FORM = Box(8, 3, 31, 14)
_FIRST_ROWS = ("level", "opponent", "match", "target")


def _place_in_form(row: Row) -> int:
    """The level stands beside its face."""
    if row.id in _FIRST_ROWS:
        return _FIRST_ROWS.index(row.id)
    return len(_FIRST_ROWS)


def _draw_sides(page: Page, settings: Settings) -> None:
    """Draw who will play whom, with the other side at the top as at a table."""
    card = _SIDES.rect
    column = _SIDES.x + 1
    page.rect(card, theme.WELL, 5)
    if settings.two_people:
        portraits.draw_medallion(page, column, _SIDES.y + 1, Seat("Player 2", RED, Occupant.LOCAL))
        portraits.draw_medallion(page, column, _SIDES.bottom - 5, Seat("Player 1", BLUE, Occupant.LOCAL))
        page.write(card.middle[0], card.y + 52, "vs", theme.NOTE, "^")
        return
    name = OPPONENTS[settings.level].name
    portraits.draw_opponent(page, column, _SIDES.y + 1, settings.level)
    page.lettered(card.middle[0] - 4 * len(name), card.y + 43, lettering.tall(page.font, name), name, theme.TEXT)
    page.write(card.middle[0], card.y + 60, "vs", theme.TEXT, "^")
    portraits.draw_medallion(page, column, _SIDES.bottom - 5, Seat(YOU, BLUE, Occupant.LOCAL))


class Options(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, game: str, invitee: Invitee | None = None) -> None:
        super().__init__(context)
        self.game = game
        self.invitee = invitee  # To whom seat 2 is to be offered, if it is at another screen.
        self.focus = "play"
        self.pager = Pager()
        self.pending = context.library.defaults.of(game)
        if invitee:
            self.pending = self.pending.set("opponent", "person")

    def change(self, pending: Settings) -> None:
        self.context.library.defaults.remember(self.pending.consistent(), pending.consistent())
        self.pending = pending

    def rows(self) -> list[Row]:
        settings = self.pending.consistent()
        names = list(self.context.catalogue[self.game].options)
        names.append("match")
        if not settings.two_people:
            names.append("coach")  # Two people agree on it when they give their names.
        if not self.invitee:
            names.append("opponent")
        rows = [choices.setting(self.stage, self.pending, settings, self.change, name) for name in names]
        if settings.has("lurch"):
            marks = self.stage.opener(Form, "Lurch marks", lambda: self._lengths()[1:])
            note = "Set the holes for a lurch, or skunk, and for a double lurch."
            rows += [self._lengths()[0], Row("marks", "Lurch marks…", marks, note=note)]
        # The level has the longest words, and the shortest label.
        return [row._replace(room=17 if row.id == "level" else 13) for row in sorted(rows, key=_place_in_form)]

    def _lengths(self) -> list[Row]:
        """Return the game's length, and then the two lurch marks."""
        return choices.lengths(self.stage, self.pending.consistent(), self.change)

    def draw(self, page: Page) -> None:
        rows = self.rows()
        settings = self.pending.consistent()
        page.sheet(f"{GAMES[self.game].title} options")
        _draw_sides(page, settings)
        draw_note(page, Box(1, _FORM.bottom, 38, NOTE_ROWS), rows)
        self.pager.draw(page, _FORM, rows)
        page.foot(
            closing(self.close, "Back"),
            Button("help", "Rules", self.stage.opener(Manual, self.game), "f1"),
            Button("play", "Play", partial(self.play, settings), "p"),
        )

    def play(self, settings: Settings) -> None:
        if settings.two_people:
            server = server_of(self.context)
            expected = server.invitation.invitee if server and server.awaits_match else None
            self.stage.push(Players(self.context, settings, expected or self.invitee))
        elif self.context.allows(Right.SET_UP_COMPUTER) and device_choice.is_due(self.platform.preferences, self.game):
            self.stage.push(device_choice.DeviceChoice(self.stage, partial(_begin, self.context, settings)))
        else:
            _begin(self.context, settings)

    def typed(self, key: str) -> bool:
        return type_into(self.rows(), self.focus, key)


def _begin(context: Context, settings: Settings) -> None:
    """Begin a match against the computer. The first one of each game comes with the offer of a guide."""

    def begin(arrival: Arrival) -> None:
        hosting.sit(context, context.library.begin(settings), arrival)

    stage = context.stage
    guided_games = stage.platform.preferences.guided.split()
    if stage.platform.fast or settings.game in guided_games:
        begin(Arrival.DEALING)
        return
    stage.prefer(guided=" ".join([*guided_games, settings.game]))
    text = "The first deal can come with a few tips, each just when you need it.\n\nThe Help menu has them too."
    guide = Button("guide", "Guide me", partial(begin, Arrival.GUIDED), "g")
    skip = closing(partial(begin, Arrival.DEALING), "Just play")
    stage.push(Question(stage, f"New to {GAMES[settings.game].title}?", text, guide, skip, picture="icon-lamp"))
