import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Nudge, Point, Step
from retro_crib.controls.debounce import Stick
from tests.controls.rig import Rig

FIRE, MENU = Command.FIRE, Command.MENU


def play(*script):
    """The actions for a script of (closed switches, milliseconds), which ends at rest."""
    actions, now = [], 0.0
    stick = Stick(actions.append)
    for closed, length in (*script, ("", 2000)):
        direction = ("r" in closed) - ("l" in closed), ("d" in closed) - ("u" in closed)
        stick.set(direction, "f" in closed, now)
        now += length / 1000
        while stick.deadline <= now:
            stick.tick(stick.deadline)
    return actions


@pytest.mark.parametrize(
    ("script", "actions"),
    [
        pytest.param([("u", 300)], [UP], id="one push"),
        pytest.param([("u", 40), ("", 40), ("u", 40)], [UP, UP], id="two quick pushes"),
        pytest.param([("u", 700)], [UP] * 4, id="held"),
        pytest.param([("l", 30), ("r", 30), ("d", 30)], [LEFT, RIGHT, DOWN], id="straight across"),
        pytest.param([("ur", 100), ("r", 30)], [Step(1, -1)], id="diagonal"),
        pytest.param([("u", 20), ("ur", 150), ("r", 40), ("", 3), ("r", 3)], [UP], id="sloppy"),
        pytest.param([("u", 20), ("ur", 550)], [UP] * 3, id="sloppy and held"),
        pytest.param([("u", 100), ("ur", 50), ("r", 200)], [UP, RIGHT], id="rolled on purpose"),
        pytest.param([("u", 100), ("", 8), ("d", 15)], [UP], id="springs back"),
        pytest.param([("f", 100)], [FIRE], id="short fire"),
        pytest.param([("f", 4)], [FIRE], id="one frame of fire"),
        pytest.param([("f", 80), ("", 150), ("f", 80)], [FIRE, FIRE], id="two presses"),
        pytest.param([("f", 3000)], [MENU], id="held fire"),
    ],
)
def test_the_feel_of_a_stick(script, actions):
    assert play(*script) == actions


bounces = st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3)), max_size=3)


@given(st.sampled_from([("l", 100, LEFT), ("f", 100, FIRE), ("f", 900, MENU)]), bounces, bounces)
def test_bounce_adds_nothing(case, closing, opening):
    switch, length, action = case
    before = [part for on, off in closing for part in ((switch, on), ("", off))]
    after = [part for on, off in opening for part in (("", off), (switch, on))]
    assert play(*before, (switch, length), *after) == [action]


@given(st.integers(10, 100), st.integers(1, 60))
def test_a_burst_of_autofire_is_one_press(half_period, pulses):
    burst = [("f", half_period), ("", half_period)] * pulses
    assert play(*burst, ("", 200), *burst) == [FIRE, FIRE]


@pytest.mark.parametrize(("name", "actions"), [("left", [Click(True), Click(False)]), ("right", [Command.CANCEL])])
def test_a_bouncing_mouse_button_clicks_once(name, actions):
    rig = Rig()
    for down, length in (True, 2), (False, 2), (True, 100), (False, 3), (True, 2), (False, 100):
        rig.manager.mouse_button(name, down)
        rig.wait(length / 1000)
    assert rig.take() == actions


def test_instant_taps_are_released_where_they_were_made():
    rig = Rig()
    for x in 10, 50:
        rig.manager.mouse_at(x, 5)
        rig.manager.mouse_button("left", True)
        rig.manager.mouse_button("left", False)
    rig.wait(0.1)
    assert rig.take() == [Point(10, 5), Click(True), Click(False), Point(50, 5), Click(True), Click(False)]


@pytest.mark.parametrize(("speed", "nudge"), [(1, Nudge(2, -1)), (3, Nudge(4, -2)), (5, Nudge(8, -4))])
def test_the_speed_scales_a_captured_mouse(speed, nudge):
    rig = Rig(speed=speed)
    rig.manager.mouse_by(4, -2)
    assert rig.woken.is_set()
    assert rig.take() == [nudge]


def test_losing_the_focus_releases_the_mouse_button():
    rig = Rig()
    rig.manager.mouse_button("left", True)
    assert rig.manager.reading().buttons == {"left"}
    rig.manager.focus(False)
    assert rig.take() == [Click(True), Click(False)]
