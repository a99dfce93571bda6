"""What stands for a match in a list."""

import time

from retro_crib.matches.store import Summary
from retro_crib.rules.match import Match


def describe(match: Match, saved_at: float | None, name: str = "") -> Summary:
    """`saved_at` is None for a match that is only in memory."""
    first_settings = match.game.settings if match.game else match.settings
    moment = time.localtime(saved_at)
    date = first_settings.date or time.strftime("%Y-%m-%d", moment)
    hour = "" if saved_at is None else time.strftime("%H:%M", moment)
    # A list gives the figures that the match's table shows.
    scores = match.deal.running_scores if match.game and match.settings.line_scores else match.scores
    return Summary(name, match.settings, scores, len(match.past) + 1, date, hour, match.scorecard, match.bars_help)
