"""From the records of matches to the games of the career.

One game can be in several records, since a match can be saved, opened again or continued by two copies of the game.
Each record gives a `GameCopy` of it, and `each_once` chooses among them.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError
from hashlib import sha256
from typing import NamedTuple

from retro_crib.matches.arrival import Arrival, steps_in
from retro_crib.matches.career import BEST_HANDS, NO_LEVEL, BestHand, EndedMatch, PlayedGame, Stopped, Sums, added_up
from retro_crib.matches.career_catalogue import career_of
from retro_crib.record.lines import SEATS, words
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.record.same_cards import next_pack
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game, Match
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import UNSTATED

Checkpoint = Callable[[], None]  # Slow work calls it often, and it raises an error to stop that work.


def checkpoint_for(stopped: Stopped) -> Checkpoint:
    def checkpoint() -> None:
        if stopped():
            raise CancelledError

    return checkpoint


class Scores(NamedTuple):
    """What some deals add to the career."""

    best_hands: tuple[BestHand, ...]
    sums: dict[str, Sums]


class GameCopy(NamedTuple):
    """A game as one record has it."""

    played: PlayedGame  # Its best hands and sums leave out the deals that came with a file.
    number: int  # The game's index in its match.
    deals: int  # How many deals it has.
    steps_from_file: int  # So many of its steps came with a file.
    deals_from_file: tuple[Scores, ...]  # These are its first deals, one by one, in which nobody here made a move.

    def played_deal(self, index: int) -> bool:
        return len(self.deals_from_file) <= index < self.deals


def _scores_in(game: str, deal: Deal) -> Scores:
    career = career_of(game)
    sums = []
    for (seat, part), points in career.part_points(deal).items():
        role = "dealer" if seat == deal.dealer else "pone"
        made = Sums(own_points=points, own_deals=1) if seat == 0 else Sums(other_points=points, other_deals=1)
        sums.append({f"{role} {part}": made})
    return Scores(tuple(career.best_hands(deal)), added_up(sums))


def _together(scores: Sequence[Scores]) -> Scores:
    hands = sorted((hand for each in scores for hand in each.best_hands), key=lambda hand: -hand.points)
    return Scores(tuple(hands[:BEST_HANDS]), added_up(each.sums for each in scores))


def _first_deal_played_here(game: Game, steps_from_file: int) -> int | None:
    """Return the first deal in which a person made a move after those steps.

    The computer's moves do not count, nor do steps without a choice, since merely opening a match may cause them.
    """
    step = 0
    for index, deal in enumerate(game.deals):
        for moment in deal.history():
            if not (moment.before and moment.last):
                continue
            step += 1
            seat, _ = moment.last
            by_a_person = seat == 0 or game.settings.two_people
            if step > steps_from_file and by_a_person and moment.before.implied is None:
                return index
    return None


def _copy_of(game: Game, number: int, file: str, undated: str, arrival: Arrival | None) -> GameCopy | None:
    """Return all that a game can tell without its record, or None if none of it was played here."""
    if arrival and number < arrival.game:
        return None
    steps_from_file = 0
    first_here: int | None = 0
    if arrival and number == arrival.game:
        steps_from_file = arrival.steps
        first_here = _first_deal_played_here(game, steps_from_file)
    if first_here is None:
        return None
    settings = game.settings
    by_deal = [_scores_in(settings.game, deal) for deal in game.deals]
    scores = _together(by_deal[first_here:])
    opening = (settings.game, settings.date, settings.level, settings.target, settings.start, settings.names)
    played = PlayedGame(
        key=repr((opening, game.deals[0].dealer, game.deals[0].pack.hands)),
        file=file,
        game=settings.game,
        date=settings.date or undated,
        level=NO_LEVEL if settings.two_people else settings.level,
        names=settings.names,
        helped=game.helped,
        over=game.over,
        winner=game.winner,
        worth=game.worth,
        best_hands=scores.best_hands,
        sums=scores.sums,
    )
    return GameCopy(played, number, len(game.deals), steps_from_file, tuple(by_deal[:first_here]))


def _is_played_again(record: Record, number: int) -> bool:
    """Return whether a game was dealt the cards of an earlier one. Only a match's first game can be."""
    if number > 0:
        return False
    start = record.starts[0]
    return next_pack(Record(Match(start.settings), record.lines[: start.line])) != UNSTATED


def _settings_at_moves(record: Record, number: int) -> list[Settings]:
    """Return the settings, as far as the level and the names go, under which each move of a game was made."""
    first_line, settings = record.starts[number]
    is_last = number + 1 == len(record.starts)
    end = len(record.lines) if is_last else record.starts[number + 1].line
    at_moves = []
    for line in record.lines[first_line:end]:
        word, rest = words(line, settings.names)
        if word in SEATS:
            at_moves.append(settings)
        elif word in ("level", "name"):
            settings = settings.set(word, rest)
    return at_moves or [record.starts[number].settings]


def _lowest_level(at_moves: Iterable[Settings]) -> int:
    return min(NO_LEVEL if settings.two_people else settings.level for settings in at_moves)


def _ended_match(record: Record) -> EndedMatch | None:
    card = record.match.scorecard
    if card.winner is None:
        return None
    return EndedMatch(
        kind=card.kind,
        winner=card.winner,
        points=card.points,
        wins=card.wins,
        spread=card.spread(0),
        level=min(_lowest_level(_settings_at_moves(record, number)) for number in range(len(record.starts))),
        helped=any(result.helped for result in record.match.results()),
    )


def _completed(copy: GameCopy, record: Record) -> GameCopy:
    """Add what only the game's place in its record, and its own lines, can tell."""
    played = copy.played
    identity = f"{played.key} {copy.number} {_is_played_again(record, copy.number)}"
    at_moves = _settings_at_moves(record, copy.number)
    # A friend's name arrives only after the first deal.
    later_names = at_moves[-1].names
    is_last = copy.number + 1 == len(record.starts)
    played = played._replace(
        key=sha256(identity.encode()).hexdigest()[:16],
        level=_lowest_level(at_moves),
        names=(played.names[0] or later_names[0], played.names[1] or later_names[1]),
        ended=_ended_match(record) if is_last else None,
    )
    return copy._replace(played=played)


def games_in(
    lines: list[str], file: str, undated: str, arrival: Arrival | None, checkpoint: Checkpoint
) -> list[GameCopy]:
    """Replay a record, and return the games that were played here. A game that has no date is given `undated`.

    It raises CribError if the record is damaged or has unknown cards.
    """
    copies: list[GameCopy | None] = []

    def add(game: Game) -> None:
        checkpoint()
        copies.append(_copy_of(game, len(copies), file, undated, arrival))

    record = read(lines, add)
    record.check_known()
    if record.match.game:
        add(record.match.game)
    completed = []
    for copy in filter(None, copies):
        checkpoint()
        completed.append(_completed(copy, record))
    return completed


def each_once(copies: Iterable[GameCopy]) -> list[PlayedGame]:
    """Return each game once, the earliest first. Give the copies in the order in which their records were begun."""
    by_key: dict[str, list[GameCopy]] = {}
    for copy in copies:
        by_key.setdefault(copy.played.key, []).append(copy)
    return sorted(map(_as_it_counts, by_key.values()), key=lambda game: game.date)


def _as_it_counts(copies: list[GameCopy]) -> PlayedGame:
    """The first copy that finishes a game counts, or else the latest."""
    chosen = next((copy for copy in copies if copy.played.over), copies[-1])
    played = chosen.played
    # Where the file was the player's own, another copy shows that its deals were played here too.
    own_deals = [
        scores for index, scores in enumerate(chosen.deals_from_file) if any(copy.played_deal(index) for copy in copies)
    ]
    if not own_deals:
        return played
    scores = _together([*own_deals, Scores(played.best_hands, played.sums)])
    return played._replace(best_hands=scores.best_hands, sums=scores.sums)


def mean_loss(game: Game, steps_from_file: int, checkpoint: Checkpoint) -> float | None:
    """Return the player's mean loss, as the coach finds it, over the choices and claims that were made here."""
    # The coach would slow the launch.
    from retro_crib.players import coach
    from retro_crib.players.coach.choices import Choice

    def was_made_here(finding: Choice | coach.Miscount) -> bool:
        return not steps_from_file or steps_in([*game.deals[: finding.deal], finding.before]) >= steps_from_file

    return coach.mean_loss(game, 0, lambda done, steps: checkpoint(), was_made_here)
