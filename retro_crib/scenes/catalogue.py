"""The one list of the games that have a table."""

from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.club.club import Entry
from retro_crib.scenes.grid.table import GridTable

CATALOGUE = {
    "grid": Entry(
        invitation="Play +CRIB+",
        table=GridTable,
        options=("target", "crib", "cube", "level", "look-ahead"),
        figures=("Lines", "Extra"),
    ),
    "classic": Entry(
        invitation="Play cribbage",
        table=ClassicTable,
        options=("level", "pegging", "muggins", "quick-peg", "one-click", "voice", "board"),
        looks=("board",),
    ),
}
