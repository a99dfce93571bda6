"""No slip costs a point, and nothing that the table says misleads."""

import re
from itertools import combinations_with_replacement, product

import pytest

from retro_crib.c64 import art, pixels
from retro_crib.c64.font import face
from retro_crib.controls.actions import DOWN, RIGHT, Click, Command, Point
from retro_crib.matches.seats import Occupant
from retro_crib.rules.calls import number
from retro_crib.rules.cards import DECK
from retro_crib.rules.counting import LIMIT, Item, count_play, pips, total
from retro_crib.scenes.classic import notes, words
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.notes import Foot, draw_foot
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.pieces.felt import CLOTHS
from retro_crib.scenes.ui.controls import Button, nothing
from retro_crib.scenes.ui.menu import Menu
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import wrapped
from tests.scenes.classic.test_table import DEALT, LEAD, PLAYED, on_felt, to_the_show
from tools.assets.shots import CLASSIC, LONG_PILE, typed
from tools.verify.rig import Rig, wanted

FIVES = CLASSIC.format("{}", "5H 5S 6C QD KD 9C", "AD 2H 3S 5D KS QS", "9H") + "1 toss KD 9C;2 toss KS QS;"
BY_HAND = "pegging manual\nmuggins on"


def test_claiming_nothing_asks_first_with_the_harmless_answer_in_focus(rig):
    before = to_the_show(rig, BY_HAND)
    rig.press("done")
    assert "Nothing to peg?" in rig.text and "7♥" in rig.text
    rig.act(Command.FIRE)
    assert (rig.deal.scores, rig.offers("done")) == (before, True)
    rig.press("done", "Claim nothing")
    assert rig.deal.scores == (before[0], before[1] + 6)


def test_the_question_is_the_same_for_a_hand_that_is_worth_nothing(tmp_path):
    questions = []
    for worth, record in ((6, PLAYED), (0, PLAYED.replace("7S", "4S").replace("8C", "9C").replace("2S", "QC"))):
        rig = Rig(tmp_path).resume(record.format(BY_HAND) + "2 claim go 1\npaused")
        rig.press("Continue", "done")
        assert rig.table.view.due.points == worth
        questions.append((rig.stage.top.title, rig.stage.top.text, rig.page.focus, list(rig.page.controls)))
    assert questions[0] == questions[1]


def test_claiming_nothing_for_the_crib_asks_too(rig):
    rig.begin("classic", seed=3, pegging="manual")
    rig.play_on(lambda: rig.offers("done") and rig.table.view.due.kind == "crib")
    rig.press("done")
    assert "your crib." in rig.text and rig.offers("Claim nothing")


def test_a_click_on_why_leaves_it_open(rig):
    to_the_show(rig, BY_HAND)
    rig.click("help")
    rig.wait(5)
    assert rig.scene is Count
    rig.click("close")
    assert rig.scene is ClassicTable


def test_fifteen_and_three_of_a_kind_are_both_named(rig):
    typed(rig, FIVES.format("") + "1 play 5H;2 play 5D").press("5S")
    assert "You peg 8 for 15 and three of a kind." in on_felt(rig)


def test_a_score_with_the_last_card_is_named_with_it(rig):
    typed(rig, LONG_PILE.replace("1 play 2C;2 play 5H;1 play 3C", "1 play 3C;2 play 5H;1 play 2C"))
    assert "Rusty pegs 3 for a pair and last card." in on_felt(rig) + rig.words.replace(" ▸N Continue◂", "")


def scores_in_the_play():
    """Return each different thing that one card can score, with and without the point for the last card."""
    endings = [[rank] * alike for rank, alike in product(range(13), (1, 2, 3, 4))]
    endings += [list(range(low, low + length)) for length in range(3, 8) for low in range(14 - length)]
    leads = [ranks for size in range(4) for ranks in combinations_with_replacement(range(13), size)]
    found = {}
    for lead, ending in product(leads, endings):
        ranks = [*lead, *ending]
        if len(ranks) <= 8 and max(map(ranks.count, ranks)) <= 4:
            pile = [DECK[4 * rank + ranks[:index].count(rank)] for index, rank in enumerate(ranks)]
            if pips(pile) <= LIMIT and (items := count_play(pile)):
                variants = [items] if pips(pile) == LIMIT else [items, (*items, Item("last card", (), 1))]
                found.update({tuple((item.kind, item.points) for item in each): each for each in variants})
    return found.values()


def test_every_score_in_the_play_is_named_in_full_and_fits():
    who = Seat("Wilhelm…", 0, Occupant.LOCAL)
    names = {"fifteen": "15|fifteen", "thirty-one": "31|thirty-one", "pair": "pair|of a kind"}
    scores = scores_in_the_play()
    assert len(scores) > 30
    for items in scores:
        text = words.pegs_for(who, items)
        assert f"pegs {total(items)} for" in text
        assert all(re.search(names.get(item.kind, item.kind), text) for item in items)
        assert len(wrapped(text, notes.NOTE_WIDTH)) <= notes.NOTE_LINES, text


@pytest.mark.usefixtures("quick_coach")
def test_the_toss_hint_speaks_of_the_cards_that_are_picked(rig):
    def middle():
        return " ".join(" ".join(row[:24] for row in rig.text.splitlines()[8:16]).split())

    rig.resume(DEALT.format("")).keys("h")
    hint = rig.table.coaching.hint
    best, second = (cards.named(sorted(option.move.cards)) for option in hint.options[:2])
    rig.act(Command.FIRE)
    assert f"Best is {best}. {hint.reason}" in middle()
    rig.keys("h")
    rig.act(DOWN, Command.FIRE)
    assert f"{second} gives up {hint.options[1].loss:.1f} points" in middle()
    assert hint.reason not in middle()


@pytest.mark.parametrize("options", [{}, {"pegging": "manual"}, {"pace": "brisk"}, {"opponent": "person"}])
def test_nothing_to_choose_is_not_said_once_there_is_something(rig, options):
    rig.begin("classic", seed=4, target=61, **options)
    refusals = 0
    while not rig.game.over:
        if rig.table.is_choosing:
            assert "nothing to" not in rig.table.status.message
        elif rig.scene is ClassicTable:
            rig.keys("h")
            refusals += "nothing to" in rig.table.status.message
        rig.press(*wanted(rig.table))
    assert refusals


@pytest.mark.parametrize("seed", range(3))
def test_the_calls_come_to_the_total_and_the_plates_show_the_scores(rig, seed):
    rig.begin("classic", seed=seed, target=61)
    while not rig.game.over:
        rows = rig.text.splitlines()
        assert [int(rows[row][4:9]) for row in (17, 4)] == list(rig.deal.scores)
        count = rig.table.shown_count
        if count and count.points:
            assert re.search(rf"{count.kind} {count.points} \w+ pegs? {count.points}\.", on_felt(rig))
            assert f"{number(count.points)}." in on_felt(rig)
        rig.press(*wanted(rig.table))


def paper_of(rig, name):
    """Return the colour of the left edge of a card, which is found by its name."""
    row, line = next((row, line) for row, line in enumerate(rig.text.splitlines()) if name in line)
    return pixels.colours(rig.page)[8 * row + 8, 8 * line.index(name) - 1]


def test_a_card_that_would_pass_31_looks_unusable(rig):
    rig.resume(LEAD.format("").replace("7S", "AS") + "1 play KD\n2 play 10C\n1 play 7H\n2 go\npaused")
    assert (paper_of(rig, "A♠"), paper_of(rig, "8♣")) == (cards.LIT, cards.UNUSABLE)


def test_all_eight_cards_of_an_ended_count_can_be_read_and_look_spent(rig):
    typed(rig, LONG_PILE)
    for name in ("A♣", "3♠", "4♣", "A♦", "2♣", "5♥", "3♣", "2♥"):
        assert paper_of(rig, name) == cards.UNUSABLE


@pytest.mark.parametrize("device", ["keyboard", "joystick"])
def test_a_lifted_peg_asks_only_a_mouse_for_a_click(rig, device):
    to_the_show(rig, BY_HAND)
    rig.act(Point(*board("standard").tracks[0].hole(0, 121)), Click(True), Click(False))
    assert "Click a hole" in on_felt(rig)
    rig.platform.devices.in_hand = device
    rig.act(RIGHT)
    assert "Click" not in rig.text and "your hand" in on_felt(rig)


def test_a_club_card_shows_game_points_on_the_plate(rig):
    to_the_show(rig, "match club\nstart 117 20")
    rig.back_to_table()
    assert "Points 3" in rig.text and "Games" not in rig.text


@pytest.mark.parametrize("game", ["classic", "grid"])
def test_a_short_notice_hides_nothing_on_the_table(rig, game):
    before = pixels.colours(rig.begin(game, seed=1).page)
    rig.stage.notify("Wilhelmina: Good game.")
    assert "Good game." in rig.text
    assert (pixels.colours(rig.page)[8:] == before[8:]).all()


@pytest.mark.parametrize(
    ("news", "prompts", "has_step", "lines"),
    [
        ("You peg 2 for a pair.", [], True, ["You peg 2: a pair."]),
        ("You peg 2 for thirty-one.", [], True, ["You peg 2 for 31."]),
        ("Bruno pegs 3 for a run of three.", [], False, ["Bruno pegs 3 for a run."]),
        ("Rusty pegs 2 for fifteen.", ["Your turn."], False, ["Rusty pegs 2 for 15. Your turn."]),
        ("The starter is the 5♣.", [], True, ["The starter is", "the 5♣."]),
    ],
)
def test_news_takes_one_line_if_it_can_and_leaves_no_word_alone_on_a_second(news, prompts, has_step, lines):
    page = Page(face())
    step = Button("next", "Continue", nothing, "n") if has_step else None
    draw_foot(page, CLOTHS["green"], Foot(prompts, step), news)
    room = 18 if has_step else 31
    assert [row[:room].strip() for row in page.text().splitlines() if row[:room].strip()] == lines


def test_a_lifted_peg_goes_back_when_pegging_turns_automatic(rig):
    to_the_show(rig, BY_HAND)
    rig.act(Point(*board("standard").tracks[0].hole(0, 121)), Click(True), Click(False))
    rig.click("Options menu")
    rig.click("Pegging")
    rig.click("Options menu")
    assert rig.offers("Continue")
    assert art.shape("aim") not in [sprite.shape for sprite in rig.page.sprites]
    rig.act(Command.CANCEL)
    assert rig.scene is Menu
