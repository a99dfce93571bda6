from types import SimpleNamespace

import pyglet
import pytest

from retro_crib.controls import keys
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Command, Key, Step
from tests.controls.rig import Rig, need_pyglets_libraries


@pytest.fixture(scope="module")
def key():
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    from pyglet.window import key

    return key


def tap(rig, symbol, text="", modifiers=0, order="symbol first"):
    if order == "text first":
        rig.manager.text(text)
    rig.manager.key(symbol, modifiers, True)
    if order == "poll between":
        rig.wait(0)
    if order != "text first":
        rig.manager.text(text)
    rig.wait(0.05)
    rig.manager.key(symbol, modifiers, False)
    rig.wait(0.2)


ORDERS = pytest.mark.parametrize("order", ["symbol first", "text first", "poll between"])


def test_named_keys(key):
    rig = Rig()
    expected = {
        key.UP: UP, key.DOWN: DOWN, key.LEFT: LEFT, key.RIGHT: RIGHT, key.NUM_UP: UP, key.NUM_RIGHT: RIGHT,
        key.RETURN: Command.FIRE, key.NUM_ENTER: Command.FIRE, key.SPACE: Command.FIRE, key.ESCAPE: Command.CANCEL,
        key.TAB: Key("tab"), key.BACKSPACE: Key("backspace"), key.F1: Key("f1"), key.F12: Key("f12"),
    }  # fmt: skip
    for symbol in expected:
        tap(rig, symbol, {key.SPACE: " ", key.RETURN: "\r"}.get(symbol, ""))
    tap(rig, key.RETURN, modifiers=key.MOD_ALT)
    tap(rig, key.R, modifiers=key.MOD_CTRL)
    assert rig.take() == [*expected.values(), Key("f11")]


@pytest.mark.parametrize("held", ["MOD_CTRL", "MOD_COMMAND"])
@pytest.mark.parametrize("device", ["keyboard", "joystick"])
def test_ctrl_or_cmd_saves_opens_and_quits(key, held, device):
    rig, closes = Rig(device=device), []
    rig.manager.ask_to_close = lambda: closes.append(True)
    for symbol in key.S, key.O, key.Q:
        tap(rig, symbol, modifiers=getattr(key, held))
    assert (rig.take(), closes) == ([Key("f2"), Key("f3")], [True])


def test_altgr_which_windows_reports_as_ctrl_and_alt_only_types(key):
    rig = Rig()
    rig.manager.ask_to_close = pytest.fail
    tap(rig, key.Q, "@", key.MOD_CTRL | key.MOD_ALT)
    rig.manager.key(key.RALT, key.MOD_CTRL, True)
    tap(rig, key.S, "ś", key.MOD_CTRL)
    assert rig.take() == [Key("@"), Key("ś")]


def test_no_key_sticks_though_a_mac_tells_of_no_release_while_cmd_is_held(key):
    rig = Rig()
    rig.manager.key(key.UP, 0, True)
    for symbol in key.LCOMMAND, key.LEFT, key.S, key.S:
        rig.manager.key(symbol, key.MOD_COMMAND, True)
        rig.wait(1)
    rig.manager.key(key.LCOMMAND, 0, False)
    tap(rig, key.UP)
    assert (rig.take(), rig.manager.deadline()) == ([UP, LEFT, Key("f2"), Key("f2"), UP], None)


def test_a_mac_key_without_a_symbol_types():
    rig = Rig()
    for char in "é§§":
        tap(rig, None, char, order="text first")
    assert rig.take() == [Key(char) for char in "é§§"]


def test_the_device_in_hand_is_the_last_one_used_and_the_choice_stays(key):
    rig, seen = Rig(device="joystick"), []
    for use in (
        lambda: tap(rig, key.LEFT),
        lambda: rig.manager.mouse_button("right", True),
        lambda: tap(rig, key.LALT),
        lambda: tap(rig, key.NUM_4, "4"),
        lambda: rig.manager.mouse_at(3, 3),
    ):
        use()
        seen.append(rig.manager.in_hand)
    assert (seen, rig.manager.setup.device) == (["keyboard", "mouse", "mouse", "joystick", "mouse"], "joystick")


def test_a_held_arrow_steps_at_once_and_repeats_after_a_pause_whatever_the_system_repeats(key):
    rig = Rig()
    rig.manager.key(key.LEFT, 0, True)
    assert rig.take() == [LEFT]
    rig.wait(0.35)
    rig.manager.key(key.LEFT, 0, True)
    assert rig.take() == []
    rig.wait(0.3)
    assert rig.take() == [LEFT] * 3
    rig.manager.key(key.LEFT, 0, False)
    assert rig.manager.deadline() is None


def test_a_late_poll_gives_one_repeat_and_not_a_burst(key):
    rig = Rig()
    rig.manager.key(key.LEFT, 0, True)
    rig.time += 5
    assert rig.take() == [LEFT, LEFT]


@ORDERS
def test_each_press_types_once_with_its_case(key, order):
    rig = Rig()
    tap(rig, key._3, "3", order=order)
    tap(rig, key._3, "3", order=order)
    tap(rig, key.NUM_4, "4", order=order)
    tap(rig, key.Q, "Q", key.MOD_SHIFT, order)
    tap(rig, key.SLASH, "?", key.MOD_SHIFT, order)
    tap(rig, key.G, order=order)
    assert rig.take() == [Key(char) for char in "334Q?g"]


@ORDERS
def test_french_and_russian_keys_reach_the_digits_and_letters(key, order):
    rig = Rig()
    tap(rig, key.AMPERSAND, "1", key.MOD_SHIFT, order)
    tap(rig, key._2, "é", order=order)
    tap(rig, key.Q, "й", order=order)
    rig.manager.typing = True
    tap(rig, key._2, "é", order=order)
    assert rig.take() == [Key(char) for char in "12qé"]


def test_a_key_whose_release_was_renamed_by_shift_still_types(key):
    rig = Rig()
    rig.manager.key(key._1, key.MOD_SHIFT, True)
    for _ in range(2):
        rig.manager.text("1")
        rig.manager.text("1")
        rig.manager.key(key.AMPERSAND, 0, False)
    assert rig.take() == [Key("1"), Key("1")]


def test_text_without_a_key_keeps_its_place(key):
    rig = Rig()
    rig.manager.text("aab")
    rig.manager.key(key.RETURN, 0, True)
    assert rig.take() == [Key("a"), Key("a"), Key("b"), Command.FIRE]


@pytest.mark.parametrize(("typing", "times"), [(False, 1), (True, 4)])
def test_a_held_letter_repeats_only_while_typing(key, typing, times):
    rig = Rig()
    rig.manager.typing = typing
    rig.manager.key(key.N, 0, True)
    for _ in range(4):
        rig.manager.text("n")
        rig.wait(0.3)
    assert rig.take() == [Key("n")] * times


def test_held_fire_does_not_repeat_but_backspace_does(key):
    rig = Rig()
    for symbol in key.RETURN, key.RETURN, key.BACKSPACE:
        rig.manager.key(symbol, 0, True)
        rig.wait(0.45)
    assert rig.take() == [Command.FIRE, Key("backspace"), Key("backspace")]


@ORDERS
def test_with_the_joystick_chosen_the_keypad_and_wasde_are_the_stick(key, order):
    rig = Rig(device="joystick")
    for digit in "4286795":
        tap(rig, getattr(key, f"NUM_{digit}"), digit, order=order)
    for letter in "wasde":
        tap(rig, ord(letter), letter, order=order)
    tap(rig, key.NUM_BEGIN, order=order)
    tap(rig, key._4, "4", order=order)
    keypad = [LEFT, DOWN, UP, RIGHT, Step(-1, -1), Step(1, -1), Command.FIRE]
    assert rig.take() == [*keypad, UP, LEFT, DOWN, RIGHT, Command.FIRE, Command.FIRE, Key("4")]


def test_the_keypad_stick_opens_the_menu_and_shows_in_the_reading(key):
    rig = Rig(device="joystick")
    rig.manager.key(key.NUM_5, 0, True)
    rig.wait(1)
    rig.manager.key(key.A, 0, True)
    assert (rig.manager.reading().direction, rig.manager.reading().buttons) == ((-1, 0), {"fire"})
    rig.manager.key(key.NUM_5, 0, False)
    assert rig.take() == [Command.MENU, LEFT]


def test_stick_keys_are_text_while_typing(key):
    rig = Rig(device="joystick")
    rig.manager.typing = True
    tap(rig, key.W, "W", key.MOD_SHIFT)
    tap(rig, key.NUM_8, "8")
    assert rig.take() == [Key("W"), Key("8")]


def test_a_stick_that_sends_keys_goes_on_steering_in_a_text_field_that_it_opened(key):
    rig = Rig(device="joystick")
    tap(rig, key.E, "e")
    rig.wait(1)
    rig.manager.typing = True
    for symbol, char in ((key.A, "a"), (key.M, "m"), (key.A, "a")):
        tap(rig, symbol, char)
        rig.wait(1)
    assert rig.take() == [Command.FIRE, LEFT, Key("m"), Key("a")]


def test_losing_the_focus_lets_go_of_keys(key):
    rig = Rig(device="joystick")
    rig.manager.key(key.E, 0, True)
    rig.manager.key(key.UP, 0, True)
    rig.manager.focus(False)
    rig.wait(2)
    rig.manager.focus(True)
    rig.manager.key(key.UP, 0, True)
    assert rig.take() == [UP, UP]


@pytest.mark.parametrize(("system", "actions"), [("win32", [Command.FIRE]), ("linux", [])])
def test_keypad_5_fires_on_windows_with_num_lock_off(monkeypatch, system, actions):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=system))
    rig = Rig(device="joystick")
    for down in True, False:
        rig.manager.key(0x0C << 32, 0, down)  # pyglet's user_key(VK_CLEAR)
        rig.wait(0.1)
    assert rig.take() == actions
