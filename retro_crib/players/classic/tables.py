"""The shipped tables. tools/train/classic.py and tools/train/finish.py build them, and say what each one holds."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FILE = Path(__file__).with_name("tables.npz")
FINISH_FILE = FILE.with_name("finish.npz")


class _Tables(dict[str, Array]):
    """Each table is read from disk when it is first used, unless the trainer has already put its own here."""

    def __missing__(self, name: str) -> Array:
        with np.load(FILE) as file, np.load(FINISH_FILE) as finish_file:
            table: Array = file[name] if name in file else finish_file[name]
        self[name] = table
        return table


TABLES = _Tables()
