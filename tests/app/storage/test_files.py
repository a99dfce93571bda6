import errno
import io
import os
import sys
from pathlib import Path

import pytest

from retro_crib.app.storage import files
from retro_crib.app.storage.files import LARGEST_RECORD, LONGEST_LINE, read_bytes, read_lines, write_whole
from retro_crib.app.terminal import complain, printable
from retro_crib.rules.errors import CribError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, pipes and modes")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "match.crib").write_bytes(b"old")
    return tmp_path / "match.crib"


@pytest.fixture
def bytes_read(monkeypatch):
    sizes = []

    class Counted(io.FileIO):
        def read(self, size=-1):
            sizes.append(len(data := super().read(size)))
            return data

    real = Path.open
    monkeypatch.setattr(Path, "open", lambda self, mode="r": Counted(self) if mode == "rb" else real(self, mode))
    return sizes


def folder(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_file_past_the_limit_is_refused_unread(path, bytes_read):
    os.truncate(path, LARGEST_RECORD + 1)
    with pytest.raises(CribError, match="too large; the limit is 20 MB"):
        read_lines(path)
    assert bytes_read == []


def test_a_file_at_the_limit_is_read(path):
    path.write_bytes((b"#" * 99 + b"\n") * (LARGEST_RECORD // 100))
    assert len(read_lines(path)) == LARGEST_RECORD // 100


def test_a_long_line_is_refused_as_soon_as_it_shows(path, bytes_read):
    path.write_bytes(b"a\nb\n" + b"#" * 5_000_000)
    with pytest.raises(CribError, match="line 3 is longer"):
        read_lines(path)
    assert sum(bytes_read) <= 2 * LONGEST_LINE


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
@pytest.mark.parametrize("last", [b"", b"\nmore"])
def test_the_line_limit_is_exact_wherever_the_line_starts(path, end, last):
    for before in range(25):
        path.write_bytes(data := end * before + b"x" * 10 + last)
        assert read_bytes(path, 1000, 10) == data
        path.write_bytes(end * before + b"x" * 11 + last)
        with pytest.raises(CribError, match=f"line {before + 1} is longer"):
            read_bytes(path, 1000, 10)


@posix
def test_a_stream_without_a_size_is_held_to_the_limit():
    reading, writing = os.pipe()
    os.write(writing, b"x" * 101)
    os.close(writing)
    with pytest.raises(CribError, match="the limit is 100 bytes"):
        read_bytes(Path(f"/dev/fd/{reading}"), 100)
    os.close(reading)


def test_a_great_many_old_mac_line_ends(path):
    path.write_bytes(b"\r" * 1_000_000)
    assert len(read_lines(path)) == 1_000_000


def test_writing_leaves_the_new_file_and_the_last_good_copy(path):
    for data in (b"second", b"third"):
        write_whole(path, data, backup=path.with_name("copy"))
    assert folder(path) == {"match.crib": b"third", "copy": b"second"}


def test_a_new_file_has_no_copy(tmp_path):
    write_whole(tmp_path / "new", b"first", backup=tmp_path / "copy")
    assert folder(tmp_path / "new") == {"new": b"first"}


def test_the_old_file_stands_until_the_new_one_is_on_the_disk(path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(sorted(folder(path).values())))
    write_whole(path, b"new")
    assert seen[0] == [b"new", b"old"] and folder(path) == {"match.crib": b"new"}


@pytest.mark.parametrize(
    ("owner", "step", "number"),
    [(os, "open", errno.EROFS), (os, "fsync", errno.ENOSPC), (Path, "replace", errno.EACCES)],
)
def test_a_fault_names_the_file_and_changes_nothing(path, monkeypatch, owner, step, number):
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, failing(number))
        with pytest.raises(OSError) as caught:
            write_whole(path, b"new")
    assert (caught.value.errno, caught.value.filename, folder(path)) == (number, str(path), {"match.crib": b"old"})


@pytest.mark.parametrize("tries", [3, 99])
def test_a_file_that_a_windows_scanner_has_open_is_waited_for_but_not_for_ever(path, monkeypatch, tries):
    real, waits = Path.replace, []

    def replace(scratch, target):
        if len(waits) < tries:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        real(scratch, target)

    monkeypatch.setattr(files.time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", replace)
    if tries == 3:
        write_whole(path, b"new")
    else:
        with pytest.raises(OSError, match="another program has the file open"):
            write_whole(path, b"new")
    assert folder(path) == {"match.crib": b"new" if tries == 3 else b"old"}
    assert 0 < sum(waits) < 2


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a mode would not bind the superuser
    with pytest.raises(PermissionError):
        write_whole(path, b"new")
    assert folder(path) == {"match.crib": b"old"}


def test_a_missing_folder_and_a_folder_in_the_way(tmp_path):
    for wrong in (tmp_path / "gone" / "match.crib", tmp_path):
        with pytest.raises(OSError) as caught:
            write_whole(wrong, b"new")
        assert caught.value.filename == str(wrong)
    assert list(tmp_path.iterdir()) == []


def test_a_disk_without_links_still_keeps_a_copy(path, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    write_whole(path, b"new", backup=path.with_name("copy"), private=True)
    assert folder(path) == {"match.crib": b"new", "copy": b"old"}


def test_a_copy_that_cannot_be_made_does_not_stop_the_save(path):
    write_whole(path, b"new", backup=path.with_name("gone") / "copy")
    assert folder(path) == {"match.crib": b"new"}


@posix
def test_a_link_and_a_mode_survive(path):
    path.chmod(0o600)
    (link := path.with_name("link")).symlink_to(path)
    write_whole(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reading = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, b"new")
    assert (os.read(reading, 10), pipe.is_fifo()) == (b"new", True)
    os.close(reading)


def test_no_control_character_reaches_the_terminal(capsys):
    controls = "".join(map(chr, [*range(32), *range(127, 160), 0x2028, 0x202E, 0xDCFF]))
    complain(OSError(errno.ENOENT, "No such file", controls))
    assert capsys.readouterr().err[:-1].isprintable()
    assert printable("Zoë ♥\x1b[2J") == "Zoë ♥\\x1b[2J"
