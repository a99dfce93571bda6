"""The title screen. It moves until it has shown its demonstration, and then rests."""

from functools import partial
from math import cos, sin

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, BLUE, CYAN, GREEN, LIGHT_BLUE, LIGHT_RED, ORANGE, PURPLE, RED, WHITE, YELLOW
from retro_crib.matches.access import Right
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.menus import files, leaving
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_screens import TwoScreens
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Script

PATIENCE = 20  # seconds without a touch, before the demonstration
_FRAME = 1 / 25
_STRIPES = (RED, ORANGE, YELLOW, CYAN, LIGHT_BLUE, BLUE, PURPLE)
_SUITS = (("S", WHITE, 3), ("H", LIGHT_RED, 8), ("D", LIGHT_RED, 30), ("C", WHITE, 35))  # each with its column
_BAND = Box(0, 4, COLUMNS, len(_STRIPES))
_FELT = Box(0, _BAND.bottom, COLUMNS, 13)
_GAME_KEYS = "12456789"  # 3 is for Two screens.
_WIDE = 17  # a button's cells


class Title(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.continuable = True  # until the disk says otherwise
        self.time = 0.0  # of the animation
        self.greeted = self.shown = False
        self.returned()

    def returned(self) -> None:
        self.run(self._living())

    def _living(self) -> Script:
        self.continuable = (yield from self.work(self.context.library.autosaves.latest)) is not None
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
        demo = next((entry.demo for entry in self.context.catalogue.values() if entry.demo), None)
        if demo and self.platform.animated:
            self.stage.push(demo(self.context))

    def buttons(self) -> list[Button]:
        stage = self.stage
        context = self.context
        can_continue = self.continuable or context.library.autosaves.played
        career = stage.opener(Career, context.library.career, list(context.catalogue))
        screens = context.opener(TwoScreens) if context.allows(Right.INVITE) else None
        controls = stage.opener(Controls) if context.allows(Right.SET_UP_COMPUTER) else None
        music = "on" if self.platform.preferences.music else "off"
        leave = stage.opener(Confirm, "Exit", "Leave Retro Crib?", partial(leaving.close_game, context))
        games = zip(context.catalogue.items(), _GAME_KEYS, strict=False)
        return [
            *(Button(game, entry.label, context.opener(Options, game), key) for (game, entry), key in games),
            Button("continue", "Continue", partial(files.resume, context) if can_continue else None, "c"),
            Button("open", "Open", context.opener(files.Open), "f3"),
            Button("screens", "Two screens", screens, "3"),
            Button("record", "Your record", career, "r"),
            Button("adviser", "Toss adviser", context.opener(Adviser), "t"),
            Button("help", "How to play", stage.opener(Manual, next(iter(context.catalogue))), "f1"),
            Button("controls", "Controls", controls, "j"),
            Button("music", f"Music is {music}", self.switch_music, "m"),
            Button("about", "About", stage.opener(About), "i"),
            Button("exit", "Exit", leave, "q"),
        ]

    def switch_music(self) -> None:
        self.stage.prefer(music=not self.platform.preferences.music)
        self.stage.tune("title")

    def draw(self, page: Page) -> None:
        time = self.time
        page.old_tall(15, 1, "Retro Crib", BLACK)
        for index, (suit, colour, x) in enumerate(_SUITS):
            swing = 3 * time + index
            page.sprite(
                f"pip-{suit}", 8 * x + (5 * cos(swing) if time else 0), 8 + (6 * sin(2 * swing) if time else 0), colour
            )
        for row in range(_BAND.height):
            page.old_fill(Box(0, _BAND.y + row, COLUMNS), _STRIPES[(row - int(8 * time)) % len(_STRIPES)])
        for index, letter in enumerate("+CRIB+"):
            hop = 1 if time and int(6 * time) % 12 == index else 0
            cards.blank(page, box := Box(3 + 6 * index, _BAND.y + 1 - hop, 4, 5))
            page.old_picture(box.x, box.y, f"title-{letter}", BLUE if letter == "+" else (BLACK, RED)[index % 2])
            page.old_read_as(box.x + 1, box.y + 2, letter)
        page.old_fill(_FELT, GREEN)
        buttons = self.buttons()
        pitch = 2 if len(buttons) <= 12 else 1
        for index, button in enumerate(buttons):
            row, column = divmod(index, 2)
            page.old_button(2 + 19 * column, _FELT.y + 1 + pitch * row, button, _WIDE, "<")
        page.old_label(0, 24, "After Kate and Ron Slaminko, 1998", BLACK, COLUMNS, "^")
        autosaves = self.context.library.autosaves
        if any(autosaves.keeping(match) == "unsaved" for match in autosaves.at_risk()):
            leaving.mark_unsaved(page, [(29, 0)])

    def cancel(self) -> None:
        """There is nothing below the title."""
