"""Six-card cribbage."""

from dataclasses import dataclass

from retro_crib.rules.cards import JACK, Card, Cards, without
from retro_crib.rules.counting import LIMIT, Combination, Item, Items, count_hand, count_play, pips, playable, total
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn
from retro_crib.rules.events import Event, Scoring
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.moves import GO, SHOW, TURN, Move
from retro_crib.rules.shuffle import Pack
from retro_crib.rules.table_views import ClassicTableView, Phase, Pile, TableView
from retro_crib.rules.views import ClassicView

SHOWS = 3
BEST_CRIB = 29


def _claim_names(due: Event) -> tuple[str, ...]:
    """A bare thirty-one is as much a go as a score in the play, and may be claimed as either."""
    return ("play", "go") if [item.kind for item in due.items] == ["thirty-one"] else (due.kind,)


@dataclass(frozen=True, kw_only=True)
class ClassicDeal(Deal):
    target: int = 121
    lurch: tuple[int, int] = (91, 61)
    manual: bool = False
    muggins: bool = False
    piles: tuple[Pile, ...] = ()  # none until the starter is turned; the last is the open one
    player: int = 0  # whose turn it is in the play
    gone: int | None = None  # the seat that has said go in this count
    shown: int = 0
    count: Event | None = None  # what the latest step was worth, pegged or not
    pending: bool = False  # whether that count waits to be claimed
    hops: tuple[int, ...] = ()  # how far past the score the pegs have been put for it
    won: bool = False

    @staticmethod
    def begin(pack: Pack, dealer: int, rules: HouseRules, scores: tuple[int, int] = (0, 0)) -> "ClassicDeal":
        deal = ClassicDeal(
            pack=pack,
            dealer=dealer,
            hands=pack.hands,
            start=scores,
            target=rules.target or 121,
            lurch=rules.marks,
        )
        return deal.under(rules)

    def under(self, rules: HouseRules) -> "ClassicDeal":
        return self._with(manual=rules.pegging == "manual", muggins=rules.muggins)

    @property
    def scores(self) -> tuple[int, int]:
        first, second = super().scores
        return min(first, self.target), min(second, self.target)

    @property
    def ends_game(self) -> bool:
        return self.won

    @property
    def cut_shown(self) -> bool:
        return bool(self.piles)

    @property
    def due(self) -> Event | None:
        return self.count if self.pending else None

    @property
    def asks_claim(self) -> bool:
        """Whether there is pegging to do by hand: when a seat scores, and always in the show."""
        return bool(self.manual and self.due and (self.due.points or self.shown or self.hops))

    @property
    def pegged(self) -> int:
        """How far the peg has been put for what is due."""
        return self.hops[-1] if self.hops else 0

    @property
    def lurches(self) -> int:
        return sum(min(self.scores) < mark for mark in self.lurch)

    @property
    def phase(self) -> Phase:
        if self.won:
            return "over"
        if self.pending:
            return "claim"
        if not self.piles:
            return "turn" if self._tosser is None else "toss"
        if self.hands[0] or self.hands[1] or self.piles[-1]:
            return "play"
        return "show" if self.shown < SHOWS else "over"

    @property
    def turn(self) -> int | None:
        match self.phase:
            case "play":
                return self.player
            case "toss":
                return self._tosser
            case "claim" if self.due:
                return self.due.seat
            case "over":
                return None
        return self.pone if self.piles and self.shown == 0 else self.dealer

    @property
    def pile(self) -> Cards:
        return tuple([card for _, card in self.piles[-1]]) if self.piles else ()

    @property
    def forced(self) -> Move | None:
        may_have_a_card = not self.knows(self.hands[self.player]) and self.phase == "play"
        return None if self.asks_claim or may_have_a_card else self.implied

    @property
    def is_personal(self) -> bool:
        if self.turn is None or self.phase == "show":
            return False
        if self.pending:
            return self.asks_claim
        if self.implied == GO:
            # Only the first Go of a count is said aloud, and only by a seat that still holds cards.
            return self.held(self.turn) > 0 and self.gone is None
        return True

    @property
    def is_formality(self) -> bool:
        return self.implied is not None and not self.asks_claim

    @property
    def crib_unknown(self) -> bool:
        return self.shown == SHOWS and self.count is None

    @property
    def implied(self) -> Move | None:
        phase = self.phase
        if phase == "claim" and self.due:
            return Move("claim", claim=self.due.kind, points=self.due.points)
        if phase == "play":
            return None if playable(self.hands[self.player], self.pile) else GO
        return {"turn": TURN, "show": SHOW}.get(phase)

    def kept(self, seat: int) -> Cards:
        return without(self.pack.hands[seat], self.tossed[seat])

    def view(self, seat: int) -> ClassicView:
        scores = self.scores
        return ClassicView(
            dealer=seat == self.dealer,
            hand=self.hands[seat],
            scores=(scores[seat], scores[1 - seat]),
            target=self.target,
            lurch=self.lurch,
            tossed=self.tossed[seat],
            cut=self.pack.cut if self.piles else None,
            piles=tuple(tuple((who == seat, card) for who, card in pile) for pile in self.piles),
        )

    def _table_view(self, seat: int, before: TableView | None) -> ClassicTableView:
        due = self.due
        return ClassicTableView(
            **self._table_fields(seat),
            before=before,
            target=self.target,
            lurch=self.lurch,
            manual=self.manual,
            phase=self.phase,
            piles=self.piles,
            pile=self.pile,
            gone=self.gone,
            shown=self.shown,
            count=self.count,
            due=due,
            hops=self.hops,
            pegged=self.pegged,
            asks_claim=self.asks_claim,
            claim=self.claim() if due and due.seat == seat else None,
        )

    def claim(self) -> Move:
        """Done Pegging, from where the peg stands. None can pass the game hole, so one that stands in it claims all."""
        assert self.due
        pegged_out = self.pegged == self.target - self.scores[self.due.seat]
        return Move("claim", claim=self.due.kind, points=max(self.due.points if pegged_out else 0, self.pegged))

    def _after(self, seat: int, move: Move) -> "ClassicDeal":
        if move.verb == "place":
            raise Illegal("classic cribbage has no move 'place'")
        if move.claim == "crib" and not self.knows(self.tossed[1]):
            return self._take_on_trust(seat, move.points)
        if move.verb in ("claim", "peg") and not (self.manual or self.pending):
            raise Illegal(f"'{move.verb}' needs the setting 'pegging manual'")
        phase = self.phase
        if move.verb == "toss" and not self.won:
            return self._toss(seat, move.cards)
        if move == GO and self._goes_without_saying(seat):
            return self
        if seat == self.turn:
            match phase, move.verb:
                case "turn", "turn":
                    return self._turn_starter()
                case "play", "play":
                    return self._lay(seat, move.cards[0])
                case "play", "go":
                    return self._say_go(seat)
                case "show", "show":
                    return self._show(seat)
                case "claim", "peg":
                    return self._with(hops=(*(hop for hop in self.hops if hop < move.points), move.points))
                case "claim", "claim" if self.due and move.claim in _claim_names(self.due):
                    return self._claim(self.due, move.points)
        raise OutOfTurn(self._awaited())

    def _goes_without_saying(self, seat: int) -> bool:
        """Whether a go from this seat is true, but changes nothing: it has said so, or has no cards."""
        if not self.piles or self.shown or (self.due and self.due.kind == "play"):
            return False
        return self.gone == seat or (not self.hands[seat] and (self.phase != "play" or seat != self.player))

    def _awaited(self) -> str:
        if self.turn is None:
            return "the game is over" if self.won else "the deal is over"
        act = f"claim its {self.due.kind} points" if self.due else self.phase.replace("turn", "turn the starter")
        return f"it is seat {self.turn + 1}'s turn to {act}"

    def _turn_starter(self) -> "ClassicDeal":
        deal, cut = self._with(piles=((),), player=self.pone), self.pack.cut
        return deal._earn(self.dealer, "heels", (Item("heels", (cut,), 2),), (cut,)) if cut.rank == JACK else deal

    def _lay(self, seat: int, card: Card) -> "ClassicDeal":
        hands, cards = self._take(seat, (card,)), (*self.pile, card)
        items = count_play(cards)
        piles = (*self.piles[:-1], (*self.piles[-1], (seat, card)))
        deal = self._with(hands=hands, piles=piles, player=1 - seat if self.gone is None else seat)
        if pips(cards) == LIMIT:
            deal = deal._new_count(seat)
        return deal._earn(seat, "play", items, cards)

    def _say_go(self, seat: int) -> "ClassicDeal":
        if cards := playable(self.hands[seat], self.pile):
            card = next(iter(without(cards, self.pack.unknown)), "whatever card it holds")
            raise Illegal(f"seat {seat + 1} cannot say go: it can play {card}")
        if self.gone is None:
            return self._with(gone=seat, player=1 - seat, count=None)
        return self._last_card("go")

    def _last_card(self, kind: Combination) -> "ClassicDeal":
        seat, card = self.piles[-1][-1]
        return self._new_count(seat)._earn(seat, "go", (Item(kind, (card,), 1),), self.pile)

    def _new_count(self, last: int) -> "ClassicDeal":
        return self._with(piles=(*self.piles, ()), gone=None, player=1 - last if self.hands[1 - last] else last)

    def _show(self, seat: int) -> "ClassicDeal":
        crib = self.shown == SHOWS - 1
        hand = self.tossed[0] + self.tossed[1] if crib else self.kept(seat)
        if not self.knows(hand):  # only a crib can be, since a hand has been played
            return self._with(shown=self.shown + 1, count=None)
        items = count_hand(hand, self.pack.cut, crib=crib)
        return self._with(shown=self.shown + 1)._earn(seat, "crib" if crib else "hand", items, (*hand, self.pack.cut))

    def _take_on_trust(self, seat: int, points: int) -> "ClassicDeal":
        if not (self.crib_unknown and seat == self.dealer):
            raise OutOfTurn("only the dealer may claim the crib, once, and after both hands")
        if points > BEST_CRIB:
            raise Illegal(f"no crib is worth more than {BEST_CRIB}")
        count = Event(self.dealer, "crib", points)
        return self._with(count=count)._score(count)

    def _earn(self, seat: int, kind: Scoring, items: Items, cards: Cards) -> "ClassicDeal":
        count = Event(seat, kind, total(items), items, cards)
        deal = self._with(count=count, pending=self.manual, hops=())
        return deal if self.manual else deal._peg(count, count.points)

    def _claim(self, due: Event, claimed: int) -> "ClassicDeal":
        return self._with(pending=False, hops=())._peg(due, claimed)

    def _peg(self, due: Event, claimed: int) -> "ClassicDeal":
        deal, shown = self, due.kind in ("hand", "crib")
        if shown or (claimed and due.points):
            deal = deal._score(due if claimed >= due.points else due._replace(points=claimed))
        if shown and self.muggins and claimed != due.points and not deal.won:
            deal = deal._score(Event(1 - due.seat, "muggins", abs(claimed - due.points)))
        if not (deal.won or any(deal.hands)) and deal.pile:
            deal = deal._last_card("last card")
        return deal

    def _score(self, event: Event) -> "ClassicDeal":
        events = (*self.events, event)
        score = self.start[event.seat] + sum([each.points for each in events if each.seat == event.seat])
        return self._with(events=events, won=score >= self.target)
