"""Packs the effects' and tunes' frames into the tables that sound.a plays.

A lane is the story of one or two registers through one sound. It is a list of these:

    1 to 127, and a byte for each register    take these values, and keep them for so many frames
    128 + a high byte, and a low byte         play the list at that offset in `.lists`, and come back
    0                                         the list ends

Music repeats itself, so whatever occurs twice becomes a list of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from retro_crib.link.draw_commands import SOUNDS
from tools.sound import sid
from tools.sound.notation import read_scores

LONGEST_STEP = 127
CALL = 0x8000
END = b"\0"
DEEPEST = 6  # The player has room for so many calls within calls, and each takes time in its interrupt.


class Kind(IntEnum):
    EFFECT = 0
    TUNE = 1
    END_OF_TUNE = 2
    SPEECH = 3  # The C64 has none.


class Lane(NamedTuple):
    register: int
    width: int


def _lanes_of(voice: int) -> list[Lane]:
    first = voice * sid.VOICE_REGISTERS
    widths = {sid.PITCH: 2, sid.PULSE_WIDTH: 2, sid.CONTROL: 1, sid.ENVELOPE: 2}
    return [Lane(first + register, width) for register, width in widths.items()]


EFFECT_LANES = _lanes_of(0)
TUNE_LANES = [*_lanes_of(0), *_lanes_of(1), *_lanes_of(2), Lane(sid.CUTOFF, 1)]

Item = bytes | int  # The bytes of a step, or the number of a list to call.
Pair = tuple[Item, Item]


def _steps(frames: list[bytes], lane: Lane) -> Iterator[Item]:
    for values, run in groupby(frame[lane.register : lane.register + lane.width] for frame in frames):
        length = len(list(run))
        for done in range(0, length, LONGEST_STEP):
            yield bytes((min(length - done, LONGEST_STEP),)) + values


def _replaced(items: list[Item], pair: Pair, call: int) -> list[Item]:
    result: list[Item] = []
    for item in items:
        if item == pair[1] and result and result[-1] == pair[0]:
            result[-1] = call
        else:
            result.append(item)
    return result


def _share_pairs(lists: dict[int, list[Item]]) -> None:
    """Make a list of the commonest pair of neighbours, until no pair occurs twice. This is the method Re-Pair."""
    pairs_in = {number: Counter(pairwise(items)) for number, items in lists.items()}
    counts = sum(pairs_in.values(), Counter[Pair]())
    while counts:
        pair = max(counts, key=counts.__getitem__)
        if counts[pair] < 2:
            return
        call = len(lists)
        for number, pairs in pairs_in.items():
            if pair in pairs:
                lists[number] = _replaced(lists[number], pair, call)
                pairs_in[number] = Counter(pairwise(lists[number]))
                counts.subtract(pairs)
                counts.update(pairs_in[number])
        lists[call] = list(pair)


def _size(items: list[Item]) -> int:
    return sum(len(item) if isinstance(item, bytes) else 2 for item in items)


def _write_out_poor_calls(lists: dict[int, list[Item]], lanes: int) -> None:
    """Put a list in the place of its calls if they save no bytes, or go too deep. The first lists are the lanes."""
    uses = Counter(item for items in lists.values() for item in items)
    depths: dict[Item, int] = {}
    # A shared list calls only earlier ones, so those are settled by the time that it is reached.
    written_out: dict[Item, list[Item]] = {}
    for number in [*range(lanes, len(lists)), *range(lanes)]:
        items = [part for item in lists[number] for part in written_out.get(item, [item])]
        lists[number] = items
        depths[number] = 1 + max(depths.get(item, 0) for item in items)
        saving = uses[number] * (_size(items) - 2) - _size(items) - len(END)
        if number >= lanes and (saving <= 0 or depths[number] > DEEPEST):
            written_out[number] = lists.pop(number)


def pack(lanes: list[list[Item]]) -> tuple[bytes, list[int]]:
    """Give the bytes of all the lists, and the offset at which each lane begins."""
    lists = dict(enumerate(lanes))
    _share_pairs(lists)
    _write_out_poor_calls(lists, len(lanes))
    offsets = {}
    size = 0
    for number, items in lists.items():
        offsets[number] = size
        size += _size(items) + len(END)
    packed = b""
    for items in lists.values():
        for item in items:
            packed += item if isinstance(item, bytes) else (CALL + offsets[item]).to_bytes(2, "big")
        packed += END
    return packed, [offsets[number] for number in range(len(lanes))]


def _table(name: str, values: Iterable[int]) -> str:
    return f"{name} !hex {bytes(values).hex()}"


def _word_tables(name: str, values: list[int]) -> list[str]:
    return [
        _table(f"{name}_low", (value & 0xFF for value in values)),
        _table(f"{name}_high", (value >> 8 for value in values)),
    ]


def _ntsc_tables() -> list[str]:
    """A pitch for NTSC's faster clock is the sum of an entry for its high byte and one for its low byte."""
    ratio = sid.PAL_CLOCK / sid.NTSC_CLOCK
    return [
        *_word_tables(".ntsc_coarse", [round(byte * 256 * ratio) for byte in range(256)]),
        _table(".ntsc_fine", (round(byte * ratio) for byte in range(256))),
    ]


def sound_tables() -> str:
    """The source that sound.a includes."""
    scores = read_scores()
    lanes: list[list[Item]] = []
    first_lanes = []
    kinds = []
    names = SOUNDS[: 1 + max(SOUNDS.index(name) for name in (*scores, ""))]
    for name in names:
        first_lanes.append(len(lanes))
        if name in scores:
            is_tune = name.startswith("tune/")
            frames = sid.compile_score(scores[name])
            lanes += [list(_steps(frames, lane)) for lane in (TUNE_LANES if is_tune else EFFECT_LANES)]
            kinds.append(Kind.TUNE if is_tune else Kind.EFFECT)
        else:
            kinds.append(Kind.SPEECH if name else Kind.END_OF_TUNE)
    lists, offsets = pack(lanes)
    lines = [
        f".SOUNDS = {len(names)}",
        f".DEEPEST = {DEEPEST}",
        f".RESTART_FRAMES = {sid.RESTART_FRAMES}",
        f".ROUTING = {sid.BASS_THROUGH_FILTER}",
        f".VOLUME = {sid.LOW_PASS_AT_FULL_VOLUME}",
        *(f".{kind.name} = {kind.value}" for kind in Kind),
        _table(".kinds", kinds),
        _table(".first_lanes", first_lanes),
        *_word_tables(".starts", offsets),
        *_ntsc_tables(),
        _table(".lists", lists),
    ]
    return "\n".join(lines) + "\n"
