"""The one list of the games that have a table. Each table is imported when it is first used, to spare the launch."""

from retro_crib.matches.access import Role
from retro_crib.matches.cursor import Cursor
from retro_crib.scenes.context.context import Context, GameEntry, TableScene


def _grid(context: Context, cursor: Cursor) -> TableScene:
    from retro_crib.scenes.grid.days_deal import DaysDealTable
    from retro_crib.scenes.grid.table import GridTable

    return DaysDealTable(context, cursor) if cursor.role is Role.PRACTICE else GridTable(context, cursor)


def _demo(context: Context) -> TableScene:
    from retro_crib.scenes.grid.demo import Demo

    return Demo(context)


def _classic(context: Context, cursor: Cursor) -> TableScene:
    from retro_crib.scenes.classic.table import ClassicTable

    return ClassicTable(context, cursor)


CATALOGUE = {
    "grid": GameEntry(
        label="Play +CRIB+",
        table=_grid,
        options=("target", "crib", "cube", "level", "look-ahead", "line-scores"),
        figures=("Lines", "Extra"),
        demo=_demo,
    ),
    "classic": GameEntry(
        label="Play cribbage",
        table=_classic,
        options=("level", "pace", "pegging", "muggins", "quick-peg", "one-click", "first-deal", "voice", "board"),
        looks=("board", "quick-peg"),
    ),
}
