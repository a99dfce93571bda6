"""Setting up the devices: finding an adapter, teaching a stick, and reporting a fault."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from retro_crib.controls.serial.finder import SILENT
from retro_crib.controls.setup import Reading, Search, Setup
from retro_crib.scenes.menus.controls import Controls
from tools.assets.shots import NewRig, Shot
from tools.verify.rig import Rig

PORT = "/dev/ttyUSB0"
REPORT = Path("/home/maximilian/Documents/crib-devices-1.json")


def _reading(rig: Rig, reading: Reading) -> Rig:
    rig.platform.devices.reading = lambda: reading
    rig.wait(0.1)
    rig.stage.touch()
    return rig


def devices(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("controls", "port")
    yield "find-adapter", rig
    rig.press(PORT)
    yield "find-listening", _reading(rig, Reading(search=Search(PORT, listens_for="mousesystems")))
    yield "find-failed", _reading(rig, Reading(search=Search(PORT, problem=SILENT.format(PORT))))
    _reading(rig, Reading(search=Search(PORT, protocol="db9"))).press("again")
    rig.wait(0.1)
    yield "found-adapter", _reading(rig, Reading(adapter=True))
    yield "found-stick", _reading(rig, Reading(adapter=True, adapter_holds="joystick", direction=(1, -1)))
    yield "found-1351", _reading(rig, Reading(adapter=True, adapter_holds="mouse", buttons=frozenset(["left"])))
    rig.press("close")
    yield "controls-1351", rig
    rig.platform.devices.ports = lambda: [(f"/dev/ttyS{number}", "") for number in range(9)]
    rig.press("port")
    yield "find-many-ports", rig

    rig = new()
    rig.platform.devices.configure(replace(Setup(), port=PORT, protocol="firmata", capture=True))
    rig.stage.push(Controls(rig.stage))
    yield "controls-every-row", rig
    rig.press("pins")
    yield "pins", rig
    rig.press("close", "teach")
    yield "teach-back", _reading(rig, Reading(calibration="back"))
    _reading(rig, Reading())
    rig.platform.reporter = SimpleNamespace(begin=lambda: None, stop=lambda: None, finish=lambda: lambda: REPORT)
    rig.press("report")
    yield "report-offer", rig
    rig.press("record")
    yield "report-recording", rig
    rig.wait(12)
    yield "report-written", rig

    rig = new().begin("classic", seed=1, opponent="person")
    rig.press("Options menu", "claims")
    yield "claims-without-a-stick", rig
