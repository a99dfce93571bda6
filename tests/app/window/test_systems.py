"""The window as other computers meet it: for real where Mesa and Xvfb can play them, and else against stand-ins."""

import os
import signal
import subprocess
import sys
from ctypes.util import find_library
from threading import Thread
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from retro_crib.app.window import loop, speaker, window
from retro_crib.controls import pyglet_private
from tests.controls.rig import need, need_pyglets_libraries, posix
from tools.platforms import desktop as desktops
from tools.verify.rig import Rig

GAME = (sys.executable, "-m", "retro_crib")


@pytest.fixture
def desktop():
    need("Xvfb", "xvfb")
    need("xdotool", "xdotool")
    if not find_library("GL"):
        pytest.skip("needs the system packages libgl1 and libgl1-mesa-dri")
    with desktops.desktop() as desktop:
        yield desktop


def test_a_deal_on_a_raspberry_pis_opengl_and_then_ctrl_q(desktop):
    pi = {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.1"}
    desktop.play_a_deal(GAME, "classic", {**os.environ, **pi})
    assert desktop.output == ""


def test_too_old_an_opengl_gets_one_line(desktop):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "2.0"}
    with desktop.running([*GAME, "play"], {**os.environ, **old}) as game:
        assert game.wait(desktops.PATIENCE) == 2
    [line] = desktop.output.splitlines()
    assert "needs OpenGL 3.3 or OpenGL ES 3.1" in line


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_window_in_good_order_with_every_stream_closed(desktop, tmp_path, number):
    twin = Rig(tmp_path).begin("grid", seed=3)
    command = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *GAME, "play", "--game", "grid", "--seed", 3]
    with desktop.running(command, os.environ) as game:
        desktop.agree(twin)
        desktop.click(twin, twin.page.focus)  # an answer shows that the loop has begun
        game.send_signal(number)
        assert game.wait(desktops.PATIENCE) == 128 + number


SIGNAL_TO_A_SLEEPING_LOOP = """
import signal, threading, pyglet
pyglet.options["shadow_window"] = False
from retro_crib.app.signals import on_ending_signal
from retro_crib.app.window.loop import Loop

def update():
    if ended:
        loop.exit()
    elif not timer.ident:
        timer.start()

ended, timer = [], threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
on_ending_signal(ended.append)
loop = Loop(update)
loop.run(print)
raise SystemExit(*ended)
"""


def test_a_signal_that_comes_on_another_thread_as_on_windows_wakes_the_loop():
    need_pyglets_libraries()
    assert (
        subprocess.run([sys.executable, "-c", SIGNAL_TO_A_SLEEPING_LOOP], timeout=desktops.PATIENCE).returncode == 130
    )


@pytest.fixture
def app(monkeypatch):
    """pyglet's own event loop with no window, on a stand-in for the system's."""
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    import pyglet.app as app

    monkeypatch.setattr(app, "event_loop", app.base.EventLoop())
    monkeypatch.setattr(app, "platform_event_loop", Mock())
    monkeypatch.setattr(signal, "signal", Mock())
    monkeypatch.setattr(pyglet_private, "ask_before_terminating", Mock())
    return app


@posix
def test_a_million_wakes_do_not_fill_the_pipe_and_the_next_one_still_counts(app):
    reading, writing = os.pipe()
    app.platform_event_loop.notify = lambda: os.write(writing, b"1")
    ours = loop.Loop(lambda: None)
    for _ in range(2):
        (flood := Thread(target=lambda: [ours.wake() for _ in range(500_000)], daemon=True)).start()
        flood.join(desktops.PATIENCE)
        assert os.read(reading, 100) == b"1"
        ours._idle()


def test_the_game_goes_on_while_windows_drags_the_window(app):
    updates = []

    def drag(_timeout):
        app.event_loop.enter_blocking()
        timer, seconds = app.platform_event_loop.set_timer.call_args.args
        before = len(updates)
        timer()
        assert (len(updates), seconds) == (before + 1, loop.TICK)
        ours.exit()

    app.platform_event_loop.step = Mock(side_effect=drag)
    ours = loop.Loop(lambda: updates.append(1))
    ours.run(Mock())
    app.platform_event_loop.step.assert_called_once_with(None)


def test_on_an_m1_pyglets_own_loop_is_kept_and_does_not_spin_and_quit_asks_the_window(app, monkeypatch):
    class Alternate(app.base.EventLoop):
        def run(self, interval):
            ticks.append((interval, self.idle()))

    ticks, ask = [], Mock()
    app.event_loop = Alternate()
    monkeypatch.setattr(loop, "sys", SimpleNamespace(platform="darwin"))
    loop.Loop(lambda: 0.0).run(ask)
    assert ticks == [(1 / 60, 0.0)]
    pyglet_private.ask_before_terminating.assert_called_once_with(ask)


def test_cocoa_is_told_not_to_terminate(monkeypatch):
    cocoa, ask = Mock(), Mock()
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    pyglet_private.ask_before_terminating(ask)
    [method] = cocoa._AppDelegate_Implementation._AppDelegate.method.return_value.call_args.args
    assert method.__name__.replace("_", ":") == "applicationShouldTerminate:"
    assert (method("delegate", "sender"), ask.call_count) == (0, 1)


@pytest.mark.parametrize(("system", "scaling"), [("darwin", "stretch"), ("win32", None)])
def test_only_a_mac_measures_its_window_in_points(monkeypatch, system, scaling):
    stand_in = Mock(options={})
    stand_in.display.get_display().get_default_screen.return_value = SimpleNamespace(width=1440, height=900)
    monkeypatch.setattr(window, "pyglet", stand_in)
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform=system))
    window._open(None)
    assert stand_in.options.get("dpi_scaling") == scaling


def test_on_windows_the_speakers_thread_has_com_and_needs_no_standard_error(monkeypatch):
    steps = Mock()
    monkeypatch.setattr(speaker, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(speaker, "ctypes", SimpleNamespace(windll=SimpleNamespace(ole32=steps)))
    monkeypatch.setattr(speaker, "os", None)
    monkeypatch.setitem(sys.modules, "pyglet", SimpleNamespace(media=steps))
    monkeypatch.setitem(sys.modules, "pyglet.media", steps)
    assert speaker.audio_driver.__wrapped__()
    assert [call[0] for call in steps.method_calls] == ["CoInitializeEx", "get_audio_driver"]
