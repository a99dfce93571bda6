"""The pyglet window, and the threads that run beside it."""
