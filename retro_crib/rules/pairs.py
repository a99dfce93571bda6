"""Pairs that hold one value for each seat."""

from typing import TypeVar

T = TypeVar("T")


def replace_at(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    """Return the pair with one seat's value replaced."""
    if seat == 0:
        return value, pair[1]
    return pair[0], value
