"""Reasons for a card in the play."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish, pegging
from retro_crib.players.classic.board import ESCAPE, GAME, THEY_PEG, WE_PEG, Board
from retro_crib.players.classic.hands import COPIES, PIPS, RANKS, number, rank_of
from retro_crib.players.classic.odds import pegged_so_far, race_at_toss, their_hands
from retro_crib.players.classic.reasons.stakes import TELLING, Comparison, of_lurch, of_pegging_out, of_winning
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.wording import Wordings, a, name
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.counting import LIMIT, Item, count_play, pips, playable, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_KINDS = {"pair": "a pair", "run": "a run"}
_SETS = {6: "three of a kind", 12: "four of a kind"}
_SLIGHT = 0.05  # in points
_NOW, _REPLY, _GO, _ANSWER, _OURS_LATER, _THEIRS_LATER = range(6)  # the parts of a card's worth


def _called(item: Item) -> str:
    return _SETS[item.points] if item.kind == "pair" and item.points > 2 else _KINDS.get(item.kind, item.kind)


def _replied(pile: Cards, rank: int, held: Cards = ()) -> Cards:
    """The pile with one more card of a rank, if any is left."""
    return pile + without(DECK[4 * rank : 4 * rank + 4], pile + held)[:1]


class _Card(NamedTuple):
    """What follows from laying one card. The arrays are by the rank of their reply."""

    rank: int
    pile: Cards  # with the card
    risks: Array  # the chance that this is the best scoring reply that they hold
    replies: Array  # what it pegs
    laid: Array  # the chance that they lay it
    answers: Array  # the most that we then peg

    @staticmethod
    def of(view: ClassicView, move: Move) -> "_Card":
        assert view.cut
        (kept, left, chances), pile, rest = their_hands(view), view.pile + move.cards, without(view.hand, move.cards)
        fits = PIPS[:RANKS] <= LIMIT - pips(pile)
        replies, held = TABLES["pile_points"][pegging.pile_of(pile)] * fits, (COPIES[left] > 0) & fits
        risks = np.bincount((held * replies).argmax(1), chances * (held * replies).any(1), RANKS)
        able, race = held.any(1), race_at_toss(view)
        race = race and race.after(*pegged_so_far(view)[-1]).after(total(count_play(pile)), 0)
        plays = pegging.Plays.of(left[able], number(rest), False, pegging.pile_of(pile))
        lays = pegging.lays(plays)
        habits = finish.habits(plays, lays, race, TABLES["rank_points"][kept[able], rank_of(view.cut)])
        laid = np.bincount(lays.rank, habits * chances[able][lays.row], RANKS)
        piles = [_replied(pile, rank, rest) if laid[rank] else () for rank in range(RANKS)]
        answers = [
            max([total(count_play((*each, card))) for card in playable(rest, each)], default=0) for each in piles
        ]
        return _Card(move.cards[0].rank, pile, risks, replies, laid, np.array(answers))

    @property
    def points(self) -> int:
        return total(count_play(self.pile))

    @property
    def go(self) -> float:
        """The chance that they cannot reply."""
        return max(1 - float(self.laid.sum()), 0) if pips(self.pile) < LIMIT else 0

    def threats(self, least: int) -> dict[str, list[int]]:
        """The ranks that would peg so many in reply, by the name of what they make."""
        found: dict[str, list[int]] = {}
        for rank in np.flatnonzero((self.replies >= least) & (self.risks > 0)).tolist():
            made = max(count_play(_replied(self.pile, rank)), key=lambda item: item.points)
            found.setdefault(_called(made), []).append(rank)
        return found

    def threat(self, safer: "_Card", least: int = 1) -> tuple[str, int, float]:
        """The kind of reply that costs most beyond what it does after a safer card: its name, points and chance."""
        ours, others = self.threats(least), safer.threats(least)
        costs, usual = self.risks * self.replies, safer.risks * safer.replies
        worst = max(ours, key=lambda kind: costs[ours[kind]].sum() - usual[others.get(kind, [])].sum())
        return worst, int(self.replies[max(ours[worst], key=self.risks.item)]), float(self.risks[ours[worst]].sum())

    def trap(self) -> str:
        """Our likeliest score at our next turn."""
        worths = self.laid * self.answers
        tens = (
            worths[9:].sum()
            and len(set(self.answers[9:][self.laid[9:] > 0])) == 1
            and worths[9:].sum() > worths[:9].max()
        )
        rank = int(worths.argmax()) + 1
        reply = "play a ten" if tens else "pair it" if rank == self.rank else f"play {a(rank)}"
        return f"{self.answers[9:].max() if tens else self.answers[rank - 1]} if they {reply}"


def wins_game(view: ClassicView, move: Move) -> bool:
    return total(count_play(view.pile + move.cards)) >= view.target - view.scores[0]


def _decider(pair: Comparison, better: _Card, worse: _Card) -> int | None:
    """The part that does most for the better card."""
    at_once = np.array(
        [(card.points, -card.risks @ card.replies, card.go, card.laid @ card.answers) for card in (better, worse)]
    )
    now, reply, go, answer = at_once[0] - at_once[1]
    ours, theirs, gain, harm = pair.gains[WE_PEG], -pair.gains[THEY_PEG], pair.outlook.gain, pair.outlook.harm
    # A part is named only if its side does come out ahead, and what a player can see at once comes before the rest.
    parts = np.array([now, reply, go, answer, ours, theirs])
    worths = parts * [gain, harm, gain, gain, gain, harm] * (parts >= _SLIGHT)
    worths *= np.array([ours, theirs, max(ours, theirs), ours, ours, theirs]) > 0
    if now > 0:
        return _NOW
    if worths.max() <= pair.lead / 4:
        return None
    return int(worths[:_OURS_LATER].argmax() if worths[:_OURS_LATER].max() > worths.max() / 2 else worths.argmax())


def _fatal(pair: Comparison, better: _Card, worse: _Card) -> str:
    """The reply to the worse card that would settle the deciding race, if that is what decides."""
    need = max(pair.race.theirs, 1)
    safer, risk = (card.risks[card.replies >= need].sum() for card in (better, worse))
    return worse.threat(better, need)[0] if risk - safer > max(TELLING / 2, pair.gains[pair.decider] / 3) else ""


def _prize(pair: Comparison) -> str:
    return "the game" if pair.decider == GAME else f"{'a' if pair.decider >= ESCAPE else 'the'} {pair.lurch}"


def _escapes(pair: Comparison, better: _Card, worse: _Card) -> int:
    """The lurch line, if only the better card reaches it."""
    need = pair.race.ours
    return pair.view.scores[0] + need if pair.decider >= ESCAPE and worse.points < need <= better.points else 0


def _of_one_point(pair: Comparison, *, good: bool) -> Wordings:
    """Where the means do not tell: the one point of either side's pegging on which most of the difference hangs."""
    assert pair.outlook.pegging
    odds, worths = pair.outlook.pegging.odds[pair.both], pair.outlook.pegging.worths
    ours, theirs = odds.sum(2), odds.sum(1)
    reached = 1 - np.array([ours, theirs]).cumsum(2)[..., :-1].clip(0, 1)  # [side, move, points less 1]
    steps = np.diff([worths @ theirs.mean(0), ours.mean(0) @ worths])
    steps *= np.arange(steps.shape[1]) < np.array(Board.of(pair.view).needs)[:, None]  # none is pegged past the target
    side, point = divmod(int(((reached[:, 0] - reached[:, 1]) * steps).argmax()), steps.shape[1])
    better, worse = (f"{chance:.0%}" for chance in reached[side, :, point])
    this, other = (better, worse) if good else (worse, better)
    return () if this == other else (f"{'they' if side else 'you'} peg {point + 1} or more {this}, not {other}",)


def good(pair: Comparison) -> Wordings:
    card, rival = (_Card.of(pair.view, move) for move in (pair.better, pair.worse))
    if line := _escapes(pair, card, rival):
        return (f"pegs {card.points} to reach {line}: no {pair.lurch}",)
    if card.points > rival.points:
        kinds = " and ".join(map(_called, count_play(card.pile)))
        return f"pegs {card.points} for {kinds}", f"pegs {card.points}"
    if threat := _fatal(pair, card, rival):
        return f"the {name(rival.rank)} risks {threat}, and {_prize(pair)}", f"guards against {threat}"
    if found := of_pegging_out(pair, good=True) or of_lurch(pair, good=True, least=2 * TELLING):
        return found
    decider, its, other = _decider(pair, card, rival), f"the {name(card.rank)}", f"the {name(rival.rank)}"
    if decider == _REPLY and rival.points > card.points:
        threat, points, _ = rival.threat(card)
        return f"pegging {rival.points} would risk {points}: {threat}", f"pegging {rival.points} would risk {threat}"
    if card.points:
        return (f"pegs {card.points}, and saves {other}",)
    if decider == _REPLY:
        safe, less_safe = 1 - card.risks.sum(), max(1 - rival.risks.sum(), 0)
        if safe > 0.995:
            return (f"they cannot score on {its}",)
        if safe < less_safe + TELLING:
            return (f"{other} would risk {rival.threat(card)[0]}",)
        return (f"{its} is safe {safe:.0%}, {other} {less_safe:.0%}",)
    if decider == _GO:
        return (f"they must say go {card.go:.0%} of the time",)
    if decider == _ANSWER:
        return (f"sets up {card.trap()}",)
    if decider == _OURS_LATER:
        return (f"saves {other} to peg {pair.gains[WE_PEG]:.1f} more later",)
    if decider == _THEIRS_LATER:
        return (f"they peg {-pair.gains[THEY_PEG]:.1f} less than after {other}",)
    return _of_one_point(pair, good=True) or (f"a hair better than {other}",)


def worse(pair: Comparison) -> Wordings:
    best, card = (_Card.of(pair.view, move) for move in (pair.better, pair.worse))
    its, other = f"the {name(card.rank)}", f"the {name(best.rank)}"
    if wins_game(pair.view, pair.better):
        return (f"{other} would win the game",)
    if line := _escapes(pair, best, card):
        return f"{other} reaches {line}, the {pair.lurch} line", f"{other} escapes the {pair.lurch}"
    if threat := _fatal(pair, best, card):
        return f"risks {threat}, and {_prize(pair)}", f"risks {threat}"
    decider = _decider(pair, best, card)
    if decider == _NOW:
        return (f"pegs {card.points or 'nothing'}, where {other} pegs {best.points}",)
    if found := of_pegging_out(pair, good=False) or of_lurch(pair, good=False, least=2 * TELLING):
        return found
    if decider == _REPLY:
        threat, points, chance = card.threat(best)
        if card.points:
            return (f"pegs {card.points}, but risks {points}: {threat}",)
        return f"gives them {threat} {chance:.0%} of the time", f"risks {threat} {chance:.0%} of the time"
    if decider == _GO:
        return (f"{other} forces a go {best.go:.0%} of the time",)
    if decider == _ANSWER:
        return f"{other} sets up {best.trap()}", f"misses {best.trap()}"
    if decider == _OURS_LATER:
        return (f"{its} pegs {pair.gains[WE_PEG]:.1f} more if held back",)
    if decider == _THEIRS_LATER and card.points:
        return (f"pegs {card.points}, but gives them {-pair.gains[THEY_PEG]:.1f} more",)
    if decider == _THEIRS_LATER:
        return (f"they peg {-pair.gains[THEY_PEG]:.1f} more than after {other}",)
    return _of_one_point(pair, good=False) or of_winning(pair)
