"""A 1541's disk with one program on it, as a .d64 image."""

_SECTORS = (21,) * 17 + (19,) * 7 + (18,) * 6 + (17,) * 5  # on tracks 1 to 35
SIZE = 256 * sum(_SECTORS)
_MAP, _DIRECTORY = (18, 0), (18, 1)
_HELD = 254  # a sector's bytes, after its link to the next
_ENTRY = 32
_PAD = b"\xa0"
# Outward from the directory, and every tenth sector, which is as fast as the drive can take them.
_ORDER = [(track, 10 * step % 21) for track in range(17, 0, -1) for step in range(21)]


def _offset(track: int, sector: int) -> int:
    return 256 * (sum(_SECTORS[: track - 1]) + sector)


def _free_map(used: set[tuple[int, int]]) -> bytes:
    tracks = (
        [sector for sector in range(count) if (track, sector) not in used] for track, count in enumerate(_SECTORS, 1)
    )
    return b"".join(bytes((len(free),)) + sum(1 << sector for sector in free).to_bytes(3, "little") for free in tracks)


def disk(name: str, program: bytes) -> bytes:
    """The disk and its file both have this name."""
    parts = [program[start : start + _HELD] for start in range(0, len(program), _HELD)]
    places, label = _ORDER[: len(parts)], name.upper().encode().ljust(16, _PAD)
    links = [*places[1:], (0, len(parts[-1]) + 1)]  # the last says where its sector ends
    sectors = {place: bytes(link) + part for place, link, part in zip(places, links, parts, strict=True)}
    sectors[_DIRECTORY] = bytes((0, 255, 0x82, *places[0])) + label + bytes(9) + len(parts).to_bytes(2, "little")
    header = label + _PAD * 2 + b"64" + _PAD + b"2A" + _PAD * 4
    sectors[_MAP] = bytes(_DIRECTORY) + b"A\0" + _free_map({*sectors, _MAP}) + header
    image = bytearray(SIZE)
    for place, data in sectors.items():
        image[_offset(*place) : _offset(*place) + len(data)] = data
    return bytes(image)


def only_file(image: bytes) -> bytes:
    """The first sector of a disk's file, or nothing if it is not a disk with just one."""
    directory = image[_offset(*_DIRECTORY) :][:256]
    if len(image) != SIZE or directory[0] or any(directory[_ENTRY + 2 :: _ENTRY]):
        return b""
    return image[_offset(directory[3], directory[4]) :][2:256]
