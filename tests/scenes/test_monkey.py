"""Random actions from every device. MONKEY_ACTIONS sets how many each seed sends."""

import os
import random
from collections import Counter
from concurrent.futures import Future

import pytest

from retro_crib.app.window.layout import Layout
from retro_crib.controls.actions import Click, Command, Notice, Nudge, Step
from retro_crib.matches.access import Role
from retro_crib.record.reader import read
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.review.statistics import Rating
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.platform import at_once
from tools.verify.rig import Rig, reachable, routes, wanted

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 800))
NAMED_KEYS = (
    0xFF08,
    0xFF09,
    0xFF0D,
    0xFF1B,
    0x20,
    *range(0xFF51, 0xFF55),
    *range(0xFFB1, 0xFFBA),
    *range(0xFFBE, 0xFFCA),
)
LETTERS = "1122334455660abcdefghijklmnopqrstuvwxyzQé/.\\ü"


class Monkey(Rig):
    def __init__(self, home, seed):
        self.jobs, self.dice, self.size = [], random.Random(seed), (1152, 816)
        super().__init__(home, fast=seed % 2 == 0, writes=True)
        self.platform.work = self.later
        self.devices = self.platform.devices

    def later(self, job):
        self.jobs.append((job, future := Future()))
        return future

    def finish_a_job(self):
        if self.jobs:
            job, future = self.jobs.pop(self.dice.randrange(len(self.jobs)))
            done = at_once(job)
            future.set_exception(done.exception()) if done.exception() else future.set_result(done.result())

    def key(self):
        letter = self.dice.choice(LETTERS)
        symbol = self.dice.choice((ord(letter.lower()), self.dice.choice(NAMED_KEYS)))
        self.devices.key(symbol, 0, True)
        self.devices.text(letter if symbol < 256 and symbol != 0x20 else "")
        self.devices.key(symbol, 0, False)

    def mouse(self):
        self.devices.mouse_at(*Layout.fit(*self.size).on_screen(*(self.dice.uniform(0, side) for side in self.size)))
        self.devices.mouse_button(self.dice.choice(("left", "left", "left", "right")), self.dice.random() < 0.6)

    def adapter(self):
        push = Step(*self.dice.choice([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]))
        nudge = Nudge(self.dice.uniform(-60, 60), self.dice.uniform(-60, 60))
        self.act(self.dice.choice((push, push, push, nudge, Click(True), Click(False), Command.FIRE, Command.MENU)))

    def resize(self):
        self.size = self.dice.randint(1, 3000), self.dice.randint(1, 2000)

    def unplug(self):
        self.act(Notice("A stick with a very long name was unplugged. " * self.dice.randint(1, 9)))

    def any_control(self):
        # A scene may offer nothing while its script runs.
        if self.page.controls or not self.stage.top.script:
            self.click(self.dice.choice(list(self.page.controls)))

    def play(self):
        """Without some sense, no game would ever end."""
        table = self.stage.top
        if isinstance(table, Table) and not table.script:
            for name in wanted(table):
                if name in self.page.controls:
                    table.focus = name
                    self.stage.touch()
                    self.act(Command.FIRE)

    def company(self):
        """Two people sit down, since few runs of random presses get through their screens."""
        options = self.dice.choice(
            ({"game": "classic"}, {"game": "grid", "target": 100, "crib": "on", "look_ahead": "on"})
        )
        self.begin(opponent="person", names=("Maximilian", "Zoë"), **options)
        self.context.claims = "keyboard", self.dice.choice(("keyboard", "mouse"))

    def reopen(self):
        """Drop a file on the window."""
        if paths := [*self.store.earlier()[:3], *self.folders.saves.glob("*.crib")]:
            files.load(self.context, self.dice.choice(paths))

    def leave(self):
        """Cancel leads back to a table or the title, and Q then Y from a table to the title."""
        for _ in range(len(self.stage.scenes) + 2):
            self.devices.focus(False)
            self.devices.focus(True)
            if isinstance(self.stage.top, Table) and self.stage.top.cursor.role is Role.LOCAL:
                assert read(self.record.text().splitlines()).match.deal == self.record.match.deal
                self.stage.source = ""  # a claimed keyboard would wait for its turn
                self.keys("q", "y")
            self.act(Command.CANCEL)
        assert self.scene is Title


@pytest.mark.parametrize("seed", range(4))
def test_no_action_crashes_the_game_or_traps_the_player(tmp_path, quick_coach, seed):
    monkey, seen = Monkey(tmp_path, seed), Counter()
    habits = {
        monkey.key: 200,
        monkey.mouse: 100,
        monkey.adapter: 200,
        monkey.any_control: 150,
        monkey.play: 900,
        monkey.resize: 5,
        monkey.unplug: 2,
        monkey.company: 1,
        monkey.reopen: 1,
        monkey.leave: 1,
    }
    for _ in range(ACTIONS):
        monkey.writer.writes = monkey.dice.random() < 0.05
        monkey.dice.choices(list(habits), list(habits.values()))[0]()
        monkey.act(*monkey.devices.poll())
        monkey.devices.typing, monkey.platform.closing = monkey.stage.top.typing, False
        if monkey.dice.random() < (0.05 if monkey.scene in (Review, Rating) else 0.7):
            monkey.finish_a_job()
        monkey.time += monkey.dice.choice((0.01, 0.2, 1, 4))
        monkey.stage.tick()
        assert monkey.stage.top.script or set(routes(monkey.stage)) >= reachable(monkey.page)
        seen[monkey.scene] += 1
    monkey.leave()
    print(dict(seen))
    assert len(seen) >= 8
