"""The tables of the C64's player."""

import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.controls.rig import need
from tools.terminal import build
from tools.terminal.sound_data import CALL, DEEPEST, pack, sound_tables

STEPS = st.sampled_from([b"\x01\x00", b"\x01\x80", b"\x7f\xff"])
PHRASES = st.builds(lambda steps, times: steps * times, st.lists(STEPS, min_size=1), st.integers(1, 300))


def unpacked(lists, at, depth=0):
    assert depth <= DEEPEST
    steps = []
    while lists[at]:
        item = lists[at : at + 2]
        offset = int.from_bytes(item, "big") - CALL
        steps += [item] if offset < 0 else unpacked(lists, offset, depth + 1)
        at += 2
    return steps


@settings(deadline=None, max_examples=50)
@given(st.lists(PHRASES, min_size=1, max_size=4))
def test_lanes_come_back_whole_without_overflowing_the_players_stack(lanes):
    lists, offsets = pack(lanes)
    assert [unpacked(lists, offset) for offset in offsets] == lanes


def test_the_player_and_its_tables_take_at_most_12_kb(tmp_path):
    need("acme", "acme")
    (tmp_path / "sound_tables.a").write_text(sound_tables())
    (tmp_path / "alone.a").write_text('!source "chips.a"\n!source "memory.a"\n* = $1000\n!source "sound.a"\n')
    subprocess.run(["acme", "-I", build.SOURCE, "-f", "plain", "-o", "alone.bin", "alone.a"], cwd=tmp_path, check=True)
    assert (tmp_path / "alone.bin").stat().st_size <= 12 * 1024
