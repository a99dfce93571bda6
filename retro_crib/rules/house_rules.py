"""The settings that change how a deal is played."""

from dataclasses import dataclass

LEVELS = ("beginner", "intermediate", "advanced", "expert")
EXPERT = len(LEVELS)  # This level is never played with look-ahead.

# These are two values of the setting `match`.
OPEN = "open"
CLUB = "club"
CLUB_GAME = "classic"
CLUB_TARGET = 121
CLUB_MARKS = (91, 0)  # A club knows no double skunk.


@dataclass(frozen=True)
class HouseRules:
    game: str = "grid"
    target: int | None = None  # None means a single deal.
    match: str = OPEN
    crib: bool = False
    cube: str = "off"
    look_ahead: bool = False
    lurch: tuple[int, int] | None = None  # With None, the marks follow from the target.
    pegging: str = "auto"
    muggins: bool = False

    @property
    def marks(self) -> tuple[int, int]:
        """The lurch marks. A loser short of the first is lurched, and one short of the second is double lurched."""
        if self.match == CLUB:
            return CLUB_MARKS
        target = self.target or 0
        return self.lurch or (max(target - 30, 0), max(target - 60, 0))
