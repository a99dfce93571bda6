"""A match together with the lines that spell it. docs/record.md describes them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from retro_crib.rules.cards import spell
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import UNSTATED, Stated

VERSION = 1
PAUSED = "paused"  # a last line: the steps without a choice that come next have not been seen yet


class Start(NamedTuple):
    """Where a game begins, so that it can be replayed without those before it."""

    line: int  # an index into the lines
    settings: Settings


def card_lines(deal: Deal) -> dict[str, str]:
    """The lines that state a deal's pack, each split into its name and its value."""
    lines = {"hand 1": spell(deal.pack.hands[0]), "hand 2": spell(deal.pack.hands[1]), "cut": str(deal.pack.cut)}
    if deal.has_die:
        lines["die"] = str(deal.pack.die)
    return lines


@dataclass
class Record:
    """Lines are only ever added, so comments stay where they were typed."""

    match: Match
    lines: list[str]
    starts: list[Start] = field(default_factory=list)
    paused: bool = False
    unstated: tuple[str, ...] = ()  # what the last deal neither states nor has a seed for
    unknown: list[int] = field(default_factory=list)  # the `deal` lines of deals in which seat 2's cards are not known
    idle_dice: list[int] = field(default_factory=list)  # the `die` lines of deals without the cube

    @staticmethod
    def new(settings: Settings) -> "Record":
        settings.check()
        record = Record(Match(Settings.of(settings.game)), [f"retro-crib {VERSION}", f"game {settings.game}"])
        record.change(settings)
        return record

    def change(self, settings: Settings) -> None:
        match, lines = self.match, []
        for name, text in settings.changes(match.settings):
            match = match.set(name, text)
            lines.append(f"{name} {text}")
        match.check()
        match.settings.check()  # or the next game could not begin
        self.match = match
        self.lines += lines

    def deal(self, dealer: int | None = None, stated: Stated = UNSTATED) -> None:
        """Deal from the game's seed, or from a fresh one if it has none."""
        if self.match.open_game is None:  # typed settings that waited for this game may rule each other out
            self.change(self.match.settings.consistent())
        before = self.match
        self.match = before.dealt(before.next_dealer() if dealer is None else dealer, stated)
        self.lines.append("")
        if before.open_game is None:
            self.starts.append(Start(len(self.lines), before.settings))
        self.lines.append(f"deal {self.match.deal.dealer + 1}")
        self.lines += (f"{name} {text}" for name, text in card_lines(self.match.deal).items())

    def play(self, seat: int, move: Move) -> None:
        self.match = self.match.play(seat, move)
        self.lines.append(f"{seat + 1} {move}")

    def settle(self) -> None:
        """Carry out the steps without a choice, up to the next real one."""
        while self.match.game and "cut" not in self.unstated:
            deal = self.match.deal
            if deal.turn is None or deal.forced is None:
                break
            self.play(deal.turn, deal.forced)

    def check_known(self) -> None:
        if self.unknown:
            raise CribError(
                f"seat 2's cards are not all known in the deal at line {self.unknown[0] + 1}, "
                "so the match cannot be shown or played on; 'replay' and 'review' can read it"
            )

    def resume(self) -> None:
        """Make a record that was read ready to play on. What its last deal has not yet needed is dealt."""
        self.check_known()
        if not self.paused:
            self.settle()
        self.lines += (f"{name} {card_lines(self.match.deal)[name]}" for name in self.unstated)
        self.unstated = ()

    def note_help(self, seat: int | None = None) -> None:
        """Where two people play, the seat that asked is named."""
        game, seat = self.match.game, seat if self.match.settings.two_people else None
        if game and not (game.helped if seat is None else seat in game.helped_seats):
            self.match = self.match.helped(seat=seat)
            self.lines.append("helped" if seat is None else f"helped {seat + 1}")

    def text(self, length: int | None = None) -> str:
        """The whole record, or as it was when it had this match and this many lines."""
        waiting = self.match.game and self.match.deal.forced
        return "\n".join([*self.lines[:length], *([PAUSED] if waiting else []), ""])
