"""The system mouse and a serial mouse, which share one pointer and one pair of buttons."""

from math import hypot

from retro_crib.controls.actions import Click, Command, Nudge, Point
from retro_crib.controls.debounce import Emit, Switch
from retro_crib.controls.reports import Button, pressed

GAINS = {1: 0.5, 2: 0.75, 3: 1.0, 4: 1.5, 5: 2.0}  # screen pixels for each count, at each speed
TREMOR = 3  # screen pixels


class Pointer:
    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._buttons = {"left": Switch(lambda down: emit(Click(down))), "right": Switch(self._right)}
        self._place = Point(0, 0)
        self._travelled = 0.0

    @property
    def deadline(self) -> float:
        return min(button.deadline for button in self._buttons.values())

    @property
    def held(self) -> frozenset[Button]:
        return pressed(left=self._buttons["left"].down, right=self._buttons["right"].down)

    def move_to(self, x: float, y: float) -> None:
        self._travel(x - self._place.x, y - self._place.y)
        self._place = Point(x, y)
        self._emit(self._place)

    def move_by(self, dx: float, dy: float, speed: int) -> None:
        if dx or dy:
            gain = GAINS.get(speed, 1.0)
            self._travel(dx * gain, dy * gain)
            self._emit(Nudge(dx * gain, dy * gain))

    def press(self, name: str, down: bool, now: float) -> None:
        if name in self._buttons:
            self._travelled = 0
            self._buttons[name].press(down, now)

    def tick(self, now: float) -> None:
        for button in self._buttons.values():
            button.tick(now)

    def let_go(self, now: float) -> None:
        for button in self._buttons.values():
            button.press(False, now)
            button.settle()

    def _travel(self, dx: float, dy: float) -> None:
        # A touchpad's tap is as short as a bounce, and its release belongs where the tap was.
        self._travelled += hypot(dx, dy)
        if self._travelled > TREMOR:
            for button in self._buttons.values():
                button.settle()

    def _right(self, down: bool) -> None:
        if down:
            self._emit(Command.CANCEL)
