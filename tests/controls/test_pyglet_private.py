import ast
import re
from pathlib import Path

import pyglet
import pytest

from retro_crib.controls import pyglet_private


@pytest.mark.parametrize("file", pyglet_private.NAMES)
def test_each_name_is_still_in_pyglet(file):
    """By its source, since another system's modules cannot be imported."""
    source = (Path(pyglet.__file__).parent / file).read_text("utf-8")
    for name in pyglet_private.NAMES[file]:
        assert re.search(rf"(def|class) {name}\b|\b{name} = ", source), name


def test_each_private_name_that_is_used_is_listed():
    tree = ast.parse(Path(pyglet_private.__file__).read_text("utf-8"))
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr.startswith("_")}
    assert used <= {name for names in pyglet_private.NAMES.values() for name in names}
