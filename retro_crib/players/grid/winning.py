"""From a forecast of this deal to the chance of winning the game."""

import numpy as np

from retro_crib.players.grid.lines import Array
from retro_crib.players.grid.network import DOUBT, MARGIN, TOTAL
from retro_crib.rules.views import GridView

# Forecasts of a deal to come, for its dealer, rounded from `python -m tools.bench.grid --only next-deal`.
_PLAIN = np.array([0, 50, 35])
_CRIB, _CUBE, _LOOK_AHEAD = np.array([6, 7, 10]), np.array([0, 9, 20]), np.array([0, 3, 0])

_NEAR = 2.5  # deals; with more to go, the margin is all that matters
_GAME, _POINT = 50, 0.01  # near the end a point counts for little, but it breaks ties in a game that is as good as over


def _normal(mean: Array, variance: Array) -> Array:
    """The chance of coming out above nothing. The logistic curve has the long tails that cribbage has."""
    chance: Array = 0.5 + 0.5 * np.tanh(0.87 * mean / np.sqrt(np.maximum(variance, 1e-6)))
    return chance


def _next_deal(view: GridView) -> Array:
    options = ((view.crib, _CRIB), (view.cube != "off", _CUBE), (view.look_ahead, _LOOK_AHEAD))
    return sum((added for chosen, added in options if chosen), _PLAIN)


def _deals_left(view: GridView) -> float:
    return 0 if view.target is None else float(2 * (view.target - max(view.scores)) / _next_deal(view)[TOTAL])


def is_near(view: GridView) -> bool:
    """Whether the end is so near that the computer plays for the win, and not for points."""
    return _deals_left(view) <= _NEAR


def win(view: GridView, forecast: Array) -> Array:
    """The chance of winning the game, summed over the deals at which it may end."""
    lead: Array = forecast[..., MARGIN].astype(float) + view.scores[0] - view.scores[1]
    total, doubt = forecast[..., TOTAL] + sum(view.scores), np.maximum(forecast[..., DOUBT], 0)
    if not view.target:
        return _normal(lead, doubt)
    chance, ended, next_deal = np.zeros_like(lead), np.zeros_like(lead), _next_deal(view)
    dealing = view.dealer
    for _ in range(int(1.3 * _deals_left(view)) + 2):
        twice_leader = total + np.sqrt(lead**2 + 0.64 * doubt)  # the total and the lead together
        over = np.maximum(ended, _normal(twice_leader + 1 - 2 * view.target, 2 * doubt))
        chance += (over - ended) * _normal(lead, doubt)
        dealing = not dealing
        lead = lead + (next_deal[MARGIN] if dealing else -next_deal[MARGIN])
        total, doubt, ended = total + next_deal[TOTAL], doubt + next_deal[DOUBT], over
    chance += (1 - ended) * _normal(lead, doubt)
    return chance


def worth(view: GridView, forecast: Array) -> Array:
    """What the computer plays for: points while the target is far off, and then the win."""
    margin = forecast[..., MARGIN].astype(float)
    return _GAME * win(view, forecast) + _POINT * margin if is_near(view) else margin


def losses(view: GridView, worths: Array, forecasts: Array, best: int) -> Array:
    """What each move gives up against the best. Near the end: the points that would cost as much of the chance."""
    found: Array = np.maximum(worths[best] - worths, 0)
    if not is_near(view):
        return found
    margins = forecasts[best, MARGIN] + np.arange(-300, 300, 0.25)
    alike = np.stack(np.broadcast_arrays(margins, forecasts[best, TOTAL], max(forecasts[best, DOUBT], 4)), 1)
    points = np.interp(worths, np.maximum.accumulate(worth(view, alike)), margins)
    # No number of points would cost the whole of a slim chance, so there must be a limit.
    limit = np.maximum(found, forecasts[best, MARGIN] - forecasts[:, MARGIN])
    return np.clip(points[best] - points, 0, limit, out=found)
