"""Practice, as a player meets it."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import repeat

import pytest

from retro_crib.controls.actions import Command
from retro_crib.matches.access import Refused
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.practice import counting, tosses
from retro_crib.practice.results import Tossed
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.views import ClassicView
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.grid.days_deal import DaysDealTable
from retro_crib.scenes.practice.count import CountAnswer, CountQuestion
from retro_crib.scenes.practice.days_deal import Comparison
from retro_crib.scenes.practice.outcome import Outcome
from retro_crib.scenes.practice.practice import Practice
from retro_crib.scenes.practice.toss import TossQuestion
from retro_crib.scenes.ui import stage
from retro_crib.scenes.ui.dialogs import Question
from tests.scenes.lettering import Proofread
from tools.assets.practice_screens import BLUNDERS, answer_mistake, lay, toss
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of

pytestmark = pytest.mark.usefixtures("quick_coach")
TODAY = date(2026, 12, 25)


@pytest.fixture
def launch(tmp_path):
    """Start the game again in the same home, so many days later, and open Practice."""

    def launch(days_later=0, **options):
        rig = Rig(tmp_path, writes=True, **options)
        rig.library.services.today = lambda: TODAY + timedelta(days_later)
        rig.keys("p")
        return rig

    return launch


def progress(rig):
    return rig.library.practice.journal.progress


def keep(tmp_path, record):
    Rig(tmp_path, writes=True).store.keep(OpenMatch(record))


def typed(lines):
    return read(lines.split(";"))


def test_a_guest_has_no_practice(rig):
    with pytest.raises(Refused):
        _ = rig.library.for_guest().practice


def test_the_days_hand_is_answered_once_and_tomorrow_has_another(launch):
    rig = launch()
    rig.act(Command.FIRE)
    assert rig.stage.top.view == tosses.hand_of_the_day(TODAY)
    rig.press("5C", "QC", "toss")
    assert "A blunder" in rig.text and "Best 9♣ K♣" in rig.words and "You 5♣ Q♣" in rig.words
    rig = launch()
    assert rig.page.focus == "deal" and "✓ Lost" in rig.text
    rig.press("hand")
    assert "You 5♣ Q♣" in rig.words and not rig.offers("toss") and len(progress(rig).tosses) == 1
    rig = launch(days_later=1)
    rig.press("hand")
    toss(rig, 0)
    assert "The best toss!" in rig.text
    rig.press("next")
    assert "2 days running" in rig.text


def test_the_days_deal_goes_on_where_it_was_left_and_stands_beside_experts(launch):
    rig = launch()
    rig.press("deal")
    for _ in range(3):
        lay(rig, level=4)
    grid = rig.table.view.grid
    rig.keys("h")
    assert not rig.offers("hint") and not rig.table.coaching.hint
    rig = launch()
    assert "Under way" in rig.text
    rig.press("deal")
    assert rig.table.view.grid == grid
    while rig.scene is DaysDealTable:
        lay(rig, level=4)
    result = progress(rig).deals[TODAY]
    assert result.cells == result.experts_cells and "level with Expert" in rig.text
    assert rig.text.count(f"{result.scores[0]} to {result.scores[1]}") == 2
    assert not rig.store.earlier()
    rig = launch()
    rig.press("deal")
    assert rig.scene is Comparison
    rig.press("review", "fair")
    assert "follow from the seed" in rig.text and not rig.offers("same")


def test_the_days_deal_ends_by_itself_at_the_real_pace(launch):
    rig = launch(fast=False)
    rig.press("deal")
    rig.play_on(lambda: rig.scene is Comparison)
    assert TODAY in progress(rig).deals


def test_a_minute_of_counting(launch):
    rig = launch()
    rig.press("counting")
    for _ in range(3):
        rig.wait(2.5)
        rig.keys(*str(rig.stage.top.hand.points))
        rig.act(Command.FIRE)
    rig.click("19")
    assert rig.scene is CountAnswer and "you said 19" in rig.text
    rig.wait(600)
    rig.press("next")
    rig.stage.push(Question(rig.stage, "A dialog", ""))
    rig.wait(600)
    rig.act(Command.CANCEL)
    rig.wait(counting.SECONDS - 3 * 2.5 - counting.PENALTY - 0.1)
    assert rig.scene is CountQuestion
    rig.wait(0.2)
    assert rig.scene is Outcome and "3 hands right, 1 wrong." in rig.text and "NEW BEST" in rig.text
    assert "Best 3" in launch().text


def test_a_round_that_is_left_or_never_answered_is_not_kept(launch):
    rig = launch()
    rig.press("counting")
    rig.wait(61)
    rig.press("next")
    rig.press(str(rig.stage.top.hand.points), "close")
    assert rig.scene is Practice and not progress(rig).days


@pytest.mark.parametrize(("keys", "focus"), [("12", "12"), ("48", "8"), ("123", "3"), ("07", "7"), ("²", "0")])
def test_typed_figures_choose_a_count(launch, keys, focus):
    rig = launch()
    rig.press("counting")
    rig.keys(*keys)
    assert rig.page.focus == focus


def test_the_advice_after_a_missed_fifteen_fits_one_of_two_cards(launch, monkeypatch):
    *cards, starter = parse_cards("6H 9H QD KS AD")
    monkeypatch.setattr(counting, "hands", lambda *_: repeat(counting.Hand(tuple(cards), starter)))
    rig = launch()
    rig.press("counting")
    rig.click("0")
    rig.press("next")
    rig.wait(counting.SECONDS)
    assert "Look for every way to make fifteen." in rig.words


def test_every_count_can_be_read(launch, monkeypatch):
    monkeypatch.setattr(stage, "Page", Proofread)
    rig = launch()
    for _, hand in zip(range(60), counting.hands("seed", ("flush", "run")), strict=False):
        rig.stage.push(CountAnswer(rig.context, hand, hand.points // 2, "A remark."))
        assert not rig.page.damage(), rig.text
        rig.act(Command.CANCEL)


def test_each_toss_is_kept_at_once_and_shows_in_the_record(launch, tmp_path):
    rig = launch()
    rig.press("tosses")
    toss(rig, 0)
    rig.press("next")
    toss(rig, -1)
    assert [(type(each), each.is_good) for each in progress(launch()).tosses] == [(Tossed, True), (Tossed, False)]
    rig = Rig(tmp_path)
    rig.keys("r", "b")
    assert rig.scene is Career and "50% good lately" in rig.text


def test_a_tosses_figures_are_those_of_its_reason(launch):
    """The two cribs average 4.02 and 4.15, which the reason takes as 4.0 and 4.2."""
    rig = launch()
    view = ClassicView(dealer=False, hand=parse_cards("AC 4C 5C 9C QC KC"), scores=(22, 23))
    rig.stage.push(TossQuestion(rig.context, "Toss", view, print))
    rig.press("4C", "QC", "toss")
    assert "11.2 -4.0 -1.2 6.0" in rig.words and "10.1 -4.2 -1.0 4.9" in rig.words
    assert "loses 1.1 in the hand" in rig.words and "crib 0.2 more" in rig.words


def waiting(rig):
    return rig.stage.top.entries()[-1].state


def test_mistakes_come_back_until_they_are_got_right(launch, tmp_path):
    keep(tmp_path, typed(BLUNDERS))
    rig = launch()
    assert waiting(rig) == "3 waiting"
    rig.press("mistakes")
    asked = []
    while rig.scene is not Outcome:
        asked.append(rig.scene)
        answer_mistake(rig, rightly=rig.scene is not TossQuestion)
        rig.press("next")
    assert len(set(asked)) == 3 and "2 of 3 right" in rig.text
    rig.press("next")
    answer_mistake(rig, rightly=True)
    rig.press("next")
    assert "another day" in rig.text and not rig.offers("next")
    assert waiting(launch()) == "✓ All done"
    rig = launch(days_later=1)
    rig.press("mistakes")
    assert "Mistake 1 of 1" in rig.text
    answer_mistake(rig, rightly=True)
    assert waiting(rig := launch(days_later=9)) == "✓ All done" and progress(rig).mended == 3


def test_they_are_the_mistakes_that_the_review_finds(launch, tmp_path):
    record = match_of(settings_of("grid"), seed=1)
    for _ in range(2):
        keep(tmp_path, record)
    reviewed = [mistake.loss for mistake in coach.review(record.match.game).mistakes(0)]
    assert [mistake.loss for mistake in launch().store.mistakes.found] == reviewed != []
    assert [mistake.loss for mistake in launch().store.mistakes.found] == reviewed


def test_a_game_in_play_gives_nothing_away(launch, tmp_path):
    record = match_of(settings_of("classic"), seed=1)
    last_deal = max(index for index, line in enumerate(record.lines) if line.startswith("deal "))
    keep(tmp_path, read(record.lines[:last_deal]))
    rig = launch()
    rig.press("mistakes")
    assert rig.scene is Practice and not rig.store.mistakes.found


@pytest.mark.parametrize(("coach_is_on", "state"), [(True, "3 waiting"), (False, "")])
def test_a_game_whose_cards_are_being_played_again_without_the_coach_waits(launch, tmp_path, coach_is_on, state):
    finished = typed(BLUNDERS)
    keep(tmp_path, finished)
    assert waiting(launch()) == "3 waiting"
    head = BLUNDERS.partition(";1 toss")[0]
    keep(tmp_path, typed(head if coach_is_on else head.replace(";deal", ";coach off;deal")))
    assert waiting(launch()) == state


def test_other_peoples_mistakes_are_left_out(launch, tmp_path):
    keep(tmp_path, typed(BLUNDERS.replace(";deal", ";opponent person;deal")))
    (tmp_path / "friend.crib").write_text(BLUNDERS.replace(";", "\n"))
    store = Rig(tmp_path, writes=True).store
    store.keep(store.open(tmp_path / "friend.crib"))
    (tmp_path / "matches/damaged.crib").write_text("nonsense")
    assert len(store.earlier()) == 3 and waiting(launch()) == ""


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_a_guest_practises_their_own_mistakes_and_sees_only_their_own_cards(launch, tmp_path, game):
    options = {"look_ahead": "on"} if game == "grid" else {"target": 61}
    record = match_of(settings_of(game, opponent="person", names=("Al", "Jo"), **options), seed=1)
    Rig(tmp_path, writes=True).library.friends.keep_game(record.text())
    reviewed = [mistake.loss for mistake in coach.review(record.match.game).mistakes(1)]
    rig = launch()
    assert [mistake.loss for mistake in rig.store.mistakes.found] == reviewed != []
    rig.press("mistakes")
    tables = 0
    while rig.scene is not Outcome:
        if rig.scene not in (TossQuestion, CountQuestion):
            tables += 1
            assert (rig.stage.top.cursor.seat, rig.stage.top.cursor.other_hand) == (1, None)
        if game == "grid":
            rig.stage.top.attempt(coach.rank(rig.stage.top.view.own)[0].move)
            rig.wait(0)
        else:
            answer_mistake(rig, rightly=True)
        rig.press("next")
    assert tables and "WELL DONE!" in rig.words


def test_a_match_that_goes_meanwhile_is_reported(launch, tmp_path):
    keep(tmp_path, typed(BLUNDERS))
    rig = launch()
    rig.store.earlier()[0].unlink()
    rig.press("mistakes")
    assert rig.scene is Practice and "is gone" in rig.stage.notices.texts[0] and waiting(rig) == ""


def test_practice_leaves_the_match_for_continue_alone(launch, tmp_path):
    keep(tmp_path, typed(BLUNDERS))
    record = Record.new(replace(settings_of("classic"), seed="club"))
    record.deal()
    keep(tmp_path, record)
    before = {path: path.read_bytes() for path in (tmp_path / "matches").iterdir()}
    rig = launch()
    rig.press("deal")
    lay(rig)
    rig.press("back", "mistakes")
    while rig.scene is not Outcome:
        answer_mistake(rig, rightly=False)
        rig.press("next")
    assert before == {path: path.read_bytes() for path in before}
    assert len(rig.store.earlier()) == 2


def test_a_newer_file_is_named_and_practice_goes_on_unsaved(launch, tmp_path):
    (tmp_path / "matches").mkdir()
    (tmp_path / "matches/practice.txt").write_text("retro-crib practice 7\n")
    rig = launch()
    assert "it has format 7" in rig.words
    rig.press("close", "hand")
    toss(rig, 0)
    rig.press("next")
    assert "Not saved" in rig.text


def test_a_review_from_the_table_of_the_days_deal_leads_to_no_match(launch):
    rig = launch(fast=False)
    rig.press("deal")
    rig.play_on(lambda: rig.table.view.turn is None)
    rig.keys("r")
    rig.wait(1)
    rig.press("fair")
    assert "follow from the seed" in rig.text and not rig.offers("same")
