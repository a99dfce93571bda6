import re
from collections import Counter
from dataclasses import replace

import pytest

from retro_crib import __version__
from retro_crib.c64 import pixels
from retro_crib.controls.actions import DOWN, RIGHT, Click, Command, Notice, Point
from retro_crib.controls.keys import ESCAPE
from retro_crib.controls.setup import Reading
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.counting import count_hand, count_line, total
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.menus.help import manual_pages
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.ui.controls import Button, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.number_entry import NumberEntry


@pytest.mark.parametrize(("game", "other"), [("grid", "classic"), ("classic", "grid")])
def test_every_word_of_the_manual_is_on_its_page(rig, game, other):
    rig.begin(game, seed=1).keys("f1")
    for each in manual_pages():
        if each.chapter != other:
            words = " ".join(each.paragraphs).replace("|", " ").split()
            assert Counter(words + each.title.split()) <= Counter(rig.text.split()), each.title
            rig.keys("n")


def test_each_score_in_the_manual_is_all_that_its_five_cards_are_worth():
    examples = [each for each in manual_pages() if "=" in each.picture and "the play" not in each.title]
    assert examples
    for each in examples:
        hand, _, score = each.picture.partition("=")
        cards = parse_cards(re.sub(r"[>()/]", "", hand))
        items = count_hand(cards[:4], cards[4]) if each.chapter == "classic" else count_line(cards)
        assert total(items) == int(score), each.title


def _under_the_joystick(rig):
    box = rig.control("joystick").box
    return " ".join(" ".join(line[box.x : box.right] for line in rig.text.splitlines()[box.bottom : 20]).split())


def test_the_options_show_the_opponent_of_each_level(rig):
    rig.press("classic")
    for words in ("Pip|1 Beginner", "Bruno|2 Intermediate", "Rusty|3 Advanced", "Hoot|4 Expert"):
        assert all(word in rig.text for word in words.split("|"))
        rig.press("level")


def test_a_mouse_reaches_every_row_of_a_long_form_by_its_sign(rig):
    rig.click("classic")
    assert "Lurch marks" not in rig.text
    rig.click("more rows")
    line = rig.control("board").rect
    rig.act(Point(line.x + 12, line.y + 8), Click(True))
    assert rig.library.defaults.of("classic").board == "traditional"
    assert "Lurch marks" in rig.text
    rig.click("more rows")
    assert "Muggins" in rig.text


def test_the_lurch_marks_of_a_new_match_are_set_in_a_form_of_their_own(rig):
    rig.press("classic", "marks", "double lurch", "5", "0", "OK", "Done")
    assert rig.library.defaults.of("classic").marks == (91, 50)


def test_a_push_past_the_last_row_in_view_shows_the_next(rig):
    rig.press("classic")
    for _ in rig.stage.top.rows():
        rig.act(DOWN)
        assert f"▸{rig.control(rig.page.focus).label}" in rig.text


def test_three_wide_answers_all_fit_and_the_first_has_the_focus(rig):
    answers = [Button(label, label, nothing) for label in ("Keep it as it is", "Put it aside", "One screen")]
    rig.stage.push(Question(rig.stage, "Title", "Long words. " * 90 + "The reason.", *answers))
    assert all(answer.label in rig.text for answer in answers)
    assert all(control.rect.x >= 16 and control.rect.right <= 304 for control in rig.page.controls.values())
    assert (rig.page.focus, "reason." in rig.text) == ("Keep it as it is", True)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Christopher", "Jo"), ["Christo's", "Jo's"]),
        (("Mary Featherstone", "Jo Ann"), ["Mary's", "Jo Ann's"]),
        (("Margaret Lee", "Margaret Smith"), ["Margar L's", "Margar S's"]),
    ],
)
def test_a_long_name_is_shortened_by_words_and_owns_without_an_ellipsis(rig, names, shown):
    rig.begin("grid", seed=1, opponent="person", names=names)
    assert [seat.whose for seat in rig.table.seats.both] == shown


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_a_name_that_was_cut_is_told_to_look_away_without_an_ellipsis(rig, game):
    options = {"look_ahead": "on"} if game == "grid" else {}
    rig.begin(game, seed=1, opponent="person", names=("Maximilian", "Wilhelmina"), **options)
    assert "look away!" in rig.words and "…," not in rig.words


def test_about_names_the_version_and_the_authors(rig):
    rig.press("About")
    assert all(word in rig.text for word in (__version__, "Slaminko", "Houser"))


def test_a_click_on_an_arrow_turns_a_length_by_a_street(rig):
    rig.press("Play cribbage")
    row = rig.control("Game length").box
    rig.act(Point(8 * rig.text.splitlines()[row.y].index("◄") + 4, 8 * row.y + 4), Click(True))
    assert (rig.library.defaults.of("classic").target, rig.library.defaults.of("classic").marks) == (91, (61, 31))
    rig.act(Click(True))
    assert rig.library.defaults.of("classic").marks == (31, 0)


def test_a_notice_stays_long_enough_to_be_read_and_then_goes(rig):
    rig.act(Notice("Retronic was unplugged."), RIGHT)
    assert "unplugged" in rig.text
    rig.wait(13)
    assert "unplugged" not in rig.text
    assert rig.stage.deadline() is None


def test_each_look_changes_the_picture(rig):
    rig.begin("classic", seed=1).press("Table menu")

    def looks(name, ways):
        """Count the different pictures of the table that turning a row gives, below the menu and above its note."""
        pictures = set()
        for _ in range(ways):
            rig.press(name)
            pictures.add(pixels.colours(rig.page)[120:176].tobytes())
        return len(pictures)

    assert [looks("Board", 4), looks("Colour", 7), looks("Shading", 4), looks("Four colours", 2)] == [4, 7, 4, 2]
    rig.press("Screen and sound")
    assert looks("Letters", 2) == 2
    rig.press("back")
    assert rig.control(rig.page.focus).label == "Screen and sound"


def test_a_length_can_be_typed_and_a_wrong_one_is_refused(rig):
    rig.press("classic")
    rig.act(*rig.route("target"))
    rig.keys("7")
    rig.act(Command.FIRE)
    assert (rig.scene, rig.sounds[-1]) == (NumberEntry, "error")
    rig.keys("7", "5")
    rig.act(Command.FIRE)
    assert (rig.scene, rig.library.defaults.of("classic").target) == (Options, 75)


@pytest.mark.parametrize("device", ["mouse", "joystick", "keyboard"])
def test_the_device_screen_offers_the_one_in_hand_and_stores_nothing_unasked(rig, device):
    rig.platform.devices.in_hand = device
    for name in ("grid", "play"):
        rig.click(name) if device == "mouse" else rig.act(*rig.route(name), Command.FIRE)
    assert (rig.page.focus, rig.platform.devices.setup.device) == (device, "keyboard")


@pytest.mark.parametrize(("holds", "stick"), [("mouse", "None found"), ("joystick", "Connected"), ("", "Has adapter")])
def test_the_device_screen_says_what_is_in_the_adapter(rig, holds, stick):
    rig.platform.devices.reading = lambda: Reading(adapter=True, adapter_holds=holds)
    rig.press("grid", "play")
    assert _under_the_joystick(rig) == f"in port 2 {stick}"


def take_up_a_keypad_stick(rig):
    devices = rig.platform.devices
    devices.configure(replace(devices.setup, device="joystick"))
    devices.key(ord("w"), 0, True)
    return devices


def test_a_stick_that_sends_keys_is_asked_before_it_is_cut_off(rig):
    devices = take_up_a_keypad_stick(rig)
    rig.press("controls")
    assert "Connected: keys that act as a stick" in rig.words
    rig.press("device")
    assert (rig.scene, devices.setup.device) == (Confirm, "joystick")
    rig.press("yes")
    assert (devices.setup.device, devices.reading().keypad) == ("keyboard", False)


@pytest.mark.parametrize("choice", ["mouse", "joystick", "keyboard"])
def test_no_choice_on_the_device_screen_cuts_off_a_stick_that_sends_keys(rig, choice):
    devices = take_up_a_keypad_stick(rig)
    rig.press("grid", "play")
    assert _under_the_joystick(rig) == "in port 2 Sends keys"
    rig.press(choice)
    assert (rig.scene, devices.setup.device, rig.stage.notices.texts) == (GridTable, "joystick", [])


def test_the_prompts_know_esc_from_the_right_button(rig):
    devices, seen = rig.begin("grid", seed=1).platform.devices, []
    for use in (
        lambda: devices.mouse_at(3, 3),
        lambda: devices.key(ESCAPE, 0, True),
        lambda: devices.mouse_button("right", True),
    ):
        use()
        rig.act(*devices.poll())
        seen.append(rig.page.device)
    assert seen == ["mouse", "keyboard", "mouse"]


@pytest.mark.parametrize(("device", "scene"), [("keyboard", GridTable), ("joystick", Title)])
def test_an_arrow_key_resumes_but_a_stick_can_say_yes(rig, device, scene):
    rig.begin("grid", seed=1).keys("q")
    rig.platform.devices.in_hand = device
    rig.act(RIGHT, Command.FIRE)
    assert rig.scene == scene


def test_a_notice_leaves_the_menu_bar_and_the_last_page_of_help_offers_no_next(rig):
    rig.begin("grid", seed=1).act(Notice("A long story. " * 30))
    assert "File Game Options Table Help" in rig.words
    rig.keys("f1", *"n" * 20)
    assert (rig.offers("next"), rig.offers("back")) == (False, True)
