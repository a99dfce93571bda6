"""The scenes with no window: a clock that the test moves, and a player who presses what the screen offers."""

from datetime import date
from itertools import count

from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.store import MatchStore
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Key, Point
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup
from retro_crib.players import choose
from retro_crib.rules.reader import read
from retro_crib.rules.settings import Settings
from retro_crib.scenes.club import club as games
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.host import Host, OpenMatch
from retro_crib.scenes.ui.stage import Stage

STEPS = (UP, DOWN, LEFT, RIGHT)


class AtOnce:
    """In the writer's place, so that a test finds each file when it looks."""

    def __init__(self, writes=True):
        self.writes = writes

    def submit(self, key, what, job):
        if self.writes:
            job()

    def finish(self):
        pass


class Cage(MatchStore):
    """A test that presses everything must not save outside its own folder."""

    def browse(self, folder):
        home = self._folders.saves
        return super().browse(folder if str(folder).startswith(str(home)) else str(home))


class Desk(DeviceManager):
    """Devices that are never started, so that no port is opened."""

    def ports(self):
        return [("/dev/ttyUSB0", "Arduino Nano"), ("/dev/ttyS0", "")]


def settings_of(game, **named):
    settings = Settings.of(game)
    for name, value in named.items():
        settings = settings.set(name.replace("_", "-"), str(value))
    return settings


class Rig:
    def __init__(self, home, fast=True, writes=False):
        self.time, self.sounds = 0.0, []
        self.folders = Folders.under(home)
        self.host = Host(
            Cage(self.folders, AtOnce(writes)),
            Desk(Setup(), lambda: None, lambda: self.time),
            fast=fast,
            now=lambda: self.time,
            today=lambda: date(2026, 12, 25),
            seed=map("seed{}".format, count()).__next__,
            sound=self.sounds.append,
        )
        self.stage = Stage(self.host)
        self.stage.push(Title(self.stage))
        self.stage.tick()

    @property
    def page(self):
        return self.stage.page()

    @property
    def text(self):
        return self.page.text()

    @property
    def scene(self):
        return type(self.stage.top).__name__

    @property
    def table(self):
        return next(scene for scene in self.stage.scenes if isinstance(scene, Table))

    @property
    def deal(self):
        return self.table.deal

    def begin(self, game, **named):
        games.begin(self.stage, settings_of(game, **named))
        self.stage.tick()
        return self

    def resume(self, text):
        games.sit(self.stage, OpenMatch(read(text.strip().split("\n"))))
        self.stage.tick()
        return self

    def wait(self, seconds):
        end = self.time + seconds
        while (due := self.stage.deadline()) is not None and due <= end:
            self.time = max(due, self.time)
            self.stage.tick()
        self.time = end

    def act(self, *actions):
        for action in actions:
            self.stage.act(action)

    def keys(self, *names):
        self.act(*map(Key, names))

    def centre(self, name):
        box = self.page.controls[name].box
        return 8 * box.x + 4 * box.width, 8 * box.y + 4 * box.height

    def click(self, name):
        self.act(Point(*self.centre(name)), Click(True), Click(False))

    def press(self, *names):
        """Reach each control by pushes, and press fire."""
        for name in names:
            self.act(*self.route(name), Command.FIRE)

    def route(self, name):
        return routes(self.stage)[name]

    def play_on(self, until, use=None):
        use = use or self.press
        for _ in range(2000):
            if until():
                return
            for name in wanted(self.table):
                use(name)
        raise AssertionError(f"the game does not get there:\n{self.text}")

    def finish_deal(self, use=None):
        self.play_on(lambda: self.deal.turn is None, use)

    def finish_game(self, use=None):
        self.play_on(lambda: self.table.game.over, use)


def routes(stage):
    """The fewest pushes to each control. It works on a copy of the focus, and turns no value."""
    scene, page = stage.top, stage.page()
    start, found, before = page.focus, {page.focus: ()}, vars(scene).copy()
    for here in (queue := [start]):
        for step in STEPS:
            vars(scene).update(before, focus=here)
            if scene.stepped(step):
                there = scene.focus
            else:
                control = page.controls[here]
                there = here if control.turn and step.dx else page.beside(control, step).name
            if there in page.controls and there not in found:
                found[there] = (*found[here], step)
                queue.append(there)
    vars(scene).update(before)
    return found


def wanted(table, level=1):
    """The controls that a fair player would use next at this table."""
    deal, controls = table.deal, table.stage.page().controls
    if table.stage.top is not table:
        return ["Play anyway" if "Play anyway" in controls else table.stage.page().focus]
    if name := next((name for name in ("Continue", "Next deal", "Play again", "Deck") if name in controls), None):
        return [name]
    if "Done Pegging" in controls:
        fives, ones = divmod(deal.due.points, 5)
        return ["+5"] * fives + ["+1"] * ones + ["Done Pegging"]
    move = deal.implied or choose(deal.view(0), level)
    picks = [str(card) for card in move.cards if str(card) in controls]
    if move.verb == "place":
        return [*picks, cell_name(move.cell)]
    return picks + {"toss": ["Toss" if "Toss" in controls else "Send To Crib"], "go": ["Go"], "play": []}[move.verb]
