"""Moves, and their text form."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from retro_crib.rules.card_text import plain
from retro_crib.rules.cards import Card, Cards, parse_cards, spell
from retro_crib.rules.errors import Unreadable, quoted

Verb = Literal["place", "toss", "play", "go", "claim", "turn", "show", "peg"]

SIDE = 5
CLAIMS = ("heels", "play", "go", "hand", "crib")
FORMS = {
    "place": "place CARD ROW COLUMN",
    "toss": "toss CARD [CARD]",
    "play": "play CARD",
    "go": "go",
    "claim": f"claim {'|'.join(CLAIMS)} POINTS",
    "turn": "turn",  # The dealer turns the starter.
    "show": "show",  # The next hand is laid out to be counted.
    "peg": "peg POINTS",  # The peg stands this far ahead, and Done Pegging is still to come.
}

_SCORE_SEPARATORS = re.compile(r"[,:/]|(?<=[\d*])-|\s(?:-|to)\s")
_LOOSE_STAR = re.compile(r"\d\*\d|(?<!\d)\*(?!\d)")  # Such a star touches both scores, or neither.


def parse_number(word: str, low: int, high: int, what: str) -> int:
    """Read a whole number from `low` to `high`. `what` names it in an error."""
    is_number = word.isascii() and word.isdigit() and len(word) < 10
    if not (is_number and low <= int(word) <= high):
        raise Unreadable(f"{what} must be a number from {low} to {high}, not {quoted(word)}")
    return int(word)


def parse_scores(text: str, highest: int, what: str) -> tuple[int, int]:
    """Read two scores, each from 0 to `highest`. `what` names them in an error.

    >>> [parse_scores(text, 120, "--score") for text in ("119-118", "119 118", "119 to 118")]
    [(119, 118), (119, 118), (119, 118)]
    """
    first, second = _score_words(text, what)
    return parse_number(first, 0, highest, what), parse_number(second, 0, highest, what)


class StarredScores(NamedTuple):
    scores: tuple[int, int]
    dealer: int | None  # It is 0 if the first score has the star, 1 if the second has it, and None if neither has.


def parse_starred_scores(text: str, highest: int, what: str) -> StarredScores:
    """Read two scores as `parse_scores` does. A star before or after one of them marks that side as the dealer.

    >>> parse_starred_scores("119*-113", 120, "--score")
    StarredScores(scores=(119, 113), dealer=0)
    """
    if plain(text).count("*") > 1:
        raise Unreadable(f"{what} takes one star at most, on the dealer's score, not {quoted(text)}")
    if _LOOSE_STAR.search(plain(text)):
        raise Unreadable(f"{what} takes its star on one score, as in 119*-113, not {quoted(text)}")
    scores = []
    dealer = None
    for side, word in enumerate(_score_words(text, what)):
        if "*" in word:
            dealer = side
        scores.append(parse_number(word.strip("*"), 0, highest, what))
    return StarredScores((scores[0], scores[1]), dealer)


def _score_words(text: str, what: str) -> tuple[str, str]:
    words = _SCORE_SEPARATORS.sub(" ", plain(text).lower()).split()
    if len(words) != 2:
        raise Unreadable(f"{what} takes two numbers, not {quoted(text)}")
    return words[0], words[1]


def _parse_cell(row: str, column: str) -> int:
    row_index = parse_number(row, 1, SIDE, "a row") - 1
    column_index = parse_number(column, 1, SIDE, "a column") - 1
    return SIDE * row_index + column_index


class Move(NamedTuple):
    """What a seat does.

    >>> str(Move.parse("Place th 2,5"))
    'place 10H 2 5'
    """

    verb: Verb
    cards: Cards = ()
    cell: int = 0  # This is 5 * row + column, both counted from 0.
    claim: str = ""
    points: int = 0

    def __str__(self) -> str:
        return self.spell()

    def spell(self, suited: bool = True) -> str:
        """Write the move as a record does. For a move of a deal, pass its `pack.suited`.

        >>> Move.parse("toss 3H QS").spell(suited=False)
        'toss 3 Q'
        """
        words = [self.verb, spell(self.cards, suited), self.claim]
        if self.verb == "place":
            row, column = divmod(self.cell, SIDE)
            words += [str(row + 1), str(column + 1)]
        if self.verb in ("claim", "peg"):
            words.append(str(self.points))
        return " ".join(word for word in words if word)

    def among(self, moves: Iterable["Move"]) -> "Move | None":
        """Find this move in a list. A toss is the same in whichever order it names its cards."""
        reverse = self._replace(cards=self.cards[::-1])
        return next((move for move in moves if move in (self, reverse)), None)

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move in one of the `FORMS`."""
        verb, *rest = text.replace(",", " ").replace(":", " ").split() or [""]
        cards = parse_cards(" ".join(rest)) if verb.lower() in ("play", "toss") else ()
        match [verb.lower(), *rest]:
            case ["place", *card, row, column] if card:
                cell = _parse_cell(row, column)
                return Move("place", (Card.parse(" ".join(card)),), cell)
            case ["play", *_] if len(cards) == 1:
                return Move("play", cards)
            case ["toss", *_] if len(cards) in (1, 2):
                return Move("toss", cards)
            case ["go"]:
                return GO
            case ["turn"]:
                return TURN
            case ["show"]:
                return SHOW
            case ["claim", what, points] if what.lower() in CLAIMS:
                return Move("claim", claim=what.lower(), points=parse_number(points, 0, 999, "a claim"))
            case ["peg", points]:
                return Move("peg", points=parse_number(points, 0, 999, "the points pegged"))
            case [known, *_] if known in FORMS:
                raise Unreadable(f"expected '{FORMS[known]}', not {quoted(text)}")
        raise Unreadable(f"{quoted(verb)} is not a move; the moves are {', '.join(FORMS)}")


GO = Move("go")
TURN = Move("turn")
SHOW = Move("show")
