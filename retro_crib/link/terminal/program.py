"""The assembled program, with its settings filled in."""

from importlib.resources import files
from struct import Struct

from retro_crib.link.network import Address

MARK = b"retro-crib terminal"
_BAUDS = (38400, 19200, 9600, 2400, 1200)
INTERFACES = {"swiftlink": _BAUDS, "userport": _BAUDS[3:]}  # the speeds of each, from the fastest
LONGEST_ADDRESS = 63
_SETTINGS = Struct(f"BB??{LONGEST_ADDRESS}sx")  # they follow the mark; see main.a


def program(interface: str, baud: int | None = None, direct: bool = False, dial: Address | None = None) -> bytes:
    """If it is neither direct nor dials, it asks. Raises ValueError for what the C64 cannot do."""
    bauds, address = INTERFACES[interface], str(dial or "")
    if baud is not None and baud not in bauds:
        raise ValueError(f"the speeds of the {interface} are {', '.join(map(str, bauds))}, and not {baud}")
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"the address has {len(address)} characters, and the C64 has room for {LONGEST_ADDRESS}")
    if dial and not dial.port:
        raise ValueError("port 0 cannot be dialled; give the one that the host shows")
    data = bytearray(files(__package__).joinpath("terminal.prg").read_bytes())
    settings = list(INTERFACES).index(interface), _BAUDS.index(baud or bauds[0]), bool(dial), not (direct or dial)
    _SETTINGS.pack_into(data, data.index(MARK) + len(MARK), *settings, address.encode())
    return bytes(data)
