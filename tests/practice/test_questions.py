"""The day's hand and deal are the same for everyone, and the hands to count teach what they claim to."""

import json
from datetime import date, timedelta
from hashlib import sha256
from itertools import combinations, count, islice

import pytest

from retro_crib.app.cli import main
from retro_crib.practice import counting, day_deal
from retro_crib.practice.counting import Hand, Round, likely_missed
from retro_crib.practice.tosses import hand_of_the_day
from retro_crib.rules.cards import DECK, parse_cards, spell
from retro_crib.rules.counting import count_hand, total

CHRISTMAS = date(2026, 12, 25)


def hand(text, is_crib=False):
    *cards, starter = parse_cards(text)
    return Hand(tuple(cards), starter, is_crib)


@pytest.mark.parametrize(
    ("day", "cards", "dealer", "score"),
    [("2026-12-25", "AC 4C 5C 9C QC KC", False, [22, 23]), ("2026-12-31", "6D 7C 9C 10S QC KH", False, [28, 18])],
)
def test_a_days_hand_never_changes(capsys, day, cards, dealer, score):
    assert main(["puzzle", "--date", day, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "date": day,
        "cards": cards.split(),
        "dealer": dealer,
        "score": score,
    }


def by_the_recipe(day):
    """Follow docs/reference/record.md, with none of the game's shuffling."""

    def draw(deal, what):
        return int(sha256(f"hand-{day}:{deal}:{what}".encode()).hexdigest(), 16)

    for deal in count(1):
        pack = sorted(DECK, key=lambda card: draw(deal, card))
        sums = sorted(
            (sum(total(count_hand(kept, starter)) for starter in pack[6:]), sorted(card.rank for card in kept))
            for kept in combinations(pack[:6], 4)
        )
        best, best_ranks = sums[-1]
        if any(best - points < 46 for points, ranks in sums if ranks != best_ranks):
            scores = tuple(2 * int(pack[6]) + card.rank for card in pack[7:9])
            return tuple(sorted(pack[:6])), draw(0, "dealer") % 2 == 0, scores


def test_the_published_recipe_gives_the_days_hand():
    views = {day: hand_of_the_day(day) for day in (CHRISTMAS + timedelta(days) for days in range(20))}
    for day, view in views.items():
        assert (view.hand, view.dealer, view.scores) == by_the_recipe(day)
        assert max(view.scores) < view.target
    assert {view.dealer for view in views.values()} == {True, False}


def test_the_command_that_puzzle_prints_gives_the_answer(capsys):
    main(["puzzle", "--date", "31 December 2026"])
    main(capsys.readouterr().out.partition("retro-crib ")[2].split())
    assert "Their crib" in (advice := capsys.readouterr().out) and "from 28-18" in advice


def test_without_a_date_it_is_today(capsys):
    before = date.today()
    main(["puzzle", "--json"])
    assert date.fromisoformat(json.loads(capsys.readouterr().out)["date"]) in (before, date.today())


@pytest.mark.parametrize(
    ("text", "cause"), [("2026-02-30", "not a date"), ("", "not a date"), ("1/2/2026", "could be")]
)
def test_a_bad_date_is_refused_with_its_cause(capsys, text, cause):
    assert main(["puzzle", "--date", text]) == 2
    assert cause in capsys.readouterr().err


def test_a_days_deal_never_changes():
    deal = day_deal.replayed(CHRISTMAS)
    assert (spell(deal.pack.hands[0][:3]), str(deal.pack.cut), deal.dealer) == ("8C AC 6D", "JH", 1)


def test_expert_plays_the_players_cards():
    experts = day_deal.played_by_expert(CHRISTMAS)
    assert experts.turn is None and experts.pack == day_deal.replayed(CHRISTMAS).pack
    assert day_deal.replayed(CHRISTMAS, day_deal.cells_of(experts)) == experts


@pytest.mark.parametrize(
    ("cards", "claimed", "missed"),
    [
        ("JH 5C 9D 2S 8H", 4, ["nobs"]),
        ("2H 4H 8H QH KS", 0, ["flush"]),
        ("7C 8D 8H AS KS", 4, ["fifteen"]),
        ("10C JD QH QS 2S", 5, ["run"]),
        ("7C 8D 8H AS KS", 5, []),
        ("7C 8D 8H AS KS", 8, []),
    ],
)
def test_what_a_short_count_most_likely_missed(cards, claimed, missed):
    assert [item.kind for item in likely_missed(hand(cards), claimed)] == missed


def test_a_flush_claimed_in_a_crib_is_a_weakness_in_flushes():
    round = Round()
    round.answer(hand("2H 4H 8H QH KS", is_crib=True), 4)
    assert round == Round(counting.SECONDS - counting.PENALTY, right=0, wrong=1, missed=("flush",))


@pytest.mark.parametrize("kind", counting.KINDS)
def test_every_third_hand_holds_what_the_player_misses(kind):
    dealt = list(islice(counting.hands("seed", [kind]), 24))
    for each in dealt[2::3]:
        assert kind in [item.kind for item in each.items] or (kind == "flush" and each.has_false_flush)
    assert sum(each.is_crib for each in dealt) == 6 and len(set(dealt)) == 24
