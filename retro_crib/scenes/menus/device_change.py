"""Changes the set-up of the devices, without cutting off the one in the player's hand."""

from retro_crib.controls.setup import Setup
from retro_crib.scenes.ui.controls import Act, nothing
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.stage import Stage


def configure(stage: Stage, setup: Setup, then: Act = nothing) -> None:
    """Change the set-up, but ask first if that may cut off an adapter that is working."""
    devices = stage.platform.devices

    def change() -> None:
        devices.configure(setup)
        then()

    reading = devices.reading()
    changes_wiring = not setup.has_same_wiring(devices.setup)
    # Someone who is at the keyboard can always change the device back.
    risks_device = setup.device != devices.setup.device and stage.device != "keyboard"
    risks_adapter = reading.adapter and (changes_wiring or risks_device)
    risks_keypad = reading.keypad and risks_device
    if risks_adapter or risks_keypad:
        text = "The adapter is working now. After this change it may not, and only the keyboard could undo it. Go on?"
        stage.push(Confirm(stage, "Controls", text, change, "icon-warning"))
    else:
        change()
