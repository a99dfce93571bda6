"""Opens a window, and prints each key that the devices make of its events. F1 begins or ends a text field."""

import pyglet

from retro_crib.controls.actions import Key
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup


def main():
    window = pyglet.window.Window(200, 200)
    window.set_location(0, 0)
    devices = DeviceManager(Setup(), lambda: None)
    devices.start()

    def on_key_release(symbol, modifiers):
        devices.key(symbol, modifiers, False)
        for action in devices.poll():
            if action == Key("f1"):
                devices.typing = not devices.typing
            elif isinstance(action, Key):
                print(action.name, flush=True)

    window.push_handlers(
        on_key_press=lambda symbol, modifiers: devices.key(symbol, modifiers, True),
        on_key_release=on_key_release,
        on_text=devices.text,
    )
    print("ready", flush=True)
    pyglet.app.run(0.1)


if __name__ == "__main__":
    main()
