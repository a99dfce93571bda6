"""Holds the actions that wait for the window's next poll."""

from functools import partial

from retro_crib.controls.actions import Action, Emit, From, Notice, Nudge, Point


class ActionQueue:
    """Keeps actions in order. While two people share the screen, it also says which device each one comes from."""

    def __init__(self) -> None:
        self._actions: list[Action] = []
        self._names_sources = False
        self._last_source = ""

    def name_sources(self, on: bool) -> None:
        """Begin or stop putting a `From` before the actions of each device."""
        self._names_sources = on
        self._last_source = ""

    def emitter(self, source: str) -> Emit:
        """Return the function by which this device adds its actions."""
        return partial(self._add, source)

    def notify(self, text: str) -> None:
        self._actions.append(Notice(text))

    def take(self) -> list[Action]:
        actions = self._actions
        self._actions = []
        return actions

    def _add(self, source: str, action: Action) -> None:
        if self._names_sources and source != self._last_source:
            self._last_source = source
            self._actions.append(From(source))
        # Moves in a row become one, because each action redraws the page and a mouse can send thousands a second.
        last = self._actions[-1] if self._actions else None
        if isinstance(last, Point) and isinstance(action, Point):
            self._actions[-1] = action
        elif isinstance(last, Nudge) and isinstance(action, Nudge):
            self._actions[-1] = Nudge(last.dx + action.dx, last.dy + action.dy)
        else:
            self._actions.append(action)
