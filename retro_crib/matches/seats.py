"""Who sits in each seat of a match."""

from enum import Enum

from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import Settings

HOST_SEAT = 0
GUEST_SEAT = 1


class Occupant(Enum):
    LOCAL = "a person at this screen"
    REMOTE = "a person at another screen"
    COMPUTER = "the computer"


Occupants = tuple[Occupant, Occupant]


def occupants(settings: Settings, seat: int) -> Occupants:
    """Say who sits where, as it looks from the screen of the person in this seat.

    It follows from the record alone, so a two-screen match is one however it is opened.
    """
    if settings.has_guest:
        opponent = Occupant.REMOTE
    elif settings.two_people:
        opponent = Occupant.LOCAL
    else:
        opponent = Occupant.COMPUTER
    return replace_at((opponent, opponent), seat, Occupant.LOCAL)
