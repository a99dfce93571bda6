"""Reads the scores off the text of a +CRIB+ table, as a player would."""

import re
from typing import NamedTuple

from retro_crib.scenes.grid import layout

_PART_NAMES = re.compile(r"\+|Was|Carried|Rows|Columns|His knees|^Crib +\d+$")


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
    """Return a side's total, and the figures that its plate gives as the parts of it."""
    places = rig.table.showing("").layout
    is_mine = seat == rig.table.view.seat
    head = layout.MY_HEAD if is_mine else layout.THEIR_HEAD
    total = re.findall(r"\d+", " ".join(_lines(rig, head)))[-1]
    lines = _lines(rig, places.mine if is_mine else places.theirs)
    sums = [line for line in lines if _PART_NAMES.search(line.strip())]
    # What was carried comes first, wherever it stands.
    sums.sort(key=lambda line: "Was" not in line)
    return Plate(int(total), [int(figure) for figure in re.findall(r"\d+", " ".join(sums))])
