"""This package finds USB sticks on each system, and reads them through pyglet."""
