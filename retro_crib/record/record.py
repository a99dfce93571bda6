"""A match together with the lines that spell it. docs/reference/record.md describes them."""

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
# As a last line, this says that the player has not yet seen the steps without a choice that come next.
PAUSED = "paused"


class Start(NamedTuple):
    """Where a game begins, so that it can be replayed without those before it."""

    line: int  # This is the index of its first 'deal' line.
    settings: Settings


def card_lines(deal: Deal) -> dict[str, str]:
    """Return the lines that state a deal's pack, each split into its name and its value."""
    lines = {"hand 1": spell(deal.pack.hands[0]), "hand 2": spell(deal.pack.hands[1]), "cut": str(deal.pack.cut)}
    if deal.has_die:
        lines["die"] = str(deal.pack.die)
    return lines


@dataclass
class Record:
    """A match and its lines. Lines are only ever added, so comments stay where they were typed."""

    match: Match
    lines: list[str]
    starts: list[Start] = field(default_factory=list)
    paused: bool = False
    # These parts of the last deal's pack, such as "hand 2" or "cut", have neither a line nor a seed.
    unstated: tuple[str, ...] = ()
    # These are the indexes of the 'deal' lines of deals in which some of seat 2's cards are unknown.
    unknown: list[int] = field(default_factory=list)
    # These are the indexes of the 'deal' lines of deals that are written as ranks alone. Their suits are made up and
    # must never be shown. Such a deal's `pack.suited` is false: pass that to `spell`, `card_names` or `Move.spell`.
    ranks_only: list[int] = field(default_factory=list)
    # These are the indexes of the 'die' lines that double nothing, since the cube is off.
    idle_dice: list[int] = field(default_factory=list)

    @staticmethod
    def new(settings: Settings) -> "Record":
        settings.check()
        record = Record(Match(Settings.of(settings.game)), [f"retro-crib {VERSION}", f"game {settings.game}"])
        record.change(settings)
        return record

    def change(self, settings: Settings) -> None:
        """Change to these settings, with a line for each one that differs. If they are refused, nothing changes."""
        match = self.match
        lines = []
        for name, text in settings.changes(match.settings):
            match = match.set(name, text)
            lines.append(f"{name} {text}")
        match.check()
        # No change may bring a clash into the next game's settings. A typed one is settled when that game begins.
        if self.match.settings == self.match.settings.consistent():
            match.settings.check()
        self.match = match
        self.lines += lines

    def deal(self, dealer: int | None = None, stated: Stated = UNSTATED) -> None:
        """Deal from the game's seed, or from a fresh one if it has none."""
        if self.match.open_game is None:
            # Typed settings that have waited for this game may rule each other out.
            self.change(self.match.settings.consistent())
        before = self.match
        if dealer is None:
            dealer = before.next_dealer()
        self.match = before.dealt(dealer, stated)
        self.lines.append("")
        if before.open_game is None:
            self.starts.append(Start(len(self.lines), before.settings))
        self.lines.append(f"deal {dealer + 1}")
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
        """Refuse a record that lacks some cards or suits, since to show it or play on would make them up."""
        if self.ranks_only:
            raise CribError(
                f"the deal at line {self.ranks_only[0] + 1} gives ranks without suits, "
                "so the match cannot be shown or played on; 'replay', 'advise' and 'review' can read it"
            )
        if self.unknown:
            raise CribError(
                f"seat 2's cards are not all known in the deal at line {self.unknown[0] + 1}, "
                "so the match cannot be shown or played on; 'replay' and 'review' can read it"
            )

    def resume(self) -> None:
        """Make a record that was read ready to play on. Cards that its last deal lacks are dealt."""
        self.check_known()
        if not self.paused:
            self.settle()
        self.lines += (f"{name} {card_lines(self.match.deal)[name]}" for name in self.unstated)
        self.unstated = ()

    def note_help(self, seat: int | None = None) -> None:
        """Note once in each game that the coach helped. Where two people play, the note names the seat that asked."""
        game = self.match.game
        if game is None:
            return
        if seat is not None and self.match.settings.two_people:
            if seat not in game.helped_seats:
                self.match = self.match.helped(seat=seat)
                self.lines.append(f"helped {seat + 1}")
        elif not game.helped:
            self.match = self.match.helped()
            self.lines.append("helped")

    def text(self, length: int | None = None) -> str:
        """Return the record's text. A copy made earlier shares its lines, and passes how many there were then."""
        lines = self.lines[:length]
        if self.match.game and self.match.deal.forced:
            lines.append(PAUSED)
        return "\n".join([*lines, ""])
