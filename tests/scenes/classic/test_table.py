from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from retro_crib.controls.actions import Click, Command, Point
from retro_crib.rules.calls import gathered, short_calls
from retro_crib.rules.cards import DECK
from retro_crib.rules.counting import count_hand, total
from retro_crib.scenes.classic import show
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.pegboard import pegs_of
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table.table import Activity
from tools.verify.rig import Rig, settings_of, wanted

SCREENS = Path(__file__).parents[1] / "screens"
DEALT = """
retro-crib 1
game classic
{}
deal 2
hand 1 7H 7S 8C KD 2C 3C
hand 2 10C 10D QS QH 4D 6D
cut 2S
2 toss 4D 6D
"""
LEAD = DEALT + "1 toss 2C 3C\n"
PLAYED = LEAD + "1 play KD\n2 play 10C\n1 play 8C\n2 play QS\n1 play 7H\n2 play 10D\n1 play 7S\n2 play QH\n"


def on_felt(rig):
    """Return the words between the plates and the board, as one line."""
    return " ".join(word for row in rig.text.splitlines()[1:23] for word in row[10:30].split())


def in_strip(rig, width=31):
    """Return the words at the left of the strip, as one line."""
    return " ".join(word for row in rig.text.splitlines()[23:] for word in row[:width].split())


def to_the_show(rig, settings=""):
    """The player's hand counts six, and the play has brought each side one point."""
    rig.resume(PLAYED.format(settings) + ("2 claim go 1\n" if "manual" in settings else "") + "paused")
    before = rig.deal.scores
    rig.press("Continue")
    return before


def test_the_screen_in_the_play(rig):
    rig.resume(LEAD.format("") + "1 play KD\n2 play 10C")
    assert rig.text.splitlines() == (SCREENS / "classic-play.txt").read_text("utf-8").replace("|", "").splitlines()


def test_tossing_takes_two_cards_and_a_second_click_undoes(rig):
    rig.resume(DEALT.format(""))
    assert "Pip's crib" in rig.text
    rig.click("KD")
    assert not rig.offers("toss")
    rig.keys("t")
    assert "Choose two cards first." in in_strip(rig, 14)
    for name in ("2C", "3C"):
        rig.click(name)
    assert "Only two cards go to the crib." in on_felt(rig)
    for name in ("KD", "3C", "Send To Crib"):
        rig.click(name)
    assert "1 toss 2C 3C" in rig.record.lines


def test_the_dealer_clicks_the_deck(rig):
    rig.resume(LEAD.format("").replace("deal 2", "deal 1") + "paused")
    assert "2♠" not in rig.text
    rig.click("deck")
    assert "2♠" in rig.text


def test_a_card_is_played_by_a_double_click_and_not_by_two_slow_ones(rig):
    rig.resume(LEAD.format("")).click("KD")
    rig.wait(1)
    rig.click("KD")
    assert not rig.deal.pile
    rig.click("KD")
    assert str(rig.deal.pile[0]) == "KD"


@pytest.mark.parametrize(("y", "played"), [(100, True), (170, False)])
def test_a_card_is_played_by_dragging_it_to_the_table(rig, y, played):
    rig.resume(LEAD.format("")).act(Point(*rig.centre("8C")), Click(True), Point(200, y))
    assert rig.text.splitlines()[min(round((y - 20) / 8), 17)][23:25] == "8♣"
    rig.act(Click(False))
    assert bool(rig.deal.pile) == played


def test_one_click_is_an_option(rig):
    rig.resume(LEAD.format("one-click on")).click("KD")
    assert rig.deal.pile


def test_go_is_said_with_a_button_and_only_when_true(rig):
    rig.resume(LEAD.format("voice female") + "1 play KD\n2 play 10C").keys("g")
    assert "You have a card that can be played." in in_strip(rig)
    rig.press("8C")
    assert "female/go" in rig.sounds
    rig.press("Continue")
    assert "female/10" in rig.sounds
    rig.resume(
        LEAD.format("") + "1 play 7H\n2 play 10C\n1 play 8C\n2 go\n1 go\n2 play QS\n1 play KD\n2 play QH\npaused"
    )
    rig.press("7S")
    assert "The 7♠ would pass 31." in in_strip(rig, 20)
    rig.keys("g")
    assert rig.deal.scores[1] == 1


def test_the_show_is_counted_aloud_and_waits(rig):
    before = to_the_show(rig)
    assert "Fifteen four, and a pair is six" in on_felt(rig)
    rig.wait(600)
    assert (rig.deal.shown, rig.deal.scores[0]) == (1, before[0] + 6)
    rig.keys("c", "c", "c")
    assert "Fifteen two, fifteen four, and a pair is six" in on_felt(rig)
    assert rig.text.splitlines()[9][:24].split() == ["7♥", "7♠"]  # raised


def test_the_longest_count_fits_its_box():
    rows = set()
    for ranks in combinations_with_replacement(range(13), 5):
        for suits in ([0, 0, 0, 0, 0], [0, 1, 2, 3, 0], [0, 1, 0, 1, 0]):
            hand = [DECK[4 * rank + suit] for rank, suit in zip(ranks, suits, strict=True)]
            if len(set(hand)) == 5 and (items := count_hand(hand[1:], hand[0])):
                assert total(gathered(items)) == total(items)
                rows.add(show.spoken_in_full([phrase for phrase, _ in short_calls(items)])[-1].line)
    assert max(rows) < show.MOST_LINES


@pytest.mark.parametrize(("quick", "stops"), [("off", 6), ("on", 1)])
def test_a_peg_walks_or_jumps(tmp_path, quick, stops):
    rig = Rig(tmp_path, fast=False)
    before = to_the_show(rig, f"quick-peg {quick}")
    rig.wait(20)
    assert rig.sounds.count("peg") == stops
    assert pegs_of(rig.table.cursor.scoreboard, rig.table.view, 0) == (before[0], before[0] + 6)


def test_manual_pegging_keeps_the_count_back_until_done(rig):
    to_the_show(rig, "pegging manual")
    assert not any(word in rig.text.lower() for word in ("fifteen", "total", "six"))
    rig.act(Point(*rig.centre("help")), Click(True))
    assert "Pegging Help" in rig.text and rig.text.count("Fifteen") == 2
    rig.wait(1)
    rig.act(Click(False))
    rig.keys("1", "2", "backspace", "backspace", "5", "+", "+", "-", "f")
    assert "Fifteen four" in rig.text
    assert "1 claim hand 6" in rig.record.lines


def test_a_card_that_pegs_nothing_asks_for_nothing(rig):
    rig.resume(LEAD.format("pegging manual")).press("KD")
    assert (len(rig.deal.pile), rig.offers("done"), rig.offers("help")) == (2, False, False)


@pytest.mark.parametrize("pegging", ["auto", "manual"])
def test_pegging_help_appears_with_points_to_peg(rig, pegging):
    rig.resume(LEAD.replace("10C 10D", "7C 10D").format(f"pegging {pegging}") + "1 play KD\n2 play 7C").press(
        "7H", "help"
    )
    assert "Pair 7♣ 7♥ 2" in rig.words


@pytest.mark.parametrize(
    ("muggins", "pegged", "gains", "words"),
    [
        ("off", 4, (4, 0), "It is 6, not 4."),
        ("off", 8, (6, 0), "The peg goes back."),
        ("on", 4, (4, 2), "Muggins: Pip takes 2."),
        ("on", 9, (6, 3), "Muggins: Pip takes 3."),
    ],
)
def test_hand_and_peg_pointers_and_a_wrong_count(rig, muggins, pegged, gains, words):
    before, track = to_the_show(rig, f"pegging manual\nmuggins {muggins}"), board("standard").tracks[0]
    for points in (2, pegged):
        rig.act(Point(*track.hole(pegs_of(rig.table.cursor.scoreboard, rig.table.view, 0)[0], 121)))
        assert rig.page.pointer == "hand"
        rig.act(Click(True), Click(False), Point(*track.hole(before[0] + points, 121)))
        assert rig.page.pointer == "held-peg"
        rig.act(Click(True), Click(False))
    assert pegs_of(rig.table.cursor.scoreboard, rig.table.view, 0) == (before[0] + 2, before[0] + pegged)
    rig.click("Done Pegging")
    assert words in on_felt(rig)
    assert (rig.deal.shown, rig.deal.scores) == (1, (before[0] + gains[0], before[1] + gains[1]))


def test_pegging_out_by_hand_is_no_underclaim(rig):
    to_the_show(rig, "pegging manual\nmuggins on\nstart 117 100")
    rig.keys("6", "f")
    assert (rig.game.winner, rig.scene) == (0, Statistics)


def test_settings_change_in_mid_game_and_are_saved_with_the_match(rig):
    to_the_show(rig, "pegging manual")
    rig.press("Options menu", "Pegging")
    rig.act(Command.CANCEL)
    assert "Fifteen four" in rig.text
    rig.press("Table menu", "Board", "Colour")
    rig.act(Command.CANCEL)
    rig.press("Options menu", "Game Length…", "Game length", "1", "5", "1", "OK", "Done")
    assert "From the next game on." in on_felt(rig)
    assert {"pegging auto", "board traditional", "table blue", "target 151"} <= set(rig.record.lines)
    assert (rig.deal.target, rig.library.defaults.of("classic").board) == (121, "traditional")


def test_statistics_open_when_a_game_ends_and_closing_them_starts_the_next(rig):
    to_the_show(rig, "start 117 60")
    assert "You win" in rig.words
    rig.act(Command.CANCEL)
    assert "Games 2 Natural 1 You" in " ".join(" ".join(row[:9] for row in rig.text.splitlines()[18:22]).split())
    assert (rig.deal.scores, rig.deal.dealer) == ((0, 0), 0)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("classic", {"target": 31}),
        ("classic", {"target": 31, "pegging": "manual", "muggins": "on", "board": "snake"}),
        ("grid", {"target": 100, "crib": "on", "cube": "post", "start": "70 70"}),
    ],
)
def test_reopening_at_every_step_of_a_match_shows_the_same_screen(tmp_path, game, options):
    def seen(rig):
        """All but the cursor, which is not the match's."""
        rig.table.focus = "menu 0"
        rig.stage.touch()
        return rig.page.look()

    rig, steps = Rig(tmp_path).begin(game, seed=11, **options), 0
    while len(rig.match.past) < 2:
        names = wanted(rig.table)
        for name in names[1:] if steps % 3 == 0 and names[0] == "+1" else names:  # some claims fall short
            rig.press(name)
            if rig.stage.top is rig.table and not rig.table.toss.cards:
                assert seen(Rig(tmp_path).resume(rig.record.text())) == seen(rig), rig.text
                steps += 1
    assert steps > 20


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_fire_during_an_animation_never_strays_into_the_menu(tmp_path, game):
    rig = Rig(tmp_path, fast=False).begin(game, seed=4)
    while rig.deal.turn is not None:
        if rig.table.script:
            rig.act(Command.FIRE)
            rig.wait(0.3)
        else:
            rig.press(*wanted(rig.table))
        assert (rig.stage.top, len(rig.game.deals)) == (rig.stage.scenes[1], 1)


def test_a_win_in_the_show_is_not_told_before_it_is_counted_and_the_hand_can_be_seen_again(tmp_path):
    rig = Rig(tmp_path, fast=False)
    to_the_show(rig, "start 117 60")
    rig.wait(1)
    assert "Games 2" not in rig.text
    rig.press("Faster")
    rig.wait(1.5)
    assert "You win by a lurch, 121 to 62!" in on_felt(rig)
    rig.wait(4)
    assert "A LURCH!" in rig.words
    rig.keys("n")
    assert "This game: lurch" in rig.text
    rig.press("Table")
    assert "Fifteen four" in rig.text


def test_a_changed_look_does_not_make_this_matchs_rules_the_usual_ones(rig):
    rig.resume(LEAD.format("target 31\nlevel 4")).press("Table menu", "Colour")
    assert rig.library.defaults.of("classic") == settings_of("classic", table="blue")


def test_a_card_that_has_been_dealt_stays_on_the_table(tmp_path):
    rig = Rig(tmp_path, fast=False).begin("classic", seed=7)
    seen = set()
    while rig.table.activity is Activity.DEALING:
        seen.add(rig.table.motion.dealt)
        rig.wait(0.03)
    assert {sum(dealt) for dealt in seen} == set(range(12))
