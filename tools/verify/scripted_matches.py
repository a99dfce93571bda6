"""Matches whose games end as a test or a tour needs them to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings
from tools.verify.matches import finish_game


def result_of(record: Record) -> int:
    """Return the games that the last game gave seat 1: negative for a loss, and 0 for a draw."""
    game = record.match.game
    return -game.worth if game.winner == 1 else game.worth


def match_with_results(settings: Settings, results: Sequence[int]) -> Record:
    """Play by random moves, and try seeds for each game until it has the result that is wanted."""
    record = Record.new(replace(settings, date=settings.date or "2026-12-25"))
    for number, wanted in enumerate(results):
        for attempt in count():
            seed = f"{number}-{attempt}"
            trial = replace(record, lines=list(record.lines), starts=list(record.starts))
            trial.change(replace(trial.match.settings, seed=seed))
            trial.deal()
            if result_of(finish_game(trial, seed)) == wanted:
                record = trial
                break
    return record
