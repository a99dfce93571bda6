"""Close finishes of classic cribbage, which Expert plays out against itself. tools/bench/odds.py scores them.

In each the pone is to toss. Expert's thinking is what costs time, so it is asked no more often than it must be:

- The finishes at one score draw the dealer's six cards from one stock, with the suits changed about, and Expert tosses
  from each six once.
- A deal stops once every way of laying the remaining cards gives the same result.
- The few games that outlast the deal count as the board's table values them.
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import judge, pegging
from retro_crib.players.classic.board import GAME, Board, Race
from retro_crib.players.classic.counting import hand_points
from retro_crib.players.classic.evaluation import utility
from retro_crib.players.classic.hands import hand_number
from retro_crib.players.classic.levels import expert
from retro_crib.players.classic.pegging import Positions
from retro_crib.players.classic.tables import Array
from retro_crib.rules.cards import DECK, Card, Cards, parse_cards, spell, without
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.moves import TURN, Move
from retro_crib.rules.shuffle import Pack
from retro_crib.rules.views import ClassicView
from tools.train.classic_board import DEAL_LIMIT

PONE = 0
DEALER = 1
CLOSE = 10  # the most that either side needs
HANDS_AT_A_SCORE = 3
STOCK = 300  # how many sixes the dealer may be dealt at one score


class Playout(NamedTuple):
    dealers_six: Cards
    dealers_toss: Cards
    starter: Card
    laid: Cards  # up to the card that settled the result
    result: float  # the pone's


def is_in_doubt(view: ClassicView) -> bool:
    figures = judge.evaluate(view).figures
    return bool(0.2 < figures[utility(figures).argmax(), GAME] < 0.8)


def close_finishes(seed: int) -> Iterator[ClassicView]:
    """Yield finishes in which the pone's chance is between a fifth and four fifths."""
    random = Random(seed)
    while True:
        scores = (ClassicView.target - random.randint(1, CLOSE), ClassicView.target - random.randint(1, CLOSE))
        if not 0.15 < Board.of(ClassicView(dealer=False, hand=(), scores=scores)).races[GAME].chance() < 0.85:
            continue
        views = (ClassicView(dealer=False, hand=tuple(random.sample(DECK, 6)), scores=scores) for _ in count())
        doubtful = filter(is_in_doubt, views)
        for _ in range(HANDS_AT_A_SCORE):
            yield next(doubtful)


@cache
def _from_stock(scores: tuple[int, int], number: int) -> tuple[Cards, Cards]:
    """Return one of the dealer's sixes at the pone's score, and Expert's toss from it."""
    six = tuple(Random(f"{scores} {number}").sample(DECK, 6))
    return six, expert(ClassicView(dealer=True, hand=six, scores=scores[::-1])).cards


def _dealers_cards(view: ClassicView, random: Random) -> tuple[Cards, Cards]:
    """Return a six that has none of the pone's cards, and the toss from it."""
    while True:
        number = random.randrange(STOCK)
        suits = random.sample(range(4), 4)
        changed = {card: DECK[card - card.suit + suits[card.suit]] for card in DECK}
        six, toss = (tuple(changed[card] for card in cards) for cards in _from_stock(view.scores, number))
        if not set(six) & set(view.hand):
            return six, toss


@lru_cache(maxsize=100_000)
def _experts_move(view: ClassicView) -> Move:
    moves = view.moves()
    is_one_rank = view.cut and len({move.cards[0].rank for move in moves if move.cards}) < 2
    return moves[0] if is_one_rank else expert(view)


def after_cut(view: ClassicView, dealers_six: Cards, dealers_toss: Cards, starter: Card) -> ClassicDeal:
    """Return the deal once both sides have tossed and the starter is turned."""
    pack = Pack((view.hand, dealers_six), starter)
    deal = ClassicDeal.begin(pack, DEALER, HouseRules(target=view.target), view.scores)
    deal = deal.play(PONE, _experts_move(view)).play(DEALER, Move("toss", dealers_toss))
    return to_next_card(deal.play(DEALER, TURN))


def to_next_card(deal: ClassicDeal) -> ClassicDeal:
    """Peg what is due and say each go, until a card is to be laid or the game is won."""
    while deal.turn is not None and deal.implied:
        deal = deal.play(deal.turn, deal.implied)
    return deal


@cache
def _at_show(race: Race) -> Array:
    return race.at_show(DEAL_LIMIT)


def _settled_result(deal: ClassicDeal) -> float | None:
    """Return the pone's result, if it no longer matters which cards are laid."""
    if deal.won:
        return float(deal.scores[PONE] > deal.scores[DEALER])
    race = Race(deal.target - deal.scores[PONE], deal.target - deal.scores[DEALER], dealer=False)
    mover, other = (hand_number(deal.hands[seat]) for seat in (deal.player, 1 - deal.player))
    positions = Positions.of(mover, other, our_turn=deal.player == PONE, pile=pegging.pile_of(deal.pile))
    while positions.hand[0]:
        positions = pegging.advance(positions, pegging.candidates(positions), race.needs)
    starter = deal.pack.cut
    pone_shows = hand_points(deal.kept(PONE), starter)
    crib = hand_points(deal.tossed[PONE] + deal.tossed[DEALER], starter, crib=True)
    dealer_shows = hand_points(deal.kept(DEALER), starter) + crib
    results = _at_show(race)[positions.we_pegged + pone_shows, positions.they_pegged + dealer_shows]
    results[positions.they_pegged >= race.their_need] = 0
    return None if np.ptp(results) else float(results[0])


def play_out(view: ClassicView, number: int) -> Playout:
    """Play one deal from a finish. The same number always gives the same cards."""
    random = Random(f"{view.scores} {list(map(int, view.hand))} {number}")
    six, toss = _dealers_cards(view, random)
    return play_from_cut(view, six, toss, random.choice(without(DECK, view.hand + six)))


def play_from_cut(view: ClassicView, six: Cards, toss: Cards, starter: Card) -> Playout:
    """Play one deal from a finish, given the dealer's six cards, its toss and the starter."""
    deal = after_cut(view, six, toss, starter)
    laid: Cards = ()
    while (result := _settled_result(deal)) is None:
        move = _experts_move(deal.view(deal.player))
        laid += move.cards
        deal = to_next_card(deal.play(deal.player, move))
    return Playout(six, toss, starter, laid, result)


def _as_line(view: ClassicView, playout: Playout) -> str:
    cards = (view.hand, playout.dealers_six, playout.dealers_toss, (playout.starter,), playout.laid)
    return json.dumps([view.scores, *map(spell, cards), playout.result])


def read_playouts(path: Path) -> dict[ClassicView, list[Playout]]:
    playouts: dict[ClassicView, list[Playout]] = {}
    for line in path.read_text().splitlines():
        scores, *texts, result = json.loads(line)
        hand, six, toss, (starter,), laid = (parse_cards(text) if text else () for text in texts)
        view = ClassicView(dealer=False, hand=hand, scores=tuple(scores))
        playouts.setdefault(view, []).append(Playout(six, toss, starter, laid, result))
    return playouts


def played_out(views: Iterable[ClassicView], times: int, path: Path) -> Iterator[tuple[ClassicView, list[Playout]]]:
    """Yield each finish with its play-outs. Those that the file holds are used, and the others are added to it."""
    path.touch()
    kept = read_playouts(path)
    for view in views:
        playouts = kept.get(view, [])[:times]
        with path.open("a") as file:
            for number in range(len(playouts), times):
                playouts.append(play_out(view, number))
                print(_as_line(view, playouts[-1]), file=file)
        yield view, playouts
