"""The examples and the tables of the pages on the rules, the record and the commands."""

import json
import re
from pathlib import Path

import pytest

from retro_crib.app.cli import main
from retro_crib.rules.moves import FORMS
from retro_crib.rules.settings import CHOICES, NAMES, Settings
from tests.rules.table import random_record

DOCS = Path(__file__).parents[2] / "docs"
RECORD = (DOCS / "reference/record.md").read_text(encoding="utf-8")
COMMANDS = (DOCS / "reference/commands.md").read_text(encoding="utf-8")
PAGES = RECORD + COMMANDS + (DOCS / "manual/rules.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"^```{language}\n(.*?)^```", PAGES, re.DOTALL | re.MULTILINE)


def first_cells(heading):
    """The quoted words in the first column of the table with this heading."""
    rows = COMMANDS.partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return {word for row in rows for word in re.findall("`(.*?)`", row.split("|")[1])}


EXAMPLES = dict(example.split("\n", 1) for block in blocks("console") for example in block.split("$ retro-crib ")[1:])


@pytest.mark.parametrize("command", EXAMPLES)
def test_a_command_prints_what_the_page_shows(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for record in blocks("crib"):
        Path(re.match(r"# (\w+\.crib)", record)[1]).write_text(record, encoding="utf-8")
    status = main(command.split())
    assert "".join(capsys.readouterr()) == EXAMPLES[command]
    assert status == 2 * EXAMPLES[command].startswith("retro-crib: ")


@pytest.mark.parametrize("name", NAMES)
def test_each_setting_is_listed_with_its_default_first(name):
    listed = re.findall("`(.*?)`", re.search(rf"^\| `{name}` \|(.*?)\|", RECORD, re.MULTILINE)[1])
    if name in CHOICES:
        assert (listed[0], set(listed)) == (Settings().get(name), set(CHOICES[name]))


def test_each_move_is_listed():
    assert set(re.findall(r"^\| `S (\w+)", RECORD, re.MULTILINE)) == set(FORMS)


def test_each_value_of_for_is_listed(tmp_path, capsys):
    events, path = [], tmp_path / "match.crib"
    for settings in (
        Settings("classic", 361, seed="a", pegging="manual", muggins=True),
        Settings(target=500, seed="a", crib=True),
    ):
        path.write_text(random_record(settings, games=2).text(), encoding="utf-8")
        main(["replay", str(path), "--json"])
        events += json.loads(capsys.readouterr().out)["events"]
    assert {event["for"] for event in events} == first_cells("An event's `for`")
    assert {item["for"] for event in events for item in event["items"]} == first_cells("An item's `for`")
