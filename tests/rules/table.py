"""Ways to reach a position: typed records, stacked deals and random play."""

from dataclasses import replace
from random import Random

from retro_crib.app.storage.text import split_lines
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.rules.cards import DECK, parse_cards, spell, without
from retro_crib.rules.moves import Move


def typed(text):
    """The record, replayed, whose lines after the version's are separated by semicolons or line ends."""
    return read(split_lines("retro-crib 1\n" + text.replace(";", "\n")))


def settled(text):
    record = typed(text)
    record.settle()
    return record.match


def classic(pone, dealer, cut, settings="", crib=""):
    """The text of a deal up to the play. Seat 1 is the pone. Hands are filled up with the highest cards to spare."""
    held = [parse_cards(cards) for cards in (pone, dealer)]
    spare = reversed(without(DECK, parse_cards(f"{pone} {dealer} {cut} {crib}")))
    tossed = parse_cards(crib) or tuple(next(spare) for _ in range(4))
    lines = [f"game classic;{settings};deal 2;cut {cut}"]
    for seat, (cards, toss) in enumerate(zip(held, (tossed[:2], tossed[2:]), strict=True), 1):
        kept = (*cards, *(next(spare) for _ in range(4 - len(cards))))
        lines.append(f"hand {seat} {spell(kept + toss)};{seat} toss {spell(toss)}")
    return ";".join(lines) + ";"


def plays(text):
    """Lines from a short form, in which `1KC` is `1 play KC`."""
    return "".join(f"{word[0]} play {word[1:]};" for word in text.split())


def scored(match):
    return [(event.seat + 1, event.kind, event.points) for event in match.deal.events]


def random_move(deal, rng):
    """Any move of the seat to move, wrong claims and pegs on their way included."""
    due = getattr(deal, "due", None)
    if due and deal.manual and rng.random() < 0.4:
        points = max(due.points + rng.randint(-2, 2), 0)
        return rng.choice([Move("claim", claim=due.kind, points=points), Move("peg", points=points)])
    return rng.choice(deal.moves())


def random_steps(record, rng, games=1):
    """Play whole games on a record, and pause after each deal and each move."""
    for _ in range(games):
        if not record.match.settings.seed:
            record.change(replace(record.match.settings, seed=str(rng.getrandbits(32))))
        record.deal()
        yield
        while not record.match.game.over:
            deal = record.match.deal
            if deal.turn is None:
                record.deal()
            else:
                record.play(deal.turn, random_move(deal, rng))
            yield


def random_record(settings, games=1):
    record = Record.new(settings)
    for _ in random_steps(record, Random(settings.seed), games):
        pass
    return record
