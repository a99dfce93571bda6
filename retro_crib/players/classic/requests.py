"""Classic cribbage's part of a request to the engine."""

from retro_crib.players.classic.hands import CARDS_KEPT
from retro_crib.players.request import HIGHEST_SCORE, Request, check_hand, list_of_two, one_of, typed
from retro_crib.rules.cards import Card, check_distinct
from retro_crib.rules.counting import LIMIT, pips
from retro_crib.rules.errors import Illegal
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.settings import LONGEST, SHORTEST
from retro_crib.rules.views import TOSSES, ClassicView


def write(view: ClassicView) -> dict[str, object]:
    request: dict[str, object] = {"lurch": list(view.lurch)}
    if view.cut:
        request["cut"] = str(view.cut)
        request["piles"] = [[["me" if mine else "them", str(card)] for mine, card in pile] for pile in view.piles]
    return request


def read(request: Request) -> ClassicView:
    target = request.number("target", SHORTEST, LONGEST, default=ClassicView.target)
    cut = Card.parse(typed(request["cut"], "cut", str)) if "cut" in request else None
    piles = tuple(_read_pile(pile) for pile in typed(request.value("piles", []), "piles", list))
    if not cut:
        if any(piles):
            raise Illegal("cards have been played, but there is no cut")
        piles = ()
    elif not piles:
        piles = ((),)
    view = ClassicView(
        dealer=request.flag("dealer"),
        hand=request.cards("hand"),
        scores=request.pair("scores", (0, 0), HIGHEST_SCORE),
        target=target,
        lurch=request.pair("lurch", HouseRules(target=target).marks, LONGEST),
        tossed=request.tossed(),
        cut=cut,
        piles=piles,
    )
    _check(view)
    return view


def _read_pile(value: object) -> tuple[tuple[bool, Card], ...]:
    return tuple(_read_play(play) for play in typed(value, "each count in piles", list))


def _read_play(value: object) -> tuple[bool, Card]:
    who, card = list_of_two(value, "each play in piles")
    mine = one_of(who, "who played a card", ("me", "them")) == "me"
    return mine, Card.parse(typed(card, "each card in piles", str))


def _check(view: ClassicView) -> None:
    plays = [play for pile in view.piles for play in pile]
    laid = tuple(card for _, card in plays)
    cut = (view.cut,) if view.cut else ()
    check_distinct(view.hand + view.tossed + laid + cut)
    if max(view.scores) >= view.target:
        raise Illegal("the game is over: a score has reached the target")
    if not view.cut:
        if len(view.tossed) == TOSSES:
            raise Illegal("both cards are tossed, but there is no cut")
        check_hand(view.hand, CARDS_KEPT + TOSSES - len(view.tossed))
        return
    laid_by_me = sum(mine for mine, _ in plays)
    if max(laid_by_me, len(plays) - laid_by_me) > CARDS_KEPT:
        raise Illegal("a seat has played more than four cards")
    check_hand(view.hand, CARDS_KEPT - laid_by_me)
    if not all(view.piles[:-1]):
        raise Illegal("only the last count in piles may be empty")
    if any(pips(card for _, card in pile) > LIMIT for pile in view.piles):
        raise Illegal(f"a count in piles passes {LIMIT}")
