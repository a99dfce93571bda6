"""Neither `screen` nor the window passes off a card that the record does not give."""

import pytest

from retro_crib.app.cli import main
from retro_crib.rules.settings import Settings
from retro_crib.scenes.ui.dialogs import Question
from tests.rules.table import random_record
from tools.verify.rig import Rig

CLASSIC = "retro-crib 1;game classic;deal 2;hand 1 5H 6D 7C 9S KH QD;"
ONE_SIDED = CLASSIC + "cut 8H;1 toss KH QD;1 play 7C;2 play 8C"


@pytest.fixture
def screen(capsys, tmp_path):
    def run(text):
        (tmp_path / "typed.crib").write_text(text.replace(";", "\n"))
        return main(["screen", str(tmp_path / "typed.crib")]), *capsys.readouterr()

    return run


def test_screen_says_why_it_cannot_show_unknown_cards(screen):
    status, out, err = screen(ONE_SIDED)
    assert (status, out) == (2, "")
    assert "typed.crib: seat 2's cards are not all known in the deal at line 3" in err


@pytest.mark.parametrize(
    ("text", "random"),
    [
        (CLASSIC, False),
        ("retro-crib 1;game grid;seed 7", False),
        ("retro-crib 1;game grid", True),
        ("retro-crib 1;game classic;deal 1", True),
        ("retro-crib 1;game grid;deal 2;hand 1 AC2C3C4C5C6C7C8C9CTCJCQC", True),
    ],
)
def test_screen_says_so_when_it_shows_cards_dealt_at_random(screen, text, random):
    status, out, _ = screen(text)
    assert (status, "dealt at random" in out) == (0, random)
    assert random or all(screen(text)[1] == out for _ in range(3))


def test_the_window_says_why_it_cannot_play_on(tmp_path):
    rig = Rig(tmp_path).resume(ONE_SIDED.replace(";", "\n"))
    assert rig.scene is Question and "Cannot play on" in rig.text and "line 3" in rig.text


def test_the_window_plays_on_where_the_missing_cards_were_not_yet_needed(tmp_path):
    rig = Rig(tmp_path).resume(CLASSIC.replace(";", "\n"))
    assert rig.deal.phase == "toss" and "dealt at random" in rig.text


def test_unknown_cards_in_an_early_game_are_remembered_however_often_it_is_opened(tmp_path):
    lines = random_record(Settings(target=100, crib=True, seed="a"), games=4).lines
    second_game = [place for place, line in enumerate(lines) if line.startswith("seed")][1]
    lines[:second_game] = [line for line in lines[:second_game] if not line.startswith(("seed", "hand 2"))]
    (path := tmp_path / "long.crib").write_text("\n".join(lines))
    store = Rig(tmp_path, writes=True).store
    assert store.open(path).record.unknown == store.open(path).record.unknown != []
