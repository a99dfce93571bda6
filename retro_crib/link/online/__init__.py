"""A line to a friend anywhere, made with magic-wormhole. docs/reference/link.md describes it."""
