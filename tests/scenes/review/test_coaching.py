import re
from dataclasses import replace

import pytest

from retro_crib.controls.actions import Command
from retro_crib.players import coach
from retro_crib.players.wording import STRIP, Room
from retro_crib.record.reader import read
from retro_crib.rules.cards import without
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.grid.layout import cell_box
from retro_crib.scenes.pieces.cards import named
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.moves import Moves
from retro_crib.scenes.table.aside import Aside
from tools.verify.rig import Rig

pytestmark = pytest.mark.usefixtures("quick_coach")
SIX = "retro-crib 1\ngame classic\n{}\nseed 1\ndeal 2\nhand 1 5H 5S 6C 4D KD 9C\n"


def helped(rig):
    return read(rig.record.text().splitlines()).match.game.helped


def test_a_grid_hint_marks_the_best_three_and_marks_the_game(rig):
    rig.begin("grid", seed=7).play_on(lambda: rig.deal.placed > 9)
    assert not helped(rig)
    rig.keys("h")
    view = rig.deal.view(0)
    best = coach.rank(view)[0].move
    assert (rig.page.focus, sorted(re.findall("1st|2nd|3rd", rig.text))) == (
        cell_name(best.cell),
        ["1st", "2nd", "3rd"],
    )
    assert all(word in rig.text.lower() for word in coach.reason(view, best, room=STRIP).lower().split())
    assert helped(rig)
    rig.act(Command.FIRE)
    assert "1st" not in rig.text
    rig.keys("i")
    assert "This game: helped" in rig.text


def test_a_classic_hint_ranks_the_tosses_and_offers_one(rig):
    rig.resume(SIX.format("")).keys("h")
    assert re.search(r"(K♦ 9♣|9♣ K♦) +★ best", rig.text)
    rig.act(Command.FIRE, Command.FIRE)
    assert sorted(map(str, rig.deal.tossed[0])) == ["9C", "KD"]


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_no_screen_of_a_deal_in_play_depends_on_the_computers_cards(tmp_path, game):
    looks = []
    for order in (1, -1):
        rig = Rig(tmp_path).begin(game, seed=3)
        record, deal = rig.record, rig.deal
        unseen = without(
            tuple(map(type(deal.pack.cut), range(52))), (*deal.pack.hands[0], *deal.pack.hands[1], deal.pack.cut)
        )
        hands = deal.hands[0], unseen[::order][: len(deal.hands[1])]
        record.match = record.match.at(replace(deal, hands=hands, pack=deal.pack._replace(hands=hands)))
        rig.keys("h")
        looks.append(rig.page.look())
    assert looks[0] == looks[1]


def test_the_tutor_is_off_by_default(rig):
    rig.resume(SIX.format("")).press("5H", "5S", "Send To Crib")
    assert rig.deal.tossed[0]
    assert not helped(rig)


@pytest.mark.parametrize(("key", "scene", "tossed"), [("x", Aside, 0), ("h", Ranking, 0), ("p", ClassicTable, 2)])
def test_the_tutor_stops_a_costly_move(rig, key, scene, tossed):
    rig.resume(SIX.format("tutor on")).press("5H", "5S", "Send To Crib")
    assert "That blunder" in rig.text
    rig.keys(key)
    assert (rig.scene, len(rig.deal.tossed[0]), helped(rig)) == (scene, tossed, True)


def test_the_tutor_shows_the_card_in_its_cell_until_the_player_thinks_again(rig):
    rig.begin("grid", seed=7, tutor="on").play_on(lambda: rig.scene is Aside)
    move = rig.table.coaching.questioned_move
    box = cell_box(move.cell)

    def cell():
        return "".join(row[box.x : box.right] for row in rig.text.split("\n")[box.y : box.bottom])

    assert named(move.cards) in cell()
    rig.press("Think")
    assert not rig.table.coaching.questioned_move and not rig.deal.grid[move.cell]


def test_a_hint_in_the_play_leaves_the_starter_its_name(rig):
    rig.resume(SIX.format("")).press("KD", "9C", "Send To Crib")
    rig.keys("h")
    assert rig.scene is Ranking and "Starter" in rig.text


def test_the_tutor_lets_a_good_move_pass(rig):
    rig.resume(SIX.format("tutor on")).press("KD", "9C", "Send To Crib")
    assert (rig.scene, len(rig.deal.tossed[0])) == (ClassicTable, 2)


def test_nothing_of_a_deal_in_play_can_be_reviewed(rig):
    rig.begin("classic", seed=1).keys("r")
    assert "Finish a deal first." in rig.text
    rig.finish_deal()
    rig.press("Continue", "Game menu", "Fair deal")
    assert "Finish a game first." in rig.text
    rig.press("Review")
    rig.wait(1)
    assert {verdict.deal for verdict in rig.stage.top.found[1].verdicts} == {0}
    assert not rig.offers("Fair deal")


def test_a_review_shows_the_figures_and_each_move_and_lets_a_mistake_be_retried(rig):
    rig.begin("grid", seed=7).finish_game()
    review, lines = coach.review(rig.game), list(rig.record.lines)
    rig.press("Review")
    rig.wait(1)
    assert f"{review.luck[0]:+.1f} Luck {review.luck[1]:+.1f}" in rig.words
    rig.press("Moves")
    for verdict in review.verdicts:
        assert f"{verdict.loss:.1f} {verdict.grade}".rstrip() in rig.text
        rig.press("Next")
    rig.press("Close", "retry")
    worst = max((verdict for verdict in review.verdicts if verdict.seat == 0), key=lambda verdict: verdict.loss)
    assert "Can you find a" in rig.text
    rig.press("Try", cell_name(worst.move.cell))
    assert f"That gives up {worst.loss:.1f}" in rig.text
    rig.press("Try again", cell_name(worst.best.cell))
    assert "That is the best move!" in rig.text
    rig.press("done")
    assert (rig.scene, rig.record.lines) == (Moves, lines)


@pytest.mark.parametrize("swap", [0, 1])
@pytest.mark.parametrize("record", [SIX.format("target 31"), "retro-crib 1\ngame grid\ncube pre\nseed 4"])
def test_the_same_cards_can_be_played_again_from_either_side(rig, record, swap):
    rig.resume(record).finish_game()
    game = rig.game
    del rig.stage.scenes[2:]
    rig.stage.touch()
    rig.press("Game menu", "Fair deal")
    assert ("follow from the seed" in rig.text) == ("hand" not in record)
    rig.keys("12"[swap])
    rig.finish_game()
    for old, new in zip(game.deals, rig.game.deals, strict=False):
        assert (new.pack.hands[swap], new.pack.cut, new.dealer) == (old.pack.hands[0], old.pack.cut, old.dealer ^ swap)
    assert helped(rig)


@pytest.mark.parametrize("swap", [0, 1])
@pytest.mark.parametrize(("game", "options"), [("classic", {"target": 61}), ("grid", {"target": 100, "cube": "pre"})])
def test_the_same_cards_survive_closing_and_reopening(rig, game, options, swap):
    rig.begin(game, seed="lost", **options).finish_game()
    rig.resume(rig.record.text().replace("seed lost", "seed other"))
    old = rig.game.deals
    FairDeal(rig.context, rig.table.cursor).play_again(bool(swap))
    rig.resume(rig.record.text()).play_on(lambda: len(rig.game.deals) == 2)
    pack = rig.deal.pack
    assert (pack.hands[swap], pack.hands[1 - swap], pack.cut, pack.die) == (*old[1].pack.hands, *old[1].pack[1:3])
    rig.finish_game()
    rig.table.next_deal()
    assert rig.deal.pack.hands[swap] != old[0].pack.hands[0]


@pytest.mark.parametrize(
    "note", ["AS 2S / 3S 4S / cut 5S", "AS 2S 3S 4S 5S 6S / AS 2H 3H 4H 5H 6H / cut 7H", "x / y / cut z"]
)
def test_a_comment_that_only_looks_like_the_same_cards_is_a_comment(rig, note):
    plain = rig.resume(top := "retro-crib 1\ngame classic\nseed 1\n").deal
    assert rig.resume(f"{top}# same cards, deal 1: {note}").deal == plain


@pytest.mark.parametrize(("die", "verdict"), [(4, "follow from the seed"), (5, "gives a die of 4, not 5")])
def test_fair_deal_checks_the_die(rig, die, verdict):
    rig.resume(f"retro-crib 1\ngame grid\nseed q-1\ncube pre\ndeal 1\ndie {die}").finish_game()
    rig.stage.push(FairDeal(rig.context, rig.table.cursor))
    assert verdict in rig.text


def test_statistics_show_a_rating_that_improves(rig):
    rig.begin("grid", seed=1)
    for best in (False, True):
        while rig.deal.turn is not None:
            rig.press(cell_name(coach.rank(rig.deal.view(0))[0 if best else -1].move.cell))
        rig.keys("n")
    rig.keys("i")
    rig.press("more", "rating")
    assert re.search(r"later ones\s+100: you are improving", " ".join(rig.text.split()))


def test_the_hint_shows_a_lurch_only_where_it_matters_and_marks_a_converted_chance(rig):
    gone = SIX.format("start 80 115\ntutor on").replace("6C 4D KD 9C", "6D 7C 8H KD")
    rig.resume(gone).press("5H", "5S", "Send To Crib")
    assert "gives up chances worth" in " ".join(rig.stage.top.text.split())
    rig.keys("h")
    assert re.search(r"Wins +Lurched\s.*★ best +0% +~[34]0%.*\d\* .*\* Chances", rig.text, re.DOTALL)
    rig.resume(SIX.format("")).keys("h")
    assert "Costs" in rig.text and "Lurch" not in rig.text


def test_a_review_words_the_other_seats_reasons_for_the_viewer(rig):
    tosses = "hand 2 5C 5D 2H 3H 4H KS\ncut QH\n1 toss 5H 5S\n2 toss 5C 5D"
    rig.resume(SIX.format("") + tosses).finish_deal()
    rig.keys("r")
    rig.wait(1)
    rig.press("Moves", "Next")
    verdict = rig.stage.top.verdict
    room = Room(29, 3)
    assert "your crib" in coach.reason(verdict.before.view(1), verdict.move, room=room)
    assert verdict.seat == 1 and "their crib" in rig.words.lower()
