"""Records as someone types them in from a real table."""

import pytest

from retro_crib.record.reader import RecordError, read, salvage
from retro_crib.rules.cards import spell
from retro_crib.rules.settings import Settings
from tests.rules.table import classic, plays, random_record, scored, settled, typed

CARDS = "deal 2;hand 1 5C KC QC 9C AS AH;hand 2 10D 2D 8H 8S 3S 7D;cut KH;"
TOSSES = "1 toss AS AH;2 toss 3S 7D;"
PLAY = plays("15C 210D 1KC 22D 1QC 28H 19C 28S")
DEAL = CARDS + TOSSES + PLAY  # 13 for seat 1 and 10 for seat 2
WON = "deal 2;hand 1 5C KC QC 9C AS AH;hand 2 10D 2D 8H 8S 3S 7D;cut JD;" + TOSSES  # if the dealer needs two


def grid_deal(settings):
    """A whole first deal of a grid game."""
    lines = random_record(settings).lines
    return ";".join(lines[1 : [*lines, ""].index("", lines.index("") + 1)]) + ";"


@pytest.mark.parametrize(
    "moves",
    [
        "2 toss 3S 7D;1 toss AH AS;" + PLAY,
        "1 toss AS;2 toss 3S;2 toss 7D;1 toss AH;" + PLAY,
        TOSSES + "2 turn;" + PLAY + "1 show;2 show;2 show",
        TOSSES + plays("15C 210D 1KC 22D") + "1 go;" + plays("1QC 28H 19C 28S"),
        TOSSES + plays("15C 210D 1KC 22D") + "2 go;" + plays("1QC 28H 19C") + "1 go;2 play 8S",
        TOSSES + plays("15C 210D 1KC 22D") + "1 go;2 go;" + plays("1QC 28H 19C") + "2 go;1 go;2 play 8S;1 go;2 go",
        "pegging manual;" + TOSSES + PLAY + "2 claim crib 4",
        "pegging manual;" + TOSSES + plays("15C 210D") + "2 claim play 2;" + plays("1KC 22D") + "1 go;2 claim go 1;"
        "1 play QC;1 claim play 0;2 play 8H;1 play 9C;1 claim go 1;2 play 8S;2 claim go 1;1 claim hand 12;"
        "2 claim hand 2;2 claim crib 4",
    ],
)
def test_steps_may_be_written_or_left_out(moves):
    assert settled("game classic;" + CARDS + moves).scores == (13, 10)


def test_go_may_be_said_before_each_card_that_the_other_plays_on():
    text = classic("KC 7S AC AD", "9D", "2H") + plays("1KC 29D 17S")
    assert scored(settled(text + "2 go;1 play AC;2 go;1 play AD;2 go;1 go")) == [(1, "play", 2), (1, "go", 1)]


@pytest.mark.parametrize("settings", ["", "pegging manual;muggins on;"])
def test_a_record_may_end_anywhere(settings):
    lines = f"game classic;{settings}{DEAL}".split(";")
    scores = [settled(";".join(lines[:end])).scores for end in range(1, len(lines))]
    assert scores == sorted(scores)
    assert (scores[0], scores[-1]) == ((0, 0), (1, 3) if settings else (13, 10))


def test_a_new_deal_pegs_all_that_was_left_unclaimed():
    assert settled("game classic;pegging manual;" + DEAL + "deal 1").scores == (13, 10)


def test_cards_may_be_stated_once_they_are_known():
    text = "game classic;deal 2;hand 1 5C KC QC 9C AS AH;" + TOSSES + "cut KH;" + PLAY + "hand 2 10D 2D 8H 8S 3S 7D"
    assert settled(text).scores == (13, 10)


def test_a_hand_may_stay_unknown_until_it_moves_and_is_dealt_on_resuming():
    record = typed("game classic;deal 2;hand 1 5C KC QC 9C AS AH;1 toss AS AH")
    assert record.unstated == ("hand 2", "cut")
    record.resume()
    assert read(record.lines).match == record.match


def test_a_cut_that_is_not_stated_is_not_turned():
    match = settled("game classic;" + CARDS.replace("cut KH;", "") + TOSSES)
    assert (match.deal.phase, match.scores) == ("turn", (0, 0))


def test_a_seed_stands_for_the_cards_of_its_own_game_only():
    first = "game classic;seed 7;start 0 119;" + WON
    assert spell(typed("game classic;seed 7;deal 2").match.deal.hands[0]) == "6S QD 10D 9C 8S 8D"
    assert typed(first + "seed 7;deal 2;1 toss 6S QD").match.deal.tossed[0]
    with pytest.raises(RecordError, match="no 'hand 1' line"):
        typed(first + "deal 2;1 toss 6S QD")


@pytest.mark.parametrize("dealer", [1, 2])
def test_either_seat_may_deal_the_next_game_which_starts_from_nothing(dealer):
    match = settled("game classic;start 70 119;" + WON + f"deal {dealer}")
    assert (match.scores, match.tally(), match.tally(natural=True)) == ((0, 0), (0, 2), (0, 1))


def test_target_lurch_and_seed_wait_for_the_next_game():
    text = "game classic;seed 1;start 70 108;" + CARDS + "target 61;lurch 0 0;seed 7;level 3;" + TOSSES + PLAY
    match = settled(text + "deal 1")
    assert (match.deal.target, match.settings.level) == (121, 3)
    assert match.deal.pack == settled(text.replace("seed 7;", "") + "deal 1").deal.pack
    match = settled(text.replace("70 108", "70 111") + "deal 2")
    assert (match.tally(), match.deal.target, match.deal.lurch) == ((0, 2), 61, (0, 0))
    assert match.deal.pack == settled("game classic;seed 7;deal 2").deal.pack


@pytest.mark.parametrize(("target", "marks"), [(61, (31, 1)), (91, (91, 61)), (181, (91, 61))])
def test_stated_marks_last_until_a_target_cannot_hold_them(target, marks):
    assert settled("game classic;lurch 91 61;start 0 119;" + WON + f"target {target};deal 1").deal.lurch == marks


def test_crib_cube_and_look_ahead_wait_for_the_next_deal():
    *early, last = grid_deal(Settings(target=500, seed="a")).split(";")[:-1]
    match = typed(";".join([*early, "crib on;cube pre;look-ahead on", last])).match
    assert (match.deal.turn, match.deal.die, len(match.deal.events) in (10, 11)) == (None, None, True)
    following = match.dealt(match.next_dealer()).deal
    assert (len(following.view(0).hand), following.die is None) == (14, False)


def test_a_crib_may_be_set_for_the_game_after_a_single_deal():
    *early, last = grid_deal(Settings(seed="a")).split(";")[:-1]
    match = typed(";".join([*early, "crib on;target 100", last, "deal 1"])).match
    assert (len(match.past), match.deal.crib) == (1, True)


def test_settings_stand_in_any_order_at_the_top():
    match = typed("crib on;look_ahead ON;level 3;game grid;target 100;date 2024/3/9;table gray;deal 1").match
    expected = Settings(target=100, crib=True, look_ahead=True, level=3, date="2024-03-09", table="grey")
    assert match.settings == expected


def test_help_is_noted_for_its_own_game():
    match = settled("game classic;start 0 119;" + WON + "helped;deal 1")
    assert [result.helped for result in match.results()] == [True, False]


@pytest.mark.parametrize(("start", "dealer"), [("119*-113", 0), ("119-113*", 1)])
def test_a_star_on_the_start_scores_names_the_first_dealer(start, dealer):
    for seed in "abcd":
        record = typed(f"game classic;start {start};seed {seed}")
        record.deal()
        assert (record.match.deal.dealer, record.match.scores) == (dealer, (119, 113))
        assert read(record.lines).match == record.match


def test_a_star_binds_only_the_first_deal():
    assert settled("game classic;start 0 119*;" + WON + "deal 1").deal.dealer == 0


UNREADABLE = [
    ("game classic;!start 5*-6*", "one star at most"),
    ("level 2;!deal 1", "'game grid' or 'game classic' is missing"),
    ("!game poker", "one of grid, classic"),
    ("game grid;!colour red", "'colour' is not a setting"),
    ("game grid;!target 121", "one of single, 100, 300, 500"),
    ("game classic;!target 30", "from 31 to 361"),
    ("game classic;!target 362", "from 31 to 361"),
    ("game classic;!target single", "from 31 to 361"),
    ("game grid;!level 5", "one of 1, 2, 3, 4"),
    ("game grid;!cube", "one of off, pre, post"),
    ("game grid;!start 5", "two numbers"),
    ("game grid;!start -1 0", "a number"),
    ("game grid;!seed two words", "one word"),
    ("game grid;!seed", "one word"),
    ("game grid;!date 01-02-03", "YYYY-MM-DD"),
    ("game grid;!date 01/02/2024", "YYYY-MM-DD"),
    ("game grid;!date 2023-02-29", "YYYY-MM-DD"),
    ("game grid;!deal 3", "a seat"),
    ("game grid;!deal", "a seat"),
    ("game grid;deal 1;!die 7", "from 1 to 6"),
    ("game grid;deal 1;!cut 5H 6H", "not a card"),
    ("game classic;deal 1;!hand 5C KC QC 9C AS AH", "a seat"),
    ("game classic;deal 1;!hand 1 5C KC QC 9C AS 1H", "'1H' is not a card"),
    ("game classic;" + CARDS + "!1 discard AS AH", "'discard' is not a move"),
    ("game classic;" + CARDS + "!3 toss AS AH", "a seat"),
    ("game classic;" + CARDS + "!toss AS AH", "a seat's number"),
]
ILLEGAL = [
    ("game classic;start 119*-113;!deal 2", "the star on the start scores says that seat 1 deals first"),
    ("game grid;!crib on;level 2;deal 1", "a single deal has no crib"),
    ("game grid;!crib on;date 2024-01-01", "a single deal has no crib"),
    ("game grid;look-ahead on;!level 4;target 100", "not offered at level 4"),
    ("game grid;seed 7;look-ahead on;deal 2;look-ahead off;!level 4;1 place 6S 1 1", "this deal is played with it"),
    ("game grid;seed 7;deal 2;!crib on;1 place 6S 1 1", "a single deal has no crib"),
    ("game grid;!muggins on", "of the classic game"),
    ("game classic;!cube pre", "of the grid game"),
    ("game classic;!game grid", "already classic"),
    ("game classic;!start 121 0", "below the target"),
    ("game classic;!lurch 61 91", "in order"),
    ("game classic;lurch 91 61;!target 61", "not pass the target"),
    ("game classic;deal 1;!start 1 1", "before the first deal"),
    ("game classic;deal 1;!game classic", "before the first deal"),
    ("game classic;!cut 5H", "'deal' line must come"),
    ("game classic;!1 go", "'deal' line must come"),
    ("game classic;deal 1;!die 3", "no die"),
    ("game classic;deal 1;!hand 1 5C KC", "6 cards, not 2"),
    ("game grid;target 100;crib on;deal 1;!hand 1 5C KC", "14 cards"),
    ("game classic;deal 1;hand 1 5C KC QC 9C AS AH;!cut 5C", "5C appears twice"),
    ("game classic;" + CARDS + "!cut 4H", "states 'cut' twice"),
    ("game classic;deal 1;!1 toss AS AH", "no 'hand 1' line"),
    ("game classic;" + CARDS.replace("cut KH;", "") + TOSSES + "!1 play 5C", "no 'cut' line"),
    ("game classic;" + CARDS + "!deal 1", "not finished"),
    ("game classic;" + CARDS + "!1 play 5C", "turn to toss"),
    ("game classic;" + CARDS + "!1 toss AS 7D", "does not hold 7D"),
    ("game classic;" + CARDS + "!1 place AS 1 1", "no move 'place'"),
    ("game classic;" + CARDS + TOSSES + "!1 toss 5C", "only two"),
    ("game classic;" + CARDS + TOSSES + "!1 play AS", "does not hold AS"),
    ("game classic;" + CARDS + TOSSES + "!2 play 2D", "seat 1's turn to play"),
    ("game classic;" + CARDS + TOSSES + "!1 go", "it can play 5C"),
    ("game classic;" + CARDS + TOSSES + plays("15C 210D 1KC") + "!2 play 8H", "would be 33"),
    ("game classic;" + CARDS + TOSSES + plays("15C 210D 1KC 22D") + "!2 play 8H", "seat 1's turn to play"),
    ("game classic;" + CARDS + TOSSES + plays("15C 210D") + "!2 claim play 2", "pegging manual"),
    ("game classic;pegging manual;" + CARDS + TOSSES + "!2 claim heels 2", "turn to play"),
    ("game classic;pegging manual;" + DEAL + "!1 claim crib 4", "the deal is over"),
    ("game classic;" + DEAL + "!deal 2", "seat 1 must deal"),
    ("game classic;start 0 119;" + WON + "!1 play 5C", "the game is over"),
]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [("cannot be read", *case) for case in UNREADABLE] + [("not legal", *case) for case in ILLEGAL],
)
def test_an_error_names_the_line_the_kind_and_the_cause(kind, text, cause):
    line = text[: text.index("!")].count(";") + 2
    with pytest.raises(RecordError, match=f"^line {line}: {kind}: .*{cause}") as caught:
        typed(text.replace("!", ""))
    assert caught.value.line == line


def test_a_die_is_needed_by_the_end_of_its_deal():
    text = grid_deal(Settings(cube="post", seed="a")).replace("seed a;", "").replace("die", "#")
    with pytest.raises(RecordError, match="no 'die' line"):
        typed(text)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "empty"),
        (["", "# only this"], "empty"),
        (["game grid"], "begins with 'retro-crib 1'"),
        (["retro-crib"], "version"),
        (["retro-crib 2", "game backgammon"], "version 2 is newer"),
    ],
)
def test_the_first_line(lines, cause):
    with pytest.raises(RecordError, match=cause):
        read(lines)


def test_a_damaged_record_is_saved_up_to_the_bad_line():
    lines = typed("game classic;" + DEAL).lines
    for bad in range(len(lines)):
        damaged = [*lines[:bad], "\0\0\0", *lines[bad + 1 :]]
        with pytest.raises(RecordError) as caught:
            read(damaged)
        saved = salvage(damaged, caught.value.line)
        assert (saved and saved.lines) == (lines[:bad] if bad > 2 else None)
