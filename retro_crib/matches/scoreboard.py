"""What both seats may know of a match, apart from the deal in play."""

from dataclasses import replace

from retro_crib.record.reader import game_of
from retro_crib.record.record import Record
from retro_crib.rules.cards import Cards
from retro_crib.rules.events import Event
from retro_crib.rules.match import Game, Match, Result
from retro_crib.rules.scorecard import Scorecard
from retro_crib.rules.shuffle import cut_for_deal


class Scoreboard:
    def __init__(self, match: Match, record: Record) -> None:
        assert match.game, "no one sits down before the deal"
        self._match = match
        self._game = match.game
        self._record = record

        self.deal_number = len(match.game.deals)
        self.start = match.game.settings.start  # The scores that this game began from.
        self.over = match.game.over
        self.winner = match.game.winner
        self.worth = match.game.worth
        self.lurch_marks = match.game.deal.lurch_marks
        self.helped = match.game.helped
        self.helped_seats = match.game.helped_seats
        self.finished_games = match.finished

    @property
    def scores(self) -> tuple[int, int]:
        return self._match.scores

    @property
    def scorecard(self) -> Scorecard:
        return self._match.scorecard

    @property
    def scorecard_is_due(self) -> bool:
        """Whether a game has just ended in a match that keeps a scorecard."""
        return self.over and self.scorecard.has_end

    @property
    def is_first_deal(self) -> bool:
        """Whether this is the first deal of the whole match."""
        return self.deal_number == 1 and not self._match.past

    @property
    def reviewable_games(self) -> int:
        """How many games have a finished deal."""
        has_finished_deal = self.deal_number > 1 or self._game.deal.turn is None
        return len(self._match.past) + has_finished_deal

    def events(self) -> list[Event]:
        """List every score of this game so far."""
        return [event for deal in self._game.deals for event in deal.events]

    def results(self) -> tuple[Result, ...]:
        return self._match.results()

    def tally(self, *, natural: bool = False, with_this_game: bool = True) -> tuple[int, int]:
        match = self._match if with_this_game else replace(self._match, game=None)
        return match.tally(natural=natural)

    def cut_for_deal(self) -> Cards:
        """Return the card that each seat cut to decide the first dealer."""
        return cut_for_deal(self._game.settings.seed, self._game.deals[0].dealer)

    def finished_deals(self, index: int) -> Game:
        """Return one of the match's games, without any deal that is still in play. An earlier game takes a replay.

        The seed is left out until the game is over, since it gives away every card to come.
        """
        if index < len(self._match.past):
            return game_of(self._record, index)
        if self._game.over:
            return self._game
        deals = tuple(deal for deal in self._game.deals if deal.turn is None)
        return replace(self._game, settings=replace(self._game.settings, seed=""), deals=deals)
