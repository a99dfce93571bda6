"""The menus, the forms and the dialogs."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path
from unittest.mock import patch

from retro_crib.controls.actions import RIGHT, Command, From, Key, Notice
from retro_crib.controls.setup import Reading
from retro_crib.matches.career import Standing
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.stage import Stage
from tools.assets.shots import UNPLUGGED, NewRig, Shot
from tools.verify.pair import Pair
from tools.verify.rig import Rig


def menus(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False, writes=True)
    for name, presses in {
        "options-grid": ["grid"],
        "device": ["grid", "play"],
        "guide-offer": ["grid", "play", "keyboard"],
        "options-classic": ["classic", "level"],
        "number": ["classic", "target"],
        "controls": ["controls"],
        "teach": ["controls", "teach"],
        "device-test": ["controls", "test"],
        "about": ["about"],
        "exit": ["exit"],
    }.items():
        rig.press(*presses)
        yield name, rig
        rig.stage.home()
        rig.stage.touch()
    for game in ("grid", "classic"):
        rig = new(writes=True).begin(game, seed=1)
        rig.keys("f1")
        for number in range(len(rig.stage.top.pages)):
            yield f"help-{game}-{number + 1}", rig
            rig.keys("n")
    rig.act(Command.CANCEL)
    for title in ("File", "Game", "Options", "Table", "Help"):
        rig.press(f"{title} menu")
        yield f"menu-{title.lower()}", rig
        rig.act(Command.CANCEL)
    rig.press("Table menu", "screen")
    yield "menu-screen-and-sound", rig
    rig.back_to_table()
    rig.press("Options menu", "length")
    yield "game-length", rig
    rig.back_to_table()
    for name, keys in {"save": ["f2"], "folder": ["f2", "tab"], "open": ["f3"], "quit": ["q"]}.items():
        rig.keys(*keys)
        yield name, rig
        rig.back_to_table()
    rig.act(Notice(UNPLUGGED))
    yield "notice", rig
    rig.wait(20)
    rig.stage.push(Question(rig.stage, "Open failed", f"{'w' * 200}.crib: line 100000: cannot be read: {UNPLUGGED}"))
    yield "longest-message", rig
    yield from _crowded(new)


def _crowded(new: NewRig) -> Iterator[Shot]:
    rig = new(writes=True)
    rig.begin("classic", seed=1, level=1).finish_deal()
    rig.begin("grid", seed=1, target=500, start="470 480", opponent="person", names=("Maximilian", "Wilhelmina"))
    rig.begin("classic", seed=1, level=4, start="101 118")
    rig.keys("f2", *"the long final of the winter league")
    rig.act(Command.FIRE)
    rig.wait(20)
    rig.begin("grid", seed=1, level=3).begin("classic", seed=2, level=2)
    rig.keys("f3")
    yield "open-many", rig
    (rig.folders.saves / "torn.crib").write_text("what?")
    rig.keys("tab", "b")
    yield "open-files", rig
    rig = new()
    rig.context.opener(Options, "classic")()
    rig.press("level", "level", "level", "muggins")
    yield "options-muggins", rig
    rig.press("opponent", "first-deal")
    yield "options-second-page", rig
    rig.platform.devices.reading = lambda: Reading(fault=f"{UNPLUGGED} {UNPLUGGED}", buttons=frozenset(["left"]))
    rig.stage.push(Controls(rig.stage))
    yield "controls-fault", rig
    rig.press("test")
    yield "device-test-fault", rig


def two_people(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("classic", "opponent", "play", "name 0")
    rig.keys(*"Maximilian")
    yield "player-name", rig
    rig.press("ok", "name 1")
    rig.keys(*"Zoë")
    rig.press("ok")
    yield "two-people", rig
    rig.platform.devices.reading = lambda: Reading(sources=("keyboard", "mouse", "Retronic Design USB Joystick 1"))
    rig.press("play")
    rig.act(From("Retronic Design USB Joystick 1"), Command.FIRE)
    yield "claims", rig
    rig.act(Command.FIRE)
    rig.play_on(lambda: len(rig.deal.pile) > 1 and rig.table.is_curtained)
    yield "classic-curtain", rig
    rig.press("Options menu", "open-cards")
    rig.act(Command.CANCEL)
    yield "classic-open-cards", rig
    rig.finish_game()
    yield "two-people-statistics", rig
    rig.stage.home()
    rig.stage.touch()
    rig.press("classic", "play")
    rig.stage.top.standing = Standing(rig.stage.top.settings.names, (112, 98), (9, 14))
    rig.stage.touch()
    yield "two-people-standing", rig
    pair = {"opponent": "person", "names": ("Maximilian", "Zoë"), "target": 100, "crib": "on"}
    rig = new().begin("grid", seed=2, look_ahead="on", **pair)
    rig.play_on(lambda: rig.deal.placed > 5)
    yield "grid-curtain", rig
    rig = new().begin("grid", seed=2, **pair)
    rig.keys("t")
    rig.play_on(lambda: rig.deal.placed > 8)
    yield "grid-two-people", rig


def two_screens(new: NewRig) -> Iterator[Shot]:
    pair = Pair(host := new(), guest := new())
    host.press("screens", "nearby")
    yield "two-screens", host
    host.press("classic", "play", "name 1")
    host.keys(*"Maximilian")
    host.press("ok")
    yield "offer-names", host
    guest.press("screens", "nearby", "join")
    guest.keys(*"192.168.1.20")
    yield "join-address", guest
    guest.press("ok")
    guest.keys(*"13579")
    yield "join-code", guest
    guest.press("0", "ok")
    pair.wait(1)
    yield "join-calling", guest
    with patch("retro_crib.scenes.link.hosting.fresh_code", lambda: "246801"):
        host.press("play")
    pair.wait(2)
    yield "invitation", host
    yield "wrong-code", guest
    pair.act(*map(Key, "246801"), Command.FIRE)
    pair.wait(20)
    while len(host.deal.pile) < 3:
        pair.play(0) or pair.play(1)
    yield "host-table", host
    yield "guest-table", _far(host, pair.far)
    pair.act(Command.CANCEL, RIGHT, RIGHT)
    yield "guest-menu", _far(host, pair.far)
    host.stage.home()
    pair.wait(0)
    yield "lobby", _far(host, pair.far)
    host.press("screens", "nearby", "grid", "play", "play")
    yield "same-guest", host
    host.press("keep")
    pair.wait(0).guest.stage.home()
    pair.wait(1)
    yield "guest-dropped-out", host
    host.press("stop")
    yield "stop-offering", host
    host.press("share")
    yield "one-screen", host
    host.press("close")
    guest.stage.prefer(joined_secret="")
    pair.join(host.server.invitation.code).wait(1)
    yield "seat-request", host
    yield "host-is-asked", guest
    host.press("admit")
    pair.wait(1).host.server.hang_up()
    pair.wait(2)
    yield "host-dropped-out", guest


def _far(rig: Rig, stage: Stage) -> Rig:
    """The same rig, looking at a stage that is kept for a guest."""
    (view := copy(rig)).stage, view.platform = stage, stage.platform
    return view


def full_disk(new: NewRig) -> Iterator[Shot]:
    rig = new(writes=True)
    rig.folders.matches.write_text("in the way")
    rig.begin("grid", seed=4, target=500, crib="on", look_ahead="on", cube="pre", level=3)
    rig.keys("h")
    yield "unsaved-look-ahead", rig
    rig.press("toss")
    rig.finish_deal()
    yield "unsaved-grid-counted", rig
    rig.begin("grid", seed=12, cube="pre").play_on(lambda: rig.deal.placed > 9)
    yield "unsaved-grid", rig
    rig.begin("classic", seed=7)
    yield "unsaved-toss", rig
    rig.play_on(lambda: rig.deal.shown)
    yield "unsaved-show", rig
    for name, keys in {"quit": "q", "title": "y", "list": ["f3"]}.items():
        rig.keys(*keys)
        yield f"unsaved-{name}", rig
    rig.press("close", "exit", "yes")
    yield "unsaved-closing", rig
    rig = new()
    rig.library.saving.add(Path("sunday.crib"))
    rig.press("exit", "yes")
    yield "closing-while-saving", rig
