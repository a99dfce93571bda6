"""The deal at a glance."""

import re

import pytest

from retro_crib.controls.actions import Command, Key
from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.classic.analysis import by_points
from retro_crib.players.coach.choices import choices_in_deal
from retro_crib.players.wording import ONE_LINE, as_sentence
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.views import ClassicView
from retro_crib.scenes.review.glance import Glance
from retro_crib.scenes.review.glance_classic import judge_toss
from retro_crib.scenes.review.moves import Moves
from retro_crib.scenes.ui.notices import NOTICE_MOST
from tools.assets.glance_screens import HALF_TOLD, PEGGED_OUT, TWO_PEOPLE
from tools.assets.shots import typed
from tools.verify.pair import Pair
from tools.verify.rig import Rig


def glance_at(rig, record):
    typed(rig, record).finish_deal()
    rig.back_to_table()
    rig.keys("l")
    assert rig.scene is Glance
    return rig


def cards_shown(rig):
    return set(re.findall("[A2-9⑩JQK][♣♦♥♠]", rig.text))


def test_classic_shows_the_hands_the_play_and_the_toss_beside_the_best(rig):
    words = glance_at(rig, HALF_TOLD.format("level 2")).words
    assert "You 7, Bruno 27" in words
    assert len(cards_shown(rig)) == 13
    assert "Count 9 15 24 31 3 7 9 13 Pegged +2 +2 +3 +1" in words
    assert re.search(r"Made 5♥ J♦ 4\.9 -8\.2 -0\.7 -4\.0 \d+% Best 9♦ 9♠ 7\.5 -6\.0 -0\.7 0\.8", words)
    assert "A blunder: it gave up 4.8 points." in words
    assert not rig.game.helped


@pytest.mark.parametrize(
    ("hand", "dealer", "scores"),
    [
        ("5H JD 2C 3S 9D 9S", False, (0, 0)),
        ("JC JH 2D 9D 4D 3D", True, (2, 10)),
        ("5H 5S AC 3D 7C 9H", False, (72, 68)),
    ],
)
def test_the_figures_of_every_toss_agree_with_each_other_and_with_its_reason(hand, dealer, scores):
    view = ClassicView(dealer=dealer, hand=parse_cards(hand), scores=scores)
    means = {toss.cards: toss for toss in by_points(view)}
    for option in coach.rank(view)[1:]:
        made, best, words = judge_toss(view, option.move.cards)
        assert f"{made.hand / 10}" == f"{means[made.cards].hand:.1f}"
        assert f"{abs(made.crib) / 10}" == f"{means[made.cards].crib:.1f}"
        assert ONE_LINE.holds(words.removesuffix("."))
        if "gave up" in words:
            assert f"gave up {(best.total - made.total) / 10} points" in words
            assert f"gave up {option.loss:.1f} points" in words
        elif coach.grade(view, option.loss) and not option.converted:
            assert words.endswith(f"at this score it cost {option.loss:.1f}.")
        reason = coach.reason(view, option.move, room=ONE_LINE)
        for part, figure in re.findall(r"(hand|crib|pegging) ([+-][\d.]+)", reason):
            assert (getattr(made, part) - getattr(best, part)) / 10 == float(figure)


def test_it_waits_for_a_finished_deal_and_then_leaves_the_next_alone(rig):
    rig.begin("classic", seed=1).keys("l")
    assert rig.scene is not Glance
    rig.play_on(lambda: len(rig.game.deals) == 2 and rig.table.is_choosing)
    before = rig.record.text()
    rig.press("Game menu", "glance")
    rig.wait(NOTICE_MOST)
    assert "Deal 1:" in rig.words and not rig.offers("next")
    rig.keys("l")
    assert rig.stage.top is rig.table and rig.record.text() == before


def test_cards_that_a_game_ended_without_showing_stay_hidden(tmp_path):
    looks = []
    for hand, toss in (("4C 4D 6S 7H KS QC", "KS QC"), ("AC 10D 6S 8H 5S 5C", "AC 8H")):
        rig = glance_at(Rig(tmp_path), PEGGED_OUT.format("level 4", hand, toss))
        looks.append(rig.page.look())
    assert looks[0] == looks[1]
    assert cards_shown(rig) == {"5♥", "J♦", "2♣", "3♠", "9♦", "9♠", "6♠", "8♣"}


def test_two_people_at_one_screen_see_only_what_both_have_seen(rig):
    glance_at(rig, PEGGED_OUT.format(TWO_PEOPLE + ";coach on", "4C 4D 6S 7H KS QC", "KS QC"))
    for _ in range(2):
        assert cards_shown(rig) == {"9♦", "6♠", "8♣"}
        rig.press("swap")


def test_two_people_can_each_see_their_toss(rig):
    glance_at(rig, HALF_TOLD.format(TWO_PEOPLE + ";coach on"))
    first = re.search("Made (.. ..)", rig.words)[1]
    rig.press("swap")
    assert {first, re.search("Made (.. ..)", rig.words)[1]} == {"5♥ J♦", "Q♣ K♠"}


@pytest.mark.parametrize("game", ["classic", "grid"])
def test_without_the_coach_nothing_is_judged(rig, monkeypatch, game):
    rig.begin(game, seed=1, level=1, target=300, coach="off").finish_deal()
    monkeypatch.setattr(coach, "rank", None)
    rig.keys("l")
    assert "The coach is off." in rig.words and "Best" not in rig.words


@pytest.mark.parametrize(("game", "options"), [("classic", {"target": 31}), ("grid", {})])
def test_a_game_without_the_coach_is_judged_once_it_is_over(rig, quick_coach, game, options):
    rig.begin(game, seed=1, level=1, coach="off", **options).finish_game()
    rig.back_to_table()
    rig.keys("l")
    assert rig.scene is Glance
    assert "The coach is" not in rig.words
    assert "Best" in rig.words


def test_a_guest_sees_their_own_toss_only_while_both_want_the_coach(tmp_path):
    pair = Pair.under(tmp_path).begin("classic", seed=4)
    guest = pair.tables[1].cursor
    guest.change(guest.settings.set("coach", "on"))
    while not guest.scoreboard.reviewable_games:
        if not (pair.play(1) or pair.play(0)):
            pair.wait(0.5, 0.5)
    stage = pair.tables[1].stage
    pair.act(Key("l"))
    pair.wait(1)
    assert isinstance(stage.top, Glance)
    assert set(stage.top.contents.toss.made.cards) == set(pair.host.record.match.game.deals[0].tossed[1])
    assert "Made" in stage.page().text()
    host = pair.tables[0].cursor
    host.change(host.settings.set("coach", "off"))
    pair.wait(1)
    assert "Made" not in stage.page().text()


def test_the_grid_shows_the_three_costliest_moves_with_their_reasons(rig, quick_coach):
    rig.begin("grid", seed=7, level=1, target=100, crib="on").finish_deal()
    rig.keys("l")
    own = [choice for choice in choices_in_deal(rig.deal) if choice.seat == 0]
    losses = [option_for(choice.move, coach.rank(choice.before.view(0))).loss for choice in own]
    assert re.findall(r"-\d\.\d", rig.text) == [f"-{loss:.1f}" for loss in sorted(losses, reverse=True)[:3]]
    for number, (turning, reason) in enumerate(rig.stage.top.contents.findings, 1):
        rig.click(f"move {number}")
        assert reason in map(as_sentence, coach.wordings(turning.view, turning.move))
        assert set(reason.split()) <= set(rig.words.split())


def test_the_review_leads_to_each_deal_and_shows_each_reason_whole(rig):
    rig.begin("classic", seed=1, level=1, start="98 98").finish_game()
    rig.back_to_table()
    rig.keys("r")
    rig.wait(1)
    rig.press("deals")
    for number in (*range(1, len(rig.game.deals) + 1), 1):
        rig.press("next")
        assert f"Deal {number}:" in rig.words
    rig.act(Command.CANCEL)
    rig.press("moves")
    assert rig.scene is Moves
    for _ in rig.stage.top.verdicts:
        assert rig.stage.top.reason.split()[-1] in rig.text
        rig.keys("n")


def test_the_fullest_game_menu_still_fits_the_screen(tmp_path):
    pair = Pair.under(tmp_path).begin("classic", seed=4, match="club")
    rows = [row.id for row in pair.tables[0].menus.rows("Game")]
    assert {"say", "glance", "scorecard"} <= set(rows) and len(rows) <= 10
