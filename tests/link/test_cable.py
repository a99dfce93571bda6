"""The cable to a second screen, on a pseudo-terminal that is unplugged and plugged in again."""

import logging
import time
from contextlib import closing, suppress

import pytest
import serial

from retro_crib.link import cable
from retro_crib.link.cable import Cable
from tests.controls.rig import PATIENCE, Wire


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.005)
    return found


@pytest.fixture
def wire(tmp_path, monkeypatch):
    monkeypatch.setattr(cable, "REOPEN_SECONDS", 0.01)
    with Wire(tmp_path / "port").plug() as wire:
        yield wire


def test_a_cable_that_is_unplugged_gives_a_new_line_when_it_is_back(wire, caplog):
    caplog.set_level(logging.INFO, "retro_crib")
    with closing(Cable(wire.path, 38400, lambda: None)) as host:
        first = until(host.take)
        wire.unplug()
        until(lambda: first.fault)
        time.sleep(0.1)
        assert host.take() is None
        wire.plug()
        second = until(host.take)
        wire.send(b"!")
        assert until(second.read) == b"!"
    logged = [message.split()[0] for message in caplog.messages if wire.path in message]
    assert logged == ["Opened", "Lost", "Reopened"]


def test_a_port_that_will_not_open_at_first_is_an_error(tmp_path):
    with pytest.raises(OSError):
        Cable(str(tmp_path / "missing"), 38400, lambda: None)


def test_a_cable_that_is_closed_at_once_frees_its_port_for_good(wire):
    def open_port():
        with suppress(OSError):
            return serial.Serial(wire.path, exclusive=True)

    Cable(wire.path, 38400, lambda: None).close()
    until(open_port).close()
    time.sleep(0.1)
    with serial.Serial(wire.path, exclusive=True) as port:
        assert port.is_open
