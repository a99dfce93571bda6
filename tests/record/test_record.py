"""Records as the game writes them."""

from dataclasses import replace
from random import Random

import pytest

from retro_crib.app.storage.text import split_lines
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError, Illegal
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import CHOICES, NAMES, Settings
from tests.rules.table import classic, random_record, random_steps, typed


def again(record):
    return read(split_lines(record.text()))


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_every_value_of_every_setting_is_saved(game):
    base = replace(Settings.of(game), target=100)
    for name in filter(base.has, NAMES[1:]):
        for word in base.choices(name):
            settings = base.set(name, word).consistent()
            assert again(Record.new(settings)).match.settings == settings


@pytest.mark.parametrize("seed", ["7", "Été", "a:b", ":a", "🂡", "1,2", "ﬁn"])
def test_a_seed_reads_back(seed):
    settings = Settings().set("seed", seed)
    assert again(Record.new(settings)).match.settings.seed == settings.seed != ""


@pytest.mark.parametrize("seed", ["", ":", "a b", "a#b", "a\nb", "a\x1b", "\udcff", "x" * 201])
def test_a_seed_that_would_not_read_back_is_refused(seed):
    with pytest.raises(CribError, match="one word"):
        Settings().set("seed", seed)


@pytest.mark.parametrize("old", [None, (91, 61), (50, 20)])
@pytest.mark.parametrize("new", [None, (91, 61), (50, 20)])
@pytest.mark.parametrize("target", [61, 121, 181])
def test_any_change_of_length_and_marks_is_saved(old, new, target):
    record = Record.new(Settings("classic", 121, lurch=old))
    record.deal()
    wanted = Settings("classic", target, lurch=new).consistent()
    record.change(wanted)
    assert (again(record).match.settings.target, again(record).match.settings.marks) == (target, wanted.marks)


def test_settings_without_a_date_leave_the_date_alone():
    record = Record.new(Settings(date="2024-03-09", seed="a"))
    record.change(Settings(level=2))
    assert again(record).match.settings == Settings(date="2024-03-09", seed="a", level=2)


@pytest.mark.parametrize("seed", range(12))
def test_settings_may_change_at_any_step(seed):
    rng = Random(seed)
    record = Record.new(Settings("classic", 31) if seed % 2 else Settings(target=100))
    names = [name for name in ("target", *CHOICES) if name != "game" and record.match.settings.has(name)]
    for _ in random_steps(record, rng, games=3):
        settings, name, before = record.match.settings, rng.choice(names), list(record.lines)
        try:
            record.change(settings.set(name, rng.choice(list(settings.choices(name))[:2] or ["31", "61"])))
        except Illegal:
            assert (record.lines, record.match.settings) == (before, settings)
        if rng.random() < 0.1 or record.match.game.over:
            assert again(record).match == record.match


def test_settings_that_rule_each_other_out_only_in_the_next_game_do_not_stop_it():
    lines = random_record(Settings(target=100, crib=True, seed="a")).lines
    record = read([*lines[:-1], "target single", lines[-1]])
    record.deal()
    assert (again(record).match.deal.crib, record.match.deal.target) == (False, None)


def test_a_game_without_a_seed_replays_to_the_same_state():
    for game in ("grid", "classic") * 5:
        record = Record.new(Settings.of(game))
        record.deal()
        assert again(record).match == record.match


def test_a_refused_move_leaves_no_line():
    record = typed(classic("KC", "9D", "2H"))
    before = record.text()
    with pytest.raises(Illegal):
        record.play(1, Move.parse("play 9D"))
    assert record.text() == before


def test_comments_stay_where_they_were_typed():
    record = typed("# Ann and Bob;" + classic("KC", "9D", "2H") + "1 play KC  # a poor lead")
    before = record.text()
    record.resume()
    record.play(1, Move.parse("play 9D"))
    assert record.text() == before + "2 play 9D\n"


def test_a_pause_keeps_the_starter_unturned():
    text = classic("KC", "9D", "JH")
    paused, typed_in = typed(text + "paused"), typed(text)
    paused.resume()
    typed_in.resume()
    assert (paused.match.scores, typed_in.match.scores) == ((0, 0), (0, 2))
    assert paused.text().count("paused") == 1 and "paused" not in typed_in.text()


def test_settings_that_clash_only_in_the_next_game_do_not_bar_other_changes():
    record = read(["retro-crib 1", "game grid", "target 100", "crib on", "seed 1", "deal 1", "target single"])
    record.change(record.match.settings.set("table", "red"))
    assert record.lines[-2:] == ["target single", "table red"]
