"""The one list of the games that have a table. Each table is imported when it is first used, to spare the launch."""

from retro_crib.matches.store import OpenMatch
from retro_crib.scenes.club.club import Club, Entry, TableScene


def _grid(club: Club, match: OpenMatch) -> TableScene:
    from retro_crib.scenes.grid.table import GridTable

    return GridTable(club, match)


def _demo(club: Club) -> TableScene:
    from retro_crib.scenes.grid.demo import Demo

    return Demo(club)


def _classic(club: Club, match: OpenMatch) -> TableScene:
    from retro_crib.scenes.classic.table import ClassicTable

    return ClassicTable(club, match)


CATALOGUE = {
    "grid": Entry(
        invitation="Play +CRIB+",
        table=_grid,
        options=("target", "crib", "cube", "level", "look-ahead", "line-scores"),
        figures=("Lines", "Extra"),
        demo=_demo,
    ),
    "classic": Entry(
        invitation="Play cribbage",
        table=_classic,
        options=("level", "pace", "pegging", "muggins", "quick-peg", "one-click", "first-deal", "voice", "board"),
        looks=("board",),
    ),
}
