"""The values in a request to the engine, each checked as it is read."""

from collections.abc import Collection
from typing import TypeVar

from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.errors import Illegal, Unreadable, quoted
from retro_crib.rules.views import TOSSES

T = TypeVar("T")

HIGHEST_SCORE = 9999
_KINDS = {bool: "true or false", list: "a list", str: "a string"}


class Request(dict[str, object]):
    """A request's keys and values. Each method reads one key, which is required unless it is given a default."""

    def value(self, key: str, default: object = None) -> object:
        if key not in self and default is None:
            raise Unreadable(f"the request has no {key}")
        return self.get(key, default)

    def flag(self, key: str, default: bool | None = None) -> bool:
        return typed(self.value(key, default), key, bool)

    def word(self, key: str, words: Collection[str], default: str | None = None) -> str:
        return one_of(self.value(key, default), key, words)

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        return _number(self.value(key, default), key, low, high)

    def pair(self, key: str, default: tuple[int, int], high: int) -> tuple[int, int]:
        first, second = list_of_two(self.value(key, list(default)), key)
        return _number(first, f"each of {key}", 0, high), _number(second, f"each of {key}", 0, high)

    def cards(self, key: str, default: list[str] | None = None) -> Cards:
        names = typed(self.value(key, default), key, list)
        return tuple(Card.parse(typed(name, f"each card of {key}", str)) for name in names)

    def tossed(self) -> Cards:
        tossed = self.cards("tossed", [])
        if len(tossed) > TOSSES:
            raise Illegal(f"a seat tosses two cards at most, not {len(tossed)}")
        return tossed


def typed(value: object, what: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise Unreadable(f"{what} must be {_KINDS[kind]}")
    return value


def one_of(value: object, what: str, words: Collection[str]) -> str:
    word = typed(value, what, str)
    if word.lower() not in words:
        raise Unreadable(f"{what} must be one of {', '.join(words)}, not {quoted(word)}")
    return word.lower()


def _number(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Unreadable(f"{what} must be a whole number from {low} to {high}")
    return value


def list_of_two(value: object, what: str) -> tuple[object, object]:
    if not isinstance(value, list) or len(value) != 2:
        raise Unreadable(f"{what} must be a list of two")
    return value[0], value[1]


def check_hand(hand: Cards, size: int) -> None:
    if len(hand) != size:
        raise Illegal(f"in this position hand must hold {size} {'card' if size == 1 else 'cards'}, not {len(hand)}")
