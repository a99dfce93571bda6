"""The pyglet window. It sleeps until something happens, and draws only what has changed."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path

import pyglet

from retro_crib.app import launch
from retro_crib.app.application import Application
from retro_crib.app.storage.folders import folders
from retro_crib.app.window.icon import SIZE, icon
from retro_crib.app.window.layout import LEAST, Layout
from retro_crib.app.window.loop import Loop
from retro_crib.app.window.reporter import WindowReporter
from retro_crib.app.window.speaker import Speaker
from retro_crib.c64 import pixels
from retro_crib.c64.geometry import HEIGHT, WIDTH
from retro_crib.controls import pyglet_private
from retro_crib.matches.access import Right
from retro_crib.rules.errors import CribError
from retro_crib.scenes.menus import files

_BUTTONS = {1: "left", 4: "right"}
_SCANLINE = b"\0\0\0\x50"


@lru_cache(1)
def _scanlines(layout: Layout, height: int) -> bytes:
    """Return a column of pixels, dark where there is a scanline and clear elsewhere."""
    return b"".join(_SCANLINE if layout.is_scanline(y) else bytes(4) for y in range(height))


def _open(scale: int | None) -> "pyglet.window.BaseWindow":
    pyglet.options["shadow_window"] = False
    pyglet.options["debug_gl"] = False
    if sys.platform == "darwin":
        # Without this, the window comes back from a full Retina screen at twice its size.
        pyglet.options["dpi_scaling"] = "stretch"
    try:
        screen = pyglet.display.get_display().get_default_screen()
        fits = min(screen.width * 9 // 10 // pixels.FRAME[0], screen.height * 9 // 10 // pixels.FRAME[1])
        scale = scale or max(fits, 1)
        width = pixels.FRAME[0] * scale
        height = pixels.FRAME[1] * scale
        # From a scale of 7 on, a window with the whole border has room for the next scale, so the border is trimmed.
        if Layout.fit(width, height).scale > scale:
            height = LEAST[1] * (scale + 1) - 2
        return _with_opengl(width, height)
    except Exception as error:  # pyglet has an error of its own for each system and each step.
        if "Display" in type(error).__name__:
            raise CribError("there is no display to open a window on; run it on a desktop, or set DISPLAY") from None
        cause = str(error) or type(error).__name__
        raise CribError(f"the window needs OpenGL 3.3 or OpenGL ES 3.1, which is missing ({cause})") from None


def _with_opengl(width: int, height: int, visible: bool = True) -> "pyglet.window.BaseWindow":
    make: Callable[..., pyglet.window.BaseWindow] = pyglet.window.Window
    make = partial(make, width, height, "Retro Crib", resizable=True, vsync=False, file_drops=True, visible=visible)
    try:
        return make()
    except pyglet.gl.ContextException:  # A Raspberry Pi has only OpenGL ES.
        config: Callable[..., object] = pyglet.gl.Config
        return make(config=config(double_buffer=True, major_version=3, minor_version=1, opengl_api="gles"))


def _describe_graphics(window: "pyglet.window.BaseWindow") -> str:
    info = window.context.get_info()
    display = f"{window.screen.width} x {window.screen.height}"
    return f"{info.get_vendor()}; {info.get_renderer()}; {info.get_version_string()}; display {display}"


def describe_graphics() -> str:
    """Open a hidden window as the game would open its own, and say which driver draws it, or why none does."""
    try:
        window = _with_opengl(*LEAST, visible=False)
    except Exception as error:  # pyglet has an error of its own for each system and each step.
        return f"no window: {error!r}"
    with closing(window):
        return _describe_graphics(window)


class Window:
    def __init__(self, application: Application, scale: int | None = None) -> None:
        self.application = application
        self.devices = application.devices
        self.speaker = Speaker()
        self.window = _open(scale)
        pyglet_private.mend_drops(self.window)
        # pyglet's own drawing would flip to a stale frame.
        self.window.draw = lambda dt: None  # type: ignore[method-assign]
        self.window.set_minimum_size(*LEAST)
        self.window.set_mouse_visible(False)
        self.window.push_handlers(self)
        self.texture = pyglet.image.Texture.create(
            WIDTH, HEIGHT, min_filter=pyglet.gl.GL_NEAREST, mag_filter=pyglet.gl.GL_NEAREST
        )
        self.shown: object = None  # This is everything that the last frame depended on.
        self.captured = False
        self.focused = True
        self.windowed_location = (0, 0)  # This is where the window was before it filled the screen.
        self.loop = Loop(self._update)
        application.wake = self.loop.wake
        application.platform.sound = self._play
        application.platform.music = self.speaker.music
        application.platform.reporter = WindowReporter(
            self.devices, folders().saves, partial(_describe_graphics, self.window), self.speaker.describe
        )
        self.devices.ask_to_close = application.ask_to_close

    def run(self) -> None:
        # At Python's usual interval, a thread that is thinking holds up each step of a frame by 5 ms.
        sys.setswitchinterval(0.001)
        try:
            self._update()
            launch.finish()
            self.devices.start()
            self.window.set_icon(pyglet.image.ImageData(SIZE, SIZE, "RGB", icon()[::-1].tobytes()))
            self.loop.run(self.application.ask_to_close)
        except Exception as error:  # It comes from an event handler, or from pyglet.
            self.application.recover(error)
            self.application.end(1)
        finally:
            self.window.set_visible(False)
            self.application.close()
            self.speaker.close()
            self.window.close()

    def _play(self, name: str) -> None:
        if self.application.platform.preferences.sound:
            self.speaker.play(name)

    def _update(self) -> float | None:
        wait = self.application.run_once(self._show)
        if self.application.platform.closing:
            self.loop.exit()
            return 0
        return wait

    def _show(self) -> None:
        self._apply_settings()
        self._draw()

    def _apply_settings(self) -> None:
        """Fill the screen, and capture the mouse, as the settings ask."""
        wants_full_screen = self.application.platform.preferences.full_screen
        if wants_full_screen != self.window.fullscreen:
            self._set_full_screen(wants_full_screen)
        wants_capture = self.devices.setup.capture and self.focused
        if wants_capture != self.captured:
            self.captured = wants_capture
            self.window.set_exclusive_mouse(wants_capture)

    def _set_full_screen(self, on: bool) -> None:
        if on:
            self.windowed_location = self.window.get_location()
        self.window.set_fullscreen(on)
        if not on:
            self.window.set_location(*self.windowed_location)
        # The window is a new one to the system, and never hears that F11 was let go.
        pyglet_private.forget_keys(self.window)
        self.devices.focus(False)
        self.devices.focus(self.focused)
        self.shown = None

    def _layout(self) -> Layout:
        width, height = self.window.get_framebuffer_size()
        if self.window.fullscreen:
            return Layout.full_screen(width, height, self.application.platform.preferences.stretch)
        return Layout.fit(width, height)

    def _draw(self) -> None:
        page = self.application.stage.page()
        preferences = self.application.platform.preferences
        size = self.window.get_framebuffer_size()
        layout = self._layout()
        look = page.look(), preferences.palette, preferences.scanlines, size, layout
        if look == self.shown:
            return
        self.shown = look
        gl = pyglet.gl
        self.window.switch_to()
        gl.glViewport(0, 0, *size)
        self.window.projection = pyglet.math.Mat4.orthogonal_projection(0, max(size[0], 1), 0, max(size[1], 1), -1, 1)
        red, green, blue = pixels.rgb(preferences.palette)[page.border] / 255
        gl.glClearColor(red, green, blue, 1)
        self.window.clear()
        picture = pixels.rgba(pixels.colours(page)[::-1], preferences.palette)
        self.texture.blit_into(pyglet.image.ImageData(WIDTH, HEIGHT, "RGBA", picture), 0, 0, 0)
        self.texture.blit(layout.left, layout.bottom, 0, layout.width, layout.height)
        if preferences.scanlines and layout.scale > 1:
            self._draw_scanlines(layout, *size)
        self.window.flip()

    def _draw_scanlines(self, layout: Layout, width: int, height: int) -> None:
        rows = _scanlines(layout, height)
        gl = pyglet.gl
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        stripes = pyglet.image.ImageData(1, height, "RGBA", rows).get_texture()
        stripes.blit(0, 0, 0, width, height)
        stripes.delete()
        gl.glDisable(gl.GL_BLEND)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        self.devices.key(symbol, modifiers, True)
        return True  # Otherwise pyglet would close the window on Esc.

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self.devices.key(symbol, modifiers, False)

    def on_text(self, text: str) -> None:
        self.devices.text(text)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self.captured:
            self.devices.mouse_by(dx, -dy)
        elif not self._is_pyglets_own_move(x, y):
            size = self.window.get_framebuffer_size()
            density = size[0] / max(self.window.width, 1)
            self.devices.mouse_at(*self._layout().on_screen(x * density, y * density))

    def _is_pyglets_own_move(self, x: float, y: float) -> bool:
        """On X11, pyglet puts the pointer in the corner of a full screen. That must not make the mouse the device."""
        return self.window.fullscreen and x == 0 and y <= 1 and not self.application.stage.pointing

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self.devices.mouse_button(_BUTTONS.get(button, ""), True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.devices.mouse_button(_BUTTONS.get(button, ""), False)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if paths and self.application.context.allows(Right.NAME_FILES):
            files.load(self.application.context, Path(paths[0]))

    def on_activate(self) -> None:
        self.focused = True
        self.devices.focus(True)

    def on_deactivate(self) -> None:
        self.focused = False
        self.devices.focus(False)

    def on_expose(self) -> None:
        self.shown = None

    def on_close(self) -> bool:
        self.application.ask_to_close()
        return True
