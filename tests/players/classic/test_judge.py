"""What the classic Expert tells the coach."""

import pytest

from retro_crib.players import choose, coach
from retro_crib.players.classic import judge
from retro_crib.players.classic.luck import luck
from retro_crib.players.ranks_only import RanksOnlyView
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import ClassicView
from tests.players.classic.test_play import in_play
from tests.rules.table import random_record


@pytest.fixture(scope="module")
def games():
    """Random play, which reaches positions that no sound player would."""
    return [random_record(Settings("classic", 31, seed=f"judge-{number}")).match.game for number in range(3)]


@pytest.fixture(scope="module")
def views(games):
    moments = [moment for game in games for deal in game.deals for moment in deal.history()]
    return [moment.view(moment.turn) for moment in moments if moment.phase in ("toss", "play")]


def test_every_legal_move_is_ranked(views):
    for view in views:
        options = judge.rank(view)
        assert sorted(option.move for option in options) == sorted(view.moves())
        assert options[0].move == choose(view, 4)
        losses = [option.loss for option in options]
        assert losses[0] == 0 and losses == sorted(losses) and losses[-1] <= 29.001
        assert all(0 <= option.lurching <= option.win + 1e-3 <= 1.002 - option.lurched for option in options)


def test_a_verdict_does_not_depend_on_what_was_asked_before(views):
    first = [judge.rank(view) for view in views[:8]]
    judge.evaluate.cache_clear()
    judge.rank.cache_clear()
    assert [judge.rank(view) for view in views[7::-1]] == first[::-1]


def test_there_is_no_reason_for_a_move_that_is_not_legal():
    view = ClassicView(dealer=True, hand=parse_cards("5H 4H 6H 9S KH 2C"))
    with pytest.raises(Illegal, match="not a legal move"):
        coach.reason(view, Move.parse("toss 9S 3C"))


def test_luck_comes_with_the_cards_and_with_the_starter(games):
    deal = games[0].deals[0]
    dealt, starter = luck(deal)
    for moment in deal.history():
        assert luck(moment) == ([dealt, starter] if moment.cut_shown else [dealt])


@pytest.mark.parametrize(
    "views",
    [
        [ClassicView(dealer=True, hand=parse_cards(six)) for six in ("2H 4H 6H JH KH 9C", "2C 4D 6H JS KC 9D")],
        [
            in_play("4H 6H JH", "KH 9H", "5H", "*2H 8C", dealer=False, scores=(110, 110)),
            in_play("4C 6D JS", "KC 9D", "5H", "*2S 8H", dealer=False, scores=(110, 110)),
        ],
    ],
    ids=["toss", "play"],
)
def test_made_up_suits_change_no_figure(views):
    def wins(view):
        return [option.win for option in judge.rank(view)]

    assert wins(views[0]) != pytest.approx(wins(views[1]))
    assert wins(RanksOnlyView.of(views[0])) == pytest.approx(wins(RanksOnlyView.of(views[1])))
