"""+CRIB+ and classic cribbage on a Commodore 64 screen. Only the names in `__all__` are public."""

from retro_crib.rules.cards import Card, parse_cards
from retro_crib.rules.counting import count_hand, count_line, count_play
from retro_crib.rules.errors import CribError

__all__ = ["Card", "CribError", "count_hand", "count_line", "count_play", "parse_cards"]
__version__ = "2.0.0"
