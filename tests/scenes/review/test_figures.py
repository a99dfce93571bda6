"""The figures of the statistics and of the review, as they are read from the screen."""

import json
import re
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_crib.app.cli import main
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.record.record import Record
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.ui import stage
from tests.scenes.lettering import Proofread
from tools.verify.matches import match_of
from tools.verify.rig import Rig, reachable, routes, settings_of

pytestmark = pytest.mark.usefixtures("quick_coach")
_FACING = re.compile(r"\s*([-+]?[\d.]+) +([A-Z][a-z ]*[a-z]) +([-+]?[\d.]+)\s*")
_SWITCH = st.sampled_from(["on", "off"])
_PEOPLE = st.sampled_from([{}, {"opponent": "person", "names": ("Maximilian", "Wilhelmina")}])


@pytest.fixture(autouse=True)
def proofread(monkeypatch):
    monkeypatch.setattr(stage, "Page", Proofread)


def facing(lines):
    """Return the pairs of figures in these lines, by the labels between them."""
    found = filter(None, map(_FACING.fullmatch, lines))
    return {line[2]: (Decimal(line[1]), Decimal(line[3])) for line in found}


def halves(rig):
    lines = rig.text.split("\n")[6:23]
    return facing(line[:20] for line in lines), facing(line[20:] for line in lines)


def whole(rig):
    return facing(rig.text.split("\n")[6:23])


def listed(rig):
    """Return the parts of a first game's score."""
    opened(rig, Statistics).press("more")
    return whole(rig)


def opened(rig, scene):
    rig.back_to_table()
    rig.stage.push(scene(rig.context, rig.table.cursor))
    rig.wait(1)
    return rig


def miscount_a_game(rig):
    """Play a short game with muggins, in which the player claims nothing but the ones in the show."""
    rig.begin("classic", seed=1, level=3, start="60 60", pegging="manual", muggins="on")
    rig.play_on(lambda: rig.game.over, lambda name: None if name == "+5" and rig.deal.shown else rig.press(name))
    rig.back_to_table()


@st.composite
def any_settings(draw, targets):
    if draw(st.booleans()):
        target = draw(st.sampled_from(targets))
        options = {"game": "classic", "target": target}
        if draw(st.booleans()):
            options |= {"pegging": "manual", "muggins": draw(_SWITCH)}
    else:
        target = draw(st.sampled_from([None, 100, 300]))
        options = {"game": "grid", "cube": draw(st.sampled_from(["off", "pre", "post"]))}
        options |= {"target": target, "crib": draw(_SWITCH)} if target else {}
    if target and draw(st.booleans()):
        options["start"] = " ".join(str(draw(st.integers(0, target - 1))) for _ in range(2))
    return settings_of(**options, **draw(_PEOPLE))


def played(match_settings, seed, steps):
    """Return a record of so many random steps, with some wrong claims among them."""
    dice = Random(seed)
    record = Record.new(replace(match_settings, seed=str(seed)))
    record.deal()
    for step in range(steps):
        deal = record.match.deal
        if deal.turn is None:
            if record.match.game.over:
                record.change(replace(record.match.settings, seed=f"{seed}-{step}"))
            record.deal()
            continue
        move = dice.choice(deal.moves())
        if move.verb == "claim" and deal.asks_claim and dice.random() < 0.3:
            move = move._replace(points=dice.randrange(move.points + 3))
        record.play(deal.turn, move)
    return record


def check_adds_up(figures, results):
    scores = tuple(sum(result.scores[seat] for result in results) for seat in (0, 1))
    parts = dict(figures)
    means = parts.pop("Per deal", None)
    assert parts.pop("Total") == scores
    assert tuple(map(sum, zip(*parts.values(), strict=True))) == scores
    if means:
        deals = [deal for result in results for deal in result.whole_deals]
        for seat, mean in enumerate(means):
            assert abs(mean - Decimal(sum(sum(deal[seat]) for deal in deals)) / len(deals)) <= Decimal("0.05")


@settings(max_examples=40)
@given(any_settings([31, 61, 121, 361]), st.integers(0, 999), st.integers(0, 600))
def test_the_parts_of_the_statistics_add_up_at_any_moment(tmp_path_factory, match_settings, seed, steps):
    rig = Rig(tmp_path_factory.mktemp("home")).sit(OpenMatch(played(match_settings, seed, steps)))
    opened(rig, Statistics)
    results = rig.match.results()
    assert re.findall(r"\d+", rig.text.split("\n")[1][13:27]) == [str(score) for score in results[-1].scores]
    assert not rig.page.damage() and not rig.page.clashes
    rig.press("more")
    assert not rig.page.damage()
    if len(results) == 1:
        check_adds_up(whole(rig), results)
        return
    game, match = halves(rig)
    check_adds_up(game, results[-1:])
    check_adds_up(match, results)


def listed_losses(rig):
    """Return the losses on all the pages of mistakes, by the heading of their page."""
    losses = {}
    rig.press("mistakes")
    for _ in range(int(re.search(r"Page 1 of (\d+)", rig.text)[1])):
        assert not rig.page.damage()
        whose = re.search(r"(\S+|Player \d's) mistakes", rig.text)[1]
        losses.setdefault(whose, []).extend(map(Decimal, re.findall(r"Deal \d+,.* ([\d.]+) *\n", rig.text)))
        rig.keys("n")
    rig.press("close")
    return losses


@settings(max_examples=5)
@given(any_settings([31]), st.integers(0, 999), st.integers(35, 50))
def test_the_figures_of_a_review_agree_with_each_other(tmp_path_factory, match_settings, seed, steps):
    rig = Rig(tmp_path_factory.mktemp("home")).sit(OpenMatch(played(match_settings, seed, steps)))
    if not rig.table.cursor.scoreboard.reviewable_games:
        return
    game, _ = opened(rig, Review).stage.top.found
    assert not rig.page.damage()
    figures = facing(line[7:33] for line in rig.text.split("\n"))
    margin = (game.deal.scores[0] - game.deals[0].start[0]) - (game.deal.scores[1] - game.deals[0].start[1])
    listed = listed_losses(rig) if rig.offers("mistakes") else {}
    for seat in (0, 1):
        assert figures["Luck"][seat] + figures["Skill"][seat] == (-margin if seat else margin)
        costly = [loss for loss in listed.get(rig.table.seats[seat].whose, []) if loss]
        assert len(costly) == figures["Mistakes"][seat]
        assert sum(costly) <= figures["Points lost"][seat] + Decimal("0.05") * (len(costly) + 1)


def test_a_deal_in_play_is_no_part_of_the_mean_and_a_first_game_is_shown_once(rig):
    rig.begin("classic", seed=1).finish_deal()
    first = rig.deal.scores
    rig.play_on(lambda: len(rig.game.deals) == 2 and rig.deal.scores != first)
    figures = listed(rig)
    assert figures["Per deal"] == first and "1 whole deal" in rig.text
    assert figures["Total"] == rig.deal.scores
    assert rig.text.count("Total") == 1 and "match" not in rig.text.lower()
    assert re.search(r"You +Pip\s*\n", rig.text)


def test_this_game_and_the_match_have_their_totals_side_by_side_on_the_opening_page(rig):
    rig.sit(OpenMatch(match_of(settings_of("classic", target=61), 1, games=2)))
    lines = opened(rig, Statistics).text.split("\n")
    assert re.search(r"(?i)game.* Match", lines[4])
    totals = [int(points) for points in re.findall(r"\d+", next(line for line in lines if "PLAY" in line))]
    rig.press("more")
    game, match = halves(rig)
    assert totals == [*game["Play"], *match["Play"]] and game["Play"] != match["Play"]


def test_muggins_a_head_start_and_the_cribs_have_lines_of_their_own(rig):
    miscount_a_game(rig)
    figures = listed(rig)
    events = [event for deal in rig.game.deals for event in deal.events if event.seat == 1]
    scored = {kind: sum(event.points for event in events if event.kind == kind) for kind in ("muggins", "hand", "crib")}
    # The last score may have been more than was needed to reach the game hole.
    scored[events[-1].kind] = scored.get(events[-1].kind, 0) - (60 + sum(event.points for event in events) - 121)
    assert figures["Muggins"] == (0, scored["muggins"]) != (0, 0)
    assert (figures["Hands"][1], figures["Cribs"][1]) == (scored["hand"], scored["crib"])
    assert figures["Head start"] == (60, 60)


def test_the_review_after_muggins_agrees_with_its_list_with_retry_and_with_the_command(rig, tmp_path, capsys):
    miscount_a_game(rig)
    path = tmp_path / "muggins.crib"
    path.write_text(rig.record.text())
    assert main(["review", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    miscounts = printed["miscounts"]
    assert miscounts

    opened(rig, Review)
    assert "{} Mistakes {}".format(*printed["mistakes"]) in rig.words
    assert "{} Rating {}".format(*printed["rating"]) in rig.words
    # The screen rounds each part before it adds them up.
    assert float(re.search(r"(\S+) Points lost", rig.words)[1]) == pytest.approx(printed["lost"][0]["total"], abs=0.1)
    moves = printed["mistakes"][0] - len(miscounts)
    rig.press("retry")
    assert f"Retry 1 of {moves}," in rig.text
    rig.press("close", "mistakes")
    assert f"{printed['mistakes'][0]} mistakes: {moves} moves, {len(miscounts)} miscounts" in rig.text
    pages = ""
    for _ in rig.stage.top.listings:
        pages += rig.text
        rig.keys("n")
    for miscount in miscounts:
        assert "Claimed {claimed} of {due}; muggins took {given}.".format(**miscount) in pages


def test_your_chance_changes_only_at_your_own_moves(rig):
    rig.begin("classic", seed=1, start="95 95").finish_deal()
    verdicts = coach.review(rig.game).verdicts
    assert any(verdict.seat == 1 and abs(verdict.win - verdict.chances[0]) > 0.02 for verdict in verdicts)
    opened(rig, Review).press("moves")
    for verdict in verdicts:
        assert f"{verdict.chances[0]:.0%}" in rig.text
        rig.keys("n")


@pytest.mark.parametrize("table", ["green", "purple"])
def test_a_stick_reaches_every_button_of_a_match_s_figures_and_no_text_is_spoilt(rig, table):
    names = ("Maximilian", "Wilhelmina")
    match_settings = settings_of("classic", names, opponent="person", target=61, start="20 20", table=table, shading=50)
    rig.sit(OpenMatch(match_of(match_settings, 1, games=2)))
    opened(rig, Statistics)
    for button in ("more", "rating", "close", "close", "review", "mistakes", "close", "fair", "next"):
        rig.press(button)
        rig.wait(1)
        assert set(routes(rig.stage)) == reachable(rig.page)
        assert not rig.page.damage()
