"""Flood a window from a process of its own, press F12 through X11 after three seconds, and print when that was.

The flood is the X11 pointer at 8000 Hz, or a 1351 at ten times its rate on the pseudo-terminal in $ADAPTER.
"""

import os
import random
import sys
import time

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

SECONDS, AFTERWARDS = 3, 0.5
RATES = {"mouse": 8000, "serial": 2500, "wild": 2500}


def main(kind: str) -> None:
    display, start, dice = Display(), time.monotonic(), random.Random(1)
    fake_input(display, X.MotionNotify, x=300, y=300)  # with no window manager, keys go where the pointer is
    display.sync()
    for count in range(int(RATES[kind] * (SECONDS + AFTERWARDS))):
        if (early := start + count / RATES[kind] - time.monotonic()) > 0:
            time.sleep(early)
        if kind == "mouse":
            fake_input(display, X.MotionNotify, x=100 + count % 800, y=300)
            display.flush()
        else:
            pins, x = 16 * dice.getrandbits(1) if kind == "wild" else 0, 64 + 8 * abs(count % 30 - 15)
            os.write(int(os.environ["ADAPTER"]), b":%02X%02X80%02X\n" % (pins, x, -(pins + x + 128) % 256))
        if count == RATES[kind] * SECONDS:
            print(time.monotonic(), count / (time.monotonic() - start), flush=True)
            for event in X.KeyPress, X.KeyRelease:
                fake_input(display, event, display.keysym_to_keycode(XK.XK_F12))
            display.flush()
    display.sync()


if __name__ == "__main__":
    main(sys.argv[1])
