"""Letter keys under other keyboard layouts: for real on X11, and against pyglet's source for macOS and Windows."""

import ast
import os
import runpy
import subprocess
import sys
from contextlib import closing, contextmanager
from ctypes.util import find_library
from pathlib import Path
from string import ascii_uppercase
from threading import Timer
from types import ModuleType, SimpleNamespace

import pyglet
import pytest
from Xlib import X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from retro_crib.controls import layouts
from retro_crib.controls.actions import UP, Key
from tests.controls.rig import Rig, need, need_pyglets_libraries
from tools.platforms import desktop as desktops
from tools.verify.rig import Rig as Twin

PYGLET = Path(pyglet.__file__).parent
US_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
# xdotool takes a number as the place of a key, whatever the layout.
PLACES = dict(zip(US_LETTERS, [*range(24, 34), *range(38, 47), *range(52, 59)], strict=True))
SHIFT, CONTROL, CAPS_LOCK, SEMICOLON, F1, F12 = 50, 37, 66, 47, 67, 96


@pytest.fixture(scope="module")
def desktop():
    need("Xvfb", "xvfb")
    need("xdotool", "xdotool")
    need("setxkbmap", "x11-xkb-utils")
    if not find_library("GL"):
        pytest.skip("needs the system packages libgl1 and libgl1-mesa-dri")
    with desktops.desktop() as desktop:
        yield desktop


def environment(desktop):
    return {**os.environ, "DISPLAY": desktop.display, "LC_ALL": "C.UTF-8"}


def set_layout(desktop, layout, option=""):
    command = ["setxkbmap", "-layout", layout, "-option", "", "-option", option]
    subprocess.run(command, env=environment(desktop), check=True, timeout=desktops.PATIENCE)


@contextmanager
def key_window(desktop):
    """Gives a function that presses keys by their places, and returns what the game would make of them."""
    command = [sys.executable, "-m", "tests.controls.print_keys"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        command, env=environment(desktop), cwd=root, stdout=subprocess.PIPE, encoding="utf-8"
    ) as child:
        watchdog = Timer(desktops.PATIENCE, child.kill)
        watchdog.start()

        def press(*keys):
            desktop.xdotool("mousemove", 50, 50, "key", *(PLACES.get(key, key) for key in keys), F12)
            names = ""
            while (line := child.stdout.readline()) != "f12\n":
                assert line, f"the window closed after {names!r}"
                names += line.rstrip("\n")
            return names

        try:
            assert child.stdout.readline() == "ready\n"
            yield press
        finally:
            watchdog.cancel()
            child.kill()


@pytest.mark.parametrize(
    ("layout", "typed"),
    [("ru,us", "йцуфЙ"), ("gr", ";ςεα:"), ("il", "/'קשQ"), ("ara", "ضصثش\u064e"), ("th", "ๆไำฟ๐")],
)
def test_without_latin_letters_a_key_goes_by_its_place_and_a_text_field_gets_what_was_typed(desktop, layout, typed):
    set_layout(desktop, layout)
    shift_q = f"{SHIFT}+{PLACES['q']}"
    with key_window(desktop) as press:
        assert press(*US_LETTERS) == US_LETTERS
        assert press(shift_q, f"{CONTROL}+{PLACES['s']}") == "Qf2"
        assert press(F1, *"qwea", shift_q) == typed


@pytest.mark.parametrize(
    ("layout", "keys"),
    [
        ("us", US_LETTERS + ";"),
        ("fr", "azertyuiopqsdfghjklwxcvbn,m"),
        ("us(dvorak)", "',.pyfgcrlaoeuidhtn;qjkxbms"),
    ],
)
def test_a_latin_layout_keeps_its_own_letters(desktop, layout, keys):
    set_layout(desktop, layout)
    with key_window(desktop) as press:
        assert press(*US_LETTERS, SEMICOLON) == keys


def test_an_accented_letter_or_a_dead_key_does_not_stand_for_a_letter_that_is_elsewhere(desktop):
    set_layout(desktop, "fr(bepo)")
    with key_window(desktop) as press:
        assert press("w", "y", "f") == "ée"  # The circumflex in the place of Y is no Yes.


def test_the_layout_may_change_while_the_window_is_open(desktop):
    set_layout(desktop, "fr,ru", "grp:caps_toggle")
    with key_window(desktop) as press:
        assert press("q", "m") == "a,"
        # xdotool would switch back to the first layout for each key.
        with closing(Display(desktop.display)) as display:
            for keycode in CAPS_LOCK, PLACES["q"], PLACES["m"], CAPS_LOCK, PLACES["q"]:
                fake_input(display, X.KeyPress, keycode)
                fake_input(display, X.KeyRelease, keycode)
            display.sync()
        assert press() == "qma"
        set_layout(desktop, "gr")
        assert press("q", "m") == "qm"


def test_the_game_is_left_by_its_letter_keys_under_a_russian_layout(desktop, tmp_path):
    set_layout(desktop, "ru,us")
    twin = Twin(tmp_path).begin("grid", seed=3)
    command = [sys.executable, "-m", "retro_crib", "play", "--game", "grid", "--seed", 3]
    with desktop.running(command, environment(desktop)) as game:
        desktop.agree(twin)
        desktop.xdotool("mousemove", *desktop.corner, "key", *(PLACES[letter] for letter in desktops.EXIT))
        assert game.wait(desktops.PATIENCE) == 0


@pytest.fixture
def mac_symbol(monkeypatch):
    """Gives pyglet's own getSymbol, with the layouts installed, as a function of a key's place and its text."""
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    quartzkey = SimpleNamespace(**runpy.run_path(str(PYGLET / "libs/darwin/quartzkey.py")))
    view = ModuleType("pyglet_view")
    view.keymap, view.charmap = quartzkey.keymap, quartzkey.charmap
    view.cocoapy = SimpleNamespace(cfstring_to_string=lambda text: text, ObjCInstance=object)
    source = (PYGLET / "window/cocoa/pyglet_view.py").read_text("utf-8")
    [function] = [node for node in ast.parse(source).body if getattr(node, "name", "") == "getSymbol"]
    exec(ast.unparse(function), vars(view))
    assert source.count("symbol = getSymbol(nsevent)") == 2  # A press and a release both look it up when they happen.
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", view)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.quartzkey", quartzkey)
    monkeypatch.setattr(layouts, "sys", SimpleNamespace(modules={"pyglet.window.cocoa"}))
    monkeypatch.setattr(layouts, "_install_on_macos", layouts._install_on_macos.__wrapped__)
    layouts.install()

    def symbol(place, text):
        keycode = getattr(quartzkey, f"QZ_{place}")
        return view.getSymbol(SimpleNamespace(keyCode=lambda: keycode, charactersIgnoringModifiers=lambda: text))

    return symbol


def test_on_a_mac_a_letter_of_another_script_goes_by_its_place(mac_symbol):
    russian = "йцукенгшщзфывапролдячсмить"
    assert "".join(chr(mac_symbol(*key)) for key in zip(US_LETTERS, russian, strict=True)) == US_LETTERS
    assert [mac_symbol("q", "Й"), mac_symbol("w", "ς"), mac_symbol("y", "\u0e31")] == [ord(char) for char in "qwy"]


def test_on_a_mac_other_keys_stay_as_they_are(mac_symbol):
    assert [mac_symbol("q", "a"), mac_symbol("m", ","), mac_symbol("q", "'")] == [ord(char) for char in "a,'"]
    assert [mac_symbol("w", "é"), mac_symbol("y", ""), mac_symbol("SEMICOLON", "ж")] == [None] * 3


def test_on_windows_pyglet_names_a_letter_key_by_its_virtual_key_code_and_not_by_its_text():
    table = (PYGLET / "libs/win32/winkey.py").read_text("utf-8")
    assert all(f"ord('{letter}'): key.{letter}," in table for letter in ascii_uppercase)
    assert "symbol = keymap.get(wParam, None)" in (PYGLET / "window/win32/__init__.py").read_text("utf-8")


@pytest.mark.parametrize("text_first", [False, True], ids=["X11 and Windows", "macOS"])
@pytest.mark.parametrize(
    ("device", "typing", "actions"),
    [
        ("keyboard", False, [Key("w"), Key("Q")]),
        ("joystick", False, [UP, Key("Q")]),
        ("keyboard", True, [Key("ц"), Key("Й")]),
        ("joystick", True, [Key("ц"), Key("Й")]),
    ],
)
def test_a_latin_symbol_with_russian_text_is_one_key(text_first, device, typing, actions):
    rig = Rig(device=device)
    rig.manager.typing = typing
    for letter, modifiers, text in ("w", 0, "ц"), ("q", 1, "Й"):
        rig.manager.text(text if text_first else "")
        rig.manager.key(ord(letter), modifiers, True)
        rig.manager.text("" if text_first else text)
        rig.manager.key(ord(letter), modifiers, False)
    assert rig.take() == actions
