"""A stack of scenes. Actions and time go in, and a page comes out."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from dataclasses import replace
from math import inf
from typing import Any, Protocol, TypeVar

from retro_crib.c64.font import face
from retro_crib.c64.geometry import HEIGHT, WIDTH
from retro_crib.controls.actions import Action, Click, Command, From, Key, Notice, Nudge, Point, Step
from retro_crib.scenes.ui import layers
from retro_crib.scenes.ui.controls import Control, beside
from retro_crib.scenes.ui.double_press import Press, is_stray
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.notices import Notices
from retro_crib.scenes.ui.overlays import draw_notice, draw_pointer
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.platform import Platform

T = TypeVar("T")
Wait = float | Future[Any]  # A script waits for so many seconds, or for a job on another thread.
Script = Iterator[Wait]

FRAME = 1 / 60
BEAT = 0.1  # A cursor moves once in so many seconds.
BEATS = 14  # It comes to rest after this many.
_FULL_SCREEN = Key("f11")


class Scene:
    """It draws a page, and says on it what can be pressed. Only the top scene gets actions and time."""

    backdrop = Backdrop.DIMMED
    closes_on_outside_click = False  # Whether a click beside its controls cancels it.
    keeps_focus = False  # Whether the focus waits, while a script runs, for a control that has gone.
    typing = False  # Whether it has a text field.

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.platform = stage.platform
        self.focus = ""
        self.script: Script | None = None
        self.waits_for: Wait = 0.0  # A number here is a time on the clock, and not a length of time.

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def moment(self) -> object:
        """Return something that changes whenever the same press would come to mean something else here."""
        return None

    def cancel(self) -> None:
        self.close()

    def fire_held(self) -> None:
        """Fire has been held down, which is a stick's way to say Esc."""
        self.cancel()

    def typed(self, key: str) -> bool:
        """Take a key before the hot keys get it, and say whether it was taken."""
        return False

    def stepped(self, step: Step) -> bool:
        """Take a push before it moves the focus, and say whether it was taken."""
        return False

    def pressed(self, action: Action) -> bool:
        """Take any press before the controls get it, and say whether it was taken."""
        return False

    def pointed(self) -> None:
        """The pointer has moved."""

    def admits(self, source: str) -> bool:
        """Whether this device may act now, on this scene and on those that lie clear over it."""
        return True

    def released(self) -> None:
        """The mouse's button has come up."""

    def left(self) -> None:
        """It has been taken off the stage."""

    def returned(self) -> None:
        """The scenes above it have closed."""

    def close(self) -> None:
        self.stage.scenes.remove(self)
        self.left()
        self.stage.top.returned()
        self.stage.touch()

    def run(self, script: Script) -> None:
        self.script = script
        self.waits_for = 0.0

    def stop_script(self) -> None:
        """End the script at once, so that a scene that is opened over this one finds it at rest."""
        self.script = None

    def work(self, job: Callable[[], T]) -> Generator[Wait, None, T]:
        """In a script, do a slow job on another thread and return its result."""
        future: Future[T] = self.platform.work(job)
        yield future
        return future.result()

    def pause(self, seconds: float) -> Script:
        if not self.platform.fast:
            yield seconds

    def frames(self, seconds: float) -> Iterator[float]:
        """Yield how much of an animation is done, from 0 towards 1, each time that a frame is drawn."""
        start = self.platform.now()
        while not self.platform.skips_animation:
            done = (self.platform.now() - start) / seconds
            if done >= 1:
                return
            yield done


class Peer(Protocol):
    """This end of a line to another screen."""

    @property
    def deadline(self) -> float: ...

    def exchange(self) -> None: ...

    def hang_up(self) -> None: ...


class Stage:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.scenes: list[Scene] = []
        self.peers: list[Peer] = []
        self.pointer = (WIDTH / 2, HEIGHT / 2)
        self.pointing = False  # Whether the mouse was used last.
        self.source = ""  # The device that acted last, where two people share the screen.
        self.notices = Notices()
        self.acted_at = -inf  # When the player last did anything.
        self.last_press: Press | None = None
        self._last_event_at = -inf  # When anything last happened, which sets the cursor moving.
        self._next_beat = -inf
        self._page: Page | None = None

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def device(self) -> str:
        """The device in the player's hand."""
        if self.pointing:
            return "mouse"
        in_hand = self.platform.devices.in_hand
        return "keyboard" if in_hand == "mouse" else in_hand

    # Opening and closing scenes.

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.touch()

    def opener(self, scene: Callable[..., Scene], *details: object) -> Callable[[], None]:
        """Return a function that opens a scene, which it makes from this stage and these details."""
        return lambda: self.push(scene(self, *details))

    def home(self) -> None:
        """Close all but the first scene."""
        self._close_all_but_first()
        self.top.returned()
        self.touch()

    def show(self, scene: Scene) -> None:
        """Put a scene in the place of all but the first."""
        self._close_all_but_first()
        self.push(scene)

    def _close_all_but_first(self) -> None:
        while len(self.scenes) > 1:
            self.scenes.pop().left()

    def exit(self) -> None:
        self.platform.closing = True

    # What any scene can ask for.

    @property
    def _wants_music(self) -> bool:
        return self.platform.preferences.music and self.platform.preferences.sound

    def tune(self, name: str) -> bool:
        """Play a tune, and say whether the player has tunes on."""
        self.platform.music(f"tune/{name}" if self._wants_music and name else "")
        return self._wants_music

    def prefer(self, **changes: Any) -> None:  # noqa: ANN401 - each preference has a type of its own
        self.platform.preferences = replace(self.platform.preferences, **changes)
        if not self._wants_music:
            self.platform.music("")

    def notify(self, text: str) -> None:
        self.notices.add(text, self.platform.now())
        self.touch()

    def touch(self) -> None:
        """Say that the page may have changed, so that it is drawn again when it is next asked for."""
        self._page = None

    # Time.

    def deadline(self) -> float | None:
        """Return when `tick` or `exchange` is next due, unless an action or a finished job comes first."""
        times = [self.notices.expiry, *(peer.deadline for peer in self.peers)]
        if self.top.script and not isinstance(self.top.waits_for, Future):
            times.append(self.top.waits_for)
        if self.page().is_animated:
            times.append(self._next_beat)
        return min(times) if min(times) < inf else None

    def exchange(self) -> None:
        """Hear and answer the other screens."""
        for peer in self.peers.copy():
            peer.exchange()
        self.tick()

    def tick(self) -> None:
        now = self.platform.now()
        if now >= self.notices.expiry:
            self.notices.clear()
            self.touch()
        if self._page and self._page.is_animated and now >= self._next_beat:
            self.touch()
        while self._is_due(self.top):
            self._resume(self.top)

    def _is_due(self, scene: Scene) -> bool:
        if scene.script is None:
            return False
        due = scene.waits_for
        return due.done() if isinstance(due, Future) else due <= self.platform.now()

    def _resume(self, scene: Scene) -> None:
        script = scene.script
        assert script
        self.touch()
        wait = next(script, None)
        if scene.script is not script:
            return  # The script has put another in its place.
        if wait is None:
            scene.script = None
            self._last_event_at = self.platform.now()
        else:
            scene.waits_for = wait if isinstance(wait, Future) else self.platform.now() + wait

    # Actions.

    def act(self, action: Action) -> None:
        self.acted_at = self.platform.now()
        self._last_event_at = self.acted_at
        match action:
            case Notice(text):
                self.notify(text)
            case From(source):
                self.source = source
            case _ if not self._is_admitted(action):
                return
            case Point(x, y):
                self._point(x, y)
            case Nudge(dx, dy):
                self._point(self.pointer[0] + dx, self.pointer[1] + dy)
            case Click(False):
                self.top.released()
            case _:
                self._press_unless_stray(action)
        self.touch()
        self.tick()

    def _is_admitted(self, action: Action) -> bool:
        """Return whether the device that acted may do this now. Any device may open a menu or close a dialog."""
        if action in (Command.CANCEL, Command.MENU):
            return True
        return all(scene.admits(self.source) for scene in layers.foreground(self.scenes))

    def _press_unless_stray(self, action: Action) -> None:
        now = self.platform.now()
        control = self._control_for(action)
        target = (self.top, self.top.moment(), control.id if control else None)
        press = Press(action, target, self.pointer, now)
        # Pushes only move about, and a program that asks for no pauses presses as fast as it likes.
        if not isinstance(action, Step) and not self.platform.fast and is_stray(press, self.last_press):
            return
        self.notices.dismiss(now)
        self._press(action)
        self.last_press = press

    def _control_for(self, action: Action) -> Control | None:
        page = self.page()
        if isinstance(action, Click):
            return page.at(*self.pointer)
        if isinstance(action, Key):
            return next((control for control in page.controls.values() if control.key == action.name.lower()), None)
        return page.controls.get(page.focus) if action is Command.FIRE else None

    def _point(self, x: float, y: float) -> None:
        self.pointer = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        self.pointing = True
        control = self.page().at(*self.pointer)
        if control and control.hovers:
            self.top.focus = control.id
        self.top.pointed()

    def _press(self, action: Action) -> None:
        if action == _FULL_SCREEN:
            self.prefer(full_screen=not self.platform.preferences.full_screen)
            return
        scene = self.top
        control = self._control_for(action)
        # Cancel is a mouse's right button as well as Esc.
        is_right_button = action is Command.CANCEL and self.platform.devices.in_hand == "mouse"
        self.pointing = isinstance(action, Click) or is_right_button
        if scene.pressed(action):
            return
        match action:
            case Click() if control:
                if control.hovers:
                    scene.focus = control.id
                (control.click or control.press)()
            case Click() if scene.closes_on_outside_click:
                scene.cancel()
            case Command.FIRE if control:
                control.press()
            case Command.CANCEL:
                scene.cancel()
            case Command.MENU:
                scene.fire_held()
            case Key(name) if not scene.typed(name) and control:
                control.press()
            case Step():
                self.steer(action)

    def steer(self, step: Step) -> None:
        """Obey one push. The scene may take it, or it turns a value, or it moves the focus."""
        scene = self.top
        controls = self.page().controls
        if scene.stepped(step) or scene.focus not in controls:
            return
        here = controls[scene.focus]
        if here.turn and not step.dy:
            here.turn(step.dx)
        else:
            scene.focus = beside(controls.values(), here, step).id

    # The page.

    def page(self) -> Page:
        if self._page is None:
            page = self._compose()
            focus_may_wait = self.top.keeps_focus and self.top.script
            if page.focus not in page.controls and not focus_may_wait:
                self.top.focus = next(iter(page.controls), "")
                page = self._compose()
            self._page = page
        return self._page

    def _compose(self) -> Page:
        preferences = self.platform.preferences
        page = Page(self.platform.charset or face(preferences.letters), preferences.four_colours)
        page.pointer_position = self.pointer
        page.device = self.device
        page.is_c64 = self.platform.is_c64
        layers.draw_background(page, self.scenes)
        now = self.platform.now()
        beat = (now - self._last_event_at) / BEAT
        if beat < BEATS and not self.platform.skips_animation:
            page.beat = int(beat)
            self._next_beat = now + BEAT
        layers.draw_foreground(page, self.scenes)
        if self.notices.texts:
            draw_notice(page, "\n".join(self.notices.texts))
        if self.pointing and page.pointer:
            draw_pointer(page, self.pointer)
        return page
