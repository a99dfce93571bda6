"""No one gets in who was not asked, and no one can keep the guest out."""

import pytest

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.link.admission import CROWD, Admission, Lock
from retro_crib.link.channel import SILENCE
from retro_crib.link.greeting import Hello, fresh_code, fresh_secret, is_code, is_secret
from retro_crib.link.guest import Guest
from retro_crib.link.network import Address, is_public
from retro_crib.link.picture import Frame
from tools.verify.fake_network import FakeNetwork

HERE = Address("127.0.0.1")
CODE = "246810"
FRAME = Frame(Screen(face()))


class Trial:
    def __init__(self):
        self.network = FakeNetwork()
        self.now = 0.0
        self.guests = []
        self.admission = Admission(self.network.listen(HERE, lambda: None), Lock(CODE))

    def call(self, code, secret="", peer="127.0.0.1"):
        def dial():
            end = self.network.dial(HERE)
            end.other.peer = peer
            return end

        guest = Guest(dial, code, self.now, secret=secret)
        self.guests.append(guest)
        return guest

    def is_in(self, guest):
        return self.admission.has_guest and self.admission.guest.line is guest._line.other

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now += 0.05
            for guest in self.guests:
                guest.update(self.now)
            self.admission.hear(self.now)
            self.admission.judge(self.now)
            for connection in self.admission.connections:
                connection.show(lambda: FRAME, self.now)
        return self

    def guess(self, seconds, peer="127.0.0.1"):
        """Try twenty wrong codes a second, each on a line of its own that stays open."""
        for number in range(round(seconds * 20)):
            guesser = self.call(f"{number:06}", peer=peer)
            self.wait(0.05).guests.remove(guesser)


def test_only_the_code_lets_a_guest_in():
    trial = Trial()
    for code in ("", "246811", "24681", "2468100", "２４６８１０"):
        trial.call(code)
    assert trial.wait(6).admission.guest is None
    assert trial.admission.wrong_codes == 4
    guest = trial.call(CODE)
    assert trial.wait(0.1).is_in(guest)


def test_wrong_codes_are_judged_one_a_second_over_all_lines_and_the_right_one_waits_its_turn():
    trial = Trial()
    for number in range(10):
        trial.call(f"{number:06}")
    guest = trial.call(CODE)
    assert trial.wait(4.5).admission.wrong_codes == 5
    assert not trial.is_in(guest)
    assert trial.wait(7).is_in(guest)


def test_hanging_up_and_calling_again_is_no_faster():
    trial = Trial()
    for number in range(100):
        guest = trial.call(f"{number:06}")
        trial.wait(0.05).guests.remove(guest)
        guest.close()
    assert 4 <= trial.admission.wrong_codes <= 5


def test_lines_that_say_nothing_or_rubbish_do_not_keep_the_guest_out():
    trial = Trial()
    slow = trial.call("")
    trial.wait(0.1)
    for number in range(5 * CROWD):
        trial.network.dial(HERE).write(b"GET / HTTP/1.1\r\n~~}" * (number % 2))
        assert len(trial.wait(0.05).admission.strangers) <= CROWD
    assert slow.picture and not slow._line.fault
    guest = trial.call(CODE)
    assert trial.wait(0.1).is_in(guest)


def test_a_guest_with_its_secret_never_waits_behind_wrong_codes():
    trial = Trial()
    first = trial.call(CODE)
    trial.wait(0.5).guests.remove(first)
    first.close()
    trial.guess(3)
    again = trial.call("", first.key.secret)
    trial.guess(0.05)
    assert trial.is_in(again)


def test_wrong_codes_from_one_address_do_not_keep_out_a_new_guest_from_another():
    trial = Trial()
    trial.guess(3, peer="127.0.0.9")
    guest = trial.call(CODE)
    trial.guess(1.1, peer="127.0.0.9")
    assert trial.is_in(guest)


def test_a_taken_seat_stays_its_guests_until_the_host_gives_it_away():
    trial = Trial()
    first = trial.call(CODE)
    trial.wait(0.5)
    second = trial.call(CODE)
    assert trial.wait(20).is_in(first)
    trial.guests.remove(first)
    trial.wait(SILENCE + 5)
    assert not trial.is_in(second)
    assert trial.admission.applicant.line is second._line.other
    trial.admission.admit(trial.admission.applicant)
    assert trial.wait(0.5).is_in(second)
    back = trial.call("", first.key.secret)
    trial.wait(0.5)
    assert "given your seat" in back.farewell and trial.is_in(second)


def test_a_seat_is_not_taken_by_a_guest_who_drops_out_before_its_secret_arrives():
    trial = Trial()
    first = trial.call(CODE)
    trial.wait(0.05).guests.remove(first)
    first.close()
    again = trial.call(CODE)
    assert trial.wait(0.5).is_in(again)


def test_a_second_window_with_the_secret_takes_over_and_the_first_stops_calling():
    trial = Trial()
    first = trial.call(CODE)
    trial.wait(0.5)
    second = trial.call("", first.key.secret)
    assert trial.wait(10).is_in(second)
    assert "another window" in first.farewell


@pytest.mark.parametrize(("code", "secret"), [("", ""), (CODE, ""), ("", "ab" * 16), (CODE, "ab" * 16)])
def test_a_hello_carries_a_code_a_secret_or_both(code, secret):
    hello = Hello(240, 2400, code, secret)
    assert Hello.decode(hello.encode()) == hello


def test_codes_and_secrets_are_well_formed_and_differ():
    codes = {fresh_code() for _ in range(50)}
    assert all(map(is_code, codes)) and len(codes) > 45
    assert is_secret(fresh_secret()) and fresh_secret() != fresh_secret()


def test_home_networks_and_vpns_are_not_public():
    """Only the text of these addresses is looked at."""
    near = ("127.0.0.1", "192.168.1.20", "10.8.0.2", "100.101.102.103", "fe80::1%eth0", "::ffff:192.168.1.20")
    assert not any(map(is_public, near))
    assert all(map(is_public, ("93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34")))
