"""The coach's reasons are true, whole, and fit the screens."""

from collections import Counter

import pytest

from retro_crib.players import coach
from retro_crib.players.advice import option_for
from retro_crib.players.grid.reasons.effects import line_effects
from retro_crib.players.grid.reasons.phrases import helps_us
from retro_crib.players.wording import ONE_LINE, STRIP, any_of, look_alike, percent
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView, GridView
from tests.players.classic.test_play import in_play
from tools.verify import reason_claims
from tools.verify.reason_positions import cases

HALF_TOLD = ClassicView(dealer=False, hand=parse_cards("5H JD 2C 3S 9D 9S"))
LAST_CARD = in_play("4H 5S", "KD 9C", "4C", "4D *2C 3S *3D 3H", dealer=True, scores=(116, 106))

SURE_GO = in_play("4S 8S", "JC 9H", "7D", "6D *3D 6S *8H", dealer=True, scores=(83, 118))


def grid_of(*rows):
    return tuple(None if cell == "-" else parse_cards(cell)[0] for row in rows for cell in row.split())


FLUSH_TO_COME = GridView(
    rows=False,
    dealer=False,
    hand=parse_cards("7C"),
    grid=grid_of("2D 10D 2S 9D 9S", "3D AH 8C KC 6H", "AC JS KD 5D QD", "8S QC 4S 6D 9H", "7S JH 7H - -"),
)


def reason(view, move, **voice):
    return coach.reason(view, Move.parse(move), **voice)


@pytest.mark.parametrize(("game", "positions", "kinds"), [("classic", 16, 3), ("grid", 12, 2)])
def test_what_a_reason_claims_is_so(game, positions, kinds):
    checked = Counter()
    for view, moves in cases(game, "tests", positions):
        for move in moves:
            assert not list(reason_claims.faults(view, move, checked)), (view, move)
    assert len(+checked) >= kinds


@pytest.mark.parametrize(
    ("view", "move", "false_reason"),
    [
        (HALF_TOLD, "toss 5H JD", "it loses 2.6 in the hand"),
        (HALF_TOLD, "toss 5H JD", "it loses 4.8 in the hand"),
        (HALF_TOLD, "toss 5H JD", "your hand averages 2.6 more than if you toss 9-9"),
        (HALF_TOLD, "toss 5H JD", "your crib averages 2.2 less than if you toss 9-9"),
        (HALF_TOLD, "toss 5H JD", "your hand reaches 8 more often"),
        (HALF_TOLD, "toss 5H JD", "you need 12"),
        (LAST_CARD, "play 5S", "with the 4 you would peg 9.0 more"),
        (FLUSH_TO_COME, "place 7C 5 4", "it leaves their 7-7-J in row 5 open"),
        (FLUSH_TO_COME, "place 7C 5 4", "it spoils your 5-6-9-Q in column 4"),
        (FLUSH_TO_COME, "place 7C 5 5", "it blocks their row 5"),
        (LAST_CARD, "play 5S", "you will almost surely lurch them either way"),
        (FLUSH_TO_COME, "place 7C 5 5", "it scores 2, though it gives them 1"),
        (SURE_GO, "play 4S", "it pegs nothing"),
        (LAST_CARD, "play 4H", "if they play a 5, you peg 2"),
        (LAST_CARD, "play 4H", "only this card wins if they hold a 4 or 5"),
        (LAST_CARD, "play 5S", "it lets them make a run with a 9"),
    ],
)
def test_the_check_catches_a_false_reason(monkeypatch, view, move, false_reason):
    monkeypatch.setattr(coach, "wordings", lambda view, move: (false_reason,))
    faults = reason_claims.faults(view, Move.parse(move), Counter())
    assert any(fault.startswith("it is not so") for fault in faults)


def test_a_toss_is_told_by_all_its_parts():
    assert round(option_for(Move.parse("toss 5H JD"), coach.rank(HALF_TOLD)).loss, 1) == 4.8
    assert reason(HALF_TOLD, "toss 5H JD") == "it loses 2.6 in the hand and gives their crib 2.2 more"
    assert (
        reason(HALF_TOLD, "toss 2C 9D") == "it loses 2.7 in the hand and 0.8 in pegging, but gives their crib 1.9 less"
    )
    assert reason(HALF_TOLD, "toss 2C 9D", room=ONE_LINE) == "hand -2.7, crib +1.9, pegging -0.8"


def test_the_searchs_figures_are_not_quoted_where_the_stated_chances_contradict_them():
    """By the search, this pone pegs the 2 that escape the lurch 36% of the time. The play-outs say 27%."""
    view = in_play("9S JS 6C JC", "8D KH", "KD", "", dealer=False, scores=(85, 112))
    assert "36%" not in reason(view, "play 6C")
    assert "less often" in reason(view, "play 6C")


def test_with_look_ahead_our_line_is_set_up_only_for_a_card_that_we_hold():
    grid = [None] * 25
    grid[0], grid[12] = parse_cards("7C KD")
    view = GridView(rows=True, dealer=False, hand=parse_cards("8D 6H 2S"), grid=tuple(grid), look_ahead=True)
    our_row, _ = line_effects(view, Move("place", parse_cards("8D"), 1))
    assert helps_us(view, our_row._replace(points=0))[0] == "sets up your row 1 for a 6"


def test_a_cell_is_not_called_the_better_to_leave_open_when_the_fault_is_a_missed_score():
    rows = ("- 6D 10H 6H JS", "9H 4D AH 2S 3D", "KD 5D AD QH JD", "KC 7D 9C JC 8S", "2H 5H - JH 8D")
    grid = grid_of(*rows)
    tosses = {"crib": True, "tossed": parse_cards("KH 10S"), "their_tosses": 2}
    view = GridView(rows=False, dealer=False, hand=parse_cards("10C"), grid=grid, target=300, **tosses)
    assert reason(view, "place 10C 1 1").startswith("it misses 2 points in column 3")


def test_at_the_finish_a_reason_names_the_last_card_that_decides():
    assert reason(LAST_CARD, "play 4H") == "if their last card is a 4, you win with this card but lose with the 5"


def test_a_card_that_is_never_worse_and_sometimes_better_is_the_best():
    view = in_play("AC 10S", "7D 8C", "JC", "4H *8D KS *9H", "QD", dealer=True, scores=(113, 114))
    best, other = coach.rank(view)
    assert str(best.move) == "play 10S" and other.loss > 0
    assert reason(view, "play AC") == "if their last card is a 4, it lets them make fifteen"


def test_a_reason_names_the_reply_that_decides_and_owns_up_to_the_points():
    royal = in_play("KH 9S 8D 6C", "2H 3C", "4H", "KC", dealer=True, scores=(112, 115))
    assert reason(royal, "play KH") == "it pegs 2 now, but lets them peg out with a king"
    five = in_play("QC 7H 5S", "KS 10C", "9H", "*2C 5H", dealer=False, scores=(47, 28), target=61, lurch=(0, 0))
    assert reason(five, "play 5S").startswith("it pegs 2, but lets them make three of a kind with a 5")


def test_a_reason_is_worded_for_its_viewer():
    assert reason(HALF_TOLD, "toss 9D 9S", room=ONE_LINE).startswith("your hand averages 2.7 more")
    assert reason(HALF_TOLD, "toss 9D 9S", mover=False, room=ONE_LINE).startswith("their hand averages 2.7 more")


@pytest.mark.parametrize("ranks", [[1], [8, 13], [10, 11, 12, 13], [2, 3, 4, 5], [5, 10, 11, 12, 13], [*range(1, 14)]])
def test_cards_are_named_so_that_they_can_be_read_back(ranks):
    assert reason_claims.ranks_in(any_of(ranks)) == ranks


def test_only_a_certainty_is_called_one():
    assert list(map(percent, (0, 0.007, 0.5, 0.993, 1))) == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_at_the_finish_a_toss_is_told_by_the_part_that_the_score_makes_count():
    """The first pone would gain by starving the crib, if the crib mattered. They seldom peg out on the dealer."""
    pone = ClassicView(dealer=False, hand=parse_cards("8S JH 6S 8H 4S QD"), scores=(114, 86))
    assert reason(pone, "toss 8H QD").startswith("your hand averages 2.1 less than if you toss J-Q, which at this")
    dealer = ClassicView(dealer=True, hand=parse_cards("KH 9H 10H QD 6H JS"), scores=(106, 117))
    assert reason(dealer, "toss 9H QD").startswith("your hand averages 5.9 less")


def test_a_small_screen_keeps_the_cause_and_the_card_that_it_is_compared_with():
    lead = in_play("6S 3H 7H JH", "QS AS", "JS", "", dealer=False, scores=(49, 88))
    assert reason(lead, "play 3H", room=STRIP) == "the 6 would let them make fifteen with a 9"


def test_with_two_cells_left_the_cause_is_a_flush_or_the_points_that_are_given():
    assert reason(FLUSH_TO_COME, "place 7C 5 4") == "it fills your column 4, where a diamond flush could win the game"
    grid = grid_of("QC JH JS JC 5D", "KH 8S 7D 9S 7S", "KS 3S 2D 10D AS", "- 4H 8H 6S -", "9C AD 6C 9H AC")
    view = GridView(rows=True, dealer=False, hand=parse_cards("10S"), grid=grid, target=300)
    assert reason(view, "place 10S 4 5") == "it gives them 2 points in column 5"


def test_a_block_that_any_move_would_make_is_no_merit():
    grid = grid_of("10H 8H JC 6S 10D", "KC 4C KH 5C 10C", "- - 8C 8S 7D", "4S 7H 2C 9C 9D", "KS 5S JD 3C 3H")
    view = GridView(rows=False, dealer=False, hand=parse_cards("2S"), grid=grid, target=300)
    assert reason(view, "place 2S 3 2") == "it scores 2 in column 2 with a fifteen"


def test_a_reply_is_named_with_all_that_it_makes():
    view = in_play("5D 6D 10H", "7C KH", "5S", "*4D 9C", dealer=False, scores=(44, 37))
    assert reason(view, "play 10H") == "it lets them make 31 and a run with an 8"


def test_points_that_cannot_count_are_no_reason():
    sure = in_play("AH 2D 3S", "4S 6C", "5S", "*AD 5C", dealer=False, scores=(119, 112))
    assert reason(sure, "play AH").startswith("you will almost surely win either way")
    has_enough = in_play("7S 7C 2S", "4S JC", "2D", "3S *AD 8H", dealer=True, scores=(117, 108))
    assert "peg" not in reason(has_enough, "play 2S")
    counts_last = ClassicView(dealer=True, hand=parse_cards("AD 4S 7S JC 7C 2S"), scores=(117, 108))
    assert reason(counts_last, "toss 7S 2S").startswith("pegging matters most, since they count first")


def test_a_small_screen_names_the_lurch_when_it_is_the_goal():
    view = ClassicView(dealer=False, hand=parse_cards("KS 2C 6D 9S 9C 2H"), scores=(85, 117))
    assert reason(view, "toss KS 2C", room=STRIP).startswith("your hand reaches the lurch line more often")


def test_a_risk_that_both_cards_run_is_not_put_down_to_one():
    view = in_play("9H 9S 6C KC", "JH 4D", "7H", "", dealer=False, scores=(118, 119))
    assert reason(view, "play KC").startswith("they can peg out with their next card 52% of the time, against 4")


def test_chances_that_are_told_by_one_figure_look_alike():
    assert look_alike(0.009, 0.014) and look_alike(0.988, 0.995) and not look_alike(0.009, 0.02)


def test_points_that_are_given_away_come_before_the_block_of_a_lone_card():
    grid = grid_of("- 7S 8D - 2C", "- - - - 5D", "- AH 8S 3C -", "5S JD - - 6S", "- - QD - -")
    view = GridView(rows=False, dealer=False, hand=parse_cards("6H"), grid=grid, target=300)
    assert reason(view, "place 6H 4 4") == "it gives them 2 points in row 4, and misses 2 points in column 5"


def test_a_card_that_is_added_to_a_run_makes_a_longer_one():
    grid = grid_of("KC 6C KH - JH", "3S 10S 3H 9C 3C", "4C 5D QC 2C QD", "8H 7H 2D JS 8S", "8D 5C 4D - 6D")
    view = GridView(rows=True, dealer=False, hand=parse_cards("3D"), grid=grid, target=300)
    assert reason(view, "place 3D 5 4") == "it scores 7 in row 5 with a fifteen, a longer run and a flush"


def test_a_go_that_is_sure_counts_among_a_cards_points():
    assert "pegs only 1, while the 8 would peg 4" in reason(SURE_GO, "play 4S")
