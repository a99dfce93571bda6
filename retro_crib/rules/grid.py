"""+CRIB+: seat 0 makes hands of the rows, seat 1 of the columns."""

from dataclasses import dataclass

from retro_crib.rules.cards import JACK, Card, Cards
from retro_crib.rules.counting import Item, count_hand, total
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE, score_line, with_card
from retro_crib.rules.house_rules import EXPERT, HouseRules
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.shuffle import Pack
from retro_crib.rules.table_views import GridTableView, TableView
from retro_crib.rules.views import CENTRE, TOSSES, GridView

PLACED = 12  # Each seat places this many cards.


@dataclass(frozen=True, kw_only=True)
class GridDeal(Deal):
    target: int | None = None
    crib: bool = False
    look_ahead: bool = False
    cube: str = "off"
    grid: tuple[Card | None, ...] = (None,) * SIDE * SIDE
    placed: int = 0

    @staticmethod
    def begin(pack: Pack, dealer: int, rules: HouseRules, scores: tuple[int, int] = (0, 0)) -> "GridDeal":
        deal = GridDeal(
            pack=pack,
            dealer=dealer,
            hands=pack.hands,
            start=scores,
            target=rules.target,
            crib=rules.crib,
            look_ahead=rules.look_ahead,
            cube=rules.cube,
        )
        if rules.crib and rules.look_ahead:
            return deal  # The cut waits until both seats have tossed.
        return deal._turn_cut()

    @staticmethod
    def hand_size(rules: HouseRules) -> int:
        return PLACED + TOSSES if rules.crib else PLACED

    @property
    def turn(self) -> int | None:
        if self.grid[CENTRE] is None:
            return self._seat_to_toss
        if self.placed == 2 * PLACED:
            return None
        return (self.dealer + 1 + self.placed) % 2

    @property
    def cut_shown(self) -> bool:
        return self.grid[CENTRE] is not None

    @property
    def ends_game(self) -> bool:
        if self.turn is not None:
            return False
        if self.target is None:
            return True
        first, second = self.scores
        return max(first, second) >= self.target and first != second

    @property
    def die(self) -> int | None:
        """The die, once it has been rolled."""
        is_rolled = self.cube == "pre" or (self.cube == "post" and self.turn is None)
        return self.pack.die if is_rolled else None

    @property
    def has_die(self) -> bool:
        return self.cube != "off"

    @property
    def crib_unknown(self) -> bool:
        return self.crib and self.turn is None and not self.knows(self.tossed[1] + self.hands[1])

    def allows(self, level: int) -> bool:
        return level != EXPERT or not self.look_ahead or self.turn is None

    def view(self, seat: int) -> GridView:
        turned_up = self.hands[seat][:1] if self.turn == seat else ()
        return GridView(
            rows=seat == 0,
            dealer=seat == self.dealer,
            hand=self.hands[seat] if self.look_ahead else turned_up,
            grid=self.grid,
            target=self.target,
            scores=(self.start[seat], self.start[1 - seat]),
            crib=self.crib,
            tossed=self.tossed[seat],
            their_tosses=len(self.tossed[1 - seat]),
            look_ahead=self.look_ahead,
            cube=self.cube,
            die=self.die,
        )

    def _table_view(self, seat: int, before: TableView | None) -> GridTableView:
        return GridTableView(
            **self._table_fields(seat),
            before=before,
            grid=self.grid,
            placed=self.placed,
            target=self.target,
            crib=self.crib,
            look_ahead=self.look_ahead,
            cube=self.cube,
            die=self.die,
        )

    @property
    def running_scores(self) -> tuple[int, int]:
        if self.turn is None:
            return self.scores
        rows, columns = (sum(self.line(seat, index).points for index in range(SIDE)) for seat in (0, 1))
        return self.scores[0] + rows, self.scores[1] + columns

    def line(self, seat: int, index: int) -> Event:
        """Count what one of a seat's lines holds so far."""
        return score_line(self.grid, self.die, seat, index)

    def _after(self, seat: int, move: Move) -> "GridDeal":
        if move.verb == "toss":
            return self._toss_to_crib(seat, move.cards)
        if move.verb != "place":
            raise Illegal(f"the grid game has no move '{move.verb}'")
        if not self.cut_shown:
            raise OutOfTurn("both seats must toss two cards before any is placed")
        self._check_turn(seat, move.cards)
        if self.grid[move.cell] is not None:
            row, column = divmod(move.cell, SIDE)
            raise Illegal(f"row {row + 1}, column {column + 1} already holds {self.grid[move.cell]}")
        grid = with_card(self.grid, move.cards[0], move.cell)
        deal = self._with(grid=grid, hands=self._take(seat, move.cards), placed=self.placed + 1)
        return deal if deal.turn is not None else deal._score_grid()

    def _check_turn(self, seat: int, cards: Cards) -> None:
        """Refuse a move out of turn or, without look-ahead, one with other cards than the next to be turned up."""
        turn = self.turn
        if turn is None:
            raise OutOfTurn("the grid is full")
        if turn != seat:
            raise OutOfTurn(f"it is seat {turn + 1}'s turn")
        if self.look_ahead or cards == self.hands[seat][:1]:
            return
        for card, turned_up in zip(cards, self.hands[seat], strict=False):
            if card == turned_up:
                continue
            if self.knows((turned_up,)):
                raise Illegal(f"seat {seat + 1} has turned up {turned_up}, not {card}")
            raise Illegal(f"seat {seat + 1} does not hold {card}")

    def _toss_to_crib(self, seat: int, cards: Cards) -> "GridDeal":
        if not self.crib:
            raise Illegal("there is no crib to toss to")
        deal = self._toss(seat, cards)
        if self.look_ahead:
            return deal._turn_cut() if deal._seat_to_toss is None else deal
        # Once a seat has placed all its twelve, what it holds goes to the crib anyway, so it may be tossed at any time.
        has_cards_to_place = len(self.hands[seat]) > self.owed(seat)
        if has_cards_to_place:
            self._check_turn(seat, cards)
        return deal

    def _turn_cut(self) -> "GridDeal":
        cut = self.pack.cut
        deal = self._with(grid=with_card(self.grid, cut, CENTRE))
        if cut.rank != JACK:
            return deal
        knees = Item("knees", (cut,), 2)
        return deal._with(events=(Event(self.dealer, "knees", knees.points, (knees,), (cut,)),))

    def _score_grid(self) -> "GridDeal":
        events = [self.line(seat, index) for seat in (0, 1) for index in range(SIDE)]
        if self.crib and not self.crib_unknown:
            events.append(self._count_crib())
        return self._with(events=(*self.events, *events))

    def _count_crib(self) -> Event:
        crib = self.tossed[0] + self.hands[0] + self.tossed[1] + self.hands[1]
        counted = count_hand(crib, self.pack.cut, crib=True)
        items = tuple(item._replace(kind="knobs") if item.kind == "nobs" else item for item in counted)
        points = total(items)
        if self.die == CRIB_FACE:
            points *= 2
        return Event(self.dealer, "crib", points, items, (*crib, self.pack.cut))
