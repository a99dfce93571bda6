"""What classic's table says about the last step."""

from retro_crib.rules.calls import gathered, name
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Event
from retro_crib.rules.match import Game
from retro_crib.scenes.club.seats import Seats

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
            return f"{fact} Muggins: {seats[last.seat].does('take')} {last.points}."
        return f"{fact} The peg goes back." if claimed > due.points else fact
    if not due.points:
        return "That card pegs nothing. Back you go."
    if claimed < due.points:
        return f"Lost {due.points - claimed}: {_for(due)} is {due.points}."
    return f"Back you go: {_for(due)} is {due.points}."


def news(seats: Seats, deal: ClassicDeal) -> str:
    count = settled(deal)
    if fault := correction(seats, deal):
        return fault
    if count and count.items and count.items[0].kind == "last card" and len(deal.events) > 1:
        play = deal.events[-2]
        if (play.kind, play.cards) == ("play", count.cards) and (seats[play.seat].mover or not deal.manual):
            return f"{seats[play.seat].does('peg')} {play.points}, and 1 for last card."
    return f"{seats[count.seat].does('peg')} {count.points} for {_for(count)}." if count and count.points else ""


def verdict(seats: Seats, game: Game) -> str:
    lurch = {2: " by a lurch", 3: " by a double lurch"}.get(game.worth, "")
    scores = "{} to {}".format(*sorted(game.deal.scores, reverse=True))
    return f"{seats[game.winner or 0].does('win')}{lurch}, {scores}!"
