"""A host with no display, and a guest on a real socket or a pseudo-terminal."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from retro_crib.app.cli import main
from retro_crib.app.storage.files import read_record
from retro_crib.controls.actions import Command, Key
from retro_crib.link.guest import Guest
from retro_crib.link.lines import Ends, Threaded
from retro_crib.link.network import Address, Network
from tests.link.test_lines import until


@contextmanager
def hosting(*flags):
    command = [sys.executable, "-m", "retro_crib", "--game", "grid", "--seed", "1", "--fast", "--no-window", *flags]
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as host:
        try:
            yield host, *re.findall(r"at (\S+), with the code (\d{6})", host.stdout.readline())[0]
        finally:
            host.kill()


def play_and_exit(host, guest, record):
    def press(*actions, then):
        """Again and again, since on a loaded machine the host may take a press for impatience."""

        def tried():
            guest.update(time.monotonic())
            if guest.picture and guest._channel.ready and not guest._waiting:
                for action in actions:
                    guest.act("keyboard", action)
            return then()

        until(tried)

    def dealt_out():
        with suppress(FileNotFoundError, PermissionError):  # Windows opens no file while it is being replaced
            return read_record(record).match.deal.turn is None

    press(Command.FIRE, then=dealt_out)
    # Fire may have gone on to the ending, which another fire leaves.
    press(*map(Key, "qyqy"), Command.FIRE, then=lambda: guest.farewell)
    assert host.wait(60) == 0


def test_a_deal_over_a_socket(tmp_path):
    with hosting("--listen", "127.0.0.1:0", "--record", tmp_path / "a.crib") as (host, address, code):
        guest = Guest(lambda: Network().dial(Address.parse(address), lambda: None), code, time.monotonic())
        play_and_exit(host, guest, tmp_path / "a.crib")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_a_deal_over_a_serial_line(tmp_path):
    far, near = os.openpty()
    with hosting("--link-port", os.ttyname(near), "--code", "000123", "--record", tmp_path / "a.crib") as (host, *_):
        ends = Ends(lambda: os.read(far, 999), lambda data: os.write(far, data), lambda: None)
        line = Threaded(lambda: ends, lambda: None, 1e6)
        play_and_exit(host, Guest(lambda: line, "000123", time.monotonic(), 240, 38400), tmp_path / "a.crib")
    os.close(near)


def test_a_port_that_is_taken_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--listen", address := "{}:{}".format(*taken.getsockname()), "--no-window"]) == 2
    assert capsys.readouterr().err.startswith(f"retro-crib: cannot listen on {address}: ")
