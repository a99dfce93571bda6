"""The speaker, on pyglet's silent driver, which reads a clip as a real one does."""

import time

import pyglet
import pytest

from retro_crib.app.window import speaker
from retro_crib.c64.sound import clip, open_clip


@pytest.fixture
def opened(monkeypatch):
    """The file of each tune that the speaker has opened."""
    files = []

    def remember(name):
        files.append(open_clip(name))
        return files[-1]

    monkeypatch.setitem(pyglet.options, "audio", ("silent",))
    monkeypatch.setitem(pyglet.options, "shadow_window", False)
    monkeypatch.setattr(speaker, "audio_driver", lambda: True)
    monkeypatch.setattr(speaker, "open_clip", remember)
    return files


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_tune_is_read_as_it_plays_and_closed_when_the_next_begins(opened, caplog):
    loudspeaker = speaker.Speaker()
    loudspeaker.play("peg")
    loudspeaker.music("tune/title")
    wait_until(lambda: opened and opened[0].tell() > 1000)
    assert opened[0].tell() < len(clip("tune/title")) / 2
    loudspeaker.music("tune/win")
    wait_until(lambda: len(opened) == 2)
    assert [file.closed for file in opened] == [True, False]
    loudspeaker.close()
    assert opened[1].closed
    assert "The sound is off" not in caplog.text
