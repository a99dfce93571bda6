"""Offering a game to another screen on a plain line, or joining one."""

from retro_crib.c64.geometry import Rect
from retro_crib.matches.invitation import NEARBY
from retro_crib.rules.games import GAMES
from retro_crib.scenes.context.context import ContextScene
from retro_crib.scenes.link.joined import AddressEntry
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page

_ABOUT = "Play a C64, or a computer on your home network, with no internet. One offers a game, and the other joins."


class TwoScreens(ContextScene):
    backdrop = Backdrop.HIDDEN

    def draw(self, page: Page) -> None:
        context = self.context
        buttons = [
            Button(game, f"Offer {GAMES[game].title}", context.opener(Options, game, NEARBY), str(key))
            for key, game in enumerate(context.catalogue, 1)
        ]
        if server := server_of(context):
            buttons.append(Button("invitation", "The open offer", server.open_dialog, "o"))
        else:
            buttons.append(Button("join", "Join a game", self.stage.opener(AddressEntry), "j"))
        page.sheet("Two screens")
        draw_monitors(page, both_show=True, is_connected=True)
        page.prose(Rect(16, 88, 288, 32), _ABOUT, theme.NOTE)
        for index, button in enumerate(buttons):
            line, place = divmod(index, 2)
            is_alone = place == 0 and index == len(buttons) - 1
            page.button(11 if is_alone else 1 + 20 * place, 16 + 3 * line, button, 18)
        page.buttons(FOOT_ROW, closing(self.close, "Back"), left=0)
