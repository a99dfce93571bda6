from contextlib import redirect_stdout
from decimal import Decimal
from io import StringIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from retro_crib.app.cli import main
from retro_crib.controls.actions import Click, Point
from retro_crib.rules.cards import DECK, parse_cards
from retro_crib.scenes.menus.adviser import Adviser
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.menu import Menu
from retro_crib.scenes.ui.number_entry import NumberEntry
from tools.verify.rig import Rig

HAND = ["5H", "5S", "6C", "7D", "8H", "KS"]


def table(rig):
    """The fifteen lines, as words."""
    lines = []
    for _ in range(3):
        lines += [line.replace("▸", "").split() for line in rig.text.splitlines()[10:19:2]]
        rig.keys("n")
    return lines


def click(rig, name):
    """A score is clicked on its figure: the middle of its row is an arrow."""
    x, y = rig.centre(name)
    rig.act(Point(x + 64 if name in ("mine", "theirs") else x, y), Click(True), Click(False))


@pytest.mark.parametrize("use", [Rig.press, click])
def test_the_table_is_the_one_that_advise_prints(rig, capsys, use):
    steps = ["more", "adviser", *HAND, "next", "crib", "mine", "8", "0", "ok", "theirs", "1", "1", "5", "ok", "next"]
    for name in steps:
        use(rig, name)
    assert main(["advise", *HAND, "--pone", "--score", "80", "115"]) == 0
    printed = [line.split() for line in capsys.readouterr().out.splitlines()[2:]]
    tosses = [cards.named(parse_cards(" ".join(line[:2]))).split() for line in printed]
    assert "Their crib, at 80 to 115" in rig.text and tosses[0] == ["8♥", "K♠"]
    chances = [[*line[:3], *line[4:]] for line in table(rig)]
    assert chances == [toss + line[10:] for toss, line in zip(tosses, printed, strict=True)]
    use(rig, "Points")
    for shown, toss, line in zip(table(rig), tosses, printed, strict=True):
        hand, crib, _, total = map(float, line[6:10])
        assert shown[:2] == toss
        # The screen has tenths, and its total is the best one's less a rounded loss.
        assert [float(shown[2]), -float(shown[3])] == pytest.approx([hand, crib], abs=0.056)
        assert float(shown[5]) == pytest.approx(total, abs=0.16)


@settings(max_examples=6)
@given(deck=st.permutations(DECK), is_dealer=st.booleans())
@example(deck=parse_cards("6C 5H 7H 4C 4H 8C"), is_dealer=True)
def test_every_row_adds_up_on_the_screen_and_in_the_terminal(tmp_path_factory, deck, is_dealer):
    hand = [str(card) for card in deck[:6]]
    rig = Rig(tmp_path_factory.mktemp("home"))
    rig.keys("t")
    for name in (*hand, "next", *([] if is_dealer else ["crib"]), "next"):
        rig.control(name).press()
        rig.stage.touch()
        rig.stage.tick()
    if rig.stage.top.shows_chances:  # A very good hand puts a lurch at stake even at the start.
        rig.press("Points")
    for line in table(rig):
        held, crib, play, total = map(Decimal, line[2:6])
        assert held + crib + play == total

    with redirect_stdout(StringIO()) as output:
        main(["advise", *hand, "--dealer" if is_dealer else "--pone"])
    for line in output.getvalue().splitlines()[2:]:
        held, crib, play, total = map(Decimal, line.split()[6:10])
        assert held + (crib if is_dealer else -crib) + play == total


def test_just_six_cards_can_be_picked_and_any_put_back(rig):
    rig.press("adviser", *HAND[:5])
    assert not rig.offers("next")
    rig.press("KS", "AC")
    assert rig.sounds == ["error"] and rig.stage.top.hand == parse_cards(" ".join(HAND))
    rig.press("5H")
    rig.click("held 0")
    assert rig.stage.top.hand == parse_cards("6C 7D 8H KS") and "2 more to pick" in rig.text


def test_a_score_is_typed_and_stays_short_of_the_games_end(rig):
    rig.press("adviser", *HAND, "next", "mine")
    rig.keys("1", "2", "1")
    rig.press("ok")
    assert rig.scene is NumberEntry
    rig.keys("9", "0")
    rig.press("ok", "target", "6", "1", "ok", "next")
    assert "Your crib, at 60 to 0" in rig.text and rig.stage.top.view.lurch == (31, 0)
    assert rig.library.defaults.of("classic").target == 121


def test_it_is_not_offered_during_a_deal(rig):
    rig.begin("classic", seed=1).press("Game menu", "Toss adviser")
    assert rig.scene is Menu and "Finish this deal first." in rig.text
    rig.back_to_table()
    rig.finish_deal()
    rig.press("Game menu", "Toss adviser")
    assert rig.scene is Adviser and not rig.game.helped
