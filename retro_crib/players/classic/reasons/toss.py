"""Reasons for a toss."""

import numpy as np

from retro_crib.players.classic.board import GAME, MARGIN, THEY_PEG, WE_PEG, Board, games
from retro_crib.players.classic.counting import SCORES
from retro_crib.players.classic.reasons.stakes import TELLING, Comparison, of_lurch, of_pegging_out, of_winning
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.wording import Wordings, ranks
from retro_crib.rules.cards import without

_HAND, _CRIB, _OUR_PEGS, _THEIR_PEGS = range(4)
_SHOWS = 0.12  # in points: the least difference that is worth showing in figures with one decimal
_LIKELY = 0.2  # a hand or a crib is not named if it is less likely than this to be counted


def _tosses(pair: Comparison) -> tuple[Tosses, list[int]]:
    return Tosses.of(pair.view), pair.both


def _counted(pair: Comparison) -> tuple[bool, bool]:
    """Whether the game may well last until our hand is counted, and until the crib is."""
    (tosses, (better, _)), (ours, theirs) = _tosses(pair), Board.of(pair.view).needs
    we_peg, they_peg = tosses.pegged[better].sum(1), tosses.pegged[better].sum(0)
    we_fall_short = np.convolve(we_peg, tosses.hands[better].mean(0))[:ours].sum()
    they_fall_short = np.convolve(they_peg, tosses.their_hand().mean(0))[:theirs].sum()
    hand = we_peg[:ours].sum() * (they_fall_short if tosses.dealer else they_peg[:theirs].sum())
    return bool(hand >= _LIKELY), bool(we_fall_short * they_fall_short >= _LIKELY)


def _parts(pair: Comparison) -> tuple[Array, int | None, bool]:
    """[part, move]: the mean points. The part that does most for the better toss, and whether the means decide."""
    (tosses, both), gain, harm = _tosses(pair), pair.outlook.gain, pair.outlook.harm
    parts = np.vstack([tosses.means()[both, :2].T, pair.figures[[WE_PEG, THEY_PEG]]])
    gains = parts @ [1, -1]
    worths = gains * [gain, gain if tosses.dealer else -harm, gain, -harm] * (abs(gains) >= _SHOWS)
    worths[[_HAND, _CRIB]] *= _counted(pair)
    return parts, int(worths.argmax()) if worths.max() > 0 else None, bool(worths.sum() > pair.lead / 3)


def _of_score(pair: Comparison, *, good: bool) -> Wordings:
    """What the score makes of it, where that says more than the mean points."""
    least = TELLING / 2 if pair.gains[MARGIN] < _SHOWS else 2 * TELLING
    return of_lurch(pair, good=good, least=least) or of_pegging_out(pair, good=good) or _of_going_out(pair, good=good)


def _of_going_out(pair: Comparison, *, good: bool) -> Wordings:
    (tosses, both), need = _tosses(pair), pair.race.ours
    if pair.decider != GAME or tosses.dealer:
        return ()
    hands, pegs = tosses.hands[both].mean(1), tosses.pegged[both].sum(2)
    better, worse = (np.convolve(*odds)[need:].sum() for odds in zip(hands, pegs, strict=True))
    if better - worse < max(2 * TELLING, pair.gains[GAME] / 2):
        return ()
    words = (
        f"makes the {need} you need {better:.0%}"
        if good
        else f"makes the {need} you need {worse:.0%}, not {better:.0%}"
    )
    return f"{words} of the time" if good else words, words


def _of_spread(pair: Comparison, *, good: bool) -> Wordings:
    """A hand that is more often big, or less often small, than its mean would say."""
    tosses, both = _tosses(pair)
    at_least = tosses.hands[both].mean(1) @ np.tri(SCORES)
    points = int((at_least[0] - at_least[1])[: pair.view.target - pair.view.scores[0] + 1].round(6).argmax())
    better, worse = at_least[:, points]
    if better - worse < 2 * TELLING or not _counted(pair)[_HAND]:
        return ()
    if good:
        return (
            f"is sure of {points} in the hand"
            if better > 0.999
            else f"makes {points} or more {better:.0%} of the time",
        )
    return (f"makes {points} or more {worse:.0%}, not {better:.0%}",)


def _of_pegs_or_spread(pair: Comparison, *, good: bool) -> Wordings:
    return of_pegging_out(pair, good=good, least=TELLING / 2) or _of_spread(pair, good=good)


def _is_for_points(pair: Comparison) -> bool:
    """Whether the game ends before the crib, and much the same after either toss, so that Expert goes by the points."""
    better, worse = games(pair.figures.T)
    return bool(better - worse < TELLING / 2 and pair.gains[MARGIN] >= _SHOWS) and not _counted(pair)[_CRIB]


def good(pair: Comparison) -> Wordings:
    parts, decider, enough = _parts(pair)
    hand, crib, _, _ = parts[:, 0]
    if found := _of_score(pair, good=True):
        return found
    if not enough and (found := _of_pegs_or_spread(pair, good=True)):
        return found
    if decider != _HAND and _is_for_points(pair):
        return ("much the same result, and more points",)
    if decider == _CRIB:
        tossed = ranks(pair.better.cards)
        return (
            f"{tossed} puts {crib:.1f} in your crib"
            if pair.view.dealer
            else f"{tossed} holds their crib to {crib:.1f}",
        )
    if decider in (_HAND, None) and not _counted(pair)[_CRIB]:
        return (
            f"keeps {hand:.1f} on average" if decider == _HAND else f"a hair better than {ranks(pair.worse.cards)}",
        )
    if decider in (_HAND, None):
        given = f"puts {crib:.1f} in your crib" if pair.view.dealer else f"gives their crib {crib:.1f}"
        return (f"keeps {hand:.1f}, and {given}",)
    kept = ranks(without(pair.view.hand, pair.better.cards))
    play = "pegs well" if decider == _OUR_PEGS else "pegs safely"
    if not _counted(pair)[_HAND]:
        return (f"{kept} {play}",)
    return f"{kept} keeps {hand:.1f}, and {play}", f"keeps {hand:.1f}, and {play}"


def worse(pair: Comparison) -> Wordings:
    parts, decider, enough = _parts(pair)
    if found := _of_score(pair, good=False):
        return found
    if not enough and (found := _of_pegs_or_spread(pair, good=False)):
        return found
    if decider != _HAND and _is_for_points(pair):
        return ("much the same result, but fewer points",)
    if decider is None:
        return of_winning(pair)
    figures = f"{parts[decider, 1]:.1f}, not {parts[decider, 0]:.1f}"
    if decider == _CRIB:
        words = f"gives {'your' if pair.view.dealer else 'their'} crib {figures}"
        return f"{ranks(pair.worse.cards)} {words}", words
    if decider == _HAND:
        return (f"keeps {figures.replace(',', ' on average,')}",)
    kept = ranks(without(pair.view.hand, pair.worse.cards))
    play = "pegs" if decider == _OUR_PEGS else "lets them peg"
    return f"{kept} {play} {figures}", f"this hand {play} {figures}"
