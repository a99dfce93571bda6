"""The real window under Xvfb, driven by xdotool. A windowless twin says what each press should bring on the screen."""

import os
import struct
import subprocess
import sys
import time
from contextlib import closing
from ctypes.util import find_library
from pathlib import Path

import numpy as np
import pytest
from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event

from retro_crib.app.storage.files import read_record
from retro_crib.app.window.layout import Layout
from retro_crib.c64 import pixels
from retro_crib.controls.actions import Click, Command, Key, Point
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.pegboard import pegs_of
from retro_crib.scenes.grid.chooser import CELLS
from retro_crib.scenes.review.statistics import Statistics
from tests.controls.rig import need
from tools.verify.rig import Rig, wanted

PATIENCE = 60  # seconds, for a loaded machine; no passing test waits for it
DISPLAY = (1100, 700)


def until(condition, what):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, what()
        time.sleep(0.01)
    return found


class Desktop:
    def __init__(self, folder, display=DISPLAY):
        self.folder, self.game, self.display = folder, None, display
        self.twin = Rig(folder / "twin", writes=True)
        read, write = os.pipe()
        size = "{}x{}x24".format(*display)
        command = ["Xvfb", "-displayfd", str(write), "-nolisten", "tcp", "-screen", "0", size, "-fbdir", folder]
        self.server = subprocess.Popen([*command, "-noreset"], pass_fds=[write], stderr=subprocess.DEVNULL)
        os.close(write)
        with os.fdopen(read) as pipe:
            self.environment = {**os.environ, "DISPLAY": f":{pipe.readline().strip()}"}

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=PATIENCE).stdout

    def launch(self, *flags):
        command = [sys.executable, "-m", "retro_crib", *map(str, flags), "--fast", "--scale", "2"]
        self.game = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True)
        self.find()

    def find(self):
        """With no window manager, a window gets the keys only when it is given the focus."""

        def geometry():
            """It is empty if the window has gone, as it does for a moment on filling the screen."""
            assert self.game.poll() is None, self.game.stderr.read()
            self.window = self.xdotool("search", "--onlyvisible", "--name", "Retro Crib").strip()
            return self.window and self.xdotool("getwindowgeometry", "--shell", self.window).split()

        shape = dict(line.split("=") for line in until(geometry, lambda: "no window"))
        self.xdotool("windowfocus", self.window)
        self.shape = x, y, width, height = tuple(int(shape[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        layout = Layout.fit(width, height)
        self.scale = layout.scale
        self.corner = x + layout.left, y + height - layout.bottom - layout.height

    def whole_display(self):
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        whole = np.frombuffer(data, np.uint8, offset=header[0] + 12 * header[19]).reshape(self.display[1], -1, 4)
        return whole[:, :, 2::-1]

    def picture(self):
        x, y = self.corner
        return self.whole_display()[y : y + 200 * self.scale, x : x + 320 * self.scale]

    def agree(self):
        """Wait until the window shows, pixel for pixel, what the twin does."""
        picture = pixels.rgb("colodore")[pixels.colours(self.twin.page)].repeat(self.scale, 0).repeat(self.scale, 1)
        until(lambda: np.array_equal(self.picture(), picture), lambda: self.twin.text)

    def key(self, name, action=None):
        self.xdotool("key", name)
        self.twin.act(action or Key(name))
        self.agree()

    def click(self, x, y):
        self.xdotool(
            "mousemove", self.corner[0] + x * self.scale, self.corner[1] + y * self.scale, "click", 1, "sleep", 0.03
        )
        self.twin.act(Point(x, y), Click(True), Click(False))
        self.agree()

    def drop(self, path):
        """Be a file manager, as far as the XDND protocol goes."""
        display = Display(self.environment["DISPLAY"])
        atom, source = display.intern_atom, display.screen().root.create_window(0, 0, 1, 1, 0, 0)
        target = display.create_resource_object("window", int(self.window))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for name, data in (
            ("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
            ("XdndPosition", [0, 100 << 16 | 100, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [0, 0, 0, 0]),
        ):
            target.send_event(event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *data])))
        display.flush()
        ask = until(
            lambda: display.pending_events() and (e := display.next_event()).type == X.SelectionRequest and e,
            lambda: "the window never asked for the file",
        )
        ask.requestor.change_property(ask.property, ask.target, 8, f"{path.as_uri()}\r\n".encode())
        details = {name: getattr(ask, name) for name in ("time", "requestor", "selection", "target", "property")}
        ask.requestor.send_event(event.SelectionNotify(**details))
        display.sync()
        return display

    def close(self):
        for process in (self.game, self.server):
            if process:
                process.terminate()
                process.communicate()


@pytest.fixture
def desktop(tmp_path, request):
    need("Xvfb", "xvfb")
    need("xdotool", "xdotool")
    if not find_library("GL"):
        pytest.skip("needs the system packages libgl1 and libgl1-mesa-dri")
    yield (desktop := Desktop(tmp_path, getattr(request, "param", DISPLAY)))
    desktop.close()


def test_a_deal_by_keys_from_the_title_to_the_exit(desktop, tmp_path):
    twin = desktop.twin
    desktop.launch("--seed", "seed0", "--record", tmp_path / "keys.crib")
    desktop.agree()
    for name in ("Return", "space", "Return"):
        desktop.key(name, Command.FIRE)
    while twin.deal.turn is not None:
        for part in divmod(CELLS[wanted(twin.table)[0]], 5):
            desktop.key(str(part + 1))
    played = twin.deal
    desktop.key("Escape", Command.CANCEL)
    for name in "qyq":
        desktop.key(name)
    desktop.xdotool("key", "y")
    assert (desktop.game.wait(PATIENCE), desktop.game.stderr.read()) == (0, "")
    assert read_record(tmp_path / "keys.crib").match.deal == played


def test_a_deal_by_clicks_and_then_resumed_from_its_file(desktop, tmp_path):
    twin, path = desktop.twin.begin("grid", seed=3, target=100, crib="on", cube="pre"), tmp_path / "my match.crib"
    desktop.launch(
        "play", "--game", "grid", "--seed", 3, "--target", 100, "--crib", "on", "--cube", "pre", "--record", path
    )
    desktop.agree()
    twin.finish_deal(lambda name: desktop.click(*twin.centre(name)))
    until(lambda: read_record(path).match.deal == twin.deal, path.read_text)
    desktop.game.kill()
    desktop.game.communicate()
    desktop.xdotool("mousemove", DISPLAY[0] - 1, DISPLAY[1] - 1)
    desktop.launch(path)
    twin.stage.pointing = False
    twin.stage.touch()
    desktop.agree()


def test_a_game_with_manual_pegging_and_muggins(desktop):
    twin = desktop.twin.begin("classic", seed=5, target=31, pegging="manual", muggins="on", one_click="on")
    desktop.launch(
        *[
            "play",
            "--game",
            "classic",
            "--seed",
            "5",
            "--target",
            "31",
            "--pegging",
            "manual",
            "--muggins",
            "on",
            "--one-click",
            "on",
        ]
    )
    desktop.agree()
    track = board("standard").tracks[0]
    while not twin.game.over:
        names = wanted(twin.table)
        if names[-1] == "done":
            if points := twin.deal.due.points - (twin.deal.due.kind == "hand"):  # the player misses one in each hand
                desktop.click(*track.hole(pegs_of(twin.table.cursor.scoreboard, twin.table.view, 0)[0], 31))
                desktop.click(*track.hole(twin.deal.scores[0] + max(points, 0), 31))
            names = names[-1:]
        for name in names:
            desktop.click(*twin.centre(name))
    assert twin.scene is Statistics
    assert "muggins" in [each.kind for deal in twin.game.deals for each in deal.events]


def test_the_window_resizes_and_comes_back_from_full_screen_to_its_place(desktop):
    desktop.launch("play")
    desktop.xdotool("windowmove", desktop.window, 30, 20, "windowsize", "--sync", desktop.window, 1010, 650)
    desktop.find()
    assert desktop.scale == 3
    desktop.agree()
    for shape in ((0, 0, *DISPLAY), (30, 20, 1010, 650)):
        desktop.xdotool("key", "F11")
        until(lambda shape=shape: desktop.find() or desktop.shape == shape, lambda: desktop.shape)
        desktop.agree()


@pytest.mark.parametrize(
    ("desktop", "place"),
    [((640, 480), (0, 40, 640, 400)), ((720, 576), (0, 0, 720, 576))],
    indirect=["desktop"],
    ids=["a whole scale", "stretched"],
)
def test_a_cabinets_display_is_filled_and_the_pointer_agrees(desktop, own_home, place):
    left, top, width, height = place
    (own_home / "settings.ini").write_text(f"[window]\nstretch = {'off' if top else 'on'}")
    desktop.launch("play", "--fullscreen")
    until(lambda: desktop.find() or desktop.shape == (0, 0, *desktop.display), lambda: desktop.shape)
    # These are the middles of the text screen's pixels.
    columns = (left + (np.arange(320) + 0.5) * width / 320).astype(int)
    rows = (top + (np.arange(200) + 0.5) * height / 200).astype(int)
    x, y = desktop.twin.centre("classic")
    desktop.xdotool("mousemove", columns[x], rows[y], "click", 1)
    desktop.twin.click("classic")
    picture = pixels.rgb("colodore")[pixels.colours(desktop.twin.page)]
    until(lambda: np.array_equal(desktop.whole_display()[np.ix_(rows, columns)], picture), lambda: desktop.twin.text)


@pytest.mark.parametrize(("size", "scale"), [((640, 480), 2), ((720, 576), 2), ((1280, 800), 4), ((1920, 1080), 5)])
def test_a_full_screen_needs_no_margin_and_has_200_scanlines_either_way(size, scale):
    assert Layout.full_screen(*size, stretched=False).scale == scale
    for stretched in False, True:
        layout = Layout.full_screen(*size, stretched)
        dark = sum(layout.is_scanline(y) for y in range(layout.bottom, layout.bottom + layout.height))
        assert dark == 200


def test_scanlines_darken_one_line_of_each_pixel(desktop):
    desktop.launch("play", "--scanlines")
    light = pixels.rgb("colodore")[pixels.colours(desktop.twin.page)]
    until(lambda: np.array_equal(desktop.picture()[::2, ::2], light), lambda: "no title")
    assert 0.6 < desktop.picture()[1::2, ::2].sum() / light.sum() < 0.8


def test_a_dropped_file_resumes_with_its_hand_half_pegged(desktop, tmp_path):
    text = (Path(__file__).parents[2] / "samples/classic-mid-pegging.crib").read_text("utf-8")
    (path := tmp_path / "Zoë's match.crib").write_text(text, "utf-8")
    desktop.launch("play")
    desktop.agree()
    with closing(desktop.drop(path)):
        assert "You claim 3." in desktop.twin.resume(text).text
        desktop.agree()
