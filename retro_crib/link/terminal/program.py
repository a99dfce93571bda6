"""Fills the settings into the assembled terminal program."""

from importlib.resources import files
from struct import Struct

from retro_crib.link.greeting import DIGITS
from retro_crib.link.network import Address

MARK = b"retro-crib terminal"
_BAUDS = (38400, 19200, 9600, 4800, 2400, 1200, 300)
INTERFACES = {"swiftlink": _BAUDS, "userport": _BAUDS[4:]}  # the speeds of each, from the fastest
LONGEST_ADDRESS = 63
_SETTINGS = Struct(f"BB??{DIGITS}s{LONGEST_ADDRESS}sx")  # They follow the mark, as in tools/terminal/main.a.


def program(
    interface: str, baud: int | None = None, direct: bool = False, dial: Address | None = None, code: str = ""
) -> bytes:
    """Return the program as a .prg file. Raise ValueError for settings that the C64 cannot use.

    With neither `direct` nor `dial`, the program asks the player how to connect. Without a code, the host asks for it.
    """
    bauds = INTERFACES[interface]
    address = str(dial) if dial else ""
    if baud is not None and baud not in bauds:
        raise ValueError(f"the speeds of the {interface} are {', '.join(map(str, bauds))}, and not {baud}")
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"the address has {len(address)} characters, and the C64 has room for {LONGEST_ADDRESS}")
    if dial and not dial.port:
        raise ValueError("port 0 cannot be dialled; give the one that the host shows")
    data = bytearray(files(__package__).joinpath("terminal.prg").read_bytes())
    offset = data.index(MARK) + len(MARK)
    interface_number = list(INTERFACES).index(interface)
    baud_number = _BAUDS.index(baud or bauds[0])
    dials = dial is not None
    asks = not direct and not dials
    _SETTINGS.pack_into(data, offset, interface_number, baud_number, dials, asks, code.encode(), address.encode())
    return bytes(data)
