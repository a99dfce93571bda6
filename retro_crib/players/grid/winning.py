"""From a forecast of this deal to the chance of winning the game."""

import numpy as np

from retro_crib.players.grid.features import MARGIN, MARGIN_VARIANCE, TOTAL
from retro_crib.players.grid.tables import Array
from retro_crib.rules.views import GridView

# The forecast of a deal to come, for its dealer, and what each option adds to it.
# They are rounded from `python -m tools.bench.grid --only next-deal`.
_PLAIN_DEAL = np.array([0, 50, 35])
_WITH_CRIB = np.array([6, 7, 10])
_WITH_CUBE = np.array([0, 9, 20])
_WITH_LOOK_AHEAD = np.array([0, 3, 0])

_NEAR_DEALS = 2.5  # With more deals to go than this, the margin is all that matters.
_GAME_UTILITY = 50
_POINT_UTILITY = 0.01  # Near the end a point counts for little, but it breaks ties in a game that is as good as over.

_LOGISTIC_SLOPE = 0.87  # With this slope, the logistic curve keeps close to the normal one near its middle.
_MEAN_SIZE_SQUARED = 0.64  # A normal variable's mean distance from its mean, squared, is 2 / pi of its variance.
_SLOW_GAME = 1.3  # A game is followed for this many times the deals that it should take, and for two more.
_MARGIN_SHIFTS = np.arange(-300, 300, 0.25)  # in points: wide enough to turn any game from lost to won
_LEAST_VARIANCE = 4  # With no doubt left, the chance would jump from 0 to 1, and no points would match a loss.


def _chance_above_zero(mean: Array, variance: Array) -> Array:
    """Return the chance that a figure ends above zero. The logistic curve has the long tails that cribbage has."""
    chance: Array = 0.5 + 0.5 * np.tanh(_LOGISTIC_SLOPE * mean / np.sqrt(np.maximum(variance, 1e-6)))
    return chance


def _next_deal(view: GridView) -> Array:
    options = ((view.crib, _WITH_CRIB), (view.cube != "off", _WITH_CUBE), (view.look_ahead, _WITH_LOOK_AHEAD))
    return sum((added for is_on, added in options if is_on), _PLAIN_DEAL)


def _deals_left(view: GridView) -> float:
    if view.target is None:
        return 0
    return float(2 * (view.target - max(view.scores)) / _next_deal(view)[TOTAL])


def is_near_end(view: GridView) -> bool:
    """Return whether the end is so near that the computer plays for the win, and not for points."""
    return _deals_left(view) <= _NEAR_DEALS


def win_chance(view: GridView, forecast: Array) -> Array:
    """Return the chance of winning the game, summed over the deals at which it may end."""
    lead: Array = forecast[..., MARGIN].astype(float) + view.scores[0] - view.scores[1]
    total = forecast[..., TOTAL] + sum(view.scores)
    variance = np.maximum(forecast[..., MARGIN_VARIANCE], 0)
    if not view.target:
        return _chance_above_zero(lead, variance)
    next_deal = _next_deal(view)
    won = np.zeros_like(lead)
    ended_before = np.zeros_like(lead)
    we_deal = view.dealer
    for _ in range(int(_SLOW_GAME * _deals_left(view)) + 2):
        mean_size_of_lead = np.sqrt(lead**2 + _MEAN_SIZE_SQUARED * variance)
        twice_leaders_score = total + mean_size_of_lead
        ended = np.maximum(ended_before, _chance_above_zero(twice_leaders_score + 1 - 2 * view.target, 2 * variance))
        won += (ended - ended_before) * _chance_above_zero(lead, variance)
        ended_before = ended
        we_deal = not we_deal
        lead = lead + (next_deal[MARGIN] if we_deal else -next_deal[MARGIN])
        total = total + next_deal[TOTAL]
        variance = variance + next_deal[MARGIN_VARIANCE]
    won += (1 - ended_before) * _chance_above_zero(lead, variance)
    return won


def utility(view: GridView, forecast: Array) -> Array:
    """Return what the computer plays for: points while the target is far off, and then the win."""
    margin: Array = forecast[..., MARGIN].astype(float)
    if not is_near_end(view):
        return margin
    near_end: Array = _GAME_UTILITY * win_chance(view, forecast) + _POINT_UTILITY * margin
    return near_end


def losses(view: GridView, utilities: Array, forecasts: Array, best: int) -> Array:
    """Return what each move gives up against the best. Near the end, that is the points that would cost as much."""
    utility_lost: Array = np.maximum(utilities[best] - utilities, 0)
    if not is_near_end(view):
        return utility_lost
    # Find the margin at which the best move's forecast would have each move's utility.
    margins = forecasts[best, MARGIN] + _MARGIN_SHIFTS
    variance = max(forecasts[best, MARGIN_VARIANCE], _LEAST_VARIANCE)
    shifted = np.stack(np.broadcast_arrays(margins, forecasts[best, TOTAL], variance), 1)
    equivalent = np.interp(utilities, np.maximum.accumulate(utility(view, shifted)), margins)
    # No number of points would cost the whole of a slim chance, so there must be a limit.
    limit = np.maximum(utility_lost, forecasts[best, MARGIN] - forecasts[:, MARGIN])
    return np.clip(equivalent[best] - equivalent, 0, limit, out=utility_lost)
