"""Three gaps of Wine 8, filled outside the game. `wine.py` has Windows Python run this at its start."""

import ctypes
import sys

# pyserial looks this up when its list of ports is imported, and Wine 8 lacks it.
ctypes.WinDLL.CM_MapCrToWin32Err = staticmethod(lambda code, default: default)
# Wine's desktop keeps the pipes of whoever first needs it, so a test that read such a child's output would never end.
ctypes.windll.user32.GetDesktopWindow()


def draw_on_the_parent(event: str, details: tuple[object, ...]) -> None:
    """OpenGL in a child window stays black on Xvfb."""
    if event == "ctypes.dlsym" and details[1] == "wglCreateContext":
        win32 = sys.modules.get("pyglet.libs.win32")
        if win32 and not hasattr(win32, "real_get_dc"):
            user = win32._user32
            win32.real_get_dc = user.GetDC
            user.GetDC = lambda window: win32.real_get_dc((window and user.GetParent(window)) or window)


sys.addaudithook(draw_on_the_parent)
