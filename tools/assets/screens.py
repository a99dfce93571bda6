"""Every screen and dialog, in its worst states too. The contact sheet draws them, and a test reads them."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from retro_crib.controls.actions import RIGHT, Click, Command, From, Key, Notice, Point
from retro_crib.matches.career import Standing
from retro_crib.rules.settings import CHOICES
from retro_crib.scenes.grid.demo import Demo
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.table.ending import Ending, TwentyNine
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.stage import Stage
from tools.assets.career_screens import career
from tools.assets.shots import NewRig, Shot
from tools.verify.pair import Pair
from tools.verify.rig import Rig

CLASSIC = "retro-crib 1;game classic;{};deal 2;hand 1 {};hand 2 {};cut {};"
LONG_PILE = CLASSIC.format("level 3;start 104 109", "AC 2C 3C 4C KD QD", "AD 2H 3S 5H KS QS", "9H") + (
    "1 toss KD QD;2 toss KS QS;1 play AC;2 play 3S;1 play 4C;2 play AD;1 play 2C;2 play 5H;1 play 3C;2 play 2H;paused"
)
BEST_HAND = CLASSIC.format("{}", "5C 5D 5H JS 2C 3C", "10C 10D QS QH 4D 6D", "5S") + (
    "1 toss 2C 3C;2 toss 4D 6D;1 play JS;2 play 10C;1 play 5C;1 play 5D;2 play QS;1 play 5H;2 play 10D;2 play QH;"
)
UNPLUGGED = "Retronic Design USB Joystick was unplugged. Plug it in again to go on with it; the keyboard still works."


def typed(rig: Rig, lines: str) -> Rig:
    return rig.resume(lines.replace(";", "\n"))


def until(rig: Rig, there: Callable[[], object]) -> Rig:
    for _ in range(3000):
        if there():
            return rig
        rig.wait(0.05)
    raise AssertionError(f"the game does not get there:\n{rig.text}")


def menus(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False, writes=True)
    yield "title", rig
    until(rig, lambda: rig.scene is Demo and rig.stage.top.view.placed == 6).wait(1)
    yield "demonstration", rig
    rig.act(Command.CANCEL)
    for name, presses in {
        "options-grid": ["grid"],
        "device": ["grid", "play"],
        "guide-offer": ["grid", "play", "keyboard"],
        "options-classic": ["classic", "level"],
        "number": ["classic", "target"],
        "controls": ["controls"],
        "ports": ["controls", "port"],
        "pins": ["controls", "protocol", "pins"],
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
        for number in range(len(rig.stage.top.leaves)):
            yield f"help-{game}-{number + 1}", rig
            rig.keys("n")
    rig.act(Command.CANCEL)
    for title in ("File", "Game", "Options", "Table", "Help"):
        rig.press(f"{title} menu")
        yield f"menu-{title.lower()}", rig
        rig.act(Command.CANCEL)
    for name, keys in {"save": ["f2"], "folder": ["f2", "tab"], "open": ["f3"], "quit": ["q"]}.items():
        rig.keys(*keys)
        yield name, rig
        rig.back_to_table()
    rig.act(Notice(UNPLUGGED))
    yield "notice", rig
    rig.wait(20)
    rig.stage.push(Question(rig.stage, "Open failed", f"{'w' * 200}.crib: line 100000: cannot be read: {UNPLUGGED}"))
    yield "longest-message", rig


def grid(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=12, level=1)
    rig.play_on(lambda: rig.deal.placed > 9)
    yield "grid-plain", rig
    rig.keys("h")
    yield "grid-hint", rig
    rig = new().begin("grid", seed=12, target=300, crib="on", cube="pre", level=4, start="168 152")
    rig.keys("t")
    rig.play_on(lambda: rig.deal.placed > 15)
    yield "grid", rig
    rig.platform.fast = False
    rig.play_on(lambda: rig.table.motion.events_counted and rig.table.motion.events_counted > 3)
    yield "grid-counting", rig
    until(rig, lambda: not rig.table.script)
    yield "grid-counted", rig
    rig.press(f"row {max(rig.deal.events[-11:-6], key=lambda event: event.points).line}")
    yield "count", rig
    rig = new().begin("grid", seed=4, target=500, crib="on", look_ahead="on", cube="pre", level=3, start="488 497")
    rig.press(str(rig.table.view.hand[0]))
    yield "grid-14-cards", rig
    rig.press(str(rig.table.view.hand[1]), "toss")
    rig.play_on(lambda: rig.deal.placed > 5)
    yield "grid-look-ahead", rig
    rig.finish_game()
    yield "grid-over", rig
    rig = new().begin("grid", seed=7, level=2, tutor="on", line_scores="off", cube="pre", table="blue")
    rig.play_on(lambda: rig.scene is Aside)
    yield "grid-tutor", rig
    rig.finish_game()
    rig.press("review")
    rig.wait(1)
    yield "review", rig
    rig.press("moves", "next", "next", "next", "next")
    yield "grid-review-move", rig
    rig.press("close", "retry", "try")
    yield "grid-retry", rig
    rig.back_to_table()
    rig.press("Game menu", "fair")
    yield "fair-deal", rig
    rig = new().begin("grid", seed=3)
    rig.press("Help menu", "guide")
    yield "grid-guide", rig


def classic(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False).begin("classic", seed=7, level=2)
    until(rig, lambda: " lower, and" in rig.text)
    yield "cut-for-deal", rig
    until(rig, lambda: not rig.table.script).platform.fast = True
    rig.press(*map(str, sorted(rig.table.view.hand)[-2:]))
    yield "classic-toss", rig
    rig.keys("i")
    yield "statistics-empty", rig
    rig.act(Command.CANCEL)
    rig.keys("h")
    yield "classic-toss-hint", rig
    rig.press(rig.page.focus, "toss")
    rig.play_on(lambda: len(rig.deal.pile) > 2 and rig.table.is_choosing and min(rig.deal.scores) > 20)
    yield "classic", rig
    rig.keys("h")
    yield "classic-hint", rig
    rig.act(Command.CANCEL)
    rig.play_on(lambda: rig.offers("go"))
    yield "classic-go", rig
    rig.play_on(lambda: rig.table.count_has_ended and any(rig.deal.hands))
    yield "classic-count-ended", rig
    rig.play_on(lambda: rig.deal.shown and len(rig.deal.count.items) > 2)
    yield "show", rig
    rig.finish_game()
    yield "statistics", rig
    rig.press("rating")
    yield "rating", rig
    rig.press("close", "review")
    rig.wait(1)
    rig.press("moves", "next", "next")
    yield "classic-review-move", rig
    yield "classic-eight-cards", typed(new(), LONG_PILE)
    rig = typed(new(), CLASSIC.format("tutor on", "5H 5S 6C 4D KD 9C", "AD 2H 3S 5D KS QS", "9H"))
    rig.press("5H", "5S", "toss")
    yield "classic-tutor", rig
    rig.press("close", "Help menu", "guide", "next")
    yield "classic-guide", rig
    rig = typed(new(fast=False), BEST_HAND.format("pegging manual;muggins on") + "2 claim go 1;paused")
    rig.press("next")
    until(rig, lambda: rig.offers("done")).keys("2", "8")
    yield "pegging-by-hand", rig
    rig.keys("p")
    yield "pegging-help", rig
    rig.press("close", "done")
    until(rig, lambda: rig.scene is TwentyNine).wait(5)
    yield "twenty-nine", rig
    rig.keys("n")
    until(rig, lambda: not rig.table.script)
    yield "show-29", rig
    rig.keys(*"c" * 10)
    yield "show-long-count", rig


def boards(new: NewRig) -> Iterator[Shot]:
    for level, (board, table) in enumerate(zip(CHOICES["board"], ("green", "blue", "purple", "grey"), strict=True), 1):
        rig = new().begin("classic", seed=9, board=board, table=table, start="44 67", pegging="manual", level=level)
        rig.play_on(lambda rig=rig: len(rig.game.deals) > 1 and rig.offers("done") and not rig.deal.shown)
        rig.act(Point(170, 44), Click(False))
        yield f"board-{board}", rig
    rig = new().begin("classic", seed=2, target=361, start="330 299", shading=50, level=4)
    rig.platform.preferences = replace(rig.platform.preferences, four_colours=True, letters="serif")
    rig.play_on(lambda: len(rig.deal.pile) > 4 or rig.deal.shown)
    yield "classic-361", rig


def two_people(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("classic", "opponent", "play", "name 0")
    rig.keys(*"Maximilian")
    yield "player-name", rig
    rig.press("ok", "name 1")
    rig.keys(*"Zoë")
    rig.press("ok")
    yield "two-people", rig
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
    host.press("screens")
    yield "two-screens", host
    host.press("classic", "play", "name 1")
    host.keys(*"Maximilian")
    host.press("ok")
    yield "offer-names", host
    guest.press("screens", "join")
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
    host.press("screens", "grid", "play", "play")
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


def endings(new: NewRig) -> Iterator[Shot]:
    for name, start in {"win": "118 110", "loss": "95 120", "lurch": "118 70", "lurched": "30 120"}.items():
        rig = typed(new(fast=False), BEST_HAND.format(f"start {start}").split("1 play")[0].replace("JS", "JC"))
        rig.play_on(lambda rig=rig: rig.scene is Ending)
        rig.wait(5)
        yield f"ending-{name}", rig


def adviser(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("adviser")
    yield "adviser-empty", rig
    rig.press("5H", "5S", "6C", "7D", "8H", "KS")
    yield "adviser-cards", rig
    rig.press("next", "crib", "mine")
    rig.keys("8", "0")
    rig.press("ok", "theirs")
    rig.keys("1", "1", "5")
    rig.press("ok")
    yield "adviser-score", rig
    rig.press("next")
    yield "adviser-lurch", rig
    rig.press("back", "back", "clear", "5H", "5S", "5C", "5D", "JH", "10H", "next", "crib", "theirs", "0", "ok")
    rig.press("next", "odds", "next", "next", "toss 4")
    yield "adviser-tosses", rig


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


TOURS = (menus, grid, classic, boards, two_people, two_screens, endings, career, adviser, full_disk)


def every_screen(folder: Path, *tours: Callable[[NewRig], Iterator[Shot]]) -> Iterator[Shot]:
    for tour in tours or TOURS:
        yield from tour(lambda **options: Rig(Path(mkdtemp(dir=folder)), **options))
