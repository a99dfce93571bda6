"""A match's settings, and their text form."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from retro_crib.rules.cards import plain
from retro_crib.rules.errors import Illegal, Unreadable, quoted
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import EXPERT, HouseRules
from retro_crib.rules.moves import parse_number, parse_scores
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.taste import Taste

SHORTEST, LONGEST = 31, 361
LONGEST_NAME = 40
NO_GUEST = "none"
LONE_HASH = re.compile(r"(?<!\S)#(?!\S)")  # on a name's line, only this starts a comment
_SWITCH = {"off": False, "on": True}
_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would turn the rest of a line around


def _words(text: str) -> dict[str, Any]:
    return {word: word for word in text.split()}


def _among(word: str, names: str) -> int:
    """Which of the names a word spells or shortens, from 1; or 0."""
    return next((place for place, name in enumerate(names.split(), 1) if len(word) > 2 and name.startswith(word)), 0)


def _parse_date(text: str) -> str:
    """
    >>> {_parse_date(text) for text in ("2026-12-25", "25.12.2026", "12/25/2026", "Friday, Dec 25th 2026")}
    {'2026-12-25'}
    """
    spaced = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text.lower())
    parts = re.sub(r"[-/.,]|(?<=\d)(?:st|nd|rd|th)\b|\bof\b", " ", spaced).split()
    weekday = _among(parts[0], _DAYS) if parts else 0
    match parts[1:] if weekday else parts:
        case [year, month, day] if len(year) == 4 and year.isdigit():
            orders = [(year, month, day)]
        case [first, second, year] if len(year) == 4:
            orders = [(year, second, first), (year, first, second)]
        case _:
            orders = []
    days = set()
    for year, month, day in orders:
        with suppress(ValueError, OverflowError):
            days.add(date(int(year), _among(month, _MONTHS) or int(month), int(day)))
    readings = sorted(each.isoformat() for each in days if weekday in (0, each.isoweekday()))
    if len(readings) > 1:
        raise Unreadable(f"{quoted(text)} could be {' or '.join(readings)}; write it as YYYY-MM-DD")
    if days and not readings:
        raise Unreadable(f"{quoted(text)} names the wrong day of the week")
    if not readings:
        raise Unreadable(f"{quoted(text)} is not a date with a year of four digits; write it as YYYY-MM-DD")
    return readings[0]


def parse_name(text: str) -> str:
    """A seat's name as it was typed, less the spaces around it. An empty one is no name."""
    if _OVERRIDES.search(text) or any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text):
        raise Unreadable(f"a name is printable text on one line, not {quoted(text)}")
    start = next((place for place, char in enumerate(text) if plain(char).strip()), len(text))
    name = text[start:].rstrip()
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"a name has at most {LONGEST_NAME} characters, and {quoted(name)} has {len(name)}")
    if LONE_HASH.search(name):
        raise Unreadable(f"a # that stands alone would start a comment, so {quoted(name)} cannot be a name")
    return name


def _parse_seed(text: str) -> str:
    word = text.lstrip(":")  # a record would take a first colon for its keyword's
    if len(word.split()) != 1 or not word.isprintable() or "#" in word or len(word) > 200:
        raise Unreadable(f"a seed is one word of at most 200 characters, without #, not {quoted(text)}")
    return word.strip()


def _parse_guest(text: str) -> str:
    word = text.lower()
    if word != NO_GUEST and not re.fullmatch("[0-9a-f]{16}", word):
        raise Unreadable(f"guest must be {NO_GUEST} or the 16 characters that the game wrote, not {quoted(text)}")
    return word


CHOICES: dict[str, dict[str, Any]] = {
    "level": {str(level): level for level in (1, 2, 3, 4)},
    "crib": _SWITCH,
    "cube": _words("off pre post"),
    "look-ahead": _SWITCH,
    "pegging": _words("auto manual"),
    "muggins": _SWITCH,
    "board": _words("standard traditional snake spiral"),
    "voice": _words("none male female"),
    "table": _words("green blue red purple brown grey cyan"),
    "shading": {str(share): share for share in (25, 50, 75, 100)},
    "quick-peg": _SWITCH,
    "one-click": _SWITCH,
    "tutor": _SWITCH,
    "pace": _words("easy brisk"),
    "first-deal": _words("alternate loser"),
    "line-scores": _SWITCH,
    "opponent": _words("computer person"),
    "open-cards": _SWITCH,
    "tutor-2": {"same": None, **_SWITCH},
    "pace-2": {"same": None, **_words("easy brisk")},
    "one-click-2": {"same": None, **_SWITCH},
}


@dataclass(frozen=True)
class Settings(HouseRules):
    level: int = 1
    seed: str = ""
    date: str = ""
    start: tuple[int, int] = (0, 0)
    board: str = "standard"
    voice: str = "none"
    table: str = "green"
    shading: int = 100
    quick_peg: bool = False
    one_click: bool = False
    tutor: bool = False
    pace: str = "easy"
    first_deal: str = "alternate"
    line_scores: bool = True
    opponent: str = "computer"
    open_cards: bool = False
    # Between two people, seat 2 has its own taste. Where one of these is None, it has the same as seat 1.
    tutor_2: bool | None = None
    pace_2: str | None = None
    one_click_2: bool | None = None
    guest: str = NO_GUEST  # While seat 2 is at a second screen, this names its invitation. It is no secret.
    names: tuple[str, str] = ("", "")  # by seat; each has a line of its own, `name S TEXT`

    @staticmethod
    def of(game: str) -> "Settings":
        return Settings(game, GAMES[game].target)

    @property
    def hand_size(self) -> int:
        return GAMES[self.game].hand_size(self)

    @property
    def two_people(self) -> bool:
        return self.opponent == "person"

    @property
    def has_guest(self) -> bool:
        """Whether seat 2 is a person at another screen."""
        return self.two_people and self.guest != NO_GUEST

    def taste(self, seat: int) -> Taste:
        if seat == 0 or not self.two_people:
            return Taste(self.tutor, self.pace, self.one_click)
        return Taste(
            self.tutor if self.tutor_2 is None else self.tutor_2,
            self.pace if self.pace_2 is None else self.pace_2,
            self.one_click if self.one_click_2 is None else self.one_click_2,
        )

    def with_taste(self, seat: int, taste: Taste) -> "Settings":
        """Return these settings with one person's taste changed, and the other's left as it was."""
        if not self.two_people:
            return replace(self, **taste._asdict())
        first, second = replace_at((self.taste(0), self.taste(1)), seat, taste)
        return replace(self, **first._asdict(), tutor_2=second.tutor, pace_2=second.pace, one_click_2=second.one_click)

    def without_seats(self) -> "Settings":
        """Return these settings as another match could use them, without what belongs to this one's seat 2."""
        return replace(self, tutor_2=None, pace_2=None, one_click_2=None, guest=NO_GUEST)

    def called(self, seat: int) -> str:
        return self.names[seat] or f"seat {seat + 1}"

    def _owner(self, name: str) -> str:
        return next((game for game, rules in GAMES.items() if name in rules.settings), self.game)

    def has(self, name: str) -> bool:
        return self._owner(name) == self.game

    def choices(self, name: str) -> dict[str, Any]:
        """A setting's words and their values, where they can be listed."""
        if name == "game":
            return {game: game for game in GAMES}
        return GAMES[self.game].targets if name == "target" else CHOICES.get(name, {})

    def ruled_out(self, name: str) -> bool:
        """Whether the other settings leave no room for this one."""
        return (name == "crib" and self.target is None) or (
            name == "look-ahead" and self.level == EXPERT and not self.two_people
        )

    def get(self, name: str) -> str:
        """A setting as a record spells it."""
        value = self.marks if name == "lurch" else getattr(self, name.replace("-", "_"))
        if isinstance(value, tuple):
            return f"{value[0]} {value[1]}"
        return next((word for word, meaning in self.choices(name).items() if meaning == value), str(value))

    def set(self, name: str, text: str) -> "Settings":
        """These settings with one changed, from its words in a record."""
        if name == "name":
            seat, _, typed = text.partition(" ")
            return replace(
                self, names=replace_at(self.names, parse_number(seat, 1, 2, "a seat") - 1, parse_name(typed))
            )
        if not self.has(name):
            raise Illegal(f"{name} is a setting of the {self._owner(name)} game, not of the {self.game} game")
        return replace(self, **{name.replace("-", "_"): self._parse(name, plain(text).strip())})

    def _parse(self, name: str, text: str) -> Any:  # noqa: ANN401 - each setting has a type of its own
        if choices := self.choices(name):
            word = text.lower().replace("gray", "grey")
            if word not in choices:
                raise Unreadable(f"{name} must be one of {', '.join(choices)}, not {quoted(text)}")
            return choices[word]
        if name == "target":
            return parse_number(text, SHORTEST, LONGEST, "target")
        if name in ("lurch", "start"):
            return parse_scores(text, 999, name)
        if name == "guest":
            return _parse_guest(text)
        return _parse_seed(text) if name == "seed" else _parse_date(text)

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        if self.crib and self.ruled_out("crib"):
            raise Illegal("a single deal has no crib; set the target to 100, 300 or 500")
        if self.look_ahead and self.ruled_out("look-ahead"):
            raise Illegal("look-ahead is not offered at level 4")
        if self.target and max(self.start) >= self.target:
            raise Illegal(f"the start scores must be below the target of {self.target}")
        if self.target and not self.marks[1] <= self.marks[0] <= self.target:
            raise Illegal(f"the lurch marks must fall in order, as in 91 61, and not pass the target of {self.target}")

    def consistent(self) -> "Settings":
        """These settings with those that the others rule out switched off."""
        return replace(
            self,
            crib=self.crib and not self.ruled_out("crib"),
            look_ahead=self.look_ahead and not self.ruled_out("look-ahead"),
            lurch=self.lurch if self.marks[1] <= self.marks[0] <= (self.target or 0) else None,
        )

    def changes(self, old: "Settings") -> list[tuple[str, str]]:
        """The names and words that turn the old settings into these. No line takes a seed or a date away."""
        before = {name: old.get(name) for name in NAMES}
        before["lurch"] = replace(old, target=self.target).get("lurch")  # marks may follow the target by themselves
        changed = [name for name in NAMES if self.has(name) and self.get(name) not in ("", before[name])]
        renamed = [("name", f"{seat + 1} {name}") for seat, name in enumerate(self.names) if name != old.names[seat]]
        return [(name, self.get(name)) for name in changed] + renamed


# The settings that a line or a flag gives by name and value.
NAMES = tuple(field.name.replace("_", "-") for field in fields(Settings) if field.name != "names")
# These belong to seat 2 of one match, so no flag sets them and no later match inherits them.
SEAT_2_NAMES = ("tutor-2", "pace-2", "one-click-2", "guest")
