"""The manager with a serial adapter on a pseudo-terminal, in health and in trouble."""

import logging
import os
import random
import subprocess
import sys
from dataclasses import replace
from math import inf
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
import serial

from retro_crib.controls.actions import LEFT, RIGHT, UP, Click, Command, Key, Notice, Nudge
from retro_crib.controls.reports import Problem, Report, Status, label
from retro_crib.controls.serial import adapter, port
from retro_crib.controls.serial.adapter import Receiver, decoder_for
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.decoder import Decoder
from retro_crib.controls.serial.firmata import Firmata
from retro_crib.controls.setup import PROTOCOLS, Setup
from retro_crib.controls.usb import sticks
from tests.controls.rig import PATIENCE, Rig, Wire, firmata, frame, microsoft, mousesystems, posix, pot

PACKETS = {"db9": frame(4), "firmata": firmata(4), "microsoft": microsoft(3), "mousesystems": mousesystems(3)}
ACTIONS = {"db9": LEFT, "firmata": LEFT, "microsoft": Nudge(3, 0), "mousesystems": Nudge(3, 0)}
IDLE = {"db9": frame(), "firmata": firmata(), "microsoft": microsoft(), "mousesystems": mousesystems()}
NOISE = random.Random(1).randbytes(600)
EACH_PROTOCOL = pytest.mark.parametrize("protocol", PROTOCOLS)


class AdapterRig(Rig):
    def __init__(self, wire, **setup):
        super().__init__(port=wire.path, **setup)
        self.wire = wire
        self.openings, self.reads = SimpleQueue(), SimpleQueue()

    def opened(self):
        """Wait for the port to open, which throws away whatever was sent before."""
        self.openings.get(timeout=PATIENCE)
        return self

    def send(self, data):
        """Send, and wait until the port's thread has dealt with all of it."""
        self.wire.send(data)
        unread = len(data)
        while unread:
            unread -= self.reads.get(timeout=PATIENCE)

    def do(self, *packets):
        for packet in packets:
            self.send(packet)
            self.wait(0.2)
        return self.take()

    def fault(self, words):
        """Wait for a fault, which must be shown once and fit a notice."""
        self.until(lambda reading: words in reading.fault)
        reading = self.manager.reading()
        assert [action for action in self.take() if isinstance(action, Notice)] == [Notice(reading.fault)]
        assert len(reading.fault) <= 150
        assert label(self.wire.path) in reading.fault
        assert (reading.adapter, reading.direction, reading.buttons) == (False, (0, 0), set())

    def recovers(self, protocol="db9"):
        notice, action, *_ = self.do(PACKETS[protocol] * 12)
        assert "is ready" in notice.text
        assert action == (LEFT if ACTIONS[protocol] == LEFT else Nudge(36, 0))
        assert (self.manager.reading().adapter, self.manager.reading().fault) == (True, "")


@pytest.fixture
def wire(tmp_path):
    with Wire(tmp_path / ("a long name {} " * 5)) as wire:
        yield wire


@pytest.fixture
def start(wire, monkeypatch):
    """Starts a manager on the wire. Silence is no fault until a test makes it one."""
    monkeypatch.setattr(adapter, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(port, "READ_SECONDS", 0.02)
    monkeypatch.setattr(sticks.Sticks, "update", lambda _: ([], [], []))  # the tester's own sticks stay out of it
    for kind in Decoder, Db9, Firmata:
        monkeypatch.setattr(kind, "longest_silence", inf)
    rigs = []

    class Watched(Receiver):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            rigs[0].openings.put(True)

        def receive(self, data, now):
            super().receive(data, now)
            rigs[0].reads.put(len(data))

    def start(**setup):
        rigs.append(AdapterRig(wire, **setup))
        rigs[0].manager.start()
        return rigs[0]

    monkeypatch.setattr(adapter, "Receiver", Watched)
    yield start
    for rig in rigs:
        rig.manager.close()


@pytest.mark.parametrize(("protocol", "baud"), [*zip(PROTOCOLS, [115200, 57600, 1200, 1200], strict=True)])
def test_each_protocol_at_its_rate_with_no_notice(wire, start, protocol, baud):
    wire.plug()
    rig = start(protocol=protocol).opened()
    assert rig.do(PACKETS[protocol]) == [ACTIONS[protocol]]
    assert (wire.baud, rig.manager.reading().adapter) == (baud, True)
    assert rig.manager.reading().adapter_holds == ("joystick" if ACTIONS[protocol] == LEFT else "mouse")


def test_a_stick_steps_fires_and_opens_the_menu(wire, start):
    wire.plug()
    rig = start(device="joystick").opened()
    assert rig.do(frame(1), frame(), frame(16), frame()) == [UP, Command.FIRE]
    assert rig.do(*[frame(16)] * 4, frame()) == [Command.MENU]


def test_a_1351_moves_at_the_chosen_speed_clicks_and_cancels(wire, start):
    wire.plug()
    rig = start(device="mouse", speed=5).opened()
    frames = [frame(pins, pot(1), pot(12)) for pins in (0, 16, 0, 1, 0)]
    assert rig.do(frame(0, pot(62), pot(10)), *frames) == [Nudge(6, -4), Click(True), Click(False), Command.CANCEL]


def test_a_busy_window_does_not_make_a_short_press_long(wire, start):
    wire.plug()
    rig = start().opened()
    for pins, seconds in (16, 0.1), (0, 5):
        rig.send(frame(pins))
        rig.time += seconds
    assert rig.take() == [Command.FIRE]


def test_only_a_change_wakes_the_window(wire, start):
    wire.plug()
    rig = start(device="mouse")
    rig.opened().do(frame(0, 100, 100))
    rig.woken.clear()
    for count in range(100):
        rig.send(frame(0, 100 + count % 2, 100 + count // 2 % 2))
    assert (rig.woken.is_set(), rig.manager.deadline()) == (False, None)
    rig.send(frame(0, 102, 100))
    assert rig.woken.is_set()


@pytest.mark.parametrize("pots", [(), (100, 100)], ids=["stick", "1351"])
def test_the_adapter_is_ignored_without_the_focus(wire, start, pots):
    wire.plug()
    rig = start(device="mouse").opened()
    rig.manager.focus(False)
    assert rig.do(frame(0, 80, 80), frame(0, 90, 90), frame(16, *pots), frame(0, *pots), frame(17, *pots)) == []
    rig.manager.focus(True)
    assert rig.do(*[frame(17, *pots)] * 5, frame(0, *pots)) == []
    assert rig.do(frame(8)) == [RIGHT]


def test_nothing_is_sent_to_a_board_that_may_be_in_its_boot_loader(monkeypatch):
    clock, sent = SimpleNamespace(now=0), []
    monkeypatch.setattr(adapter, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(adapter.PortKeeper, "_run", lambda *_: None)
    board = adapter.Adapter(Setup(protocol="firmata"), lambda _: None, guess=False)

    def read():
        clock.now += 0.25
        if clock.now == 5:
            board.close()
        return b""

    board._read(SimpleNamespace(read=read, write=lambda _: sent.append(clock.now)))
    assert sent == [3, 4]


@pytest.mark.parametrize("chosen", ["keyboard", "joystick", "mouse"])
def test_the_reading_says_what_is_in_the_adapter_whatever_was_chosen(wire, start, chosen):
    wire.plug()
    rig = start(device=chosen).opened()
    moving = [frame(0, pot(x), 100) for x in range(0, 12, 2)]
    for frames, holds, in_hand in (
        ([frame()], "", chosen),
        ([frame(0, 100, 100)], "mouse", chosen),
        (moving, "mouse", "mouse"),
        ([frame()], "", "mouse"),
        ([frame(4), frame()], "joystick", "joystick"),
    ):
        rig.do(*frames)
        assert (rig.manager.reading().adapter_holds, rig.manager.in_hand) == (holds, in_hand)
    wire.unplug()
    rig.until(lambda reading: not reading.adapter)
    assert (rig.manager.reading().adapter_holds, rig.manager.setup.device) == ("", chosen)


def test_a_sticks_second_button_does_not_make_it_a_mouse(wire, start):
    wire.plug()
    rig = start(device="joystick").opened()
    assert rig.do(frame(4), frame(), frame(0, 0)) == [LEFT, Command.CANCEL]
    assert (rig.manager.reading().adapter_holds, rig.manager.in_hand) == ("joystick", "joystick")


def test_firmata_is_set_up_on_the_chosen_pins_and_again_after_a_reset(wire, start, monkeypatch):
    monkeypatch.setattr(adapter, "BOOT_SECONDS", 0)
    wire.plug()
    rig = start(protocol="firmata", pins=(4, 5, 6, 7, 8)).opened()
    set_up = b"".join(bytes([0xF4, pin, 0x0B]) for pin in range(4, 9)) + b"\xd0\x01\xd1\x01"
    wire.expect(set_up)
    assert rig.do(firmata(4), firmata(), firmata(8, port=1), firmata(port=1)) == [UP, Command.FIRE]
    wire.send(b"\xf9\x02\x03")  # too old for the pull-up mode
    wire.expect(b"\xf4\x08\x00\x90\x70\x01\x91\x01\x00\xd0\x01\xd1\x01")
    wire.send(b"\xf9\x02\x05")
    wire.expect(set_up)


def test_the_port_stays_open_unless_its_settings_change(wire, start):
    wire.plug()
    rig = start(device="joystick").opened()
    rig.do(frame(0, 100, 100))
    rig.manager.configure(replace(rig.manager.setup, device="mouse", speed=1))
    assert rig.do(frame(0, 102, 100)) == [Nudge(0.5, 0)]
    assert rig.openings.empty()
    rig.manager.configure(replace(rig.manager.setup, protocol="microsoft", speed=3))
    rig.opened().recovers("microsoft")
    rig.manager.configure(replace(rig.manager.setup, port=""))
    assert not rig.manager.reading().adapter


def test_a_missing_port_works_once_it_is_plugged_in_and_the_keyboard_meanwhile(wire, start):
    rig = start()
    rig.fault("not found")
    rig.manager.text("q")
    assert rig.take() == [Key("q")]
    wire.plug()
    rig.opened().recovers()


def test_a_busy_port_works_once_it_is_free(wire, start):
    with serial.Serial(wire.plug().path, exclusive=True):
        rig = start()
        rig.fault("is busy")
    rig.opened().recovers()


def test_a_forbidden_port(wire):
    node, user = os.path.realpath(wire.plug().path), os.geteuid()
    os.chmod(node, 0)
    os.seteuid(user or 65534)  # file modes do not stop root
    try:
        with pytest.raises(port.FAILURES) as refusal:
            port.Port(node, Db9(mouse=False))
    finally:
        os.seteuid(user)
    assert "No permission" in port.explain(refusal.value).text
    assert "dialout" in port.explain(refusal.value).text


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("could not open port 'COM9': FileNotFoundError(2, 'The system cannot find the file', None, 2)", port.MISSING),
        ("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)", port.BUSY),
    ],
)
def test_errors_as_windows_words_them(text, fault):
    assert port.explain(serial.SerialException(text)) == fault


@posix
def test_a_file_that_is_no_port_is_left_as_it_was(wire, start):
    with open(wire.path, "w") as file:
        file.write("notes")
    start(protocol="firmata").fault("does not work as a serial port")
    with open(wire.path) as file:
        assert file.read() == "notes"


@EACH_PROTOCOL
def test_a_silent_port_works_once_it_speaks(wire, start, monkeypatch, protocol):
    wire.plug()
    rig = start(protocol=protocol).opened()
    with monkeypatch.context() as patch:
        patch.setattr(type(decoder_for(rig.manager.setup)), "longest_silence", 0)
        rig.fault("is silent")
    rig.recovers(protocol)


@EACH_PROTOCOL
def test_another_rate_is_named_and_the_right_one_then_works(wire, start, monkeypatch, protocol):
    monkeypatch.setattr(adapter, "NOISE_SECONDS", 0)
    wire.plug()
    rig = start(protocol=protocol).opened()
    rig.send(NOISE)  # a pseudo-terminal has no rate, and a wrong one arrives as noise
    rig.fault(f"is not sending {protocol} at {wire.baud} baud")
    rig.do(PACKETS[protocol][-1:])
    rig.recovers(protocol)


@pytest.mark.parametrize(
    ("protocol", "held", "release"),
    [
        ("db9", frame(20), []),
        ("firmata", firmata(4, 6), []),
        ("microsoft", microsoft(left=True), [Click(False)]),
        ("mousesystems", mousesystems(left=True), [Click(False)]),
    ],
)
def test_unplugging_releases_what_was_held_and_play_goes_on(wire, start, protocol, held, release):
    wire.plug()
    rig = start(protocol=protocol).opened()
    for _ in range(2):
        rig.do(held)
        assert rig.manager.reading().buttons
        wire.unplug()
        rig.until(lambda reading: reading.fault)
        rig.wait(2)
        *actions, notice = rig.take()
        assert (actions, rig.manager.reading().direction, rig.manager.reading().buttons) == (release, (0, 0), set())
        assert "was unplugged" in notice.text
        assert len(notice.text) <= 150
        wire.plug()
        rig.opened()
        assert "is ready" in rig.do(IDLE[protocol])[0].text


def test_the_log_has_each_fault_once_and_each_opening_and_loss_but_no_press(wire, start, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "retro_crib")
    tries = SimpleQueue()

    def counted(*arguments):
        tries.put(True)
        return port.Port(*arguments)

    def let_it_retry():
        for _ in range(tries.qsize() + 3):
            tries.get(timeout=PATIENCE)

    monkeypatch.setattr(adapter, "Port", counted)
    rig = start()
    let_it_retry()
    wire.plug()
    rig.opened().do(frame(4), frame(16), frame())
    rig.manager.key(ord("h"), 0, True)
    rig.manager.text("h")
    wire.unplug()
    rig.until(lambda reading: "unplugged" in reading.fault)
    let_it_retry()
    wire.plug()
    rig.opened()
    # Closing does not wait for a port's thread, so that of an earlier test may still write to the log.
    own = [record for record in caplog.records if wire.path.strip() in record.message]
    logged = [(record.levelname, record.message.split()[0]) for record in own]
    assert logged == [
        ("WARNING", "Serial"),
        ("INFO", "Opened"),
        ("INFO", "Found"),
        ("INFO", "Lost"),
        ("INFO", "Reopened"),
    ]


def test_an_adapter_that_comes_and_goes_is_logged_once(caplog):
    script = [(second, frame() if second % 5 == 0 else b"") for second in range(50)]
    assert sum(isinstance(event, Problem) for event in listen("db9", *script)) == 10
    assert [record.levelname for record in caplog.records if record.levelno >= logging.WARNING] == ["WARNING"]


def test_a_warning_is_not_printed_where_no_log_is_set_up():
    code = "import logging, retro_crib.controls; logging.getLogger('retro_crib.controls.serial').warning('fault')"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""


def listen(protocol, *script):
    """The events for a script of (seconds since the port opened, bytes)."""
    events, setup = [], Setup(protocol=protocol)
    receiver = Receiver(setup, decoder_for(setup), events.append, 0)
    for now, data in script:
        receiver.receive(data, now)
    return events


def test_an_uno_is_given_time_to_reset_but_may_not_fall_silent():
    script = (2, b""), (2.5, frame(4)), (5, b""), (6, b""), (7, b""), (8, frame(4))
    working, left, silent, *again = listen("db9", *script)
    assert [working, left] == again == [Status.WORKING, Report((-1, 0))]
    assert "is silent" in silent.text


@pytest.mark.parametrize("protocol", PROTOCOLS[1:])
def test_a_device_that_speaks_only_of_changes_may_rest(protocol):
    assert not any(isinstance(event, Problem) for event in listen(protocol, (1, PACKETS[protocol]), (3600, b"")))


@EACH_PROTOCOL
def test_a_burst_of_noise_is_no_fault_but_lasting_noise_is_one_and_presses_nothing_more(protocol):
    good = PACKETS[protocol] * 12
    events = listen(protocol, (0, good), (1, NOISE), (1.1, good), (3.5, NOISE), (3.6, good))
    assert not any(isinstance(event, Problem) for event in events)
    events = listen(protocol, *((tenth / 10, NOISE[tenth * 12 :][:12]) for tenth in range(50)))
    assert [event for event in events if isinstance(event, Problem)] == events[-1:]


def test_the_manager_is_imported_without_the_libraries_that_are_slow_to_load():
    code = "import sys, retro_crib.controls.manager; print(*{'pyglet', 'serial', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
