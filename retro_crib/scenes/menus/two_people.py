"""Before a match between two people: their names, and a device for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLUE, RED
from retro_crib.controls.setup import Reading
from retro_crib.matches.career import Standing, standing
from retro_crib.matches.invitation import Invitee
from retro_crib.matches.seats import Occupant
from retro_crib.rules.errors import CribError
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import LONGEST_NAME, Settings, parse_name
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.seats import LONGEST, Seat, player_name
from retro_crib.scenes.link import hosting
from retro_crib.scenes.menus import choices
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, Control, closing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, draw_note
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.platform import Preferences
from retro_crib.scenes.ui.rows import Row, draw_rows
from retro_crib.scenes.ui.stage import Script, Stage
from retro_crib.scenes.ui.text import cut, sentence


class PlayerName(NameEntry):
    longest = LONGEST_NAME

    def __init__(self, stage: Stage, title: str, name: str, then: Callable[[str], object]) -> None:
        super().__init__(stage, name)
        self.title = title
        self.then = then
        self.capitals = True

    def advice(self) -> str:
        return f"The table has room for {LONGEST} letters."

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


def _draw_person(page: Page, box: Box, names: tuple[str, str], seat: int) -> Rect:
    """Draw a plate six rows high with a person's medallion and name. Return the room under the name."""
    who = Seat(player_name(names, seat), (BLUE, RED)[seat], Occupant.LOCAL)
    page.rect(box.rect, theme.WELL, 5)
    portraits.draw_medallion(page, box.x + 1, box.y + 1, who)
    room = Box(box.x + 6, box.y + 1, box.width - 7, 4).rect
    page.tall(room.x, room.y, who.name, who.ink)
    return Rect(room.x, room.y + 20, room.width, 8)


class Players(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, settings: Settings, invitee: Invitee | None) -> None:
        super().__init__(context)
        self.invitee = invitee
        names = last_names(self.platform.preferences)
        self.seats_to_name = [0, 1]
        if invitee and invitee.is_online:
            # A friend brings their own name.
            friend = context.library.friends.find(invitee.friend)
            names = names[0], friend.name if friend else ""
            self.seats_to_name = [0]
        self.settings = replace(settings, names=names, coach=False)
        self.focus = "play" if all(names[seat] for seat in self.seats_to_name) else "name 0"
        self.standing: Standing | None = None
        self.run(self._looking_up())

    def _looking_up(self) -> Script:
        settings = self.settings
        self.standing = None
        findings = yield from self.work(partial(self.context.library.career.scan, lambda: self.platform.closing))
        self.standing = standing(findings.games, settings.game, settings.names)

    def rename(self, seat: int, name: str) -> None:
        names = replace_at(self.settings.names, seat, name)
        self.settings = replace(self.settings, names=names)
        if seat == 0:
            self.stage.prefer(first_name=name)
        else:
            self.stage.prefer(second_name=name)
        has_more_to_name = seat < self.seats_to_name[-1] and not names[1]
        self.focus = "name 1" if has_more_to_name else "play"
        self.run(self._looking_up())

    def change(self, settings: Settings) -> None:
        # Two people agree to the coach afresh for each match.
        self.context.library.defaults.remember(replace(self.settings, coach=settings.coach), settings)
        self.settings = settings

    def rows(self) -> list[Row]:
        names = self.settings.names
        labels = ("You", "Your guest") if self.invitee else ("Blue player", "Red player")
        rows = []
        for seat in self.seats_to_name:
            ask = self.stage.opener(
                PlayerName, f"The name of player {seat + 1}", names[seat], partial(self.rename, seat)
            )
            value = player_name(names, seat) if names[seat] else "None"
            rows.append(Row(f"name {seat}", labels[seat], ask, value, note="Choose this line to enter a name."))
        for name in ("coach",) if self.invitee else ("open-cards", "coach"):
            rows.append(choices.setting(self.stage, self.settings, self.settings, self.change, name))
        return rows

    def draw(self, page: Page) -> None:
        rows = self.rows()
        page.sheet("Two people")
        for seat in (0, 1):
            room = _draw_person(page, Box(1 + 20 * seat, 3, 18, 6), self.settings.names, seat)
            if self.standing and any(self.standing.won):
                page.write(room.x, room.y, f"Has won {self.standing.won[seat]}", theme.NOTE)
        draw_rows(page, Box(1, 9, 38, 8), rows)
        draw_note(page, Box(1, 17, 38, NOTE_ROWS), rows)
        page.foot(closing(self.close, "Back"), Button("play", "Play", self.play, "p"))

    def play(self) -> None:
        session = self.context.library.begin(self.settings)
        if self.invitee:
            hosting.offer(self.context, session, self.invitee)
        elif _has_stick(self.platform.devices.reading()):
            self.stage.push(Claims(self.context, self.settings.names, partial(hosting.sit, self.context, session)))
        else:
            # A keyboard and a mouse are simply shared. Those who want one each can say so from the table's menu.
            self.context.claims = "", ""
            hosting.sit(self.context, session)


def _has_stick(reading: Reading) -> bool:
    sticks = set(reading.sources) - {"keyboard", "mouse"}
    if reading.adapter_holds == "mouse":
        sticks.discard("adapter")
    return bool(sticks)


def _how_to_claim(page: Page, reading: Reading) -> tuple[str, str]:
    """Return the prompt on a person's plate, and the advice below both."""
    if _has_stick(reading):
        advice = "On a keyboard that is Return, and on a mouse a click. To share one device, press it twice."
        return "Press your fire button", advice
    prompt = page.to_device(keyboard="Press Return, or click", joystick="Press your fire button", mouse="Click here")
    return prompt, "One of you can take the keyboard, and the other the mouse. To share one, use it twice."


def _draw_claim(page: Page, room: Rect, source: str) -> None:
    device = source if source in ("keyboard", "mouse") else "joystick"
    page.write(room.x, room.y, cut(f"✓ {sentence(source)}", room.width // 8 - 4))
    page.paint(room.right - 24, room.y - 16, art.pictures()[f"small-{device}"])


class Claims(ContextScene):
    """Each presses fire on the device that they will use. The same one twice is shared."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, names: tuple[str, str], then: Act) -> None:
        super().__init__(context)
        self.names = names
        self.then = then
        self.claimed: list[str] = []
        self.platform.devices.share(True)

    def draw(self, page: Page) -> None:
        prompt, advice = _how_to_claim(page, self.platform.devices.reading())
        page.sheet("Who plays with what?")
        page.offer(Control("claim", Box(0, 2, 40, 20), self.claim))
        for seat in (0, 1):
            plate = Box(2, 3 + 7 * seat, 36, 6)
            room = _draw_person(page, plate, self.names, seat)
            if seat < len(self.claimed):
                _draw_claim(page, room, self.claimed[seat])
            elif seat == len(self.claimed):
                page.write(room.x, room.y, prompt, theme.HEADING)
            else:
                page.write(room.x, room.y, "Wait for your turn", theme.DISABLED)
        page.prose(Rect(16, 140, 288, 32), advice, theme.NOTE)
        page.buttons(FOOT_ROW, closing(self.close, "Back"), left=0)

    def claim(self) -> None:
        self.claimed.append(self.stage.source)
        self.platform.sound("count")
        if len(self.claimed) == 2:
            self.context.claims = self.claimed[0], self.claimed[1]
            self.close()
            self.then()

    def left(self) -> None:
        self.platform.devices.share(False)
