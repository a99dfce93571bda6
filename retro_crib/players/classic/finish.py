"""How a sound player keeps and pegs at the finish of a race, where the score counts for more than the points."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.board import POINT, Race
from retro_crib.players.classic.counting import JACKS, SCORES, shifts
from retro_crib.players.classic.hands import COPIES, FOURS, HANDS, KEPT, PLUS, RANKS, SIZE, TOSSED, numbers
from retro_crib.players.classic.pegging import PEGS, Lays, Plays
from retro_crib.players.classic.tables import TABLES, Array

WHIM = 0.25  # in points: how far other players' tosses stray from the sound one
_HEEDLESS = 0.1  # the share of tosses that are made as at any other score
_CRIB = np.array([19, 1, 23, 2, 22, 2, 9, 4, 9, 1, 2, 0, 3, 0, 2, 0, 1]) / 100  # the odds of a crib, rounded

_NEEDS = np.searchsorted([0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 22], np.arange(24))  # each need's class
_LACKS = np.searchsorted([0, 1, 2, 3, 5, 8], np.arange(10))  # and that of what is lacking once the hand is counted
NEEDS, LACKS = _NEEDS[-1] + 1, _LACKS[-1] + 1
FEATURES = ("points", "later", "pegs out", "is enough", "fatal reply", "own pegging", "their two", "first to two")
VECTORS = ("by_needs", "by_stage", "by_rest", "by_shape")  # the tables in which the network looks up its keys
_BATCH = 2048  # cards at a time, which keeps the network in the processor's cache
_GUESS = 0.45  # how much of the difference between two cards the other side is trusted to act on
_FATAL = 8  # a reply that pegs more is too rare to fear
# A card's worth, on the scale of points: for each unit of the network's chance, each point, and for winning.
_CHANCE, _USUAL, _WINNING = 4, 0.4, 8


@cache
def _shows() -> Array:
    """[hand of four, points]: its odds over the starters, flushes apart."""
    odds, each = np.zeros((len(FOURS), SCORES + 1)), np.arange(len(FOURS))[:, None]
    points, chances = TABLES["rank_points"][FOURS], (4 - COPIES[FOURS]) / 48
    nobs = COPIES[FOURS, JACKS, None] / 4 * (np.arange(RANKS) != JACKS)
    np.add.at(odds, (each, points), chances * (1 - nobs))
    np.add.at(odds, (each, points + 1), chances * nobs)
    return odds[:, :SCORES].astype(np.float32)


def toss_worths(race: Race) -> tuple[Array, Array]:
    """By their numbers: what each four cards kept are worth, and each two tossed, on the scale of points."""
    role = int(race.dealer)
    trials = TABLES["pegged"][role, FOURS].astype(np.float32)
    pegs, size = trials.shape[1], trials.shape[1] + 3 * SCORES
    trials /= trials[0].sum()
    ours, theirs = np.ones(1), TABLES["keeps"][1 - role, FOURS] @ _shows()
    ours, theirs = (_CRIB, theirs) if race.dealer else (ours, np.convolve(theirs, _CRIB))
    table = shifts(ours, size) @ race.at_show(size) @ shifts(theirs, size)[: pegs + 2].T
    playing = trials[:, : race.ours, : race.theirs]
    we_peg, they_peg = (axis.ravel()[:, None] for axis in np.indices(playing.shape[1:]))

    def at_show(we_add: int, they_add: int) -> Array:
        by_hand = table[we_peg + np.arange(SCORES) + we_add, they_peg + they_add].astype(np.float32)
        chances: Array = (playing.reshape(len(FOURS), -1) @ by_hand * _shows()).sum(1)
        return chances

    shown, weights = at_show(0, 0), TABLES["keeps"][role, FOURS]
    crib = weights @ ((at_show(2, 0) if race.dealer else at_show(0, 2)) - shown) / 2
    pegging_out = trials[:, race.ours :]
    chances = shown + pegging_out[..., : race.theirs].sum((1, 2))
    chances += pegging_out[..., race.theirs :].sum((1, 2)) * pegging.first_out(race, FOURS)
    usual, kept = TABLES["keep_worth"][role], np.zeros(len(HANDS), np.float32)
    kept[FOURS] = chances + POINT * usual[FOURS]
    point = kept[FOURS].std() / usual[FOURS].std()
    return kept / point, np.float32((crib + (POINT if race.dealer else -POINT)) / point) * TABLES["crib_worth"][role]


@cache
def _sixes() -> tuple[Array, Array, Array]:
    """For every six ranks: by toss, the four kept and the two tossed; and the ways in which they can be dealt."""
    ranks = np.array(list(combinations_with_replacement(range(RANKS), 6)), np.int8)
    ways = np.array([comb(4, copies) for copies in range(7)])[(ranks[..., None] == np.arange(RANKS)).sum(1)].prod(1)
    kept, tossed = (numbers(4 * ranks[:, places]).T.astype(np.int16, order="C") for places in (KEPT, TOSSED))
    return kept, tossed, (ways / ways.sum()).astype(np.float32)


@lru_cache(maxsize=8)
def choices(race: Race) -> tuple[Array, Array]:
    """How often the side whose race this is keeps each four ranks, and tosses each two."""
    (kept, tossed, ways), (keeping, tossing) = _sixes(), toss_worths(race)
    worths = keeping.take(kept) + tossing.take(tossed)
    chances = np.exp(np.maximum((worths - worths.max(0)) / np.float32(WHIM), -30))
    chances *= (1 - _HEEDLESS) * ways / chances.sum(0)
    keeps, tosses = (
        np.bincount(hands.ravel(), chances.ravel(), len(HANDS)) + _HEEDLESS * TABLES[name][int(race.dealer)]
        for name, hands in (("keeps", kept), ("tosses", tossed))
    )
    return keeps, tosses


@cache
def _fatal_replies() -> Array:
    """[pile, need]: the share of the ranks that would peg so many."""
    shares: Array = (TABLES["pile_points"][..., None] >= np.arange(_FATAL + 1)).mean(1, dtype=np.float32)
    shares[:, _FATAL] = 0
    return shares


def cells(plays: Plays, laid: Lays) -> tuple[Array, Array]:
    """Where the tables keep what comes of the pile that a card leaves, and of the cards held back for it."""
    return pegging.cells(plays, laid)[0], TABLES["pile_shape"].take(laid.pile).astype(np.int32) * len(PLUS) + laid.rest


def describe(plays: Plays, laid: Lays, race: Race, shows: Array) -> tuple[Array, Array]:
    """[key, card] and [card, feature]. `shows` is what the hand of each row's mover will count.

    The keys are the mover's role with both needs, its role with the cards left and what it lacks, the hand that it
    holds back, and the pile.
    """
    ours, theirs = race.ours - plays.ours, race.theirs - plays.theirs
    need = np.where(plays.our_turn, ours, theirs)
    other, lack, role = ours + theirs - need, need - shows, plays.our_turn == race.dealer
    facing = ~plays.alone & (plays.other > 0)
    needs = (role * NEEDS + _NEEDS.take(need, mode="clip")) * NEEDS + _NEEDS.take(other, mode="clip")
    stage = ((role * 2 + facing) * 5 + SIZE.take(plays.hand)) * LACKS + _LACKS.take(lack, mode="clip")
    keys = np.array([needs.take(laid.row), stage.take(laid.row), laid.rest, TABLES["pile_shape"].take(laid.pile)])
    (pile, held), lack = cells(plays, laid), lack.take(laid.row)
    fatal = _fatal_replies().take(laid.pile * (_FATAL + 1) + other.clip(0, _FATAL).take(laid.row))
    features = np.empty((len(FEATURES), len(laid.row)), np.float32)
    features[0] = laid.points
    features[1] = pegging.worth(plays, laid) - laid.points
    features[2] = laid.points >= np.where(need > 0, need, PEGS).take(laid.row)
    features[3] = (laid.points >= lack) & (lack > 0)
    features[4] = 10 * fatal * facing.take(laid.row)
    features[5:] = TABLES["pile_later"].take(pile, 0).T
    features[5:] += TABLES["held_later"].take(held, 0).T
    features[5:] *= pegging.UNIT
    return keys, features.T


def hidden(keys: Array, features: Array) -> Array:
    """The network's one hidden layer."""
    sums: Array = features @ TABLES["by_feature"]
    for name, key in zip(VECTORS, keys, strict=True):
        sums += TABLES[name].take(key, 0)
    return np.maximum(sums, 0, out=sums)


def gains(keys: Array, features: Array) -> Array:
    """What each card does for the mover's chance, in tenths, against the others in its hand."""
    found = np.empty(len(features), np.float32)
    for start in range(0, len(found), _BATCH):
        part = slice(start, start + _BATCH)
        units = hidden(keys[:, part], features[part])
        found[part] = np.einsum("lu,lu->l", units, TABLES["by_unit"].take(keys[0, part], 0))
    return found


def worth(gained: Array, features: Array) -> Array:
    """On the scale of points. Those still count a little, and no sound player passes over the winning card."""
    worths: Array = _CHANCE * gained + _USUAL * (features[:, 0] + features[:, 1]) + _WINNING * features[:, 2]
    return worths


def habits(plays: Plays, laid: Lays, race: Race | None, shows: Array, *, guessing: bool = False) -> Array:
    """How often the model lays each card, in this race if one is at its finish.

    A guess is only at the other side's cards, and is less sure: a player who looks ahead will dodge a habit's traps.
    """
    if race is None:
        return pegging.habits(plays, laid)
    chances, wanted = np.ones(len(laid.row)), ~(plays.our_turn & guessing)
    choosing = np.flatnonzero(((np.bincount(laid.row, minlength=len(plays.pile)) > 1) & wanted).take(laid.row))
    if choosing.size:
        laid = laid.only(choosing)
        keys, features = describe(plays, laid, race, shows)
        chances[choosing] = pegging.by_worth(worth(gains(keys, features), features) * (_GUESS if guessing else 1), laid)
    return chances
