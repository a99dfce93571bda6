"""What classic's table says about the last step."""

from retro_crib.rules.calls import gathered, name
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.counting import pips
from retro_crib.rules.events import Event
from retro_crib.rules.match import Game
from retro_crib.rules.moves import GO, TURN
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table.strip import NEWS
from retro_crib.scenes.ui.page import fitting

TIPS = {
    "goal": "The first to peg round the board wins. Your track has the colour of your name.",
    "toss": "Toss two cards to the crib, an extra hand for the dealer. Keep 15s, pairs and runs.",
    "play": "Lay cards in turn, adding up to 31 at most. Peg for making 15, 31, a pair or a run.",
    "go": "If no card fits under 31, say Go. The last card of each count pegs 1.",
    "show": "Now each hand is counted with the starter, and then the dealer's crib.",
}
_SHORT = {"a double pair royal": "four alike", "a pair royal": "three alike", "fifteen": "15", "thirty-one": "31"}


def _for(count: Event) -> str:
    if count.kind in ("hand", "crib"):
        return f"the {count.kind}"
    names = [name(item) for item in gathered(count.items)]
    return " and ".join(names if len(names) == 1 else (_SHORT.get(each, each) for each in names))


def settled(deal: ClassicDeal) -> Event | None:
    """The count that the last step pegged, or should have."""
    if deal.last and deal.last[1].verb == "claim" and isinstance(deal.before, ClassicDeal):
        return deal.before.due
    return None if deal.pending else deal.count


def correction(seats: Seats, deal: ClassicDeal) -> str:
    """Why the player's peg did not stay where it was put, or what it missed."""
    due = settled(deal)
    if not (due and deal.last and deal.last[1].verb == "claim") or (claimed := deal.last[1].points) == due.points:
        return ""
    if due.kind in ("hand", "crib"):
        fact = f"It is {due.points}, not {claimed}."
        if (last := deal.events[-1]).kind == "muggins":
            return fitting(
                NEWS,
                f"{fact} Muggins: {seats[last.seat].does('take')} {last.points}.",
                f"{fact} Muggins takes {last.points}.",
            )
        return f"{fact} The peg goes back." if claimed > due.points else fact
    if not due.points:
        return "That card pegs nothing. Back you go."
    start = f"Lost {due.points - claimed}" if claimed < due.points else "Back you go"
    return fitting(NEWS, f"{start}: {_for(due)} is {due.points}.", f"{start}: it is {due.points}.")


def news(seats: Seats, deal: ClassicDeal) -> str:
    """The last step that was worth telling."""
    if deal.last is None or not isinstance(before := deal.before, ClassicDeal):
        return f"It is {seats[deal.dealer].owns} crib."
    (seat, move), count = deal.last, settled(deal)
    if fault := correction(seats, deal):
        return fault
    if count and (count.points or deal.shown):
        return _pegged(seats, deal, count)
    if move.verb == "play":
        return f"{seats[seat].does('play')} {cards.named(move.cards)}: count {pips((*before.pile, *move.cards))}."
    if move == GO and before.held(seat) and before.gone is None:
        return f"{seats[seat].does('say')} Go."
    if move == TURN:
        return f"The starter is the {cards.named([deal.pack.cut])}."
    return "" if deal.shown else news(seats, before)


def _pegged(seats: Seats, deal: ClassicDeal, count: Event) -> str:
    who = seats[count.seat]
    if not count.points:
        return f"{who.whose} {count.kind} has no points."
    if count.items[0].kind == "last card" and len(deal.events) > 1:
        play = deal.events[-2]
        if (play.kind, play.cards) == ("play", count.cards) and (who.mover or not deal.manual):
            return f"{who.does('peg')} {play.points}, and 1 for last card."
    pegs = f"{who.does('peg')} {count.points} for {_for(count)}."
    return fitting(NEWS, pegs, f"{who.does('peg')} {count.points}.")


def verdict(seats: Seats, game: Game) -> str:
    lurch = {2: " by a lurch", 3: " by a double lurch"}.get(game.worth, "")
    wins, scores = seats[game.winner or 0].does("win"), "{} to {}".format(*sorted(game.deal.scores, reverse=True))
    return fitting(NEWS, f"{wins}{lurch}, {scores}!", f"{wins}{lurch}!")
