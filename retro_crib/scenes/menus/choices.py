"""The settings and preferences as rows, for the forms and the menus alike."""

from collections.abc import Callable
from dataclasses import replace

from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.rules.house_rules import LEVELS
from retro_crib.rules.settings import LONGEST, SHORTEST, Settings
from retro_crib.scenes.ui.rows import Row, bar, choice, number, word
from retro_crib.scenes.ui.stage import Stage

Change = Callable[[Settings], object]

_TEXTS = {
    "target": ("Length", "One deal, or deals until a total reaches the mark."),
    "crib": ("Crib", "A sixth hand for the dealer: the cut and two cards from each side."),
    "cube": ("Doubling cube", "A die doubles one row and column, or the crib. Roll before or after play."),
    "level": ("Level", "How well the C64 plays. It never sees your cards."),
    "look-ahead": ("Look-ahead", "See all your cards, and choose the card as well as the cell."),
    "pegging": ("Pegging", "Have your pegs moved for you, or count and peg for yourself."),
    "muggins": ("Muggins", "When you peg for yourself, the C64 takes what you miss in the show."),
    "quick-peg": ("Quick Peg", "Pegs jump, and do not walk."),
    "one-click": ("One-click play", "One click plays a card."),
    "voice": ("Voice", "The C64 calls its counts aloud."),
    "board": ("Board", "The shape of the pegboard."),
    "table": ("Colour", ""),
    "shading": ("Shading", ""),
    "tutor": ("Tutor", "Stops you before a costly move."),
}
_RULED_OUT = {"crib": "A single deal has no crib.", "look-ahead": "Look-ahead is not offered at Expert."}


def _shown(name: str, value: str) -> str:
    if name == "level":
        return f"{value} {word(LEVELS[int(value) - 1])}"
    if name == "shading":
        return f"{value}%"
    return {"single": "Single deal", "standard": "Standard N"}.get(value, word(value))


def setting(stage: Stage, wished: Settings, settings: Settings, change: Change, name: str) -> Row:
    """It turns the wish and shows the fact, so that passing Single deal or Expert does not lose what they rule out."""
    label, note = _TEXTS[name]
    row = choice(
        name,
        label,
        list(settings.choices(name)),
        wished.get(name),
        lambda value: change(wished.set(name, value)),
        lambda _: _shown(name, settings.get(name)),
    )
    return bar(row._replace(note=note), stage, _RULED_OUT[name] if settings.ruled_out(name) else "")


def lengths(settings: Settings, change: Change) -> list[Row]:
    """Classic's game length and lurch marks. A new length puts the marks back at 30 and 60 short of it."""
    target, (first, second) = settings.target or 0, settings.marks

    def mark(lurch: int, double: int) -> None:
        change(replace(settings, lurch=(lurch, min(double, lurch))))

    rows = [
        number(
            "target",
            "Game length",
            target,
            SHORTEST,
            LONGEST,
            lambda to: change(replace(settings, target=to, lurch=None)),
        ),
        number("lurch", "Lurch", first, 0, target, lambda to: mark(to, second)),
        number("double lurch", "Double lurch", second, 0, first, lambda to: mark(first, to)),
    ]
    notes = ("The hole that wins.", "A loser short of it loses two games.", "A loser short of it loses three.")
    steps = "\nArrows go by 1, a press by 30."
    return [row._replace(note=note + steps) for row, note in zip(rows, notes, strict=True)]


def looks(stage: Stage) -> list[Row]:
    """The preferences that hold for every match."""

    def preference(label: str, name: str, values: list[object]) -> Row:
        return choice(name, label, values, getattr(stage.host.preferences, name), lambda to: stage.prefer(**{name: to}))

    own = "The letters come from your character set." if stage.host.charset else ""
    return [
        preference("Four colours", "four_colours", [False, True]),
        bar(preference("Letters", "letters", [*faces()]), stage, own),
        preference("Palette", "palette", [*PALETTES]),
        preference("Scanlines", "scanlines", [False, True]),
        preference("Full screen F11", "full_screen", [False, True]),
        preference("Sound", "sound", [False, True]),
    ]
