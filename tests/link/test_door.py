"""No one gets in who was not asked."""

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.link.channel import SILENCE
from retro_crib.link.door import CROWD, Door, fresh_code, is_code
from retro_crib.link.guest import Guest
from retro_crib.link.network import Address
from retro_crib.link.picture import Frame
from tools.verify.fake_network import FakeNetwork

HERE, CODE, FRAME = Address("127.0.0.1"), "246810", Frame(Screen(face()))


class Porch:
    def __init__(self):
        self.network, self.now, self.guests = FakeNetwork(), 0.0, []
        self.door = Door(self.network.listen(HERE, lambda: None), CODE)

    def knock(self, code):
        self.guests.append(guest := Guest(lambda: self.network.dial(HERE), code, self.now))
        return guest

    def inside(self, guest):
        return self.door.present is not None and self.door.guest.line is guest._line.other

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now += 0.05
            for guest in self.guests:
                guest.update(self.now)
            self.door.hear(self.now)
            self.door.judge(self.now)
            for caller in self.door.callers:
                caller.show(lambda: FRAME, self.now)
        return self


def test_only_the_code_opens_the_door():
    porch = Porch()
    for code in ("", "246811", "24681", "2468100", "２４６８１０"):
        porch.knock(code)
    assert porch.wait(6).door.guest is None and porch.door.wrong == 4
    guest = porch.knock(CODE)
    assert porch.wait(0.1).inside(guest)


def test_wrong_codes_are_judged_one_a_second_over_all_lines_and_the_right_one_waits_its_turn():
    porch = Porch()
    for number in range(10):
        porch.knock(f"{number:06}")
    guest = porch.knock(CODE)
    assert porch.wait(4.5).door.wrong == 5 and not porch.inside(guest)
    assert porch.wait(7).inside(guest)


def test_hanging_up_and_calling_again_is_no_faster():
    porch = Porch()
    for number in range(100):
        guest = porch.knock(f"{number:06}")
        porch.wait(0.05).guests.remove(guest)
        guest.close()
    assert 4 <= porch.door.wrong <= 5


def test_lines_that_say_nothing_or_rubbish_do_not_keep_the_guest_out():
    porch = Porch()
    slow = porch.knock("")
    porch.wait(0.1)
    for number in range(5 * CROWD):
        porch.network.dial(HERE).write(b"GET / HTTP/1.1\r\n~~}" * (number % 2))
        assert len(porch.wait(0.05).door.strangers) <= CROWD
    assert slow.picture and not slow._line.fault
    guest = porch.knock(CODE)
    assert porch.wait(0.1).inside(guest)


def test_one_guest_at_a_time_and_the_next_gets_the_seat_when_the_first_falls_silent():
    porch = Porch()
    first = porch.knock(CODE)
    porch.wait(0.1)
    second = porch.knock(CODE)
    assert porch.wait(20).inside(first)
    porch.guests.remove(first)
    assert porch.wait(SILENCE + 0.5).inside(second) and first._line.fault


def test_codes_are_six_digits_and_differ():
    codes = {fresh_code() for _ in range(50)}
    assert all(map(is_code, codes)) and len(codes) > 45
