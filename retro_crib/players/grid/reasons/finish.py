"""Reasons for a move when the chance of winning says more than the points do."""

from retro_crib.players.advice import Option
from retro_crib.players.grid.crib import KNEES, die_to_come
from retro_crib.players.grid.reasons.effects import line_effects
from retro_crib.players.grid.reasons.phrases import SUITS, cell_name, unseen_cards
from retro_crib.players.wording import Wordings, any_of, look_alike, percent
from retro_crib.rules.cards import JACK, Card
from retro_crib.rules.grid_lines import score_line, with_card
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, GridView

_FLUSH = 4  # So many cards of one suit make a flush in a line.
_MOST = 2 / 3  # The ranks that are named must cover this share of the cards that decide.


def final_lead(view: GridView, move: Move, last_card: Card) -> int | None:
    """Return the mover's lead once the other seat has filled the last cell, or None if the game would go on."""
    grid = with_card(view.grid, move.cards[0], move.cell)
    grid = with_card(grid, last_card, grid.index(None))
    seats = (0, 1) if view.rows else (1, 0)
    totals = [
        score + sum(score_line(grid, view.die, seat, line).points for line in range(SIDE))
        for seat, score in zip(seats, view.scores, strict=True)
    ]
    cut = grid[CENTRE]
    if cut and cut.rank == JACK:
        totals[0 if view.dealer else 1] += KNEES
    mine, theirs = totals
    return mine - theirs if view.target is None or max(totals) >= view.target else None


def _only_first_wins(view: GridView, first: Move, second: Move, last_card: Card) -> bool:
    with_first = final_lead(view, first, last_card)
    with_second = final_lead(view, second, last_card)
    return with_first is not None and with_second is not None and with_first > 0 >= with_second


def last_card_reason(view: GridView, better: Move, worse: Move, *, for_better: bool) -> Wordings:
    """With two cells left, name the last cards against which only the better move wins, if those explain it."""
    if view.grid.count(None) != 2 or view.crib or die_to_come(view):
        return ()
    unseen = unseen_cards(view)
    helps = [card for card in unseen if _only_first_wins(view, better, worse, card)]
    harms = [card for card in unseen if _only_first_wins(view, worse, better, card)]
    if 2 * len(harms) >= len(helps):
        return ()
    kept_open, _ = line_effects(view, worse)
    suit = helps[0].suit
    has_flush_to_come = sum(card.suit == suit for card in kept_open.held) >= _FLUSH - 1 and kept_open.card.suit != suit
    if has_flush_to_come and len(kept_open.cards) == SIDE and all(card.suit == suit for card in helps):
        verb = "keeps open" if for_better else "fills"
        where = f"it {verb} your {kept_open.name}"
        return f"{where}, where a {SUITS[suit]} flush could win the game", f"{where}, where a flush could win"
    ranks = {card.rank for card in helps} - {card.rank for card in unseen if card not in helps}
    if sum(card.rank in ranks for card in helps) < _MOST * len(helps):
        return ()
    supposing = f"if their last card is {any_of(ranks)}"
    if for_better:
        return (f"{supposing}, only this cell wins",)
    return (f"{cell_name(better)} would win {supposing}; this cell would not", f"{supposing}, only the other cell wins")


def chance_reason(this: Option, other: Option) -> Wordings:
    """Give both moves' chances of winning, if the loss stands for a chance and the two look different."""
    if not (this.converted or other.converted) or look_alike(this.win, other.win):
        return ()
    if (this.win > other.win) != (this.loss < other.loss):
        return ()
    other_name = "the next best move" if this.loss < other.loss else "the best move"
    wins = f"you win {percent(this.win)} of the time"
    return (f"{wins}, against {percent(other.win)} with {other_name}",)
