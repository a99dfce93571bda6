import subprocess

import pytest

from retro_crib.app.cli import main
from retro_crib.link.terminal import disk
from retro_crib.link.terminal.program import MARK
from tests.controls.rig import need
from tools.terminal.build import SHIPPED


def write(path, *flags):
    return main(["c64", str(path), *flags])


def c1541(image, *words):
    need("c1541", "vice")
    done = subprocess.run(["c1541", image, *words], capture_output=True, check=True, cwd=image.parent)
    return " ".join(done.stdout.decode("latin-1").split())


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", b"\0\0\0\1"),
        ("--direct", b"\0\0\0\0"),
        ("--interface UserPort", b"\1\4\0\1"),
        ("--interface userport --baud 1200 --dial pc --code 024680", b"\1\5\1\0" + b"024680pc:6464\0"),
        (f"--baud 9600 --dial {'a' * 60}:23", b"\0\2\1\0" + bytes(6) + b"a" * 60 + b":23\0"),
    ],
)
def test_only_the_settings_differ_from_the_shipped_program(tmp_path, flags, settings):
    assert write(file := tmp_path / "CRIB.PRG", *flags.split()) == 0
    before, _, after = SHIPPED.read_bytes().partition(MARK)
    assert file.read_bytes() == before + MARK + settings + after[len(settings) :]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["crib.txt"], "must end in .prg"),
        (["crib.prg", "--direct", "--dial", "pc:1"], "not allowed with"),
        (["crib.prg", "--interface", "tape"], "invalid choice"),
        (["crib.prg", "--interface", "userport", "--baud", "9600"], "2400, 1200, 300, and not 9600"),
        (["crib.prg", "--baud", "0"], "and not 0"),
        (["crib.prg", "--dial", ""], "a host and a port"),
        (["crib.prg", "--dial", "pc:1\rATZ"], "a host and a port"),
        (["crib.prg", "--dial", "señor:1"], "a host and a port"),
        (["crib.prg", "--dial", "pc:65536"], "up to 65535"),
        (["crib.prg", "--dial", "pc:0"], "port 0"),
        (["crib.prg", "--dial", "a" * 61 + ":23"], "room for 63"),
        (["crib.prg", "--code", "12345"], "six digits"),
        (["nowhere/crib.d64"], "crib.d64"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert write(*words) == 2
    assert cause in capsys.readouterr().err and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["crib.prg", "crib.d64"])
def test_it_replaces_only_its_own_file(tmp_path, capsys, name):
    assert write(file := tmp_path / name) == 0
    first = file.read_bytes()
    assert write(file, "--direct") == 0 and file.read_bytes() != first
    for theirs in b"\1\x08another program", disk.disk("other", bytes(999)):
        file.write_bytes(theirs)
        assert write(file) == 2 and file.read_bytes() == theirs
        assert "something other than this program" in capsys.readouterr().err


def test_c1541_reads_the_disk_and_finds_its_map_right(tmp_path):
    assert write(image := tmp_path / "crib.d64", "--direct") == write(file := tmp_path / "crib.prg", "--direct") == 0
    written, blocks = image.read_bytes(), -(-len(file.read_bytes()) // 254)
    assert f'{blocks} "retro crib" prg {664 - blocks} blocks free' in c1541(image, "-list")
    c1541(image, "-read", "retro crib", "back.prg", "-validate")
    assert (tmp_path / "back.prg").read_bytes() == file.read_bytes() and image.read_bytes() == written

    c1541(image, "-write", "back.prg", "mine")
    assert write(image) == 2 and '"mine"' in c1541(image, "-list")


@pytest.mark.parametrize("size", [253, 254, 255, 21 * 254, 21 * 254 + 1])
def test_a_file_may_end_anywhere_in_a_sector_or_a_track(tmp_path, size):
    data = bytes(number % 251 for number in range(size))
    (image := tmp_path / "any.d64").write_bytes(disk.disk("any", data))
    c1541(image, "-read", "any", "back")
    assert (tmp_path / "back").read_bytes() == data
