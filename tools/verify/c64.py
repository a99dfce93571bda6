"""The long trials of the C64's program, in the VICE that is exact to the cycle: python -m tools.verify.c64 TRIAL

The tests run a few cases of each.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from retro_crib.c64.screen import Screen
from retro_crib.controls.actions import Command
from retro_crib.link.greeting import Farewell
from retro_crib.link.network import Address
from retro_crib.link.terminal.program import INTERFACES, program
from tools.assets.screens import every_screen
from tools.assets.shots import Shot
from tools.verify import modems
from tools.verify.far_ends import Host, seconds_to_draw, show, shows
from tools.verify.rig import Rig
from tools.verify.vice import FIRE, Vice

LONGEST_DRAW = 0.5  # Seconds from a screen's last byte.
ADDRESS = Address("server.example", 64)  # Zimodem would take its first letters for options. No one looks it up.
USER_PORT_MODEMS = (modems.Zimodem, modems.WiModem, modems.EarlyWiModem, modems.SixFour)
ACIA_MODEMS = (modems.Link232, modems.Ultimate, modems.Zimodem, modems.WiModem, modems.SixFour)


class Drawn(NamedTuple):
    name: str
    seconds: float
    is_right: bool


def draw_each(c64: Vice, host: Host, shots: Iterable[Shot]) -> Iterator[Drawn]:
    for name, rig in shots:
        seconds = seconds_to_draw(c64, host, rig.page)
        c64.run(0.04)
        yield Drawn(name, seconds, shows(c64, rig.page))


def call_through(folder: Path, make: type[modems.Modem], interface: str, screen: Screen, **options: object) -> float:
    """Call by a new modem, show a screen, press fire and exit. Return the seconds from RUN to the host's welcome."""
    file = folder / "crib.prg"
    file.write_bytes(program(interface, dial=ADDRESS))
    host = Host()
    modem = make({str(ADDRESS): host}.get)
    first_baud = modem.baud
    with Vice(file, modem, interface, **options) as c64:
        seconds = c64.until(lambda: host.connection.present, 60)
        assert host.connection.baud == INTERFACES[interface][0], "the call is not at the interface's fastest"
        assert show(c64, host, screen), "the screen is wrong"
        c64.push(FIRE)
        c64.until(lambda: host.done == [("joystick", Command.FIRE)], 2)
        host.connection.close(Farewell.EXITED)
        c64.until_basic()
        c64.run(6)
    assert (modem.call, modem.echoes, modem.baud) == (None, True, first_baud), "the modem is not as it was found"
    assert not any("&W" in command for command in modem.commands)
    return seconds


def try_modems(folder: Path) -> bool:
    table = Rig(folder).begin("classic", seed=3).page
    for make, model in product(USER_PORT_MODEMS, ("c64", "ntsc")):
        seconds = call_through(folder, make, "userport", table, model=model, exact=True)
        print(f"{make.__name__:13} user port, {model:4}  {seconds:4.1f} s", flush=True)
    for make, base, wire in product(ACIA_MODEMS, (0xDE00, 0xDF00), ("NMI", "IRQ")):
        seconds = call_through(folder, make, "swiftlink", table, base=base, on_irq=wire == "IRQ", exact=True)
        print(f"{make.__name__:13} ${base:X} on {wire}     {seconds:4.1f} s", flush=True)
    return True


def try_screens(folder: Path) -> bool:
    file = folder / "crib.prg"
    file.write_bytes(program("swiftlink", direct=True))
    host = Host()
    with Vice(file, host, exact=True) as c64:
        drawn = list(draw_each(c64, host, every_screen(folder)))
    wrong = [each.name for each in drawn if not each.is_right]
    drawn.sort(key=lambda each: each.seconds, reverse=True)
    print(f"{len(drawn)} screens, of which {len(wrong)} have a wrong pixel", *wrong)
    print(f"From the last byte, the median is drawn in {drawn[len(drawn) // 2].seconds:.2f} s. The slowest are:")
    for each in drawn[:5]:
        print(f"{each.seconds:.2f} s  {each.name}")
    return not wrong and drawn[0].seconds <= LONGEST_DRAW


if __name__ == "__main__":
    trials = {"modems": try_modems, "screens": try_screens}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    trial = trials[parser.parse_args().trial]
    with TemporaryDirectory() as temporary:
        sys.exit(0 if trial(Path(temporary)) else 1)
