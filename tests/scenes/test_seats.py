"""The person may sit in either seat, and sees only that seat's cards."""

from dataclasses import replace

import pytest

from retro_crib.record.reader import read
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.pairs import replace_at
from tools.verify.rig import Rig, wanted

GAMES = pytest.mark.parametrize(
    ("game", "options"),
    [
        ("classic", {"target": 61}),
        ("classic", {"target": 31, "pegging": "manual", "muggins": "on"}),
        ("grid", {"target": 100, "crib": "on", "cube": "pre"}),
        ("grid", {"target": 100, "crib": "on", "look_ahead": "on"}),
    ],
)


@GAMES
def test_a_whole_game_with_the_person_in_seat_2(rig, quick_coach, game, options):
    rig.begin(game, person=1, seed=2, **options)
    while not rig.game.over:
        assert rig.deal.turn != 0 or rig.offers("next")
        rig.press(*wanted(rig.table))
    assert read(rig.record.text().splitlines()).match.deal == rig.deal
    assert rig.sounds.count("win") == rig.game.winner
    rig.back_to_table()
    rig.keys("i")
    assert ("You win" in rig.text, "Pip wins" in rig.text) == (rig.game.winner == 1, rig.game.winner == 0)
    rig.keys("r")
    rig.wait(1)
    rig.press("retry")
    assert {verdict.seat for verdict in rig.stage.top.verdicts} == {1}


def test_classic_looks_the_same_from_either_seat_with_the_same_cards(tmp_path):
    rigs = [
        Rig(tmp_path).resume(f"retro-crib 1\ngame classic\ntarget 61\nseed 5\ndeal {seat + 1}", seat) for seat in (0, 1)
    ]
    while not rigs[0].game.over:
        for rig in rigs:
            rig.press(*wanted(rig.table))
        assert rigs[0].page.look() == rigs[1].page.look()


@GAMES
@pytest.mark.parametrize("person", [0, 1])
def test_nothing_drawn_depends_on_the_cards_that_the_other_seat_hides(rig, game, options, person):
    rig.begin(game, person=person, seed=3, **options)
    record, other = rig.record, 1 - person
    while rig.deal.turn is not None and not getattr(rig.deal, "shown", 0):
        deal, match, look = rig.deal, record.match, rig.page.look()
        spare = without(DECK, (*deal.pack.hands[0], *deal.pack.hands[1], deal.pack.cut))
        hand, tossed = spare[: deal.held(other)], spare[::-1][: len(deal.tossed[other])]
        pack = deal.pack._replace(hands=replace_at(deal.pack.hands, other, hand + tossed))
        pack = pack if deal.cut_shown else pack._replace(cut=spare[-3])
        hidden = {
            "hands": replace_at(deal.hands, other, hand),
            "tossed": replace_at(deal.tossed, other, tossed),
            "pack": pack,
        }
        record.match = match.at(replace(deal, **hidden))
        rig.stage.touch()
        assert rig.page.look() == look
        record.match = match
        rig.press(*wanted(rig.table))
