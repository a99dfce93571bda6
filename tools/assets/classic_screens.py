"""Classic's table."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from retro_crib.scenes.table.ending import TwentyNine
from tools.assets.shots import BEST_HAND, CLASSIC, LONG_PILE, NewRig, Shot, typed, until


def classic(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False).begin("classic", seed=7, level=2)
    until(rig, lambda: " lower, and" in rig.text)
    yield "cut-for-deal", rig
    until(rig, lambda: not rig.table.script).platform.fast = True
    rig.press(*map(str, sorted(rig.table.view.hand)[-2:]))
    yield "classic-toss", rig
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
    rig.press("review")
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
