"""What the menu bar holds."""

from functools import partial
from typing import Protocol

from retro_crib.rules.settings import Settings
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.club.open_match import OpenMatch
from retro_crib.scenes.menus import choices, files, leaving
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_people import Claims
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.review import Review, reviewable
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.ui.dialogs import Form
from retro_crib.scenes.ui.page import nothing
from retro_crib.scenes.ui.rows import Row, bar


class HasMenus(Protocol):
    club: Club
    open_match: OpenMatch
    wished: Settings

    def change(self, wished: Settings) -> None: ...

    def ask(self) -> None: ...

    def guide(self) -> None: ...


def menu_rows(table: HasMenus, title: str) -> list[Row]:
    club, stage, open_match, match = table.club, table.club.stage, table.open_match, table.open_match.record.match
    game, entry = match.settings.game, club.catalogue[match.settings.game]
    setting = partial(choices.setting, stage, table.wished, match.settings, table.change)
    match title:
        case "File":
            return [
                Row("new", "New Match", club.opener(Options, game)),
                Row("open", "Open…", club.opener(files.Open), key="f3"),
                Row("save", "Save", partial(files.save, club, open_match), key="f2"),
                Row("save as", "Save As…", club.opener(files.SaveAs, open_match)),
                Row("quit", "Quit to title", club.opener(leaving.Quit, open_match), key="q"),
                Row("exit", "Exit", partial(leaving.close_game, club)),
            ]
        case "Game":
            review = Row("review", "Review", club.opener(Review, open_match), key="r")
            fair = Row("fair", "Fair deal", club.opener(FairDeal, open_match))
            adviser = Row("adviser", "Toss adviser", club.opener(Adviser))
            return [
                Row("hint", "Hint", table.ask, key="h"),
                setting("tutor"),
                Row("statistics", "Statistics", club.opener(Statistics, open_match), key="i"),
                bar(review, stage, "" if reviewable(match) else "Finish a deal first."),
                bar(fair, stage, "" if match.finished else "Finish a game first."),
                Row("record", "Your record", club.opener(Career, game)),
                bar(adviser, stage, "" if match.deal.turn is None else "Finish this deal first."),
            ]
        case "Options":
            rows = [setting(name) for name in entry.options if name not in entry.looks]
            if match.settings.has("lurch"):
                form = stage.opener(
                    Form, "Game Length", lambda: choices.lengths(stage, open_match.record.match.settings, table.change)
                )
                rows.insert(0, Row("length", "Game Length…", form))
            if match.settings.two_people:
                claims = club.opener(Claims, club.seats(open_match), nothing)
                rows = [
                    *(row for row in rows if row.id not in ("level", "voice")),
                    setting("open-cards"),
                    Row("claims", "Devices…", claims),
                ]
            return [*rows, Row("controls", "Controls…", stage.opener(Controls))]
        case "Table":
            return [*map(setting, (*entry.looks, "table", "shading")), *choices.looks(stage)]
    return [
        Row("rules", "How to play", stage.opener(Manual, game), key="f1"),
        Row("counting", "Counting", stage.opener(Manual, game, "counting")),
        Row("keys", "Keys", stage.opener(Manual, game, "keys")),
        Row("guide", "Guided deal", table.guide),
        Row("about", "About", stage.opener(About)),
    ]
