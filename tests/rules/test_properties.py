"""Random games under every combination of options."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from retro_crib.app.storage.text import split_lines
from retro_crib.record.reader import game_of, read
from retro_crib.record.record import Record
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.counting import pips
from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import CLAIMS, GO, SHOW, TURN, Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Pack
from tests.rules.table import random_record, random_steps

SWITCH = (False, True)
GRID = [
    Settings(target=target, crib=crib, cube=cube, look_ahead=ahead, seed=f"grid-{target}-{crib}-{cube}-{ahead}")
    for target, crib, cube, ahead in product((None, 100, 300, 500), SWITCH, ("off", "pre", "post"), SWITCH)
    if target or not crib
]
CLASSIC = [
    Settings("classic", target, pegging=pegging, muggins=muggins, seed=f"classic-{target}-{pegging}-{muggins}")
    for target, pegging, muggins in product((31, 61, 121, 361), ("auto", "manual"), SWITCH)
]


def each(combinations):
    return pytest.mark.parametrize("settings", combinations, ids=lambda settings: settings.seed)


def moments(settings):
    return [moment for deal in random_record(settings).match.game.deals for moment in deal.history()]


def on_the_table(deal):
    if isinstance(deal, ClassicDeal):
        return [card for pile in deal.piles for _, card in pile] + [deal.pack.cut] * deal.cut_shown
    return [card for card in deal.grid if card]


@each(GRID + CLASSIC)
def test_cards_stay_apart_and_games_end(settings):
    record = Record.new(settings)
    assert len(list(islice(random_steps(record, Random(settings.seed)), 10_000))) < 10_000
    deals = record.match.game.deals
    assert [deal.ends_game for deal in deals] == [False] * (len(deals) - 1) + [True]
    for before, deal in zip(deals, deals[1:], strict=False):
        assert (deal.dealer, deal.start) == (before.pone, before.scores)
    for deal in deals:
        stock = without(DECK, (*deal.pack.hands[0], *deal.pack.hands[1], deal.pack.cut))
        for now in deal.history():
            held = [card for cards in (*now.hands, *now.tossed) for card in cards]
            assert sorted([*stock, *held, *on_the_table(now), *[deal.pack.cut] * (not now.cut_shown)]) == list(DECK)
            assert not now.before or now.events[: len(now.before.events)] == now.before.events


@each(CLASSIC)
def test_the_count_never_passes_31_and_nothing_scores_after_a_win(settings):
    for game in range(5):
        for deal in moments(replace(settings, seed=f"{settings.seed}-{game}")):
            assert all(pips(card for _, card in pile) <= 31 for pile in deal.piles)
            scores = list(deal.start)
            for event in deal.events:
                assert max(scores) < settings.target
                scores[event.seat] += event.points
            assert deal.won == (max(scores) >= settings.target) == (settings.target in deal.scores)
        assert deal.won and deal.moves() == []


@each([settings for settings in CLASSIC if settings.pegging == "auto"])
def test_each_count_ends_in_one_go_or_one_thirty_one_and_the_other_seat_leads(settings):
    for deal in random_record(settings).match.game.deals[:-1]:
        piles = deal.piles[:-1]
        ends = [
            event for event in deal.events if event.kind == "go" or (event.kind == "play" and pips(event.cards) == 31)
        ]
        assert [(event.seat, event.cards[-1]) for event in ends] == [pile[-1] for pile in piles]
        assert piles[0][0][0] == deal.pone
        for index, pile in enumerate(piles[:-1]):
            later = [play for pile in piles[index + 1 :] for play in pile]
            assert pips(card for _, card in pile) + min(card.pips for _, card in later) > 31
            assert later[0][0] != pile[-1][0] or len({seat for seat, _ in later}) == 1


@each([settings for settings in GRID + CLASSIC if settings.target in (None, 100, 61)])
def test_only_the_moves_on_offer_are_legal(settings):
    rng = Random(settings.seed)
    for deal in moments(settings):
        offered = deal.moves()
        assert bool(offered) == (deal.turn is not None)
        for move in rng.sample(offered, min(len(offered), 3)):
            assert deal.play(deal.turn, move) != deal
        for seat in (0, 1):
            cards = [*deal.hands[seat][:2], rng.choice(DECK)]
            tries = [Move("play", (card,)) for card in cards] + [Move("place", (c,), rng.randrange(25)) for c in cards]
            for move in [*tries, TURN, SHOW, GO]:
                if seat != deal.turn or move not in offered:
                    with suppress(Illegal):
                        assert deal.play(seat, move) == deal and move == GO  # a go may be said again
            if deal.turn != seat:
                with pytest.raises(Illegal):
                    deal.play(seat, Move("claim", claim=rng.choice(CLAIMS), points=2))


def with_other_hidden_cards(deal, seat, rng):
    """The same moment, had all that a player in this seat cannot see been different."""
    seen = [*on_the_table(deal), *deal.tossed[seat]]
    if isinstance(deal, ClassicDeal) or deal.look_ahead:
        seen += deal.hands[seat]
    elif deal.turn == seat:
        seen += deal.hands[seat][:1]
    hidden = without(DECK, seen)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(pair):
        return tuple(tuple(swap.get(card, card) for card in cards) for cards in pair)

    rolled = getattr(deal, "cube", "off") == "pre" or deal.turn is None
    pack = Pack(
        swapped(deal.pack.hands), swap.get(deal.pack.cut, deal.pack.cut), (deal.pack.die - (not rolled)) % 6 or 6
    )
    return replace(deal, pack=pack, hands=swapped(deal.hands), tossed=swapped(deal.tossed))


@each(GRID + CLASSIC)
def test_a_view_does_not_change_with_what_is_hidden_from_it(settings):
    rng = Random(settings.seed)
    for deal, seat in product(moments(settings)[:150], (0, 1)):
        assert with_other_hidden_cards(deal, seat, rng).view(seat) == deal.view(seat)


def reopened(record):
    again = read(split_lines(record.text()))
    again.resume()
    return again


@each(GRID + CLASSIC)
def test_a_record_reopens_on_the_very_step(settings):
    """Every step of a short game, and some of a long one."""
    record = Record.new(settings)
    stride = 1 if (settings.target or 0) <= 100 else settings.target // 7
    for step, _ in enumerate(random_steps(record, Random(settings.seed))):
        if step % stride == 0 or record.match.game.over:
            again = reopened(record)
            assert (again.match, again.lines, again.starts) == (record.match, record.lines, record.starts)


@each(CLASSIC)
def test_steps_without_a_choice_and_exact_claims_may_be_left_out(settings):
    record = random_record(settings)
    made = [now for deal in record.match.game.deals for now in deal.history() if now.last]
    written = iter(now.last[1] != now.before.implied and now.last[1].verb != "peg" for now in made)
    lines = [line for line in record.lines if not line[:1].isdigit() or next(written)]
    assert len(lines) < len(record.lines)
    again = read([*lines, "pegging auto"])  # or the last claim would stay pending
    again.settle()
    assert again.match.game.result() == record.match.game.result()


@each([GRID[0], GRID[17], CLASSIC[0], CLASSIC[3]])
def test_a_match_can_be_read_a_game_at_a_time(settings):
    record, games = random_record(settings, games=4), []
    again = read(record.lines, games.append)
    games.append(again.match.game)
    assert [game.result() for game in games] == list(record.match.results())
    assert [game_of(again, index) for index in range(4)] == games
    assert [game.deals[0].dealer for game in games[1:]] == [game.deal.pone for game in games[:-1]]
    for count in range(1, 5):
        assert read(record.lines, known=(again.starts[:count], again.match.past[: count - 1])) == again
