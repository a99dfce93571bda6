"""Find my adapter, from the Controls screen, with boards on pseudo-terminals that the system lists as USB ports."""

import os
import random
import select
import time
from contextlib import ExitStack
from dataclasses import replace
from threading import Event, Thread

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from retro_crib.app.storage import settings_file
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.serial import adapter, finder, listing, port
from retro_crib.controls.setup import PROTOCOLS, Setup
from retro_crib.controls.usb import sticks
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.find_adapter import AdapterFound, AdapterSearch, PortChoice
from retro_crib.scenes.ui.dialogs import Confirm
from tests.controls.rig import PATIENCE, Wire, firmata, frame, microsoft, mousesystems, pot
from tools.verify.rig import Rig

UNO, NANO, LEONARDO = (0x2341, 0x0043), (0x1A86, 0x7523), (0x2341, 0x8036)
BAUD = {"db9": 115200, "firmata": 57600, "microsoft": 1200, "mousesystems": 1200}
NOISE = random.Random(2).randbytes(4000)


class Board(Wire):
    """It sends `packet` over and over at its own rate, and noise at any other."""

    def __init__(self, path, protocol, packet):
        super().__init__(path)
        self.protocol, self.packet, self.heard, self.rates = protocol, packet, b"", set()
        self._unplugged = Event()
        self._thread = Thread(target=self._run, daemon=True)
        self.plug()
        os.set_blocking(self.fileno(), False)
        self._thread.start()

    def _run(self):
        dice = random.Random(1)
        while not self._unplugged.wait(0.005):
            asked = os.read(self.fileno(), 256) if select.select([self], [], [], 0)[0] else b""
            self.heard += asked
            self.rates.add(baud := self.baud)
            if baud == BAUD.get(self.protocol):
                answer = b"\xf9\x02\x05" if self.protocol == "firmata" and b"\xf9" in asked else b""
                data = answer + self.packet
            else:
                data = dice.randbytes(len(self.packet))
            if baud != 38400 and select.select([], [self], [], 0)[1]:  # A port that was never opened has that rate.
                os.write(self.fileno(), data)

    def unplug(self):
        self._unplugged.set()
        self._thread.join()
        super().unplug()


class Desk(Rig):
    def __init__(self, home, stack, monkeypatch):
        super().__init__(home)
        self.home, self.stack, self.listed, self.opened = home, stack, {}, []
        monkeypatch.setattr(listing, "comports", self.comports)
        monkeypatch.setattr(sticks.Sticks, "update", lambda _: ([], [], []))  # the tester's own sticks stay out of it
        monkeypatch.setattr(adapter, "RETRY_SECONDS", 0.02)
        monkeypatch.setattr(port, "READ_SECONDS", 0.02)
        monkeypatch.setattr(port, "POWER_OFF_SECONDS", 0)
        monkeypatch.setattr(finder, "LISTENING_SECONDS", dict.fromkeys(PROTOCOLS, 0.15))
        real_open = serial.Serial.open
        monkeypatch.setattr(serial.Serial, "open", lambda line: (self.opened.append(line.port), real_open(line)))
        self.launch(Setup())

    def launch(self, setup):
        self.devices = self.platform.devices = DeviceManager(setup, lambda: None, lambda: self.time)
        self.devices.start()
        self.stack.callback(self.devices.close)

    def comports(self):
        return [info for board, info in list(self.listed.items()) if os.path.exists(board.path)]

    def plug(self, name, protocol="db9", packet=b"", usb=UNO, number="7563", socket="1-2"):
        if packet:
            finder.LISTENING_SECONDS[protocol] = PATIENCE
        board = self.stack.enter_context(Board(self.home / name, protocol, packet))
        info = ListPortInfo(board.path, skip_link_detection=True)
        (info.vid, info.pid), info.serial_number, info.location = usb, number, socket
        self.listed[board] = info
        return board

    def unplug(self, board):
        del self.listed[board]
        board.unplug()

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < end, f"{self.devices.reading()}\n{self.text}"
            time.sleep(0.01)
            self.act(*self.devices.poll())
            self.wait(0.1)

    def find(self, *details, **named):
        self.stage.home()
        self.press("controls", "Find my adapter")
        board = self.plug(*details, **named)
        self.until(lambda: self.scene is AdapterFound and self.devices.reading().adapter)
        return board

    def search_fails(self):
        self.until(lambda: self.offers("again"))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    with ExitStack() as stack:
        yield Desk(tmp_path, stack, monkeypatch)


@pytest.mark.parametrize(
    ("protocol", "packet", "device", "words"),
    [
        ("db9", frame(0, pot(3), pot(9)), "mouse", "a Commodore mouse"),
        ("db9", frame(4), "joystick", "a joystick"),
        ("firmata", firmata(), "joystick", "a joystick"),
        ("microsoft", microsoft(2, -1), "mouse", "a mouse"),
        ("mousesystems", mousesystems(2, -1), "mouse", "a mouse"),
    ],
)
def test_a_port_that_appears_is_worked_out_and_no_other_is_opened(desk, protocol, packet, device, words):
    desk.plug("printer", usb=NANO, number=None)
    board = desk.find("adapter", protocol, packet, usb=NANO, number=None, socket="1-3")
    desk.until(lambda: f"It has {words}" in desk.text)
    assert desk.devices.setup == Setup(device, board.path, protocol, adapter="1a86:7523 socket 1-3")
    assert desk.opened == [board.path] * 2  # for the search, and for play
    assert not desk.stage.notices.texts


def test_a_stick_at_rest_shows_at_its_first_push_and_is_seen_moving(desk):
    board = desk.find("adapter", "db9", frame())
    assert ("Push the stick" in desk.text, desk.devices.setup.device, board.heard) == (True, "keyboard", b"")
    board.packet = frame(8)
    desk.until(lambda: "▸►◂" in desk.text)
    assert desk.devices.setup.device == "joystick"


def test_a_port_that_was_there_already_is_opened_only_when_it_is_chosen(desk):
    board = desk.plug("adapter", "db9", frame())
    desk.press("controls", "port")
    desk.act(*desk.route(board.path))
    desk.wait(5)
    assert (desk.scene, desk.opened) == (PortChoice, [])
    desk.press(board.path)
    desk.until(lambda: desk.scene is AdapterFound)


def test_a_list_of_ports_that_fails_once_does_not_make_them_all_new(desk, monkeypatch):
    desk.plug("printer")
    desk.press("controls", "port")
    with monkeypatch.context() as patch:
        patch.setattr(listing, "comports", lambda: int(None))  # pyserial's TypeError, for a device that is pulled out
        desk.wait(1)
    desk.wait(1)
    assert (desk.scene, desk.opened) == (PortChoice, [])


@pytest.mark.parametrize(("usb", "is_tried_at_1200"), [(NANO, True), (LEONARDO, False)])
def test_a_silent_board_is_only_asked_its_version_and_a_leonardo_is_spared_1200_baud(
    desk, monkeypatch, usb, is_tried_at_1200
):
    rates, change_to = [], port.Port.change_to
    monkeypatch.setattr(port.Port, "change_to", lambda *both: (rates.append(both[1].baud), change_to(*both)))
    desk.press("controls", "port")
    board = desk.plug("board", usb=usb)
    desk.search_fails()
    assert ("Nothing answered" in desk.words, desk.devices.setup) == (True, Setup())
    assert (set(board.heard) <= {0xF9}, 1200 in rates) == (True, is_tried_at_1200)
    desk.press("Set by hand")
    assert (desk.scene, desk.offers("Protocol"), desk.devices.setup.port) == (Controls, True, board.path)


def test_pulling_the_plug_in_mid_search_is_told(desk):
    finder.LISTENING_SECONDS["db9"] = PATIENCE
    desk.press("controls", "port")
    board = desk.plug("board")
    desk.until(lambda: 115200 in board.rates)
    desk.unplug(board)
    desk.search_fails()
    assert "unplugged" in desk.words


def test_a_busy_port_is_told_and_can_be_tried_again(desk, monkeypatch):
    board = desk.plug("adapter", "db9", frame())
    with serial.Serial(board.path, exclusive=True), monkeypatch.context() as patch:
        patch.setattr(finder, "OPENING_SECONDS", 0)
        desk.press("controls", "port", board.path)
        desk.search_fails()
        assert "is busy" in desk.words
    desk.press("Try again")
    desk.until(lambda: desk.scene is AdapterFound)


def test_the_adapter_in_use_comes_back_when_a_search_of_its_port_is_called_off(desk):
    board = desk.find("adapter", "db9", frame())
    desk.press("Done", "port", board.path)
    assert desk.scene is AdapterSearch
    desk.press("Cancel")
    desk.until(lambda: desk.devices.reading().adapter)
    assert not desk.devices.reading().fault


def test_a_working_adapter_is_not_given_up_for_another_unasked(desk):
    first = desk.find("first", "db9", frame())
    desk.press("Done", "port")
    second = desk.plug("second", "db9", frame(), number="9")
    desk.until(lambda: desk.scene is Confirm)
    assert (desk.devices.setup.port, desk.devices.reading().adapter) == (first.path, True)
    desk.press("yes")
    desk.until(lambda: desk.devices.reading().adapter)
    assert (desk.scene, desk.devices.setup.port) == (AdapterFound, second.path)


@pytest.mark.parametrize("relaunch", [False, True])
@pytest.mark.parametrize(
    ("adapter_then", "adapter_now", "printer"),
    [
        ({}, {"socket": "2-1"}, {"number": "1111"}),
        ({"usb": NANO, "number": None}, {"usb": NANO, "number": None}, {"usb": NANO, "number": None, "socket": "1-4"}),
    ],
    ids=["by its number", "by its socket"],
)
def test_it_is_known_under_another_name_and_a_stranger_on_its_old_one_is_left_alone(
    desk, tmp_path, relaunch, adapter_then, adapter_now, printer
):
    board = desk.find("ttyUSB0", "db9", frame(4), **adapter_then)
    desk.stage.home()
    desk.unplug(board)
    desk.until(lambda: desk.devices.reading().fault)
    if relaunch:
        settings_file.save(tmp_path / "settings.ini", settings_file.Remembered(setup=desk.devices.setup))
        desk.devices.close()
        desk.launch(settings_file.load(tmp_path / "settings.ini")[0].setup)
    before = desk.devices.setup
    stranger = desk.plug("ttyUSB0", **printer)
    board = desk.plug("ttyUSB1", "db9", frame(4), **adapter_now)
    desk.until(lambda: desk.devices.reading().direction == (-1, 0))
    assert desk.devices.setup == replace(before, port=board.path)
    assert stranger.rates <= {38400}


def test_of_two_boards_with_one_number_neither_is_guessed_at(desk):
    boards = [desk.plug(name) for name in ("one", "two")]
    assert listing.locate("2341:0043 number 7563", "gone") is None
    assert listing.locate("2341:0043 number 7563", boards[1].path) == boards[1].path


def streams():
    dice = random.Random(3)
    moves = [(dice.randint(-20, 20), dice.randint(-20, 20)) for _ in range(300)]
    return {
        "db9": b"".join(frame(0, pot(dx), pot(dy)) for dx, dy in moves),
        "microsoft": b"".join(microsoft(*move) for move in moves),
        "microsoft, read as 8 bits": bytes(byte | 0x80 for move in moves for byte in microsoft(*move)),
        "mousesystems": b"".join(mousesystems(*move) for move in moves),
        "a 3D printer": b"start\necho: Marlin 2.1\n" + b" T:21.4 /0.0 B:22.0 /0.0\nok\n" * 50,
        "noise": NOISE,
    }


@pytest.mark.parametrize("name", streams())
def test_no_stream_passes_for_another_protocol(name):
    stream, convinced = streams()[name], set()
    for protocol, decoder in finder._decoders(listing.ListedPort("")).items():
        for end in range(1, len(stream) + 1):
            decoder.feed(stream[end - 1 : end])
            if finder._is_convincing(decoder, stream[:end]):
                convinced.add(protocol)
    assert convinced == {name.split(",")[0]} & set(PROTOCOLS)
