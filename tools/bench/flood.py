"""Floods a window from a process of its own, presses F12 through X11 after three seconds, and prints when that was.

The flood is the X11 pointer at 8000 Hz, or a 1351 at ten times its rate on the pseudo-terminal in $ADAPTER.
The "wild" 1351 also presses its left button at random.
"""

import os
import random
import sys
import time

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

SECONDS_BEFORE_KEY = 3
SECONDS_AFTER_KEY = 0.5
RATES = {"mouse": 8000, "serial": 2500, "wild": 2500}  # events a second
LEFT_BUTTON = 16  # its bit in a db9 frame


def send_frame(count: int, pins: int) -> None:
    """Send one frame of a 1351 that sweeps from side to side."""
    x = 64 + 8 * abs(count % 30 - 15)
    y = 128
    checksum = -(pins + x + y) % 256
    os.write(int(os.environ["ADAPTER"]), b":%02X%02X%02X%02X\n" % (pins, x, y, checksum))


def press_f12(display: Display) -> None:
    keycode = display.keysym_to_keycode(XK.XK_F12)
    fake_input(display, X.KeyPress, keycode)
    fake_input(display, X.KeyRelease, keycode)
    display.flush()


def main(kind: str) -> None:
    rate = RATES[kind]
    dice = random.Random(1)
    display = Display()
    start = time.monotonic()
    fake_input(display, X.MotionNotify, x=300, y=300)  # With no window manager, keys go where the pointer is.
    display.sync()
    for count in range(int(rate * (SECONDS_BEFORE_KEY + SECONDS_AFTER_KEY))):
        wait = start + count / rate - time.monotonic()
        if wait > 0:
            time.sleep(wait)
        if kind == "mouse":
            fake_input(display, X.MotionNotify, x=100 + count % 800, y=300)
            display.flush()
        elif kind == "wild":
            send_frame(count, pins=LEFT_BUTTON * dice.getrandbits(1))
        else:
            send_frame(count, pins=0)
        if count == rate * SECONDS_BEFORE_KEY:
            now = time.monotonic()
            rate_reached = count / (now - start)
            print(now, rate_reached, flush=True)
            press_f12(display)
    display.sync()


if __name__ == "__main__":
    main(sys.argv[1])
