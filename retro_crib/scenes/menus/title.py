"""The title screen. It moves until it has shown its demonstration, and then rests."""

from functools import partial
from math import cos, sin

from retro_crib.c64.palette import BLACK, BLUE, CYAN, GREEN, LIGHT_BLUE, LIGHT_RED, ORANGE, PURPLE, RED, WHITE, YELLOW
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.menus import files, leaving
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_screens import TwoScreens
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.page import Button, Page
from retro_crib.scenes.ui.stage import Script

PATIENCE = 20  # seconds without a touch, before the demonstration
_FRAME = 1 / 25
_STRIPES = (RED, ORANGE, YELLOW, CYAN, LIGHT_BLUE, BLUE, PURPLE)
_SUITS = (("S", WHITE, 3), ("H", LIGHT_RED, 8), ("D", LIGHT_RED, 30), ("C", WHITE, 35))  # each with its column
_BAND = Box(0, 4, COLUMNS, len(_STRIPES))
_FELT = Box(0, _BAND.bottom, COLUMNS, 13)
_WIDE = 17  # a button's cells


class Title(ClubScene):
    def __init__(self, club: Club) -> None:
        super().__init__(club)
        self.continuable = True  # until the disk says otherwise
        self.time = 0.0  # of the animation
        self.greeted = self.shown = False
        self.returned()

    def returned(self) -> None:
        self.run(self._living())

    def _living(self) -> Script:
        self.continuable = (yield from self.work(self.club.store.latest)) is not None
        if self.platform.still or self.shown:
            return
        if not self.greeted:
            self.greeted = True
            self.stage.tune("title")
        began = self.platform.now()
        while self.platform.animated and self.platform.now() < max(began, self.stage.acted_at) + PATIENCE:
            self.time = self.platform.now() - began
            yield _FRAME
        self.time, self.shown = 0, True
        demo = next((entry.demo for entry in self.club.catalogue.values() if entry.demo), None)
        if demo and self.platform.animated:
            self.stage.push(demo(self.club))

    def buttons(self) -> list[Button]:
        stage, club, music = self.stage, self.club, self.platform.preferences.music
        games = enumerate(club.catalogue.items(), 1)
        resume = partial(files.resume, club) if self.continuable or club.store.played else None
        leave = partial(leaving.close_game, club)
        return [
            *(Button(game, entry.invitation, club.opener(Options, game), str(key)) for key, (game, entry) in games),
            Button("continue", "Continue", resume, "c"),
            Button("open", "Open", club.opener(files.Open), "f3"),
            Button("screens", "Two screens", None if self.platform.afar else club.opener(TwoScreens), "3"),
            Button("record", "Your record", stage.opener(Career, club.ledger, list(club.catalogue)), "r"),
            Button("adviser", "Toss adviser", club.opener(Adviser), "t"),
            Button("help", "How to play", stage.opener(Manual, next(iter(club.catalogue))), "f1"),
            Button("controls", "Controls", None if self.platform.afar else stage.opener(Controls), "j"),
            Button("music", f"Music is {'on' if music else 'off'}", self.switch_music, "m"),
            Button("about", "About", stage.opener(About), "i"),
            Button("exit", "Exit", stage.opener(Confirm, "Exit", "Leave Retro Crib?", leave), "q"),
        ]

    def switch_music(self) -> None:
        self.stage.prefer(music=not self.platform.preferences.music)
        self.stage.tune("title")

    def draw(self, page: Page) -> None:
        time = self.time
        page.tall(15, 1, "Retro Crib", BLACK)
        for index, (suit, colour, x) in enumerate(_SUITS):
            swing = 3 * time + index
            page.sprite(
                f"pip-{suit}", 8 * x + (5 * cos(swing) if time else 0), 8 + (6 * sin(2 * swing) if time else 0), colour
            )
        for row in range(_BAND.height):
            page.fill(Box(0, _BAND.y + row, COLUMNS), _STRIPES[(row - int(8 * time)) % len(_STRIPES)])
        for index, letter in enumerate("+CRIB+"):
            hop = 1 if time and int(6 * time) % 12 == index else 0
            cards.blank(page, box := Box(3 + 6 * index, _BAND.y + 1 - hop, 4, 5))
            page.picture(box.x, box.y, f"title-{letter}", BLUE if letter == "+" else (BLACK, RED)[index % 2])
            page.read_as(box.x + 1, box.y + 2, letter)
        page.fill(_FELT, GREEN)
        for index, button in enumerate(self.buttons()):
            row, column = divmod(index, 2)
            page.button(2 + 19 * column, _FELT.y + 1 + 2 * row, button, _WIDE, "<")
        page.label(0, 24, "After Kate and Ron Slaminko, 1998", BLACK, COLUMNS, "^")
        leaving.mark(page, [(29, 0)], self.club)

    def cancel(self) -> None:
        """There is nothing below the title."""
