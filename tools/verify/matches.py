"""Matches played with no screen, for the tests and benchmarks that need some on the disk."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings


def finish_game(record: Record, seed: str) -> Record:
    """By random moves."""
    dice = Random(seed)
    while not record.match.game.over:
        if (seat := record.match.deal.turn) is None:
            record.deal()
        else:
            record.play(seat, dice.choice(record.match.deal.moves()))
    return record


def match_of(settings: Settings, seed: int, games: int = 1) -> Record:
    """Its seed also dates it: so many days into 2026."""
    record = Record.new(replace(settings, date=str(date(2026, 1, 1) + timedelta(seed))))
    for number in range(games):
        record.change(replace(record.match.settings, seed=f"{seed}-{number}"))
        record.deal()
        finish_game(record, f"{seed}-{number}")
    return record
