import os
import subprocess
import sys
from pathlib import Path

from tests.controls.rig import need


def test_whole_games_by_two_emulated_sticks_and_by_one_keyboard(tmp_path):
    need("umockdev-wrapper", "umockdev")
    need("Xvfb", "xvfb")
    games = Path(__file__).with_name("two_people.py")
    command = ["umockdev-wrapper", sys.executable, "-m", "pytest", "-qx", f"--basetemp={tmp_path}", str(games)]
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=800)
    assert (run.returncode, "4 passed" in run.stdout) == (0, True), run.stdout + run.stderr
