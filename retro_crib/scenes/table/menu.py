"""What the menu bar holds."""

from functools import partial
from typing import Protocol

from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.link.invitation import Invitation
from retro_crib.scenes.link.offer import offer_seat
from retro_crib.scenes.menus import choices, files, leaving
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_people import Claims
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.review import Review, reviewable
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.ui.dialogs import Confirm, Form
from retro_crib.scenes.ui.page import nothing
from retro_crib.scenes.ui.rows import Row, bar


class HasMenus(Protocol):
    club: Club
    open_match: OpenMatch
    record: Record
    wished: Settings

    def change(self, wished: Settings) -> None: ...

    def ask(self) -> None: ...

    def guide(self) -> None: ...


_NEAR = ("save", "save as", "controls", "screens")  # they name files or ports
_HOSTS = ("new", "open", "quit", "exit", "record", "length")


def menu_rows(table: HasMenus, title: str) -> list[Row]:
    club = table.club
    rows = {"File": _file, "Game": _game, "Options": _options, "Table": _table, "Help": _help}[title](table)
    left_out = (_NEAR if club.stage.platform.afar else ()) + (_HOSTS if club.leave else ())
    return [row for row in rows if row.id not in left_out]


def _setting(table: HasMenus, name: str) -> Row:
    stage = table.club.stage
    row = choices.setting(stage, table.wished, table.record.match.settings, table.change, name)
    return bar(row, stage, "Only the host can change that." if table.club.leave else "")


def _file(table: HasMenus) -> list[Row]:
    club, match, settings = table.club, table.open_match, table.record.match.settings
    rows = [
        Row("new", "New Match", club.opener(Options, settings.game, bool(club.place))),
        Row("open", "Open…", club.opener(files.Open), key="f3"),
        Row("save", "Save", partial(files.save, club, match), key="f2"),
        Row("save as", "Save As…", club.opener(files.SaveAs, match)),
        Row("quit", "Quit to title", club.opener(leaving.Quit, match), key="q"),
        Row("exit", "Exit", partial(leaving.close_game, club)),
    ]
    if club.offer:
        rows.insert(-2, Row("screens", "Second screen…", club.opener(Invitation)))
    elif settings.two_people:
        rows.insert(-2, Row("screens", "Offer a screen", partial(offer_seat, club, partial(club.sit, match))))
    if club.leave:
        text = "Leave this game? The host keeps it, and you can join it again."
        rows.append(Row("leave", "Leave", club.stage.opener(Confirm, "Leave", text, club.leave), key="q"))
    return rows


def _game(table: HasMenus) -> list[Row]:
    club, stage, open_match, match = table.club, table.club.stage, table.open_match, table.record.match
    review = Row("review", "Review", club.opener(Review, open_match), key="r")
    fair = Row("fair", "Fair deal", club.opener(FairDeal, open_match))
    adviser = Row("adviser", "Toss adviser", club.opener(Adviser))
    return [
        Row("hint", "Hint", table.ask, key="h"),
        _setting(table, "tutor"),
        Row("statistics", "Statistics", club.opener(Statistics, open_match), key="i"),
        bar(review, stage, "" if reviewable(match) else "Finish a deal first."),
        bar(fair, stage, "" if match.finished else "Finish a game first."),
        Row("record", "Your record", stage.opener(Career, club.ledger, list(club.catalogue), match.settings.game)),
        bar(adviser, stage, "" if match.deal.turn is None else "Finish this deal first."),
    ]


def _options(table: HasMenus) -> list[Row]:
    club, stage, settings = table.club, table.club.stage, table.record.match.settings
    entry = club.catalogue[settings.game]
    left_out = entry.looks + (choices.COMPUTERS if settings.two_people else ())
    rows = [_setting(table, name) for name in entry.options if name not in left_out]
    if settings.has("lurch"):
        form = stage.opener(
            Form, "Game Length", lambda: choices.lengths(stage, table.record.match.settings, table.change)
        )
        rows.insert(0, Row("length", "Game Length…", form))
    if settings.two_people and not club.place:
        claims = club.opener(Claims, club.seats(table.open_match), nothing)
        rows += _setting(table, "open-cards"), Row("claims", "Devices…", claims)
    return [*rows, Row("controls", "Controls…", stage.opener(Controls))]


def _table(table: HasMenus) -> list[Row]:
    names = (*table.club.catalogue[table.record.match.settings.game].looks, "table", "shading")
    return [*(_setting(table, name) for name in names), *choices.looks(table.club.stage)]


def _help(table: HasMenus) -> list[Row]:
    stage, game = table.club.stage, table.record.match.settings.game
    return [
        Row("rules", "How to play", stage.opener(Manual, game), key="f1"),
        Row("counting", "Counting", stage.opener(Manual, game, "counting")),
        Row("keys", "Keys", stage.opener(Manual, game, "keys")),
        Row("guide", "Guided deal", table.guide),
        Row("about", "About", stage.opener(About)),
    ]
