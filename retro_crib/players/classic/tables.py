"""The shipped tables. tools/train/classic.py builds them, and says what each holds."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FILE = Path(__file__).with_name("tables.npz")


class _Tables(dict[str, Array]):
    """Each table is read when it is first used, unless the trainer has put its own here."""

    def __missing__(self, name: str) -> Array:
        with np.load(FILE) as file:
            table: Array = file[name]
        self[name] = table
        return table


TABLES = _Tables()
