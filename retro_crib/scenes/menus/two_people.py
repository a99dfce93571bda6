"""Before a match between two people: their names, and a device for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.matches.career import Standing, standing
from retro_crib.rules.errors import CribError
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import LONGEST_NAME, Settings, parse_name
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.seats import player_name
from retro_crib.scenes.link import hosting
from retro_crib.scenes.menus import choices
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Act, Button, Control, closing
from retro_crib.scenes.ui.dialogs import draw_form, middle
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.platform import Preferences
from retro_crib.scenes.ui.rows import Row
from retro_crib.scenes.ui.stage import Script, Stage
from retro_crib.scenes.ui.text import cut, sentence


class PlayerName(NameEntry):
    longest = LONGEST_NAME

    def __init__(self, stage: Stage, seat: int, name: str, then: Callable[[str], object]) -> None:
        super().__init__(stage, name)
        self.title, self.then, self.capitals = f"The name of player {seat + 1}", then, True

    def enter(self, key: str) -> None:
        super().enter(key)
        self.capitals = self.name[-1:] in ("", " ")

    def finish(self) -> None:
        try:
            name = parse_name(self.name)
        except CribError:
            self.fault = "A name cannot hold a lone #."
        else:
            self.close()
            self.then(name)


def last_names(preferences: Preferences) -> tuple[str, str]:
    """Return the names of the two people who last played."""
    try:
        return parse_name(preferences.first_name), parse_name(preferences.second_name)
    except CribError:  # The settings file has been edited by hand.
        return "", ""


class Players(ContextScene):
    def __init__(self, context: Context, settings: Settings, offering: bool) -> None:
        super().__init__(context)
        self.settings = replace(settings, names=last_names(self.platform.preferences))
        self.offering = offering
        self.focus = "play" if all(self.settings.names) else "name 0"
        self.standing: Standing | None = None
        self.run(self._looking_up())

    def _looking_up(self) -> Script:
        settings = self.settings
        self.standing = None
        findings = yield from self.work(partial(self.context.library.career.scan, lambda: self.platform.closing))
        self.standing = standing(findings.games, settings.game, settings.names)

    def rename(self, seat: int, name: str) -> None:
        first, second = replace_at(self.settings.names, seat, name)
        self.settings = replace(self.settings, names=(first, second))
        self.stage.prefer(first_name=first, second_name=second)
        self.focus = "play" if seat or second else "name 1"
        self.run(self._looking_up())

    def change(self, settings: Settings) -> None:
        self.context.library.defaults.remember(self.settings, settings)
        self.settings = settings

    def rows(self) -> list[Row]:
        names = self.settings.names
        labels = ("You", "Your guest") if self.offering else ("Blue player", "Red player")
        rows = []
        for seat, label in enumerate(labels):
            ask = self.stage.opener(PlayerName, seat, names[seat], partial(self.rename, seat))
            value = player_name(names, seat) if names[seat] else "None"
            rows.append(Row(f"name {seat}", label, ask, value, note="Choose this line to enter a name."))
        if not self.offering:
            rows.append(choices.setting(self.stage, self.settings, self.settings, self.change, "open-cards"))
        return rows

    def draw(self, page: Page) -> None:
        box = middle(38, 19)
        cards.baize(page, WHOLE, self.settings)
        page.old_window(box, "Two people")
        draw_form(page, box._replace(height=box.height - 4), self.rows())
        if self.standing and any(self.standing.won):
            wins = [f"{player_name(self.settings.names, seat)} {won}" for seat, won in enumerate(self.standing.won)]
            page.old_centre(box.bottom - 5, "Games won so far", DARK_GREY)
            page.old_centre(box.bottom - 4, ", ".join(wins))
        page.old_buttons(box.bottom - 2, closing(self.close, "Back"), Button("play", "Play", self.play, "p"))

    def play(self) -> None:
        session = self.context.library.begin(self.settings)
        if self.offering:
            hosting.offer(self.context, session)
        else:
            self.stage.push(Claims(self.context, self.settings.names, partial(hosting.sit, self.context, session)))


class Claims(ContextScene):
    """Each presses fire on the device that they will use. The same one twice is shared."""

    def __init__(self, context: Context, names: tuple[str, str], then: Act) -> None:
        super().__init__(context)
        self.names = names
        self.then = then
        self.claimed: list[str] = []
        self.platform.devices.share(True)

    def draw(self, page: Page) -> None:
        page.old_window(box := middle(38, 19), "Who plays with what?")
        page.offer(Control("claim", box._replace(height=box.height - 3), self.claim))
        for seat, colour in enumerate((BLUE, RED)):
            plate = Box(3, box.y + 2 + 5 * seat, 34, 4)
            page.old_fill(plate, colour if seat <= len(self.claimed) else DARK_GREY)
            page.old_tall(plate.x + 1, plate.y + 1, player_name(self.names, seat), page.old_colour_at(plate.x, plate.y))
            if seat < len(self.claimed):
                page.old_label(plate.x + 11, plate.y + 2, cut(f"✓ {sentence(self.claimed[seat])}", 22), colour)
            elif seat == len(self.claimed):
                page.old_tall(plate.x + 11, plate.y + 1, "Press your fire button", colour)
        page.old_prose(
            Box(3, box.y + 12, 34, 3),
            "On a keyboard that is Return, and on a mouse a click. To share one device, press it twice.",
            DARK_GREY,
        )
        page.old_buttons(box.bottom - 2, closing(self.close, "Back"))

    def claim(self) -> None:
        self.claimed.append(self.stage.source)
        self.platform.sound("count")
        if len(self.claimed) == 2:
            self.context.claims = self.claimed[0], self.claimed[1]
            self.close()
            self.then()

    def left(self) -> None:
        self.platform.devices.share(False)
