"""The shipped tables. tools/train/classic.py and finish.py build them, and say what each holds."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FILE = Path(__file__).with_name("tables.npz")
FINISH_FILE = FILE.with_name("finish.npz")


class _Tables(dict[str, Array]):
    """Each table is read when it is first used, unless the trainer has put its own here."""

    def __missing__(self, name: str) -> Array:
        with np.load(FILE) as file, np.load(FINISH_FILE) as finish:
            table: Array = file[name] if name in file else finish[name]
        self[name] = table
        return table


TABLES = _Tables()
