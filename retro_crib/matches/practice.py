"""What the practice screens may have of this computer: the player's progress, their mistakes, and the day's deal."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from retro_crib.matches.access import Role
from retro_crib.matches.cursor import Cursor, PlayCursor, ReviewCursor
from retro_crib.matches.news import News
from retro_crib.matches.seats import Occupant
from retro_crib.matches.session import MatchSession, Services, Step
from retro_crib.matches.store import OpenMatch
from retro_crib.practice import day_deal
from retro_crib.practice.keeping import Journal, Mistakes
from retro_crib.practice.mistakes import Mistake, Moment, moment_of
from retro_crib.practice.results import DealBegun
from retro_crib.record.reader import game_of
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Game
from retro_crib.rules.moves import Move
from retro_crib.rules.pairs import replace_at


class Recalled(NamedTuple):
    """A mistake, where it was made."""

    game: Game
    moment: Moment
    # It returns a read-only cursor at that moment, which passes on any move that is tried there.
    cursor: Callable[[Callable[[Move], object]], Cursor]


class Practice:
    """Its sessions have no store behind them, so practice never touches a match, nor what Continue brings back."""

    def __init__(self, services: Services, journal: Journal, mistakes: Mistakes) -> None:
        self.journal = journal
        self.mistakes = mistakes
        self.today = services.today
        self.fresh_seed = services.seed
        self._services = Services(services.work)

    def recall(self, mistake: Mistake) -> Recalled | None:
        """Read a mistake's game from the disk. Return None if its match has been changed or removed."""
        try:
            record = self.mistakes.record_of(mistake)
            game = game_of(record, mistake.game_number)
        except (CribError, OSError, IndexError):
            return None
        moment = moment_of(game, mistake)
        if moment is None:
            return None
        session = MatchSession(OpenMatch(record), self._services)
        until_then = replace(game, deals=(*game.deals[: moment.deal], moment.before))
        # A guest's copy reads as a game at one screen, where a review would turn the other hand face up.
        opponent = Occupant.REMOTE if game.settings.two_people else Occupant.COMPUTER
        seats = replace_at((opponent, opponent), mistake.seat, Occupant.LOCAL)

        def cursor(on_move: Callable[[Move], object]) -> Cursor:
            return ReviewCursor(session, seats, mistake.seat, until_then, on_move)

        return Recalled(game, moment, cursor)

    def sit_at_days_deal(self, day: date) -> Cursor:
        """Return a cursor on the day's deal, as far as it has gone. Each move is kept, so none can be taken back."""
        progress = self.journal.progress
        cells = progress.deals[day].cells if day in progress.deals else progress.begun.get(day, ())
        session = MatchSession(OpenMatch(Record.new(day_deal.settings_for(day))), self._services)
        session.deal()
        for cell in cells:
            session.play(*day_deal.move_to(session.match.deal, cell))
        session.followers.append(_Keeper(self.journal, session, day))
        return PlayCursor(session, Role.PRACTICE)


class _Keeper(NamedTuple):
    """It follows the day's deal, and adds each move to the journal."""

    journal: Journal
    session: MatchSession
    day: date

    def on_step(self, step: Step) -> None:
        self.journal.add(DealBegun(self.day, day_deal.cells_of(self.session.match.deal)))

    def on_settings(self) -> None:
        pass

    def on_news(self, seat: int, news: News) -> None:
        pass
