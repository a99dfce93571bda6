"""Plays sound on a thread of its own, since opening an audio device can take a while."""

import ctypes
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from retro_crib.c64.sound import clip

logger = logging.getLogger(__name__)

COINIT_MULTITHREADED = 0
STDERR = 2


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    """Discard all that is written to standard error, even by a C library."""
    with open(os.devnull, "wb") as nowhere, os.fdopen(os.dup(STDERR), "wb") as original:
        os.dup2(nowhere.fileno(), STDERR)
        try:
            yield
        finally:
            os.dup2(original.fileno(), STDERR)


@cache
def _has_device() -> bool:
    if sys.platform == "win32":  # XAudio2 needs COM on the thread that makes it.
        ctypes.windll.ole32.CoInitializeEx(None, COINIT_MULTITHREADED)
    # ALSA writes a page of complaints where there is no sound card.
    quietly = _stderr_discarded() if sys.platform == "linux" else nullcontext()
    with quietly:
        import pyglet.media

        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    driver_name = type(driver).__name__
    if driver is None or driver_name == "SilentDriver":
        logger.info("Found no audio device")
        return False
    logger.info("Opened the audio device with %s", driver_name)
    return True


class Speaker:
    """Plays sounds and one tune at a time. If there is no audio device, or it fails, the game goes on in silence."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "speaker")
        self._loaded: dict[str, Any] = {}  # pyglet's source for each clip that has been played
        self._tune_player: Any = None
        self._silent = False

    def play(self, name: str) -> None:
        self._submit(self._start, name)

    def music(self, name: str) -> None:
        """End the tune that is playing, and begin this one, if one is named."""
        self._submit(self._change_tune, name)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _submit(self, job: Callable[[str], object], name: str) -> None:
        if not self._silent:
            self._thread.submit(self._run, job, name)

    def _run(self, job: Callable[[str], object], name: str) -> None:
        try:
            job(name)
        except Exception as error:  # Each driver fails in its own way.
            if not self._silent:
                logger.warning("The sound is off, because the audio device failed: %s", error)
            self._silent = True

    def _change_tune(self, name: str) -> None:
        if self._tune_player:
            self._tune_player.pause()
            self._tune_player = None
        self._tune_player = self._start(name)

    def _start(self, name: str) -> object:
        """Begin to play a clip. Return pyglet's player, or None if nothing is played."""
        if not name or self._silent:
            return None
        if not _has_device():
            self._silent = True
            return None
        import pyglet.media

        if name not in self._loaded:
            self._loaded[name] = pyglet.media.load("clip.wav", io.BytesIO(clip(name)), streaming=False)
        return self._loaded[name].play()
