import hashlib
from collections import Counter
from itertools import product

import pytest

from retro_crib.record.record import Record
from retro_crib.rules.cards import parse_cards, spell
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated, first_dealer, make_pack, shuffled
from tests.rules.table import random_record, typed


def by_the_recipe(seed, deal):
    """The recipe in docs/reference/record.md, written with nothing from the package."""

    def digest(number, word):
        return hashlib.sha256(f"{seed.lower()}:{number}:{word}".encode()).hexdigest()

    names = [rank + suit for suit in "SHDC" for rank in [*"KQJ", "10", *"98765432A"]]
    deck = [name for _, name in sorted((digest(deal, name), name) for name in names)]
    return deck, int(digest(deal, "die"), 16) % 6 + 1, int(digest(0, "dealer"), 16) % 2 + 1


@pytest.mark.parametrize("seed", ["7", "Sunday", "crème-brûlée", "a:b"])
@pytest.mark.parametrize(
    ("settings", "size"),
    [
        ({"game": "classic", "target": 121}, 6),
        ({"target": 300, "cube": "post"}, 12),
        ({"target": 300, "crib": True, "level": 4}, 14),
    ],
)
def test_every_deal_of_a_game_follows_the_recipe(seed, settings, size):
    deals = random_record(Settings(seed=seed, **settings)).match.game.deals
    assert deals[0].dealer + 1 == by_the_recipe(seed, 1)[2]
    for number, deal in enumerate(deals, 1):
        deck, die, _ = by_the_recipe(seed, number)
        assert spell(deal.pack.hands[deal.pone]).split() == deck[:size]
        assert spell(deal.pack.hands[deal.dealer]).split() == deck[14 : 14 + size]
        assert str(deal.pack.cut) == deck[28]
        assert "cube" not in settings or deal.die == die


def test_a_seed_keeps_its_cards_for_ever():
    pack = typed("game grid;cube pre;seed 7;deal 2").match.deal.pack
    assert (spell(pack.hands[0][:6]), spell(pack.hands[1][:6]), str(pack.cut), pack.die) == (
        "6S QD 10D 9C 8S 8D",
        "KC 7H KS QS 4D KH",
        "10C",
        6,
    )


def test_the_shuffle_is_even():
    tops = Counter(shuffled(str(seed), 1)[0] for seed in range(2600))
    assert sum((count - 50) ** 2 / 50 for count in tops.values()) < 88  # chi-squared, 51 degrees, p = 0.001
    assert len(tops) == 52
    assert 450 < sum(first_dealer(str(seed)) for seed in range(1000)) < 550


def test_without_a_seed_each_game_is_fresh():
    records = [Record.new(Settings()) for _ in range(40)]
    for record in records:
        record.deal()
    assert len({record.match.deal.pack for record in records}) == 40
    assert {record.match.deal.dealer for record in records} == {0, 1}


@pytest.mark.parametrize(("first", "second", "cut"), list(product((False, True), repeat=3)))
def test_stated_cards_overrule_the_seed_and_the_rest_make_way(first, second, cut):
    hands = parse_cards("AC 2C 3C 4C 5C 6C") * first, parse_cards("AH 2H 3H 4H 5H 6H") * second
    stated = Stated(hands, parse_cards("JD")[0] if cut else None)
    taken = {*hands[0], *hands[1], stated.cut}
    for seed in map(str, range(50)):
        pack, usual = make_pack(seed, 1, 0, 6, stated), make_pack(seed, 1, 0, 6)
        assert len({*pack.hands[0], *pack.hands[1], pack.cut}) == 13
        assert pack.cut == stated.cut if cut else pack.cut == usual.cut or usual.cut in taken
        for given, dealt, seeded in zip(hands, pack.hands, usual.hands, strict=True):
            assert dealt == given if given else all(a == b or b in taken for a, b in zip(dealt, seeded, strict=True))
