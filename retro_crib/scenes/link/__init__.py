"""Sitting down to a match at one screen or at two, serving the second screen, and being one."""
