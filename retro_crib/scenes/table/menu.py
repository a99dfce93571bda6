"""What the menu bar holds."""

from functools import partial
from typing import TYPE_CHECKING, Any

from retro_crib.scenes.menus import choices, files
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.review import Review, reviewable
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.ui.dialogs import Confirm, Form
from retro_crib.scenes.ui.rows import Row, bar
from retro_crib.scenes.ui.stage import Stage

if TYPE_CHECKING:
    from retro_crib.scenes.table.table import Table


def leave(stage: Stage) -> None:
    text = "Leave this game? It is kept, and Continue brings it back."
    stage.push(Confirm(stage, "Quit", text, stage.home))


def items(table: "Table[Any]", title: str) -> list[Row]:
    stage, sitting, settings, game = table.stage, table.sitting, table.settings, table.settings.game
    setting = partial(choices.setting, stage, table.wished, settings, table.change)
    match title:
        case "File":
            return [
                Row("New Match", stage.opener(Options, game)),
                Row("Open…", stage.opener(files.Open), key="f3"),
                Row("Save", partial(files.save, stage, sitting), key="f2"),
                Row("Save As…", stage.opener(files.SaveAs, sitting)),
                Row("Quit to title", partial(leave, stage), key="q"),
                Row("Exit", stage.exit),
            ]
        case "Game":
            over = table.game.over or bool(table.match.past)
            dealt = reviewable(sitting) > 0
            return [
                Row("Hint", table.ask, key="h"),
                setting("tutor"),
                Row("Statistics", stage.opener(Statistics, sitting), key="i"),
                bar(Row("Review", stage.opener(Review, sitting), key="r"), stage, "Finish a deal first." * (not dealt)),
                bar(Row("Fair deal", stage.opener(FairDeal, sitting)), stage, "Finish a game first." * (not over)),
            ]
        case "Options":
            form = stage.opener(Form, "Game Length", lambda: choices.lengths(table.settings, table.change))
            length = [Row("Game Length…", form)] if game == "classic" else []
            return [*length, *map(setting, choices.RULES[game]), Row("Controls…", stage.opener(Controls))]
        case "Table":
            names = ("board", "table", "shading") if game == "classic" else ("table", "shading")
            return [*map(setting, names), *choices.looks(stage)]
    return [
        Row("How to play", stage.opener(Manual, game), key="f1"),
        Row("Counting", stage.opener(Manual, game, "counting")),
        Row("Keys", stage.opener(Manual, game, "keys")),
        Row("About", stage.opener(About)),
    ]
