"""What makes the time from the command to the first frame short."""

import gc
import os


def begin() -> None:
    """Call this before numpy and the game's modules are imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are small, so more threads would only spin.
    gc.disable()  # Imports make many objects and no garbage, so a collection would take time and find nothing.


def finish() -> None:
    """Call this once the command is under way."""
    gc.enable()
