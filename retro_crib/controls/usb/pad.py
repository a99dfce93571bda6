"""A USB stick as a set of named signals, such as `axis1-`, `hat0y+` and `button3`, and what each one means.

pyglet's Joystick class is passed over: it divides by an axis's range, misreads hats on Windows, and leaves out sticks
that have no axes.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args

from retro_crib.controls.reports import REST, Direction, Report, direction_of, label, pressed
from retro_crib.controls.usb.codes import Role, role_of

if TYPE_CHECKING:
    from pyglet.input import Device

Signals = frozenset[str]
Bindings = dict[str, Role]  # the role of each signal

PUSHED, RELEASED = 0.5, 0.35  # of an axis's travel; the gap keeps a trembling hand from stepping
COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
ACROSS: tuple[Role, Role] = ("left", "right")
ALONG: tuple[Role, Role] = ("up", "down")
AXIS_ROLES = {"x": ACROSS, "rx": ACROSS, "hat_x": ACROSS, "y": ALONG, "ry": ALONG, "hat_y": ALONG}


def spell_bindings(bindings: Bindings) -> str:
    return " ".join(f"{role}={signal}" for signal, role in bindings.items())


def parse_bindings(text: str) -> Bindings:
    """What a stick was taught, or nothing if the text is damaged."""
    bindings: dict[str, Any] = {signal: role for role, _, signal in (word.partition("=") for word in text.split())}
    return bindings if set(bindings.values()) == set(get_args(Role)) else {}


def hat_direction(value: int | None, low: int, high: int) -> Direction:
    """A hat that is one control: hundredths of a degree on Windows, a count of points on macOS."""
    if high >= 36000:
        low, high = 0, 35999
    if value is None or not low <= value <= high:
        return REST
    return COMPASS[round((value - low) * 8 / (high - low + 1)) % 8]


class Axis:
    def __init__(self, control: Any) -> None:  # noqa: ANN401
        self.control = control
        self.side = 0
        self.began_off_centre = abs(self.position) >= PUSHED
        self.believed = not self.began_off_centre  # some read as a corner until their first move, some for ever
        self.digital = True

    @property
    def position(self) -> float:
        value, low, high = self.control.value, self.control.min, self.control.max
        return 0.0 if value is None or high <= low else float(2 * (value - low) / (high - low) - 1)

    def update(self) -> None:
        position = self.position
        if 0.1 < abs(position) < 0.9:
            self.digital = False
        if not self.believed:
            self.side = 0
        elif abs(position) >= PUSHED:
            self.side = 1 if position > 0 else -1
        elif position * self.side < RELEASED:
            self.side = 0


class Pad:
    """Calls `changed` from pyglet's event loop; `take` then gives each state that the stick has been in."""

    def __init__(self, device: "Device", changed: Callable[[], None]) -> None:
        from pyglet.input import AbsoluteAxis, Button

        self.device = device
        self.model = self.name = label(device.name or "") or "Joystick"
        self._changed = changed
        controls: list[Any] = device.get_controls()
        absolute = [control for control in controls if isinstance(control, AbsoluteAxis)]
        self._axes = [Axis(control) for control in absolute if control.name != "hat"]
        self._hats: list[Any] = [control for control in absolute if control.name == "hat"]
        self._buttons = [control for control in controls if isinstance(control, Button)]
        self._down: set[int] = set()
        self._moved: set[object] = set()
        self._latest: Signals = frozenset()
        self._states: list[Signals] = []
        for control in absolute:
            control.set_handler("on_change", lambda _, control=control: self._on_axis(control))
        for number, button in enumerate(self._buttons):
            button.set_handler("on_change", lambda down, number=number: self._on_button(number, down))

    def take(self) -> list[Signals]:
        self._end_packet()
        states, self._states = self._states, []
        return states

    def report(self, signals: Signals, taught: dict[str, str]) -> Report:
        bindings = parse_bindings(taught.get(self.model, "")) or self._default_bindings()
        roles = {bindings.get(signal) for signal in signals}
        direction = direction_of("up" in roles, "down" in roles, "left" in roles, "right" in roles)
        return Report(direction, pressed(fire="fire" in roles))

    def _default_bindings(self) -> Bindings:
        bindings: Bindings = {}
        for number, axis in enumerate(self._axes):
            name = axis.control.name
            # Axes 3 and 4 are the stick on some adapters, but the triggers on some game pads.
            if name in AXIS_ROLES and (name not in ("rx", "ry") or (axis.digital and not axis.began_off_centre)):
                bindings[f"axis{number}-"], bindings[f"axis{number}+"] = AXIS_ROLES[name]
        for number in range(len(self._hats)):
            bindings[f"hat{number}x-"], bindings[f"hat{number}x+"] = ACROSS
            bindings[f"hat{number}y-"], bindings[f"hat{number}y+"] = ALONG
        for number, button in enumerate(self._buttons):
            if role := role_of(getattr(button, "event_code", None)):
                bindings[f"button{number}"] = role
        return bindings

    def _on_axis(self, control: object) -> None:
        # pyglet tells of one control at a time. Changes are one state until a control comes round again.
        if control in self._moved:
            self._end_packet()
        self._moved.add(control)
        for axis in self._axes:
            if axis.control is control:
                axis.believed = True
        self._believe_corner()
        self._latest = self._signals()
        self._changed()

    def _believe_corner(self) -> None:
        """When one axis of a false corner comes to the centre, the other was reported too, and is really pushed."""
        corner = [axis for axis in self._axes if axis.control.name in ("x", "y")]
        stuck = len(corner) == 2 and all(axis.began_off_centre for axis in corner)
        if stuck and any(abs(axis.position) < RELEASED for axis in corner):
            for axis in corner:
                axis.believed = True

    def _on_button(self, number: int, down: bool) -> None:
        self._end_packet()
        self._down = self._down | {number} if down else self._down - {number}
        self._states.append(self._signals())
        self._changed()

    def _end_packet(self) -> None:
        if self._moved:
            self._moved.clear()
            self._states.append(self._latest)

    def _signals(self) -> Signals:
        sides = {}
        for number, axis in enumerate(self._axes):
            axis.update()
            sides[f"axis{number}"] = axis.side
        for number, hat in enumerate(self._hats):
            sides[f"hat{number}x"], sides[f"hat{number}y"] = hat_direction(hat.value, hat.min, hat.max)
        pushed = [name + ("+" if side > 0 else "-") for name, side in sides.items() if side]
        return frozenset(pushed + [f"button{number}" for number in self._down])
