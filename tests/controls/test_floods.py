"""More events than the window could draw: moves are merged, and nothing else is lost or changes its place."""

from hypothesis import given
from hypothesis import strategies as st

from retro_crib.controls.actions import UP, Click, Command, Key, Notice, Nudge, Point
from retro_crib.controls.reports import REST, Problem, Report, pressed
from retro_crib.controls.serial.inbox import BATCH, LIMIT, Inbox
from tests.controls.rig import Rig

LEFT = pressed(left=True)


def drain(inbox):
    messages = []
    while batch := inbox.take():
        assert len(batch) <= BATCH
        messages += [message for message, _ in batch]
    return messages


def test_three_seconds_at_8000_hz_leave_one_move_between_each_press():
    rig = Rig()
    for count in range(24_000):
        rig.time = count / 8000
        rig.manager.mouse_at(count % 300, 5)
        if count == 8000:
            rig.manager.key(ord("h"), 0, True)
            rig.manager.text("h")
        if count in (12_000, 13_000):
            rig.manager.mouse_button("left", count == 12_000)
    assert rig.take() == [
        *(Point(200, 5), Key("h")),
        *(Point(0, 5), Click(True)),
        *(Point(100, 5), Click(False)),
        Point(299, 5),
    ]


def test_a_captured_pointers_moves_add_up_and_a_key_without_text_stays_before_a_click():
    rig = Rig()
    for _ in range(8000):
        rig.manager.mouse_by(1, -2)
    rig.manager.key(ord("h"), 0, True)
    rig.manager.mouse_button("left", True)
    assert rig.take() == [Nudge(8000, -16000), Key("h"), Click(True)]


def clicks(reports):
    """Where the pointer was at each change of the button, and where it ended."""
    place, buttons, found = 0, frozenset(), []
    for report in reports:
        place += report.dx
        if report.buttons != buttons:
            found.append((place, buttons := report.buttons))
    return found, place


@given(st.lists(st.tuples(st.integers(-9, 9), st.booleans(), st.sampled_from([False, False, True])), max_size=100))
def test_a_serial_mouse_clicks_in_the_same_places_whenever_the_window_looks(script):
    inbox, sent, taken = Inbox(), [], []
    for tick, (dx, left, looks) in enumerate(script):
        sent.append(Report(REST, pressed(left=left), dx))
        inbox.put(sent[-1], tick / 50)
        if looks:
            taken += [message for message, _ in inbox.take()]
    assert clicks(taken + drain(inbox)) == clicks(sent)


def test_a_serial_mouses_moves_take_no_room():
    inbox = Inbox()
    for _ in range(10_000):
        inbox.put(Report(dx=1), 0)
    assert drain(inbox) == [Report(dx=10_000)]


def test_a_long_backlog_is_held_to_the_limit_and_its_last_state_and_fault_get_through():
    inbox = Inbox()
    for count in range(10_000):
        inbox.put(Report(REST, pressed(left=count % 2), 1), count / 10)
    inbox.put(Problem("noise"), 0)
    *reports, fault = drain(inbox)
    assert (len(reports), reports[-1].buttons, clicks(reports)[1], fault) == (LIMIT, LEFT, 10_000, Problem("noise"))


def test_a_wild_sticks_backlog_is_dropped_and_a_hand_is_obeyed_after_it():
    rig = Rig()
    inbox = rig.manager._serial._inbox
    inbox.put(Report(REST, pressed(fire=True)), 0)
    assert rig.take() == []
    for count in range(500):
        inbox.put(Report((count % 3 - 1, 1), pressed(fire=count % 2)), count * 0.004)
    inbox.put(Report(), 2)
    rig.time = 2
    rig.wait(1)
    [notice] = rig.take()
    assert isinstance(notice, Notice)
    inbox.put(Report((0, -1)), 3)
    assert rig.take() == [UP]


def test_autofire_on_a_bouncing_stick_is_not_wild():
    inbox = Inbox()
    for count in range(300):
        inbox.put(Report((count // 20 % 2, 0), pressed(fire=count % 2)), count / 100)
    assert all(isinstance(message, Report) for message in drain(inbox))


def test_a_backlog_is_worked_off_in_turns_and_makes_no_short_press_long():
    rig = Rig()
    rig.manager._serial._inbox.put(Report(dx=1), 0)  # so that a turn ends between a press and its release
    for count in range(40):
        rig.manager._serial._inbox.put(Report(REST, pressed(fire=count % 2 == 0)), count * 0.2)
    rig.time = 60
    actions = rig.take()
    while rig.woken.is_set():
        rig.woken.clear()
        actions += rig.take()
    assert actions == [Nudge(1, 0), *[Command.FIRE] * 20]
