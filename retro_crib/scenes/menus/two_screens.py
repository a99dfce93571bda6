"""Offering a game to another screen, or joining one."""

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import DARK_GREY
from retro_crib.rules.games import GAMES
from retro_crib.scenes.context.context import ContextScene
from retro_crib.scenes.link.joined import AddressEntry
from retro_crib.scenes.link.server import server_of
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Page

_ABOUT = "Play a friend who has a computer or a C64 on your network. One of you offers a game, and the other joins it."


class TwoScreens(ContextScene):
    def draw(self, page: Page) -> None:
        context = self.context
        buttons = [
            Button(game, f"Offer {GAMES[game].title}", context.opener(Options, game, True), str(key))
            for key, game in enumerate(context.catalogue, 1)
        ]
        if server := server_of(context):
            buttons.append(Button("invitation", "The open offer", server.open_dialog, "o"))
        else:
            buttons.append(Button("join", "Join a game", self.stage.opener(AddressEntry), "j"))
        page.old_window(box := middle(38, 11 + 2 * len(buttons)), "Two screens")
        page.old_prose(Box(3, box.y + 2, 34, 4), _ABOUT, DARK_GREY)
        for index, button in enumerate(buttons):
            page.old_button(9, box.y + 7 + 2 * index, button, 22, "<")
        page.old_buttons(box.bottom - 2, closing(self.close, "Back"))
