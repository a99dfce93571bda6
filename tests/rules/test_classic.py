from itertools import product

import pytest

from retro_crib.record.reader import RecordError
from retro_crib.rules.moves import GO, Move
from tests.rules.table import classic, plays, scored, settled, typed

PLAY = plays("15C 210D 1KC 22D 1QC 28H 19C 28S")


def deal(settings="", cut="KH"):
    return classic("5C KC QC 9C", "10D 2D 8H 8S", cut, settings, "AS AH 3S 7D")


def test_a_whole_deal():
    match, show = settled(deal() + PLAY), [(1, "hand", 12), (2, "hand", 2), (2, "crib", 4)]
    assert scored(match) == [(2, "play", 2), (2, "go", 1), (1, "go", 1), (2, "go", 1), *show]
    assert (match.scores, match.deal.turn, match.game.over, match.next_dealer()) == ((13, 10), None, False, 0)
    assert match.game.result().whole_deals == (((1, 12, 0, 0), (4, 2, 4, 0)),)


@pytest.mark.parametrize("suit", "CDHS")
def test_his_heels_pegs_at_once_and_is_not_nobs(suit):
    assert scored(settled(deal(cut=f"J{suit}"))) == [(2, "heels", 2)]
    events = settled(deal(cut=f"J{suit}") + PLAY).deal.events
    assert "nobs" not in [item.kind for event in events for item in event.items]


def test_runs_out_of_order_and_one_for_last():
    match = settled(classic("4C 6H 5C 4D", "2D 3S 2H 3C", "KH") + plays("14C 22D 16H 23S 15C 22H 14D 23C"))
    assert scored(match)[:5] == [(2, "play", 2), (1, "play", 5), (1, "play", 5), (2, "play", 4), (2, "go", 1)]


def test_thirty_one_pegs_two_and_no_go():
    match = settled(classic("KC 4S 3H", "9D 5C", "8H") + plays("1KC 29D 14S 25C 13H"))
    assert (scored(match), match.deal.turn, match.deal.pile) == ([(1, "play", 5)], 1, ())


def test_thirty_one_after_a_go_pegs_two_in_all():
    match = settled(classic("KC 8S 4D", "9D", "8H") + plays("1KC 29D 18S") + "2 go;1 play 4D")
    assert (scored(match), match.deal.turn) == ([(1, "play", 2)], 1)


@pytest.mark.parametrize(
    ("last", "points"), [("4S", [("play", 2)]), ("3S", [("go", 1)]), ("7S", [("go", 1), ("go", 1)])]
)
def test_the_last_card_of_the_play(last, points):
    text = classic("KC AC 9C 8C", f"KD QD 10D {last}", "5H") + plays(f"1KC 2QD 1AC 210D 19C 2KD 18C 2{last}")
    pegged = [(kind, worth) for _, kind, worth in scored(settled(text))[:-3]]
    assert pegged == [("play", 2), *points]


def test_fifteen_with_the_last_card_pegs_three():
    text = classic("KC 2C 3C 8C", "QD 4D 2D 7S", "5H") + plays("1KC 2QD 12C 24D 13C 22D 18C 27S")
    assert scored(settled(text))[-5:-3] == [(2, "play", 2), (2, "go", 1)]


def test_the_lead_after_a_go():
    match = settled(classic("KC 8S", "9D", "2H") + plays("1KC 29D 18S"))
    assert (scored(match), match.deal.turn, match.deal.pile) == ([(1, "go", 1)], 1, ())


def test_a_seat_plays_on_alone_and_pegs_on_its_own_cards():
    match = settled(classic("KC 7S AC AD", "9D", "2H") + plays("1KC 29D 17S 1AC 1AD"))
    assert (scored(match), match.deal.turn) == ([(1, "play", 2), (1, "go", 1)], 1)


def test_a_seat_leads_again_when_the_other_has_no_cards():
    match = settled(classic("AC 2C 7C 3D", "KD 8D QD JD", "2H") + plays("1AC 2KD 12C 28D 17C 13D 2QD 2JD"))
    assert scored(match)[:2] == [(1, "play", 2), (2, "go", 1)]


def test_pairs_and_runs_do_not_reach_into_the_count_before():
    match = settled(classic("KC 8S 6C", "9D 8D", "2H") + plays("1KC 29D 18S 28D"))
    assert scored(match) == [(1, "go", 1)]


def test_go_is_offered_only_without_a_card():
    stuck = typed(classic("KC 8S", "9D", "2H") + plays("1KC 29D 18S")).match.deal
    assert stuck.moves() == [GO] == [stuck.forced]
    with pytest.raises(RecordError, match="seat 1 cannot say go: it can play 8S"):
        typed(classic("KC 8S", "9D", "2H") + plays("1KC 29D") + "1 go")


@pytest.mark.parametrize(("target", "short"), list(product((31, 61, 121, 361), (1, 2))))
def test_a_win_on_his_heels(target, short):
    match = settled(deal(f"target {target};start {target - 1} {target - short}", "JD"))
    assert (match.scores, match.game.winner, match.deal.moves()) == ((target - 1, target), 1, [])
    assert match.tally() == match.tally(natural=True) == (0, 1)
    assert (match.results()[0].whole_deals, match.results()[0].part_deal[1]) == ((), (short, 0, 0, 0))


@pytest.mark.parametrize(
    ("start", "cards", "scores"),
    [
        ("120 119", 2, (120, 121)),  # in the play
        ("120 118", 4, (120, 121)),  # on a go
        ("110 117", 8, (111, 121)),  # on the last card
        ("110 116", 8, (121, 120)),  # the pone counts first
        ("100 115", 8, (113, 121)),  # the dealer's hand
        ("100 112", 8, (113, 121)),  # the crib
    ],
)
def test_the_game_ends_the_instant_it_is_won(start, cards, scores):
    text = deal(f"start {start}") + ";".join(PLAY.split(";")[:cards])
    match = settled(text)
    assert (match.scores, match.game.over, match.deal.events[-1].seat) == (scores, True, scores.index(121))
    with pytest.raises(RecordError, match="the game is over"):
        typed(text + ";1 play QC" if cards < 8 else text + ";2 show;2 show;2 show")


@pytest.mark.parametrize(
    ("settings", "target", "worth"),
    [
        ("", 121, {120: 1, 91: 1, 90: 2, 61: 2, 60: 3, 0: 3}),
        ("", 61, {31: 1, 30: 2, 1: 2, 0: 3}),
        ("", 60, {30: 1, 29: 2, 0: 2}),
        ("", 31, {1: 1, 0: 2}),
        ("lurch 100 50", 121, {100: 1, 99: 2, 50: 2, 49: 3}),
        ("lurch 91 0", 121, {90: 2, 0: 2}),
        ("lurch 0 0", 121, {0: 1}),
    ],
)
def test_lurch_marks(settings, target, worth):
    for loser, games in worth.items():
        match = settled(deal(f"{settings};target {target};start {loser} {target - 2}", "JD"))
        assert (match.tally(), match.tally(natural=True)) == ((0, games), (0, 1))


def test_only_a_card_that_scores_waits_for_a_claim():
    before = settled(deal("pegging manual") + plays("15C"))
    assert (before.deal.phase, before.deal.turn) == ("play", 1)
    after = settled(deal("pegging manual") + plays("15C 210D"))
    assert (after.scores, after.deal.due.points, after.deal.forced) == ((0, 0), 2, None)


def test_pegs_go_wherever_they_are_put_until_the_claim():
    match = settled(deal("pegging manual;start 0 110") + plays("15C 210D") + "2 peg 5;2 peg 30;2 peg 12")
    assert (match.deal.hops, match.scores, match.game.over) == ((5, 12), (0, 110), False)
    match = match.play(1, Move.parse("claim play 12"))
    assert (match.deal.hops, match.scores, match.game.over) == ((), (0, 112), False)


@pytest.mark.parametrize(("muggins", "claimed"), list(product(("on", "off"), range(5))))
@pytest.mark.parametrize(
    ("cut", "moves", "kind", "due", "before"),
    [("JD", "", "heels", 2, 0), ("KH", "15C 210D", "play", 2, 0), ("KH", "15C 210D 1KC 22D", "go", 1, 2)],
)
def test_claims_before_the_show_know_no_muggins(cut, moves, kind, due, before, muggins, claimed):
    match = settled(deal(f"pegging manual;muggins {muggins}", cut) + plays(moves) + f"2 claim {kind} {claimed}")
    assert match.scores == (0, before + min(claimed, due))


@pytest.mark.parametrize(("muggins", "claimed"), list(product(("on", "off"), (0, 1, 2, 4, 11, 12, 14, 29))))
@pytest.mark.parametrize(("seat", "kind", "due"), [(1, "hand", 12), (2, "hand", 2), (2, "crib", 4)])
def test_claims_in_the_show_are_put_right_at_once(seat, kind, due, muggins, claimed):
    match = typed(deal(f"pegging manual;muggins {muggins}") + PLAY + f"{seat} claim {kind} {claimed}").match
    taken = [(3 - seat, "muggins", abs(due - claimed))] if muggins == "on" and claimed != due else []
    assert scored(match)[-1 - len(taken) :] == [(seat, kind, min(claimed, due)), *taken]


def test_twelve_pegged_for_ten_is_put_right_before_the_crib_is_shown():
    text = classic("KC QC 9C 8D", "AS 2H 3D 3H", "6H", "pegging manual") + plays("1KC 2AS 1QC 23D 22H 23H 19C 18D")
    before = typed(text + "2 show").match
    after = before.play(1, Move.parse("claim hand 12"))
    assert (after.scores[1] - before.scores[1], after.deal.shown) == (before.deal.due.points, 2)
    assert before.deal.due.points == 10


def test_muggins_can_win_the_game_but_not_after_it_is_won():
    text = deal("pegging manual;muggins on;start 110 114") + PLAY
    assert settled(text + "1 claim hand 9").scores == (120, 121)
    assert settled(text + "1 claim hand 10").scores == settled(text + "1 claim hand 29").scores == (121, 118)


def test_a_bare_thirty_one_may_be_claimed_as_the_go():
    text = classic("KC 8S 4D", "9D", "8H", "pegging manual") + plays("1KC 29D 18S 14D")
    assert settled(text + "1 claim go 2").scores == settled(text + "1 claim play 2").scores == (2, 0)


def test_pegging_changes_at_once():
    text = deal("pegging manual") + plays("15C 210D")
    assert settled(text + "level 3").scores == (0, 0)
    assert settled(text + "pegging auto").scores == (0, 2)
    assert settled(deal() + PLAY + "pegging manual;muggins on;1 claim hand 10").scores == (11, 6)
