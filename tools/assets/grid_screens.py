"""The table of +CRIB+."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from retro_crib.scenes.table.aside import Aside
from tools.assets.shots import NewRig, Shot, typed, until

_FULLEST = "retro-crib 1;game grid;target 300;start 288 279;crib on;look-ahead on;cube pre;seed 1;deal 2;cut JD;die 6"
_TWO_PEOPLE = {"opponent": "person", "names": ("Maximilian", "Wilhelmina")}


def grid(new: NewRig) -> Iterator[Shot]:
    yield from _single_deal(new)
    yield from _with_a_crib(new)
    yield from _with_look_ahead(new)
    yield from _fullest(new)
    yield from _coached(new)
    yield from _for_two_people(new)


def _single_deal(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=12, level=1)
    rig.play_on(lambda: rig.deal.placed > 9)
    yield "grid-plain", rig
    rig.keys("h")
    yield "grid-hint", rig
    rig.keys("4")
    yield "grid-typed-row", rig
    rig.act(Command.CANCEL)
    rig.finish_game()
    yield "grid-single-over", rig
    rig = new(fast=False).begin("grid", seed=3, target=100, cube="pre", level=2, start="41 37")
    rig.wait(0.02)
    yield "grid-dealing", rig
    until(rig, lambda: rig.table.status.message)
    yield "grid-die", rig


def _with_a_crib(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=12, target=300, crib="on", cube="pre", level=4, start="168 152")
    rig.keys("t")
    yield "grid-toss", rig
    rig.play_on(lambda: rig.deal.placed > 15)
    yield "grid", rig
    rig.platform.fast = False
    rig.play_on(lambda: rig.table.motion.events_counted and rig.table.motion.events_counted > 3)
    yield "grid-counting", rig
    until(rig, lambda: not rig.table.script)
    yield "grid-counted", rig
    rig.press(f"row {max(rig.deal.events[-11:-6], key=lambda event: event.points).line}")
    yield "count", rig


def _with_look_ahead(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=4, target=500, crib="on", look_ahead="on", cube="pre", level=3, start="488 497")
    rig.press(str(rig.table.view.hand[0]))
    yield "grid-14-cards", rig
    rig.keys("h")
    yield "grid-toss-hint", rig
    rig.press("toss")
    rig.play_on(lambda: rig.deal.placed > 3)
    yield "grid-look-ahead", rig
    rig.finish_game()
    yield "grid-over", rig


def _fullest(new: NewRig) -> Iterator[Shot]:
    """The cut is a jack and the die doubles the crib, so the dealer's total has every kind of part."""
    rig = typed(new(), _FULLEST)
    rig.play_on(lambda: rig.deal.placed > 7)
    yield "grid-knees", rig
    rig.finish_game()
    yield "grid-every-part", rig
    rig.press("review")
    rig.wait(1)
    rig.press("moves", "next", "next", "next")
    yield "grid-review-hand", rig


def _coached(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=7, level=2, tutor="on", line_scores="off", cube="pre", table="blue")
    rig.play_on(lambda: rig.scene is Aside)
    yield "grid-tutor", rig
    rig.finish_game()
    rig.press("review")
    rig.wait(1)
    rig.press("moves", "next", "next", "next", "next")
    yield "grid-review-move", rig
    rig.press("close", "retry", "try")
    yield "grid-retry", rig
    rig = new().begin("grid", seed=3, table="grey", shading=50)
    rig.press("Help menu", "guide")
    yield "grid-guide", rig


def _for_two_people(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("grid", seed=5, target=500, crib="on", look_ahead="on", start="404 388", **_TWO_PEOPLE)
    yield "grid-curtain-toss", rig
    rig.play_on(lambda: rig.deal.placed > 2 and rig.table.is_curtained)
    yield "grid-curtain", rig
    rig.press("next")
    yield "grid-two-people", rig
