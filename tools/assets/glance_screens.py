"""The deal at a glance, in both games."""

from collections.abc import Iterator

from tools.assets.shots import CLASSIC, NewRig, Shot, typed

HALF_TOLD = CLASSIC.format("{}", "5H JD 2C 3S 9D 9S", "4C 4D 6S 7H KS QC", "JC") + (
    "1 toss 5H JD;2 toss KS QC;1 play 9D;2 play 6S;1 play 9S;2 play 7H;1 play 3S;2 play 4C;1 play 2C;2 play 4D"
)
PEGGED_OUT = CLASSIC.format("{};start 112 119", "5H JD 2C 3S 9D 9S", "{}", "8C") + (
    "1 toss 2C 3S;2 toss {};1 play 9D;2 play 6S"
)
TWO_PEOPLE = "opponent person;name 1 Maximilian;name 2 Wilhelmina"


def glances(new: NewRig) -> Iterator[Shot]:
    classic_deals = {
        "glance-classic": HALF_TOLD.format("level 2"),
        "glance-classic-two-people": HALF_TOLD.format(TWO_PEOPLE + ";coach on"),
        "glance-classic-no-coach": HALF_TOLD.format("coach off"),
        "glance-classic-pegged-out": PEGGED_OUT.format("level 4", "4C 4D 6S 7H KS QC", "KS QC"),
    }
    for name, record in classic_deals.items():
        rig = typed(new(), record)
        rig.finish_deal()
        rig.back_to_table()
        rig.keys("l")
        yield name, rig
    rig = new().begin("grid", seed=7, level=1, target=100, crib="on")
    rig.finish_deal()
    rig.keys("l")
    yield "glance-grid", rig
    rig.press("move 3")
    yield "glance-grid-third", rig
    rig = new().begin("grid", seed=7, level=1, target=100, crib="on", coach="off")
    rig.finish_deal()
    rig.keys("l")
    yield "glance-grid-no-coach", rig
    rig.press("close")
    rig.keys("r")
    rig.wait(1)
    yield "glance-review", rig
