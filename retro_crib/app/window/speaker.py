"""Plays sound on a thread of its own, since opening an audio device can take a while."""

import ctypes
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from typing import IO, TYPE_CHECKING, Any

from retro_crib.c64.sound import clip, open_clip

if TYPE_CHECKING:
    from pyglet.media import Source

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
def audio_driver() -> str:
    """Open the audio device, and return its driver's name, or nothing if there is no device."""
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
        return ""
    logger.info("Opened the audio device with %s", driver_name)
    return driver_name


def describe_sound() -> str:
    try:
        return audio_driver() or "no audio device"
    except Exception as error:  # Each driver fails in its own way.
        return f"failed: {error!r}"


def _decoded(file: IO[bytes]) -> "Source":
    """Use pyglet's own reader of WAV files, and not whichever decoder the system has."""
    from pyglet.media.codecs.wave import WaveSource

    return WaveSource("clip.wav", file)  # type: ignore[no-untyped-call]


class Speaker:
    """Plays sounds and one tune at a time. If there is no audio device, or it fails, the game goes on in silence."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "speaker")
        self._loaded: dict[str, Any] = {}  # pyglet's source for each clip that has been played
        self._tune = ExitStack()  # Closing it stops the tune, and closes its file.
        self._silent = False

    def play(self, name: str) -> None:
        self._submit(self._play_clip, name)

    def music(self, name: str) -> None:
        """End the tune that is playing, and begin this one, if one is named."""
        self._submit(self._change_tune, name)

    def describe(self) -> str:
        """Wait for the speaker's thread, to which the driver belongs, to name the driver."""
        return self._thread.submit(describe_sound).result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._run(self._change_tune, "")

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

    def _play_clip(self, name: str) -> None:
        if not self._can_play():
            return
        import pyglet.media

        if name not in self._loaded:
            self._loaded[name] = pyglet.media.StaticSource(_decoded(io.BytesIO(clip(name))))
        self._loaded[name].play()

    def _change_tune(self, name: str) -> None:
        self._tune.close()
        if not name or not self._can_play():
            return
        import pyglet.media

        # A tune is read as it plays, because the title's would take megabytes of memory.
        file = self._tune.enter_context(open_clip(name))
        player = pyglet.media.Player()
        self._tune.callback(player.delete)
        self._tune.callback(player.pause)
        player.queue(_decoded(file))
        player.play()

    def _can_play(self) -> bool:
        if not self._silent and not audio_driver():
            self._silent = True
        return not self._silent
