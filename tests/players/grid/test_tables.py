from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

from retro_crib.players.grid import network
from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.crib import crib_mean_and_variance
from retro_crib.players.grid.features import MARGIN
from retro_crib.players.grid.lines import Lines
from retro_crib.players.grid.tables import FOLDER, MEAN, NO_RANKS, NO_SUITS, tables
from retro_crib.record.record import Record
from retro_crib.rules.cards import DECK, parse_cards, without
from retro_crib.rules.counting import count_hand, count_line, total
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import CENTRE
from tests.rules.table import random_record, random_steps
from tools.train import grid as train_grid
from tools.train import network as train_network


def moments(seed):
    return list(random_record(Settings("grid", seed=str(seed), cube="pre")).match.deal.history())


@pytest.mark.parametrize("seat", [0, 1])
def test_the_tables_count_every_line_as_the_rules_do(seat):
    for seed in range(25):
        for deal in moments(seed)[::4]:
            counted = [deal.line(side, index).points for side in (seat, 1 - seat) for index in range(5)]
            assert Lines.of(Boards.of(deal.view(seat))).points[:, 0].tolist() == counted


def test_a_line_that_lacks_one_card_is_worth_its_mean_over_the_cards_left():
    checked = 0
    for seed in range(8):
        deal = moments(seed)[18]
        means = Lines.of(Boards.of(replace(deal.view(0), hand=(), die=None))).means[:, 0]
        for index, cards in enumerate(deal.line(seat, line).cards for seat in (0, 1) for line in range(5)):
            if len(cards) == 4:
                lines = (count_line((*cards, card), deal.grid[CENTRE]) for card in without(DECK, deal.grid))
                assert means[index] == pytest.approx(fmean(map(total, lines)), abs=1e-4)
                checked += 1
    assert checked > 20


def test_an_empty_line_is_worth_the_mean_of_all_hands():
    # The published sum for cribs, less nobs, and with the flushes of four cards in five that a crib does not score.
    cribs_sum, nobs, four_flushes = 61_528_020, 4 * 12 * 19_600, 4 * 715 * 39 * 4 * 5
    assert tables().facts[[NO_RANKS, NO_SUITS], MEAN].sum() == pytest.approx(
        (cribs_sum - nobs + four_flushes) / 12_994_800, abs=1e-4
    )


def test_a_crib_that_lacks_one_card_is_worth_its_mean():
    deal = moments("crib")[0]
    tossed = without(parse_cards("JH 5C 6D 4S"), deal.grid)[:3]
    boards = Boards.of(replace(deal.view(0), hand=(), tossed=tossed))
    left = without(DECK, (*deal.grid, *tossed))
    mean = fmean(total(count_hand((*tossed, card), deal.grid[CENTRE], crib=True)) for card in left)
    assert crib_mean_and_variance(boards, np.array([tossed]))[0][0] == pytest.approx(mean, abs=1e-4)


def test_a_toss_in_hand_is_worth_more_the_longer_it_can_wait():
    def worths(placed):
        boards = [Boards.of(replace(moments(seed)[placed].view(0), hand=())) for seed in range(8)]
        boards = Boards(*map(np.concatenate, zip(*boards, strict=True)))
        tosses = (np.tile([left, 0], (8, 1)) for left in range(3))
        margins = [network.forecast(boards._replace(tosses_left=each))[:, MARGIN].mean() for each in tosses]
        return np.diff(margins)

    early, late = worths(2), worths(22)
    assert 0 < late[1] < late[0] < early[0] and 0 < early[1] < early[0]


def test_the_forecast_of_a_full_grid_is_its_score():
    record = Record.new(Settings("grid", seed="full"))
    list(random_steps(record, Random(0)))
    rows, columns = (sum(record.match.deal.line(seat, line).points for line in range(5)) for seat in (0, 1))
    assert network.forecast(Boards.of(record.match.deal.view(0))).tolist() == [[rows - columns, rows + columns, 0]]


def test_the_tables_are_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.glob("*.np?")) < 3_000_000


def test_the_shipped_lines_are_those_that_the_script_builds():
    after, facts = train_grid.build_lines()
    assert (after == tables().after).all()
    assert np.allclose(facts, tables().facts)


def test_training_follows_its_seed(monkeypatch):
    monkeypatch.setattr(train_network, "DEALS", train_network.BATCH)
    monkeypatch.setattr(train_network, "STEPS", 3)
    first, again, other = (train_network.train_network(1, np.random.default_rng(seed))[-1] for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def test_the_network_forecasts_what_one_more_card_shows():
    rng = np.random.default_rng(7)
    boards = train_network.empty_boards(300, rng)
    for _ in range(12):
        before, ((seen, wanted), boards) = boards, train_network.one_card(boards, network.shipped(), rng)
    added = network.forecast(before) - seen.rough_forecast
    assert np.std((wanted - added)[:, MARGIN]) < 0.8 * np.std(wanted[:, MARGIN])
