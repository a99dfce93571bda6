"""The system's mouse and a serial mouse share one pointer and one pair of buttons."""

from math import hypot

from retro_crib.controls.actions import Click, Command, Emit, Nudge, Point
from retro_crib.controls.debounce import MouseButton
from retro_crib.controls.reports import Button, pressed

PIXELS_PER_COUNT = {1: 0.5, 2: 0.75, 3: 1.0, 4: 1.5, 5: 2.0}  # at each speed
TREMOR = 3  # A hand may move the pointer by this many pixels without meaning to.


class Pointer:
    """Turns a mouse's moves and buttons into actions."""

    def __init__(self, emit: Emit) -> None:
        self.speed = 3
        self._emit = emit
        self._buttons = {"left": MouseButton(self._on_left), "right": MouseButton(self._on_right)}
        self._position = Point(0, 0)
        self._distance_since_button = 0.0

    @property
    def deadline(self) -> float:
        return min(button.deadline for button in self._buttons.values())

    @property
    def held(self) -> frozenset[Button]:
        return pressed(left=self._buttons["left"].down, right=self._buttons["right"].down)

    def move_to(self, x: float, y: float) -> None:
        self._travel(x - self._position.x, y - self._position.y)
        self._position = Point(x, y)
        self._emit(self._position)

    def move_by(self, dx: float, dy: float) -> None:
        """Move by so many of the mouse's own counts."""
        if dx or dy:
            gain = PIXELS_PER_COUNT.get(self.speed, 1.0)
            self._travel(dx * gain, dy * gain)
            self._emit(Nudge(dx * gain, dy * gain))

    def press(self, name: str, down: bool, now: float) -> None:
        """Press or release the left or the right button. Any other is ignored."""
        if name in self._buttons:
            self._distance_since_button = 0
            self._buttons[name].press(down, now)

    def tick(self, now: float) -> None:
        for button in self._buttons.values():
            button.tick(now)

    def release_all(self, now: float) -> None:
        for button in self._buttons.values():
            button.press(False, now)
            button.settle()

    def _travel(self, dx: float, dy: float) -> None:
        # A touchpad's tap is as short as a bounce. Its release must be emitted before the pointer leaves the spot.
        self._distance_since_button += hypot(dx, dy)
        if self._distance_since_button > TREMOR:
            for button in self._buttons.values():
                button.settle()

    def _on_left(self, down: bool) -> None:
        self._emit(Click(down))

    def _on_right(self, down: bool) -> None:
        if down:
            self._emit(Command.CANCEL)
