"""The table of +CRIB+."""

from collections.abc import Iterator

from retro_crib.scenes.table.aside import Aside
from tools.assets.shots import NewRig, Shot, until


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
    rig.press("moves", "next", "next", "next", "next")
    yield "grid-review-move", rig
    rig.press("close", "retry", "try")
    yield "grid-retry", rig
    rig = new().begin("grid", seed=3)
    rig.press("Help menu", "guide")
    yield "grid-guide", rig
