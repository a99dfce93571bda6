"""What a move costs on the link. test_text.py holds each whole screen to its limit."""

from statistics import median

import pytest

from tools.bench.link import Meter
from tools.verify.rig import wanted

MEDIAN_MOVE_BYTES = 500


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("classic", {"board": "spiral", "start": "85 85", "shading": 25}),
        ("grid", {"target": 100, "start": "70 70", "crib": "on", "cube": "pre", "look_ahead": "on"}),
    ],
)
def test_a_median_move_at_the_busiest_table_is_within_its_budget(rig, game, options):
    rig.begin(game, seed=3, **options)
    meter = Meter()
    costs = []
    while not rig.game.over:
        *picks, last = wanted(rig.table)
        rig.press(*picks)
        rig.act(*rig.route(last))
        meter.send(rig.page)
        rig.press(last)
        costs.append(meter.send(rig.page))
    assert len(costs) > 10
    assert median(costs) <= MEDIAN_MOVE_BYTES
