"""Before a match between two people: their names, and a device for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.matches.career import Standing
from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import LONGEST_NAME, Settings, parse_name
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.link.offer import offer_seat
from retro_crib.scenes.menus import choices
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import draw_form, middle
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Act, Button, Control, Page, closing, cut, sentence
from retro_crib.scenes.ui.rows import Row
from retro_crib.scenes.ui.stage import Script, Stage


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


class Players(ClubScene):
    def __init__(self, club: Club, settings: Settings, offering: bool) -> None:
        super().__init__(club)
        self.settings, self.offering = replace(settings, names=club.names), offering
        self.focus = "play" if all(club.names) else "name 0"
        self.standing: Standing | None = None
        self.run(self._looking_up())

    def _looking_up(self) -> Script:
        self.standing = None
        self.standing = yield from self.work(partial(self.club.standing, self.settings.game, self.settings.names))

    def rename(self, seat: int, name: str) -> None:
        first, second = replace_at(self.settings.names, seat, name)
        self.settings = replace(self.settings, names=(first, second))
        self.stage.prefer(first_name=first, second_name=second)
        self.focus = "play" if seat or second else "name 1"
        self.run(self._looking_up())

    def change(self, settings: Settings) -> None:
        self.club.remember(self.settings, settings)
        self.settings = settings

    def draw(self, page: Page) -> None:
        rows, seats = [], self.club.seats(OpenMatch(Record.new(self.settings)))
        labels = ("You", "Your guest") if self.offering else ("Blue player", "Red player")
        for seat, (name, label) in enumerate(zip(self.settings.names, labels, strict=True)):
            ask = self.stage.opener(PlayerName, seat, name, partial(self.rename, seat))
            note = "Choose this line to enter a name."
            rows.append(Row(f"name {seat}", label, ask, seats[seat].name if name else "None", note=note))
        if not self.offering:
            rows.append(choices.setting(self.stage, self.settings, self.settings, self.change, "open-cards"))
        cards.baize(page, WHOLE, self.settings)
        page.window(box := middle(38, 19), "Two people")
        draw_form(page, box._replace(height=box.height - 4), rows)
        if self.standing and any(won := self.standing.won):
            page.centre(box.bottom - 5, "Games won so far", DARK_GREY)
            page.centre(box.bottom - 4, f"{seats[0].name} {won[0]}, {seats[1].name} {won[1]}")
        begin = partial(self.club.begin, self.settings)
        play = partial(offer_seat, self.club, begin) if self.offering else self.club.opener(Claims, seats, begin)
        page.buttons(box.bottom - 2, closing(self.close, "Back"), Button("play", "Play", play, "p"))


class Claims(ClubScene):
    """Each presses fire on the device that they will use. The same one twice is shared."""

    def __init__(self, club: Club, seats: Seats, then: Act) -> None:
        super().__init__(club)
        self.seats, self.then = seats, then
        self.claimed: list[str] = []
        self.platform.devices.share(True)

    def draw(self, page: Page) -> None:
        page.window(box := middle(38, 19), "Who plays with what?")
        page.offer(Control("claim", box._replace(height=box.height - 3), self.claim))
        for seat, colour in enumerate((BLUE, RED)):
            plate = Box(3, box.y + 2 + 5 * seat, 34, 4)
            page.fill(plate, colour if seat <= len(self.claimed) else DARK_GREY)
            page.tall(plate.x + 1, plate.y + 1, self.seats[seat].name, page.colour_at(plate.x, plate.y))
            if seat < len(self.claimed):
                page.label(plate.x + 11, plate.y + 2, cut(f"✓ {sentence(self.claimed[seat])}", 22), colour)
            elif seat == len(self.claimed):
                page.tall(plate.x + 11, plate.y + 1, "Press your fire button", colour)
        page.prose(
            Box(3, box.y + 12, 34, 3),
            "On a keyboard that is Return, and on a mouse a click. To share one device, press it twice.",
            DARK_GREY,
        )
        page.buttons(box.bottom - 2, closing(self.close, "Back"))

    def claim(self) -> None:
        self.claimed.append(self.stage.source)
        self.platform.sound("count")
        if len(self.claimed) == 2:
            self.club.claims = self.claimed[0], self.claimed[1]
            self.close()
            self.then()

    def left(self) -> None:
        self.platform.devices.share(False)
