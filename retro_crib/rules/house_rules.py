"""The settings that change how a deal is played."""

from dataclasses import dataclass

LEVELS = ("beginner", "intermediate", "advanced", "expert")
EXPERT = len(LEVELS)  # which is never played with look-ahead


@dataclass(frozen=True)
class HouseRules:
    game: str = "grid"
    target: int | None = None  # None is a single deal
    crib: bool = False
    cube: str = "off"
    look_ahead: bool = False
    lurch: tuple[int, int] | None = None  # None follows the target
    pegging: str = "auto"
    muggins: bool = False

    @property
    def marks(self) -> tuple[int, int]:
        """A loser short of the first mark is lurched; short of the second, double lurched."""
        target = self.target or 0
        return self.lurch or (max(target - 30, 0), max(target - 60, 0))
