"""A stack of scenes. Actions and time go in, and a page comes out."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from dataclasses import replace
from math import inf
from string import ascii_lowercase
from typing import Any, Protocol, TypeVar

from retro_crib.c64.font import Font, face
from retro_crib.c64.palette import BLACK, ORANGE, WHITE
from retro_crib.c64.screen import COLUMNS, GLYPHS, HEIGHT, WHOLE, WIDTH, Box
from retro_crib.controls.actions import Action, Click, Command, From, Key, Notice, Nudge, Point, Step
from retro_crib.scenes.ui.page import Page, wrapped
from retro_crib.scenes.ui.platform import Platform

T = TypeVar("T")
Wait = float | Future[Any]  # seconds, or a job on the other thread
Script = Iterator[Wait]

FRAME = 1 / 60
BEAT, BEATS = 0.1, 14  # how long a cursor keeps each colour, and for how many it goes on cycling
NOTICE_LEAST, NOTICE_MOST = 1.5, 12.0  # seconds; between them, any press takes a notice away
_HOT_SPOTS = {"arrow": (0, 0), "hand": (3, 0), "held-peg": (3, 12)}


class Scene:
    """Draws a page, and says on it what can be pressed. Only the top scene gets actions and time."""

    overlay = False  # whether the scene below shows round it; if not, black does
    light = False  # whether a click beside its controls cancels it
    patient = False  # whether the focus waits, while a script runs, for a control that has gone
    typing = False  # whether it has a text field

    def __init__(self, stage: "Stage") -> None:
        self.stage, self.platform = stage, stage.platform
        self.focus = ""
        self.script: Script | None = None
        self.waits_for: Wait = 0.0  # here a time of day, not a length

    def draw(self, page: Page) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self.close()

    def held(self) -> None:
        """Fire has been held down."""
        self.cancel()

    def typed(self, key: str) -> bool:
        """Take a key before the hot keys get it."""
        return False

    def stepped(self, step: Step) -> bool:
        """Take a push before it moves the focus."""
        return False

    def pressed(self, action: Action) -> bool:
        """Take any press before the controls get it."""
        return False

    def pointed(self) -> None:
        """The pointer has moved."""

    def admits(self, source: str) -> bool:
        """Whether this device may act now, on this scene and those that lie over it."""
        return True

    def released(self) -> None:
        """The mouse's button has come up."""

    def left(self) -> None:
        """It is off the stage, closed or swept away."""

    def returned(self) -> None:
        """The scenes above have closed."""

    def close(self) -> None:
        self.stage.scenes.remove(self)
        self.left()
        self.stage.top.returned()
        self.stage.touch()

    def run(self, script: Script) -> None:
        self.script, self.waits_for = script, 0.0

    def stop_script(self) -> None:
        """End the script at once, so that a scene that is opened over this one finds it at rest."""
        self.script = None

    def work(self, job: Callable[[], T]) -> Generator[Wait, None, T]:
        """In a script: do a slow job on the other thread."""
        future: Future[T] = self.platform.work(job)
        yield future
        return future.result()

    def pause(self, seconds: float) -> Script:
        if not self.platform.fast:
            yield seconds

    def frames(self, seconds: float) -> Iterator[float]:
        """How much of an animation is done, from 0 towards 1, each time that a frame is drawn."""
        start = self.platform.now()
        while not self.platform.still and (done := (self.platform.now() - start) / seconds) < 1:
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
        self.pointing = False  # whether the mouse was used last
        self.source = ""  # the device that acted last, where two people share the screen
        self.notices: list[str] = []
        self.acted_at = -inf  # when the player last did anything
        self._noticed_at = 0.0
        self._stirred_at = self._next_beat = -inf
        self._page: Page | None = None

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def device(self) -> str:
        """The one in the player's hand."""
        in_hand = self.platform.devices.in_hand
        return "mouse" if self.pointing else "keyboard" if in_hand == "mouse" else in_hand

    def tune(self, name: str) -> bool:
        """Play a tune, unless the player has turned them off."""
        wanted = self.platform.preferences.music and self.platform.preferences.sound
        self.platform.music(f"tune/{name}" if wanted and name else "")
        return wanted

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.touch()

    def opener(self, scene: Callable[..., Scene], *details: object) -> Callable[[], None]:
        """An act that opens a scene."""
        return lambda: self.push(scene(self, *details))

    def home(self) -> None:
        self._sweep()
        self.top.returned()
        self.touch()

    def _sweep(self) -> None:
        while len(self.scenes) > 1:
            self.scenes.pop().left()

    def exit(self) -> None:
        self.platform.closing = True

    def show(self, scene: Scene) -> None:
        """Put a scene in the place of all but the title."""
        self._sweep()
        self.push(scene)

    def prefer(self, **changes: Any) -> None:  # noqa: ANN401 - each preference has a type of its own
        self.platform.preferences = replace(self.platform.preferences, **changes)
        if not (self.platform.preferences.music and self.platform.preferences.sound):
            self.platform.music("")

    def notify(self, text: str) -> None:
        self.notices = [*(notice for notice in self.notices[-2:] if notice != text), text]
        self._noticed_at = self.platform.now()
        self.touch()

    def touch(self) -> None:
        """Say that the page may have changed."""
        self._page = None

    def deadline(self) -> float | None:
        """When `tick` or `exchange` is next due, unless an action or a finished job comes first."""
        times = [self._noticed_at + NOTICE_MOST] if self.notices else []
        times += (peer.deadline for peer in self.peers if peer.deadline < inf)
        if self.top.script and not isinstance(self.top.waits_for, Future):
            times.append(self.top.waits_for)
        if self.page().cycling:
            times.append(self._next_beat)
        return min(times, default=None)

    def exchange(self) -> None:
        """Hear and answer the other screens."""
        for peer in self.peers.copy():
            peer.exchange()
        self.tick()

    def tick(self) -> None:
        if self.notices and self.platform.now() >= self._noticed_at + NOTICE_MOST:
            self.notices = []
            self.touch()
        if self._page and self._page.cycling and self.platform.now() >= self._next_beat:
            self.touch()
        while script := (scene := self.top).script:
            due = scene.waits_for
            if not (due.done() if isinstance(due, Future) else due <= self.platform.now()):
                break
            self.touch()
            wait = next(script, None)
            if scene.script is not script:
                continue
            if wait is None:
                scene.script, self._stirred_at = None, self.platform.now()
            else:
                scene.waits_for = wait if isinstance(wait, Future) else self.platform.now() + wait

    def act(self, action: Action) -> None:
        self.acted_at = self._stirred_at = self.platform.now()
        match action:
            case Notice(text):
                self.notify(text)
            case From(source):
                self.source = source
            case _ if not self._admitted(action):
                return
            case Point(x, y):
                self._point(x, y)
            case Nudge(dx, dy):
                self._point(self.pointer[0] + dx, self.pointer[1] + dy)
            case Click(False):
                self.top.released()
            case _:
                if self.platform.now() >= self._noticed_at + NOTICE_LEAST:
                    self.notices = []
                self._press(action)
        self.touch()
        self.tick()

    def _admitted(self, action: Action) -> bool:
        """Anyone may open a menu or close a dialog."""
        return action in (Command.CANCEL, Command.MENU) or all(scene.admits(self.source) for scene in self._shown())

    def _shown(self) -> list[Scene]:
        return self.scenes[max(index for index, scene in enumerate(self.scenes) if not scene.overlay) :]

    def _point(self, x: float, y: float) -> None:
        self.pointer, self.pointing = (min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)), True
        if (control := self.page().at(*self.pointer)) and control.hovers:
            self.top.focus = control.id
        self.top.pointed()

    def _press(self, action: Action) -> None:
        scene, page = self.top, self.page()
        if action is Command.CANCEL:  # Esc, or a mouse's right button
            self.pointing = self.platform.devices.in_hand == "mouse"
        elif action != Key("f11"):
            self.pointing = isinstance(action, Click)
        if action != Key("f11") and scene.pressed(action):
            return
        match action:
            case Click() if control := page.at(*self.pointer):
                scene.focus = control.id if control.hovers else scene.focus
                (control.click or control.press)()
            case Click() if scene.light:
                scene.cancel()
            case Command.FIRE if page.focus in page.controls:
                page.controls[page.focus].press()
            case Command.CANCEL:
                scene.cancel()
            case Command.MENU:
                scene.held()
            case Key("f11"):
                self.prefer(full_screen=not self.platform.preferences.full_screen)
            case Key(name):
                self._type(name)
            case Step():
                self.steer(action)

    def _type(self, key: str) -> None:
        controls = self.page().controls.values()
        if not self.top.typed(key) and (control := next((each for each in controls if each.key == key.lower()), None)):
            control.press()

    def steer(self, step: Step) -> None:
        """One push: the scene may take it, or it turns a value, or it moves the focus."""
        scene, page = self.top, self.page()
        if scene.stepped(step) or (here := page.controls.get(scene.focus)) is None:
            return
        if here.turn and not step.dy:
            here.turn(step.dx)
        else:
            scene.focus = page.beside(here, step).id

    def page(self) -> Page:
        if self._page is None:
            font = self.platform.charset or face(self.platform.preferences.letters)
            page = self._compose(font)
            if page.focus not in page.controls and not (self.top.patient and self.top.script):
                self.top.focus = next(iter(page.controls), "")
                page = self._compose(font)
            if len(set(page.glyphs)) > GLYPHS:  # as a C64 would, make do with capitals
                page = self._compose(font | {char: font[char.upper()] for char in ascii_lowercase})
            self._page = page
        return self._page

    def _compose(self, font: Font) -> Page:
        page = Page(font, self.platform.preferences.four_colours)
        page.place, page.device = self.pointer, self.device
        if not self.platform.still and (beat := (self.platform.now() - self._stirred_at) / BEAT) < BEATS:
            page.beat, self._next_beat = int(beat), self.platform.now() + BEAT
        page.fill(WHOLE, BLACK)
        for scene in self._shown():
            page.controls, page.pointer = {}, "arrow"
            page.focus = scene.focus if scene is self.top else ""
            scene.draw(page)
        if self.notices:
            _draw_notice(page, "\n".join(self.notices))
        if self.pointing and page.pointer:
            page.hot_spot = _HOT_SPOTS[page.pointer]
            x, y = (int(place) - spot for place, spot in zip(self.pointer, page.hot_spot, strict=True))
            page.sprite(page.pointer, x, y, WHITE, mark=".")
            page.sprite(page.pointer, x, y, BLACK)
        return page


def _draw_notice(page: Page, text: str) -> None:
    """Across the top, below any menu bar."""
    lines = wrapped(text, COLUMNS - 4)[:8]
    bottom = next((seam for seam in page.seams if seam >= len(lines) + 3), len(lines) + 3)
    page.uncover(band := Box(0, 1, COLUMNS, bottom - 1))
    page.fill(band, ORANGE)
    for y, line in enumerate(lines, 1 + (band.height - len(lines)) // 2):
        page.label(2, y, line, ORANGE)
