from contextlib import ExitStack

import pytest

from retro_crib.app.cli import main
from tests.controls.rig import need
from tools.verify.vice import ROMS, Desktop, Vice


@pytest.fixture
def switch_on(tmp_path):
    """Runs in VICE what `retro-crib c64` writes with these flags. With `window`, it has a `desktop` for its keys."""
    need("x64sc", "vice")
    if not ROMS.exists():
        pytest.skip("needs the system package open-roms")

    def switch_on(far, flags="--direct", interface="swiftlink", window=False, **options):
        assert main(["c64", str(file := tmp_path / "crib.prg"), *flags.split()]) == 0
        if not window:
            return running.enter_context(Vice(file, far, interface, **options))
        need("Xvfb", "xvfb")
        need("xdotool", "xdotool")
        desktop = running.enter_context(Desktop())
        c64 = running.enter_context(Vice(file, far, interface, display=desktop.display, **options))
        c64.desktop = desktop
        desktop.focus()
        return c64

    with ExitStack() as running:
        yield switch_on


@pytest.fixture
def table(rig):
    return rig.begin("grid", seed=3).page
