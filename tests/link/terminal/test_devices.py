"""The shipped program in VICE: the keyboard, the stick and the 1351."""

from itertools import groupby

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Key, Point, Step
from retro_crib.link.greeting import Farewell
from retro_crib.link.packets import DATA
from retro_crib.link.picture import Frame
from tools.verify import vice
from tools.verify.far_ends import Host, show, shows
from tools.verify.modems import Modem

# VICE's keys are where the C64's are: Tab is CTRL, Escape RUN/STOP, grave the left arrow and F12 RESTORE.
# X's keys 62 and 61 are the right Shift and the slash, and 80 is the keypad's 8.
KEYS = {
    **{char: Key(char) for char in "abcdefghijklmnopqrstuvwxyz0123456789AZ"},
    **{f"F{number}": Key(f"f{number}") for number in (1, 3, 5, 7, 2, 4, 6, 8)},
    **{"Right": RIGHT, "Up": UP, "Left": LEFT, "Down": DOWN},
    **{"Return": Command.FIRE, "Escape": Command.CANCEL, "space": Command.FIRE, "grave": Command.CANCEL},
    **{"Tab": Key("tab"), "BackSpace": Key("backspace"), "period": Key("."), "62+61": Key("?")},
}


def hit(c64, key, seen):
    """Hold a key until it has changed what `seen` gives."""
    before = seen()
    c64.desktop.do("keydown", key)
    c64.until(lambda: seen() != before)
    c64.desktop.do("keyup", key)


def done_by(device, host):
    done = host.take()
    assert {each for each, _ in done} <= {device}
    return [action for _, action in done]


def test_the_stick(switch_on, table):
    c64 = switch_on(host := Host())
    assert show(c64, host, table)

    def moved(*spells):
        for closed, seconds in (*spells, (0, 0.2)):
            c64.switches(closed)
            c64.run(seconds)
        return done_by("joystick", host)

    for closed, step in {1: UP, 2: DOWN, 4: LEFT, 8: RIGHT, 5: Step(-1, -1), 6: Step(-1, 1), 9: Step(1, -1)}.items():
        assert moved((closed, 0.3)) == [step]
    assert moved((vice.DOWN | vice.RIGHT, 0.82)) == [Step(1, 1)] * 5  # at 0, 0.4, 0.52, 0.64 and 0.76 s
    assert moved((vice.UP, 0.04), (0, 0.02), (vice.UP, 0.1)) == [UP]  # a bounce
    assert moved((vice.UP, 0.1), (0, 0.02), (vice.DOWN, 0.06)) == [UP]  # it springs back
    assert moved((vice.UP, 0.1), (vice.UP | vice.LEFT, 0.1), (vice.LEFT, 0.06)) == [UP]  # a neighbour is brushed
    assert moved((vice.UP, 0.1), (vice.UP | vice.LEFT, 0.1), (vice.LEFT, 0.2)) == [UP, LEFT]
    assert moved((vice.FIRE, 0.5)) == [Command.FIRE]
    assert moved((vice.FIRE, 0.02), (0, 0.02), (vice.FIRE, 2)) == [Command.MENU]
    assert moved(*[(vice.FIRE, 0.06), (0, 0.06)] * 8) == [Command.FIRE]  # autofire
    assert moved(*[(vice.FIRE, 0.06), (0, 0.16)] * 3) == [Command.FIRE] * 3


def test_a_switch_in_port_1_is_a_button_only_if_a_mouse_is_there(switch_on, table):
    c64 = switch_on(host := Host())
    c64.set("JoyPort1Device", vice.SWITCHES)  # whose POT lines do rise
    c64.switches(0, port=1)
    assert show(c64, host, table)
    for closed, frames in (vice.FIRE, 1), (0, 1), (vice.FIRE, 10), (0, 10):  # with a bounce
        c64.switches(closed, port=1)
        c64.run(frames / 50)
    c64.push(vice.UP, port=1)
    assert done_by("mouse", host) == [Point(160, 100), Click(True), Click(False), Command.CANCEL]
    c64.set("JoyPort1Device", 0)
    c64.run(2)
    assert host.take() == []


def test_the_keyboard(switch_on, rig, table):
    c64 = switch_on(host := Host(), window=True)
    assert show(c64, host, table)
    for key in KEYS:
        hit(c64, key, lambda: [each for each, _ in groupby(host.done)])
    assert [action for action, _ in groupby(done_by("keyboard", host))] == list(KEYS.values())

    host.frame = Frame(table, typing=True)
    c64.until(lambda: host.delivered)
    c64.desktop.do("keydown", "space")
    c64.until(lambda: host.done)
    c64.run(0.6)
    c64.desktop.do("keyup", "space", "keydown", "Down")
    c64.until(lambda: len(host.done) == 4)
    assert done_by("keyboard", host) == [Key(" "), DOWN, DOWN, DOWN]


def test_the_1351_moves_its_own_pointer_and_no_device_is_taken_for_another(switch_on, rig, table):
    c64 = switch_on(host := Host(), window=True)
    c64.until(lambda: c64.desktop.do("mousemove_relative", 4, 4) or c64.run(0.1) or host.done)

    def pointer():
        return next(action for _, action in reversed(host.done) if isinstance(action, Point))

    for dx, dy, edge in (60, 60, Point(319, 199)), (-60, -60, Point(0, 0)):
        c64.until(lambda: c64.desktop.do("mousemove_relative", "--", dx, dy) or c64.run(0.06) or pointer() == edge)  # noqa: B023
    c64.desktop.do("mousemove_relative", 50, 30)
    c64.until(lambda: pointer() == Point(25, 15))
    rig.act(Point(200, 15))  # where the host has it makes no difference
    host.frame = Frame(rig.page, (0, 0))
    c64.until(lambda: host.delivered)
    rig.page.sprites = (*rig.page.sprites[:-2], *(each._replace(x=25, y=15) for each in rig.page.sprites[-2:]))
    c64.run(0.06)
    assert shows(c64, rig.page)

    host.packets, host.done = [], []
    c64.run(2)
    assert DATA not in [packet.kind for packet in host.packets]

    # The left button shares a wire with Z and Space, the right one with 1, and the stick's down with Z.
    for words, count in {
        "mousedown 1": 2,
        "mouseup 1": 3,
        "mousedown 3": 4,
        "mouseup 3 keydown z": 5,
        "keydown KP_2": 5,
        "keyup KP_2 keyup z keydown 1": 6,
        "keyup 1 keydown 80": 7,
    }.items():
        c64.desktop.do(*words.split())
        c64.run(0.2)
        c64.until(lambda count=count: len(host.done) >= count)
    clicks = [("mouse", action) for action in (Point(25, 15), Click(True), Click(False), Command.CANCEL)]
    assert host.done[:7] == [*clicks, ("keyboard", Key("z")), ("keyboard", Key("1")), ("joystick", UP)]


def test_the_form_sets_the_line_up_and_restore_does_no_harm(switch_on, table):
    host = Host(table)
    c64 = switch_on(modem := Modem(lambda address: host), "", "userport", window=True)
    c64.until(lambda: "Interface SwiftLink F3 Baud 38400 F5 Line Direct cable" in c64.words)

    def drawn():
        """One look may fall in the middle of a redraw."""
        while (words := c64.words) != (c64.run(0.04) or c64.words):
            pass
        return words

    def press(*keys):
        for key in keys:
            hit(c64, key, drawn)

    press("F3", "Return")
    assert "no SwiftLink" in c64.words
    press("F7", "F1", "x", "BackSpace", "p", "c", "period", "1")
    assert "User port F3 Baud 2400 F5 Line Dial a modem The address that the host shows: pc.1 " in c64.words
    press("Return")
    c64.until(lambda: host.connection.present)
    for _ in range(5):
        c64.desktop.do("key", "F12")
        c64.run(0.2)
    assert show(c64, host, table) and modem.commands[-1] == "ATDT pc.1:6464" and host.done == []


def test_the_stick_alone_fills_the_form_in_calls_and_goes_back_to_basic(switch_on, table):
    def push(*switches):
        for closed in switches:
            c64.push(closed)

    host = Host(table)
    c64 = switch_on(modem := Modem(lambda address: host), "")
    c64.until(lambda: "Call the host" in c64.words)
    push(vice.UP, vice.UP, vice.UP, vice.RIGHT, vice.DOWN, vice.FIRE)
    assert "Baud 19200 F5 Line Dial a modem" in c64.words
    push(vice.DOWN, vice.DOWN, vice.FIRE)  # With no address, Call goes to that field.
    push(vice.FIRE, vice.LEFT, vice.LEFT, vice.FIRE, vice.FIRE, vice.LEFT, vice.LEFT, vice.FIRE, vice.LEFT, vice.FIRE)
    assert "shows: 1.z " in c64.words
    push(vice.DOWN, vice.FIRE)
    c64.until(lambda: host.delivered)
    assert modem.commands[-1] == "ATDT1.z:6464" and host.connection.baud == 19200

    host.connection.close(Farewell.ENDED)
    c64.until(lambda: "RUN/STOP goes back to BASIC" in c64.words)
    c64.push(vice.FIRE, 0.8)
    push(vice.DOWN, vice.FIRE)
    c64.until_basic()
    assert modem.call is None
