"""Fuzz the readers of records and cards, the engine's requests or the serial decoders. Further flags go to libFuzzer.

pip install -e ".[fuzz]"
python -m tools.verify.fuzz record|cards|engine|serial -max_total_time=120
"""

import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import atheris

# The computer players load later, and must stay untraced: traced, they pass libFuzzer's memory limit in two minutes.
with atheris.instrument_imports(include=["retro_crib"]):
    from retro_crib.app.storage.text import decode, split_lines
    from retro_crib.controls.serial.db9 import Db9
    from retro_crib.controls.serial.decoder import Decoder
    from retro_crib.controls.serial.firmata import Firmata
    from retro_crib.controls.serial.mice import Microsoft, MouseSystems
    from retro_crib.players.arena.protocol import answer, read_line, read_request, write_request
    from retro_crib.record.reader import RecordError, game_of, read, salvage
    from retro_crib.rules.cards import check_distinct, parse_written
    from retro_crib.rules.counting import NEED_SUITS
    from retro_crib.rules.errors import CribError
    from retro_crib.rules.match import Game
    from retro_crib.rules.moves import Move

SAMPLES = sorted((Path(__file__).parents[2] / "tests" / "samples").glob("*.crib"))
DECODERS: list[Callable[[], Decoder]] = [
    lambda: Db9(mouse=False),
    lambda: Db9(mouse=True),
    lambda: Db9(mouse=False, guess=True),
    lambda: Db9(mouse=True, guess=True),
    lambda: Firmata((2, 3, 4, 5, 9)),
    Microsoft,
    MouseSystems,
]


def check_record(data: bytes) -> None:
    """A record is refused in one plain line, scores no unknown card, or can be played on, saved and opened again."""
    lines = split_lines(decode(data))
    try:
        record = read(lines)
    except RecordError as error:
        assert str(error).isprintable() and 1 <= error.line <= len(lines), error
        saved = salvage(lines, error.line)
        if saved is None:
            return
        record = saved
    if record.unknown or record.ranks_only:
        check_nothing_made_up(lines)
        return
    record.resume()
    for index, result in enumerate(record.match.past):
        assert game_of(record, index).result() == result
    if record.match.game is None or record.match.deal.turn is None:
        record.deal()
    deal = record.match.deal
    assert deal.turn is not None
    record.play(deal.turn, deal.moves()[0])
    assert read(split_lines(decode(record.text().encode()))).match == record.match


def check_nothing_made_up(lines: list[str]) -> None:
    games: list[Game] = []
    record = read(lines, games.append)
    record.settle()
    assert record.match.game
    games.append(record.match.game)
    deals = [deal for game in games for deal in game.deals]
    for deal in deals:
        check_distinct((*deal.pack.hands[0], *deal.pack.hands[1], deal.pack.cut))
        assert len(deal.pack.hands[0]) == len(deal.pack.hands[1])
        assert all(deal.knows(event.cards) for event in deal.events)
        if not deal.pack.suited:
            assert not any(item.kind in NEED_SUITS for event in deal.events for item in event.items)


def check_cards(data: bytes) -> None:
    """Text is refused in one plain line, or its cards read back from their plain names."""
    try:
        written = parse_written(decode(data))
    except CribError as error:
        assert str(error).isprintable() and len(str(error)) < 600, error
    else:
        check_distinct(written.cards)
        assert parse_written(" ".join(written.names(written.cards))) == written


def check_engine(data: bytes) -> None:
    """A request gets an error or a legal move."""
    reply = answer(data)
    if "error" not in reply:
        move = Move.parse(reply["move"])
        view, _ = read_request(read_line(data))
        assert move.among(view.moves())


def check_serial(data: bytes) -> None:
    """Bytes decode to the same reports however they are split."""
    if len(data) <= 2:
        return
    make_decoder = DECODERS[data[0] % len(DECODERS)]
    piece_size = data[1] % 16 + 1
    stream = data[2:]
    pieces = [stream[start : start + piece_size] for start in range(0, len(stream), piece_size)]
    fed_in_pieces = make_decoder()
    reports = [report for piece in (*pieces, b"") for report in fed_in_pieces.feed(piece)]
    fed_at_once = make_decoder()
    assert reports == fed_at_once.feed(stream) + fed_at_once.feed(b"")


def records() -> Iterator[bytes]:
    return (sample.read_bytes() for sample in SAMPLES)


def typed_records() -> Iterator[bytes]:
    """Yield the samples, and each again as it might come from a real table."""
    for data in records():
        yield data
        unseeded = re.sub(rb"(?m)^seed .*\n", b"", data)
        yield re.sub(rb"(?m)^(hand 2|2 toss) .*\n", b"", unseeded)
        yield re.sub(rb"(?m)^(hand 2 \w+ \w+|2 toss) .*", rb"\1 ?", unseeded)
        if b"game classic" in data:
            yield re.sub(rb"\b(10|[2-9AJQK])[CDHS]\b", rb"\1", unseeded)
        named = unseeded.replace(b"retro-crib 1\n", b"Club night\nretro-crib 1\nname 1 Ann #1\nname 2 Bo\nhelped off\n")
        named = re.sub(rb"(?m)^date .*", b"date Fri 25 Dec 2026", named)
        named = re.sub(rb"(?m)^(hand |deal |)2\b", rb"\1Bo", named)
        named = re.sub(rb"(?m)^1 ", b"Player 1: ", named)
        suit_first = re.sub(rb"\b(10|[2-9AJQK])S\b", rb"S\1", named)
        yield re.sub(rb"\b(\w+)H\b", rb"\1 of hearts", suit_first)


def hands() -> Iterator[bytes]:
    forms = (
        "5H-5D-JS-KC-5S",
        "5h5dJsKc5s",
        "[2C,2H,7C,QC,QD]",
        "H5 ♥6 ♠ J",
        "five of hearts + 🂵",
        "A-5-10-9",
        "A5699K",
    )
    return (form.encode() for form in forms)


def requests() -> Iterator[bytes]:
    for data in records():
        game = read(split_lines(decode(data))).match.game
        if game is None:
            continue
        moments = [moment for deal in game.deals for moment in deal.history()]
        for step, deal in enumerate(moments):
            if deal.turn is not None:
                yield json.dumps(write_request(deal.view(deal.turn), step % 4 + 1)).encode()


def streams() -> Iterator[bytes]:
    """Yield inputs for `check_serial`: a decoder's number and a piece size, then DB9 frames, then noise."""
    rng = Random(0)
    for index in range(4 * len(DECODERS)):
        frames = [db9_frame(rng) * rng.randint(1, 6) for _ in range(8)]
        yield bytes([index, 10]) + b"".join(frames) + rng.randbytes(30)


def db9_frame(rng: Random) -> bytes:
    switches = rng.choice((0, 0, 1, 8, 16))
    pots = rng.choices((255, 0, 64, 65, 70), k=2)
    checksum = -(switches + sum(pots)) % 256
    return b":%s\n" % bytes([switches, *pots, checksum]).hex().encode()


def mutator(examples: list[bytes]) -> Callable[[bytes, int, int], bytes]:
    """Mutate lines and words as well as bytes, since a changed byte seldom leaves text that can be read."""
    line = re.compile(rb"[^\n]*\n")
    word = re.compile(rb"\w+")
    json_member = re.compile(rb'"\w+": (?:\[[^][]*\]|[^][,]*), ')
    patterns = (line, word, json_member)
    pools = [sorted({part for example in examples for part in pattern.findall(example)}) for pattern in patterns]

    def mutate(data: bytes, largest: int, seed: int) -> bytes:
        rng = Random(seed)
        pattern, pool = rng.choice(list(zip(patterns, pools, strict=True)))
        parts = list(pattern.finditer(data))
        if not (parts and pool):
            return bytes(atheris.Mutate(data, largest))
        part = rng.choice(parts)
        other = rng.choice(pool)
        new = rng.choice((b"", other, other + part[0], rng.choice(parts)[0], atheris.Mutate(part[0], 40)))
        return (data[: part.start()] + new + data[part.end() :])[:largest]

    return mutate


TARGETS = {
    "record": (check_record, typed_records),
    "cards": (check_cards, hands),
    "engine": (check_engine, requests),
    "serial": (check_serial, streams),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    check, make_examples = TARGETS[sys.argv[1]]
    examples = list(make_examples())
    folder = Path(tempfile.mkdtemp(prefix="retro-crib-fuzz-"))
    for index, example in enumerate(examples):
        (folder / str(index)).write_bytes(example)
    flags = [sys.argv[0], f"-artifact_prefix={folder}/", "-timeout=30", *sys.argv[2:], str(folder)]
    atheris.Setup(flags, check, custom_mutator=mutator(examples))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
