"""Assemble the C64's terminal program into the package. It needs acme: python -m tools.terminal.build"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.terminal.sound_data import sound_tables

SOURCE = Path(__file__).parent
SHIPPED = SOURCE.parents[1] / "retro_crib" / "link" / "terminal" / "terminal.prg"


def assemble() -> bytes:
    with TemporaryDirectory() as folder:
        Path(folder, "sound_tables.a").write_text(sound_tables())
        program = Path(folder, "terminal.prg")
        subprocess.run(["acme", "-I", folder, "--format", "cbm", "-o", program, "main.a"], cwd=SOURCE, check=True)
        return program.read_bytes()


if __name__ == "__main__":
    if not shutil.which("acme"):
        sys.exit("This needs the assembler acme, which is the system package acme.")
    print(f"{SHIPPED}: {SHIPPED.write_bytes(assemble()):,} bytes")
