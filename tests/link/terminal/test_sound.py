"""The shipped program in VICE: what it writes to the SID."""

from contextlib import ExitStack
from itertools import accumulate, dropwhile, pairwise
from random import Random

import pytest

from retro_crib.app.cli import main
from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.link.packets import DATA, LARGEST, Unpacker
from tools.sound import sid
from tools.sound.notation import read_scores
from tools.sound.score import FRAMES_A_SECOND
from tools.verify.far_ends import Host, show
from tools.verify.vice import Vice

FRAMES = {name: sid.compile_score(score) for name, score in read_scores().items()}
CLOCKS = {"c64": sid.PAL_CLOCK, "ntsc": sid.NTSC_CLOCK}
VOICES = (0, 7, 14)  # The first register of each.


pytestmark = pytest.mark.usefixtures("switch_on")  # It skips these tests where there is no VICE.


class Machine:
    """A C64 that is on line to a host, with VICE's log of every write to its SID."""

    def __init__(self, folder, model, interface, **options):
        program = folder / "crib.prg"
        assert main(["c64", str(program), "--direct", "--interface", interface]) == 0
        self.host = Host()
        self.clock = CLOCKS[model]
        self._log = folder / "sid.txt"
        # No one hears the samples, so they are made in the cheapest way.
        flags = f"-sound -sounddev dump -soundarg {self._log} -soundrate 8000 -residsamp 0 +sidfilters"
        self.c64 = Vice(program, self.host, interface, model=model, flags=flags, **options)

    def play(self, *names, seconds=None):
        for name in names:
            self.host.connection.sound(name)
        self.c64.run(seconds or len(FRAMES[names[-1]]) / FRAMES_A_SECOND + 0.5)

    def written(self):
        """End the log. Give the time in seconds at which each frame was written, and the frames."""
        self.c64.set("Sound", 0)
        self.c64.run(0.1)
        writes = [[int(word) for word in line.split()] for line in self._log.read_text().splitlines()]
        writes = list(dropwhile(lambda write: write[1] != 0, writes))  # The ROM sets the volume at a reset.
        delays, registers, values = zip(*writes, strict=True)
        assert registers == tuple(range(sid.REGISTERS)) * (len(writes) // sid.REGISTERS)
        times = [cycle / self.clock for cycle in accumulate(delays)][:: sid.REGISTERS]
        return times, [bytes(values[at : at + sid.REGISTERS]) for at in range(0, len(values), sid.REGISTERS)]


@pytest.fixture
def machine(tmp_path):
    def start(model="c64", interface="swiftlink", **options):
        started = Machine(tmp_path, model, interface, **options)
        running.enter_context(started.c64)
        started.c64.until(lambda: started.host.delivered)
        return started

    with ExitStack() as running:
        yield start


def voice_of(frames, first):
    return [frame[first : first + sid.VOICE_REGISTERS] for frame in frames]


def is_open(frame):
    return any(frame[first + sid.CONTROL] & sid.GATE for first in VOICES)


def attack_after(frames, start):
    return next(index for index in range(start, len(frames)) if is_open(frames[index]))


def assert_same(written, compiled, clock):
    """Every register is as compiled, but that a pitch is scaled to the machine's clock, give or take its last bit."""
    tolerance = 0 if clock == sid.PAL_CLOCK else 1
    for index, (actual, wanted) in enumerate(zip(written, compiled, strict=True)):
        for first in VOICES:
            pitch = int.from_bytes(actual[first : first + 2], "little")
            wanted_pitch = int.from_bytes(wanted[first : first + 2], "little") * sid.PAL_CLOCK / clock
            assert abs(pitch - wanted_pitch) <= tolerance, index
            assert actual[first + 2 : first + 7] == wanted[first + 2 : first + 7], index
        assert actual[sid.CUTOFF :] == wanted[sid.CUTOFF :], index


def assert_on_time(times):
    assert max(abs(time - times[0] - index / FRAMES_A_SECOND) for index, time in enumerate(times)) < 0.015
    assert max(abs(later - earlier - 1 / FRAMES_A_SECOND) for earlier, later in pairwise(times)) < 0.005


@pytest.mark.parametrize("model", CLOCKS)
def test_the_sid_is_given_every_frame_of_every_tune_on_time(machine, model):
    running = machine(model)
    tunes = [name for name in FRAMES if name.startswith("tune/")]
    for name in tunes:
        running.play(name)
    times, frames = running.written()
    end = 0
    for name in tunes:
        start = attack_after(frames, end)
        end = start + len(FRAMES[name])
        assert_same(frames[start:end], FRAMES[name], running.clock)
        assert_on_time(times[start:end])
    assert not any(is_open(frame) for frame in frames[end:])


@pytest.mark.parametrize("model", CLOCKS)
def test_the_effects_take_two_voices_in_turn_and_speech_is_silent(machine, model):
    running = machine(model)
    effects = [name for name in FRAMES if not name.startswith("tune/")]
    for name in effects:
        running.play(name)
    running.play("male/31", "", seconds=0.5)
    _, frames = running.written()
    end = 0
    for turn, name in enumerate(effects):
        start = attack_after(frames, end)
        end = start + len(FRAMES[name])
        on_second_voice = [bytes(7) + frame[:7] + frame[14:] for frame in FRAMES[name]]
        assert_same(frames[start:end], FRAMES[name] if turn % 2 else on_second_voice, running.clock)
    assert not any(is_open(frame) for frame in frames[end:])


def test_two_effects_sound_together(machine):
    running = machine()
    running.play("place", "count")
    _, frames = running.written()
    assert b"".join(voice_of(FRAMES["place"], 0)) in b"".join(voice_of(frames, 7))
    assert b"".join(voice_of(FRAMES["count"], 0)) in b"".join(voice_of(frames, 0))


def test_an_effect_borrows_the_inner_voice_of_a_tune(machine):
    running = machine()
    running.play("tune/win", seconds=1)
    running.play("count", seconds=3)
    _, frames = running.written()
    tune = FRAMES["tune/win"]
    frames = frames[attack_after(frames, 0) :][: len(tune)]
    assert voice_of(frames, 0) == voice_of(tune, 0)
    assert voice_of(frames, 14) == voice_of(tune, 14)
    assert b"".join(voice_of(FRAMES["count"], 0)) in b"".join(voice_of(frames, 7))
    assert frames[100:] == tune[100:]


def test_a_tune_gives_way_to_another_and_can_be_ended(machine):
    running = machine()
    running.play("tune/title", seconds=1)
    running.play("tune/loss", seconds=1)
    running.play("", seconds=1)
    _, frames = running.written()
    start = frames.index(FRAMES["tune/loss"][0])
    assert not any(is_open(frame) for frame in frames[start - sid.RESTART_FRAMES : start])
    assert frames[start:-1] == FRAMES["tune/loss"][: len(frames) - start - 1]
    assert 40 < len(frames) - start < 60
    assert not is_open(frames[-1])


@pytest.mark.parametrize(
    ("model", "interface", "on_irq"),
    [("ntsc", "swiftlink", False), ("c64", "swiftlink", True), ("c64", "userport", False)],
)
def test_a_tune_and_a_busy_line_do_not_upset_each_other(machine, model, interface, on_irq):
    running = machine(model, interface, on_irq=on_irq, exact=True)
    sent = []
    running.host.spoil_out = lambda data: sent.append(data) or data
    running.play("tune/title", seconds=0.5)
    dice = Random(1)
    began = running.c64.now
    while running.c64.now < began + 8:
        screen = Screen(face())
        for row in range(25):
            screen.letters(0, 8 * row, "".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=40)), dice.randrange(16))
        assert show(running.c64, running.host, screen)
    times, frames = running.written()
    start = attack_after(frames, 0)
    assert_same(frames[start : start + 400], FRAMES["tune/title"][:400], running.clock)
    assert_on_time(times[start : start + 400])
    # A packet that the C64 had misread would have been sent again.
    packets = [packet for packet in Unpacker(LARGEST).feed(b"".join(sent)) if packet.kind == DATA]
    assert len(packets) > 5
    assert all(earlier != later for earlier, later in pairwise(packets))
