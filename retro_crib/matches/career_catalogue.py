"""What the career keeps of each kind of game. A game that is not listed here gets the default."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from retro_crib.matches.career import BestHand
from retro_crib.rules.cards import Cards, spell
from retro_crib.rules.classic import SHOWS, ClassicDeal
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Deal

PartPoints = Mapping[tuple[int, str], int]  # Points, by seat and part of the deal.
_CARDS_SHOWN = 5
_CLASSIC_PARTS = {"heels": "pegging", "play": "pegging", "go": "pegging", "hand": "hand", "crib": "crib"}
_GRID_PARTS = {"row": "lines", "column": "lines", "crib": "crib"}


def _made(deal: Deal, seat: int) -> int:
    return deal.scores[seat] - deal.start[seat]


def _whole_deal(deal: Deal, cards: Cards) -> list[BestHand]:
    return [BestHand(_made(deal, 0), f"to {_made(deal, 1)}", spell(cards[:_CARDS_SHOWN]))]


def _deal_with_its_hand(deal: Deal) -> list[BestHand]:
    return _whole_deal(deal, deal.pack.hands[0]) if deal.turn is None else []


def _all_points(deal: Deal) -> PartPoints:
    return {(seat, "points"): _made(deal, seat) for seat in (0, 1)} if deal.turn is None else {}


class GameCareer(NamedTuple):
    """How one kind of game is summed up. By default a deal is its points, and is shown by the cards that were dealt."""

    best_hands: Callable[[Deal], Iterable[BestHand]] = _deal_with_its_hand  # It gives seat 0's high scores in a deal.
    best_title: str = "Best deals"
    best_note: str = ""  # It says which cards are shown, if that is not plain.
    # It gives nothing for a deal that is in play or was cut short, which would lower every mean.
    part_points: Callable[[Deal], PartPoints] = _all_points
    parts: tuple[str, ...] = ("points",)  # They are listed in this order.
    experts_means: Mapping[str, float] = {}  # Without these, the player's means stand beside the computer's.
    means_note: str = ""


def _counted_points(deal: Deal, parts: Mapping[str, str]) -> Counter[tuple[int, str]]:
    """Add up what the cards were worth, whatever was claimed for them and whatever the die doubled."""
    points: Counter[tuple[int, str]] = Counter()
    for event in deal.events:
        if event.kind in parts:
            points[event.seat, parts[event.kind]] += total(event.items)
    return points


def _classic_hands(deal: Deal) -> list[BestHand]:
    shows = [event for event in deal.events if event.seat == 0 and event.kind in ("hand", "crib")]
    return [BestHand(total(show.items), show.kind, spell(show.cards)) for show in shows]


def _classic_points(deal: Deal) -> PartPoints:
    assert isinstance(deal, ClassicDeal)
    if deal.turn is not None or deal.shown < SHOWS:
        return {}
    no_pegging = {(0, "pegging"): 0, (1, "pegging"): 0}  # A deal in which a seat pegs nothing counts in its mean.
    return no_pegging | _counted_points(deal, _CLASSIC_PARTS)


def _grid_deal_with_its_best_row(deal: Deal) -> list[BestHand]:
    if deal.turn is not None:
        return []
    rows = [event for event in deal.events if event.seat == 0 and event.line]
    return _whole_deal(deal, max(rows, key=lambda row: total(row.items)).cards)


def _grid_points(deal: Deal) -> PartPoints:
    return _counted_points(deal, _GRID_PARTS) if deal.turn is None else {}


CAREERS = {
    "grid": GameCareer(
        best_hands=_grid_deal_with_its_best_row,
        best_note="The cards are each deal's best row.",
        part_points=_grid_points,
        parts=("lines", "crib"),
        means_note="The die's doubling is left out.",
    ),
    "classic": GameCareer(
        best_hands=_classic_hands,
        best_title="Best hands",
        part_points=_classic_points,
        parts=("pegging", "hand", "crib"),
        experts_means={
            "dealer pegging": 3.5,
            "dealer hand": 8.0,
            "dealer crib": 4.7,
            "pone pegging": 2.0,
            "pone hand": 8.1,
        },
        means_note="Experts' figures are from Chambers.",
    ),
}


def career_of(game: str) -> GameCareer:
    return CAREERS.get(game, GameCareer())
