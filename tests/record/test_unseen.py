"""Games from a real table, whose writer did not see all of seat 2's cards."""

import re

import pytest

from retro_crib.record.reader import RecordError, read, salvage
from retro_crib.rules.cards import spell
from retro_crib.rules.errors import CribError
from retro_crib.rules.settings import Settings
from tests.rules.table import plays, random_record, scored, settled, typed

TOP = "game classic;deal 2;hand 1 5H 6D 7C 9S KH QD;cut 8H;1 toss KH QD;"
PLAY = plays("17C 24C 15H 210S 24D 16D 2JS 19S")
BUT_THE_CRIB = [(2, "go", 1), (1, "go", 1), (1, "hand", 9), (2, "hand", 2)]
GAMES = [
    Settings("classic", 121),
    Settings(target=100),
    Settings(target=100, look_ahead=True),
    Settings(target=100, crib=True),
    Settings(target=100, crib=True, look_ahead=True),
]


def without_lines(record, pattern):
    return [line for line in record.lines if not re.match(f"seed|{pattern}", line)]


@pytest.mark.parametrize(
    "text",
    [
        "hand 2 4C 4D 10S JS;2 toss 2C 8D;" + PLAY,
        "2 toss 2C 8D;" + PLAY,
        "hand 2 4C 4D 10S JS 2C 8D;" + PLAY,
        "hand 2 2C 8D;2 toss ? ?;" + PLAY,
        "hand 2 8D;2 toss 2C;" + PLAY,
        PLAY + "2 toss 8D 2C",
    ],
)
def test_cards_that_come_to_light_anywhere_make_a_whole_deal(text):
    record = typed(TOP + text)
    record.resume()
    assert scored(record.match) == [*BUT_THE_CRIB, (2, "crib", 2)]
    assert read(record.lines).match == record.match


@pytest.mark.parametrize(
    "toss", ["", "2 toss;", "2 toss ? ?;", "2 toss 2C;", "2 toss 2C ??;", "hand 2 4C 4D 10S JS ? ?;"]
)
def test_a_crib_with_an_unknown_card_is_not_counted_and_the_match_cannot_go_on(toss):
    record = typed(TOP + toss + PLAY)
    record.settle()
    assert (scored(record.match), record.match.deal.crib_unknown) == (BUT_THE_CRIB, True)
    with pytest.raises(CribError, match="not all known in the deal at line 3"):
        record.resume()


@pytest.mark.parametrize("pegging", ["auto", "manual"])
def test_a_claim_gives_such_a_crib_its_points(pegging):
    match = settled(f"pegging {pegging};start 0 112;" + TOP + PLAY + "2 claim crib 6")
    assert (match.scores, match.game.winner, match.deal.crib_unknown) == ((10, 121), 1, False)


def test_a_go_with_unknown_cards_is_not_assumed_at_the_end_of_a_record():
    text = "start 120 0;" + TOP + plays("17C 210S 19S")
    assert settled(text).scores == (120, 0)
    assert settled(text + "2 go;1 play 5H").scores == settled(text + "1 play 5H").scores == (121, 0)
    text = "start 120 0;" + TOP + plays("19S 2KS 17C")
    assert settled(text.replace("5H", "JH") + "2 go").scores == (121, 0)
    assert settled(text.replace("5H", "JH")).scores == (120, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOP + "1 play 7C;!2 go", "it can play whatever card it holds"),
        (TOP + "1 play 7C;!1 play 5H", "seat 2's turn"),
        (TOP + "1 play 7C;!2 play 5H", "does not hold 5H"),
        (TOP + "1 play 7C;!2 play 8H", "does not hold 8H"),
        (TOP + "2 toss 2C 8D;1 play 7C;!2 play 2C", "does not hold 2C"),
        (TOP + "hand 2 4C 4D 10S JS;2 toss 2C 8D;1 play 7C;!2 play KS", "does not hold KS"),
        (TOP + "hand 2 AS;2 toss 2C 8D;" + plays("17C 210S 19S") + "!2 go", "it can play AS"),
        (TOP + "hand 2 4C 4D 10S JS 2C 8D;!1 play 7C", "seat 2's turn to toss"),
        (TOP + PLAY + "2 toss 2C 8D;!2 toss 2C", "only two"),
        (TOP + PLAY + "!2 claim crib 30", "more than 29"),
        (TOP + PLAY + "2 claim crib 3;!2 claim crib 3", "claim"),
        (TOP + PLAY + "!deal 2", "an earlier crib needs its cards or a claim"),
        (TOP + "!2 toss ? ? ?", "stands only for"),
        (TOP + "!hand 2 2C 3C 4C 5C ? ? ?", "6 cards, not 7"),
        ("seed 7;" + TOP + "!hand 2 4C 4D", "since the game has a seed"),
        ("game classic;deal 2;!hand 2 4C 4D", "no 'hand 1' line"),
        ("game classic;deal 2;!2 toss 4C 4D", "no 'hand 1' line"),
        ("game classic;deal 2;!hand 1 4C 4D", "only seat 2's cards may be unknown"),
        ("game grid;deal 1;cut KS;hand 1 AC2C3C4C5C6C7C8C9CTCJCQC;!2 place AC 1 1", "does not hold AC"),
    ],
)
def test_an_error_names_its_cause_and_no_stand_in(text, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        typed(text.replace("!", ""))
    assert caught.value.line == text[: text.index("!")].count(";") + 2
    assert all(card in text for card in re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", str(caught.value)))


@pytest.mark.parametrize("settings", GAMES)
@pytest.mark.parametrize("seed", "abcdef")
def test_any_game_scores_the_same_without_seat_2s_lines_but_for_its_cribs(settings, seed):
    whole = random_record(settings.set("seed", seed))
    for pattern in ("hand 2", "hand 2|2 toss"):
        record = read(without_lines(whole, pattern))
        record.settle()
        for real, told in zip(whole.match.game.deals, record.match.game.deals, strict=True):
            known = [event[:3] for event in real.events if event.kind != "crib" or not told.crib_unknown]
            found = [event[:3] for event in told.events]
            # With fewer points, the last deal may go on past the real end, to a go or the show.
            assert (found[: len(known)] if real.ends_game else found) == known
            assert all(told.knows(event.cards) for event in told.events)
            assert set(told.pack.hands[1]) - set(told.pack.unknown) <= set(real.pack.hands[1])


def test_a_grid_takes_seat_2s_cards_in_the_order_of_its_moves():
    whole = random_record(Settings(seed="a"))
    record = read(without_lines(whole, "hand 2"))
    assert (spell(record.match.deal.pack.hands[1]), record.unknown) == (spell(whole.match.deal.pack.hands[1]), [])


def test_a_damaged_record_is_offered_only_as_far_as_its_cards_are_known():
    lines = [*typed(TOP + PLAY).lines, "\0", "hand 2 4C 4D 10S JS 2C 8D"]
    assert salvage(lines, len(lines) - 1).lines[-1] == "1 toss KH QD"
