import io
from itertools import combinations
from pathlib import Path
from string import ascii_letters, digits, punctuation

import numpy as np
import png
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.c64 import art, lettering, pixels
from retro_crib.c64.font import face, faces, from_charset
from retro_crib.c64.geometry import HEIGHT, WIDTH, Box, Rect
from retro_crib.c64.palette import BLUE, RED, WHITE
from retro_crib.c64.screen import Screen, Sprite


def charset(font, first="ABCDEFGHIJKLMNOPQRSTUVWXYZ", second=""):
    glyphs = [font[char] for char in art.screen_codes()] * 2
    glyphs[1:27] = [font[char] for char in first]
    glyphs[65 : 65 + len(second)] = [font[char] for char in second]
    return b"".join(glyph.to_bytes(8, "big") for glyph in glyphs)


def test_a_cell_is_one_glyph_in_an_ink_on_a_paper():
    screen = Screen(face(), border=BLUE)
    screen.fill(Box(39, 24), WHITE)
    screen.letters(312, 192, "▌!", RED)
    frame = pixels.frame(screen)
    assert frame.shape == (272, 384)
    assert frame[35 + 192, 32 + 311 : 32 + 321].tolist() == [BLUE, *[RED] * 4, *[WHITE] * 4, BLUE]
    assert (frame == RED).sum() == 32


RECTS = st.builds(Rect, st.integers(-9, 40), st.integers(-9, 40), st.integers(1, 30), st.integers(1, 30))


@given(st.lists(st.tuples(RECTS, st.integers(0, 15)), max_size=6))
def test_every_pixel_is_as_drawn_except_in_a_cell_that_was_given_a_third_colour(rects):
    screen = Screen(face())
    wanted = np.zeros((HEIGHT, WIDTH), np.uint8)
    for rect, colour in rects:
        screen.rect(rect, colour)
        wanted[max(rect.y, 0) : max(rect.bottom, 0), max(rect.x, 0) : max(rect.right, 0)] = colour
    rows, columns = np.nonzero(pixels.colours(screen) != wanted)
    assert set((rows // 8 * 40 + columns // 8).tolist()) <= screen.clashes


def test_a_third_colour_displaces_the_one_that_shows_less():
    screen = Screen(face(), border=BLUE)
    screen.rect(Rect(0, 0, 1, 8), WHITE)
    screen.rect(Rect(6, 0, 2, 8), RED)
    assert pixels.colours(screen)[0, :8].tolist() == [BLUE] * 6 + [RED] * 2
    assert screen.clashes == {0}


def test_a_texture_gives_way_in_each_cell_that_is_drawn_in():
    screen = Screen(face())
    screen.texture(Box(0, 0, 2, 1), BLUE, 0xFFFF, RED)
    screen.rect(Rect(0, 0, 8, 6), WHITE)
    assert pixels.colours(screen)[7, 6:10].tolist() == [BLUE, BLUE, RED, RED]
    assert not screen.clashes


@pytest.mark.parametrize("y", [-3, 0, 4, 13, 197])
def test_letters_between_rows_are_the_picture_of_those_letters(y):
    direct, pictured = Screen(face()), Screen(face())
    direct.letters(304, y, "Jig", RED)
    pictured.paint(304, y, lettering.plain(face(), "Jig"), RED)
    assert direct.look() == pictured.look()


def test_no_screen_has_more_than_eight_small_sprites():
    screen = Screen(face())
    with pytest.raises(ValueError, match="24 x 21"):
        screen.add(Sprite((1,) * 22, 0, 0, RED))
    for _ in range(8):
        screen.add(Sprite((1,), 0, 0, RED))
    with pytest.raises(ValueError, match="8 sprites"):
        screen.add(Sprite((1,), 0, 0, RED))


def test_a_multicolour_sprite_has_wide_pixels_in_its_own_colour_and_the_two_shared_ones():
    screen = Screen(face(), border=BLUE)
    screen.shared_colours = (7, WHITE)
    screen.add(Sprite((0b01_10_11_00 << 16,), 0, 0, RED, multicolour=True))
    assert pixels.colours(screen)[0, :8].tolist() == [7, 7, RED, RED, WHITE, WHITE, BLUE, BLUE]


def test_a_sprite_doubles_and_is_cut_at_the_border():
    screen = Screen(face())
    screen.add(Sprite((2**24 - 1,) * 21, -8, 190, RED, wide=True, tall=True))
    assert (pixels.frame(screen) == RED).sum() == 40 * 10


@pytest.mark.parametrize(("palette", "red"), [("colodore", "813338"), ("pepto", "68372b")])
def test_a_png_is_the_frame_in_the_chosen_palette(palette, red):
    pixels.write_png(file := io.BytesIO(), Screen(face(), border=RED), palette)
    width, height, rows, _ = png.Reader(bytes=file.getvalue()).read()
    assert (width, height, bytes(next(rows)[:3]).hex()) == (384, 272, red)


@pytest.mark.parametrize(
    "sheets", [{"one": "= peg\n#\n", "two": "= peg\n#\n"}, {"one": "= peg\n#\n= peg\n#\n"}, {"one": "= peg peg\n# #\n"}]
)
def test_two_pictures_may_not_share_a_name(tmp_path, monkeypatch, sheets):
    (tmp_path / "charset").mkdir()
    for name, text in sheets.items():
        (tmp_path / "charset" / f"{name}.txt").write_text(text)
    monkeypatch.setattr(art, "files", lambda package: tmp_path)
    with pytest.raises(ValueError, match="called 'peg'"):
        art.pictures.__wrapped__()


def test_each_face_has_every_character_and_tells_them_apart():
    chars = ascii_letters + digits + punctuation
    assert len(faces()) >= 2
    assert all(len({face(name)[char] for char in chars}) == len(chars) for name in faces())
    assert all(face(one)["A"] != face(other)["A"] for one, other in combinations(faces(), 2))


@pytest.mark.parametrize(("address", "banks"), [(b"", 1), (b"\x00\x38", 1), (b"", 2), (b"", 4)])
def test_a_character_set_is_read_in_each_form(address, banks):
    serif = face("serif")
    mixed = charset(serif, ascii_letters[:26], ascii_letters[26:])
    font = from_charset(address + (charset(serif) + mixed * 3)[: 2048 * banks])
    assert (font["Q"], font["7"], font["q"]) == (serif["Q"], serif["7"], serif["q" if banks > 1 else "Q"])


@pytest.mark.parametrize("data", [b"", bytes(2048), bytes(range(256)) * 9, b"hello"])
def test_other_files_are_not_taken_for_a_character_set(data):
    with pytest.raises(ValueError, match="not a character set"):
        from_charset(data)


def test_a_real_rom_gives_both_cases():
    rom = next(Path("/usr/share/open-roms").rglob("chargen"), None) or pytest.skip("needs the system package open-roms")
    data = rom.read_bytes()
    font = from_charset(data)
    assert [font[char].to_bytes(8, "big") for char in "aA"] == [data[2048 + 8 * code :][:8] for code in (1, 65)]
