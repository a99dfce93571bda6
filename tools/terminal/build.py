"""Assemble the C64's terminal program into the package. It needs acme: python -m tools.terminal.build"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from retro_crib.c64.sound import EFFECTS
from retro_crib.link.draw_commands import SOUNDS

SOURCE = Path(__file__).parent
SHIPPED = SOURCE.parents[1] / "retro_crib" / "link" / "terminal" / "terminal.prg"

CLOCKS = (985248, 1022727)  # PAL and NTSC
WAVEFORMS = {"triangle": 0x10, "saw": 0x20, "pulse": 0x40, "noise": 0x80}
FOR_TUNES = {"win": "win", "loss": "lose", "lurch": "win", "lurched": "lose", "twenty-nine": "win"}


def _note(waveform: str, pitch: int, milliseconds: int) -> bytes:
    ticks = (milliseconds + 5) // 10
    turns = pitch / 16 if waveform == "noise" else pitch  # the SID's noise takes 16 levels in each turn
    pitches = (round(turns * 2**24 / clock).to_bytes(2, "little") for clock in CLOCKS)
    return bytes((ticks, 255 // ticks, WAVEFORMS[waveform])) + b"".join(pitches)


def effects() -> str:
    """The tables that sound.a includes."""
    notes, starts = b"", {}
    for name, effect in EFFECTS.items():
        starts[name] = len(notes)
        notes += b"".join(_note(*note) for note in effect) + b"\0"
    starts |= {f"tune/{tune}": starts[effect] for tune, effect in FOR_TUNES.items()}
    firsts = bytes(starts[name] for name in SOUNDS[: len(starts)])
    return f"SOUNDS = {len(firsts)}\nfirst_notes !hex {firsts.hex()}\nnotes !hex {notes.hex()}\n"


def assemble() -> bytes:
    with TemporaryDirectory() as folder:
        Path(folder, "effects.a").write_text(effects())
        program = Path(folder, "terminal.prg")
        subprocess.run(["acme", "-I", folder, "--format", "cbm", "-o", program, "main.a"], cwd=SOURCE, check=True)
        return program.read_bytes()


if __name__ == "__main__":
    if not shutil.which("acme"):
        sys.exit("This needs the assembler acme, which is the system package acme.")
    print(f"{SHIPPED}: {SHIPPED.write_bytes(assemble()):,} bytes")
