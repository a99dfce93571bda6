import json
import subprocess
import sys
from pathlib import Path

import pytest

from retro_crib.app.cli import main
from retro_crib.app.storage.files import read_record
from retro_crib.rules.settings import Settings
from tests.rules.table import plays

SAMPLES = Path(__file__).parents[2] / "samples"
# Every later version must open these files and find the same. Add samples, but never change one.
PINNED = {
    "classic-finished": ([31, 29], 1, [1, 2], [1, 1]),
    "classic-mid-deal": ([16, 5], None, [0, 0], [0, 0]),
    "classic-mid-pegging": ([1, 1], None, [0, 0], [0, 0]),
    "classic-typed": ([121, 118], 1, [1, 0], [1, 0]),
    "grid-finished": ([31, 45], 2, [0, 1], [0, 1]),
    "grid-mid-deal": ([21, 23], None, [0, 0], [0, 0]),
    "grid-mid-toss": ([0, 0], None, [0, 0], [0, 0]),
}


@pytest.fixture
def replay(capsys):
    return lambda *words: (main(["replay", *map(str, words)]), *capsys.readouterr())


@pytest.fixture
def report(replay):
    def run(path):
        status, out, err = replay(path, "--json")
        assert (status, err) == (0, "")
        return json.loads(out) | {"file": None}

    return run


@pytest.fixture
def saved(tmp_path):
    def save(data, name="match.crib"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / name

    return save


def sample(name):
    return SAMPLES / f"{name}.crib"


def resumed(name):
    record = read_record(sample(name))
    record.resume()
    return record.match


@pytest.mark.parametrize("name", PINNED)
def test_what_the_samples_replay_to(report, name):
    found = report(sample(name))
    assert (found["scores"], found["winner"], found["match"]["games"], found["match"]["natural"]) == PINNED[name]
    assert (found["game"], found["over"]) == (name.split("-")[0], "mid" not in name)
    assert ("rows" in found, found["helped"]) == (name == "grid-finished", name == "grid-mid-toss")


def test_where_the_samples_resume():
    pegging = resumed("classic-mid-pegging").deal
    assert (pegging.due.seat, pegging.due.kind, pegging.hops) == (0, "hand", (2, 3))
    assert str(resumed("classic-mid-deal").deal.forced) == "go"
    assert (resumed("grid-mid-deal").deal.placed, resumed("grid-mid-toss").deal.cut_shown) == (9, False)
    looks = {"board": "spiral", "voice": "female", "quick_peg": True, "one_click": True}
    assert resumed("classic-finished").settings == Settings(
        "classic", 31, level=4, date="2025-01-05", lurch=(25, 10), **looks
    )


def test_the_events_of_a_typed_game(report):
    events = report(sample("classic-typed"))["events"]
    assert [f"{event['seat']} {event['for']} {event['points']}" for event in events] == [
        *("2 play 2", "2 go 1", "1 go 1", "2 go 1", "1 hand 8", "2 muggins 4", "2 hand 2", "2 crib 4"),
        *("1 heels 2", "1 play 3", "1 go 1", "1 play 4"),
    ]
    heels = [{"for": "heels", "cards": ["JD"], "points": 2}]
    assert events[8] == {"seat": 1, "points": 2, "for": "heels", "game": 1, "deal": 2, "items": heels}


def test_a_finished_grid_has_its_rows_and_columns_doubled(report):
    found = report(sample("grid-finished"))
    assert (found["rows"], found["columns"]) == ([4, 12, 4, 4, 7], [7, 28, 2, 4, 4])
    assert [event["line"] for event in found["events"]] == [1, 2, 3, 4, 5] * 2


def test_in_words(replay):
    status, out, _ = replay(*map(sample, ("classic-typed", "classic-finished", "grid-finished", "grid-mid-toss")))
    assert status == 0
    for words in (
        "  seat 2   2 play      5C 10D: fifteen two\n",
        "and a flush of four is twelve; 4 missed\n  seat 2   4 muggins\n",
        "Game 1 goes to seat 1: 121 to 118.\n",
        "Game 1 goes to seat 2, a lurch: ",
        "Match: 1 to 2 in games, 1 to 1 natural.\n",
        "and a pair is fourteen; doubled\n",
        "Game 1 is still open: 0 to 0.\n",
    ):
        assert words in out


def test_a_record_with_settings_alone(report, replay, saved):
    path = saved("retro-crib 1\ngame classic\nstart 5 7")
    assert [report(path)[key] for key in ("scores", "over", "winner", "events")] == [[5, 7], False, None, []]
    assert replay(path)[0] == 0


def test_a_cut_that_is_not_stated_never_scores(report, saved):
    path = saved("retro-crib 1\ngame grid\ndeal 1\n")
    assert all(report(path)["scores"] == [0, 0] for _ in range(100))  # one stand-in in 13 is a jack


def with_colons(text):
    return "\n".join(line.replace(" ", ": ", 1 + line[:1].isdigit()) for line in text.replace(":", "").splitlines())


def with_suits(text, signs):
    for rank in "A23456789JQK0":
        for letter, sign in zip("SHDC", signs, strict=True):
            text = text.replace(f"{rank}{letter}", f"{rank}{sign}")
    return text


HABITS = {
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "mixed ends": lambda text: text.replace("\n1", "\r\n1").replace("\n2", "\r2"),
    "unicode ends": lambda text: text.replace("\n", "\u2028"),
    "no last end": str.rstrip,
    "dos end mark": lambda text: text + "\x1a",
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "upper case": str.upper,
    "lower case": str.lower,
    "title case": str.title,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n\n"),
    "indents": lambda text: "  " + text.replace("\n", " \n\t"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "narrow spaces": lambda text: text.replace(" ", "\u202f\u200b"),
    "typeset hyphens": lambda text: text.replace("-", "\u2011"),
    "suit signs": lambda text: with_suits(text, "♠♥♦♣"),
    "emoji suits": lambda text: with_suits(text, [f"{sign}\ufe0f" for sign in "♠♥♦♣"]),
    "commas": lambda text: with_suits(text, [f"{letter}," for letter in "SHDC"]),
    "t for ten": lambda text: text.replace("10C", "TC").replace("10H", "th"),
    "colons": with_colons,
    "comments": lambda text: "# above\n" + text.replace("\n", "#1 play: 5H\n"),
    "windows-1252 comment": lambda text: "# Zoë’s … game\n".encode("cp1252") + text.encode(),
    "windows-1252 spaces": lambda text: text.encode().replace(b" ", b"\xa0"),
    "shift-jis comment": lambda text: "# クリベッジ\n".encode("shift_jis") + text.encode(),
    "windows-1251 comment": lambda text: "# Четверг… ђ вечер\n".encode("cp1251") + text.encode(),
    "any bytes in a comment": lambda text: text.encode() + b"#" + bytes(range(14, 256)),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_save_them(report, saved, habit):
    for name in PINNED:
        assert report(saved(HABITS[habit](sample(name).read_text(encoding="utf-8")))) == report(sample(name))


@pytest.mark.parametrize("habit", ["windows", "old mac", "utf-16", "converted twice"])
def test_lines_are_numbered_whatever_ends_them(replay, saved, habit):
    assert "line 4: " in replay(saved(HABITS[habit]("retro-crib 1\n\ngame grid\nlevel 9\n")))[2]


def test_accents_and_spaces_in_a_path(replay, saved):
    path = saved(sample("grid-finished").read_bytes(), "Zoë's match ♥ 2.crib")
    assert json.loads(replay(path, "--json")[1])["file"] == str(path)
    assert replay(path)[1].startswith(f"{path}: grid\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1: cannot be read: the record is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "line 1: cannot be read: a record begins with"),
        (b"retro-crib 2\n", "format version 2 is newer"),
        (b"retro-crib 1\ngame grid\n\x1b[2J\x07 on\n", "line 3: cannot be read"),
        ("retro-crib 1\ngame grid\nlevel \x9b2J\x7f\n".encode(), "line 3: cannot be read"),
        (b"retro-crib 1\ngame grid\nseed 7\ndeal 2\n1 place 6S 3 3\n", "line 5: not legal: row 3, column 3"),
        (b"retro-crib 1\n#" + b"x" * 100_000, "line 2 is longer than the limit of 100,000 bytes"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_one_plain_line(replay, saved, data, cause):
    path = saved(data)
    status, out, err = replay(path, "--json")
    assert (status, out) == (2, "")
    assert err.startswith(f"retro-crib: {path}: ") and cause in err and err[:-1].isprintable()


def test_one_bad_file_does_not_stop_the_others(replay, tmp_path):
    status, out, err = replay(tmp_path / "gone\x1b[2J.crib", sample("grid-finished"), tmp_path, "--json")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 1, 2)
    assert "gone\\x1b[2J.crib: " in err


def test_the_command_needs_no_window_and_shows_no_traceback(tmp_path):
    words = ["-X", "importtime", "-m", "retro_crib", "replay", sample("grid-finished"), tmp_path / "gone.crib"]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "Game 1 goes to seat 2" in done.stdout
    assert "pyglet" not in done.stderr and "Traceback" not in done.stderr


ONE_SIDED = (
    "retro-crib 1\ngame classic\nname 2 Bo \u200e#1\ndeal 2\nhand 1 5H 6D 7C 9S KH QD\ncut 8H\n1 toss KH QD\n"
    + plays("17C 24C 15H 210S 24D 16D 2JS 19S").replace(";", "\n")
)


def test_what_could_not_be_known_is_said(report, replay, saved):
    found = report(path := saved(ONE_SIDED))
    assert (found["names"], found["scores"]) == ([None, "Bo \u200e#1"], [10, 3])
    assert found["unknown"] == [{"seat": 2, "what": what, "game": 1, "deal": 1} for what in ("cards", "crib")]
    out = replay(path)[1]
    assert "Bo \\u200e#1   ? crib      not counted" in out and "leaves out each crib" in out and "seat 2" not in out
    out = replay(saved(ONE_SIDED + "2 claim crib 4"))[1]
    assert "4 crib      as claimed" in out and "leaves out" not in out


RANKS_ONLY = "retro-crib 1\ngame classic\ndeal 2\nhand 1 2-4-7-J-Q-K\ncut 9\n1 toss Q-K\n1 play 7\n2 play 8\n"


def test_ranks_alone_are_shown_as_ranks_and_what_they_leave_out_is_said(report, replay, saved):
    path = saved(RANKS_ONLY)
    found = report(path)
    assert found["events"][0]["items"] == [{"for": "fifteen", "cards": ["7", "8"], "points": 2}]
    assert (found["uncounted"], found["ranks_only"]) == (["flush", "nobs"], [{"game": 1, "deal": 1}])
    out = replay(path)[1]
    assert "play      7 8: fifteen two\n" in out and "flushes and nobs were not counted" in out
    assert "uncounted" not in report(sample("classic-typed"))


def test_a_die_without_the_cube_is_not_passed_over_in_silence(replay, saved):
    assert "die at line 4 doubles nothing" in replay(saved("retro-crib 1\ngame grid\ndeal 1\ndie 3"))[1]


def test_wildcards_are_expanded_where_no_shell_has(replay, saved, tmp_path):
    for name in ("b [1].crib", "a [1].crib", "c.crib", "a [1].txt"):
        saved(ONE_SIDED, name)
    status, out, err = replay(tmp_path / "? [1].crib", tmp_path / "c*", tmp_path / "*.none", "--json")
    assert [Path(json.loads(line)["file"]).name for line in out.splitlines()] == ["a [1].crib", "b [1].crib", "c.crib"]
    assert status == 2 and "*.none: No such file" in err


@pytest.mark.parametrize(
    "start",
    [b"{\\rtf1\\ansi\n", b"PK\3\4\x14\0\6\0\x08\0", bytes.fromhex("d0cf11e0a1b11ae10000"), b"%PDF-1.7\n"],
    ids=["rtf", "docx", "doc", "pdf"],
)
def test_a_word_processors_file_gets_advice(replay, saved, start):
    status, _, err = replay(saved(start + b"\nretro-crib 1\ngame grid\n"))
    assert status == 2 and "save it as plain text" in err
