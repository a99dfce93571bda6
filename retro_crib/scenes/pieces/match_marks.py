"""The words that the screens share for the matches that end."""

from retro_crib.rules.house_rules import CLUB, OPEN
from retro_crib.rules.scorecard import LENGTHS, Scorecard
from retro_crib.scenes.context.seats import Seats


def title_of(kind: str) -> str:
    if kind == OPEN:
        return "Open"
    return "Club card" if kind == CLUB else f"Best of {LENGTHS[kind]}"


def verdict_of(card: Scorecard, seats: Seats) -> str:
    """Say who has won a match that is over. One always has, since a club card's nine games cannot split evenly."""
    assert card.winner is not None
    wins = seats[card.winner].does("win")
    if card.points[0] == card.points[1]:
        return f"{wins} the card on games won."
    return f"{wins} the {title_of(card.kind).lower()}."
