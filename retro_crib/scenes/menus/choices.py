"""The settings and preferences as rows, for the forms and the menus alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.rules.house_rules import CLUB, LEVELS
from retro_crib.rules.scorecard import Scorecard
from retro_crib.rules.settings import LONGEST, SHORTEST, Settings
from retro_crib.scenes.pieces.match_marks import title_of
from retro_crib.scenes.ui.controls import nothing
from retro_crib.scenes.ui.number_entry import number
from retro_crib.scenes.ui.rows import Row, choice, greyed_out, word
from retro_crib.scenes.ui.stage import Stage

Change = Callable[[Settings], object]

_TEXTS = {
    "target": ("Length", "Play one deal, or play on until a side reaches this total."),
    "match": ("Match", "An open match never ends. The other kinds end with a winner."),
    "crib": ("Crib", "The dealer gets a sixth hand, of the cut and two cards from each side."),
    "cube": ("Doubling cube", "A die doubles two lines or the crib. Roll it before the play, or after."),
    "level": ("Level", "Choose how well the computer plays. It never sees your cards."),
    "look-ahead": ("Look-ahead", "See all your cards, and choose the card as well as the cell."),
    "pegging": ("Pegging", "Have your pegs moved for you, or count and peg for yourself."),
    "muggins": ("Muggins", "In the show, your opponent pegs the points by which you miscount."),
    "quick-peg": ("Quick Peg", "The pegs jump to their holes, and do not walk."),
    "one-click": ("One click", "One click plays a card, in place of two."),
    "voice": ("Voice", "The computer calls its counts aloud."),
    "board": ("Board", "Choose the shape of the pegboard."),
    "table": ("Colour", "Choose the colour of the table."),
    "shading": ("Shading", "The table can be solid, or dotted as on an old Mac."),
    "tutor": ("Tutor", "The tutor stops you before a costly move."),
    "coach": ("Coach", "Turn it off, and there is no hint, tutor or adviser in this game."),
    "opponent": ("Opponent", "Play the computer, or another person at this screen."),
    "open-cards": ("Open cards", "If this is off, each looks away while the other sees their hand."),
    "pace": ("Pace", "Brisk skips the steps with no choice and plays a card on one click."),
    "first-deal": ("Next game", "The first deal can go by turns, or to the loser of the game before."),
    "line-scores": ("Line scores", "See what each line scores so far. The game of 1998 did not show it."),
}
_PREFERENCE_TEXTS = {
    "four_colours": ("Four colours", "Clubs are green and diamonds are blue."),
    "letters": ("Letters", "Choose the style of all the text."),
    "palette": ("Palette", "Choose between two versions of the Commodore 64's sixteen colours."),
    "scanlines": ("Scanlines", "Add dark lines, as on an old monitor."),
    "full_screen": ("Full screen", "Fill the whole display."),
    "stretch": ("Stretch", "A full screen is filled to its edges, and has no border."),
    "sound": ("Sound", "Turn it off to silence everything."),
    "music": ("Music", "Play the title tune and the fanfares."),
}
_WORDS = {"single": "Single deal", "standard": "Standard N", "loser": "Loser deals"}
_STREETS = range(SHORTEST, LONGEST + 1, 30)
_RULED_OUT = {"crib": "A single deal has no crib.", "look-ahead": "Look-ahead is not offered at Expert."}
_CLUB_LENGTH = "A club card is played to 121, with one skunk line, at 91."
FOR_THE_COMPUTER = ("level", "voice")


def _shown(name: str, value: str) -> str:
    if name == "level":
        return f"{value} {word(LEVELS[int(value) - 1])}"
    if name == "match":
        return title_of(value)
    if name == "shading":
        return "Solid" if value == "100" else f"{value}%"
    return _WORDS.get(value, word(value))


def _note(name: str, settings: Settings) -> str:
    card = Scorecard(settings.match)
    if name == "match" and card.is_club:
        return "Play nine games to 121, as at clubs. A win is 2 points, and a skunk is 3."
    if name == "match" and card.has_end:
        proviso = "A lurch counts as two." if settings.has("lurch") else "A draw counts for neither."
        return f"The first to {card.games_to_win} games wins the match. {proviso}"
    if name == "coach" and settings.two_people:
        return "You get hints, the tutor and the adviser only if you both want them."
    return _TEXTS[name][1]


def setting(stage: Stage, pending: Settings, settings: Settings, change: Change, name: str) -> Row:
    """Return a row that changes the pending settings, and shows the value that the others leave in force."""
    label, _ = _TEXTS[name]
    note = _note(name, settings)
    row = choice(
        name,
        label,
        list(settings.choices(name)),
        pending.get(name),
        lambda value: change(pending.set(name, value)),
        lambda _: _shown(name, settings.get(name)),
    )
    if name in FOR_THE_COMPUTER and settings.two_people:
        return greyed_out(row, stage, "That is for games against the computer.")
    return greyed_out(row._replace(note=note), stage, _RULED_OUT[name] if settings.ruled_out(name) else "")


def lengths(stage: Stage, settings: Settings, change: Change) -> list[Row]:
    """Classic's game length and lurch marks. A new length puts the marks back at 30 and 60 short of it."""
    target = settings.target or 0
    first, second = settings.marks

    def lengthen(to: int) -> None:
        usual = replace(settings, target=to, lurch=None)
        # A mark at hole 1 would catch no one.
        lurch, double = (mark if mark > 1 else 0 for mark in usual.marks)
        change(usual if (lurch, double) == usual.marks else replace(usual, lurch=(lurch, double)))

    def mark(lurch: int, double: int) -> None:
        change(replace(settings, lurch=(lurch, min(double, lurch))))

    other = "You can type any number." if stage.device == "keyboard" else "Choose the line to enter any number."
    length = Row("target", "Game length", nothing, note=f"This is the hole that wins. {other}")
    lurch = Row("lurch", "Lurch", nothing, note="A loser short of this is lurched, or skunked, and loses two games.")
    double = Row("double lurch", "Double lurch", nothing, note="A loser short of this loses three games.")
    rows = [
        number(stage, length, target, range(SHORTEST, LONGEST + 1), _STREETS, lengthen),
        number(stage, lurch, first, range(target + 1), (0, *_STREETS), lambda to: mark(to, second)),
        number(stage, double, second, range(first + 1), (0, *_STREETS), lambda to: mark(first, to)),
    ]
    if settings.match != CLUB:
        return rows
    return [greyed_out(row._replace(typed=None), stage, _CLUB_LENGTH) for row in rows]


def _preference(stage: Stage, name: str, values: Sequence[object] = (False, True)) -> Row:
    label, note = _PREFERENCE_TEXTS[name]
    present = getattr(stage.platform.preferences, name)
    row = choice(name, label, values, present, lambda value: stage.prefer(**{name: value}))
    return row._replace(note=note)


def deck(stage: Stage) -> Row:
    return _preference(stage, "four_colours")


def letters(stage: Stage) -> Row:
    why_not = "The letters come from your character set." if stage.platform.charset else ""
    return greyed_out(_preference(stage, "letters", faces()), stage, why_not)


def window_looks(stage: Stage) -> list[Row]:
    """Return the looks that only a window has, and a screen at the end of a line has not."""
    return [
        _preference(stage, "palette", list(PALETTES)),
        _preference(stage, "scanlines"),
        _preference(stage, "full_screen"),
        _preference(stage, "stretch"),
    ]


def sounds(stage: Stage) -> list[Row]:
    return [_preference(stage, "sound"), _preference(stage, "music")]
