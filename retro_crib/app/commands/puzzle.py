"""`puzzle`: the day's hand."""

import argparse
import json
from datetime import date

from retro_crib.practice.tosses import hand_of_the_day
from retro_crib.rules.cards import card_names, spell
from retro_crib.rules.dates import parse_date

SUMMARY = "print the day's hand, which is the same on every computer"
EXAMPLE = "retro-crib puzzle --date 2026-12-25"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="print that day's hand (default: today's)")
    parser.add_argument("--json", action="store_true", help="print the date, cards, dealer and score as JSON")


def run(args: argparse.Namespace) -> int:
    day = date.today() if args.date is None else date.fromisoformat(parse_date(args.date))
    view = hand_of_the_day(day)
    mine, theirs = view.scores
    if args.json:
        cards = card_names(view.hand)
        print(json.dumps({"date": day.isoformat(), "cards": cards, "dealer": view.dealer, "score": [mine, theirs]}))
        return 0
    role = "--dealer" if view.dealer else "--pone"
    print(f"The hand for {day.isoformat()}: {spell(view.hand)}")
    print(f"It is {'your' if view.dealer else 'their'} crib. You have {mine} and they have {theirs}, of {view.target}.")
    print(f"Which two do you toss? For the answer: retro-crib advise {spell(view.hand)} {role} --score {mine}-{theirs}")
    return 0
