"""Real sockets, on 127.0.0.1, and a pseudo-terminal."""

import os
import socket
import sys
import threading
import time
from contextlib import closing
from unittest import mock

import pytest

from retro_crib.link import network
from retro_crib.link.cable import Cable
from retro_crib.link.lines import Ends, Threaded
from retro_crib.link.network import Address, Network, TcpListener


def until(condition):
    end = time.monotonic() + 60  # for a loaded machine; no passing test waits for it
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.005)
    return found


@pytest.fixture
def server():
    with closing(TcpListener(Address("127.0.0.1", 0), lambda: None)) as server:
        yield server


@pytest.mark.parametrize(
    ("text", "address"),
    [("10.0.0.2:99", ("10.0.0.2", 99)), (" den.local ", ("den.local", 6464)), ("[::1]:7", ("::1", 7))],
)
def test_addresses(text, address):
    assert Address.parse(text) == address == Address.parse(str(Address(*address)))


@pytest.mark.parametrize("text", ["", ":80", "a:", "a:65536", "a b", "http://a:1", "a:-1", "a:٣"])
def test_what_is_no_address(text):
    with pytest.raises(ValueError, match="such as"):
        Address.parse(text)


def test_bytes_pass_both_ways_and_a_last_word_gets_out_before_the_line_closes(server):
    guest = Network().dial(Address.parse(server.where), lambda: None)
    guest.write(b"hello")
    host = until(server.take)
    assert until(host.read) == b"hello"
    host.write(b"bye")
    host.close()
    assert until(guest.read) == b"bye" and until(lambda: guest.fault) == "the other end hung up"


def test_a_closed_server_takes_no_call_and_its_port_is_free(server):
    address = Address.parse(server.where)
    server.close()
    line = Network().dial(address, lambda: None)
    assert "refused" in until(lambda: line.fault)
    TcpListener(address, lambda: None).close()


def test_an_end_that_never_reads_holds_no_one_up_and_fills_no_memory(server):
    with socket.create_connection(Address.parse(server.where)):
        line = until(server.take)
        for _ in range(5000):
            line.write(bytes(16000))
        assert line._leaving.qsize() <= 16
        line.close()


def test_a_flood_waits_on_the_line_and_a_closed_line_leaves_no_thread(server):
    before = set(threading.enumerate())
    with socket.create_connection(Address.parse(server.where)) as flood:
        line = until(server.take)
        flood.sendall(bytes(20000))
        until(line._arrived.full)
        assert len(line.read()) <= 128
        line.close()
        until(lambda: not set(threading.enumerate()) - before)


def test_the_address_that_is_shown_is_this_computers_own():
    with mock.patch.object(network.socket, "socket") as fake:
        probe = fake.return_value.__enter__.return_value
        probe.getsockname.return_value = ("192.168.7.7", 50000)
        assert network._own_address() == "192.168.7.7"
        probe.connect.side_effect = OSError("no route")
        assert network._own_address() == socket.gethostname()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_a_serial_line_is_opened_again_after_it_is_closed():
    far, near = os.openpty()
    with closing(Cable(os.ttyname(near), 38400, lambda: None)) as cable:
        for word in (b"one", b"two"):
            line = until(cable.take)
            line.write(word)
            assert os.read(far, 3) == word
            os.write(far, b"!")
            assert until(line.read) == b"!" and cable.take() is None
            line.close()
    os.close(far)
    os.close(near)


def test_what_came_before_the_other_end_hung_up_is_read_before_the_fault():
    chunks = iter([b"picture", b"farewell", b""])
    line = Threaded(lambda: Ends(chunks.__next__, len, list), lambda: None, 1e6)
    until(lambda: line._fault)
    assert (line.read(), line.fault) == (b"picture", "")
    assert (line.read(), line.fault) == (b"farewell", "the other end hung up")
