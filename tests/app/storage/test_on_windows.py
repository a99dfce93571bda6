"""Only Windows refuses to replace a file that is open."""

import sys

import pytest

from retro_crib.app.storage import files

if sys.platform == "win32":

    def test_a_save_waits_for_a_reader_and_names_one_that_stays(tmp_path, monkeypatch):
        (path := tmp_path / "match.crib").write_bytes(b"old")
        with path.open("rb") as scanner:
            monkeypatch.setattr(files.time, "sleep", lambda _: None)
            with pytest.raises(OSError, match="another program has the file open"):
                files.write_whole(path, b"new")
            monkeypatch.setattr(files.time, "sleep", lambda seconds: seconds > 0.05 and scanner.close())
            files.write_whole(path, b"new")
        assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])
