"""The guard that keeps tests on this computer. It is tried with audit events alone, so nothing is ever called."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def take_strays():
    strays = Path(os.environ["RETRO_CRIB_STRAYS"])
    found = strays.read_text().split()
    strays.unlink()
    return found


def test_another_address_is_refused_and_noted():
    sys.audit("socket.connect", None, ("127.0.0.1", 80))
    with pytest.raises(PermissionError):
        sys.audit("socket.connect", None, ("elsewhere.invalid", 80))
    assert take_strays() == ["elsewhere.invalid"]


def test_a_child_is_guarded_too():
    program = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.invalid', 80, 0, 0, 0)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 1
    assert take_strays() == ["elsewhere.invalid"]
