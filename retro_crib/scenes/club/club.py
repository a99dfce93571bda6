"""Beginning a match, and sitting down to one."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from retro_crib.rules.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import UNSTATED
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.host import Host, OpenMatch
from retro_crib.scenes.ui.stage import Stage

if TYPE_CHECKING:
    from retro_crib.scenes.table.table import Table

TITLES = {"grid": "+CRIB+", "classic": "Cribbage"}


def deal(host: Host, sitting: OpenMatch, dealer: int | None = None) -> None:
    """Deal the next cards. A new game gets its seed and its date."""
    record = sitting.record
    match, settings = record.match, record.match.settings.consistent()
    if match.open_game is None:
        date = settings.date if settings.date and not match.game else host.today().isoformat()
        record.change(replace(settings, seed=settings.seed or host.seed(), date=date))
        if match.game:
            sitting.packs.clear()
    pack = sitting.packs.pop(0) if sitting.packs else UNSTATED
    record.deal(dealer, pack if len(pack.hands[0]) == record.match.next_settings().hand_size else UNSTATED)


def prepare(host: Host, sitting: OpenMatch) -> None:
    """Bring a record to the point where there is something to see."""
    if sitting.record.match.game:
        sitting.record.resume()
    else:
        deal(host, sitting)


def table_for(stage: Stage, sitting: OpenMatch) -> "Table[Any]":
    # The tables' menus lead back here, so they cannot be imported at the top.
    from retro_crib.scenes.classic.table import ClassicTable
    from retro_crib.scenes.grid.table import GridTable

    return (GridTable if sitting.record.match.settings.game == "grid" else ClassicTable)(stage, sitting)


def begin(stage: Stage, settings: Settings) -> None:
    sit(stage, OpenMatch(Record.new(settings)))


def sit(stage: Stage, sitting: OpenMatch, *, dealt: bool = False) -> None:
    """Play on from wherever the record ends."""
    if sitting.damage:
        text = f"{sitting.damage}\n\nWhat can be read can be played on, as a match of its own. The file stays as it is."
        rest = replace(sitting, damage="", file=None)
        answers = ("Cancel", None, ""), ("Play on", lambda: sit(stage, rest), "p")
        stage.push(Question(stage, "Damaged file", text, *answers))
        return
    dealt = dealt or sitting.record.match.game is None
    prepare(stage.host, sitting)
    table = table_for(stage, sitting)
    stage.show(table)
    table.go(table.dealing() if dealt else iter(()))
    table.keep()
