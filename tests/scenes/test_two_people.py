from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from retro_crib.app.cli import main
from retro_crib.controls.actions import Command, From
from retro_crib.controls.setup import Reading
from retro_crib.record.reader import read
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.errors import CribError
from retro_crib.rules.pairs import replace_at
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.menus.two_people import last_names
from tools.assets.shots import CLASSIC, typed
from tools.verify.rig import Rig, wanted

PAIR = {"opponent": "person", "names": ("Ann", "Bob")}
WITH_HANDS = [
    ("classic", {"target": 31}),
    ("classic", {"target": 31, "pace": "brisk"}),
    ("classic", {"target": 31, "pegging": "manual", "muggins": "on"}),
    ("grid", {"target": 100, "start": "80 80", "crib": "on", "look_ahead": "on", "level": 4}),
]
GAMES = [*WITH_HANDS, ("grid", {"target": 100, "start": "80 80", "crib": "on", "cube": "pre"})]


@pytest.mark.parametrize("open_cards", ["off", "on"])
@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_whole_game_that_reopens_behind_the_curtain_at_every_step(tmp_path, quick_coach, game, options, open_cards):
    rig, curtains = Rig(tmp_path).begin(game, seed=3, open_cards=open_cards, **PAIR, **options), 0
    while not rig.game.over:
        assert not {"You", "Pip", "Pip's"} & set(rig.text.split())
        again = Rig(tmp_path).resume(rig.record.text())
        assert (again.deal, again.table.curtain.is_lifted) == (rig.deal, False)
        curtains += rig.table.is_curtained
        rig.press(*wanted(rig.table))
    assert (curtains > 0) == (open_cards == "off" and (game, options) in WITH_HANDS)
    rig.back_to_table()
    rig.keys("r")
    rig.wait(1)
    assert {"Ann", "Bob"} <= set(rig.text.split())
    rig.press("moves")
    for _ in range(4):
        assert rig.offers("try")
        rig.press("next")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("pace", ["easy", "brisk"])
def test_the_curtain_comes_only_before_a_choice_among_hidden_cards_by_the_other_person(rig, seed, pace):
    rig.begin("classic", seed=seed, pace=pace, **PAIR)
    last = None  # who was last asked for anything
    while rig.deal.turn is not None:
        if rig.table.is_curtained:
            assert (rig.table.cursor.seat != last or rig.deal.last[1].verb != "play", len(rig.table.view.hand) > 1) == (
                True,
                True,
            )
            assert rig.deal.implied is None
        last = rig.table.cursor.seat
        rig.press(*wanted(rig.table))


def with_other_cards(deal, seats):
    """The deal as it would be if these seats held and had tossed other cards."""
    spare = iter(without(DECK, (*deal.pack.hands[0], *deal.pack.hands[1], deal.pack.cut)))
    for seat in seats:
        hand, tossed = (tuple(next(spare, card) for card in cards[seat]) for cards in (deal.hands, deal.tossed))
        deal = replace(deal, hands=replace_at(deal.hands, seat, hand), tossed=replace_at(deal.tossed, seat, tossed))
    return deal


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(WITH_HANDS), st.integers(0, 999), st.integers(0, 30), st.sampled_from(["", "i", "m", "q"]))
def test_what_is_drawn_never_changes_when_the_hidden_cards_do(tmp_path, case, seed, presses, key):
    rig = Rig(tmp_path).begin(case[0], seed=seed, **PAIR, **case[1])
    for _ in range(presses):
        if rig.deal.turn is not None and not getattr(rig.deal, "shown", 0):
            rig.press(*wanted(rig.table))
    table, deal = rig.table, rig.deal
    if deal.turn is None or getattr(deal, "shown", 0):
        return
    rig.keys(*key)
    seen = rig.page.look()
    other = with_other_cards(deal, [table.seats.other, *([table.cursor.seat] if table.is_curtained else [])])
    if other.implied == deal.implied:  # that a seat must say Go is no secret
        rig.record.match = rig.match.at(other)
        rig.stage.touch()
        assert rig.page.look() == seen


def test_no_hint_comes_through_the_curtain_and_one_that_is_given_is_marked_for_its_seat(rig, quick_coach):
    rig.begin("classic", seed=1, **PAIR).keys("h")
    assert (rig.scene, rig.game.helped) == (ClassicTable, False)
    rig.keys("n", "h")
    asker = rig.table.cursor.seat
    assert read(rig.record.text().splitlines()).match.game.helped_seats == {asker}
    rig.act(Command.CANCEL)
    rig.keys("i")
    assert f"help for {PAIR['names'][asker]}" in rig.text


def test_muggins_is_paid_to_the_other_person(rig):
    deal = CLASSIC.format(
        "opponent person;name 2 Bob;pegging manual;muggins on", "7H 7S 8C KD 2C 3C", "10C 10D QS QH 4D 6D", "2S"
    )
    plays = "1 play KD;2 play 10C;1 play 8C;2 play QS;1 play 7H;2 play 10D;1 play 7S;2 play QH;2 claim go 1"
    typed(rig, f"{deal}1 toss 2C 3C;2 toss 4D 6D;{plays}").keys("4", "f")
    assert "Muggins:" in rig.text and "Bob takes 2." in rig.text


def test_names_are_entered_by_stick_remembered_and_kept_as_typed(rig):
    rig.press("grid", "opponent", "play", "name 0", "a", "l", "ok", "name 1")
    rig.keys(*"Søren {0} Ж")
    rig.press("ok", "play")
    assert (
        read(rig.record.text().splitlines()).match.settings.names
        == ("Al", "Søren {0} Ж")
        == last_names(rig.platform.preferences)
    )
    assert "Soren" in rig.words.split()


def test_a_typed_game_is_shown_with_its_names(tmp_path, capsys):
    (path := tmp_path / "club.crib").write_text(
        "retro-crib 1\ngame classic\nname 1 Ann\nname 2 Жора\nopponent person\nseed 1", "utf-8"
    )
    assert main(["screen", str(path)]) == 0
    text = capsys.readouterr().out
    assert ("Ann" in text, "Player 2" in text, set(text) & set("♣♦♥♠")) == (True, True, set())


def test_the_computer_cannot_be_made_a_person_to_see_its_cards(rig):
    rig.begin("classic", seed=1)
    with pytest.raises(CribError, match="only before the first deal"):
        rig.record.change(replace(rig.table.cursor.settings, opponent="person"))


@pytest.mark.parametrize("claims", [("Stick 1", "Stick 2"), ("Stick 1", "mouse"), ("keyboard", "Stick 1")])
def test_each_device_moves_only_on_its_own_turn_until_the_other_is_unplugged(rig, claims):
    rig.platform.devices.reading = lambda: Reading(sources=("keyboard", *claims))
    rig.press("grid", "opponent", "play", "play")
    rig.act(From(claims[0]), Command.FIRE, From(claims[1]), Command.FIRE)
    for placed in range(4):
        turn = rig.deal.turn
        rig.act(From(claims[1 - turn]), Command.FIRE)
        assert rig.deal.placed == placed
        rig.act(From(claims[turn]), Command.FIRE)
    left = next(claim for claim in claims if claim != "Stick 1")
    rig.platform.devices.reading = lambda: Reading(sources=("keyboard", left))
    rig.act(From(left), Command.FIRE, Command.FIRE)
    assert rig.deal.placed == 6


def test_a_pair_is_shown_its_standing_whichever_of_them_sits_first(tmp_path, quick_coach):
    rig = Rig(tmp_path, writes=True).begin("classic", seed=3, target=31, **PAIR)
    rig.finish_game()
    winner = PAIR["names"][rig.game.winner]
    rig.stage.home()
    rig.stage.prefer(first_name="bob", second_name="Ann")
    rig.press("classic", "opponent", "play")
    assert f"bob Ann Has won {int(winner == 'Bob')} Has won {int(winner == 'Ann')}" in rig.words
