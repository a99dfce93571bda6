"""The two lines that stand for a match in a list."""

import time

from retro_crib.matches.store import Summary
from retro_crib.rules.games import GAMES
from retro_crib.rules.match import Match


def describe(match: Match, saved_at: float | None, name: str = "") -> Summary:
    """`saved_at` is None for a match that is only in memory. One that has no name is called by how far it has gone."""
    settings = match.game.settings if match.game else match.settings
    date = settings.date or time.strftime("%Y-%m-%d", time.localtime(saved_at))
    first, second = match.scores
    details = f"{GAMES[settings.game].title:<11}{first:>3} to {second:<3}{date:>15}"
    return Summary(name or _progress(match, saved_at), details)


def _progress(match: Match, saved_at: float | None) -> str:
    game = match.open_game
    state = f"deal {len(game.deals)}, step {len(list(game.deal.history()))}" if game else "finished"
    when = "not saved" if saved_at is None else time.strftime("%H:%M", time.localtime(saved_at))
    return f"Game {len(match.past) + 1}, {state}, {when}"
