"""A line to a friend anywhere, made with magic-wormhole. docs/online.md describes it."""
