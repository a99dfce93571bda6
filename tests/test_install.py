"""An installed copy carries its glyphs, tables and voices, and plays from any folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.controls.rig import need

ROOT = Path(__file__).parents[1]
SOURCES = ("retro_crib", "setup.cfg", "pyproject.toml", "README.md", "LICENSE")


def run(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_is_whole(tmp_path, source):
    (copy := tmp_path / "copy").mkdir()
    for name in SOURCES:
        copier = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copier(ROOT / name, copy / name)
    pip, target = (sys.executable, "-m", "pip"), tmp_path / "installed"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, copy)
        [package] = tmp_path.glob("*.whl")
        assert package.stat().st_size < 10_000_000
    else:
        need("git", "git")
        author = "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
        for words in (("init",), ("add", "."), (*author, "commit", "-m", "All")):
            run("git", *words, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*pip, "install", "--no-deps", "--no-build-isolation", "--no-compile", "--target", target, package)

    for folder, home in (("retro_crib", "retro_crib"),):
        files = [path for path in (ROOT / folder).rglob("*.*") if "__pycache__" not in path.parts]
        assert [path for path in files if not (target / home / path.relative_to(ROOT / folder)).exists()] == []
    elsewhere = {
        "cwd": tmp_path,
        "env": {**os.environ, "PYTHONPATH": str(target), "PYTHONUTF8": "1"},
        "encoding": "utf-8",
    }
    assert str(target) in run(sys.executable, "-c", "import retro_crib.c64 as c; print(c.__file__)", **elsewhere)
    [program] = target.glob("*/retro-crib*")
    assert "Options" in run(program, "screen", ROOT / "tests/samples/grid-finished.crib", **elsewhere)
