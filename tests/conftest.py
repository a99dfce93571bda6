import os
import signal
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from retro_crib.players import coach
from tools.verify.loopback_only import sitecustomize
from tools.verify.rig import Rig

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
# A shell starts a background job with SIGINT ignored. Children would inherit that, and never see a test's Ctrl+C.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # `nohup` does the same to this one.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")
# These run under umockdev, on Linux alone.
collect_ignore = ["controls/usb/scenarios.py", "controls/usb/fake_usb.py", "app/window/two_people.py"]
_REMEMBERING = {name: lru_cache(4000)(getattr(coach, name)) for name in ("rank", "luck")}


def pytest_collection_modifyitems(items):
    """The reach test is by far the longest. Begun last, it would keep the run waiting on one core."""
    items.sort(key=lambda item: item.path.name != "test_reach.py")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the settings or matches of whoever runs it."""
    monkeypatch.setenv("RETRO_CRIB_HOME", str(home := tmp_path_factory.mktemp("home")))
    return home


@pytest.fixture(autouse=True)
def loopback_only(tmp_path_factory, monkeypatch):
    """A test fails if it, or any Python that it starts, calls an address that is not this computer's own."""
    strays = tmp_path_factory.mktemp("strays") / "addresses"
    monkeypatch.setenv("RETRO_CRIB_STRAYS", str(strays))
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
    yield
    assert not strays.exists(), f"the test has called {strays.read_text()}"


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture
def quick_coach(monkeypatch):
    """For tests that ask for the same review again and again."""
    for name, function in _REMEMBERING.items():
        monkeypatch.setattr(coach, name, function)
