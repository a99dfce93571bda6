import re

import pytest

from retro_crib.controls.actions import Command
from retro_crib.rules.cards import Card
from tools.assets.shots import CLASSIC, typed, until
from tools.verify.rig import Rig, wanted


@pytest.mark.parametrize("seed", range(12))
def test_a_brisk_deal_is_ten_presses_and_return_alone_plays_it(rig, seed):
    rig.begin("classic", seed=seed, pace="brisk").keys("1", "2", "t")
    for _ in range(7):
        assert len(rig.game.deals) == 1
        rig.act(Command.FIRE)
    assert (len(rig.game.deals), rig.deal.phase) == (2, "toss")


def test_brisk_plays_a_card_on_one_click(rig):
    rig.begin("classic", seed=1, pace="brisk").play_on(lambda: rig.deal.phase == "play")
    rig.click(rig.page.focus)
    assert len(rig.table.view.hand) == 3


@pytest.mark.parametrize("seed", range(6))
def test_a_match_opens_with_a_cut_that_agrees_with_its_dealer(tmp_path, seed):
    rig = Rig(tmp_path, fast=False).begin("classic", seed=seed)
    until(rig, lambda: " first." in rig.text)
    theirs, mine = (Card.parse(card).rank for card in re.findall(".[♣♦♥♠]", rig.text))
    assert (mine < theirs, "You deal first" in rig.text) == (rig.deal.dealer == 0, rig.deal.dealer == 0)
    rig.act(Command.FIRE)
    rig.wait(0.1)
    assert " first." not in rig.text


@pytest.mark.parametrize("pace", ["easy", "brisk"])
def test_the_computers_31_stays_on_the_table_until_the_player_leads(rig, pace):
    deal = CLASSIC.format(f"pace {pace}", "KC 5D 2H 3H 8C 8D", "10D 6S 9S 9H AS AD", "4C")
    typed(rig, deal + "1 toss 8C 8D;2 toss AS AD;1 play KC;2 play 10D;1 play 5D;2 play 6S").wait(60)
    assert all(word in rig.words for word in ("K♣ 5♦", "T♦ 6♠", "Count", "was 31", "Your lead", "Pip pegs 2"))


@pytest.mark.parametrize("seed", range(4))
def test_at_the_easy_pace_no_count_is_cleared_unseen(rig, seed):
    rig.begin("classic", seed=seed, target=61)
    while not rig.game.over:
        deal, seen = rig.deal, len(rig.deal.piles) if rig.table.count_has_ended else 0
        rig.press(*wanted(rig.table))
        if rig.deal.pack == deal.pack and rig.deal.pile and len(rig.deal.piles) > 1:
            assert len(rig.deal.piles) == seen or (deal.pile and len(deal.piles) == len(rig.deal.piles))


@pytest.mark.parametrize("pegging", ["auto", "manual"])
def test_hint_never_takes_the_place_of_a_button_that_was_just_pressed(rig, pegging):
    rig.begin("classic", seed=3, target=61, pegging=pegging)
    hint = rig.control("hint").rect
    while not rig.game.over:
        others = [control.rect for control in rig.page.controls.values() if control.id not in ("hint", "help")]
        # Why shares the corner. It stays there until another button has been pressed.
        assert not rig.offers("help") or rig.offers("next") or rig.offers("done")
        assert all(box.right <= hint.x or box.bottom <= hint.y for box in others)
        rig.press(*wanted(rig.table))
