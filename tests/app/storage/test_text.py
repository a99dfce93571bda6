import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.app.storage.text import as_typed, decode


@pytest.mark.parametrize("seed", ["señor", "€5", "œuf", "ÅÄÖ", "coding:latin_1é"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_seed_is_read_as_it_was_typed(seed, encoding):
    text = f"retro-crib 1\ngame classic\nseed {seed}\ndeal 1\n"
    assert decode(text.encode(encoding)) == text


@given(st.binary())
def test_any_bytes_in_a_comment_can_be_written_back(comment):
    data = b"retro-crib 1 # " + comment + b"\n"
    assert as_typed(data).encode(errors="surrogateescape") == data
