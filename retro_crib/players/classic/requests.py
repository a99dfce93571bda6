"""Classic cribbage's part of a request to the engine."""

from retro_crib.players.request import HIGHEST_SCORE, Request, check_hand, one_of, two, typed
from retro_crib.rules.cards import Card, check_distinct
from retro_crib.rules.counting import LIMIT, pips
from retro_crib.rules.errors import Illegal
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.settings import LONGEST, SHORTEST
from retro_crib.rules.views import TOSSES, ClassicView


def write(view: ClassicView) -> dict[str, object]:
    piles = [[["me" if mine else "them", str(card)] for mine, card in pile] for pile in view.piles]
    play = {"cut": str(view.cut), "piles": piles} if view.cut else {}
    return {"lurch": list(view.lurch), **play}


def read(request: Request) -> ClassicView:
    target = request.number("target", SHORTEST, LONGEST, default=ClassicView.target)
    cut = Card.parse(typed(request["cut"], "cut", str)) if "cut" in request else None
    counts = typed(request.value("piles", []), "piles", list)
    piles = tuple(tuple(map(_play, typed(count, "each count in piles", list))) for count in counts)
    if any(piles) and not cut:
        raise Illegal("cards have been played, but there is no cut")
    view = ClassicView(
        dealer=request.flag("dealer"),
        hand=request.cards("hand"),
        scores=request.pair("scores", (0, 0), HIGHEST_SCORE),
        target=target,
        lurch=request.pair("lurch", HouseRules(target=target).marks, LONGEST),
        tossed=request.tossed(),
        cut=cut,
        piles=(piles or ((),)) if cut else (),
    )
    _check(view)
    return view


def _play(value: object) -> tuple[bool, Card]:
    who, card = two(value, "each play in piles")
    return one_of(who, "who played a card", ("me", "them")) == "me", Card.parse(typed(card, "each card in piles", str))


def _check(view: ClassicView) -> None:
    plays = [play for pile in view.piles for play in pile]
    check_distinct((*view.hand, *view.tossed, *(card for _, card in plays), *([view.cut] if view.cut else [])))
    if max(view.scores) >= view.target:
        raise Illegal("the game is over: a score has reached the target")
    if not view.cut:
        if len(view.tossed) == TOSSES:
            raise Illegal("both cards are tossed, but there is no cut")
        check_hand(view.hand, 6 - len(view.tossed))
        return
    mine = sum(me for me, _ in plays)
    if max(mine, len(plays) - mine) > 4:
        raise Illegal("a seat has played more than four cards")
    check_hand(view.hand, 4 - mine)
    if not all(view.piles[:-1]):
        raise Illegal("only the last count in piles may be empty")
    if any(pips(card for _, card in pile) > LIMIT for pile in view.piles):
        raise Illegal(f"a count in piles passes {LIMIT}")
