"""The scenes with no window: a clock that the test moves, and a player who presses what the screen offers."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import count

from retro_crib.app.storage.career_index import DiskCareerIndex
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.friends import DiskFriends
from retro_crib.app.storage.invitations import DiskInvitations
from retro_crib.app.storage.store import MatchStore
from retro_crib.app.storage.writer import Writer
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Key, Point
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup
from retro_crib.matches.library import Library
from retro_crib.matches.session import Services
from retro_crib.matches.store import OpenMatch
from retro_crib.players import choose
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.controls import POINTER
from retro_crib.scenes.ui.platform import Platform
from retro_crib.scenes.ui.stage import Stage
from tools.verify.fake_network import FakeNetwork

STEPS = (UP, DOWN, LEFT, RIGHT)


class ImmediateWriter(Writer):
    """The writer without its thread, so that a test finds each file when it looks."""

    def __init__(self, writes=True, tell=lambda news: None):
        super().__init__(tell)
        self.writes = writes

    def submit(self, key, what, write):
        if self.writes:
            super().submit(key, what, write)

    def _ask(self):
        self._round()
        return 0


class SandboxedStore(MatchStore):
    """A test that presses everything must not save outside its own folder."""

    def folder(self, folder):
        home = self._folders.saves
        return super().folder(folder if str(folder).startswith(str(home)) else str(home))


class FakeDevices(DeviceManager):
    """Devices that are never started, so that no port is opened."""

    def ports(self):
        return [("/dev/ttyUSB0", "Arduino Nano"), ("/dev/ttyS0", "")]


def settings_of(game, names=("", ""), **named):
    settings = replace(Settings.of(game), names=names)
    for name, value in named.items():
        settings = settings.set(name.replace("_", "-"), str(value))
    return settings


class Rig:
    def __init__(self, home, fast=True, writes=False, catalogue=CATALOGUE, network=None):
        self.time = 0.0
        self.sounds = []
        self.tunes = []
        self.folders = Folders.under(home)
        self.platform = Platform(
            FakeDevices(Setup(), lambda: None, lambda: self.time),
            fast=fast,
            now=lambda: self.time,
            sound=self.sounds.append,
            music=self.tunes.append,
            network=network or FakeNetwork(),
        )
        self.stage = Stage(self.platform)
        self.writer = ImmediateWriter(writes)
        self.store = SandboxedStore(self.folders, self.writer)
        self.career = DiskCareerIndex(self.folders, self.store.earlier)
        seeds = map("seed{}".format, count())
        services = Services(
            lambda job: self.platform.work(job), self.store, today=lambda: date(2026, 12, 25), seed=lambda: next(seeds)
        )
        # Invitations are read back at once, so they are written even where the matches are not.
        notes = self.folders.matches, self.writer if writes else ImmediateWriter()
        self.library = Library(services, self.career, DiskInvitations(*notes), DiskFriends(*notes))
        self.context = Context(self.stage, catalogue, self.library)
        self.stage.push(Title(self.context))
        self.stage.tick()

    @property
    def page(self):
        return self.stage.page()

    @property
    def text(self):
        return self.page.text()

    @property
    def words(self):
        """The text as one line, without the pegboard."""
        return " ".join(word for word in self.text.split() if word.strip(":●◆"))

    @property
    def scene(self):
        return type(self.stage.top)

    @property
    def table(self):
        return next(scene for scene in self.stage.scenes if isinstance(scene, Table))

    @property
    def record(self):
        return self.library.current.record

    @property
    def match(self):
        """The whole match, hidden cards and all, as far as the table has followed it."""
        return self.table.cursor._match

    @property
    def game(self):
        return self.match.game

    @property
    def deal(self):
        return self.match.deal

    @property
    def server(self):
        return server_of(self.context)

    def begin(self, game, person=0, **named):
        return self.sit(OpenMatch(Record.new(settings_of(game, **named))), person)

    def resume(self, text, person=0):
        return self.sit(OpenMatch(read(text.strip().split("\n"))), person)

    def sit(self, match, person=0):
        match.person = person
        hosting.sit_as_flagged(self.context, self.library.session_of(match))
        self.stage.tick()
        return self

    def back_to_table(self):
        """Take away whatever lies over the table, without answering it."""
        while self.stage.top is not self.table:
            self.stage.scenes.pop().left()
        self.stage.touch()

    def wait(self, seconds):
        end = self.time + seconds
        while (due := self.stage.deadline()) is not None and due <= end:
            self.time = max(due, self.time)
            self.stage.tick()
            self.stage.exchange()
        self.time = end

    def act(self, *actions):
        """No time passes between these, and yet each is meant."""
        for action in actions:
            if action != Click(False):
                self.stage.last_press = None
            self.stage.act(action)

    def keys(self, *names):
        self.act(*map(Key, names))

    def control(self, name):
        """The control with this id, or else with this label."""
        controls = self.page.controls
        found = controls.get(name) or next((each for each in controls.values() if each.label == name), None)
        assert found, f"there is no {name!r} among {list(controls)}:\n{self.text}"
        return found

    def offers(self, name):
        return any(name in (control.id, control.label) for control in self.page.controls.values())

    def centre(self, name):
        return self.control(name).rect.middle

    def click(self, name):
        self.act(Point(*self.centre(name)), Click(True), Click(False))

    def press(self, *names):
        """Reach each control by pushes, and press fire. What the title lacks is looked for under More."""
        for name in names:
            if self.scene is Title and not self.offers(name):
                self.press("more")
            goal = self.control(name).id
            with as_a_stick(self.stage):
                self.act(*self.route(goal))
            assert self.page.focus == goal
            self.act(Command.FIRE)

    def route(self, name):
        return routes(self.stage)[self.control(name).id]

    def play_on(self, until, use=None):
        use = use or self.press
        for _ in range(20000):
            if until():
                return
            if self.stage.top.script and self.stage.top is self.table:
                self.wait(0.1)
                continue
            for name in wanted(self.table):
                use(name)
        raise AssertionError(f"the game does not get there:\n{self.text}")

    def finish_deal(self, use=None):
        self.play_on(lambda: self.deal.turn is None, use)

    def finish_game(self, use=None):
        self.play_on(lambda: self.game.over, use)


@contextmanager
def as_a_stick(stage):
    """An arrow key is not always a push: it answers No."""
    devices = stage.platform.devices
    before, devices.in_hand, pointing, stage.pointing = devices.in_hand, "joystick", stage.pointing, False
    yield
    devices.in_hand, stage.pointing = before, pointing
    stage.touch()


def routes(stage):
    """The fewest pushes to each control, found by giving the stage each push and then putting the scene back."""
    scene, page = stage.top, stage.page()
    found, before = {page.focus: ()}, vars(scene).copy()
    with as_a_stick(stage):
        for here in (queue := [page.focus]):
            for step in (UP, DOWN) if page.controls[here].turn else STEPS:  # a turned value could not be put back
                vars(scene).update(before, focus=here)
                stage.steer(step)
                if scene.focus in page.controls and scene.focus not in found:
                    found[scene.focus] = (*found[here], step)
                    queue.append(scene.focus)
    vars(scene).update(before)
    return found


def reachable(page):
    """The controls that a stick must reach. What only a pointer uses has a twin for the stick."""
    return {control.id for control in page.controls.values() if control.zone != POINTER}


def wanted(table, level=1):
    """The controls that a fair player would use next at this table."""
    view = table.view
    page = table.stage.page()
    if table.stage.top is not table:
        if "nothing" in page.controls:
            return ["nothing"]
        return ["play" if "hint" in page.controls else page.focus]
    if "next" in page.controls:
        return ["next"]
    if "done" in page.controls:
        fives, ones = divmod(view.due.points, 5)
        return ["+5"] * fives + ["+1"] * ones + ["done"]
    move = view.implied or choose(view.own, level)
    unwanted = [card for card in table.toss.cards if card not in move.cards]  # a hint picks its own toss
    cards = [*unwanted, *(card for card in move.cards if card not in table.toss.cards)]
    picks = [str(card) for card in cards if str(card) in page.controls]
    return picks + {"place": [cell_name(move.cell)], "play": []}.get(move.verb, [move.verb])
