"""USB sticks: finding them on each system, and reading them through pyglet."""
