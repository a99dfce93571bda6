"""Two screens on a network in memory."""

from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_crib.c64 import pixels
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Key, Notice, Point
from retro_crib.link.picture import SIZE
from retro_crib.matches.store import OpenMatch
from retro_crib.record.reader import read
from retro_crib.rules.cards import DECK, spell
from retro_crib.rules.taste import Taste
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.link.joined import Joined
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.device_choice import DeviceChoice
from retro_crib.scenes.menus.files import Folder, Open, SaveAs
from retro_crib.scenes.menus.leaving import Closing
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.menus.two_screens import TwoScreens
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table.ending import Ending
from retro_crib.scenes.ui.dialogs import Form, Question
from retro_crib.scenes.ui.menu import Menu
from retro_crib.scenes.ui.platform import Preferences
from tools.verify.pair import ADDRESS, CODE, Pair
from tools.verify.rig import Rig, routes, wanted

GAMES = [
    ("classic", {"target": 61}),
    ("classic", {"target": 61, "pegging": "manual", "muggins": "on"}),
    ("classic", {"target": 31, "pace": "brisk", "tutor": "on"}),
    ("grid", {"target": 100, "crib": "on", "cube": "post", "start": "40 40"}),
    ("grid", {"target": 100, "crib": "on", "look_ahead": "on", "start": "40 40"}),
]


@pytest.fixture
def pair(tmp_path):
    return Pair.under(tmp_path)


def real(pair):
    return pair.host.record


def in_step(pair):
    return np.array_equal(pixels.frame(pair.guest.page), pixels.frame(pair.far.page()))


def play(pair, until, order=(0, 1)):
    """The first seat of `order` runs ahead whenever it can."""
    for _ in range(5000):
        if until():
            return
        if not any(pair.play(seat) for seat in order):
            assert not pair.host.platform.fast, f"each waits for the other:\n{pair.host.text}\n{pair.far.page().text()}"
            pair.wait(0.5, 0.5)
    raise AssertionError(pair.host.text)


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_whole_games_make_the_same_record_whoever_runs_ahead(tmp_path, game, options, quick_coach):
    records = []
    for order in (0, 1), (1, 0):
        pair = Pair.under(tmp_path / str(order[0])).begin(game, seed=4, **options).agree_to_coach()
        play(pair, lambda pair=pair: all(table.cursor._match.past for table in pair.tables), order)
        assert in_step(pair)
        record = real(pair)
        assert read(record.text().split("\n")).match.results()[0] == record.match.results()[0]
        assert pair.tables[0].cursor._match.game.settings.seed == pair.tables[1].cursor._match.game.settings.seed != "4"
        records.append(
            [line for line in record.lines[: record.starts[1].line] if not line.startswith(("helped", "guest"))]
        )
    assert records[0] == records[1]


@pytest.mark.parametrize("game", ["classic", "grid"])
def test_at_the_real_pace_each_hears_its_own_ending(tmp_path, game):
    pair = Pair.under(tmp_path, fast=False).begin(game, seed=2, **({"start": "112 112"} if game == "classic" else {}))
    play(pair, lambda: pair.host.scene is Ending or type(pair.far.top) is Ending)
    while not all(type(stage.top) is Ending for stage in (pair.host.stage, pair.far)):
        play(pair, count().__next__, [seat for seat, table in enumerate(pair.tables) if table.stage.top is table])
    winner = real(pair).match.game.winner
    tunes = [pair.host.tunes[-1], pair.wait(6).guest.tunes[-1]]
    assert (tunes[winner], tunes[1 - winner]) == ("tune/win", "tune/loss")
    assert "place" in pair.guest.sounds and in_step(pair)


def test_nothing_listens_until_a_game_is_offered_and_a_stick_can_do_it_all(pair):
    host, guest = pair.host, pair.guest
    host.press("screens", "nearby", "classic", "play")
    assert not pair.network.listening
    host.press("play")
    code = pair.wait(0).host.server.invitation.code
    assert code in host.text and "192.168.1.20:6464" in host.text
    guest.press("screens", "nearby", "join", *"192.168.1.20", "ok", *code, "ok")
    assert pair.wait(0.1).host.scene is ClassicTable and not host.stage.notices.texts and in_step(pair)
    host.act(Command.MENU)
    host.press("screens", "stop", "share")
    assert "Player 2's cards to this screen" in host.words and pair.network.listening
    host.press("yes")
    assert not pair.wait(0.1).network.listening and "where your cards can be seen" in guest.words
    assert host.table.seats.share_screen and host.table.hides_hand


def test_the_dealer_chooses_a_toss_while_the_pone_does(pair):
    pair.begin("classic", seed=4)
    dealer = pair.tables[0].view.dealer
    rig, table = (pair.host, pair.guest)[dealer], pair.tables[dealer]
    for action in (Command.FIRE, RIGHT, Command.FIRE, Key("t")):
        rig.act(action)
        pair.wait(0.1)
    chosen = sorted(table.view.hand)[:2]
    assert table.toss.cards == chosen and not any(real(pair).match.deal.tossed)
    while not table.is_choosing:
        pair.play(1 - dealer)
    assert table.focus == str(chosen[1])  # and not Send To Crib, under a finger that may be coming down
    rig.keys("t")
    assert sorted(real(pair.wait(0.1)).match.deal.tossed[dealer]) == chosen


def test_without_the_code_the_host_asks_and_shows_nothing_else(pair):
    pair.offer().host.begin("classic", opponent="person", seed=1)
    pair.join("").host.act(Command.CANCEL)
    pair.act(*map(Key, "111111"), Command.FIRE)
    assert "wrong code: 1" in pair.host.words and not pair.host.server.admission.guest
    pair.act(*map(Key, CODE), Command.FIRE, Command.FIRE)
    assert in_step(pair.wait(1.2)) and not pair.tables[1].toss.cards


def test_either_side_drops_out_and_comes_back_and_nothing_is_lost(tmp_path):
    pair = Pair.under(tmp_path, writes=True).begin("classic", seed=3, names=("Al", "Jo"))
    play(pair, lambda: pair.tables[0].view.pile and pair.tables[0].view.turn == 1)
    pair.guest.stage.home()
    assert "Jo has dropped out" in pair.wait(0.1).host.text and CODE in pair.host.text
    pair.host.act(Command.FIRE)
    assert "Jo is away" in pair.host.text
    assert in_step(pair.join())

    pair.host.act(Command.CANCEL)  # the host is in a menu, and does not see the move
    assert pair.play(1)
    moves = list(real(pair).match.deal.history())
    pair.host.server.hang_up()
    assert "The host has dropped out" in pair.wait(2).guest.text
    pair.act(Command.FIRE)
    again = Rig(tmp_path / "host", writes=True, network=pair.network)
    again.platform.preferences, again.time, pair.host = pair.host.platform.preferences, pair.host.time, again
    again.keys("c")
    assert in_step(pair.wait(2)) and len(list(again.deal.history())) >= len(moves)
    assert again.deal.piles[0][:2] == moves[-1].piles[0][:2]
    play(pair, lambda: real(pair).match.finished)


def test_continue_offers_only_a_match_that_was_offered(tmp_path):
    pair = Pair.under(tmp_path, writes=True).begin("grid", seed=1)
    pair.host.begin("grid", seed=1)
    assert not pair.wait(0.1).network.listening and pair.guest.scene is Question
    pair.host.begin("grid", seed=1, opponent="person").stage.home()
    pair.host.keys("c")
    assert pair.host.scene is GridTable and not pair.network.listening


def test_the_guest_waits_in_the_lobby_while_the_host_is_at_the_title(tmp_path):
    pair = Pair.under(tmp_path, writes=True).begin("grid", seed=1)
    pair.host.keys("q", "y")
    assert "not at the table" in pair.wait(0).far.page().text() and in_step(pair)
    pair.host.keys("c")
    assert pair.wait(0).tables[1].cursor.seat == 1 and in_step(pair)


def test_a_port_that_is_taken_is_told(pair):
    pair.network.listen(ADDRESS, lambda: None)
    pair.host.press("screens", "nearby", "grid", "play", "play")
    assert "0.0.0.0:6464: Address already in use" in pair.host.words


@pytest.mark.parametrize("seed", range(4))
def test_the_host_may_change_the_rules_at_any_moment(tmp_path, seed):
    dice, pair = Random(seed), Pair.under(tmp_path).begin("classic", seed=seed, target=61, pegging="manual")
    while not real(pair).match.finished:
        table = pair.host.table
        name = dice.choice(("pegging", "pace", "muggins", "board"))
        table.cursor.change(table.cursor.settings.set(name, dice.choice(list(table.cursor.settings.choices(name)))))
        pair.wait(0).host.stage.touch()
        play(pair, count().__next__, dice.sample((0, 1), 2))
    assert read(real(pair).text().split("\n")).match.results() == real(pair).match.results()


def test_a_hint_is_marked_as_help_for_the_seat_that_asked(pair):
    pair.begin("grid", seed=1).agree_to_coach()
    play(pair, lambda: pair.tables[1].is_choosing)
    pair.act(Key("h"))
    assert real(pair).lines[-1] == "helped 2"


def sent_to_the_guest(home, game, hands, cut, moves):
    """Every byte, while the guest looks at all that it can, and takes its turns."""
    pair = Pair.under(home).offer()
    lines = [*game.split(";"), "opponent person", f"seed {home.name}", "deal 1"]
    lines += [f"hand 1 {spell(hands[0])}", f"hand 2 {spell(hands[1])}", f"cut {cut}"]
    pair.host.sit(OpenMatch(read(["retro-crib 1", *lines])))
    with patch("retro_crib.link.admission.fresh_secret", lambda: "ab" * 16):
        pair.join().agree_to_coach()
    for _ in range(moves):
        for key in "hirm":
            pair.act(Key(key), RIGHT, DOWN)
            while pair.far.top is not pair.tables[1]:
                pair.act(Command.CANCEL)
        if not pair.play(1):
            table = pair.host.table
            table.attempt(next(move for move in table.view.own.moves() if set(move.cards) <= set(table.view.hand[-2:])))
            pair.wait(0)
    return bytes(pair.network.ends[0].other.sent)


@settings(max_examples=4)
@given(st.permutations(DECK), st.sampled_from(["game classic", "game grid;look-ahead on;target 100;crib on"]))
def test_the_bytes_sent_never_depend_on_the_hosts_hand_or_on_the_seed(tmp_path_factory, deck, game):
    size = 6 if "classic" in game else 14
    guests, cut, one, other = deck[:size], deck[size], deck[16 : 16 + size], deck[32 : 32 + size]
    sent = [sent_to_the_guest(tmp_path_factory.mktemp("seed"), game, (own, guests), cut, 2) for own in (one, other)]
    assert sent[0] == sent[1]
    assert sent[0] != sent_to_the_guest(tmp_path_factory.mktemp("seed"), game, (guests, one), cut, 2)


def thrash(pair, dice, presses):
    keys = [*"qymnhirtg12345lo", "f1", "f2", "f3", "tab"]
    for _ in range(presses):
        if pair.guest.scene is not Joined:
            pair.guest.stage.home()
            pair.join()
        controls = [*pair.far.page().controls.values()]
        box = dice.choice(controls).rect if controls else None
        clicks = [Point(box.x + 4, box.y + 4), Click(True), Click(False)] if box else []
        steps = [[dice.choice((UP, DOWN, LEFT, RIGHT))], [dice.choice(list(Command))], [Key(dice.choice(keys))]]
        pair.act(*dice.choice([*steps, clicks, clicks]))
        yield type(pair.far.top)


@pytest.mark.parametrize(("game", "options"), [GAMES[1], GAMES[3]])
def test_the_second_seat_can_change_nothing_but_its_own_moves(pair, game, options, quick_coach):
    pair.begin(game, seed=1, **options)
    play(pair, lambda: all(table.cursor.scoreboard.finished_games for table in pair.tables))
    record, before, seen = real(pair), real(pair).match.settings, set()
    for scene in thrash(pair, Random(1), 500):
        seen.add(scene)
        if pair.host.stage.top is pair.host.table:
            pair.play(0)
    after = replace(record.match.settings, date=before.date, coach_2=before.coach_2)
    assert after.with_taste(1, Taste()) == before and real(pair) is record
    assert not pair.host.platform.closing and pair.host.platform.preferences == Preferences()
    assert {Menu, Statistics, Review} <= seen
    assert not seen & {Open, SaveAs, Folder, Controls, Options, Career, Title, Form, Closing}


def every_control(pair, depth, seen):
    """Press each control of the guest's stage, to this depth, and go back to where it began."""
    seen.add(type(pair.far.top))
    scenes, page = list(pair.far.scenes), pair.far.page()
    for name in routes(pair.far) if depth else ():
        if name in ("yes", "close") or len(name) < 4 or (type(scenes[-1]), name) in seen:
            continue
        seen.add((type(scenes[-1]), name))
        page.controls[name].press()
        pair.far.touch()
        pair.wait(0)
        every_control(pair, depth - 1, seen)
        pair.far.scenes[:] = scenes
        pair.far.touch()


def test_as_the_players_own_screen_it_opens_autosaves_and_names_no_file(tmp_path, quick_coach):
    pair = Pair.under(tmp_path, writes=True).offer(own=True).join()
    pair.press("classic", "play")
    assert pair.host.scene is ClassicTable and in_step(pair)
    pair.act(Key("q"), Key("y"), Key("f3"))
    assert [name for name in pair.host.page.controls if not name.endswith(".crib")] == ["close"]
    pair.act(Key("tab"), Command.FIRE)
    assert pair.host.scene is ClassicTable
    seen = set()
    for _ in range(2):
        every_control(pair, 3, seen)
        pair.far.home()
        pair.far.touch()
    assert {Title, Menu, Open, Options, Career} <= seen
    assert not seen & {SaveAs, Folder, Controls, DeviceChoice, TwoScreens}


def test_on_a_slow_line_nothing_is_animated_and_the_game_can_be_played(tmp_path):
    frames = {}
    for baud in 2400, 38400:
        pair = Pair.under(tmp_path / str(baud), fast=False).offer(own=True).join()
        pair.host.server.admission.guest.baud = baud
        pair.wait(0).host.begin("grid", seed=1)
        pictures = {pair.wait(0.05, 0.05).guest.stage.top.guest.picture for _ in range(80)}
        pair.press(*wanted(pair.host.table))
        frames[baud] = len(pictures)
        assert pair.wait(3).host.deal.placed >= 2
    assert frames[2400] <= 4 < 10 < frames[38400]


def test_the_guests_own_news_fits_over_the_fullest_picture(pair):
    pair.begin("classic", seed=1).guest.stage.top.guest._canvas.shown = Random(1).randbytes(SIZE)
    pair.guest.act(Notice("A stick was unplugged."))
    assert "unplugged" in pair.guest.text and pixels.frame(pair.guest.page).any()
