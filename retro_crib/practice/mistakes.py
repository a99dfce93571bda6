"""The mistakes that the player made in a finished game, and the order in which they come back."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.coach.choices import Choice, choices_in
from retro_crib.players.coach.miscounts import Miscount, miscounts_in
from retro_crib.practice.progress import Progress, Standing
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game

Moment = Choice | Miscount
_KEY_LETTERS = 8
_ORDER = (Standing.OPEN, Standing.NEW, Standing.FAILED_TODAY)  # Mistakes that stand otherwise are not asked.


class Mistake(NamedTuple):
    key: str  # It is the same in every copy of the game, and begins with the game's `cards_key`.
    file: str  # The name of an autosave that holds it.
    game_number: int  # The game's index in that match.
    loss: float
    seat: int = 0  # The player's seat in that game.


def _digest(*parts: object) -> str:
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:_KEY_LETTERS]


def _moves(deal: Deal) -> list[str]:
    return [f"{moment.last[0]} {moment.last[1]}" for moment in deal.history() if moment.last]


def cards_key(game: Game) -> str:
    """Name a game by its first cards, whichever seat has them. A game that is played again has the same name."""
    return _digest(*sorted(sorted(hand) for hand in game.deals[0].pack.hands))


def game_key(game: Game) -> str:
    """Name a game by all that happened in it."""
    return _digest(cards_key(game), *(_moves(deal) for deal in game.deals))


def cards_key_in(mistake_key: str) -> str:
    return mistake_key[:_KEY_LETTERS]


def _key(game: Game, moment: Moment) -> str:
    before = moment.before
    return cards_key(game) + _digest(moment.deal, before.start, before.hands[moment.seat], *_moves(before))


def _moments(game: Game, seat: int) -> Iterator[Moment]:
    """Yield one seat's choices and miscounts that can be put as a question."""
    for choice in choices_in(game):
        # A typed record may give a seat's toss before its turn, and a grid's table takes no move then.
        can_be_asked = choice.before.turn == seat or game.settings.game == "classic"
        if choice.seat == seat and can_be_asked:
            yield choice
    for miscount in miscounts_in(game):
        if miscount.seat == seat and miscount.kind in ("hand", "crib"):
            yield miscount


def _cost(moment: Moment) -> float:
    """Return what a moment cost, or 0 if it was no mistake."""
    if isinstance(moment, Miscount):
        return moment.loss
    view = coach.view_to_judge(moment.before, moment.seat)
    loss = option_for(moment.move, coach.rank(view)).loss
    return loss if coach.grade(view, loss) in coach.GRADES[1:] else 0


def costs_in(game: Game, seat: int, steps_from_file: int, checkpoint: Callable[[], None]) -> dict[str, float]:
    """Return the cost of each mistake by its key, the costliest first. Steps that came with a file are left out."""
    if not game.over:
        raise ValueError("a game that is still in play is never judged")
    costs = {}
    for moment in _moments(game, seat):
        checkpoint()
        steps_before = sum(len(_moves(deal)) for deal in (*game.deals[: moment.deal], moment.before))
        if steps_before >= steps_from_file and (cost := _cost(moment)):
            costs[_key(game, moment)] = float(cost)
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


def moment_of(game: Game, mistake: Mistake) -> Moment | None:
    """Find a mistake in a finished game."""
    if not game.over:
        return None
    return next((moment for moment in _moments(game, mistake.seat) if _key(game, moment) == mistake.key), None)


def waiting(mistakes: Iterable[Mistake], progress: Progress, today: date) -> list[Mistake]:
    """Return those that are to be asked: first what is left from earlier days, and last what has just been failed."""
    standings = {mistake: progress.standing(mistake.key, today) for mistake in mistakes}
    return [mistake for standing in _ORDER for mistake in standings if standings[mistake] is standing]
