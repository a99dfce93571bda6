"""Reads a USB stick as a set of named signals, such as `axis1-`, `hat0y+` and `button3`, and gives each a role.

pyglet's Joystick class is not used, because it divides by an axis's range, misreads hats on Windows, and leaves out
sticks that have no axes.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from retro_crib.controls.reports import REST, Direction, Report, direction_of, label, pressed
from retro_crib.controls.usb.codes import Role, role_of

if TYPE_CHECKING:
    from pyglet.input import Device

Signals = frozenset[str]
Bindings = dict[str, Role]  # the role of each signal

# These are parts of an axis's travel. The gap between them keeps a trembling hand from stepping.
PUSHED = 0.5
RELEASED = 0.35

COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from up
HORIZONTAL: tuple[Role, Role] = ("left", "right")
VERTICAL: tuple[Role, Role] = ("up", "down")
# Rx and Ry steer only if they are taught to. On many pads they are triggers, or are unused, and rest at one end.
AXIS_ROLES = {"x": HORIZONTAL, "hat_x": HORIZONTAL, "y": VERTICAL, "hat_y": VERTICAL}
NEEDED_ROLES = {"up", "down", "left", "right", "fire"}


def format_bindings(bindings: Bindings) -> str:
    return " ".join(f"{role}={signal}" for signal, role in bindings.items())


def parse_bindings(text: str) -> Bindings:
    """Read what `format_bindings` wrote. Return no bindings if the text is damaged."""
    bindings: dict[str, Any] = {}
    for word in text.split():
        role, _, signal = word.partition("=")
        bindings[signal] = role
    is_sound = NEEDED_ROLES <= set(bindings.values()) <= set(get_args(Role))
    return bindings if is_sound else {}


def hat_direction(value: int | None, low: int, high: int) -> Direction:
    """Return the direction of a hat that is one control. Windows counts hundredths of a degree, and macOS points."""
    if high >= 36000:
        low = 0
        high = 35999
    if value is None or not low <= value <= high:
        return REST
    eighths = round((value - low) * 8 / (high - low + 1))
    return COMPASS[eighths % 8]


class Axis:
    """Reads one of pyglet's axes as a switch with three positions."""

    def __init__(self, control: Any) -> None:  # noqa: ANN401
        self.control = control
        self.side = 0  # -1, 0 or 1
        self.first_value: int | None = control.value
        self._first_position = self.position
        self.began_off_centre = abs(self.position) >= PUSHED
        # Some sticks read as pushed into a corner until their first move, and some axes do so for ever.
        self.is_trusted = not self.began_off_centre

    @property
    def position(self) -> float:
        """The position, from -1 to 1."""
        control = self.control
        if control.value is None or control.max <= control.min:
            return 0.0
        return float(2 * (control.value - control.min) / (control.max - control.min) - 1)

    def update(self) -> None:
        position = self.position
        if abs(position - self._first_position) >= RELEASED:
            self.is_trusted = True
        if not self.is_trusted:
            self.side = 0
        elif abs(position) >= PUSHED:
            self.side = 1 if position > 0 else -1
        elif position * self.side < RELEASED:
            self.side = 0


class Pad:
    """Follows one stick. It calls `on_change` from pyglet's event loop, and `take` then gives the new states."""

    def __init__(self, device: "Device", on_change: Callable[[], None]) -> None:
        from pyglet.input import AbsoluteAxis, Button

        self.device = device
        self.model = label(device.name or "") or "Joystick"
        self.name = self.model  # A second stick of the same model is given a number.
        self.overhear: Callable[[int, int | None], None] | None = None  # It is given each control's place and value.
        self._on_change = on_change
        controls: list[Any] = device.get_controls()
        axes_and_hats = [control for control in controls if isinstance(control, AbsoluteAxis)]
        self._axes = [Axis(control) for control in axes_and_hats if control.name != "hat"]
        self._hats: list[Any] = [control for control in axes_and_hats if control.name == "hat"]
        self._buttons = [control for control in controls if isinstance(control, Button)]
        self.controls: list[Any] = [*axes_and_hats, *self._buttons]
        self._buttons_down: set[int] = set()
        self._moved_in_packet: set[object] = set()
        self._packet_signals: Signals = frozenset()
        self._states: list[Signals] = []
        for control in axes_and_hats:
            control.set_handler("on_change", partial(self._on_axis, control))
        for number, button in enumerate(self._buttons):
            button.set_handler("on_change", partial(self._on_button, number))

    @property
    def button_count(self) -> int:
        return len(self._buttons)

    def first_value(self, control: Any) -> int | None:  # noqa: ANN401
        """Return where an axis was when the stick was found, on which depends whether it is trusted."""
        return next((axis.first_value for axis in self._axes if axis.control is control), control.value)

    def take(self) -> list[Signals]:
        """Return each state that the stick has been in since the last call."""
        self._end_packet()
        states = self._states
        self._states = []
        return states

    def report(self, signals: Signals, taught: dict[str, str]) -> Report:
        """Give the signals their roles, by this model's calibration if `taught` has one."""
        bindings = parse_bindings(taught.get(self.model, "")) or self._default_bindings()
        roles = {bindings.get(signal) for signal in signals}
        direction = direction_of("up" in roles, "down" in roles, "left" in roles, "right" in roles)
        # Back does what a mouse's right button does, like the second button of a stick on a serial adapter.
        return Report(direction, pressed(fire="fire" in roles, right="back" in roles))

    def _default_bindings(self) -> Bindings:
        roles_of_ends = {f"axis{number}": AXIS_ROLES.get(axis.control.name) for number, axis in enumerate(self._axes)}
        for number in range(len(self._hats)):
            roles_of_ends[f"hat{number}x"] = HORIZONTAL
            roles_of_ends[f"hat{number}y"] = VERTICAL
        bindings: Bindings = {}
        for name, roles in roles_of_ends.items():
            if roles:
                bindings[f"{name}-"] = roles[0]
                bindings[f"{name}+"] = roles[1]
        for number, button in enumerate(self._buttons):
            role = role_of(getattr(button, "event_code", None))
            if role:
                bindings[f"button{number}"] = role
        return bindings

    def _on_axis(self, control: object, value: int | None) -> None:
        self._pass_on(control, value)
        # pyglet reports one control at a time. The changes count as one packet until a control changes again.
        if control in self._moved_in_packet:
            self._end_packet()
        self._moved_in_packet.add(control)
        self._leave_false_corner()
        self._packet_signals = self._signals()
        self._on_change()

    def _leave_false_corner(self) -> None:
        """Trust both axes of a stick that began in a corner, as soon as one of them comes to the centre.

        The stick has then reported both, so an axis that has not changed is really pushed. macOS shows an adapter
        with two ports as one device, which has such a pair of axes for each port.
        """
        across = [axis for axis in self._axes if axis.control.name == "x"]
        along = [axis for axis in self._axes if axis.control.name == "y"]
        # Some boards declare X several times over, and only the last one is real.
        for pair in zip(reversed(across), reversed(along), strict=False):
            began_in_corner = all(axis.began_off_centre for axis in pair)
            if began_in_corner and any(abs(axis.position) < RELEASED for axis in pair):
                for axis in pair:
                    axis.is_trusted = True

    def _on_button(self, number: int, down: bool) -> None:
        self._pass_on(self._buttons[number], int(down))
        self._end_packet()
        if down:
            self._buttons_down.add(number)
        else:
            self._buttons_down.discard(number)
        self._states.append(self._signals())
        self._on_change()

    def _pass_on(self, control: object, value: int | None) -> None:
        if self.overhear:
            self.overhear(self.controls.index(control), value)

    def _end_packet(self) -> None:
        if self._moved_in_packet:
            self._moved_in_packet.clear()
            self._states.append(self._packet_signals)

    def _signals(self) -> Signals:
        sides = {}
        for number, axis in enumerate(self._axes):
            axis.update()
            sides[f"axis{number}"] = axis.side
        for number, hat in enumerate(self._hats):
            x, y = hat_direction(hat.value, hat.min, hat.max)
            sides[f"hat{number}x"] = x
            sides[f"hat{number}y"] = y
        signals = [name + ("+" if side > 0 else "-") for name, side in sides.items() if side]
        signals += [f"button{number}" for number in self._buttons_down]
        return frozenset(signals)
