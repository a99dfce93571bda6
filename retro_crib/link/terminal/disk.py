"""Writes a 1541's disk with one program on it, as a .d64 image."""

SectorPlace = tuple[int, int]  # a track, counted from 1, and a sector, counted from 0

_SECTORS_ON_TRACK = (21,) * 17 + (19,) * 7 + (18,) * 6 + (17,) * 5  # for tracks 1 to 35
_SECTOR_SIZE = 256
_POINTER_SIZE = 2  # Each sector begins with the place of the next one.
_DATA_SIZE = _SECTOR_SIZE - _POINTER_SIZE
SIZE = _SECTOR_SIZE * sum(_SECTORS_ON_TRACK)

_MAP: SectorPlace = (18, 0)  # This sector says which others are free, and holds the disk's name.
_DIRECTORY: SectorPlace = (18, 1)
_ENTRY_SIZE = 32  # in the directory
_CLOSED_PROGRAM = 0x82  # a type of file
_PAD = b"\xa0"
# A file goes outward from the directory, and uses every tenth sector, which is as fast as the drive can read them.
_FILE_ORDER = [(track, 10 * step % 21) for track in range(17, 0, -1) for step in range(21)]


def disk(name: str, program: bytes) -> bytes:
    """Return the image of a disk that holds the program. The disk and its file both have this name."""
    padded_name = name.upper().encode().ljust(16, _PAD)
    sectors = _file_sectors(program)
    sectors[_DIRECTORY] = _directory_sector(padded_name, blocks=len(sectors))
    sectors[_MAP] = _map_sector(padded_name, used={*sectors, _MAP})
    image = bytearray(SIZE)
    for place, data in sectors.items():
        start = _offset(place)
        image[start : start + len(data)] = data
    return bytes(image)


def only_file(image: bytes) -> bytes:
    """Return the data in the first sector of a disk's file, or nothing if this is not a disk with just one file."""
    if len(image) != SIZE:
        return b""
    directory = _read_sector(image, _DIRECTORY)
    has_more_sectors = directory[0] != 0
    types_of_other_files = directory[_ENTRY_SIZE + _POINTER_SIZE :: _ENTRY_SIZE]
    if has_more_sectors or any(types_of_other_files):
        return b""
    first_place = (directory[3], directory[4])
    return _read_sector(image, first_place)[_POINTER_SIZE:]


def _offset(place: SectorPlace) -> int:
    track, sector = place
    return _SECTOR_SIZE * (sum(_SECTORS_ON_TRACK[: track - 1]) + sector)


def _read_sector(image: bytes, place: SectorPlace) -> bytes:
    start = _offset(place)
    return image[start : start + _SECTOR_SIZE]


def _file_sectors(program: bytes) -> dict[SectorPlace, bytes]:
    parts = [program[start : start + _DATA_SIZE] for start in range(0, len(program), _DATA_SIZE)]
    places = _FILE_ORDER[: len(parts)]
    # The last sector points to track 0, and gives the index of its last byte in place of a sector.
    pointers = [*places[1:], (0, len(parts[-1]) + 1)]
    return {place: bytes(pointer) + part for place, pointer, part in zip(places, pointers, parts, strict=True)}


def _directory_sector(padded_name: bytes, blocks: int) -> bytes:
    no_next_sector = bytes((0, 255))
    type_and_place = bytes((_CLOSED_PROGRAM, *_FILE_ORDER[0]))
    unused = bytes(9)
    return no_next_sector + type_and_place + padded_name + unused + blocks.to_bytes(2, "little")


def _map_sector(padded_name: bytes, used: set[SectorPlace]) -> bytes:
    data = bytes(_DIRECTORY) + b"A\0"  # "A" is the 1541's format.
    for track, count in enumerate(_SECTORS_ON_TRACK, 1):
        free = [sector for sector in range(count) if (track, sector) not in used]
        free_bits = sum(1 << sector for sector in free)
        data += bytes([len(free)]) + free_bits.to_bytes(3, "little")
    disk_id = b"64"
    dos_version = b"2A"
    return data + padded_name + _PAD * 2 + disk_id + _PAD + dos_version + _PAD * 4
