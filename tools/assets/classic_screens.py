"""Classic's table."""

from collections.abc import Iterator

from retro_crib.controls.actions import DOWN, Command
from retro_crib.scenes.table.ending import TwentyNine
from tools.assets.shots import BEST_HAND, CLASSIC, LONG_PILE, NewRig, Shot, typed, until


def classic(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False).begin("classic", seed=7, level=2)
    until(rig, lambda: " first." in rig.text)
    yield "cut-for-deal", rig
    until(rig, lambda: not rig.table.script).platform.fast = True
    rig.press(*map(str, sorted(rig.table.view.hand)[-2:]))
    yield "classic-toss", rig
    rig.keys("h")
    yield "classic-toss-hint", rig
    rig.act(DOWN, Command.FIRE)
    yield "classic-toss-advice", rig
    rig.keys("h")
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
    rig.press("back", "back")
    yield "classic-review-toss", rig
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
    yield from _crowded(new)


def _crowded(new: NewRig) -> Iterator[Shot]:
    """Long names, large scores, a lurch in the tally, and the states that a game seldom stops at."""
    pair = {"opponent": "person", "names": ("Maximilian", "Wilhelmina")}
    rig = new(fast=False).begin("classic", seed=2, target=121, start="118 20", **pair)
    until(rig, lambda: rig.table.motion.dealt == (4, 4) and rig.table.animator.flight)
    yield "classic-dealing", rig
    until(rig, lambda: not rig.table.script).platform.fast = True
    yield "classic-curtain", rig
    rig.play_on(lambda: rig.match.past and len(rig.deal.pile) > 1 and rig.table.is_choosing)
    yield "classic-two-people", rig
    rig = new().begin("classic", seed=5, open_cards="on", table="blue", **pair)
    rig.play_on(lambda: len(rig.deal.pile) > 1)
    yield "classic-open-cards", rig
    fives = CLASSIC.format("{}", "5H 5S 6C QD KD 9C", "AD 2H 3S 5D KS QS", "9H") + "1 toss KD 9C;2 toss KS QS;"
    rig = typed(new(), fives.format("table red;shading 75") + "1 play 5H;2 play 5D")
    rig.press("5S")
    yield "classic-double-score", rig
    rig = typed(new(), fives.format("tutor on;start 80 112") + "1 play 6C;2 play AD")
    rig.keys("h")
    yield "classic-hint-lurch", rig
    rig = typed(new(), BEST_HAND.format("pegging manual;muggins on") + "2 claim go 1;paused")
    rig.press("next", "done")
    yield "classic-claim-nothing", rig
    rig.press("close", "+5", "done")
    yield "classic-muggins", rig
    rig.press("next")
    yield "classic-their-show", rig
