"""The title screen. It moves until it has shown its demonstration, and then rests."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.geometry import WIDTH, Box, Rect
from retro_crib.controls.actions import Step
from retro_crib.matches.access import Right
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.menus import files, leaving
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.title_picture import draw_picture
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, Control, closing, key_name
from retro_crib.scenes.ui.dialogs import Confirm, draw_answers, middle
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage

PATIENCE = 20  # The demonstration begins after this many seconds without a touch.
_FRAME = 1 / 25
_GAME_KEYS = "12456789"  # 3 is for Play a friend.
_MENU = Box(11, 13, 19, 10)  # Five lines fill it. A longer list grows upwards.
_CONTINUE = Box(27, FOOT_ROW, 12, 2)
_MORE_COLUMN = 17  # More lists its entries in two columns of this width.
_CREDIT_ROW = 24


def _draw_entries(page: Page, box: Box, entries: Sequence[Button]) -> None:
    """Draw a column of entries, with their keys in a column of their own. A stick is not shown the keys."""
    key_columns = max(len(entry.key) for entry in entries)
    for number, entry in enumerate(entries):
        line = Box(box.x, box.y + 2 * number, box.width, 2).rect
        _draw_entry(page, line, entry, key_columns)


def _draw_entry(page: Page, line: Rect, entry: Button, key_columns: int) -> None:
    x = line.x + 8
    y = line.y + 4
    ink = theme.DISABLED
    if entry.press:
        has_focus = page.offer(Control(entry.id, line, entry.press, entry.key, label=entry.label))
        ink = theme.TEXT_IN_FOCUS if has_focus else theme.TEXT
        if has_focus:
            page.rect(line, theme.FOCUS, 5)
            page.read_as(x - 8, y, "▸")
        if page.device != "joystick":
            page.write(x, y, key_name(entry.key), theme.KEY_IN_FOCUS if has_focus else theme.KEY)
    page.write(x + 8 * (key_columns + 1), y, entry.label, ink)


# The next four screens are imported when they are opened, since they would slow the launch.


def _open_practice(context: Context) -> None:
    from retro_crib.scenes.practice.practice import Practice

    context.stage.push(Practice(context))


def _open_friends(context: Context) -> None:
    from retro_crib.scenes.menus.friends import PlayAFriend

    context.stage.push(PlayAFriend(context))


def _open_adviser(context: Context) -> None:
    from retro_crib.scenes.menus.adviser import Adviser

    context.stage.push(Adviser(context))


def _open_record(context: Context) -> None:
    from retro_crib.scenes.career.career import Career

    library = context.library
    context.stage.push(Career(context.stage, library.career, list(context.catalogue), practice=library.practice))


class Title(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.has_autosave = True  # It is taken to be so until the disk says otherwise.
        self.time = 0.0  # The seconds for which the picture has moved.
        self.has_played_tune = False
        self.has_shown_demo = False
        self.returned()

    def returned(self) -> None:
        self.run(self._move_then_demonstrate())

    def _move_then_demonstrate(self) -> Script:
        latest = yield from self.work(self.context.library.autosaves.latest)
        self.has_autosave = latest is not None
        if self.platform.skips_animation or self.has_shown_demo:
            return
        if not self.has_played_tune:
            yield _FRAME  # Opening the audio device would hold up the first frame.
            self.has_played_tune = True
            self.stage.tune("title")
        began = self.platform.now()
        while self.platform.animated and self.platform.now() < max(began, self.stage.acted_at) + PATIENCE:
            self.time = self.platform.now() - began
            yield _FRAME
        self.time = 0
        self.has_shown_demo = True
        demo = next((entry.demo for entry in self.context.catalogue.values() if entry.demo), None)
        if demo and self.platform.animated:
            self.stage.push(demo(self.context))

    def entries(self) -> list[Button]:
        context = self.context
        can_continue = self.has_autosave or context.library.autosaves.played or self.platform.preferences.visiting
        screens = partial(_open_friends, context) if context.allows(Right.INVITE) else None
        games = zip(context.catalogue.items(), _GAME_KEYS, strict=False)
        return [
            *(Button(game, entry.label, context.opener(Options, game), key) for (game, entry), key in games),
            Button("screens", "Play a friend", screens, "3"),
            Button("practice", "Practice", partial(_open_practice, context), "p"),
            Button("more", "More", self.stage.opener(More, self.further_entries), "0"),
            Button("continue", "Continue", partial(files.resume, context) if can_continue else None, "c"),
        ]

    def further_entries(self) -> list[Button]:
        """List what stands under More."""
        stage = self.stage
        context = self.context
        controls = stage.opener(Controls) if context.allows(Right.SET_UP_COMPUTER) else None
        music = "on" if self.platform.preferences.music else "off"
        leave = stage.opener(Confirm, "Exit", "Leave Retro Crib?", partial(leaving.close_game, context))
        return [
            Button("open", "Open", context.opener(files.Open), "f3"),
            Button("record", "Your record", partial(_open_record, context), "r"),
            Button("adviser", "Toss adviser", partial(_open_adviser, context), "t"),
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
        draw_picture(page, self.time)
        *entries, resume = self.entries()
        rows = 2 * len(entries)
        menu = _MENU._replace(y=_MENU.bottom - rows, height=rows)
        if menu.y < _MENU.y:
            # Its round corners need a plain ground.
            page.fill(menu._replace(height=1), theme.SHADOW)
        page.rect(menu.rect, theme.PANEL, 5)
        _draw_entries(page, menu, entries)
        if resume.press:
            # It is the way on, and so stands at the right of the foot, on a ledge of the table.
            page.rect(_CONTINUE.rect.grown(4, 0), theme.WOOD, 3)
            page.button(_CONTINUE.x, _CONTINUE.y, resume)
            page.write(8, 8 * _CREDIT_ROW, "After the Slaminkos, 1998", theme.NOTE)
        else:
            page.write(WIDTH // 2, 8 * _CREDIT_ROW, "After Kate and Ron Slaminko, 1998", theme.NOTE, "^")
        autosaves = self.context.library.autosaves
        if any(autosaves.keeping(match) == "unsaved" for match in autosaves.at_risk()):
            leaving.mark_unsaved(page, [(0, 22)])

    def stepped(self, step: Step) -> bool:
        """Up and down visit every entry in turn, although Continue stands apart."""
        ids = [entry.id for entry in self.entries() if entry.press]
        if not step.dy or self.focus not in ids:
            return False
        self.focus = ids[(ids.index(self.focus) + step.dy) % len(ids)]
        return True

    def typed(self, key: str) -> bool:
        """The keys of the entries under More work without opening it."""
        for entry in self.further_entries():
            if entry.key == key.lower() and entry.press:
                entry.press()
                return True
        return False

    def cancel(self) -> None:
        """There is nothing below the title."""


class More(Scene):
    """The rest of the title's entries. Like a menu, it closes when one is chosen, unless that only turns a value."""

    closes_on_outside_click = True

    def __init__(self, stage: Stage, entries: Callable[[], list[Button]]) -> None:
        super().__init__(stage)
        self.entries = entries

    def draw(self, page: Page) -> None:
        entries = [self._closing_first(entry) for entry in self.entries()]
        lines = (len(entries) + 1) // 2
        box = middle(2 * _MORE_COLUMN + 4, 2 * lines + 9)
        page.panel(box, "More")
        for side, column in enumerate((entries[:lines], entries[lines:])):
            _draw_entries(page, Box(box.x + 2 + _MORE_COLUMN * side, box.y + 4, _MORE_COLUMN), column)
        draw_answers(page, box, closing(self.close))

    def _closing_first(self, entry: Button) -> Button:
        if entry.press is None or entry.id == "music":
            return entry
        return entry._replace(press=partial(self._choose, entry.press))

    def _choose(self, act: Act) -> None:
        self.close()
        act()
