"""The shipped program in VICE, with stand-ins for modems."""

import pytest

from retro_crib.link.greeting import Key
from tools.verify import modems
from tools.verify.c64 import call_through
from tools.verify.far_ends import Host, Script, shows

SECRET = "5a" * 16


@pytest.mark.parametrize(
    ("make", "interface", "options"),
    [
        (modems.Zimodem, "userport", {}),
        (modems.WiModem, "userport", {"model": "ntsc"}),
        (modems.SixFour, "userport", {}),
        (modems.Link232, "swiftlink", {}),
        (modems.WiModem, "swiftlink", {"base": 0xDF00}),
        (modems.Ultimate, "swiftlink", {"on_irq": True}),
        (modems.Ultimate, "swiftlink", {"on_irq": True, "base": 0xDF00}),
    ],
)
@pytest.mark.usefixtures("switch_on")  # It skips the test where there is no VICE.
def test_it_finds_a_new_modems_speed_and_raises_it_for_the_call_alone(tmp_path, table, make, interface, options):
    assert call_through(tmp_path, make, interface, table, **options) < 35


def test_it_says_when_a_call_goes_through_and_no_game_answers(switch_on):
    host = Host()
    modem = modems.SixFour(lambda address: host, baud=38400)
    modem.translates = True
    c64 = switch_on(modem, "--dial 10.0.0.2")
    c64.until(lambda: c64.run(0.5) or "no game answers. Check the port, and see that the modem does not" in c64.words)
    assert "Nothing answers" not in c64.words
    modem.translates = False
    c64.until(lambda: host.delivered)


def test_a_modem_that_knows_no_such_command_is_used_at_its_own_speed(switch_on):
    host = Host()
    host.frame.screen.letters(0, 0, "Even at 300 baud, a screen arrives whole.", 1)
    host.frame.screen.letters(0, 12, "It takes THREE packets of 96 bytes!", 7)
    c64 = switch_on(modem := modems.Modem(lambda address: host, baud=300), "--dial 10.0.0.2")
    c64.until(lambda: host.delivered)
    c64.run(0.1)
    assert shows(c64, host.frame.screen) and modem.baud == host.connection.baud == 300


def test_it_says_when_nothing_answers_and_finds_a_modem_that_is_switched_on_later(switch_on):
    c64 = switch_on(Script(), "--dial 10.0.0.2")
    assert c64.until(lambda: c64.run(0.5) or "Nothing answers at any speed" in c64.words) < 12
    host = Host()
    c64.far = modems.Link232(lambda address: host)
    c64.until(lambda: host.delivered)
    assert c64.read(0xDE02)[0] & 0x0D == 0x09, "this modem sends only while RTS and DTR are on"


@pytest.mark.parametrize(("make", "interface"), [(modems.EarlyUltimate, "swiftlink"), (modems.Modem, "userport")])
def test_it_dials_again_when_the_host_has_gone_and_then_gives_its_secret_for_the_code(switch_on, make, interface):
    hosts = [None, first := Host(), second := Host(), third := Host()]
    modem = make(lambda address: hosts.pop(0) if address == "Crib-1.example:64" else None)
    c64 = switch_on(modem, f"--dial Crib-1.example:64 --code 024680 --interface {interface}", interface)
    c64.until(lambda: c64.run(0.2) or f"The modem said: {make.unreachable}" in c64.words)
    assert "Calling Crib-1.example:64 Dialling at" in c64.words
    c64.until(lambda: first.delivered)

    modem.commands.clear()
    c64.restart()
    c64.until(lambda: shows(c64, first.frame.screen))
    assert modem.commands == [], "the call was still up"
    assert (first.connection.code, first.connection.secret) == ("024680", "")
    first.connection.give_key(Key("024680", SECRET))
    c64.until(lambda: first.connection.has_taken_key)

    first.fault = "it has hung up"
    assert c64.until(lambda: "Lost the host" in c64.words) < 1
    c64.until(lambda: second.delivered)
    assert (second.connection.code, second.connection.secret) == ("", SECRET)
    second.spoil_out = lambda data: b""  # It is silent, and the modem does not know.
    c64.until(lambda: third.delivered)
    assert first.done == second.done == third.done == []
