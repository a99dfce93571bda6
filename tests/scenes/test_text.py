"""No text on any screen is cut off or touched by other text, and no screen costs the link too many bytes."""

import pytest

from retro_crib.c64.font import face
from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.table.ending import Ending
from retro_crib.scenes.ui import stage
from tests.scenes.lettering import Proofread
from tools.assets import screens
from tools.bench.link import Meter
from tools.verify.rig import Rig, wanted

pytestmark = pytest.mark.usefixtures("quick_coach")
PAIR = {"opponent": "person", "names": ("Maximilian", "Wilhelmina")}
WHOLE_SCREEN_BYTES = 4000
_FOREIGN = {"keyboard": {"Click"}, "joystick": {"Tab", "Type", "Return", "Click"}, "mouse": {"Type", "Return"}}


@pytest.fixture(autouse=True)
def proofread(monkeypatch):
    monkeypatch.setattr(stage, "Page", Proofread)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda page: page.write(296, 24, "long"),
        lambda page: page.write(32, 21, "over"),
        lambda page: [page.write(16, 40, "jog"), page.write(16, 48, "THE")],
        lambda page: page.fill(Box(4, 1, 9, 3), 0),
        lambda page: page.prose(Rect(0, 40, 40, 8), "two lines"),
    ],
)
def test_the_proofreader_finds_each_kind_of_damage(spoil):
    page = Proofread(face())
    page.write(16, 16, "word")
    assert not page.damage()
    spoil(page)
    assert page.damage()


@pytest.mark.parametrize("tour", screens.TOURS)
def test_every_screen_of_the_contact_sheet(tmp_path, tour):
    for name, rig in screens.every_screen(tmp_path, tour):
        assert Meter().send(rig.page) <= WHOLE_SCREEN_BYTES, name
        for device in ("keyboard", "joystick", "mouse"):
            rig.platform.devices.in_hand, rig.stage.pointing = device, device == "mouse"
            rig.stage.touch()
            assert not rig.page.damage(), f"{name}:\n{rig.text}"
            if not name.startswith("help"):
                assert not _FOREIGN[device] & set(rig.text.replace(".", " ").split()), f"{name}:\n{rig.text}"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("grid", {"target": 100, "crib": "on", "cube": "pre"}),
        ("grid", {"target": 500, "start": "470 480", "crib": "on", "cube": "post", "look_ahead": "on"}),
        ("grid", {"target": 100, "start": "70 70", "crib": "on", "cube": "post", **PAIR}),
        ("grid", {"target": 100, "start": "70 70", "crib": "on", "look_ahead": "on", **PAIR}),
        ("classic", {"target": 61, "pegging": "manual", "muggins": "on", **PAIR}),
        ("classic", {"target": 121, "start": "100 20", **PAIR}),
        ("classic", {"target": 61, "pegging": "manual", "muggins": "on"}),
        ("classic", {"target": 361, "start": "290 300", "pace": "brisk"}),
    ],
)
def test_every_moment_of_a_game(tmp_path, game, options):
    rig = Rig(tmp_path, fast=False).begin(game, seed=6, **options)
    while rig.scene is not Ending:
        assert rig.table.animator.flight or not rig.page.damage(), rig.text  # A flying card passes over words.
        if rig.table.script:
            rig.wait(0.25)
        else:
            rig.press(*wanted(rig.table))
