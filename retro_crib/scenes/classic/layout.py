"""Where things lie on classic's table.

The viewer sits at the bottom. A pair of places has the viewer's first, and a "side" is an index into such a pair.
"""

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.pieces.cards import BACK, LARGE, MEDIUM

TABLE = Box(0, 1, 30, 22)
FELT = Box(0, 2, 30, 20)
MARGIN = 2  # So many black pixels part the table from the menu bar, and from the strip.
# A black line parts each rail from the cloth. The near one is as wide as the hand's shadow, which falls on it.
FAR_RAIL = Rect(0, TABLE.rect.y + MARGIN, TABLE.rect.width, 5)
NEAR_RAIL = Rect(0, FELT.rect.bottom + LARGE.shadow, TABLE.rect.width, 4)
PLATES = (Box(0, 16, 9, 7), Box(0, 1, 9, 7))
BESIDE_PLATES = (Box(10, 16, 20, 6), Box(10, 2, 20, 6))
MIDDLE = Box(2, 9, 22, 5)  # It is free until the play begins.
BALLOON = Box(1, 10, 7, 4)
DECK = LARGE.at(25, 9)

HAND_ROWS = (17, 2)
CRIBS = (BACK.at(25, HAND_ROWS[0]), BACK.at(25, HAND_ROWS[1]))  # Tossed cards fly to these.
CRIB_PLACES = (MEDIUM.at(26, 18), MEDIUM.at(26, 3))
_PILE_ROWS = (10, 9)
CUTS = (LARGE.at(11, 16), LARGE.at(11, 3))
CURTAIN = Box(9, 16, 21, 7)

# The coach speaks over the hand while the middle is empty, and in the play at the side.
OVER_HAND = Box(9, 1, 21, 14)
WIDE_OVER_HAND = Box(9, 1, 31, 14)
OVER_CALLS = (Box(9, 16, 31, 7), Box(9, 1, 31, 7))
AT_SIDE = Box(24, 1, 16, 22)

# These are the columns that cards may have.
WHOLE_WIDTH = range(10, 29)
LEFT_OF_DECK = range(10, 23)  # The coach speaks to the right of these too.
_BESIDE_CRIB = range(10, 24)
_PILE_ROOM = range(9, 23)
_PITCHES = (6, 5, 3, 2)  # At a pitch of four, a card would hide only the last of its neighbour's pip.


def _width(cards: int, pitch: int) -> int:
    return LARGE.columns + pitch * (cards - 1)


def _pitch(cards: int, room: range) -> int:
    return next((pitch for pitch in _PITCHES if _width(cards, pitch) <= len(room)), _PITCHES[-1])


def _centred(cards: int, pitch: int, room: range) -> range:
    left = room.start + max(len(room) - _width(cards, pitch), 0) // 2
    return range(left, left + pitch * cards, pitch)


def fan_columns(cards: int, room: range) -> range:
    """Return the columns of so many cards, spread as far as they can be in the middle of this room."""
    return _centred(cards, _pitch(cards, room), room)


def hand_room(*, has_crib: bool) -> range:
    return _BESIDE_CRIB if has_crib else WHOLE_WIDTH


def hand_box(index: int, cards: int, *, has_crib: bool) -> Box:
    return LARGE.at(fan_columns(cards, hand_room(has_crib=has_crib))[index], HAND_ROWS[0])


def other_columns(cards: int) -> range:
    """Return the columns of the other seat's cards, which always overlap."""
    pitch = min(_pitch(cards, LEFT_OF_DECK), LARGE.columns - 1)
    return _centred(cards, pitch, LEFT_OF_DECK)


def other_box(index: int, cards: int) -> Box:
    """Return where a card flies to or from. It stays a row short of the hand, so that its edge stays on the cloth."""
    return LARGE.at(other_columns(cards)[index], HAND_ROWS[1] + 1)


def pile_columns(cards: int) -> range:
    """A pile grows to the right, and closes up. A very long one reaches to the left, into the balloon's room."""
    pitch = min(_pitch(cards, _PILE_ROOM), LARGE.columns + 1)
    left = min(_PILE_ROOM.start, _PILE_ROOM.stop - _width(cards, pitch))
    return range(left, left + pitch * cards, pitch)


def pile_row(side: int) -> int:
    """Each card lies nearer to whoever laid it."""
    return _PILE_ROWS[side]


def pile_box(index: int, side: int) -> Box:
    """Return where a card lands, when it is the last of the pile."""
    column = pile_columns(index + 1)[index]
    return LARGE.at(column, pile_row(side))
