"""A match's settings, and their text form."""

import re
import unicodedata
from dataclasses import dataclass, fields, replace
from itertools import dropwhile
from typing import Any

from retro_crib.rules.card_text import plain
from retro_crib.rules.dates import parse_date
from retro_crib.rules.errors import Illegal, Unreadable, quoted
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import CLUB, CLUB_GAME, CLUB_MARKS, CLUB_TARGET, EXPERT, OPEN, HouseRules
from retro_crib.rules.moves import parse_number, parse_scores
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.taste import Taste

# A classic game's target lies between these.
SHORTEST = 31
LONGEST = 361
HIGHEST_SCORE = 999  # No start score or lurch mark may be higher.
LONGEST_NAME = 40
NO_GUEST = "none"
LONE_HASH = re.compile(r"(?<!\S)#(?!\S)")  # On a name's line, only a # that stands alone starts a comment.

_SWITCH = {"off": False, "on": True}
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")  # They would turn the rest of a line around.
_UNPRINTABLE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")  # These are control characters, surrogates and line breaks.
_CLUB_IS_CLASSIC = "a club card is for the classic game; the grid game can be played as best-of-3, -5 or -7"


def _words(text: str) -> dict[str, Any]:
    """Return the choices of a setting whose values are its own words."""
    return {word: word for word in text.split()}


def is_one_plain_line(text: str) -> bool:
    """Unlike `str.isprintable`, this allows no-break spaces, and the joiners that emoji and some scripts need."""
    has_unprintable = any(unicodedata.category(char) in _UNPRINTABLE_CATEGORIES for char in text)
    return not (has_unprintable or _DIRECTION_OVERRIDES.search(text))


def parse_name(text: str) -> str:
    """Read a seat's name, which is kept as it was typed but for the spaces around it. An empty one is no name."""
    if not is_one_plain_line(text):
        raise Unreadable(f"a name is printable text on one line, not {quoted(text)}")
    name = "".join(dropwhile(_is_blank, text)).rstrip()
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"a name has at most {LONGEST_NAME} characters, and {quoted(name)} has {len(name)}")
    if LONE_HASH.search(name):
        raise Unreadable(f"a # that stands alone would start a comment, so {quoted(name)} cannot be a name")
    return name


def _is_blank(char: str) -> bool:
    return not plain(char).strip()


def _parse_seed(text: str) -> str:
    word = text.lstrip(":")  # In a record, a colon at the start would be read as the one that may follow a keyword.
    if len(word.split()) != 1 or not word.isprintable() or "#" in word or len(word) > 200:
        raise Unreadable(f"a seed is one word of at most 200 characters, without #, not {quoted(text)}")
    return word.strip()


def _parse_guest(text: str) -> str:
    word = text.lower()
    if word != NO_GUEST and not re.fullmatch("[0-9a-f]{16}", word):
        raise Unreadable(f"guest must be {NO_GUEST} or the 16 characters that the game wrote, not {quoted(text)}")
    return word


# For each setting that has a fixed set of values, this maps the words of a record to those values.
CHOICES: dict[str, dict[str, Any]] = {
    "level": {str(level): level for level in (1, 2, 3, 4)},
    "match": _words("open best-of-3 best-of-5 best-of-7 club"),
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
    "coach": {"on": True, "off": False},
    "coach-2": _SWITCH,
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
    coach: bool = True
    coach_2: bool = False  # Whether a guest in seat 2 has agreed to the coach.
    # Between two people, seat 2 has its own taste. Where one of these is None, it has the same as seat 1.
    tutor_2: bool | None = None
    pace_2: str | None = None
    one_click_2: bool | None = None
    guest: str = NO_GUEST  # While seat 2 is at a second screen, this names its invitation. It is no secret.
    names: tuple[str, str] = ("", "")  # Each seat's name has a line of its own, `name S TEXT`.

    @staticmethod
    def of(game: str) -> "Settings":
        """Return a game's default settings."""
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

    def without_guest(self) -> "Settings":
        return replace(self, guest=NO_GUEST)

    def without_seats(self) -> "Settings":
        """Return these settings as another match could use them, without what belongs to this one's seat 2."""
        return replace(self, tutor_2=None, pace_2=None, one_click_2=None, coach_2=False, guest=NO_GUEST)

    def for_lone_game(self) -> "Settings":
        """Return these settings for a game that is taken out of its match. It keeps that match's lurch marks."""
        return replace(self, match=OPEN, lurch=self.marks if self.match == CLUB else self.lurch)

    def called(self, seat: int) -> str:
        """Return a seat's name, or "seat 1" or "seat 2" if it has none."""
        return self.names[seat] or f"seat {seat + 1}"

    def has(self, name: str) -> bool:
        """Return whether a setting applies to this game."""
        return _only_game_with(name) in (None, self.game)

    def choices(self, name: str) -> dict[str, Any]:
        """Map a setting's words to their values. The map is empty if they cannot be listed."""
        if name == "game":
            return {game: game for game in GAMES}
        if name == "target":
            return GAMES[self.game].targets
        if name == "match" and self.game != CLUB_GAME:
            return {word: kind for word, kind in CHOICES[name].items() if kind != CLUB}
        return CHOICES.get(name, {})

    def ruled_out(self, name: str) -> bool:
        """Return whether the other settings forbid switching this one on."""
        if name == "crib":
            return self.target is None
        if name == "look-ahead":
            return self.level == EXPERT and not self.two_people
        return False

    def get(self, name: str) -> str:
        """Return a setting's value as a record spells it."""
        value = self.marks if name == "lurch" else getattr(self, _field_name(name))
        if isinstance(value, tuple):
            return f"{value[0]} {value[1]}"
        for word, meaning in self.choices(name).items():
            if meaning == value:
                return word
        return str(value)

    def set(self, name: str, text: str) -> "Settings":
        """Return these settings with one changed, given as a record spells it."""
        if name == "name":
            number, _, typed = text.partition(" ")
            seat = parse_number(number, 1, 2, "a seat") - 1
            return replace(self, names=replace_at(self.names, seat, parse_name(typed)))
        if not self.has(name):
            raise Illegal(f"{name} is a setting of the {_only_game_with(name)} game, not of the {self.game} game")
        value = self._parse(name, plain(text).strip())
        return replace(self, **{_field_name(name): value})

    def _parse(self, name: str, text: str) -> Any:  # noqa: ANN401 - Each setting has a type of its own.
        choices = self.choices(name)
        word = text.lower().replace("gray", "grey")
        if name == "match":
            word = re.sub(r"^best[-_\s]*of[-_\s]*", "best-of-", word)
            if word == CLUB and word not in choices:
                raise Illegal(_CLUB_IS_CLASSIC)
        if choices:
            if word not in choices:
                raise Unreadable(f"{name} must be one of {', '.join(choices)}, not {quoted(text)}")
            return choices[word]
        if name == "target":
            return parse_number(text, SHORTEST, LONGEST, "target")
        if name in ("lurch", "start"):
            return parse_scores(text, HIGHEST_SCORE, name)
        if name == "guest":
            return _parse_guest(text)
        if name == "seed":
            return _parse_seed(text)
        return parse_date(text)

    @property
    def _marks_fit(self) -> bool:
        lurch, double_lurch = self.marks
        return double_lurch <= lurch <= (self.target or 0)

    def check(self) -> None:
        """Refuse settings that contradict each other."""
        self.check_club_card()
        if self.crib and self.ruled_out("crib"):
            raise Illegal("a single deal has no crib; set the target to 100, 300 or 500")
        if self.look_ahead and self.ruled_out("look-ahead"):
            raise Illegal("look-ahead is not offered at level 4")
        if self.target and max(self.start) >= self.target:
            raise Illegal(f"the start scores must be below the target of {self.target}")
        if self.target and not self._marks_fit:
            raise Illegal(f"the lurch marks must fall in order, as in 91 61, and not pass the target of {self.target}")

    def check_club_card(self) -> None:
        """Refuse a club card with any game, length or lurch marks but a club's."""
        if self.match != CLUB:
            return
        if self.game != CLUB_GAME:
            raise Illegal(_CLUB_IS_CLASSIC)
        if self.target != CLUB_TARGET:
            raise Illegal(f"a club card's games are played to {CLUB_TARGET}, not to {self.target}")
        # The usual marks may be stated, though the second of them counts for nothing.
        if self.lurch not in (None, CLUB_MARKS, HouseRules(target=CLUB_TARGET).marks):
            raise Illegal(f"a club card has one lurch mark, at {CLUB_MARKS[0]}, and it cannot be moved")

    def consistent(self) -> "Settings":
        """Return these settings with any that the others rule out switched off. A club card brings its own length."""
        if self.match == CLUB and self.game == CLUB_GAME:
            return replace(self, target=CLUB_TARGET, lurch=None)
        return replace(
            self,
            crib=self.crib and not self.ruled_out("crib"),
            look_ahead=self.look_ahead and not self.ruled_out("look-ahead"),
            lurch=self.lurch if self._marks_fit else None,
        )

    def changes(self, old: "Settings") -> list[tuple[str, str]]:
        """List the names and values that turn the old settings into these. No line can take a seed or a date away."""
        old_values = {name: old.get(name) for name in NAMES}
        # Lurch marks that follow a new target or a club card by themselves need no line.
        old_values["lurch"] = replace(old, target=self.target, match=self.match).get("lurch")
        changes = []
        for name in filter(self.has, NAMES):
            value = self.get(name)
            if value and value != old_values[name]:
                changes.append((name, value))
        for seat, name in enumerate(self.names):
            if name != old.names[seat]:
                changes.append(("name", f"{seat + 1} {name}"))
        return changes


def _field_name(name: str) -> str:
    return name.replace("-", "_")


def _only_game_with(name: str) -> str | None:
    """Return the game that a setting belongs to, or None if every game has it."""
    for game, rules in GAMES.items():
        if name in rules.settings:
            return game
    return None


# These are the settings that a line or a flag gives by name and value.
NAMES = tuple(field.name.replace("_", "-") for field in fields(Settings) if field.name != "names")
# These belong to seat 2 of one match, so no flag sets them and no later match inherits them.
SEAT_2_NAMES = ("tutor-2", "pace-2", "one-click-2", "coach-2", "guest")
