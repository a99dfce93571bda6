"""What a piece of music is made of. A time is in frames, and a pitch in semitones, with middle C as 60."""

from dataclasses import dataclass, field

FRAMES_A_SECOND = 50
VOICES = ("lead", "inner", "bass")


@dataclass(frozen=True)
class Bend:
    """An instrument's pitch for one frame: a distance from the note, or a drum's fixed pitch."""

    semitones: float
    is_fixed: bool = False


@dataclass(frozen=True)
class Sweep:
    """A pulse width in percent, which goes from `first` to `last` in so many frames, and then back."""

    first: int
    last: int
    frames: int


@dataclass(frozen=True)
class Vibrato:
    cents: int
    period: int
    delay: int


@dataclass
class Instrument:
    """`waves`, `bends` and `cutoffs` have an entry for each frame of a note, and their last entry holds."""

    envelope: tuple[int, ...] = (0, 0, 15, 0)
    waves: tuple[str, ...] = ("triangle",)
    bends: tuple[Bend, ...] = (Bend(0),)
    cutoffs: tuple[int, ...] = ()
    pulse: Sweep | None = None
    vibrato: Vibrato | None = None
    slide: int = 1
    gate: int | None = None


@dataclass
class Note:
    """More than one pitch makes an arpeggio. A note that slides goes on from the one before, with no new attack."""

    start: int
    end: int
    instrument: Instrument
    pitches: tuple[int, ...]
    slides: bool = False


@dataclass
class Score:
    frames: int = 0
    voices: dict[str, list[Note]] = field(default_factory=dict)


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))
