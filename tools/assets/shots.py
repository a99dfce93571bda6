"""What a tour of the screens is given, what it yields, and the positions that tours share."""

from collections.abc import Callable

from tools.verify.rig import Rig

Shot = tuple[str, Rig]  # A name, and the rig while that is on its screen.
NewRig = Callable[..., Rig]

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
