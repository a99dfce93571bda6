"""The tutor, the pace and one-click play are each person's own."""

import pytest

from retro_crib.controls.actions import RIGHT, Command
from retro_crib.matches.access import Refused, Right, Role
from retro_crib.record.reader import read
from retro_crib.rules.taste import Taste
from tools.verify.pair import Pair
from tools.verify.rig import Rig


def play_deal(pair):
    for _ in range(500):
        if pair.host.record.match.deal.turn is None:
            return
        if not (pair.play(0) or pair.play(1)):
            pair.wait(0.5, 0.5)
    raise AssertionError(pair.host.text)


def test_the_hosts_taste_does_not_bind_the_guest_or_mark_them_as_helped(tmp_path, quick_coach):
    pair = Pair.under(tmp_path).begin("classic", seed=4, tutor="on", pace="brisk", one_click="on").agree_to_coach()
    assert [table.cursor.taste for table in pair.tables] == [Taste(True, "brisk", True), Taste()]
    play_deal(pair)
    assert pair.host.record.match.game.helped_seats == {0}


def test_a_guest_sets_their_own_taste_and_it_is_kept_with_the_match(tmp_path, quick_coach):
    pair = Pair.under(tmp_path).begin("classic", seed=4).agree_to_coach()
    pair.act(Command.CANCEL, RIGHT)
    pair.press("tutor")
    pair.act(Command.CANCEL)
    play_deal(pair)
    settings = read(pair.host.record.text().splitlines()).match.settings
    assert (settings.taste(0), settings.taste(1)) == (Taste(), Taste(tutor=True))
    assert pair.host.record.match.game.helped_seats == {1}
    assert not pair.host.library.defaults.of("classic").tutor


def test_two_people_at_one_screen_each_have_their_own(rig):
    rig.begin("classic", seed=1, opponent="person").press("Options menu", "pace")
    seat = rig.table.cursor.seat
    assert [rig.record.match.settings.taste(each).brisk for each in (seat, 1 - seat)] == [True, False]


def test_an_old_records_tutor_line_still_means_both_people_at_one_screen():
    settings = read(["retro-crib 1", "game classic", "opponent person", "tutor on", "pace brisk"]).match.settings
    assert settings.taste(0) == settings.taste(1) == Taste(True, "brisk")


def test_a_guest_who_comes_late_sees_the_cut_for_deal(tmp_path):
    pair = Pair.under(tmp_path, fast=False).offer()
    pair.host.begin("classic", opponent="person", seed=4)
    pair.wait(30, 0.5).join().wait(2.5)
    assert len(pair.tables[1].motion.cuts) == 2


def test_the_computers_voice_does_not_speak_for_a_person(tmp_path):
    pair = Pair.under(tmp_path).begin("classic", seed=4, voice="male")
    play_deal(pair)
    alone = Rig(tmp_path).begin("classic", seed=4, voice="male")
    alone.finish_deal()
    spoken = [any("male/" in sound for sound in rig.sounds) for rig in (pair.host, pair.guest, alone)]
    assert spoken == [False, False, True]


def test_a_guests_cursor_and_library_refuse_what_its_role_does_not_list(tmp_path):
    pair = Pair.under(tmp_path).begin("classic", seed=4)
    cursor = pair.tables[1].cursor
    library = pair.tables[1].context.library
    attempts = (
        lambda: cursor.change(cursor.settings.set("muggins", "on")),
        lambda: library.begin(cursor.settings),
        lambda: library.open(tmp_path / "any.crib"),
        library.resume,
        lambda: library.autosaves,
        lambda: library.folders,
        lambda: library.career,
        lambda: library.invitations,
    )
    for attempt in attempts:
        with pytest.raises(Refused):
            attempt()
    assert not any(Role.REVIEW.allows(right) for right in Right)
