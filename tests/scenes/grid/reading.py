"""Reads the scores off the text of a +CRIB+ table, as a player would."""

import re
from typing import NamedTuple

from retro_crib.scenes.grid import layout


class Plate(NamedTuple):
    total: int
    parts: list[int]


def _lines(rig, box):
    return [line[box.x : box.right] for line in rig.text.splitlines()[box.y : box.bottom]]


def _on_tab(rig, seat, index, pattern):
    found = re.search(pattern, "\n".join(_lines(rig, layout.tab_box((seat, index)))))
    return int(found[1]) if found else None


def tab(rig, seat, index):
    """Return a line's score, or None if its tab has none."""
    return _on_tab(rig, seat, index, r"(?<![+×\d])(\d+)")


def gain(rig, seat, index):
    return _on_tab(rig, seat, index, r"\+(\d+)")


def plate(rig, seat):
    """Return a side's total, and the figures that its plate gives as the parts of it. A lone part is the total."""
    box = layout.MY_PLATE if seat == rig.table.view.seat else layout.THEIR_PLATE
    text = " ".join(_lines(rig, box)).replace(rig.table.seats[seat].name, "")
    total = int(re.search(r"(?<![+\d])\d+(?![+\d])", text)[0])
    written = re.search(r"\d+(\+\d+)+", text)
    return Plate(total, [int(part) for part in written[0].split("+")] if written else [total])
