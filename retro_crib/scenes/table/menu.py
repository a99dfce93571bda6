"""What a table's menu bar holds. Each row names the right that it needs, and a screen without it has no such row."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.invitation import NEARBY
from retro_crib.matches.news import Phrase
from retro_crib.players import coach
from retro_crib.rules.settings import Settings
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus import choices, files, leaving
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.two_people import Claims
from retro_crib.scenes.review import glance
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table.scorecard import ScorecardScreen
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui.controls import Act, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Form
from retro_crib.scenes.ui.rows import Row, greyed_out

# These settings cannot change in the middle of a deal, or of a game.
_TAKES_EFFECT = {"crib": "deal", "cube": "deal", "look-ahead": "deal", "target": "game", "lurch": "game"}
_WITH_HOT_KEYS = ("File", "Game", "Help")
_MOST_ROWS = 10
_NOTES = {
    "say": "Send a few words to the other screen.",
    "new": "Choose options, and begin afresh.",
    "open": "Go back to an earlier match, or open a saved one.",
    "save": "Write this match to its own file.",
    "save as": "Write this match to a new file.",
    "screens": "Seat the other player at a second computer, or at a C64.",
    "quit": "Leave the table, for the title screen.",
    "exit": "Close Retro Crib.",
    "leave": "Hang up. The host keeps the match.",
    "hint": "See the best move, and the reason.",
    "scorecard": "See each game so far, and how the match stands.",
    "statistics": "See graphs of this game and of the match.",
    "glance": "See the last finished deal at a glance.",
    "review": "Go over the moves of finished deals.",
    "fair": "Check that the deals were not rigged.",
    "record": "See your wins and your best hands.",
    "adviser": "Find the best toss from any six cards.",
    "length": "Set the hole that wins, and the marks for a lurch.",
    "claims": "Say who plays with which device.",
    "controls": "Set up a joystick, a mouse or an adapter.",
    "screen": "Change the letters, the picture, the sound and the music.",
    "rules": "Read the rules, with pictures.",
    "counting": "Learn to count fifteens, pairs and runs.",
    "keys": "See what each key and button does.",
    "guide": "Get tips for this deal, each just when you need it.",
    "about": "See the version, and who made the games.",
}


def why_no_coach(cursor: Cursor) -> str:
    """A player whose Coach row says On is told what is still missing."""
    if not cursor.settings.coach:
        return "The coach is off."
    if cursor.coach_waits_for_next_game:
        return "The coach is off until this game ends."
    return "The coach is off until both want it." if cursor.has_other_screen else "The coach is off."


class _Item(NamedTuple):
    right: Right
    row: Row


class SettingsEditor:
    """It keeps what the player has asked for apart from what the other settings allow.

    So turning past Single deal, on the way to another length, does not lose the crib.
    """

    def __init__(self, context: Context, cursor: Cursor, status: Status) -> None:
        self._stage = context.stage
        self._cursor = cursor
        self._status = status
        self._pending: dict[str, object] = {}  # What was asked for and is ruled out, by field.

    @property
    def pending(self) -> Settings:
        return replace(self._cursor.settings, **self._pending)  # type: ignore[arg-type]

    def reset(self) -> None:
        self._pending = {}

    def change(self, wanted: Settings) -> None:
        before = self._cursor.settings
        level_is_allowed = self._cursor.allows_level(wanted.level)
        allowed = wanted if level_is_allowed else replace(wanted, level=before.level)
        self._cursor.change(allowed.consistent())
        after = self._cursor.settings
        self._pending = {name: value for name, value in vars(wanted).items() if value != getattr(after, name)}
        changed = [name for name, _ in after.changes(before)]
        if not level_is_allowed and not changed:
            self._stage.notify("No Expert in a deal with look-ahead.")
        waits = [_TAKES_EFFECT[name] for name in changed if name in _TAKES_EFFECT]
        if "coach" in changed and after.coach and self._cursor.coach_waits_for_next_game:
            waits.append("game")
        self._status.message = f"From the next {waits[0]} on." if waits else ""

    def row(self, name: str) -> Row:
        row = choices.setting(self._stage, self.pending, self._cursor.settings, self.change, name)
        return greyed_out(row, self._stage, "" if self._cursor.may_change(name) else "Only the host can change that.")


class TableMenus:
    def __init__(self, context: Context, cursor: Cursor, status: Status, *, hint: Act, guide: Act) -> None:
        self._context = context
        self._stage = context.stage
        self._cursor = cursor
        self._hint = hint
        self._guide = guide
        self.editor = SettingsEditor(context, cursor, status)

    def rows(self, title: str) -> list[Row]:
        menus: dict[str, Callable[[], list[_Item]]] = {
            "File": self._file,
            "Game": self._game,
            "Options": self._options,
            "Table": self._table,
            "Help": self._help,
        }
        return self._allowed(menus[title]())

    def _allowed(self, items: list[_Item]) -> list[Row]:
        rows = [item.row for item in items if self._cursor.role.allows(item.right)]
        return [row if row.note else row._replace(note=_NOTES[row.id]) for row in rows]

    def row_with_key(self, key: str) -> Row | None:
        rows = (row for title in _WITH_HOT_KEYS for row in self.rows(title))
        return next((row for row in rows if row.key == key.lower()), None)

    def _setting(self, name: str) -> _Item:
        """Every player may see a setting, even one that they may not change."""
        return _Item(Right.USE_MENUS, self.editor.row(name))

    def _file(self) -> list[_Item]:
        context = self._context
        settings = self._cursor.settings
        server = server_of(context)
        invitee = server.invitation.invitee if server else NEARBY
        new = context.opener(Options, settings.game, invitee if self._cursor.has_other_screen else None)
        text = "Leave this game? The host keeps it, and you can join it again."
        leave = self._stage.opener(Confirm, "Leave", text, context.hang_up, "icon-telephone")
        return [
            _Item(Right.CHOOSE_MATCH, Row("new", "New Match", new)),
            _Item(Right.CHOOSE_MATCH, Row("open", "Open…", context.opener(files.Open), key="f3")),
            _Item(Right.NAME_FILES, Row("save", "Save", partial(files.save_current, context), key="f2")),
            _Item(Right.NAME_FILES, Row("save as", "Save As…", partial(files.save_current_as, context))),
            *self._second_screen(),
            _Item(
                Right.CHOOSE_MATCH, Row("quit", "Quit to title", context.opener(leaving.Quit, self._cursor), key="q")
            ),
            _Item(Right.EXIT, Row("exit", "Exit", partial(leaving.close_game, context))),
            _Item(Right.HANG_UP, Row("leave", "Leave", leave, key="q")),
        ]

    def _second_screen(self) -> list[_Item]:
        context = self._context
        session = context.library.current
        if server := server_of(context):
            return [_Item(Right.INVITE, Row("screens", "Second screen…", server.open_dialog))]
        if session and self._cursor.shares_screen:
            return [
                _Item(Right.INVITE, Row("screens", "Offer a screen", partial(hosting.ask_which_line, context, session)))
            ]
        return []

    def _game(self) -> list[_Item]:
        context = self._context
        cursor = self._cursor
        scoreboard = cursor.scoreboard
        game = cursor.settings.game

        def open_career() -> None:
            library = context.library
            self._stage.push(Career(self._stage, library.career, list(context.catalogue), game, library.practice))

        def unless(is_possible: object, why: str, row: Row) -> Row:
            return greyed_out(row, self._stage, "" if is_possible else why)

        statistics = Row("statistics", "Statistics", context.opener(Statistics, cursor), key="i")
        last_deal = Row("glance", "Last deal", context.opener(glance.Glance, cursor), key=glance.KEY)
        review = Row("review", "Review", context.opener(Review, cursor), key="r")
        fair = Row("fair", "Fair deal", context.opener(FairDeal, cursor))
        adviser = Row("adviser", "Toss adviser", context.opener(Adviser))
        adviser = unless(cursor.view.turn is None, "Finish this deal first.", adviser)
        scorecard = Row("scorecard", "Scorecard", context.opener(ScorecardScreen, cursor))
        no_coach = why_no_coach(cursor)
        # Help comes first. Looking back follows, from the last deal out to the whole record.
        items = [
            _Item(Right.USE_COACH, unless(cursor.has_coach, no_coach, Row("hint", "Hint", self._hint, key="h"))),
            _Item(Right.USE_COACH, unless(cursor.has_coach, no_coach, self.editor.row("tutor"))),
            _Item(Right.USE_COACH, self.editor.row("coach")),
            _Item(Right.USE_COACH, unless(cursor.has_coach, no_coach, adviser)),
            _Item(Right.LOOK_BACK, unless(scoreboard.reviewable_games, "Finish a deal first.", last_deal)),
            _Item(Right.LOOK_BACK, unless(scoreboard.reviewable_games, "Finish a deal first.", review)),
            _Item(Right.LOOK_BACK, unless(scoreboard.finished_games, "Finish a game first.", fair)),
            _Item(Right.LOOK_BACK, statistics),
            *([_Item(Right.LOOK_BACK, scorecard)] if scoreboard.scorecard.has_end else []),
            _Item(Right.SEE_CAREER, Row("record", "Your record", open_career)),
        ]
        if cursor.has_other_screen:
            items.insert(0, _Item(Right.SPEAK, Row("say", "Say", nothing, submenu=self._phrases)))
        left_out = set() if coach.covers(game) else {"hint", "tutor", "coach", "review"}
        if game not in glance.PAGES:
            left_out.add("glance")
        if len(self._allowed(items)) > _MOST_ROWS:
            left_out.add("fair")  # The review offers it too.
        return [item for item in items if item.row.id not in left_out]

    def _phrases(self) -> list[Row]:
        return [Row(each.name, each.value, partial(self._cursor.tell, each), note=_NOTES["say"]) for each in Phrase]

    def _options(self) -> list[_Item]:
        stage = self._stage
        cursor = self._cursor
        settings = cursor.settings
        entry = self._context.catalogue[settings.game]
        items = []
        if settings.has("lurch"):
            form = stage.opener(
                Form, "Game Length", lambda: choices.lengths(stage, cursor.settings, self.editor.change)
            )
            items.append(_Item(Right.CHANGE_MATCH, Row("length", "Game Length…", form)))
        for name in entry.options:
            is_for_computer = name in choices.FOR_THE_COMPUTER
            if name not in entry.looks and not (is_for_computer and settings.two_people):
                items.append(self._setting(name))
        if cursor.shares_screen:
            claims = self._context.opener(Claims, settings.names, nothing)
            items.append(self._setting("open-cards"))
            items.append(_Item(Right.CHANGE_MATCH, Row("claims", "Devices…", claims)))
        items.append(_Item(Right.SET_UP_COMPUTER, Row("controls", "Controls…", stage.opener(Controls))))
        return items

    def _table(self) -> list[_Item]:
        entry = self._context.catalogue[self._cursor.settings.game]
        return [
            *(self._setting(name) for name in (*entry.looks, "table", "shading")),
            _Item(Right.USE_MENUS, choices.deck(self._stage)),
            _Item(Right.USE_MENUS, Row("screen", "Screen and sound", nothing, submenu=self._screen_and_sound)),
        ]

    def _screen_and_sound(self) -> list[Row]:
        items = [
            _Item(Right.USE_MENUS, choices.letters(self._stage)),
            *(_Item(Right.SET_UP_COMPUTER, row) for row in choices.window_looks(self._stage)),
            *(_Item(Right.USE_MENUS, row) for row in choices.sounds(self._stage)),
        ]
        return self._allowed(items)

    def _help(self) -> list[_Item]:
        stage = self._stage
        game = self._cursor.settings.game
        rows = [
            Row("rules", "How to play", stage.opener(Manual, game), key="f1"),
            Row("counting", "Counting", stage.opener(Manual, game, "counting")),
            Row("keys", "Keys", stage.opener(Manual, game, "keys")),
            Row("guide", "Guided deal", self._guide),
            Row("about", "About", stage.opener(About)),
        ]
        return [_Item(Right.USE_MENUS, row) for row in rows]
