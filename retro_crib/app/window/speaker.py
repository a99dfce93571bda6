"""Sound, on a thread of its own, since opening an audio device can take a while."""

import ctypes
import io
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from retro_crib.c64.sound import clip

COINIT_MULTITHREADED = 0


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA writes a page of complaints where there is no sound card, so standard error is shut while it looks."""
    with open(os.devnull, "wb") as nowhere, os.fdopen(os.dup(2), "wb") as kept:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)


@cache
def _has_device() -> bool:
    if sys.platform == "win32":  # XAudio2 needs COM on the thread that makes it
        ctypes.windll.ole32.CoInitializeEx(None, COINIT_MULTITHREADED)
    with _hushed() if sys.platform == "linux" else nullcontext():
        import pyglet.media

        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return driver is not None and type(driver).__name__ != "SilentDriver"


class Speaker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "speaker")
        self._sources: dict[str, Any] = {}
        self._tune: Any = None  # its player
        self._silent = False

    def play(self, name: str) -> None:
        if not self._silent:
            self._thread.submit(self._play, name)

    def music(self, name: str) -> None:
        """End the tune that is playing, and begin this one, if one is named."""
        if not self._silent:
            self._thread.submit(self._play, name, tune=True)

    def _play(self, name: str, tune: bool = False) -> None:
        try:
            if tune and self._tune:
                self._tune.pause()
                self._tune = None
            if not name:
                return
            self._silent = self._silent or not _has_device()
            if self._silent:
                return
            import pyglet.media

            if name not in self._sources:
                self._sources[name] = pyglet.media.load("clip.wav", io.BytesIO(clip(name)), streaming=False)
            player = self._sources[name].play()
            if tune:
                self._tune = player
        except Exception:  # each driver fails in its own way, and the game goes on in silence
            self._silent = True

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
