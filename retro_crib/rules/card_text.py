"""Reading the many ways in which players write cards. docs/reference/record.md lists them.

Each card is reduced to a code: the letter of its rank, with T for a ten, and then the letter of its suit if it has one.
"""

import re
import unicodedata

from retro_crib.rules.errors import Unreadable, quoted

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
HOW_TO_WRITE = "cards are written like AS 2C 10H JD"

_RANK_WORDS = ("ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN", "KING")
_SUIT_WORDS = ("CLUB", "CLUBS", "DIAMOND", "DIAMONDS", "HEART", "HEARTS", "SPADE", "SPADES")
_LETTER_OF_WORD = {
    **dict(zip(_RANK_WORDS, RANK_LETTERS, strict=True)),
    "DEUCE": "2",
    "TREY": "3",
    "KNAVE": "J",
    **{word: word[0] for word in _SUIT_WORDS},
}

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH")
# Unicode has a character for each card, in one row for each suit. A row has a knight between the jack and the queen.
_UNICODE_ACE_OF_SPADES = 0x1F0A1
_CARD_CHARACTERS = {
    _UNICODE_ACE_OF_SPADES + 16 * row + column: rank + suit
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ?QK")
}

_RANK = f"[{RANK_LETTERS}]"
_SUIT = f"[{SUIT_LETTERS}]"
_SEPARATORS = re.compile(r"""(?:[-\s,;:.+/|&_*·•()\[\]{}'"`‘’“”]|\band\b)""", re.IGNORECASE)
_VALID_WORD = re.compile(
    f"""(?:{_RANK}{_SUIT}){{1,52}}  # 5H6D
      | (?:{_SUIT}{_RANK}){{1,52}}  # H5D6
      | {_RANK}{{1,52}}             # 56
      | {_SUIT}
      | OF""",
    re.VERBOSE,
)
_RANK_THEN_SUIT = re.compile(rf"\b({_RANK}) (?:OF )?({_SUIT})\b")
_SUIT_THEN_RANK = re.compile(rf"\b({_SUIT}) ({_RANK})\b")

_DASHES = re.compile("[\u2010-\u2015\u2212]")
# These are emoji selectors, joiners, direction marks, stray byte-order marks and soft hyphens.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\u00ad]")


def plain(text: str) -> str:
    """Remove the invisible characters that word processors and phones add, and undo their typography."""
    if text.isascii():
        return text
    visible = _INVISIBLE.sub("", text)
    return _DASHES.sub("-", unicodedata.normalize("NFKC", visible))


def card_codes(text: str) -> list[str]:
    """Return the code of each card in the text.

    >>> card_codes("ten of hearts, ♠5 K")
    ['TH', '5S', 'K']
    """
    letters = " ".join(_to_letters(word) for word in _SEPARATORS.split(plain(text)) if word)
    # In "H 5 D 6" and in "5 H 6 D", only the first letter tells which neighbour a suit belongs to.
    split_card = _SUIT_THEN_RANK if re.match(_SUIT, letters) else _RANK_THEN_SUIT
    codes: list[str] = []
    for word in split_card.sub(r"\1\2", letters).split():
        if word == "OF" or word in SUIT_LETTERS:
            raise Unreadable(f"{quoted(text)} is not a card or cards: each suit needs one rank beside it")
        codes += _codes_in_word(word)
    return codes


def has_suit(code: str) -> bool:
    return len(code) == 2


def _to_letters(word: str) -> str:
    """Rewrite a word with one letter for each rank and each suit in it."""
    upper = word.upper()
    if upper in _LETTER_OF_WORD:
        return _LETTER_OF_WORD[upper]
    letters = upper.translate(_SUIT_SIGNS).translate(_CARD_CHARACTERS).replace("10", "T")
    if letters == "X":
        raise Unreadable(f"{quoted(word)} is not a card: it could be a 10, J, Q or K, and they count differently")
    if not _VALID_WORD.fullmatch(letters):
        raise Unreadable(f"{quoted(word)} is not a card; {HOW_TO_WRITE}")
    return letters


def _codes_in_word(word: str) -> list[str]:
    if not re.search(_SUIT, word):
        return list(word)
    pairs = re.findall("..", word)
    if word[0] in SUIT_LETTERS:
        return [pair[::-1] for pair in pairs]
    return pairs
