"""Six-card cribbage."""

from dataclasses import dataclass

from retro_crib.rules.cards import JACK, Card, Cards, spell, without
from retro_crib.rules.counting import LIMIT, Combination, Item, Items, count_hand, count_play, pips, playable, total
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn
from retro_crib.rules.events import Event, Scoring
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.moves import GO, SHOW, TURN, Move
from retro_crib.rules.shuffle import Pack
from retro_crib.rules.stakes import OPEN_STAKES, Stakes
from retro_crib.rules.table_views import ClassicTableView, Phase, Pile, TableView
from retro_crib.rules.views import ClassicView

SHOWS = 3  # The pone's hand, the dealer's hand and the crib are shown, in that order.
BEST_CRIB = 29
_ONLY_MOVE = {"turn": TURN, "show": SHOW}


def _claim_names(due: Event) -> tuple[str, ...]:
    """Return the names by which points may be claimed. A bare thirty-one is as much a go as a score in the play."""
    if [item.kind for item in due.items] == ["thirty-one"]:
        return ("play", "go")
    return (due.kind,)


@dataclass(frozen=True, kw_only=True)
class ClassicDeal(Deal):
    target: int = 121
    lurch: tuple[int, int] = (91, 61)
    stakes: Stakes = OPEN_STAKES  # This is what the game is worth to seat 0.
    manual: bool = False
    muggins: bool = False
    piles: tuple[Pile, ...] = ()  # There are none until the starter is turned. The last is the open one.
    player: int = 0  # It is this seat's turn in the play.
    gone: int | None = None  # This seat has said go on the open pile.
    shown: int = 0  # This many of the three shows have been made.
    count: Event | None = None  # This is what the latest step was worth, whether or not it has been pegged.
    pending: bool = False  # It is true while that count waits to be claimed.
    hops: tuple[int, ...] = ()  # The peg has been put this many holes past the score, in turn, for that claim.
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

    def played_for(self, stakes: Stakes) -> "ClassicDeal":
        return self._with(stakes=stakes)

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
        """The points that wait to be claimed."""
        return self.count if self.pending else None

    @property
    def asks_claim(self) -> bool:
        """Whether a seat has to peg by hand. That is so when it scores or has moved its peg, and always in the show."""
        if not self.manual or self.due is None:
            return False
        return bool(self.due.points or self.hops or self.shown)

    @property
    def pegged(self) -> int:
        """How far the peg has been put for what is due."""
        return self.hops[-1] if self.hops else 0

    @property
    def lurch_marks(self) -> tuple[int, ...]:
        return self.lurch

    @property
    def phase(self) -> Phase:
        if self.won:
            return "over"
        if self.pending:
            return "claim"
        if not self.piles:
            return "turn" if self._seat_to_toss is None else "toss"
        if self.hands[0] or self.hands[1] or self.piles[-1]:
            return "play"
        return "show" if self.shown < SHOWS else "over"

    @property
    def turn(self) -> int | None:
        return self._turn_in(self.phase)

    def _turn_in(self, phase: Phase) -> int | None:
        match phase:
            case "play":
                return self.player
            case "toss":
                return self._seat_to_toss
            case "claim" if self.due:
                return self.due.seat
            case "over":
                return None
            case "show" if self.shown == 0:
                return self.pone
        return self.dealer

    @property
    def pile(self) -> Cards:
        """The cards of the open pile."""
        if not self.piles:
            return ()
        return tuple([card for _, card in self.piles[-1]])

    @property
    def forced(self) -> Move | None:
        if self.asks_claim:
            return None
        if not self.knows(self.hands[self.player]) and self.phase == "play":
            return None  # An unknown card might fit, so a go cannot be assumed.
        return self.implied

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
        return _ONLY_MOVE.get(phase)

    def kept(self, seat: int) -> Cards:
        """Return the cards that a seat did not toss, whether or not it has played them."""
        return without(self.pack.hands[seat], self.tossed[seat])

    def view(self, seat: int) -> ClassicView:
        scores = self.scores
        return ClassicView(
            dealer=seat == self.dealer,
            hand=self.hands[seat],
            scores=(scores[seat], scores[1 - seat]),
            target=self.target,
            lurch=self.lurch,
            stakes=self.stakes if seat == 0 else self.stakes.for_other_side(),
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
        """Return the claim that Done Pegging makes, from where the peg stands."""
        assert self.due
        points = self.pegged
        # No peg can pass the game hole, so one that stands in it claims all that is due.
        if self.scores[self.due.seat] + points == self.target:
            points = max(points, self.due.points)
        return Move("claim", claim=self.due.kind, points=points)

    def _after(self, seat: int, move: Move) -> "ClassicDeal":
        if move.verb == "place":
            raise Illegal("classic cribbage has no move 'place'")
        if move.claim == "crib" and not self.knows(self.tossed[1]):
            return self._claim_unknown_crib(seat, move.points)
        if move.verb in ("claim", "peg") and not (self.manual or self.pending):
            raise Illegal(f"'{move.verb}' needs the setting 'pegging manual'")
        if move.verb == "toss" and not self.won:
            return self._toss(seat, move.cards)
        if move == GO and self._is_redundant_go(seat):
            return self
        phase = self.phase
        if seat == self._turn_in(phase):
            match phase, move.verb:
                case "turn", "turn":
                    return self._turn_starter()
                case "play", "play":
                    return self._play_card(seat, move.cards[0])
                case "play", "go":
                    return self._say_go(seat)
                case "show", "show":
                    return self._show(seat)
                case "claim", "peg":
                    return self._move_peg(move.points)
                case "claim", "claim" if self.due and move.claim in _claim_names(self.due):
                    return self._claim(self.due, move.points)
        raise OutOfTurn(self._whose_turn())

    def _is_redundant_go(self, seat: int) -> bool:
        """Return whether a go from this seat is true but changes nothing, since it has said so or has no cards."""
        in_the_play = self.piles and not self.shown
        if not in_the_play or (self.due and self.due.kind == "play"):
            return False
        if self.gone == seat:
            return True
        is_awaited = self.phase == "play" and seat == self.player
        return not self.hands[seat] and not is_awaited

    def _whose_turn(self) -> str:
        """Say what the deal is waiting for, to explain why another move is refused."""
        if self.turn is None:
            return "the game is over" if self.won else "the deal is over"
        if self.due:
            action = f"claim its {self.due.kind} points"
        elif self.phase == "turn":
            action = "turn the starter"
        else:
            action = self.phase
        return f"it is seat {self.turn + 1}'s turn to {action}"

    def _turn_starter(self) -> "ClassicDeal":
        deal = self._with(piles=((),), player=self.pone)
        cut = self.pack.cut
        if cut.rank != JACK:
            return deal
        heels = Item("heels", (cut,), 2)
        return deal._earn(self.dealer, "heels", (heels,), (cut,))

    def _play_card(self, seat: int, card: Card) -> "ClassicDeal":
        hands = self._take(seat, (card,))
        cards = (*self.pile, card)
        items = count_play(cards)
        open_pile = (*self.piles[-1], (seat, card))
        next_player = 1 - seat if self.gone is None else seat
        deal = self._with(hands=hands, piles=(*self.piles[:-1], open_pile), player=next_player)
        if pips(cards) == LIMIT:
            deal = deal._new_pile(seat)
        return deal._earn(seat, "play", items, cards)

    def _say_go(self, seat: int) -> "ClassicDeal":
        fitting = playable(self.hands[seat], self.pile)
        if fitting:
            known = without(fitting, self.pack.unknown)
            example = spell(known[:1], self.pack.suited) if known else "whatever card it holds"
            raise Illegal(f"seat {seat + 1} cannot say go: it can play {example}")
        if self.gone is None:
            return self._with(gone=seat, player=1 - seat, count=None)
        return self._close_pile("go")

    def _close_pile(self, kind: Combination) -> "ClassicDeal":
        """End a pile that is short of 31, with a point for the seat that played last."""
        seat, card = self.piles[-1][-1]
        point = Item(kind, (card,), 1)
        return self._new_pile(seat)._earn(seat, "go", (point,), self.pile)

    def _new_pile(self, last_player: int) -> "ClassicDeal":
        other = 1 - last_player
        leader = other if self.hands[other] else last_player
        return self._with(piles=(*self.piles, ()), gone=None, player=leader)

    def _show(self, seat: int) -> "ClassicDeal":
        is_crib = self.shown == SHOWS - 1
        hand = self.tossed[0] + self.tossed[1] if is_crib else self.kept(seat)
        deal = self._with(shown=self.shown + 1)
        if not self.knows(hand):  # Only a crib can be unknown, since the cards of a hand have all been played.
            return deal._with(count=None)
        items = count_hand(hand, self.pack.cut, crib=is_crib, suited=self.pack.suited)
        return deal._earn(seat, "crib" if is_crib else "hand", items, (*hand, self.pack.cut))

    def _claim_unknown_crib(self, seat: int, points: int) -> "ClassicDeal":
        """Take the dealer's word for a crib whose cards the record does not give."""
        if not (self.crib_unknown and seat == self.dealer):
            raise OutOfTurn("only the dealer may claim the crib, once, and after both hands")
        if points > BEST_CRIB:
            raise Illegal(f"no crib is worth more than {BEST_CRIB}")
        count = Event(self.dealer, "crib", points)
        return self._with(count=count)._score(count)

    def _earn(self, seat: int, kind: Scoring, items: Items, cards: Cards) -> "ClassicDeal":
        """Note what a step is worth. It is pegged at once, unless the seat has to claim it by hand."""
        count = Event(seat, kind, total(items), items, cards)
        deal = self._with(count=count, pending=self.manual, hops=())
        if self.manual:
            return deal
        return deal._settle(count, count.points)

    def _move_peg(self, points: int) -> "ClassicDeal":
        earlier_hops = [hop for hop in self.hops if hop < points]
        return self._with(hops=(*earlier_hops, points))

    def _claim(self, due: Event, claimed: int) -> "ClassicDeal":
        return self._with(pending=False, hops=())._settle(due, claimed)

    def _settle(self, due: Event, claimed: int) -> "ClassicDeal":
        """Score a claim up to what was due, then any muggins, and then the last card if the play has ended."""
        deal = self
        in_the_show = due.kind in ("hand", "crib")
        # A hand in the show makes an event even if it scores nothing.
        if in_the_show or (claimed and due.points):
            scored = due if claimed >= due.points else due._replace(points=claimed)
            deal = deal._score(scored)
        # Without suits, a claim that seems too high may be for a flush or nobs.
        is_wrong = claimed < due.points or (claimed > due.points and self.pack.suited)
        if in_the_show and self.muggins and is_wrong and not deal.won:
            deal = deal._score(Event(1 - due.seat, "muggins", abs(claimed - due.points)))
        if not deal.won and not any(deal.hands) and deal.pile:
            deal = deal._close_pile("last card")
        return deal

    def _score(self, event: Event) -> "ClassicDeal":
        events = (*self.events, event)
        score = self.start[event.seat] + sum([each.points for each in events if each.seat == event.seat])
        return self._with(events=events, won=score >= self.target)
